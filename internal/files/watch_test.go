package files

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestWatchedDiskTellsWhatChanged(t *testing.T) {
	dir := t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	write := func(name, text string) error { return os.WriteFile(at(name), []byte(text), 0o600) }
	if err := errors.Join(write("edited.py", ""), write("removed.py", ""), write("unread.py", ""), write("same.py", "")); err != nil {
		t.Fatal(err)
	}
	var disk WatchedDisk
	_, _ = disk.ReadDir(dir)
	_, _ = disk.ReadFile(at("edited.py"))
	_, _ = disk.ReadFile(at("same.py"))
	_, _ = disk.Stat(at("deep/awaited"))
	if got := disk.Changes(); got != nil {
		t.Errorf("before any change: %v", got)
	}
	err := errors.Join(write("edited.py", "x"), write("unread.py", "x"), write("new.py", ""), os.Remove(at("removed.py")),
		os.MkdirAll(at("deep/awaited"), 0o700))
	if err != nil {
		t.Fatal(err)
	}
	want := []string{at("deep"), at("deep/awaited"), at("edited.py"), at("new.py"), at("removed.py")}
	if got := disk.Changes(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := disk.Changes(); got != nil {
		t.Errorf("told twice: %v", got)
	}
}

func TestWatchedDiskTellsOfAFileThatWasSeenToComeAndGo(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "brief.py")
	for name, access := range map[string]func(*WatchedDisk){
		"ReadDir":  func(disk *WatchedDisk) { _, _ = disk.ReadDir(dir) },
		"ReadFile": func(disk *WatchedDisk) { _, _ = disk.ReadFile(path) },
		"Stat":     func(disk *WatchedDisk) { _, _ = disk.Stat(path) },
	} {
		var disk WatchedDisk
		access(&disk)
		err := os.WriteFile(path, nil, 0o600)
		access(&disk)
		if err := errors.Join(err, os.Remove(path)); err != nil {
			t.Fatal(err)
		}
		if got := disk.Changes(); !slices.Equal(got, []string{path}) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
