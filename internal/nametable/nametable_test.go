package nametable

import (
	"slices"
	"strconv"
	"testing"
)

func TestTableFindsWhatWasAdded(t *testing.T) {
	var table Table[int]
	for _, count := range []int{1000, 0, 1, short, short + 1, 65} {
		table.Clear()
		var names []string
		for i := range count {
			names = append(names, "name_"+strconv.Itoa(i))
			*table.At(names[i]) = i + 1
			table.Add(names[i/2])
		}
		clone := table.Clone()
		table.Add("")
		for i, name := range names {
			if clone.Find(name) != i || clone.Get(name) != i+1 || clone.Find(name+"x") >= 0 {
				t.Fatalf("of %d names, %s is at %d, with %d", count, name, clone.Find(name), clone.Get(name))
			}
		}
		if !slices.Equal(clone.Names, names) || clone.Find("") >= 0 || table.Find("") != count {
			t.Errorf("got %q for %d names", clone.Names, count)
		}
	}
}
