package web

import (
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mro/mro/internal/browsertest"
	"github.com/mro/mro/internal/pythontest"
)

const hello = `class A:
    def hello(self): print("A")
class B(A):
    def hello(self): super().hello()
class C(A):
    def hello(self): print("C")
class D(B, C): pass
`

const editorText = `document.querySelector("#code").value`

func withCode(playground, code string) string {
	return playground + "#" + url.Values{"code": {code}}.Encode()
}

func TestPlaygroundInBrowser(t *testing.T) {
	server := serve(t, shop(t))
	browsertest.Each(t, func(b *browsertest.Tab) {
		playground := server.enter(b) + "playground/"
		followsTyping(b, playground)
		undoesExample(b, playground)
		forgetsChoice(b, playground)
		takesTutorials(b, playground)
		leadsToErrors(b, playground)
		refusesHugePaste(b, playground)
		sharesAddress(b, playground)
		keepsCodeInLinks(b, playground)
	})
}

func followsTyping(b *browsertest.Tab, playground string) {
	b.Open(playground)
	b.Shows(".mro code", "A,B,D,C,E,F,object")
	b.Click("#code")
	b.Press(browsertest.End + " X(A,")
	b.Shows("#problems .tag, #stale", "sketch,This answer is for the code before the error.")
	b.Press("Y)")
	b.Shows(".mro code", "X,A,B,D,C,E,F,Y,object")
	b.Click(`.mro-box[data-name="__main__.C"]`)
	b.Shows(".mro code", "C,E,F,object")
	b.Back()
	b.Shows(".mro code", "X,A,B,D,C,E,F,Y,object")
}

func undoesExample(b *browsertest.Tab, playground string) {
	b.Open(withCode(playground, "A(B)"))
	b.Click("#code")
	b.Press(browsertest.End + " B(C)")
	b.Click(".examples li:nth-child(3) button")
	b.Shows("#shortcut td", "Z,K1,C,K2,B,E,K3,D,A,object,Z,K1,K2,K3,D,A,B,C,E,object")
	b.Press(browsertest.Right)
	b.Shows(".lists .tried", "K1")
	b.PressWith(browsertest.Control, "z")
	b.Holds(editorText, "A(B) B(C)")
	b.Shows(".mro code", "A,B,C,object")

	b.Click(".examples li:nth-child(2) button")
	b.Click(".outcome dt a")
	b.Shows(".def .s", `"logged","validated","written"`)
	b.Click("#undo")
	b.Holds(editorText, "A(B) B(C)")
}

func forgetsChoice(b *browsertest.Tab, playground string) {
	b.Open(withCode(playground, "A(B,C) B(D) C()") + "&class=B")
	b.Shows(".mro code", "B,D,object")
	b.Click("#code")
	b.Press(browsertest.End + browsertest.Left + "D") // the same classes
	b.Shows("#subclasses b, .mro code", "B,D,object,A")
	b.Holds(`location.hash`, "#code=A%28B%2CC%29+B%28D%29+C%28D%29&class=B")
	b.Press(browsertest.End + " E(A)")
	b.Shows(".mro code", "E,A,B,C,D,object")

	b.Open(withCode(playground, "Alpha(Beta,Gamma) Beta(Delta)") + "&class=Beta")
	b.Shows(".mro code", "Beta,Delta,object")
	b.Click("#code")
	b.PressWith(browsertest.Control, "a")
	b.Press("Alpha(Gamma,Beta) Beta(Delta)")
	b.Shows(".mro code", "Alpha,Gamma,Beta,Delta,object")
}

func leadsToErrors(b *browsertest.Tab, playground string) {
	b.Open(withCode(playground, strings.Repeat("# 🦆\n", 100)+strings.Replace(hello, "super()", "'🦆'; super（）", 1)+strings.Repeat("\n", 100)))
	b.Shows(".gutter span:nth-child(-n+2), .blank", "1,2,Correct the error to see the answer.")
	b.Click("#problems a")
	b.Shows(".gutter .error", "104")
	b.Press("()" + browsertest.Right + browsertest.Right + browsertest.Backspace + browsertest.Backspace)
	b.Shows("#problems p, .run code", "B,C")
}

func refusesHugePaste(b *browsertest.Tab, playground string) {
	code := "A(B) #" + strings.Repeat("x", longestCode/2)
	b.Open(withCode(playground, code))
	b.Shows(".mro code", "A,B,object")
	b.Click("#code")
	b.PressWith(browsertest.Control, "ac"+browsertest.End+"v")
	b.Shows("#problems p", tooLongMessage)
	b.Holds(editorText+".length", fmt.Sprint(len(code)))
}

