package outdir

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ManifestName is the file that lists what was written. After a header, which has the version of the format,
// each line is a file's SHA-256 in hex, a space and its path. A run appends lines as it goes, so a path
// may have several, and it leaves one for each when it finishes.
const ManifestName = ".mro-site"

const (
	format  = "mro site manifest "
	version = "1"
	header  = format + version + "\n"
)

type digest string

func digestOf(content []byte) digest {
	sum := sha256.Sum256(content)
	return digest(hex.EncodeToString(sum[:]))
}

// manifest holds the contents that we may have left at each path.
type manifest map[string][]digest

func entry(name string, d digest) string { return string(d) + " " + name + "\n" }

func shown(root *os.Root, name string) string { return filepath.Join(root.Name(), name) }

// openManifest reads a folder's manifest, or starts one, and opens it for appending.
func openManifest(root *os.Root) (manifest, *os.File, error) {
	info, err := root.Lstat(ManifestName)
	if errors.Is(err, fs.ErrNotExist) {
		err = create(root, ManifestName, []byte(header))
	} else if err == nil && !info.Mode().IsRegular() {
		err = fmt.Errorf("%s is in the way: it is not a plain file", shown(root, ManifestName))
	}
	if err != nil {
		return nil, nil, err
	}
	text, err := root.ReadFile(ManifestName)
	if err != nil {
		return nil, nil, err
	}
	m, err := parseManifest(string(text))
	if err != nil {
		return nil, nil, fmt.Errorf("%s:%w", shown(root, ManifestName), err)
	}
	// Saving drops a last line that was cut short, which the next entry would run into.
	if err := m.save(root); err != nil {
		return nil, nil, err
	}
	journal, err := root.OpenFile(ManifestName, os.O_WRONLY|os.O_APPEND, 0)
	return m, journal, err
}

// parseManifest's errors start with a line number.
func parseManifest(text string) (manifest, error) {
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	switch found, ok := strings.CutPrefix(lines[0], format); {
	case !ok:
		return nil, errors.New("1: this is not a manifest that mro wrote; move it away, or choose another folder")
	case found != version:
		return nil, fmt.Errorf("1: the manifest has version %s, and this mro knows only %s; upgrade mro, or choose another folder", found, version)
	}
	m := manifest{}
	for i := 1; i < len(lines)-1; i++ {
		sum, name, _ := strings.Cut(lines[i], " ")
		if len(sum) != hex.EncodedLen(sha256.Size) || !fs.ValidPath(name) || !filepath.IsLocal(name) {
			return nil, fmt.Errorf("%d: expected a SHA-256 and a path within the folder; mend or delete this line", i+1)
		}
		m[name] = append(m[name], digest(sum))
	}
	return m, nil
}

// save replaces the folder's manifest in one step.
func (m manifest) save(root *os.Root) error {
	text := []byte(header)
	for _, name := range slices.Sorted(maps.Keys(m)) {
		for _, d := range m[name] {
			text = append(text, entry(name, d)...)
		}
	}
	draft := ManifestName + "." + rand.Text()
	if err := create(root, draft, text); err != nil {
		return err
	}
	if err := root.Rename(draft, ManifestName); err != nil {
		return errors.Join(err, root.Remove(draft))
	}
	return nil
}
