package syntax

import "testing"

// benchmarkLibrary parses a whole library, and visits each file.
func benchmarkLibrary(b *testing.B, visit func(*File, Node) bool) {
	var sources [][]byte
	var size int
	for _, path := range libraryFiles(b) {
		sources = append(sources, readFile(b, path))
		size += len(sources[len(sources)-1])
	}
	b.SetBytes(int64(size))
	b.ReportAllocs()
	for b.Loop() {
		for _, source := range sources {
			if f := Parse("", source); visit != nil {
				inspectFile(f, func(n Node) bool { return visit(f, n) })
			}
		}
	}
}

func BenchmarkParse(b *testing.B) { benchmarkLibrary(b, nil) }

func BenchmarkParseAndPlaceClasses(b *testing.B) {
	benchmarkLibrary(b, func(f *File, n Node) bool {
		class, ok := n.(*ClassDef)
		if ok {
			f.Position(class.Keyword)
		}
		return ok
	})
}

func BenchmarkParseAndForceAll(b *testing.B) {
	benchmarkLibrary(b, func(*File, Node) bool { return true })
}
