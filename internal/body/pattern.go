package body

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/syntax"
)

// Pattern is what is known of a name that is computed: "visit_" + kind has a Prefix.
type Pattern struct {
	Prefix, Suffix string
	Among          string // the attribute of self that holds what may stand between them; or empty

	exact bool // the Prefix is the whole name
}

// Matches reports whether a name has the pattern's prefix and suffix.
func (p *Pattern) Matches(name string) bool {
	rest, ok := strings.CutPrefix(name, p.Prefix)
	return ok && strings.HasSuffix(rest, p.Suffix)
}

// byName records a use of the attribute that an expression names.
func (r *reader) byName(use Use, name syntax.Expr) { r.recordOneOf(r.named(use, name)) }

// named returns a copy of a use for each name that an expression may give.
func (r *reader) named(use Use, name syntax.Expr) (uses []Use) {
	use.Indirect = true
	if r.names == nil {
		r.names = map[syntax.Expr][]Pattern{}
	}
	if r.names[name] == nil {
		r.names[name] = r.patterns(name)
	}
	for _, p := range r.names[name] {
		if use.Name, use.Pattern = p.Prefix, nil; !p.exact {
			use.Name, use.Pattern = "", &Pattern{Prefix: p.Prefix, Suffix: p.Suffix, Among: p.Among}
		}
		uses = append(uses, use)
	}
	return uses
}

// patterns returns the strings that an expression may give: at least one.
func (r *reader) patterns(e syntax.Expr) []Pattern { return r.patternsWithin(e, maxNesting) }

// maxNesting bounds the variables that are looked through. One may hold an expression in which it stands itself.
const maxNesting = 4

func (r *reader) patternsWithin(e syntax.Expr, depth int) (found []Pattern) {
	for _, known := range slices.Backward(r.memberships) {
		if same(known.item, e) {
			e = itemOf(known.container)
			break
		}
	}
	if depth > 0 {
		for _, source := range r.sources(e) {
			found = append(found, r.patternsOf(source, depth-1)...)
		}
	}
	if len(found) == 0 || len(found) > maxSources {
		return []Pattern{{}}
	}
	return found
}

func (r *reader) patternsOf(e syntax.Expr, depth int) []Pattern {
	switch e := e.(type) {
	case *syntax.String:
		return literal(e.Value())
	case *syntax.FString:
		whole := literal("")
		for _, part := range e.Parts {
			if part.Value == nil {
				whole = concat(whole, literal(part.Text))
			} else {
				whole = concat(whole, r.patternsWithin(part.Value, depth))
			}
		}
		return whole
	case *syntax.Binary:
		if e.Op == syntax.Add {
			return concat(r.patternsWithin(e.Left, depth), r.patternsWithin(e.Right, depth))
		}
		if format, ok := e.Left.(*syntax.String); ok && e.Op == syntax.Mod {
			texts, _ := splitFormat(format.Value())
			return r.filled(texts, e.Right, depth)
		}
	case *syntax.Call:
		return r.patternsOfCall(e, depth)
	}
	return []Pattern{{Among: r.attributeOfSelf(e)}}
}

// patternsOfCall knows name.lower(), "get_{}".format(x) and self.table.get(x).
func (r *reader) patternsOfCall(e *syntax.Call, depth int) []Pattern {
	method, ok := e.Func.(*syntax.Attribute)
	if ok && method.Attr.Name == "lower" {
		return lowered(r.patternsWithin(method.Value, depth))
	}
	if !ok || len(e.Args) == 0 {
		return []Pattern{{}}
	}
	if format, ok := method.Value.(*syntax.String); ok && method.Attr.Name == "format" {
		text := format.Value()
		if first, last := strings.IndexByte(text, '{'), strings.LastIndexByte(text, '}'); 0 <= first && first < last {
			return []Pattern{{Prefix: text[:first], Suffix: text[last+1:]}}
		}
	}
	if method.Attr.Name != "get" {
		return []Pattern{{}}
	}
	found := []Pattern{{Among: r.attributeOfSelf(method.Value)}}
	if len(e.Args) == 2 {
		found = append(found, r.patternsWithin(e.Args[1].Value, depth)...)
	}
	return found
}

func lowered(patterns []Pattern) (lower []Pattern) {
	for _, p := range patterns {
		lower = append(lower, Pattern{Prefix: strings.ToLower(p.Prefix), Suffix: strings.ToLower(p.Suffix), exact: p.exact})
	}
	return lower
}

// filled returns the patterns of a % format, given the texts around its conversions.
func (r *reader) filled(texts []string, value syntax.Expr, depth int) []Pattern {
	if len(texts) == 2 && !is[*syntax.Tuple](value) {
		return concat(concat(literal(texts[0]), r.patternsWithin(value, depth)), literal(texts[1]))
	}
	return []Pattern{{Prefix: texts[0], Suffix: texts[len(texts)-1]}}
}

// splitFormat returns the conversions of a % format, such as 's', and the texts around them.
func splitFormat(format string) (texts []string, conversions []byte) {
	for {
		text, rest, found := strings.Cut(format, "%")
		if strings.HasPrefix(rest, "(") {
			_, rest, _ = strings.Cut(rest, ")")
		}
		rest = strings.TrimLeft(rest, "#0123456789-+ .*")
		if texts = append(texts, text); !found || rest == "" {
			return texts, conversions
		}
		if format = rest[1:]; rest[0] != '%' {
			conversions = append(conversions, rest[0])
		}
	}
}

func literal(text string) []Pattern { return []Pattern{{Prefix: text, exact: true}} }

func concat(lefts, rights []Pattern) (joined []Pattern) {
	if len(lefts)*len(rights) > maxSources {
		return []Pattern{{}}
	}
	for _, left := range lefts {
		for _, right := range rights {
			switch {
			case left.exact:
				joined = append(joined, Pattern{left.Prefix + right.Prefix, right.Suffix, right.Among, right.exact})
			case right.exact:
				joined = append(joined, Pattern{Prefix: left.Prefix, Suffix: left.Suffix + right.Prefix, Among: left.Among})
			default:
				joined = append(joined, Pattern{Prefix: left.Prefix, Suffix: right.Suffix})
			}
		}
	}
	return joined
}

// membership is "item in container", known to hold.
type membership struct{ item, container syntax.Expr }

// assume notes the memberships that follow from a test's holding, or from its not holding.
func (r *reader) assume(test syntax.Expr, holds bool) {
	switch test := test.(type) {
	case *syntax.Compare:
		if len(test.Ops) == 1 && (holds && test.Ops[0] == syntax.In || !holds && test.Ops[0] == syntax.NotIn) {
			r.memberships = append(r.memberships, membership{test.Values[0], test.Values[1]})
		}
	case *syntax.BoolOp:
		if holds == (test.Op == syntax.And) {
			for _, operand := range test.Values {
				r.assume(operand, holds)
			}
		}
	}
}

// same reports whether two expressions are the same chain of names, attributes and calls without arguments.
func same(a, b syntax.Expr) bool {
	switch a := a.(type) {
	case *syntax.Name:
		b, ok := b.(*syntax.Name)
		return ok && a.ID == b.ID
	case *syntax.Attribute:
		b, ok := b.(*syntax.Attribute)
		return ok && a.Attr.Name == b.Attr.Name && same(a.Value, b.Value)
	case *syntax.Call:
		b, ok := b.(*syntax.Call)
		return ok && len(a.Args)+len(b.Args) == 0 && same(a.Func, b.Func)
	}
	return false
}
