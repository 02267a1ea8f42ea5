package files

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"io/fs"
	"slices"
	"strings"
)

// Index is paths that git tracks, sorted, from the top of the work tree and with forward slashes.
type Index []string

// Tracks reports whether path is in the index, or is a folder above something that is.
func (x Index) Tracks(path string) bool {
	if _, found := slices.BinarySearch(x, path); found {
		return true
	}
	i, _ := slices.BinarySearch(x, path+"/")
	return i < len(x) && strings.HasPrefix(x[i], path+"/")
}

// ReadIndex returns the submodules that git tracks, and the files whose names are wanted.
// If the index is split, those that were removed since it was last joined are among them.
func (r *Repository) ReadIndex(wanted func(name string) bool) (Index, error) {
	path := Child(r.own, "index")
	data, err := r.fsys.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) { // nothing was added yet
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	// The index doesn't say which hash names the objects, but only the right size makes sense of it.
	for _, hashSize := range []int{sha1.Size, sha256.Size} {
		index, shared, ok := parseIndex(data, hashSize, wanted)
		if ok && shared != "" {
			var rest Index
			data, _ := r.fsys.ReadFile(Child(r.own, shared))
			rest, _, ok = parseIndex(data, hashSize, wanted)
			index = slices.Sorted(slices.Values(append(index, rest...)))
		}
		if ok {
			return index, nil
		}
	}
	return nil, ReadError(path, errors.New("it is damaged, or in a format that mro doesn't know"))
}

// The layout of an index, as gitformat-index(5) gives it.
const (
	indexHeaderSize = 12
	entryModeOffset = 24
	entryStatSize   = 40
	entryExtended   = 0x4000 // in the flags: two more bytes of flags follow
	entryNameLength = 0xfff  // in the flags: the length of the name, or this if it is longer
	gitlinkMode     = 0o160000
)

// parseIndex reads versions 2 to 4. For a split index, shared is the name of the file that has the other entries.
func parseIndex(data []byte, hashSize int, wanted func(name string) bool) (index Index, shared string, ok bool) {
	if len(data) < indexHeaderSize+hashSize || string(data[:4]) != "DIRC" {
		return nil, "", false
	}
	version, count := binary.BigEndian.Uint32(data[4:]), binary.BigEndian.Uint32(data[8:])
	if version < 2 || version > 4 {
		return nil, "", false
	}
	entries := entryReader{data: data[indexHeaderSize : len(data)-hashSize], hashSize: hashSize, compressed: version == 4}
	for range count {
		if !entries.next() {
			return nil, "", false
		}
		if name := string(entries.name); entries.mode == gitlinkMode || wanted(name) {
			index = append(index, name)
		}
	}
	shared, ok = sharedIndex(entries.data, hashSize)
	return index, shared, ok
}

type entryReader struct {
	data       []byte // what is left
	hashSize   int
	compressed bool // each name says how much of the last one to drop, and what to add

	mode uint32
	name []byte
}

// next reads one entry, and reports whether it is well formed.
func (r *entryReader) next() bool {
	start := entryStatSize + r.hashSize + 2
	if len(r.data) < start+2 {
		return false
	}
	r.mode = binary.BigEndian.Uint32(r.data[entryModeOffset:])
	flags := binary.BigEndian.Uint16(r.data[start-2:])
	if flags&entryExtended != 0 {
		start += 2
	}
	kept := 0
	if r.compressed {
		dropped, size := readOffset(r.data[start:], len(r.name))
		if size == 0 {
			return false
		}
		kept, start = len(r.name)-dropped, start+size
	}
	added, _, ended := bytes.Cut(r.data[start:], []byte{0})
	r.name = append(r.name[:kept], added...)
	end := start + len(added) + 1
	if !r.compressed {
		end = (end + 7) &^ 7
	}
	if !ended || end > len(r.data) {
		return false
	}
	r.data = r.data[end:]
	return int(flags&entryNameLength) == min(len(r.name), entryNameLength)
}

// readOffset reads git's integer of variable width. The size is 0 if it is cut short, or above the limit.
func readOffset(data []byte, limit int) (value, size int) {
	for i, b := range data {
		if value |= int(b & 0x7f); value > limit {
			break
		}
		if b&0x80 == 0 {
			return value, i + 1
		}
		value = (value + 1) << 7
	}
	return 0, 0
}

// sharedIndex looks among the extensions of an index for the one that names a shared index.
func sharedIndex(extensions []byte, hashSize int) (name string, ok bool) {
	const headerSize = 8
	for len(extensions) >= headerSize {
		size, rest := uint64(binary.BigEndian.Uint32(extensions[4:])), extensions[headerSize:]
		if size > uint64(len(rest)) {
			return "", false
		}
		if string(extensions[:4]) == "link" && size >= uint64(hashSize) && slices.Max(rest[:hashSize]) != 0 {
			name = "sharedindex." + hex.EncodeToString(rest[:hashSize])
		}
		extensions = rest[size:]
	}
	return name, len(extensions) == 0
}
