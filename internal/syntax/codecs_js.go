package syntax

import "golang.org/x/text/encoding"

// lookupCJK finds nothing in the static playground. That reads no files, and the tables would be a tenth of its download.
func lookupCJK(string) (found encoding.Encoding, ok bool) { return nil, false }
