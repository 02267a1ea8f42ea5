package catalog

import (
	"strings"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// Words returns the names, keywords and literals of a statement, but for its own name: what stays when it is
// reformatted, commented or renamed.
func Words(d *resolve.Definition) string {
	return WordsIn(d.Module.File.Source(d.Node), d.Node.Name.Name)
}

// WordsIn is Words for the source of a statement, and its name.
func WordsIn(source, name string) string {
	var all strings.Builder
	for token := range syntax.Tokens(source) {
		word := source[token.Start:token.End]
		if token.Kind != syntax.CommentToken && token.Kind != syntax.OperatorToken && word != name {
			all.WriteString(strings.Join(strings.Fields(strings.Trim(word, `'"`)), " "))
			all.WriteByte(' ')
		}
	}
	return all.String()
}
