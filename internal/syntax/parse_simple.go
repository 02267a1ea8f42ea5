package syntax

import "strings"

// simpleStatements reads the rest of a line, and pushes its statements.
func (p *parser) simpleStatements() {
	for more := true; more; more = p.accept(tSemicolon) && p.tok != tNewline {
		p.stmts.push(p.simple())
	}
	p.expect(tNewline, "the end of the line")
}

func (p *parser) simple() Stmt {
	start := p.start
	switch p.tok {
	case tPass:
		p.next()
		return &Pass{p.from(start)}
	case tBreak:
		p.next()
		return &Break{p.from(start)}
	case tContinue:
		p.next()
		return &Continue{p.from(start)}
	case tReturn:
		p.next()
		return &Return{Value: p.optionalTuple(), Span: p.from(start)}
	case tRaise:
		return p.raise()
	case tDel:
		return p.delete()
	case tAssert:
		p.next()
		return &Assert{Test: p.expr(), Message: p.exprAfter(tComma), Span: p.from(start)}
	case tGlobal, tNonlocal:
		return p.global()
	case tImport, tFrom:
		return p.importStatement(start, false)
	case tName:
		if s := p.softStatement(); s != nil {
			return s
		}
	}
	return p.assignmentOrExpr()
}

// softStatement reads a statement that starts with a soft keyword, or returns nil.
func (p *parser) softStatement() Stmt {
	start := p.start
	switch word := p.word(); {
	case word == "lazy" && (p.peek() == tImport || p.peek() == tFrom):
		p.next()
		return p.importStatement(start, true)
	case word == "print" && p.peek() >= tString && p.peek() <= tImaginary:
		return p.printStatement()
	case word == "type" && p.peek() == tName:
		p.next()
		s := &TypeAlias{Name: p.ident(), TypeParams: p.typeParams()}
		p.expect(tAssign, "'='")
		s.Value = p.expr()
		s.Span = p.from(start)
		return s
	}
	return nil
}

// exprAfter reads k and an expression, or returns nil.
func (p *parser) exprAfter(k kind) Expr {
	if !p.accept(k) {
		return nil
	}
	return p.expr()
}

func (p *parser) raise() Stmt {
	start, s := p.start, &Raise{}
	if p.next(); p.startsExpr() {
		s.Exception, s.Cause = p.expr(), p.exprAfter(tFrom)
	}
	if p.tok == tComma {
		p.fail(p.start, "'raise E, message' is Python 2 syntax; write raise E(message)")
	}
	s.Span = p.from(start)
	return s
}

func (p *parser) delete() Stmt {
	start, mark := p.start, len(p.exprs)
	p.next()
	for more := true; more; more = p.accept(tComma) && p.startsExpr() {
		p.exprs.push(p.checkTarget(p.operand()))
	}
	return &Delete{p.from(start), p.exprs.take(mark)}
}

func (p *parser) global() Stmt {
	start, s := p.start, &Global{Nonlocal: p.tok == tNonlocal}
	p.next()
	for more := true; more; more = p.accept(tComma) {
		s.Names = append(s.Names, p.ident())
	}
	s.Span = p.from(start)
	return s
}

func (p *parser) importStatement(start int, lazy bool) Stmt {
	if p.accept(tImport) {
		return &Import{Lazy: lazy, Names: p.importedNames(true, tEOF), Span: p.from(start)}
	}
	s := &ImportFrom{Lazy: lazy}
	for p.next(); p.tok == tDot || p.tok == tEllipsis; p.next() {
		s.Level += p.end - p.start
	}
	if s.Level == 0 || p.tok != tImport {
		s.Module = p.dottedName()
	}
	p.expect(tImport, "'import'")
	switch at := p.start; {
	case p.accept(tStar):
		s.Names = []Alias{{Span: p.from(at), Name: "*"}}
	case p.accept(tLParen):
		s.Names = p.importedNames(false, tRParen)
		p.expect(tRParen, "',' or ')'")
	default:
		s.Names = p.importedNames(false, tEOF)
	}
	s.Span = p.from(start)
	return s
}

func (p *parser) importedNames(dotted bool, closer kind) []Alias {
	mark := len(p.aliases)
	for more := true; more; more = p.more(closer) {
		start := p.start
		var alias Alias
		if dotted {
			alias.Name = p.dottedName()
		} else {
			alias.Name = p.ident().Name
		}
		if p.accept(tAs) {
			alias.As = p.ident().Name
		}
		alias.Span = p.from(start)
		p.aliases.push(alias)
	}
	return p.aliases.take(mark)
}

func (p *parser) dottedName() string {
	start, asWritten := p.start, true
	parts := make([]string, 0, 8)
	for more := true; more; more = p.accept(tDot) {
		asWritten = asWritten && !p.wide && (p.start == start || p.start == p.last)
		parts = append(parts, p.ident().Name)
		asWritten = asWritten && (p.tok != tDot || p.start == p.last)
	}
	if asWritten {
		return p.text[start:p.last]
	}
	return strings.Join(parts, ".")
}

func (p *parser) assignmentOrExpr() Stmt {
	start := p.start
	first := p.value()
	switch p.tok {
	case tAssign:
		mark, value := len(p.exprs), first
		for p.accept(tAssign) {
			p.exprs.push(p.checkTarget(value))
			value = p.value()
		}
		return &Assign{p.from(start), p.exprs.take(mark), value}
	case tAugAssign:
		operator, _ := scanOperator(p.text[:p.end-1], p.start)
		p.checkSingleTarget(first)
		p.next()
		return &AugAssign{Target: first, Op: operator.op(), Value: p.value(), Span: p.from(start)}
	case tColon:
		p.next()
		s := &AnnAssign{Annotation: p.expr(), Target: p.checkSingleTarget(first)}
		if p.accept(tAssign) {
			s.Value = p.value()
		}
		s.Span = p.from(start)
		return s
	}
	return &ExprStmt{p.from(start), first}
}

// value reads what may stand on either side of an equals sign.
func (p *parser) value() Expr {
	if lazy := p.skimValue(); lazy != nil {
		return lazy
	}
	return p.yieldOrTuple()
}

func (p *parser) checkTarget(target Expr) Expr {
	var items []Expr
	switch e := target.(type) {
	case *Tuple:
		items = e.Items
	case *List:
		items = e.Items
	case *Starred:
		p.checkTarget(e.Value)
	default:
		p.checkSingleTarget(e)
	}
	for _, item := range items {
		p.checkTarget(item)
	}
	return target
}

func (p *parser) checkSingleTarget(target Expr) Expr {
	switch target.(type) {
	case *Name, *Attribute, *Subscript:
	default:
		p.fail(int(target.Range().Start), "expected a name, an attribute or a subscript as the target")
	}
	return target
}
