package syntax

import "golang.org/x/text/encoding"

// The static playground does without the tables of tables.go, which would add over half a megabyte to its download.
// It reads no files, so it needs no encodings. A \N{...} in a string stays as it is written.

func unicodeName(rune) string { return "" }

func lookupCJK(string) (found encoding.Encoding, ok bool) { return nil, false }
