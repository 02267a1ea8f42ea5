package outdir

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type files = map[string]string

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func put(dir, name, text string) error {
	return os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600)
}

func update(dir string, wanted files, finish bool) (spared []string, err error) {
	d, err := Open(dir)
	if err != nil {
		return nil, err
	}
	defer d.Close()
	for name, text := range wanted {
		if err := d.Write(name, []byte(text)); err != nil {
			return nil, err
		}
	}
	if !finish {
		return nil, nil
	}
	return d.Finish()
}

func expectUpdate(t *testing.T, dir string, wanted files, spared ...string) {
	t.Helper()
	if got, err := update(dir, wanted, true); err != nil || !slices.Equal(got, spared) {
		t.Fatalf("spared %v, want %v; error %v", got, spared, err)
	}
}

// expectFiles compares the regular files of a folder, but for its manifest.
func expectFiles(t *testing.T, dir string, want files) {
	t.Helper()
	got := files{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || name == ManifestName {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, name))
		got[name] = string(content)
		return err
	}))
	if !maps.Equal(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func TestOnlyOurOwnFilesAreReplacedOrDeleted(t *testing.T) {
	dir := t.TempDir()
	must(t, put(dir, "theirs", "mine"), put(dir, "twin", "1"), put(dir, "other", "mine"))
	expectUpdate(t, dir, files{"theirs": "1", "twin": "1", "a/kept": "1", "a/dropped": "1", "edited": "1", "adopted": "1"}, "theirs")
	must(t, put(dir, "edited", "mine"), put(dir, "adopted", "mine"))
	for range 2 {
		expectUpdate(t, dir, files{"a/kept": "2", "edited": "2"}, "edited")
		expectFiles(t, dir, files{"theirs": "mine", "twin": "1", "other": "mine", "a/kept": "2", "edited": "mine", "adopted": "mine"})
	}
	must(t, put(dir, "edited", "1"))
	expectUpdate(t, dir, files{"edited": "3"})
}

func TestARunThatIsCutShortLosesTrackOfNothing(t *testing.T) {
	dir := t.TempDir()
	expectUpdate(t, dir, files{"a": "1", "b": "1"})
	_, err := update(dir, files{"a": "2", "c": "2"}, false)
	text, readErr := os.ReadFile(filepath.Join(dir, ManifestName))
	must(t, err, readErr, put(dir, ManifestName, strings.ReplaceAll(string(text), "\n", "\r\n")+"half a li"))
	expectUpdate(t, dir, files{"a": "3"})
	expectFiles(t, dir, files{"a": "3"})
}

func TestLinksAreNeverWrittenThrough(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	expectUpdate(t, dir, files{"a/page": "1", "hard": "1"})
	must(t,
		os.Link(filepath.Join(dir, "hard"), filepath.Join(outside, "copy")),
		os.Symlink(filepath.Join(outside, "absent"), filepath.Join(dir, "dangling")),
		os.Rename(filepath.Join(dir, "a"), filepath.Join(dir, "moved")),
		os.Symlink("moved", filepath.Join(dir, "a")))
	if _, err := update(dir, files{"a/page": "2"}, true); err == nil || !strings.Contains(err.Error(), "in the way") {
		t.Errorf("a linked folder: %v", err)
	}
	expectUpdate(t, dir, files{"hard": "2", "dangling": "2"}, "dangling")
	expectFiles(t, dir, files{"moved/page": "1", "hard": "2"})
	expectFiles(t, outside, files{"copy": "1"})
}

func TestTheFirstVersionOfTheManifestIsRead(t *testing.T) {
	dir := t.TempDir()
	const manifest = "mro site manifest 1\n6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b old page\n"
	must(t, put(dir, "old page", "1"), put(dir, ManifestName, manifest))
	expectUpdate(t, dir, nil)
	expectFiles(t, dir, files{})
}

func TestAStrangeManifestIsLeftAlone(t *testing.T) {
	for text, want := range map[string]string{
		"my own notes\n":                       ":1: this is not a manifest",
		"mro site manifest 2\n":                ":1: the manifest has version 2",
		header + entry("../up", digestOf(nil)): ":2: expected a SHA-256 and a path within",
		header + "<<<<<<< HEAD\n":              ":2: expected a SHA-256",
	} {
		dir := t.TempDir()
		must(t, put(dir, ManifestName, text))
		_, err := update(dir, files{"a": "1"}, true)
		if after, _ := os.ReadFile(filepath.Join(dir, ManifestName)); err == nil || !strings.Contains(err.Error(), want) || string(after) != text {
			t.Errorf("%q: got %v, and it is now %q", text, err, after)
		}
		expectFiles(t, dir, files{})
	}
}
