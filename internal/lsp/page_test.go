package lsp

import (
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestPagesOverTheConnection(t *testing.T) {
	c := start(t, shop())
	c.open("shop.py")
	for piece, want := range map[string]string{"(|Audited": "base.Audited", `"ca|rt"`: "shop.Cart", "import |base": "", "class |Broken": "shop.Broken"} {
		if got := call[classPage](c, "mro/classPage", c.at("shop.py", piece)); got.Name != want || got.URL != "" {
			t.Errorf("%s: %+v", piece, got)
		}
	}
	rush := call[classPage](c, "mro/classPage", c.at("shop.py", "class |Rush"))
	read := func(address string) *pageContent {
		return call[*pageContent](c, "mro/page", object{"folder": rush.Folder, "address": address})
	}
	c.replace("shop.py", "class Rush(Order)", "class Unsaved: pass\nclass Rush(Unsaved)")
	if !strings.Contains(read(rush.Address).Content, "Unsaved") || read("source/base.html").URI != c.uri("base.py") || read("base.py") != nil {
		t.Errorf("%+v", read(rush.Address))
	}
}

func (c *client) get(address string) (status int, content string) {
	response, err := http.Get(address)
	c.check(err)
	body, err := io.ReadAll(response.Body)
	c.check(err)
	c.check(response.Body.Close())
	return response.StatusCode, string(body)
}

func TestPagesInABrowser(t *testing.T) {
	c := start(t, shop())
	c.open("shop.py")
	params := c.at("shop.py", "class |Rush")
	params["serve"] = true
	rush := call[classPage](c, "mro/classPage", params)
	withoutToken, _, _ := strings.Cut(rush.URL, "?")
	if status, _ := c.get(withoutToken); status != http.StatusForbidden {
		t.Errorf("%s gives %d", withoutToken, status)
	}

	c.replace("shop.py", "class Rush(Order)", "class Unsaved: pass\nclass Rush(Unsaved)")
	c.hover("shop.py", "class |Rush")
	version := strings.Replace(rush.URL, rush.Address, "version", 1)
	_, before := c.get(version)
	_, after := c.get(version)
	if _, content := c.get(rush.URL); before == after || !strings.Contains(content, "Unsaved") {
		t.Errorf("the page doesn't follow an edit: versions %s and %s", before, after)
	}
}
