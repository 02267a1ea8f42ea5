package project

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/mro/mro/internal/pythontest"
)

func findDotted(p *Project, name, importer string) (Location, bool) {
	parts := strings.Split(name, ".")
	location, found := p.Find(parts[0], importer)
	for _, part := range parts[1:] {
		location, found = p.FindIn(location.Dirs, part)
	}
	return location, found
}

func TestFindAgreesWithPython(t *testing.T) {
	python := pythontest.Newest(t)
	dir := tree(t, "a/both.py", "a/both/__init__.py", "a/mod.py", "a/mod/data.txt", "a/late/x.py", "b/late.py",
		"a/ns/one.py", "b/ns/two.py", "a/old.pyc", "a/new.py", "a/new.pyc", "a/fast.py", "a/Case.py", "a/stub.pyi",
		"a/foreign.cpython-38-x86_64-linux-gnu.so", "a/folder.py/x.py", "a/dangling.py -> nowhere", "a/dotted.name.so")
	suffixes := strings.Fields(python.Run(t, "", "-c", "import _imp; print(*_imp.extension_suffixes())"))
	write(t, dir, "a/fast"+suffixes[0], "a/fast"+suffixes[len(suffixes)-1], "a/native/__init__"+suffixes[1])
	names := strings.Fields("both mod late ns old new fast native case stub foreign folder dangling dotted")
	answers := strings.Split(python.Run(t, "", append([]string{"-c", `
import os, sys
from importlib.machinery import PathFinder
sys.path = [os.path.join(sys.argv[1], entry) for entry in "ab"]
for spec in map(PathFinder.find_spec, sys.argv[2:]):
    print(*filter(None, [spec.origin, *(spec.submodule_search_locations or [])] if spec else []), sep="\t")`, dir}, names...)...), "\n")
	write(t, dir, "pyproject.toml: tool.mro.extra-paths = ['a', 'b']")
	p := open(t, Options{Dir: dir, Python: python.Path})
	for i, name := range names {
		location, found := p.Find(name, "")
		loaded := location.Compiled
		if loaded == "" {
			loaded = location.Source
		}
		var want string
		if i < len(answers) {
			want = spell(dir, strings.Split(strings.TrimSpace(answers[i]), "\t")...)
		}
		expect(t, name, spell(dir, append([]string{loaded}, location.Dirs...)...), want)
		expect(t, name+" is found", found, want != "")
	}
}

func TestFindGivesSourceAndStubBesideAnExtension(t *testing.T) {
	dir := tree(t, fakePython("m.py", "m.pyi", "m.cp313-win_amd64.pyd", "m.cp312-win_amd64.pyd", "m.cp313t-win_amd64.pyd")...)
	m, _ := open(t, Options{Dir: dir, Python: "py"}).Find("m", "")
	expect(t, "m", spell(dir, m.Source, m.Stub, m.Compiled), "m.py m.pyi m.cp313-win_amd64.pyd")
}

