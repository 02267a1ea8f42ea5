package project

import (
	"fmt"
	"strings"
	"testing"
)

func TestVocabularyHasEveryWordAndFewOthers(t *testing.T) {
	const words = 2000
	var text strings.Builder
	for i := range words {
		fmt.Fprintf(&text, "        result = self.make(Name%d, other)  # a line of usual length\n", i)
	}
	text.WriteString("Last")
	v := VocabularyOf(text.String())
	has := func(word string) bool { return v.MayHave(WordOf(word)) }
	strangers := 0
	for i := range words {
		if !has(fmt.Sprint("Name", i)) {
			t.Fatalf("Name%d is missing", i)
		}
		if has(fmt.Sprint("Other", i)) {
			strangers++
		}
	}
	if !has("Last") || strangers > words/20 {
		t.Errorf("has the last word: %v; takes %d of %d others for its own", has("Last"), strangers, words)
	}
}
