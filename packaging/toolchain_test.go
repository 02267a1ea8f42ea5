package packaging

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"go/version"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/mro/mro/internal/pythontest"
)

func find(t *testing.T, file, pattern string) string {
	text, err := os.ReadFile(file)
	match := regexp.MustCompile(pattern).FindSubmatch(text)
	if match == nil {
		t.Fatalf("%s lacks %s: %v", file, pattern, err)
	}
	return string(match[1])
}

func release(t *testing.T) string { return find(t, "toolchain.py", `RELEASE = "(.+?)"`) }

// serveGo starts a module proxy whose Go is a script that runs the real one, and pins its hash in a copy of the project.
// Below /private it asks for a password, and below /altered it serves another program.
func serveGo(t *testing.T, project *folder) *httptest.Server {
	goVersion := fmt.Sprintf("v0.0.1-%s.%s-%s", release(t), runtime.GOOS, runtime.GOARCH)
	name := "golang.org/toolchain@" + goVersion + "/bin/go"
	script := fmt.Sprintf("#!/bin/sh\nexport GOROOT='%s'\nexec \"$GOROOT/bin/go\" \"$@\"\n", project.run("go", "env", "GOROOT"))
	hash := sha256.Sum256(fmt.Appendf(nil, "%x  %s\n", sha256.Sum256([]byte(script)), name))
	project.write("packaging/toolchain.sum", fmt.Sprintf("golang.org/toolchain %s h1:%s\n", goVersion, base64.StdEncoding.EncodeToString(hash[:])))

	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		program := script
		user, password, _ := r.BasicAuth()
		switch proxy := strings.TrimSuffix(r.URL.Path, "/golang.org/toolchain/@v/"+goVersion+".zip"); {
		case proxy == "/altered":
			program += "# more\n"
		case proxy == "", proxy == "/private" && user == "me" && password == "se@cret":
		default:
			http.NotFound(w, r)
			return
		}
		archive := zip.NewWriter(w)
		file, err := archive.Create(name)
		if err == nil {
			_, err = file.Write([]byte(program))
		}
		if err := errors.Join(err, archive.Close()); err != nil {
			t.Error(err)
		}
	}))
	t.Cleanup(server.Close)
	return server
}

// withOldGo puts first on PATH a go that fails as 1.19 does.
func withOldGo(f *folder, proxy string) {
	bin := f.TempDir()
	script := "#!/bin/sh\necho \"go.mod:3: invalid go version '1.26.0': must match format 1.23\" >&2\nexit 1\n"
	if err := os.WriteFile(filepath.Join(bin, "go"), []byte(script), 0o700); err != nil { //nolint:gosec // a program
		f.Fatal(err)
	}
	f.prependPath(bin)
	f.env = append(f.env, "GOPROXY="+proxy)
}

func TestGoIsDownloadedOnlyWhenNeededAndAsPinned(t *testing.T) {
	python := pythontest.All(t)[0].Path
	project := repository(t)
	proxy := serveGo(t, project).URL
	expect := func(variable string, works bool, want string) {
		t.Helper()
		out, err := project.try("env", variable, python, "-B", "-c", "import sys; sys.path[0] = 'packaging'; import targets; print(targets.go('list', '-m'))")
		if (err == nil) != works || !strings.Contains(out, want) || strings.Contains(out, "cret") {
			t.Errorf("%s: want %q, got %v:\n%s", variable, want, err, out)
		}
	}
	const module = "github.com/mro/mro"
	expect("GOPROXY=off", true, module)

	withOldGo(project, proxy)
	expect("GOPROXY="+proxy+"/empty,"+proxy+"/,direct", true, module)
	expect("GOPROXY="+strings.Replace(proxy, "//", "//me:se%40cret@", 1)+"/private", true, module)
	expect("GOPROXY="+proxy+"/altered", false, "its hash isn't the one in toolchain.sum")
	expect("GOPROXY="+proxy+"/empty", false, "404")
	expect("GOPROXY=off,"+proxy, false, "GOPROXY names no proxy")
	project.write("packaging/toolchain.sum", "")
	expect("GOPROXY="+proxy, false, "toolchain.sum has no hash")
}

func TestPinnedGoIsNewEnough(t *testing.T) {
	pinned, needed := release(t), "go"+find(t, "../go.mod", `(?m)^go (\S+)`)
	if version.Compare(pinned, needed) < 0 {
		t.Errorf("toolchain.py downloads %s, and go.mod needs %s", pinned, needed)
	}
	if hashed := find(t, "toolchain.sum", `v0.0.1-(\S+)\.linux-amd64 `); hashed != pinned {
		t.Errorf("toolchain.py downloads %s, and toolchain.sum is for %s", pinned, hashed)
	}
}
