package syntax

import (
	"fmt"
	"strings"
	"testing"
)

var refused = []struct{ source, want string }{
	{"class A(B:\n    pass\n", "1:10: expected ',' or ')', found ':'"},
	{"class A(B)\n    pass\n", "1:11: expected ':', found the end of the line"},
	{"class 类 别: pass", "1:9: expected ':', found '别'"},
	{"class A（B）: pass", "1:8: invalid character U+FF08 '（'"},
	{"class A(x=1, B): pass", "1:14: a positional argument follows a keyword argument"},
	{"class A(b for b in c): pass", "1:11: expected ',' or ')', found 'for'"},
	{"class if: pass", "1:7: expected a name, found 'if'"},
	{"x = f(a, [b,\nclass A: pass\n", "1:10: '[' was never closed"},
	{"x = (1,", "1:5: '(' was never closed"},
	{"from a import (b,\n\nx = 1\n", "1:15: '(' was never closed"},
	{"def f():\n    g(\n\ndef h(): pass\n", "2:6: '(' was never closed"},
	{"x = 1)", "1:6: unmatched ')'"},
	{"x = (1]", "1:7: expected ',' or ')', found ']'"},
	{"x = 'a\ny = 'b'", "1:5: unterminated string"},
	{"def f():\n    '''a\n", "2:5: unterminated triple-quoted string"},
	{"x = f'{a'", "1:5: unterminated f-string, or its braces don't match"},
	{"x = f'{a!z}'", "1:10: expected 'r', 's' or 'a', found 'z'"},
	{"x = b'a' 'b'", "1:10: bytes, t-strings and other strings can't stand side by side"},
	{"x = 1__0", "1:5: invalid number '1__0'"},
	{"x = 1 \\ 2", "1:7: a backslash outside a string must end its line"},
	{"f() = 1", "1:1: expected a name, an attribute or a subscript as the target"},
	{"def f(a=1, b): pass", "1:12: a parameter without a default follows one with a default"},
	{"@a\nx = 1", "2:1: expected 'def' or 'class' after a decorator, found 'x'"},
	{"try:\n    a\nb", "3:1: expected 'except' or 'finally'"},

	{"print 'a'", "1:1: the print statement is Python 2 syntax; call print()"},
	{"if a: print b", "1:7: the print statement is Python 2 syntax; call print()"},
	{"def f():\n    exec code in scope\n", "2:5: the exec statement is Python 2 syntax; call exec()"},
	{"def f():\n    return `a`\n", "2:12: backticks are Python 2 syntax; call repr()"},
	{"a <> b", "1:3: <> is Python 2 syntax; write !="},
	{"x = 0777", "1:5: a leading zero is Python 2 syntax for an octal number; write 0o"},
	{"x = 10L", "1:5: the suffix L is Python 2 syntax; leave it out"},
	{"x = ur'a'", "1:5: the prefix ur is Python 2 syntax; write r"},
	{"raise E, 'a'", "1:8: 'raise E, message' is Python 2 syntax; write raise E(message)"},

	{"class A:\n<<<<<<< HEAD\n    a = 1\n=======\n    a = 2\n>>>>>>> topic\n", "2:1: merge-conflict marker"},
	{"def f():\n    g(\n<<<<<<< HEAD\n    a\n=======\n>>>>>>> topic\n    )\n", "3:1: merge-conflict marker"},
	{"class A:\npass\n", "2:1: expected an indented block"},
	{"def f():\n", "1:9: expected an indented block"},
	{"  class A: pass", "1:3: unexpected indent"},
	{"def f():\n    a\n  b\n", "3:3: unindent does not match any outer indentation level"},
	{"def f():\n\ta\n        b\n", "3:9: inconsistent use of tabs and spaces in indentation"},
	{"class A:\n    def f():\n\ta\n", "3:2: inconsistent use of tabs and spaces in indentation"},

	{"\xff\xfex\x00=\x001\x00", "1:1: the file is saved as UTF-16 or UTF-32, which Python can't read; save it as UTF-8"},
	{"x\x00=\x001\x00", "1:1: the file is saved as UTF-16 or UTF-32, which Python can't read; save it as UTF-8"},
	{"x = 1\r# \x00", "2:3: source code can't contain NUL bytes"},
	{"x = 1\r\ny = 'é\xe9'", "2:7: byte 0xe9 is not valid UTF-8; save the file as UTF-8, or name its encoding in a coding line"},
	{"# coding: klingon\n", `1:11: unknown or unsupported encoding "klingon"`},
	{"# coding: ascii\n'é'", "2:2: bytes that are not valid ascii, the encoding that the coding line names"},
	{"\xef\xbb\xbf# coding: latin-1\n", "1:11: the coding line says latin-1, but the file starts with a UTF-8 BOM"},
}

func TestErrors(t *testing.T) {
	for _, test := range refused {
		f := Parse("a.py", []byte(test.source))
		if len(f.Errors) == 0 || f.Errors[0].Error() != "a.py:"+test.want {
			t.Errorf("%q gives %v\nwant %s", test.source, f.Errors, test.want)
		}
	}
}

// shape shows the definitions that a block holds, with ? for a bad statement and a dot for any other.
func shape(block []Stmt) string {
	var words []string
	for _, s := range block {
		switch s := s.(type) {
		case *ClassDef:
			words = append(words, s.Name.Name+"{"+shape(s.Body)+"}")
		case *FuncDef:
			words = append(words, s.Name.Name+"("+shape(s.Body())+")")
		case *BadStmt:
			words = append(words, "?")
		default:
			words = append(words, ".")
		}
	}
	return strings.Join(words, " ")
}

