package members_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mro/mro/internal/members"
)

// TestIndirectAssignments asks often enough for the outline to go from searching its methods to reading them.
func TestIndirectAssignments(t *testing.T) {
	forms := []string{
		"self.%s = 1", "a, self.%s, b = x", "setattr(self, '%s', 1)", "self.__dict__['%s'] = 1", "vars(self).setdefault('%s', 1)",
		"me = self; me.%s = 1", "type(self).%s = 1", "self.__class__.%s = 1", "super().__setattr__('%s', 1)", "object.__setattr__(self, '%s', 1)",
	}
	source := new(strings.Builder)
	source.WriteString("class A:\n")
	for i, form := range forms {
		fmt.Fprintf(source, "    def set%d(self): %s\n", i, fmt.Sprintf(form, fmt.Sprint("field", i)))
	}
	class := classesOf(t, source.String())[0]
	for range 20 {
		for i, form := range forms {
			found := members.New().Assignments(class, fmt.Sprint("field", i))
			if len(found) != 1 || found[0].In.Name != fmt.Sprint("set", i) {
				t.Fatalf("got %v for %s", found, form)
			}
		}
	}
}
