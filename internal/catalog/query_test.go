package catalog

import "testing"

func TestSplit(t *testing.T) {
	type parts struct {
		path, name string
		cell, line int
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
		"n.ipynb:cell 2:3:16":   {path: "n.ipynb", cell: 2, line: 3},
		"n.ipynb:cell2:3":       {path: "n.ipynb", cell: 2, line: 3},
		"docutils.parsers.rst":  {name: "docutils.parsers.rst"},
		"-:3":                   {path: "-", line: 3},
		"a.py:41:16":            {path: "a.py", line: 41},
		`C:\shop\views.py`:      {path: `C:\shop\views.py`},
		`C:\shop\views.py:41`:   {path: `C:\shop\views.py`, line: 41},
		`C:\shop\views.py::Foo`: {path: `C:\shop\views.py`, name: "Foo"},
	} {
		path, name, at := Query{Name: text}.split()
		if got := (parts{path, name, at.Cell, at.Line}); got != want {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
}
