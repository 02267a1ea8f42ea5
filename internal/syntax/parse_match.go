package syntax

// matchStatement returns nil if the word "match" is only a name here.
func (p *parser) matchStatement() Stmt {
	start, parent := p.start, p.line.indent
	skim := skimmer{text: p.text}
	if last, _, ok := skim.line(start); !ok || p.text[last-1] != ':' {
		return nil
	}
	p.next()
	s := &Match{Subject: p.tuple((*parser).starOrNamed)}
	p.expect(tColon, "':'")
	p.expect(tNewline, "the end of the line")
	if !p.indented(parent) {
		p.fail(p.start, "expected an indented block")
	}
	p.blocks++
	for own := p.line.indent; p.line.indent.column > parent.column; {
		p.checkIndent(own)
		s.Cases = append(s.Cases, p.caseClause())
	}
	p.blocks--
	s.Span = p.from(start)
	return s
}

func (p *parser) caseClause() (c Case) {
	start := p.start
	if p.word() != "case" {
		p.expected("'case'")
	}
	p.next()
	c.Pattern = p.tuple((*parser).starOrPattern)
	if p.accept(tIf) {
		c.Guard = p.namedExpr()
	}
	c.Body = p.suite()
	c.Span = p.from(start)
	return c
}

func (p *parser) starOrPattern() Expr {
	if p.tok == tStar {
		return p.starred(func(p *parser) Expr { return p.name() })
	}
	return p.pattern()
}

func (p *parser) pattern() Expr {
	start, outer := p.start, p.startChain()
	p.descend()
	e := p.closedPattern()
	for p.accept(tPipe) {
		p.link()
		e = &Binary{Op: BitOr, Left: e, Right: p.closedPattern(), Span: p.from(start)}
	}
	if p.accept(tAs) {
		e = &Named{Value: e, Target: p.name(), Span: p.from(start)}
	}
	p.ascend()
	p.endChain(outer)
	return e
}

func (p *parser) closedPattern() Expr {
	start := p.start
	switch p.tok {
	case tName:
		return p.namePattern()
	case tLParen:
		if p.openBracket(); p.accept(tRParen) {
			return &Tuple{Span: p.from(start)}
		}
		return p.groupOrTuple(start, p.starOrPattern(), (*parser).starOrPattern)
	case tLBracket:
		if p.openBracket(); p.accept(tRBracket) {
			return &List{Span: p.from(start)}
		}
		return &List{Items: p.restOfItems(p.starOrPattern(), (*parser).starOrPattern, tRBracket), Span: p.from(start)}
	case tLBrace:
		return p.mappingPattern()
	case tString, tNone, tTrue, tFalse:
		return p.atom()
	case tMinus, tPlus, tInt, tFloat, tImaginary:
		return p.binary(sumLevel)
	}
	p.expected("a pattern")
	return nil
}

// namePattern reads a capture, a dotted value or a class pattern.
func (p *parser) namePattern() Expr {
	start := p.start
	var e Expr = p.name()
	for p.accept(tDot) {
		p.link()
		e = &Attribute{Value: e, Attr: p.ident(), Span: p.from(start)}
	}
	if p.tok != tLParen {
		return e
	}
	mark := len(p.args)
	p.openBracket()
	for more := p.tok != tRParen; more; more = p.more(tRParen) {
		at := p.start
		p.args.push(Arg{Keyword: p.keyword(), Value: p.pattern(), Span: p.from(at)})
	}
	p.close(tRParen)
	return &Call{p.from(start), e, p.args.take(mark)}
}

func (p *parser) mappingPattern() Expr {
	start, mark := p.start, len(p.items)
	p.openBracket()
	for more := p.tok != tRBrace; more; more = p.more(tRBrace) {
		if p.accept(tStarStar) {
			p.items.push(DictItem{Value: p.name()})
			continue
		}
		key := p.pattern()
		p.expect(tColon, "':'")
		p.items.push(DictItem{key, p.pattern()})
	}
	p.close(tRBrace)
	return &Dict{p.from(start), p.items.take(mark)}
}
