package view

import (
	"reflect"
	"strings"
	"testing"

	"github.com/mro/mro/internal/resolve"
)

func TestSlugs(t *testing.T) {
	for name, want := range map[string]string{
		"shop.views.Checkout":    "shop.views.checkout",
		"m.f.<locals>.C":         "m.f.-locals-.c",
		"m.鸭子":                   "m.-9e2d-5b50",
		"_thread.RLock":          "x-_thread.rlock",
		"aux.Thing":              "x-aux.thing",
		"COM1.Port":              "x-com1.port",
		"../up":                  "x-..-up",
		"":                       "x-",
		"Taken":                  "taken~2",
		strings.Repeat("a", 999): strings.Repeat("a", 120),
	} {
		if got := firstFree(slugOf(name), func(slug Address) bool { return slug == "taken" }); string(got) != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

// The redactor can vouch only for what it can walk, and a template must not be able to ask the analysis.
func TestPagesArePlainData(t *testing.T) {
	seen := map[reflect.Type]bool{}
	var check func(typ reflect.Type, path string)
	check = func(typ reflect.Type, path string) {
		if seen[typ] {
			return
		}
		seen[typ] = true
		switch typ.Kind() {
		case reflect.String, reflect.Int, reflect.Bool:
		case reflect.Pointer, reflect.Slice:
			check(typ.Elem(), path)
		case reflect.Struct:
			if strings.HasSuffix(typ.PkgPath(), "/resolve") || strings.HasSuffix(typ.PkgPath(), "/syntax") {
				t.Errorf("%s is a %v, which belongs to the analysis", path, typ)
				return
			}
			for field := range typ.Fields() {
				if field.IsExported() {
					check(field.Type, path+"."+field.Name)
				}
			}
		default:
			t.Errorf("%s is a %v, which the redactor can't walk", path, typ)
		}
	}
	for method := range reflect.TypeFor[*Explorer]().Methods() {
		for result := range method.Type.Outs() {
			isPage := result.Kind() == reflect.Pointer || result.Kind() == reflect.Slice
			if isPage && result.Elem().PkgPath() == reflect.TypeFor[Explorer]().PkgPath() {
				check(result, method.Name)
			}
		}
	}
	if !seen[reflect.TypeFor[Statement]()] || !seen[reflect.TypeFor[SearchEntry]()] {
		t.Error("the pages were not all checked")
	}
}

func TestAnyStringOfAPageIsRedacted(t *testing.T) {
	r := &redactor{policy: &policy{folders: []string{"/home/me/"}}, analysis: new(resolve.Analysis), active: true, public: wordSet{}}
	r.allow("the key is in shop py")
	type row struct{ Texts []string }
	page := &struct {
		Rows []*row
		Code Code
	}{[]*row{{[]string{"the key is hunter2", "the key 'a is b' is in /home/me/shop.py:12", "the key is 123456"}}}, "as quoted"}
	r.redact(page)
	want := []string{"the key is …", "the key '…' is in shop.py:12", "the key is …"}
	if got := page.Rows[0].Texts; !reflect.DeepEqual(got, want) || page.Code != "as quoted" {
		t.Errorf("got %q and %q, want %q", got, page.Code, want)
	}
}
