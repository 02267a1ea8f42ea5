package edit

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// Rearrange returns the edits that turn some arguments, given in the order of the text, into another order of
// one or more of them. Only the arguments move: comments, line breaks and other arguments stay where they are.
func Rearrange(file *syntax.File, before, after []*syntax.Arg) (edits []Edit) {
	replace := func(span syntax.Span, text string) {
		edits = append(edits, Edit{resolve.Place{File: file, Span: span}, text})
	}
	slot := 0
	for i, arg := range before {
		switch {
		case slices.Contains(after, arg):
			if after[slot] != arg {
				replace(arg.Span, file.Source(after[slot]))
			}
			slot++
		case slot == len(after) && onlyCommas(file.Text, before[i-1:]):
			replace(syntax.Span{Start: before[i-1].End, End: before[len(before)-1].End}, "")
			return edits
		default:
			for _, span := range removal(file.Text, arg.Span) {
				replace(span, "")
			}
		}
	}
	return edits
}

// onlyCommas reports whether nothing but a comma and spaces stands between each argument and the next.
func onlyCommas(text string, args []*syntax.Arg) bool {
	for i, arg := range args[1:] {
		if strings.Trim(text[args[i].End:arg.Start], " \t") != "," {
			return false
		}
	}
	return true
}

// removal returns the spans of an argument and of any comma after it, or their line if they have it to themselves.
func removal(text string, arg syntax.Span) []syntax.Span {
	for token := range syntax.Tokens(text[arg.End:]) {
		if token.Kind == syntax.CommentToken {
			continue
		}
		comma := syntax.Span{Start: arg.End + token.Start, End: arg.End + token.End}
		if text[comma.Start] != ',' {
			break
		}
		if strings.Trim(text[arg.End:comma.Start], " \t") != "" {
			return []syntax.Span{arg, comma}
		}
		arg.End = comma.End
		break
	}
	head, tail := strings.TrimRight(text[:arg.Start], " \t"), strings.TrimLeft(text[arg.End:], " \t")
	if rest := strings.TrimPrefix(strings.TrimPrefix(tail, "\r"), "\n"); rest != tail && strings.ContainsAny(head[len(head)-1:], "\r\n") {
		arg.Start, tail = syntax.Pos(len(head)), rest
	}
	return []syntax.Span{{Start: arg.Start, End: syntax.Pos(len(text) - len(tail))}}
}
