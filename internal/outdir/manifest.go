package outdir

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// ManifestName is the file that lists what was written. After a header, which has the version of the format,
// each line is a file's SHA-256 in hex, a space and its path. A path may have several.
const ManifestName = ".mro-site"

const (
	format  = "mro site manifest "
	version = "1"
	header  = format + version + "\n"
)

type digest string

func digestOf(parts ...[]byte) digest {
	hash := sha256.New()
	for _, part := range parts {
		hash.Write(part)
	}
	return digest(hex.EncodeToString(hash.Sum(nil)))
}

// manifest holds the contents that we may have left at each path.
type manifest map[string][]digest

func entry(name string, d digest) string { return string(d) + " " + name + "\n" }

func shown(root *os.Root, name string) string { return filepath.Join(root.Name(), name) }

// openManifest reads a folder's manifest, or starts one, once it has the lock on it.
func openManifest(root *os.Root) (manifest, *lockedfile.File, error) {
	path := shown(root, ManifestName)
	if info, err := root.Lstat(ManifestName); err == nil && !info.Mode().IsRegular() {
		return nil, nil, fmt.Errorf("%s is in the way: it is not a plain file", path)
	}
	file, err := lockedfile.Edit(path)
	if err != nil {
		return nil, nil, err
	}
	text, err := io.ReadAll(file)
	if err != nil {
		return nil, nil, errors.Join(err, file.Close())
	}
	m, err := parseManifest(cmp.Or(string(text), header))
	if err != nil {
		return nil, nil, errors.Join(fmt.Errorf("%s:%w", path, err), file.Close())
	}
	return m, file, nil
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
			return nil, fmt.Errorf("%d: expected a SHA-256 and a path within the folder; correct or delete this line", i+1)
		}
		m[name] = append(m[name], digest(sum))
	}
	return m, nil
}

// save rewrites the manifest in place, since the lock is on that very file. If it is cut short, the seals remain.
func (m manifest) save(file *lockedfile.File) error {
	text := []byte(header)
	for _, name := range slices.Sorted(maps.Keys(m)) {
		for _, d := range m[name] {
			text = append(text, entry(name, d)...)
		}
	}
	if err := file.Truncate(0); err != nil {
		return err
	}
	_, err := file.WriteAt(text, 0)
	return err
}