func sharesAddress(b *browsertest.Tab, playground string) {
	b.Open(withCode(playground, hello))
	b.Shows(".run > *", "runs in,B,C,not in,A")
	b.Holds(`[".outcome", ".controls", ".lists"].every(part => document.querySelector(part).getBoundingClientRect().bottom < 600)`, "true")
	b.Click(".choices a:nth-child(3)")
	b.Shows(".mro code", "C,A,object")
	b.Press(browsertest.Right + browsertest.Right)
	b.Holds(`location.hash.endsWith("&class=C&step=2")`, "true")
	shared := b.Eval("location.href")
	b.Open("about:blank")
	b.Open(shared)
	b.Shows(".mro code, output, .flow .lit", "C,A,object,2 / 7,In a tail?")
	b.Holds(editorText, hello)
}

func keepsCodeInLinks(b *browsertest.Tab, playground string) {
	b.Open(withCode(playground, hello))
	b.Reload()
	b.Shows(".mro code", "D,B,C,A,object")
	b.Press(browsertest.TabKey + browsertest.Enter) // the skip link
	b.Holds(`document.activeElement.id + location.href`, "main"+withCode(playground, hello))
	showsAnswer := func(opened *browsertest.Tab, want string) {
		opened.Shows(".mro code, .def > p code", want)
		opened.Holds(editorText, hello)
		b.Activate()
	}
	showsAnswer(b.MiddleClick(`.mro-box[data-name="__main__.B"]`), "B,A,object")
	showsAnswer(b.ControlClick(".outcome dt a"), "D,B,C,A,object,B,C,A")
}

func takesTutorials(b *browsertest.Tab, playground string) {
	b.Open(withCode(playground, ">>> class A: pass\n>>> class B(A):\n...\u00a0\u00a0def f(self): print 'B'\n>>> B.mro()\n[<class 'B'>]"))
	b.Shows("#problems .tag, .mro code", "Python 2,B,A,object")

	b.Open(withCode(playground, "class Base: pass\nclass A(Base): pass\nclass Bad(Base, A): pass\nclass Typo(Bsae): pass") + "&class=A")
	b.Shows("#problems .tag, .mro code", "inconsistent-mro,NameError,A,Base,object")
	b.Holds(`document.querySelector("#problems p:last-child .message").textContent.includes("Base")`, "true")
	b.Click("#problems .why")
	b.Shows(".class h1", "class Bad(Base, A)")
}

func TestStaticPlaygroundInBrowser(t *testing.T) {
	folder, python := t.TempDir(), pythontest.Newest(t).Path
	build := func(output string) ([]byte, error) {
		return exec.CommandContext(t.Context(), python, "-B", "../../packaging/playground.py", "--output", output).CombinedOutput()
	}
	if out, err := build(filepath.Join(folder, "learn", "mro")); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	if out, _ := build(folder); !strings.Contains(string(out), "neither empty nor an earlier playground") {
		t.Errorf("building into a folder of other files: %s", out)
	}
	if size := sizeOf(t, folder); size > 5e6 {
		t.Errorf("the playground is %d bytes, and must stay under 5 MB", size)
	}
	// One host says nothing of the program's type, and another sends it as an encoding.
	plain := http.FileServer(http.Dir(folder))
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		path, encodes := strings.CutPrefix(r.URL.Path, "/encoding")
		if r.URL.Path = path; strings.HasSuffix(path, ".gz") {
			w.Header()["Content-Type"] = nil
			if encodes {
				w.Header().Set("Content-Encoding", "gzip")
			}
		}
		plain.ServeHTTP(w, r)
	}))
	defer host.Close()

	browsertest.Each(t, func(b *browsertest.Tab) {
		sharesAddress(b, host.URL+"/learn/mro/")
		takesTutorials(b, host.URL+"/learn/mro/")

		playground := host.URL + "/encoding/learn/mro/"
		b.Open(withCode(playground, "class A(1"+strings.Repeat("+1", 9000)+"): pass")) // it may overflow the browser's stack
		b.Holds(`!!document.querySelector("#problems .error")`, "true")
		var slow strings.Builder
		for i := range 9000 {
			fmt.Fprintf(&slow, "B%d,", i)
		}
		b.Open(withCode(playground, "A("+slow.String()+"B)"))
		b.Holds(editorText+".endsWith('B)')", "true")
		b.Click(".examples li:last-child button")
		b.Shows(".mro code", "Tally,Counter,OrderedDict,dict,object")

		b.Open(browsertest.FileURL(folder) + "learn/mro/index.html")
		b.Holds(`document.querySelector("#problems").textContent.includes("python3 -m http.server")`, "true")
	})
}

func sizeOf(t *testing.T, folder string) (size int64) {
	must(t, fs.WalkDir(os.DirFS(folder), ".", func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			size += info.Size()
		}
		return err
	}))
	return size
}
