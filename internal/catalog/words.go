package catalog

import (
	"strings"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// Words returns the names, keywords and literals of a statement, but for its own name: what stays when it is
// reformatted, commented or renamed.
func Words(d *resolve.Definition) string { return WordsIn(d.Module.File, d.Node) }

// WordsIn is Words for a statement of a file.
func WordsIn(file *syntax.File, node *syntax.ClassDef) string {
	var all strings.Builder
	source := file.Source(node)
	for token := range syntax.Tokens(source) {
		word := source[token.Start:token.End]
		if token.Kind != syntax.CommentToken && token.Kind != syntax.OperatorToken && word != node.Name.Name {
			all.WriteString(strings.Join(strings.Fields(strings.Trim(word, `'"`)), " "))
			all.WriteByte(' ')
		}
	}
	return all.String()
}
