package web

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mro/mro/internal/browsertest"
)

func TestMain(m *testing.M) {
	defer browsertest.Quit()
	m.Run()
}

// enter gives a tab the server's token, and returns the top of the site.
func (s served) enter(b *browsertest.Tab) string {
	b.Helper()
	b.Open(s.entrance)
	return s.top
}

func TestSitesInBrowser(t *testing.T) {
	options, folder := shop(t), t.TempDir()
	save(t, options, "shop/flow.py", flow)
	publish(t, options, filepath.Join(folder, "docs", "class"))
	static := httptest.NewServer(http.FileServer(http.Dir(folder)))
	defer static.Close()
	server := serve(t, options)

	browsertest.Each(t, func(b *browsertest.Tab) {
		onDisk := browsertest.FileURL(folder) + "docs/class/"
		for _, top := range []string{server.enter(b), onDisk} {
			b.Log("at", top)
			searches(b, top)
			opensMembers(b, top)
			remembersOrigin(b, top)
			followsTrace(b, top)
			showsSource(b, top)
			keepsPlace(b, top)
		}
		distrustsOldLink(b, onDisk)
		linksNoUnknownBase(b, onDisk)
		remembersOrigin(b, static.URL+"/docs/class/") // which loads each sort of file
	})
}

func TestTokenInBrowser(t *testing.T) {
	server := serve(t, shop(t))
	browsertest.Each(t, func(b *browsertest.Tab) {
		b.Open(server.top + "class/shop.letters.a.html")
		b.Shows("h1", "This page needs a token")
		b.Open(server.entrance)
		b.Shows("h1", "shop")
		b.Holds("location.href + document.cookie", server.top)
	})
}

func TestStoppedServerInBrowser(t *testing.T) {
	browsertest.Each(t, func(b *browsertest.Tab) {
		options, key := shop(b), NewKey()
		server := serveWith(b, options, key)
		b.Open(server.enter(b) + "playground/") // which, unlike other pages, doesn't reload
		server.stop()
		b.Holds(`document.querySelector("#warning").textContent.includes("does not answer")`, "true")
		b.Click("#search")
		b.Press("lo")
		b.Shows("#matches p", "The list of classes could not be loaded. Type again, or reload the page.")
		serveAt(b, options, key, strings.Trim(strings.TrimPrefix(server.top, "http:"), "/"))
		b.Shows("#warning", "")
		b.Press("gg")
		b.Shows("#matches code", "Logged")
		save(b, options, "pyproject.toml", "[tool.mro]\nnonsense = 1\n")
		b.Holds(`document.querySelector("#warning").textContent.includes("nonsense")`, "true")
	})
}

func TestSearchInBrowser(t *testing.T) {
	folder := t.TempDir()
	publish(t, unpack(t, "names.txtar"), folder)
	browsertest.Each(t, func(b *browsertest.Tab) {
		for query, want := range map[string]string{
			"db.Integer":        "db.types.Integer",
			"Integer":           "db.types.Integer",
			"INTEGER":           "db.mysql.INTEGER",
			"db.forms.Invalid":  "db.errors.Invalid",
			"db.Int":            "db.types.Integer",
			"db.lazy.Later":     "db.lazy.deep.Later",
			"db.records.Spot":   "db.records.Point",
			"billing user":      "app.models.User",
			"db.errors.invalid": "db.errors.Invalid",
		} {
			b.Open(browsertest.FileURL(folder) + "index.html")
			b.Press("/" + query)
			b.Holds(`document.querySelector("#search").value + " " + document.querySelector("#matches a").title`, query+" "+want)
		}
		b.Open(browsertest.FileURL(folder) + "index.html")
		b.Press("/User")
		b.Shows("#matches small", "app.models · accounts/app/models.py:1,app.models · billing/app/models.py:1")
	})
}

func TestLongNamesInBrowser(t *testing.T) {
	const (
		long = "AVeryLongNameThatGoesOnAndOnUntilThereIsNoRoomLeft"
		cut  = `[...document.querySelectorAll(".member b, .order code, .order small")].filter(e => {
			const own = e.getBoundingClientRect(), room = e.closest("summary, li").getBoundingClientRect(), code = e.closest("code") ?? e
			return own.right > room.right + 1 || own.bottom > room.bottom + 1 || own.right > code.getBoundingClientRect().right + 1 || e.scrollWidth > e.clientWidth + 1
		}).map(e => e.textContent)`
	)
	options, folder := shop(t), t.TempDir()
	save(t, options, "shop/wide.py", strings.ReplaceAll(`class A~: pass
class B~: pass
class C~: pass
class Wide(A~, B~, C~):
    @property
    def a~(self): pass
`, "~", long))
	publish(t, options, folder)
	browsertest.Each(t, func(b *browsertest.Tab) {
		for _, width := range []int{1280, 360} {
			b.Resize(width, 800)
			b.Open(browsertest.FileURL(folder) + "class/shop.wide.wide.html")
			b.Holds(cut, "")
		}
		b.Resize(700, 800)
		b.Click(".zoom")
		before := b.Eval(`document.querySelector(".canvas").scrollLeft`)
		b.Drag(`[data-box="2"] .mro-label`, 60, 0)
		b.Holds(before+` - document.querySelector(".canvas").scrollLeft > 50 && location.pathname.endsWith("wide.wide.html")`, "true")
		b.Click(`[data-box="2"] .mro-label`)
		b.Shows("h1", "class B"+long)
	})
}

