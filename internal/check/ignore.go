package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mro/mro/internal/edit"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/rules"
	"github.com/mro/mro/internal/syntax"
)

// directive is a comment that turns rules off: "# mro: ignore[a, b]" or "# mro: ignore-file[a, b]".
type directive struct {
	syntax.Span             // from "mro:" on
	rules       []string    // ALL if it has no list
	list        syntax.Span // within the brackets
	wholeFile   bool
	malformed   bool
}

// directivesOf returns those of a file, in order.
func (c *Checker) directivesOf(file *syntax.File) []directive {
	found, done := c.directives[file]
	if !done {
		found = readDirectives(file.Text)
		c.directives[file] = found
	}
	return found
}

func readDirectives(text string) (found []directive) {
	if !mayHaveDirective(text) {
		return nil
	}
	for token := range syntax.Tokens(text) {
		for at := token.Start; token.Kind == syntax.CommentToken && at < token.End; at++ {
			if text[at] == '#' { // it may follow another tool's comment
				if d, ok := readDirective(text[:token.End], at+1); ok {
					found = append(found, d)
				}
			}
		}
	}
	return found
}

// mayHaveDirective spares nearly every file from being split into tokens.
func mayHaveDirective(text string) bool {
	for rest := range strings.SplitSeq(text, "#") {
		if strings.HasPrefix(strings.TrimLeft(rest, " \t"), "mro:") {
			return true
		}
	}
	return false
}

// readDirective reads from a position to the end of a text.
func readDirective(text string, from syntax.Pos) (d directive, ok bool) {
	rest := strings.TrimLeft(text[from:], " \t")
	here := func() syntax.Pos { return syntax.Pos(len(text) - len(rest)) }
	d.Start = here()
	if rest, ok = strings.CutPrefix(rest, "mro:"); ok {
		rest, ok = strings.CutPrefix(strings.TrimPrefix(rest, " "), "ignore")
	}
	if !ok {
		return d, false
	}
	rest, d.wholeFile = strings.CutPrefix(rest, "-file")
	d.End = here()
	if bracketed, listed := strings.CutPrefix(strings.TrimLeft(rest, " \t"), "["); listed {
		rest = bracketed
		list, _, closed := strings.Cut(rest, "]")
		d.list = syntax.Span{Start: here(), End: here() + syntax.Pos(len(list))}
		if d.rules = strings.Fields(strings.ReplaceAll(list, ",", " ")); !closed || len(d.rules) == 0 {
			d.rules, d.malformed = nil, true
		}
	} else if d.malformed = rest != "" && !strings.ContainsAny(rest[:1], " \t#"); !d.malformed {
		d.rules = []string{allRules}
	}
	return d, true
}

// Mistakes returns a *syntax.Error for each of a module's comments that is malformed, or names no rule.
func (c *Checker) Mistakes(module *resolve.Module) (mistakes []error) {
	if module.File == nil {
		return nil
	}
	for _, d := range c.directivesOf(module.File) {
		complain := func(message string) {
			mistakes = append(mistakes, &syntax.Error{Path: module.Path, Location: module.File.Locate(d.Start), Message: message})
		}
		if d.malformed {
			complain("write this comment as # mro: ignore[rule, ...] or # mro: ignore-file[rule, ...]")
		}
		for _, name := range d.rules {
			if _, err := rules.Named(name); err != nil && name != allRules {
				complain(err.Error())
			}
		}
	}
	return mistakes
}

// applies reports whether a finding's rule is on in its file.
func (c *Checker) applies(f *rules.Finding) bool {
	if covers(c.Analysis.Project.Settings.IgnoredIn(f.Path), f.Rule) {
		return false
	}
	file := fileOf(f)
	return file == nil || !slices.ContainsFunc(c.directivesOf(file), func(d directive) bool { return d.wholeFile && covers(d.rules, f.Rule) })
}

// fileOf returns the file whose comments may silence a finding; nil if the file itself is at fault.
func fileOf(f *rules.Finding) *syntax.File {
	switch {
	case f.Definition != nil:
		return f.Definition.Module.File
	case f.Rule != rules.UnreadableFile.Name:
		return f.Place.File
	}
	return nil
}

// silenced reports whether the settings or a comment turn a finding off. A comment may stand on its class statement,
// or on the line that it points at.
func (c *Checker) silenced(f *rules.Finding) bool {
	if !c.applies(f) {
		return true
	}
	var comments []directive
	if f.Definition != nil {
		comments = c.directivesOn(f.Definition)
	}
	if placeInBody(f) > 0 {
		comments = append(comments, c.directivesAt(f)...)
	} else if file := fileOf(f); file != nil && f.Place.File == file {
		comments = append(comments, c.directivesWithin(file, f.Place.Start, f.Place.Start, f.Place.Start+1)...)
	}
	return slices.ContainsFunc(comments, func(d directive) bool { return covers(d.rules, f.Rule) })
}

