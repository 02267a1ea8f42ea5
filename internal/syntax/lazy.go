package syntax

import "strings"

// Force returns e itself or, if it is a *Lazy, the expression that it stands for.
func Force(e Expr) Expr {
	if lazy, ok := e.(*Lazy); ok {
		return lazy.force()
	}
	return e
}

func (l *Lazy) force() Expr {
	if l.forced.Load() == nil {
		var value Expr
		if err := l.file.parseSpan(l.Span, l.depth, func(p *parser) { value = p.yieldOrTuple() }); err != nil {
			value = &BadExpr{l.Span, err}
		}
		l.forced.CompareAndSwap(nil, &value) // of goroutines that race, the first wins
	}
	return *l.forced.Load()
}

// Signature returns the function's parameters. If they can't be parsed there are none,
// and Returns is a *BadExpr.
func (d *FuncDef) Signature() *Signature {
	return Derived(d, func(d *FuncDef) *Signature {
		signature, span := new(Signature), Span{d.Name.End, d.colon}
		if err := d.file.parseSpan(span, d.depth, func(p *parser) { *signature = p.signature() }); err != nil {
			return &Signature{Span: span, Returns: &BadExpr{span, err}}
		}
		return signature
	})
}

// Body returns the function's statements. Those that can't be parsed are each a *BadStmt.
func (d *FuncDef) Body() []Stmt {
	return Derived(d, func(d *FuncDef) functionBody {
		body, _ := d.parseBody(slabs{}, d.End)
		return body
	})
}

type functionBody []Stmt

func (d *FuncDef) parseBody(room slabs, upTo Pos) ([]Stmt, []*Error) {
	p := newParser(d.file, d.BodySpan.End, d.depth+1)
	defer p.release()
	p.blocks, p.slabs = int(d.blocks)+1, room
	p.startLine(nextLine(p.text, endOfLine(p.text, int(d.colon))))
	body := p.statements(indent{-1, -1}, p.line.indent, int(upTo))
	return body, p.errors
}

// parseSpan runs parse, which must read the whole span.
func (f *File) parseSpan(span Span, depth int32, parse func(*parser)) *Error {
	p := newParser(f, span.End, depth)
	defer p.release()
	p.startLine(lineHead{start: int(span.Start)})
	failed := p.attempt(func() {
		parse(p)
		p.expect(tNewline, "the end of the line")
	})
	if failed != nil {
		return p.diagnose(failed)
	}
	return nil
}

// minLazy is the length of the shortest value that is skimmed. Shorter ones cost little to parse,
// and their errors are then reported.
const minLazy = 80

// skimValue steps over a long display, call or subscript that ends its line, and else returns nil.
func (p *parser) skimValue() Expr {
	text, bracket := p.text, p.start
	for bracket < len(text) && (IsWordByte(text[bracket]) || text[bracket] == '.') {
		bracket++
	}
	if stops.brackets[byteAt(text, bracket)] != 1 {
		return nil
	}
	s := skimmer{text: text}
	_, end, ok := s.code(bracket+1, 1, 0)
	if !ok || end-p.start < minLazy || strings.Contains(text[bracket:end], ":=") {
		return nil
	}
	after := p.lexer
	after.last = end
	if after.scan(end); after.tok != tNewline {
		return nil
	}
	lazy := &Lazy{Span: spanOf(p.start, end), file: p.file, depth: int32(p.depth)}
	p.lexer = after
	return lazy
}

// skimData steps over the Data that starts here, and else returns nil. One that isn't bracketed ends with its line.
func (p *parser) skimData(bracketed bool) Expr {
	if len(p.text)-p.start <= MaxData || p.start < p.noData {
		return nil
	}
	ahead, isDisplay := p.lexer, bracketed
	for ahead.inData() && ahead.open >= p.open && ahead.open <= MaxBrackets {
		outermost := ahead.open == p.open
		if outermost && ahead.tok == tColon {
			break
		}
		isDisplay = isDisplay || outermost && ahead.tok == tComma
		if ahead.next(); bracketed && ahead.open == p.open {
			break
		}
	}
	if !isDisplay {
		return nil
	}
	if ahead.open != p.open || !bracketed && ahead.tok != tNewline || ahead.last-p.start <= MaxData {
		p.noData = ahead.start // or a token would be looked at once for each bracket around it
		return nil
	}
	data := &Data{spanOf(p.start, ahead.last)}
	p.lexer = ahead
	return data
}

// inData reports whether the token can be part of a Data.
func (l *lexer) inData() bool {
	switch l.tok {
	case tInt, tFloat, tImaginary, tNone, tTrue, tFalse, tEllipsis, tMinus, tComma, tColon,
		tLParen, tLBracket, tLBrace, tRParen, tRBracket, tRBrace:
		return true
	case tString:
		q, _ := literalAt(l.text, l.start)
		return !q.hasFields()
	}
	return false
}

// skimFunction steps from a function's name to the line after its body, unless something there is odd.
func (p *parser) skimFunction(d *FuncDef) bool {
	if p.tok != tLParen && p.tok != tLBracket || p.blocks >= MaxBlocks {
		return false
	}
	s := skimmer{text: p.text}
	last, end, ok := s.line(p.start)
	if !ok || p.text[last-1] != ':' {
		return false
	}
	s.mentions = 0
	span, next, ok := s.block(end, p.line.indent)
	if !ok {
		return false
	}
	d.colon, d.BodySpan, d.Mentions = Pos(last-1), span, s.mentions
	p.last = int(span.End)
	p.startLine(next)
	return true
}
