package web

import (
	"html"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mro/mro/internal/project"
)

func privateShop(t testing.TB) project.Options {
	options := unpack(t, "private.txtar")
	options.Paths = []string{"shop"}
	return options
}

func expectAbsent(t *testing.T, files map[string]string, pattern string) {
	t.Helper()
	forbidden := regexp.MustCompile(pattern)
	for name, text := range files {
		if found := forbidden.FindAllString(name+"\n"+text, -1); found != nil {
			t.Errorf("%s holds %q", name, slices.Compact(found))
		}
	}
}

func expectPresent(t *testing.T, files map[string]string, wants map[string][]string) {
	t.Helper()
	tags := regexp.MustCompile(`<[^>]*>`)
	for name, phrases := range wants {
		text := html.UnescapeString(tags.ReplaceAllString(withSource(files, whole(t, files, name)), ""))
		for _, phrase := range phrases {
			if !strings.Contains(text, phrase) {
				t.Errorf("%s lacks %q", name, phrase)
			}
		}
	}
}

// The last three are values that consist of nothing but a number, and of mro's own words.
const secrets = `(?i)\w*canary\w*|(\b|Customer)4721\b|[= ]731\b|unknown to a class`

func TestASiteShowsOnlyNamesFromFilesThatWereNotWalked(t *testing.T) {
	site := newSite(t, privateShop(t))
	files := filesOfSite(t, site)
	expectAbsent(t, files, secrets)
	expectPresent(t, files, map[string][]string{
		"class/settings.config.html":      {"names only", "token", "connect(...)", "host", "class Meta"},
		"class/shop.public.shop.html":     {"published_docstring", `token = "published_value"`, `connect(self, mode="published_default")`, "published_body", "Ignored"},
		"class/shop.public.far.html":      {"in source that this site leaves out"},
		"class/shop.public.framed.html":   {"Widget"},
		"class/shop.public.conflict.html": {"its bases disagree about First and Second", "First before Second"},
		"class/shop.public.skipping.html": {"Guard.dispatch"},
		"source/shop.public.html":         {"published_body"},
		"class/shop.public.traced.html":   {"Flow.run if self.published_condition", "Traced.hook for each of …"},
		"class/shop.public.sized.html":    {"Sized(size)"},

		"class/shop.public.bytype.html":         {"class ByType(…)", "the list lacks 1 member whose name"},
		"class/shop.public.byslot.html":         {"Kept", "listed_slot", "_Slotted__private_slot"},
		"class/shop.public.bypublicvalues.html": {"OpenName", "open_key"},
	})
	want := []string{"bases.py", "settings.py", "shop/ignored.py", "shop/local.py", "unparsable.py"}
	if c := site.pages.explorer.Contents(); c.ProjectFiles != 1 || !slices.Equal(c.Withheld, want) {
		t.Errorf("the site is said to hold %+v", c)
	}
}

// This shows that the canaries are where pages would show them, and that nothing is cut without need.
func TestASiteShowsAllOfTheFilesThatWereNamed(t *testing.T) {
	options := privateShop(t)
	options.Paths = []string{".", "shop/ignored.py", "shop/local.py"}
	files := filesOf(t, options)
	expectAbsent(t, files, "names only|leaves out</|… ")
	expectPresent(t, files, map[string][]string{
		"class/shop.public.plain.html":      {"canary_class_value", "canary_default", "canary_function_default"},
		"class/shop.public.imported.html":   {"canary_module"},
		"class/shop.public.joined.html":     {"canary_joined"},
		"class/shop.public.traced.html":     {"canary_popped=731", "if self.pin == 731", "self.canary_undefined", "@canary_decorator"},
		"class/shop.public.defaulted.html":  {"size=731"},
		"class/shop.public.extended.html":   {"pin: int = 731"},
		"class/shop.public.far.html":        {"canary_import"},
		"class/shop.public.refused.html":    {"canary_raise_message"},
		"class/shop.public.shop.html":       {"canary_class_value", "canary_ignored"},
		"class/shop.public.bytype.html":     {"CanaryClassName", "canary_member_name_key"},
		"class/shop.public.bynumber.html":   {"Customer4721"},
		"class/shop.public.byglobals.html":  {"CanaryClassNameGlobal"},
		"class/shop.public.byconflict.html": {"class ByConflict(CanaryClassNameBase, object, Sized)"},
	})
}

func TestALineKeepsItsNumberBesideAPrivateFile(t *testing.T) {
	options := privateShop(t)
	save(t, options, "shop/long.py", "import settings"+strings.Repeat("\n", 2000)+`class Long(settings.Config):
    def run(self):
        if self.first_of_two_conditions and self.second_of_two_conditions: return
        self.connect()
`)
	expectPresent(t, filesOf(t, options), map[string][]string{"class/shop.long.long.html": {"unless line 2003 leaves early"}})
}

func TestNoSourceLeavesOnlyNames(t *testing.T) {
	options := privateShop(t)
	options.Paths = nil
	files := filesOfSite(t, newSiteWith(t, options, true))
	expectAbsent(t, files, secrets+`|published_\w+|(?m)^source/|import_module`)
	expectPresent(t, files, map[string][]string{
		"class/shop.public.shop.html":     {"token", "connect(...)", "calls super()"},
		"class/shop.public.conflict.html": {"its bases disagree about First and Second"},
	})
}

func TestOnlyInstalledAncestorsKeepTheirSource(t *testing.T) {
	const packages = ".venv/lib/python3.13/site-packages/"
	options, elsewhere := shop(t), t.TempDir()
	options.Paths = []string{"app.py"}
	options.Getenv = func(name string) string {
		return map[string]string{"PYTHONPATH": filepath.Join(elsewhere, "path")}[name]
	}
	for name, text := range map[string]string{
		".venv/pyvenv.cfg":        "version = 3.13.0\n",
		packages + "library.py":   "class Base:\n    kept = 'installed_value'\n",
		packages + "conf.py":      "import os\nKEY = 'canary_pointed_at'\nON = True if os.environ.get('X') else False\n",
		packages + "editable.pth": filepath.Join(elsewhere, "editable") + "\n",
		"app.py": `import conf, library, onpath, edited, linked
class A(library.Base, onpath.OnPath, edited.Edited, linked.Linked): pass
class B(A if conf.ON else object): pass
`,
	} {
		save(t, options, name, text)
	}
	for name, class := range map[string]string{"path/onpath.py": "OnPath", "editable/edited.py": "Edited", "linked.py": "Linked"} {
		save(t, project.Options{Dir: elsewhere}, name, "class "+class+":\n    key = 'canary_"+class+"'\n")
	}
	if err := os.Symlink(filepath.Join(elsewhere, "linked.py"), filepath.Join(options.Dir, packages, "linked.py")); err != nil {
		t.Skip("there are no symbolic links:", err)
	}
	files := filesOf(t, options)
	expectAbsent(t, files, secrets+"|"+regexp.QuoteMeta(elsewhere))
	expectPresent(t, files, map[string][]string{
		"source/library.html":      {"installed_value"},
		"class/app.a.html":         {"installed_value"},
		"class/app.b.html":         {"conf.py:3"},
		"class/onpath.onpath.html": {"names only"},
		"class/edited.edited.html": {"names only"},
		"class/linked.linked.html": {"names only"},
	})
}
