package cpython

import (
	"strings"
	"sync"
)

// cache keeps what has been decoded, so that each key has one pointer for each version.
type cache[T any] struct {
	byVersion [Newest - Oldest + 1]sync.Map
}

// get returns what decode makes of the key. Of several goroutines that decode it at once, the first wins.
func (c *cache[T]) get(v Version, key string, decode func(Version, string) *T) *T {
	v = v.recorded()
	decoded := &c.byVersion[v-Oldest]
	value, ok := decoded.Load(key)
	if !ok {
		key := strings.Clone(key) // lest it keep the text of a file alive
		fresh := decode(v, key)
		if fresh == nil {
			return nil
		}
		value, _ = decoded.LoadOrStore(key, fresh)
	}
	result, _ := value.(*T)
	return result
}