var halfTyped = []struct {
	source, want string
	errors       int
}{
	{"class A(:\n    def f(): pass\nclass B: pass", "? B{.}", 1},
	{"class A(B,\nclass C: pass", "? C{.}", 1},
	{"class A:\nclass B: pass", "A{?} B{.}", 1},
	{"class A:\n    def f(self\n    def g(): pass\nclass B: pass", "A{? g(.)} B{.}", 1},
	{"class A:\n    def f():\n        super().g(\n        b = 1\n    x = 1\nclass B: pass", "A{f(? .) .} B{.}", 1},
	{"class A:\n    def f():\n        super().\n        b = 1\nclass B: pass", "A{f(? .)} B{.}", 0},
	{"class A:\n    @\n    def f(): pass\n    @b\nclass B: pass", "A{? f(.) ?} B{.}", 2},
	{"x = [\n    'a,\n    'b',\n]\nclass A: pass", "? A{.}", 1},
	{"x = [1 2,\n3]\nclass A: pass", "? A{.}", 1},
	{"x = '''a\nclass A: pass", "? A{.}", 1},
	{"x = f'{a\nclass A: pass", "? A{.}", 1},
	{"if a b:\n    c\nelse:\n    d\nclass A: pass", "? A{.}", 1},
	{"a; b c\n  d\nclass A: pass", "? A{.}", 1},
	{"class A: pass\n<<<<<<< HEAD\nclass B: pass\n=======\n>>>>>>> it's\nclass C: pass", "A{.} ? B{.} ? ? C{.}", 3},
}

func TestRecovery(t *testing.T) {
	for _, test := range halfTyped {
		f := ParseText("a.py", test.source)
		if got := shape(f.Body); got != test.want || len(f.Errors) != test.errors {
			t.Errorf("%q gives %s with %v\nwant %s with %d errors", test.source, got, f.Errors, test.want, test.errors)
		}
		checkTree(t, f)
	}
}

func TestLimits(t *testing.T) {
	const many = 1_000_000
	repeat := strings.Repeat
	var staircase strings.Builder
	for i := range 2 * MaxBlocks {
		staircase.WriteString(repeat(" ", i) + "def f():\n")
	}
	tooDeep := fmt.Sprintf("more than %d levels deep", MaxDepth)
	for name, test := range map[string]struct{ source, want string }{
		"brackets":         {"x = " + repeat("(", many) + repeat(")", many), "brackets are nested"},
		"open brackets":    {"def f():\n x = " + repeat("[", many), "brackets are nested"},
		"fields":           {repeat("f'{", many), "unterminated f-string"},
		"formats":          {"f'" + repeat("{a:", many), "unterminated f-string"},
		"terms":            {"x = a" + repeat("+a", 2*many), tooDeep},
		"skimmed terms":    {"x = (a" + repeat("+a", 2*many) + ")", tooDeep},
		"attributes":       {"a" + repeat(".a()[0]", many), tooDeep},
		"signs":            {repeat("-", many) + "a", tooDeep},
		"nots":             {repeat("not ", many) + "a", tooDeep},
		"powers":           {repeat("a**", many) + "a", tooDeep},
		"lambdas":          {repeat("lambda a=", many), tooDeep},
		"conditions":       {repeat("a if b else ", many) + "a", tooDeep},
		"elifs":            {"if a: b\n" + repeat("elif a: b\n", 2*MaxDepth), tooDeep},
		"alternatives":     {"match a:\n case 1" + repeat("|1", many) + ": b", tooDeep},
		"chains of chains": {repeat("(", 100) + "a" + repeat(repeat("+a", 200)+")", 100), tooDeep},
		"blocks":           {staircase.String(), "blocks are nested"},
		"errors":           {repeat("x = (\n", many), "the rest is not read"},

		"a polynomial":   {"x = a" + repeat(" + 2*a**3*b", 5000), ""},
		"many elifs":     {"if a: b\n" + repeat("elif a: b\n", 5000), ""},
		"a wide literal": {"x = [" + repeat("a.b + 1, ", 10*MaxDepth) + "]", ""},
		"deep brackets":  {"x = " + repeat("[", MaxBrackets) + repeat("]", MaxBrackets), ""},
	} {
		errs := allErrors(ParseText("a.py", test.source))
		if (errs == nil) != (test.want == "") || !strings.Contains(fmt.Sprint(errs), test.want) {
			t.Errorf("%s: got %.200s, want %q", name, fmt.Sprint(errs), test.want)
		}
	}
	if errs := Parse("a.py", make([]byte, MaxFileSize+1)).Errors; len(errs) != 1 || errs[0].Message != tooLarge() {
		t.Errorf("a huge file gives %v", errs)
	}
}

// FuzzParse checks that any bytes give a sound tree, tokens in order and, if they can be encoded, the same bytes.
func FuzzParse(f *testing.F) {
	for _, snippet := range snippets(f) {
		f.Add([]byte(snippet))
	}
	for _, test := range refused {
		f.Add([]byte(test.source))
	}
	for _, test := range halfTyped {
		f.Add([]byte(test.source))
	}
	f.Fuzz(func(t *testing.T, source []byte) {
		file := Parse("a.py", source)
		checkTree(t, file)
		outline(file)
		var last Pos
		for token := range Tokens(file.Text) {
			if token.Start < last || token.End <= token.Start || int(token.End) > len(file.Text) {
				t.Fatalf("token at %v after %d", token.Span, last)
			}
			last = token.End
		}
		if encoded, err := file.Encode(file.Text); err == nil && string(encoded) != string(source) {
			t.Fatalf("encoded as %q", encoded)
		}
	})
}