// directivesAt returns the comments that speak of the code at which a finding points, within a class's body: those
// on its lines, and one that has the line above to itself. A method's name stands for its header and its decorators.
func (c *Checker) directivesAt(f *rules.Finding) []directive {
	span := f.Place.Span
	for _, def := range c.Index.Outline(f.Definition.Class).Defs() {
		if def.Name.Span == f.Place.Span {
			span = syntax.Span{Start: def.Start, End: def.Signature().End}
		}
	}
	// The place may be within an f-string, so the tokens are read from the start of the class.
	return c.directivesWithin(f.Place.File, span.Start, f.Definition.Node.Keyword, span.End)
}

// directivesOn returns the comments that speak of a statement: those on its header and its decorators, and one
// that has the line above to itself.
func (c *Checker) directivesOn(d *resolve.Definition) []directive {
	return c.directivesWithin(d.Module.File, d.Node.Start, d.Node.Keyword, d.Place().End)
}

// directivesWithin returns the comments from the line above a start to the end of the line that reaches an end.
// It finds that line by reading from a token.
func (c *Checker) directivesWithin(file *syntax.File, start, token, end syntax.Pos) (found []directive) {
	all := c.directivesOf(file)
	if len(all) == 0 {
		return nil
	}
	line, _ := file.Position(start)
	header := syntax.Span{Start: start, End: lineEnd(file.Text, token, end)}
	if line > 1 && strings.HasPrefix(strings.TrimSpace(file.Line(line-1)), "#") {
		header.Start = file.LineStart(line - 1)
	}
	first, _ := slices.BinarySearchFunc(all, header.Start, func(each directive, pos syntax.Pos) int { return int(each.Start - pos) })
	for _, each := range all[first:] {
		if each.Start >= header.End {
			break
		}
		if !each.wholeFile {
			found = append(found, each)
		}
	}
	return found
}

// lineEnd returns the end of the first line that can take a comment and reaches a position, without trailing spaces.
// It reads from a token's start.
func lineEnd(text string, from, reaching syntax.Pos) syntax.Pos {
	end := from
	for token := range syntax.Tokens(text[from:]) {
		word := text[from+token.Start : from+token.End]
		gap := strings.TrimLeft(text[end:from+token.Start], " \t")
		if end >= reaching && text[end-1] != '\\' && strings.ContainsAny(gap, "\r\n") && !strings.HasPrefix(gap, `\`) {
			break
		}
		end = from + token.Start + syntax.Pos(len(strings.TrimRight(word, " \t\r")))
	}
	return end
}

// Ignore returns the edits that silence findings with comments.
func (c *Checker) Ignore(findings []*rules.Finding) []edit.Edit { return EditsOf(c.Comments(findings)) }

// Comment is the way to silence one finding. The zero value is for a finding that has none.
type Comment struct {
	edit edit.Edit // see commentFor
	rule string
}

// Comments returns one for each finding. A file that can't be read gets none.
func (c *Checker) Comments(findings []*rules.Finding) []Comment {
	comments := make([]Comment, len(findings))
	for i, f := range findings {
		if f.Definition != nil && len(f.Definition.Module.File.Errors) == 0 {
			comments[i] = Comment{c.commentFor(f), f.Rule}
		}
	}
	return comments
}

// EditsOf returns the edits that write some comments: one for each line that their findings point at, so that other
// faults of the class still show.
func EditsOf(comments []Comment) (edits []edit.Edit) {
	names := map[resolve.Place][]string{}
	for _, comment := range comments {
		place := comment.edit.Place
		if place.File == nil {
			continue
		}
		if names[place] == nil {
			edits = append(edits, comment.edit)
		}
		if !slices.Contains(names[place], comment.rule) {
			names[place] = append(names[place], comment.rule)
		}
	}
	for i, comment := range edits {
		edits[i].Text = fmt.Sprintf(comment.Text, strings.Join(names[comment.Place], ", "))
	}
	return edits
}

// commentFor returns an edit that writes a comment for a finding, or extends the one that is there. Its text has
// a %s for the names of the rules.
func (c *Checker) commentFor(f *rules.Finding) edit.Edit {
	d, file := f.Definition, f.Definition.Module.File
	reaching, existing := d.Node.Name.End, c.directivesOn(d)
	if placeInBody(f) > 0 {
		reaching, existing = f.Place.Start+1, c.directivesAt(f)
	}
	at, text := lineEnd(file.Text, d.Node.Keyword, reaching), "  # mro: ignore[%s]"
	for _, each := range existing {
		if !each.malformed {
			at, text = each.list.Start+syntax.Pos(len(strings.TrimRight(file.Source(each.list), ", "))), ", %s"
		}
	}
	return edit.Edit{Place: c.Keep(resolve.Place{File: file, Span: syntax.Span{Start: at, End: at}}), Text: text}
}
