package rules

import (
	"slices"

	"github.com/mro/mro/internal/edit"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// Finding is one fault. Its Diagnostic has no Fix: ask the package fix.
type Finding struct {
	explain.Diagnostic
	Definition *resolve.Definition // the statement where it first arises; nil for a file, or a class that a call makes

	// Where to file it: on the line of the word "class", even if Place is further down.
	Path string
	syntax.Location

	Subject string // what tells it from the other findings of its rule: a method's name, or a package's
	Wanted  Order  // that may cure it; or zero
	Advice  string // the cure in words, for where no edit is proved to be one

	// Edit returns a change of a method that may cure it. Both it and its result may be nil. Only a fix needs that,
	// and working it out can take longer than the finding did.
	Edit func() *Edit

	// Cause is the definition at fault, if the same one may give other classes the same finding; or nowhere.
	Cause resolve.Place
}

// Locate returns where to point the reader: at the fault itself if that is inside a method, and else as it is filed.
func (f *Finding) Locate() syntax.Location {
	if f.Definition != nil && f.Place.File == f.Definition.Module.File && f.Place.Start >= f.Definition.Place().End {
		return f.Place.Locate()
	}
	return f.Location
}

// Edit is a change of a method's code.
type Edit struct {
	edit.Edit
	Title string
}

// editOf returns an edit that replaces the code at a place.
func editOf(place resolve.Place, text, title string) func() *Edit {
	return func() *Edit { return &Edit{edit.Edit{Place: place, Text: text}, title} }
}

// repeats reports whether another rule's finding is about the same fault: the same line of code, or the same misplaced class.
func (f *Finding) repeats(other *Finding) bool {
	switch {
	case f.Rule == other.Rule:
		return false
	case f.Wanted.First != nil && other.Wanted.First != nil:
		return f.Wanted.First == other.Wanted.First && other.Rule != baseOrderName && f.Rule != baseOrderName
	}
	return f.Severity == explain.Warning && f.Subject == other.Subject && f.Subject != ""
}

// Order says that one class comes before another.
type Order struct{ First, Second *resolve.Class }

// Holds reports whether an MRO has both classes, in this order.
func (o Order) Holds(mro []*resolve.Class) bool {
	i := slices.IndexFunc(mro, o.First.Same)
	return i >= 0 && slices.ContainsFunc(mro[i+1:], o.Second.Same)
}

// findingOn files a diagnostic under a class statement.
func findingOn(d *resolve.Definition, diagnostic explain.Diagnostic) *Finding {
	f := &Finding{Diagnostic: diagnostic, Definition: d, Path: d.Module.File.Path}
	f.Location = d.Place().Locate()
	if at := f.Place.Locate(); at.WholeLine() == f.WholeLine() && f.Place.File == d.Module.File {
		f.Location = at
	}
	return f
}

// noteOn returns a note that points at a definition.
func noteOn(d *members.Definition, message string) explain.Note {
	return explain.Note{Message: message, Place: d.Place}
}

// quote returns a note that shows the code at a place.
func quote(place resolve.Place, message string) explain.Note {
	return explain.Note{Message: message, Code: explain.Excerpt(place), Place: place}
}