func TestOddTextInBrowser(t *testing.T) {
	const odd = "`${window.ran = true}` \\u0060 </script> \" &amp; % \u2028 é"
	options, folder := shop(t), t.TempDir()
	method := "def run(self): self.step(r'''" + odd + "''')"
	save(t, options, "odd.py", "class Base:\n    "+method+"\n"+
		"Odd = type('Odd', (Base,), {r'''"+odd+`''': 1, "a\r\nb\rc": 2, "a\0b": 3, "a\ud800b": 4})`)
	publish(t, options, folder)
	browsertest.Each(t, func(b *browsertest.Tab) {
		b.Open(browsertest.FileURL(folder) + "class/odd.odd.html")
		b.Click(".unfold")
		b.Holds(`document.querySelectorAll(".member > .def").length`, "5")
		b.Holds(`document.querySelector(".member b").textContent`, odd)
		b.Holds(`document.querySelector(".def pre")?.textContent`, method)
		b.Holds("window.ran", "undefined")
	})
}

func TestLateFindingsInBrowser(t *testing.T) {
	browsertest.Each(t, func(b *browsertest.Tab) {
		options := manyFiles(b)
		save(b, options, "page.py", mixins+"class Page(Login, View): pass\n")
		top := serve(b, options).enter(b)
		b.Holds(`document.querySelectorAll("[data-findings]").length + " " + document.querySelectorAll(".findings").length`, "0 1")
		b.Open(top + "class/page.page.html")
		save(b, options, "page.py", mixins+"class Page(View, Login): pass\n")
		b.Shows("#findings .tag, [data-findings]", "skipped-method")
	})
}

func TestEditsInBrowser(t *testing.T) {
	browsertest.Each(t, func(b *browsertest.Tab) {
		options := shop(b)
		b.Open(serve(b, options).enter(b) + "class/shop.letters.a.html")
		b.Press(browsertest.Right)
		b.Press("/stora")
		save(b, options, "shop/letters.py", "class B: pass\nclass C: pass\nclass A(C, B): pass\n")
		b.Shows(".order code", "A,C,B,object")
		b.Shows(".lists .tried", "C")
		b.Shows("#matches a:first-child code", "Storage")

		b.Press(browsertest.Escape)
		save(b, options, "shop/letters.py", "class B: pass\nclass A(B:\n    pass\n")
		b.Shows(".notice.error .where", "shop/letters.py:2")
		save(b, options, "shop/letters.py", "from .faults import Payroll\nclass A(Payroll): pass\n")
		b.Click(".inherited a")
		b.Shows("h1", "class Payroll(View, LoginRequired)")
	})
}

func TestDeletedFileInBrowser(t *testing.T) {
	browsertest.Each(t, func(b *browsertest.Tab) {
		options := shop(b)
		options.Paths = []string{"shop/letters.py", "shop/names.py"}
		b.Open(serve(b, options).enter(b) + "class/shop.letters.a.html")
		must(b, os.Remove(filepath.Join(options.Dir, "shop", "names.py")))
		b.Shows("#warning", "Some classes are missing: mro serve was started with shop/names.py, which can no longer be found.")
	})
}

func TestNarrowInBrowser(t *testing.T) {
	const fits = `document.documentElement.scrollWidth <= 340`
	server := serve(t, shop(t))
	browsertest.Each(t, func(b *browsertest.Tab) {
		top := server.enter(b)
		b.Resize(340, 700)
		for _, address := range []string{"playground/", "class/shop.faults.checkout.html", "class/shop.store.hostile.html"} {
			b.Open(top + address)
			b.Holds(`document.querySelector(".story").textContent != "" && `+fits, "true")
		}
		b.Click(".zoom")
		b.Holds(`document.querySelector(".canvas").scrollWidth > 340 && `+fits, "true")
	})
}

func searches(b *browsertest.Tab, top string) {
	b.Open(top + "index.html")
	b.Press("/stor")
	b.Shows("#matches a:nth-child(-n+2) code", "Store,Storage")
	b.Press(browsertest.Down + browsertest.Enter)
	b.Shows("h1", "class Storage")
	b.Shows(".lead code", "<script>window.ran = true</script>")
	b.Press("/鸭")
	b.Click("#matches a")
	b.Shows("h1", "class 鸭子(ITEM)")
	b.Press("/lr")
	b.Shows("#matches code", "LoginRequired")
	b.Press("x")
	b.Shows("#matches p", "No class has that name.")
}

const flow = `class View:
    def post(self, again):
        self.load()
        if again: self.post(False)
    def load(self): return self.rows()
    def rows(self): return "all"
class Edit(View):
    def __init__(self, model, **rest): self.size = rest.pop("size", 1)
    def rows(self): return "mine"
`

