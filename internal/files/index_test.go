//go:build unix

package files

import (
	"crypto/sha1"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestIndexAgreesWithGit(t *testing.T) {
	const fill = `long=$(printf '%0200d' 0); mkdir -p pkg/$long other; touch a.py a.txt 'é b.py' pkg/$long/x.py pkg/y.py other/z.py
		git init -q sub; (cd sub; touch s.py; commit); commit; touch new.py; git add -N new.py
		`
	for _, format := range []string{"sha1", "sha256"} {
		for _, layout := range []string{
			"git reset -q", // which leaves version 2
			"git update-index --skip-worktree a.py",
			"git update-index --index-version 4",
			"git update-index --split-index; touch b.py; git add b.py",
			"git worktree add -q linked; cd linked; git rm -q a.py",
		} {
			dir := tempDir(t)
			shell(t, dir, "export GIT_DEFAULT_HASH="+format+"; git init -q; "+fill+layout)
			if linked := Child(dir, "linked"); Exists(Disk{}, linked) {
				dir = linked
			}
			want, err := runGit(t.Context(), dir, "ls-files", "-z", "*.py", "sub")
			index, indexErr := OpenRepository(Disk{}, dir).ReadIndex(isPython)
			if got := strings.Join(slices.Compact(index), "\x00") + "\x00"; got != want || err != nil || indexErr != nil {
				t.Errorf("%s, %s: %v, %v\n got %q\nwant %q", format, layout, err, indexErr, got, want)
			}
		}
	}
}

func TestTracks(t *testing.T) {
	index := Index{"lib-old/a.py", "lib.py", "lib/deep/a.py"}
	for path, want := range map[string]bool{"lib": true, "lib/deep": true, "lib.py": true, "li": false, "lib/a.py": false, "z": false} {
		if index.Tracks(path) != want {
			t.Errorf("%s: want %t", path, want)
		}
	}
}

func TestADamagedIndexIsRefused(t *testing.T) {
	for _, version := range []string{"2", "4"} {
		dir := tempDir(t)
		shell(t, dir, "git init -q; touch a.py ab.py; git add -A; git update-index --index-version "+version)
		data, err := os.ReadFile(filepath.Join(dir, ".git", "index"))
		if err != nil {
			t.Fatal(err)
		}
		for i := range data {
			if _, _, ok := parseIndex(data[:i], sha1.Size, isPython); ok {
				t.Errorf("version %s: its first %d bytes were accepted", version, i)
			}
			damaged := slices.Clone(data)
			damaged[i] = ^damaged[i]
			if index, _, ok := parseIndex(damaged, sha1.Size, func(string) bool { return true }); ok && len(index) != 2 {
				t.Errorf("version %s: with byte %d changed it has %q", version, i, index)
			}
		}
	}
}

func isPython(name string) bool { return strings.HasSuffix(name, ".py") }
