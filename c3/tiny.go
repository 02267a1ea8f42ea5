package c3

// A merge is tiny if it has at most so many lists, and so many elements in them all.
const (
	tinyLists    = 4
	tinyElements = 16
)

// mergeTiny merges a few short lists by searching their tails, which takes less time than a merger does to start.
// It returns nil for lists that are larger or can't be merged, and leaves those to the merger.
func mergeTiny[T comparable](lists [][]T) []T {
	size := 0
	for _, list := range lists {
		size += len(list)
	}
	if len(lists) > tinyLists || size > tinyElements {
		return nil
	}
	var taken [tinyLists]int // from each list
	var merged [tinyElements]T
	count := 0
	for next := 0; size > 0; {
		if next == len(lists) {
			return nil
		}
		if taken[next] == len(lists[next]) || inTail(lists, &taken, lists[next][taken[next]]) {
			next++
			continue
		}
		head := lists[next][taken[next]]
		for i, list := range lists {
			if taken[i] < len(list) && list[taken[i]] == head {
				taken[i]++
				size--
			}
		}
		merged[count], count, next = head, count+1, 0
	}
	result := make([]T, count)
	copy(result, merged[:])
	return result
}

func inTail[T comparable](lists [][]T, taken *[tinyLists]int, value T) bool {
	for i, list := range lists {
		for at := taken[i] + 1; at < len(list); at++ {
			if list[at] == value {
				return true
			}
		}
	}
	return false
}
