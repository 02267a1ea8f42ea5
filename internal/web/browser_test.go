package web

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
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
	publish(t, options, filepath.Join(folder, "docs", "class"))
	static := httptest.NewServer(http.FileServer(http.Dir(folder)))
	defer static.Close()
	server := serve(t, options)

	browsertest.Each(t, func(b *browsertest.Tab) {
		for _, top := range []string{server.enter(b), browsertest.FileURL(folder) + "docs/class/", static.URL + "/docs/class/"} {
			b.Log("at", top)
			searches(b, top)
			opensMembers(b, top)
			remembersOrigin(b, top)
		}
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

func TestTraceInBrowser(t *testing.T) {
	options := shop(t)
	save(t, options, "shop/flow.py", flow)
	server := serve(t, options)
	browsertest.Each(t, func(b *browsertest.Tab) { followsTrace(b, server.enter(b)) })
}

func TestEditsInBrowser(t *testing.T) {
	browsertest.Each(t, func(b *browsertest.Tab) {
		options := shop(b)
		b.Open(serve(b, options).enter(b) + "class/shop.letters.a.html")
		b.Press(browsertest.Right)
		save(b, options, "shop/letters.py", "class B: pass\nclass C: pass\nclass A(C, B): pass\n")
		b.Shows(".order code", "A,C,B,object")
		b.Shows(".lists .tried", "C")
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
	b.Click(`.member[open] [data-to="View.load"] > summary`)
	b.Click(`.member[open] [data-to="Edit.rows"] > summary`)
	b.Shows(".calls pre", `def rows(self): return "mine"`)
	b.Click(`[data-to="View.load"] > .source > summary`)
	b.Shows(".calls pre", `def load(self): return self.rows(),def rows(self): return "mine"`)
	b.Click(`[data-to="View.post"] > summary`)
	b.Shows(".calls code", "View.load,Edit.rows,View.post,View.load,View.post")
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
	b.Click("h1 a")
	b.Shows(".origin .chips > *", "Store,Logged,Validated,Storage,object")
	b.Shows(".origin [aria-current]", "Storage")
}
