package members_test

import (
	"testing"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/pythontest"
	"github.com/mro/mro/internal/resolve"
)

// benchmark asks about each class of the standard library, once its MRO is known.
func benchmark(b *testing.B, ask func(*members.Index, *resolve.Class)) {
	python := pythontest.Newest(b)
	for b.Loop() {
		b.StopTimer()
		p, err := project.Open(project.Options{Python: python.Path})
		if err != nil {
			b.Fatal(err)
		}
		all, err := catalog.Load(b.Context(), resolve.New(b.Context(), p), []string{p.Env.Stdlib}, false)
		if err != nil {
			b.Fatal(err)
		}
		b.StartTimer()
		x := members.New()
		for _, c := range all.Classes() {
			ask(x, c)
		}
	}
}

func BenchmarkInitializerChains(b *testing.B) {
	benchmark(b, func(x *members.Index, c *resolve.Class) { x.Chain(c, "__init__") })
}

func BenchmarkAll(b *testing.B) {
	benchmark(b, func(x *members.Index, c *resolve.Class) { x.All(c) })
}
