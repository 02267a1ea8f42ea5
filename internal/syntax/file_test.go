package syntax

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"
)

func TestEncodings(t *testing.T) {
	for _, test := range []struct{ head, saved, want string }{
		{"", "é", "é"},
		{"\xef\xbb\xbf", "é", "é"},
		{"\xef\xbb\xbf# coding=UTF_8\n", "é", "é"},
		{"# -*- coding: utf-8-unix -*-\n", "é", "é"},
		{"x = 1\n# coding: latin-1\n", "é", "é"},
		{"\n\n# coding: latin-1\n", "é", "é"},
		{"# coding: us-ascii\n", "e", "e"},
		{"#!/bin/sh\r# vim: set fileencoding=Latin-1 :\r", "\xe9", "é"},
		{"# on coding style; coding: cp1252\r\n", "\x8a", "Š"},
		{"# coding: gbk\n", "\xc0\xe0", "类"},
		{"# coding: sjis\n", "\x95\x5c", "表"},
	} {
		source := test.head + "class " + test.saved + ": pass"
		f := Parse("a.py", []byte(source))
		if got := shape(f.Body); len(f.Errors) > 0 || !strings.HasSuffix(got, test.want+"{.}") {
			t.Errorf("%q gives %s, %v", source, got, f.Errors)
		}
		if got, err := f.Encode(f.Text + " # " + test.want); string(got) != source+" # "+test.saved {
			t.Errorf("%q is encoded as %q, %v", source, got, err)
		}
	}
	if f := ParseText("a.py", "# coding: latin-1\nclass é: pass"); shape(f.Body) != "é{.}" {
		t.Errorf("decoded text is decoded again: %s", f.Text)
	}
}

func TestEncodeRefusesToLoseAnything(t *testing.T) {
	for source, added := range map[string]string{
		"'\xe9'":                      "",
		"# \xe9":                      "\uFFFD",
		"# coding: cp932\n# \x87\x90": "", // one of two codes for a character
		"# coding: latin-1":           "类",
		"# coding: ascii":             "é",
	} {
		f := Parse("a.py", []byte(source))
		if got, err := f.Encode(f.Text + added); err == nil {
			t.Errorf("%q is encoded as %q", source, got)
		}
	}
}

func TestPositions(t *testing.T) {
	// The odd length of the unit puts each of its bytes at the edge of a stride.
	lines, ends := []string{"aé", "", "bb", "类c"}, []string{"\r\n", "\n", "\r", "\r\n"}
	var text strings.Builder
	var starts []int
	for i := range 4 * stride {
		starts = append(starts, text.Len())
		text.WriteString(lines[i%4] + ends[i%4])
	}
	f := &File{Text: text.String()}
	for i, start := range starts {
		want := lines[i%4]
		if got := f.Line(i + 1); got != want || int(f.LineStart(i+1)) != start {
			t.Fatalf("line %d is %q at %d, want %q at %d", i+1, got, f.LineStart(i+1), want, start)
		}
		if line, column := f.Position(Pos(start + len(want))); line != i+1 || column != utf8.RuneCountInString(want)+1 {
			t.Fatalf("the end of line %d is at %d:%d", i+1, line, column)
		}
	}
	if past := len(starts) + 5; f.Line(past) != "" || int(f.LineStart(past)) != len(f.Text) {
		t.Errorf("a line past the end starts at %d", f.LineStart(past))
	}
}

func TestForcingIsSharedAndChangesNothing(t *testing.T) {
	long := strings.Repeat("a, ", minLazy)
	f := ParseText("a.py", fmt.Sprintf("def f(a b):\n  c d\n  e\nx = [%s 1 2]\ny = [%[1]s (z := 1)]\nw = %s", long, strings.Repeat("a.", minLazy)+"a"))
	def, value := f.Body[0].(*FuncDef), f.Body[1].(*Assign).Value
	var results [8][3]Node
	var group sync.WaitGroup
	for i := range results {
		group.Go(func() { results[i] = [3]Node{def.Signature(), def.Body()[0], Force(value)} })
	}
	group.Wait()
	if len(slices.Compact(results[:])) != 1 {
		t.Error("goroutines got different nodes")
	}
	if len(f.Errors) != 0 || len(allErrors(f)) != 3 || shape(def.Body()) != "? ." {
		t.Errorf("errors of the file: %v; in all: %v", f.Errors, allErrors(f))
	}
	for _, s := range f.Body[2:] {
		if _, lazy := s.(*Assign).Value.(*Lazy); lazy {
			t.Errorf("%s is lazy", f.Source(s))
		}
	}
}

func TestInspectLeavesSkippedFunctionsUnforced(t *testing.T) {
	def := ParseText("a.py", "def f():\n  a").Body[0].(*FuncDef)
	Inspect(def, func(Node) bool { return false })
	if def.derived.Load() != nil {
		t.Error("the function was parsed")
	}
}

func TestMentions(t *testing.T) {
	for body, want := range map[string]Mentions{
		"\n 'super class' # global\n superb(is_super, globally(), klass.__class__)": 0,
		"\n return f'{super().a}'":                    MentionsSuper,
		"\n if a:\n  class B: global c":               MentionsClass | MentionsGlobal,
		" super().a()":                                MentionsSuper,
		"\n a(\n class B: pass\n b = '\n super().c()": MentionsClass | MentionsSuper,
	} {
		if got := ParseText("a.py", "def f(a=super):"+body).Body[0].(*FuncDef).Mentions; got != want {
			t.Errorf("%q mentions %b, want %b", body, got, want)
		}
	}
}

func TestArgumentSpans(t *testing.T) {
	f := ParseText("a.py", "class A ( (B), *c , d = (e) ): pass")
	class := f.Body[0].(*ClassDef)
	got := each(class.Args, func(a Arg) any { return f.Source(a) }, f.Source(class.Parens))
	if want := []any{"( (B), *c , d = (e) )", "(B)", "*c", "d = (e)"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDocstring(t *testing.T) {
	for source, want := range map[string]string{
		"('a' # b\n 'c')": "ac", "'''a\r\n b'''": "a\n b", "b'a'": "", "f'a'": "", "x = 1\n'a'": "", "": "",
	} {
		if got, ok := Docstring(ParseText("a.py", source).Body); got != want || ok != (want != "") {
			t.Errorf("%q has the docstring %q, %v", source, got, ok)
		}
	}
}

func TestTokens(t *testing.T) {
	const text = "if é>=1.5: rf'{a}#' # b\n) 'open\n$ '''to the\nend"
	var got []string
	for token := range Tokens(text) {
		got = append(got, "kvnsco"[token.Kind:token.Kind+1]+text[token.Start:token.End])
	}
	want := []string{"kif", "vé", "o>=", "n1.5", "o:", "srf'{a}#'", "c# b", "o)", "s'open", "o$", "s'''to the\nend"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMangle(t *testing.T) {
	for _, test := range [][3]string{
		{"A", "__x", "_A__x"}, {"__A_", "__x_", "_A___x_"}, {"A", "__x__", "__x__"}, {"A", "_x", "_x"},
		{"__", "__x", "__x"}, {"A", "__x.y", "__x.y"}, {"", "__x", "__x"},
	} {
		if got := Mangle(test[0], test[1]); got != test[2] {
			t.Errorf("%s in class %s is %s, want %s", test[1], test[0], got, test[2])
		}
	}
}
