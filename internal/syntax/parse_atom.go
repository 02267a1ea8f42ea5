package syntax

func (p *parser) atom() Expr {
	switch p.tok {
	case tName:
		return p.name()
	case tString:
		return p.stringLiterals()
	case tInt:
		return p.constant(Int)
	case tFloat:
		return p.constant(Float)
	case tImaginary:
		return p.constant(Imaginary)
	case tNone:
		return p.constant(None)
	case tTrue:
		return p.constant(True)
	case tFalse:
		return p.constant(False)
	case tEllipsis:
		return p.constant(Ellipsis)
	case tLParen:
		return p.dataOr((*parser).parenthesized)
	case tLBracket:
		return p.dataOr((*parser).list)
	case tLBrace:
		return p.dataOr((*parser).dictOrSet)
	}
	p.expected("an expression")
	return nil
}

func (p *parser) dataOr(display rule) Expr {
	if data := p.skimData(true); data != nil {
		return data
	}
	return display(p)
}

func (p *parser) name() *Name {
	id := p.ident()
	return p.names.new(Name{id.Span, id.Name})
}

func (p *parser) constant(constantKind ConstantKind) Expr {
	e := p.constants.new(Constant{spanOf(p.start, p.end), constantKind, p.word()})
	p.next()
	return e
}

// close steps over the bracket that ends a list.
func (p *parser) close(closer kind) {
	p.expect(closer, [...]string{"',' or ')'", "',' or ']'", "',' or '}'"}[closer-tRParen])
}

// restOfItems reads from after the first item of a display through its closing bracket.
func (p *parser) restOfItems(first Expr, item rule, closer kind) []Expr {
	mark := len(p.exprs)
	for p.exprs.push(first); p.more(closer); {
		p.exprs.push(item(p))
	}
	p.close(closer)
	return p.exprs.take(mark)
}

func (p *parser) parenthesized() Expr {
	start := p.start
	if p.openBracket(); p.accept(tRParen) {
		return &Tuple{Span: p.from(start)}
	}
	if p.tok == tYield {
		e := p.yieldOrTuple()
		p.close(tRParen)
		return e
	}
	first := p.starOrNamed()
	if p.atComprehension() {
		return p.comprehension(start, GeneratorExp, DictItem{Value: first}, tRParen)
	}
	return p.groupOrTuple(start, first, (*parser).starOrNamed)
}

func (p *parser) groupOrTuple(start int, first Expr, item rule) Expr {
	if p.tok == tComma {
		return &Tuple{Items: p.restOfItems(first, item, tRParen), Span: p.from(start)}
	}
	if _, starred := first.(*Starred); starred {
		p.expected("','")
	}
	p.close(tRParen)
	return first
}

func (p *parser) list() Expr {
	start := p.start
	if p.openBracket(); p.accept(tRBracket) {
		return &List{Span: p.from(start)}
	}
	first := p.starOrNamed()
	if p.atComprehension() {
		return p.comprehension(start, ListComp, DictItem{Value: first}, tRBracket)
	}
	return &List{Items: p.restOfItems(first, (*parser).starOrNamed, tRBracket), Span: p.from(start)}
}

func (p *parser) dictOrSet() Expr {
	start := p.start
	if p.openBracket(); p.accept(tRBrace) {
		return &Dict{Span: p.from(start)}
	}
	if p.accept(tStarStar) {
		return p.dict(start, DictItem{Value: p.expr()})
	}
	at := p.start
	first := p.starOrNamed()
	switch {
	case p.tok == tColon:
		p.checkPlain(at, first)
		p.next()
		return p.dict(start, DictItem{first, p.expr()})
	case p.atComprehension():
		return p.comprehension(start, SetComp, DictItem{Value: first}, tRBrace)
	}
	return &Set{Items: p.restOfItems(first, (*parser).starOrNamed, tRBrace), Span: p.from(start)}
}

func (p *parser) dict(start int, first DictItem) Expr {
	if p.atComprehension() {
		return p.comprehension(start, DictComp, first, tRBrace)
	}
	mark := len(p.items)
	for p.items.push(first); p.more(tRBrace); {
		var key Expr
		if !p.accept(tStarStar) {
			key = p.expr()
			p.expect(tColon, "':'")
		}
		p.items.push(DictItem{key, p.expr()})
	}
	p.close(tRBrace)
	return &Dict{p.from(start), p.items.take(mark)}
}

func (p *parser) atComprehension() bool { return p.tok == tFor || p.tok == tAsync }

// comprehension reads from the first "for" through the closing bracket.
func (p *parser) comprehension(start int, builds ComprehensionKind, element DictItem, closer kind) Expr {
	e := &Comprehension{Kind: builds, Key: element.Key, Value: element.Value}
	p.descend()
	for p.atComprehension() {
		clause := Clause{Async: p.accept(tAsync), Target: p.loopTarget(), Iter: p.binary(orLevel)}
		for p.accept(tIf) {
			clause.Ifs = append(clause.Ifs, p.binary(orLevel))
		}
		e.Clauses = append(e.Clauses, clause)
	}
	p.ascend()
	p.expect(closer, "the end of the comprehension")
	e.Span = p.from(start)
	return e
}
