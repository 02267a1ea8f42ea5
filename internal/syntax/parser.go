package syntax

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// parser is a recursive-descent parser. It reports a syntax error by panicking with a failure, which
// attempt catches.
type parser struct {
	lexer
	file   *File
	errors []*Error

	blocks  int // indented blocks that are open
	depth   int // levels of the tree above the node being read
	deepest int // the lowest level that the chain being read reaches; see link
	noData  int // no Data starts before here; see skimData

	stmts   stack[Stmt]
	exprs   stack[Expr]
	args    stack[Arg]
	items   stack[DictItem]
	aliases stack[Alias]
	params  stack[Param]
	slabs
}

// slabs hold the commonest nodes. They are never shared by two parses, lest one keep the other alive.
type slabs struct {
	names      slab[Name]
	constants  slab[Constant]
	strings    slab[String]
	attributes slab[Attribute]
	calls      slab[Call]
}

// slab allocates nodes several at a time, in batches that grow slowly enough to waste little.
type slab[T any] struct {
	free []T
	made int
}

func (s *slab[T]) new(value T) *T {
	if len(s.free) == 0 {
		s.free = make([]T, min(2+s.made/2, 64))
		s.made += len(s.free)
	}
	node := &s.free[0]
	*node, s.free = value, s.free[1:]
	return node
}

// stack gathers the lists being read, so that each is allocated once, at its final size.
type stack[T any] []T

func (s *stack[T]) push(value T) { *s = append(*s, value) }

// take removes and returns what was pushed since the stack's length was mark.
func (s *stack[T]) take(mark int) []T {
	if len(*s) == mark {
		return nil
	}
	list := make([]T, len(*s)-mark)
	copy(list, (*s)[mark:])
	s.drop(mark)
	return list
}

func (s *stack[T]) drop(mark int) {
	clear((*s)[mark:])
	*s = (*s)[:mark]
}

// parsers keeps the stacks for the next parse.
var parsers sync.Pool

// newParser returns a parser that sees the file up to end.
func newParser(f *File, end Pos, depth int32) *parser {
	p, ok := parsers.Get().(*parser)
	if !ok {
		p = new(parser)
	}
	p.file, p.lexer = f, lexer{text: f.Text[:end]}
	p.blocks, p.depth, p.deepest, p.noData = 0, int(depth), int(depth), 0
	return p
}

func (p *parser) release() {
	p.exprs.drop(0)
	p.args.drop(0)
	p.items.drop(0)
	p.aliases.drop(0)
	p.params.drop(0)
	p.file, p.text, p.errors, p.slabs = nil, "", nil, slabs{}
	parsers.Put(p)
}

func (f *File) parse() { f.parseParts(f.Range()) }

func (f *File) parseParts(parts ...Span) {
	if at := strings.IndexByte(f.Text, 0); at >= 0 {
		f.Errors = append(f.Errors, f.errorAt(at, nulMessage))
	}
	p := newParser(f, Pos(len(f.Text)), 0)
	defer p.release()
	for _, part := range parts {
		p.lexer = lexer{text: f.Text[:part.End]}
		p.startLine(nextLine(p.text, int(part.Start)))
		if body := p.statements(indent{-1, -1}, indent{}, len(p.text)); f.Body == nil {
			f.Body = body
		} else {
			f.Body = append(f.Body, body...)
		}
		if len(p.errors) > MaxErrors {
			break
		}
	}

	// A character that could not be decoded may have tripped the parser too.
	f.Errors = append(f.Errors, p.errors...)
	byPlace := func(a, b *Error) int { return cmp.Compare(a.pos, b.pos) }
	slices.SortStableFunc(f.Errors, byPlace)
	f.Errors = slices.CompactFunc(f.Errors, func(a, b *Error) bool { return byPlace(a, b) == 0 })
}

// failure is a syntax error on its way up.
type failure struct {
	at      int
	message string
	limit   bool // one of our limits was passed, which no other diagnosis explains
}

func (p *parser) fail(at int, message string) { panic(&failure{at: at, message: message}) }

func (p *parser) failLimit(format string, limit int) {
	panic(&failure{at: p.start, message: fmt.Sprintf(format, limit), limit: true})
}

// attempt runs parse, and returns its failure, if any.
func (p *parser) attempt(parse func()) (failed *failure) {
	blocks, depth, stmts := p.blocks, p.depth, len(p.stmts)
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *failure:
			failed = r
			p.blocks, p.depth, p.deepest = blocks, depth, depth
			p.stmts.drop(stmts)
		default:
			panic(r)
		}
	}()
	parse()
	return nil
}

// guess runs parse, and goes back to where it was if that fails.
func (p *parser) guess(parse func()) bool {
	before := p.lexer
	if p.attempt(parse) != nil {
		p.lexer = before
		return false
	}
	return true
}

func (p *parser) expect(k kind, what string) {
	if !p.accept(k) {
		p.expected(what)
	}
}

func (p *parser) ident() Ident {
	if p.tok != tName {
		p.expected("a name")
	}
	id := Ident{spanOf(p.start, p.end), p.word()}
	if p.wide {
		id.Name = Normalize(id.Name)
	}
	p.next()
	return id
}

// descend notes that what follows lies one level deeper in the tree, until ascend.
func (p *parser) descend() {
	p.depth++
	p.reach(p.depth)
}

func (p *parser) ascend() { p.depth-- }

func (p *parser) reach(depth int) {
	if p.deepest = max(p.deepest, depth); depth > MaxDepth {
		p.failLimit("code is nested or chained more than %d levels deep", MaxDepth)
	}
}

// startChain begins a chain such as a+b+c, which is read in a loop but makes a deep tree.
// Its result is for endChain.
func (p *parser) startChain() (outer int) {
	outer, p.deepest = p.deepest, p.depth
	return outer
}

// link notes that all of the chain so far moves one level down, under a new node.
func (p *parser) link() { p.reach(p.deepest + 1) }

func (p *parser) endChain(outer int) { p.deepest = max(p.deepest, outer) }

// openBracket steps over an opening bracket.
func (p *parser) openBracket() {
	if p.open >= MaxBrackets {
		p.failLimit("brackets are nested more than %d deep", MaxBrackets)
	}
	p.next()
}

// more steps over the comma after an item, and reports whether another item follows before closer.
func (p *parser) more(closer kind) bool { return p.accept(tComma) && p.tok != closer }
