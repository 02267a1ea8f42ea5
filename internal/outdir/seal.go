package outdir

import (
	"bytes"
	"path"
)

// A seal is a file's last line: a comment with a digest of its path and of all that comes before. It shows that we
// wrote the file and that nobody has edited it, also after a run was cut short, or the folder was copied without
// its hidden files. It doesn't fit a copy under another name, which is therefore someone else's.
const sealLabel = " written by mro site: "

func sealOf(name string, content []byte) []byte {
	const length = 16 // hex digits; it guards against accidents only
	start, end := "/*", " */\n"
	if extension := path.Ext(name); extension == ".html" || extension == ".svg" {
		start, end = "<!--", " -->\n"
	}
	return []byte(start + sealLabel + string(digestOf([]byte(name+"\n"), content)[:length]) + end)
}

func sealed(name string, content []byte) []byte { return append(content, sealOf(name, content)...) }

// hasSeal reports whether a file ends in the seal of the rest of it.
func hasSeal(name string, content []byte) bool {
	end := len(content) - len(sealOf(name, nil))
	return end >= 0 && bytes.Equal(content[end:], sealOf(name, content[:end]))
}

// hadSeal reports whether a file holds a seal, whether or not that still fits.
func hadSeal(content []byte) bool { return bytes.Contains(content, []byte(sealLabel)) }
