package check

import (
	"sync"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// texts holds the files that the findings of a large project point into, without their trees, which take twice the room.
type texts struct {
	mutex  sync.Mutex
	byPath map[string][]*syntax.File // several, if a file has changed before it was read again
}

func (t *texts) of(file *syntax.File) *syntax.File {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for _, known := range t.byPath[file.Path] {
		if known.Text == file.Text {
			return known
		}
	}
	text := file.WithoutTree()
	t.byPath[file.Path] = append(t.byPath[file.Path], text)
	return text
}

// Keep returns a place for a finding's details to hold; see RunWith. Its file may have no tree.
func (c *Checker) Keep(place resolve.Place) resolve.Place {
	if c.texts == nil || place.File == nil {
		return place
	}
	if c.kept[place.File] == nil {
		c.kept[place.File] = c.texts.of(place.File)
	}
	return resolve.Place{File: c.kept[place.File], Span: place.Span}
}
