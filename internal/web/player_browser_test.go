package web

import (
	"testing"

	"github.com/mro/mro/internal/browsertest"
)

func TestPlayerInBrowser(t *testing.T) {
	folder := t.TempDir()
	publish(t, shop(t), folder)
	browsertest.Each(t, func(b *browsertest.Tab) { playsMerges(b, browsertest.FileURL(folder)) })
}

func playsMerges(b *browsertest.Tab, top string) {
	b.Open(top + "class/shop.letters.a.html")
	b.Shows(".flow .lit", "Write out the lists")
	for range 9 {
		b.Press(browsertest.Right)
	}
	b.Shows(".story", "Yes: E is in the tail of mro(C), behind C. It must wait.")
	b.Shows(".flow .lit, .lists .blocking, .lists .merged", "E,A,B,D,It must wait")
	b.Shows(".mro-box.is-blocked .mro-label", "E")
	b.Shows(".mro-box.is-taken .mro-label", "A,B,D")
	b.Press(browsertest.Left + browsertest.Left)
	b.Shows(".flow .lit, .lists .tried, .mro-box.is-head .mro-label", "E,E,Look at a head")
	b.Click("[data-go=last]")
	b.Shows(".lists .merged", "A,B,D,C,E,F,object")
	b.Press(browsertest.Home)
	b.Shows(".lists .merged", "A")
	b.PressWith(browsertest.Shift, browsertest.Right)
	b.Shows(".lists .blocking", "E")
	b.Click("[data-go=last]")
	b.Press(browsertest.Left)
	b.Click("[data-go=play]")
	b.Shows(".flow .lit", "The MRO")

	b.Open(top + "class/shop.faults.checkout.html")
	b.Shows(".cause strong", "")
	b.Click("[data-go=last]")
	b.Shows(".flow .lit, .lists .blocking", "Audited,Cached,TypeError")
	b.Shows(".cause strong", "Checkout cannot be created: its bases disagree about Cached and Audited")
}
