package main

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

const shop = `# first line
class NAME:
    def save(self):
        return "NAME"

class Filed(NAME):
    def save(self):
        return super().save()

class Cart(Filed, dict):
    size = 3

class Bad(NAME, Filed):
    pass
`

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const path = "mon café/the shop.py"
	commands := [][]string{
		{"show", path + "::Cart"}, {"explain", path + ":10"}, {"lookup", "Cart", "save"}, {"members", "Cart"},
		{"list", "--format", "jsonl"}, {"check", "--format", "jsonl"}, {"graph", "Cart", "--format", "svg"},
	}
	replace := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	encode := func(coding string, codec encoding.Encoding) func(string) string {
		return func(text string) string {
			saved, err := codec.NewEncoder().String(strings.Replace(text, "first line", "-*- coding: "+coding+" -*-", 1))
			if err != nil {
				panic(err)
			}
			return saved
		}
	}
	for form, test := range map[string]struct {
		name string
		save func(string) string
	}{
		"CRLF":             {"Base", replace("\n", "\r\n")},
		"CR":               {"Base", replace("\n", "\r")},
		"BOM":              {"Base", func(text string) string { return "\uFEFF" + text }},
		"tabs":             {"Base", replace("    ", "\t")},
		"form feeds":       {"Base", replace("\n\n", "\n\f\n")},
		"no final newline": {"Base", strings.TrimSpace},
		"NFKC":             {"Base", replace("(Filed, dict)", "(Ｆiled, ｄict)", "super().save", "super().ſave")},
		"latin-1":          {"Café", encode("latin-1", charmap.ISO8859_1)},
		"cp1252":           {"Œuvre", encode("cp1252", charmap.Windows1252)},
		"gbk":              {"基类", encode("gbk", simplifiedchinese.GBK)},
		"sjis":             {"表", encode("sjis", japanese.ShiftJIS)},
		"UTF_8":            {"Café", encode("UTF_8", unicode.UTF8)},
	} {
		t.Run(form, func(t *testing.T) {
			t.Parallel()
			text := strings.ReplaceAll(shop, "NAME", test.name)
			clean, saved := newFolder(t, map[string]string{path: text}), newFolder(t, map[string]string{path: test.save(text)})
			saved.expectMRO("exact", []string{"Cart", "Filed", test.name, "dict", "object"}, "Cart")
			for _, args := range commands {
				if got, want := saved.run(args...), clean.run(args...); got != want || got.stdout == "" {
					t.Errorf("mro %s gives\n%v\nand for the clean file\n%v", args, got, want)
				}
			}

			saved.expect("check --fix", 0)
			want := test.save(strings.Replace(text, "Bad("+test.name+", Filed)", "Bad(Filed, "+test.name+")", 1))
			if got, err := os.ReadFile(saved.path(path)); string(got) != want {
				t.Errorf("--fix wrote %q, %v; want %q", got, err, want)
			}
		})
	}
}

func TestFilesThatCPythonRefuses(t *testing.T) {
	for _, test := range []struct{ cause, place, text string }{
		{"UTF-16", "1:1", "\xff\xfec\x00l\x00a\x00s\x00s\x00"},
		{"NUL", "2:5", "x = 1\ny = \x00\n"},
		{"not valid UTF-8", "1:9", "x = 'caf\xe9'\n"},
		{"encoding \"klingon\"", "1:11", "# coding: klingon\n"},
		{"Python 2", "3:9", "class A:\n    def f(self):\n        print 'a'\n"},
		{"merge-conflict marker", "2:1", "x = 0\n<<<<<<< HEAD\nx = 1\n=======\nx = 2\n>>>>>>> main\n"},
		{"expected an indented block", "2:1", "class A:\ndef f(self): pass\n"},
	} {
		t.Run(test.cause, func(t *testing.T) {
			t.Parallel()
			f := newFolder(t, map[string]string{"broken.py": test.text, "good.py": "class Good(int): pass\n"})
			f.expect("list", 0, "broken.py:"+test.place+": ", test.cause, "Good: int object")
			f.expect("show Good", 0, "broken.py:"+test.place+": ", test.cause, "good.Good")
			f.expect("check", 1, "unreadable-file", "broken.py", test.cause)
		})
	}
}

func TestSettingsInUTF16AreNotPassedOver(t *testing.T) {
	settings, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("[tool.mro]\r\n")
	f := newFolder(t, map[string]string{"pyproject.toml": settings})
	f.must(err)
	f.expect("list", 2, "pyproject.toml is saved as UTF-16")
}

func TestSketchesAsPeopleTypeThem(t *testing.T) {
	f := newFolder(t, nil)
	for _, sketch := range []string{" A ( B , C )  B(D) ", "A(B,C)\r\nB(D)\n", "A(B,C);B(D);", "Ａ（Ｂ，Ｃ）；\u3000B（D）"} {
		f.expectMRO("exact", []string{"A", "B", "D", "C", "object"}, "-e", sketch)
	}
}
