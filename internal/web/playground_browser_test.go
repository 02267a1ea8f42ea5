package web

import (
	"testing"

	"github.com/mro/mro/internal/browsertest"
)

func TestPlaygroundInBrowser(t *testing.T) {
	server := serve(t, shop(t))
	browsertest.Each(t, func(b *browsertest.Tab) { usesPlayground(b, server.enter(b)) })
}

func usesPlayground(b *browsertest.Tab, server string) {
	b.Open(server + "playground/")
	b.Shows(".order code", "A,B,D,C,E,F,object")
	b.Click("#code")
	b.Press(browsertest.End + " X(A,")
	b.Holds(`document.querySelectorAll("#problems .error, #answer.stale").length`, "2")
	b.Press("Y)")
	b.Shows(".order code", "X,A,B,D,C,E,F,Y,object")
	b.Click(`.mro-box[data-name="__main__.C"]`)
	b.Shows(".order code", "C,E,F,object")
	b.Reload()
	b.Holds(`document.querySelector("#code").value`, "A(B,C) B(D,E) C(E,F) X(A,Y)")
	b.Shows(".order code", "C,E,F,object")

	b.Click(".examples li:nth-child(3) button")
	b.Shows("#shortcut td", "Z,K1,C,K2,B,E,K3,D,A,object,Z,K1,K2,K3,D,A,B,C,E,object")
	b.Press(browsertest.Right)
	b.Shows(".lists .tried", "K1")
	b.Click(".examples li:nth-child(2) button")
	b.Shows("h1:not(.prose)", "class Store(Logged, Validated)")
	b.Click(".member summary")
	b.Shows(".def .s", `"logged","validated","written"`)
}
