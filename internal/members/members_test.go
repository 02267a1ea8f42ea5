package members_test

import (
	"testing"

	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// classesOf returns the classes of some source, with the standard library as the tables have it.
func classesOf(t testing.TB, source string) []*resolve.Class {
	return classesUnder(t, project.Options{}, source)
}

func classesUnder(t testing.TB, options project.Options, source string) (classes []*resolve.Class) {
	t.Helper()
	options.Getenv = func(string) string { return "" }
	p, err := project.Open(options)
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range resolve.New(t.Context(), p).Main(syntax.ParseText("main.py", source)).Definitions(false) {
		classes = append(classes, d.Class)
	}
	return classes
}
