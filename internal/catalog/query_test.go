package catalog

import "testing"

func TestSplit(t *testing.T) {
	type parts struct {
		path, name string
		line       int
	}
	for text, want := range map[string]parts{
		"":                      {},
		"shop.views.Checkout":   {name: "shop.views.Checkout"},
		"views.py":              {path: "views.py"},
		"bin/tool":              {path: "bin/tool"},
		"tool::Outer::Inner":    {path: "tool", name: "Outer.Inner"},
		"views.py:Cart":         {path: "views.py", name: "Cart"},
		"shop.views:Cart.Meta":  {name: "shop.views.Cart.Meta"},
		"shop.views::Cart":      {name: "shop.views.Cart"},
		" a.py:41: ":            {path: "a.py", line: 41},
		"C:a.py":                {path: "C:a.py"},
		"-:3":                   {path: "-", line: 3},
		"a.py:41:16":            {path: "a.py", line: 41},
		`C:\shop\views.py`:      {path: `C:\shop\views.py`},
		`C:\shop\views.py:41`:   {path: `C:\shop\views.py`, line: 41},
		`C:\shop\views.py::Foo`: {path: `C:\shop\views.py`, name: "Foo"},
	} {
		var got parts
		if got.path, got.name, got.line = (Query{Name: text}).split(); got != want {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
}
