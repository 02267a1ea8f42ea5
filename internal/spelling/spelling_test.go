package spelling

import (
	"slices"
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	for _, test := range []struct{ word, candidates, want string }{
		{"Chekout", "Cart Checkout Payment", "Checkout"},
		{"veiw", "View Vow", "View"},
		{"updateview", "DateView UpdateViews UpdateView", "UpdateView UpdateViews DateView"},
		{"cat", "rat mat hat bat bat", "bat hat mat"},
		{"a", "A B", "A"},
		{"订单视", "订单视图 用户", "订单视图"},
		{"save", "save delete", ""},
		{"", "a", ""},
	} {
		if got := Nearest(test.word, strings.Fields(test.candidates)); !slices.Equal(got, strings.Fields(test.want)) {
			t.Errorf("Nearest(%q, %q) = %q, want %q", test.word, test.candidates, got, test.want)
		}
	}
}
