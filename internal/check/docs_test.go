package check_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mro/mro/internal/rules"
)

// The manual says that of several rules that see one fault, the first in its list reports it.
func TestManualListsTheRulesInOrder(t *testing.T) {
	page, err := os.ReadFile("../../docs/check.md")
	if err != nil {
		t.Fatal(err)
	}
	var want []string
	for _, rule := range rules.All() {
		if heading := fmt.Sprintf("%ss:", rule.Severity); !slices.Contains(want, heading) {
			want = append(want, heading)
		}
		want = append(want, fmt.Sprintf("- [%s](rules/%[1]s.md)", rule.Name))
	}
	if got := regexp.MustCompile(`(?m)^(\w+s:$|- \[\S+\))`).FindAllString(strings.ToLower(string(page)), -1); !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