func followsTrace(b *browsertest.Tab, top string) {
	b.Open(top + "class/shop.flow.edit.html#.post")
	b.Shows("#constructor summary", "Edit(model, *, size=1, **kwargs)")
	b.Shows(".calls summary", "View.load,View.post if again; recursive")
	b.Shows(".member[open] > .def > pre .f", "post")
	b.Click(`.member[open] [data-to="View.load"] > summary`)
	b.Shows(".calls .calls code", "Edit.rows")
	b.Click(`.member[open] [data-to="Edit.rows"] > summary`)
	b.Shows(".calls pre", `def rows(self): return "mine"`)
	b.Click(`[data-to="View.load"] > .source > summary`)
	b.Shows(".calls pre", `def load(self): return self.rows(),def rows(self): return "mine"`)
	b.Click(`[data-to="View.post"] > summary`)
	b.Shows(".calls code", "View.load,Edit.rows,View.post,View.load,View.post")
}

func showsSource(b *browsertest.Tab, top string) {
	b.Resize(1280, 200)
	b.Open(top + "source/shop.faults.html#L16")
	b.Shows(".listing .here", "class Payroll(View, LoginRequired): pass")
	b.Holds("scrollY > 300", "true")
	b.Resize(1280, 800)
}

func keepsPlace(b *browsertest.Tab, top string) {
	b.Open(top + "class/shop.flow.edit.html")
	b.Click("#merge summary")
	b.Press(browsertest.Right + browsertest.Right)
	b.Click(".filter")
	b.Press("po")
	b.Click(`[id=".post"] > summary`)
	b.Shows(".member[open] > .def > pre .f", "post")
	b.Click(`.member[open] [data-to="View.load"] > summary`)
	b.Shows(".calls .calls code", "Edit.rows")
	b.Click(`.member[open] [data-to="Edit.rows"] > summary`)
	b.Shows(".calls pre", `def rows(self): return "mine"`)
	scroll := b.Eval("(scrollTo(0, 420), scrollY)")
	isAsLeft := func() {
		b.Helper()
		b.Shows(".member > summary b, .calls pre, .controls output", `2 / 7,post,def rows(self): return "mine"`)
		b.Holds(`[...document.querySelectorAll(".filter, .controls input")].map(e => e.value) + " " + scrollY`, "2,po "+scroll)
	}
	b.Reload()
	isAsLeft()
	b.Open(top + "index.html")
	b.Click(".package summary")
	b.Reload()
	b.Shows(".package dt", "")
	b.Back()
	isAsLeft()
	b.Open(top + "index.html")
	b.Open(top + "class/shop.flow.edit.html")
	b.Shows(".member[open], .controls output", "")
}

func opensMembers(b *browsertest.Tab, top string) {
	b.Open(top + "class/shop.store.store.html")
	b.Click(".member summary")
	b.Shows(".def > p code", "Logged,Validated,Storage")
	b.Shows(".def:last-of-type pre", "def save(self):\n    return \"</pre><script>window.ran = true</script>\"")
	b.Shows(".def .u", "super,super")
	b.Holds("window.ran", "undefined")
	b.Click(".filter")
	b.Press("load")
	b.Shows(".member b", "")
	b.Open(top + "class/shop.storage.logged.html#.save")
	b.Shows(".def > p code", "Logged,Storage")
}

func remembersOrigin(b *browsertest.Tab, top string) {
	b.Open(top + "class/shop.store.store.html")
	b.Click(`.mro-box[data-name="shop.storage.Logged"]`)
	b.Shows(".origin p", "You came from Store. In its order, this class is number 2 of 5, and super() here looks next in Validated.")
	b.Shows(".member > summary small", "→ Validated → Storage")
	b.Click(".member summary")
	b.Shows(".def > p code", "Logged,Validated,Storage")
	b.Click("h1 a")
	b.Shows(".origin .chips > *", "Store,Logged,Validated,Storage,object")
	b.Shows(".origin [aria-current]", "Storage")
	b.Click(".context a")
	b.Shows(".origin, .context, .member > summary b", "save")

	b.Open(top + "class/shop.faults.payroll.html")
	b.Click(`.mro-box[data-name="shop.faults.LoginRequired"]`)
	b.Shows(".member > summary small", "overridden by View, for Payroll")
}

func linksNoUnknownBase(b *browsertest.Tab, top string) {
	b.Open(top + "class/shop.faults.far.html")
	b.Shows(".order .unknown code", "Remote")
	b.Holds(`[...document.querySelectorAll("a")].some(link => link.textContent.includes("Remote"))`, "false")
}

func distrustsOldLink(b *browsertest.Tab, top string) {
	b.Open(top + "class/shop.storage.logged.html?from=shop.store.store&members=gone")
	b.Shows(".origin p", "You came from Store. In its order, this class is number 2 of 5. The members below are as they run for Logged alone.")
	b.Shows(".member > summary small", "→ Storage")
}