func TestModuleNamesLeadBackToTheirFiles(t *testing.T) {
	cases := []struct{ file, named, want string }{
		{"app/flat/__init__.py", "", "flat"},
		{"app/flat/management/commands/sync.py", "", "flat.management.commands.sync"},
		{"app/flat/management/commands/load.py", "flat/management/commands/load.py", "flat.management.commands.load"},
		{"app/flat/migrations/0001_initial.py", "", "flat.migrations.0001_initial"},
		{"app/flat/3d-print/__init__.py", "", "flat.3d-print"},
		{"app/src/shop/views.py", "", "shop.views"},
		{"app/src/shop/cart.py", "src/shop/cart.py", "shop.cart"},
		{"app/tests/test_x.py", "", "tests.test_x"},
		{"app/google/cloud/storage/__init__.py", "google/cloud/storage", "google.cloud.storage"},
		{"app/examples/hello.py", "examples/hello.py", "hello"},
		{"app/examples/helper.py", "examples/hello.py", "helper"},
		{"app/backend/manage.py", "", "manage"},
		{"app/backend/tests/test_x.py", "", "tests.test_x"},
		{"app/libs/one/src/one/core.py", "", "one.core"},
		{"app/my-service/flat/__init__.py", "", "flat"},
		{"app/my scripts/café.py", "", "café"},
		{"app/my scripts/run-it.py", "", "run-it"},
		{"elsewhere/pkg/__init__.py", "../elsewhere/pkg", "pkg"},
		{"elsewhere/pkg/sub/m.py", "", "pkg.sub.m"},
		{fakeSite + "zope/interface/__init__.py", "", "zope.interface"},
		{fakeSite + "zope/lone.py", "../" + fakeSite + "zope/lone.py", "zope.lone"},
		{"py/lib/python3.13/json/decoder.py", "../py/lib/python3.13", "json.decoder"},
		{"dev/pth/by_path.py", "", "by_path"},
		{"dev/egg/by_egg.py", "", "by_egg"},
		{"dev/linked/__init__.py", "", "linked"},
		{"dev/it's/lib/__init__.py", "", "mapped"},
		{"dev/it's/lib/m.py", "", "mapped.m"},
		{"dev/plugins/__init__.py", "", "mapped.extra"},
		{"dev/single.py", "", "single"},
		{"dev/corp/tool/__init__.py", "", "corp.tool"},
	}
	dir := tree(t, fakePython("app/pyproject.toml", "app/libs/one/pyproject.toml",
		fakeSite+"dev.pth: \uFEFF$T/dev/pth", fakeSite+"dev.egg-link: $T/dev/egg\n.", fakeSite+"linked -> ../../../../dev/linked",
		fakeSite+"__editable___dev_1_0_finder.py: import sys\nMAPPING: dict[str, str] = {'mapped': \"$T/dev/it's/lib\", "+
			"'mapped.extra': '$T/dev/plugins', 'single': '$T/dev/single', 'corp.tool': '$T/dev/corp/tool'}\n")...)
	for _, test := range cases {
		write(t, dir, test.file)
	}
	for _, test := range cases {
		p := open(t, Options{Dir: filepath.Join(dir, "app"), Python: "../py", Paths: strings.Fields(test.named)})
		file := filepath.Join(dir, test.file)
		expect(t, "name of "+test.file, p.ModuleName(file), test.want)
		importer := file
		if strings.HasPrefix(test.file, "dev/") {
			importer = ""
		}
		location, _ := findDotted(p, test.want, importer)
		expect(t, "file of "+test.want, location.Source, file)
	}
}

func TestNeighboursComeFirstOnlyForANamedScript(t *testing.T) {
	dir := tree(t, fakePython("tools/run.py", "tools/other.py", "tools/os.py", "tools/helper.py")...)
	for _, test := range []struct{ named, name, importer, want string }{
		{"tools/run.py", "os", "tools/run.py", "tools/os.py"},
		{"tools/run.py", "os", "tools/other.py", "py/lib/python3.13/os.py"},
		{"", "os", "tools/run.py", "py/lib/python3.13/os.py"},
		{"", "helper", "tools/run.py", "tools/helper.py"},
		{"", "helper", "py/lib/python3.13/os.py", ""},
	} {
		p := open(t, Options{Dir: dir, Python: "py", Paths: strings.Fields(test.named)})
		location, _ := p.Find(test.name, p.Abs(test.importer))
		expect(t, test.name+" from "+test.importer, spell(dir, location.Source), test.want)
	}
}

func TestRootThatIsAPackage(t *testing.T) {
	for marker, want := range map[string]string{"README": "plugin.nodes", "manage.py": "nodes"} {
		dir := tree(t, "plugin/pyproject.toml: tool.mro.platform = 'ios'", "plugin/__init__.py", "plugin/nodes.py", "plugin/"+marker)
		p := open(t, Options{Dir: filepath.Join(dir, "plugin")})
		file := p.Abs("nodes.py")
		expect(t, "platform", p.Env.Platform, "ios")
		expect(t, "name", p.ModuleName(file), want)
		for _, name := range []string{want, "nodes"} {
			location, _ := findDotted(p, name, "")
			expect(t, "file of "+name, location.Source, file)
		}
	}
}
