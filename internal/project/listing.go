package project

import (
	"io/fs"
	"strings"

	"github.com/mro/mro/internal/files"
)

// listing is a folder's content. One listing answers what would take many calls of Stat,
// and tells upper case from lower on every file system, as Python's imports do.
type listing struct {
	dir     string
	entries []fs.DirEntry
	err     error
}

func (p *Project) list(dir string) listing {
	return p.listings.get(dir, func() listing {
		entries, err := p.Files.ReadDir(dir)
		return listing{dir, entries, err}
	})
}

// Entries returns those of a folder, sorted by name; none if it can't be read. The caller must not change them.
func (p *Project) Entries(dir string) []fs.DirEntry { return p.list(dir).entries }

func (l listing) has(name string) bool {
	_, found := files.Search(l.entries, name)
	return found
}

func (l listing) startingWith(prefix string) []fs.DirEntry {
	start, _ := files.Search(l.entries, prefix)
	end := start
	for end < len(l.entries) && strings.HasPrefix(l.entries[end].Name(), prefix) {
		end++
	}
	return l.entries[start:end]
}

func isLink(entry fs.DirEntry) bool { return entry.Type()&fs.ModeSymlink != 0 }

// kind returns the type of what an entry of dir leads to; for a broken link, fs.ModeSymlink.
func (p *Project) kind(dir string, entry fs.DirEntry) fs.FileMode {
	if isLink(entry) {
		if info, err := p.Files.Stat(files.Child(dir, entry.Name())); err == nil {
			return info.Mode().Type()
		}
	}
	return entry.Type()
}

// holdsFile asks the folder's listing if there is one already, as a walk leaves; making one costs more than a Stat.
func (p *Project) holdsFile(dir, name string) bool {
	if !p.listings.has(dir) || p.list(dir).err != nil {
		return files.IsFile(p.Files, files.Child(dir, name))
	}
	entries := p.list(dir).entries
	i, found := files.Search(entries, name)
	return found && p.kind(dir, entries[i]).IsRegular()
}
