package syntax

import (
	"strings"
	"testing"
)

func TestHugeDisplaysOfConstantsGetNoTree(t *testing.T) {
	item := "-1.5, ('" + strings.Repeat("a", 1000) + "', None), "
	items := strings.Repeat(item, MaxData/len(item)+1) + "0"
	list := "[" + items + "]"
	for _, test := range []struct{ before, data, after string }{
		{"x = ", list, ""},
		{"x = ", items, ""},
		{"x = ", "(1, 2), " + items, " # note"},
		{"x = ", "{1: " + list + ",\n2: {3}}", ""},
		{"x = {name: ", list, "}"},
		{"x = f(", list, ")[0] + 1"},
		{"for x in ", list, ": pass"},
		{"@d(", list, ")\nclass A: pass"},
		{"def f(x=", list, "):\n  pass"},
		{"def f():\n  return ", items, ""},
		{"x = [" + item + "0]\n#" + items, "", ""},
		{"x = [" + items + ", super().m()]", "", ""},
		{"x = [" + items + ", f'{super().m()}']", "", ""},
		{"x = " + items + ", name", "", ""},
		{"for x in " + items + ": 1, 2", "", ""},
	} {
		f := ParseText("a.py", test.before+test.data+test.after+"\nclass Last: pass\n")
		data := ""
		Inspect(f.Body[0], func(n Node) bool {
			switch n.(type) {
			case *Data:
				data += f.Source(n)
			case *BadExpr, *BadStmt:
				t.Errorf("%.20q is not parsed", test.before)
			}
			return true
		})
		if data != test.data || len(f.Errors) > 0 || len(f.Body) != 2 {
			t.Errorf("%.20q has %d statements, the errors %v and %d bytes of data, want %d",
				test.before, len(f.Body), f.Errors, len(data), len(test.data))
		}
	}
}
