package source

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/mro/mro/internal/syntax"
)

// pattern compiles a regular expression when it is first needed, so that start-up does no work.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// Pasted reads text as people paste it: with prompts and their output, a common indent, odd spaces or Markdown
// fences. Lines keep their numbers, and File.Locate gives the columns as pasted. Valid Python is read as it is.
func Pasted(path, text string) *syntax.File {
	if len(text) > syntax.MaxFileSize {
		return syntax.ParseText(path, text)
	}
	if notebookStart().MatchString(text) {
		return parseNotebook(path, []byte(text))
	}
	lines := plainLines(text)
	var blocks []block
	if anyOutsideStrings(lines, isFence) {
		blocks = markdownBlocks(slices.Clone(lines))
	} else if anyOutsideStrings(lines, isCodeDirective) {
		blocks = rstBlocks(slices.Clone(lines))
	}
	if blocks == nil {
		blocks = codeBlocks(withoutFences(lines))
	}
	for i := range blocks {
		blocks[i].output = "" // whoever pastes an error wants it explained
	}
	return newDocument(text).parse(path, blocks)
}

var notebookStart = pattern(`^\s*\{\s*"(cells|nbformat)"\s*:`)

// PastedBytes is Pasted for text that is yet to be decoded, as a Python file would be.
func PastedBytes(path string, content []byte) *syntax.File {
	file := syntax.Parse(path, content)
	if _, err := file.Encode(file.Text); err != nil {
		return file // its errors say why it can't be decoded
	}
	return Pasted(path, file.Text)
}

// withoutFences blanks any fence that has no code in it, as when only the closing one was copied.
func withoutFences(lines []line) []line {
	var s scanner
	for i := range lines {
		if !s.inString() && isFence(lines[i].text) {
			lines[i].text = ""
		}
		s.read(lines[i].text)
	}
	return lines
}

// codeBlocks makes Python of lines that are code, or a session at a prompt.
func codeBlocks(lines []line) []block {
	var blocks []block
	inIPython := false
	if anyOutsideStrings(lines, hasPrompt) {
		inIPython = anyOutsideStrings(lines, isIPythonPrompt)
		blocks = sessionBlocks(lines)
	} else {
		blocks = []block{{lines, takeTracebacks(lines)}}
	}
	for _, b := range blocks {
		replaceMagics(b.lines, inIPython)
		dedent(b.lines)
	}
	return blocks
}

var exceptionLine = pattern(`^[\w.]+(Error|Exception): .*[\w'"] +[\w'"(]`)

// takeTracebacks blanks the tracebacks that stand among some code, as people show them after it, and returns their text.
func takeTracebacks(lines []line) string {
	var output strings.Builder
	var s scanner
	inTraceback, hasMessage := false, false
	for i := range lines {
		text := lines[i].trimmed()
		switch {
		case s.inStatement():
		case text == "Traceback (most recent call last):":
			inTraceback, hasMessage = true, false
		case (strings.Contains(text, "Error: ") || strings.Contains(text, "Exception: ")) && exceptionLine().MatchString(text) && !isPython(text):
			inTraceback, hasMessage = true, true
		case text == "" || hasMessage && startsStatement(text):
			inTraceback = false
		}
		if inTraceback {
			output.WriteString(text + "\n")
			lines[i].text = ""
		}
		s.read(lines[i].text)
	}
	return output.String()
}

// plainLines splits a text into lines, with plain spaces for those that only look like them.
func plainLines(text string) []line {
	text = strings.TrimPrefix(text, byteOrderMark)
	lines := splitLines(text, 1)
	if !hasOddSpaceInCode(text) {
		return lines
	}
	for i := range lines {
		l := &lines[i]
		code := strings.TrimLeftFunc(l.text, func(r rune) bool { return r == ' ' || r == '\t' || isOddSpace(r) })
		written := l.text[:len(l.text)-len(code)]
		indent := plainSpaces(indentWidths.Replace(written))
		l.text, l.shift = indent+plainSpaces(code), int32(utf8.RuneCountInString(written)-len(indent))
	}
	return lines
}

// indentWidths gives the spaces that are not one column wide the width that the reader saw.
var indentWidths = strings.NewReplacer("\u3000", "  ", "\u200B", "", byteOrderMark, "")

func plainSpaces(text string) string {
	return strings.Map(func(r rune) rune {
		if isOddSpace(r) {
			return ' '
		}
		return r
	}, text)
}

func isOddSpace(r rune) bool {
	return r >= utf8.RuneSelf && (unicode.Is(unicode.Zs, r) || r == '\u200B' || r == '\uFEFF')
}

func hasOddSpaceInCode(text string) bool {
	if !strings.ContainsFunc(text, isOddSpace) {
		return false
	}
	for token := range syntax.Tokens(text) {
		isProse := token.Kind == syntax.StringToken || token.Kind == syntax.CommentToken
		if !isProse && strings.ContainsFunc(text[token.Start:token.End], isOddSpace) {
			return true
		}
	}
	return false
}

// dedent removes the indentation that all statements share, or all but a first line that was selected without its own.
func dedent(lines []line) {
	var starts []*line // of statements
	var s scanner
	firstOpensBlock := false
	for i := range lines {
		if !s.inStatement() && lines[i].hasCode() {
			starts = append(starts, &lines[i])
		}
		if s.read(lines[i].text); len(starts) == 1 {
			firstOpensBlock = s.opensBlock()
		}
	}
	if len(starts) == 0 {
		return
	}
	margin := slices.MinFunc(starts, byIndent).indent()
	if len(starts) > 1 && lostIndent(starts, firstOpensBlock) {
		margin = slices.MinFunc(starts[1:], byIndent).indent()
	}
	for i := range lines {
		lines[i].unindent(margin)
	}
}

func byIndent(a, b *line) int { return a.indent() - b.indent() }

var methodHeader = pattern(`^(async +)?def +\w+\( *(self|cls)\b`)

// lostIndent reports whether the first statement belongs at the level of the least indented of the others.
// It doesn't if they are its body, even a body that is off by a space.
func lostIndent(starts []*line, firstOpensBlock bool) bool {
	outermost := slices.MinFunc(starts[1:], byIndent)
	if outermost.indent() <= starts[0].indent() {
		return false
	}
	if !firstOpensBlock {
		return true
	}
	step := starts[1].text[outermost.indent():starts[1].indent()]
	return step != "" && step != " " && !methodHeader().MatchString(outermost.trimmed())
}
