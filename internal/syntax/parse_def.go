package syntax

func (p *parser) decorated() Stmt {
	start, own, mark := p.start, p.line.indent, len(p.exprs)
	for p.accept(tAt) {
		decorator := p.skimValue()
		if decorator == nil {
			decorator = p.namedExpr()
		}
		p.exprs.push(decorator)
		p.expect(tNewline, "the end of the line")
		if p.line.indent.column < own.column {
			p.fail(p.start, "expected 'def' or 'class' after a decorator")
		}
		p.checkIndent(own)
	}
	decorators := p.exprs.take(mark)
	if p.tok != tClass {
		return p.funcDef(start, decorators)
	}
	for i, decorator := range decorators {
		decorators[i] = Force(decorator)
		if bad, ok := decorators[i].(*BadExpr); ok {
			p.errors = append(p.errors, bad.Err)
		}
	}
	return p.classDef(start, decorators)
}

func (p *parser) classDef(start int, decorators []Expr) Stmt {
	c := &ClassDef{Keyword: Pos(p.start), Decorators: decorators}
	p.next()
	c.Name, c.TypeParams = p.ident(), p.typeParams()
	c.Parens = p.from(p.last)
	if open := p.start; p.tok == tLParen {
		c.Args = p.arguments(false)
		c.Parens = p.from(open)
	}
	c.Body = p.suite()
	c.Span = p.from(start)
	return c
}

func (p *parser) funcDef(start int, decorators []Expr) Stmt {
	d := &FuncDef{Keyword: Pos(p.start), Decorators: decorators, file: p.file, depth: int32(p.depth), blocks: uint8(p.blocks)}
	d.Async = p.accept(tAsync)
	p.expect(tDef, "'def' or 'class' after a decorator")
	d.Name = p.ident()
	if !p.skimFunction(d) {
		signature, body := p.signature(), p.suite()
		Derived(d, func(*FuncDef) *Signature { return &signature })
		Derived(d, func(*FuncDef) functionBody { return body })
		d.BodySpan = p.from(int(body[0].Range().Start))
		d.Mentions = mentionsIn(p.text[d.BodySpan.Start:d.BodySpan.End])
	}
	d.Span = p.from(start)
	return d
}

func (p *parser) signature() (s Signature) {
	start := p.start
	s.TypeParams = p.typeParams()
	p.expect(tLParen, "'('")
	s.Params = p.parameters(tRParen)
	p.expect(tRParen, "',' or ')'")
	if p.accept(tArrow) {
		s.Returns = p.expr()
	}
	s.Span = p.from(start)
	return s
}

func (p *parser) typeParams() (params []TypeParam) {
	if !p.accept(tLBracket) {
		return nil
	}
	for more := true; more; more = p.more(tRBracket) {
		param := TypeParam{Stars: p.stars(), Name: p.ident()}
		if param.Stars == 0 && p.accept(tColon) {
			param.Bound = p.expr()
		}
		if p.accept(tAssign) {
			param.Default = p.exprOrStarredIf(param.Stars == 1)
		}
		params = append(params, param)
	}
	p.expect(tRBracket, "',' or ']'")
	return params
}

func (p *parser) stars() int {
	switch {
	case p.accept(tStar):
		return 1
	case p.accept(tStarStar):
		return 2
	}
	return 0
}

func (p *parser) exprOrStarredIf(allowed bool) Expr {
	if allowed {
		return p.starOrExpr()
	}
	return p.expr()
}

// parameters reads up to closer: a bracket for a function, a colon for a lambda.
func (p *parser) parameters(closer kind) []Param {
	mark, next, defaults := len(p.params), PositionalOrKeyword, false
	for more := p.tok != closer; more; more = p.more(closer) {
		at := p.start
		if next == VarKeyword {
			p.fail(at, "no parameter can follow a ** parameter")
		}
		if p.accept(tSlash) {
			p.markPositionalOnly(at, p.params[mark:], next)
			continue
		}
		paramKind := next
		switch p.stars() {
		case 1:
			if next == KeywordOnly {
				p.fail(at, "* may appear only once among parameters")
			}
			paramKind, next = VarPositional, KeywordOnly
			if p.tok == tComma && p.peek() == tName {
				continue
			}
		case 2:
			paramKind, next = VarKeyword, VarKeyword
		}
		param := p.parameter(paramKind, closer == tRParen)
		if paramKind == PositionalOrKeyword && defaults && param.Default == nil {
			p.fail(at, "a parameter without a default follows one with a default")
		}
		defaults = param.Default != nil
		p.params.push(param)
	}
	return p.params.take(mark)
}

func (p *parser) markPositionalOnly(slash int, before []Param, next ParamKind) {
	if len(before) == 0 || before[0].Kind == PositionalOnly || next != PositionalOrKeyword {
		p.fail(slash, "/ may appear only once, after a parameter and before *")
	}
	for i := range before {
		before[i].Kind = PositionalOnly
	}
}

func (p *parser) parameter(paramKind ParamKind, annotated bool) Param {
	param := Param{Name: p.ident(), Kind: paramKind}
	if annotated && p.accept(tColon) {
		param.Annotation = p.exprOrStarredIf(paramKind == VarPositional)
	}
	if paramKind != VarPositional && paramKind != VarKeyword && p.accept(tAssign) {
		param.Default = p.expr()
	}
	return param
}
