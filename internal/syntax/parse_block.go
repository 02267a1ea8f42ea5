package syntax

const inconsistentTabs = "inconsistent use of tabs and spaces in indentation"

// statements reads the lines that are indented more than parent. They should all stand at own.
func (p *parser) statements(parent, own indent, upTo int) []Stmt {
	mark := len(p.stmts)
	for p.line.indent.column > parent.column && p.line.start <= upTo {
		if len(p.errors) >= MaxErrors {
			p.stmts.push(p.giveUp())
			break
		}
		head := p.line
		failed := p.attempt(func() {
			p.checkIndent(own)
			p.statement()
		})
		if failed != nil {
			head.indent.column = min(head.indent.column, own.column)
			p.stmts.push(p.skipBadStatement(head, failed))
		}
	}
	return p.stmts.take(mark)
}

func (p *parser) checkIndent(own indent) {
	switch line := p.line.indent; {
	case line == own:
	case line.column == own.column || line.column > own.column && line.bytes <= own.bytes:
		p.fail(p.start, inconsistentTabs)
	case line.column > own.column:
		p.fail(p.start, "unexpected indent")
	default:
		p.fail(p.start, "unindent does not match any outer indentation level")
	}
}

// suite reads a colon and the statements that it introduces.
func (p *parser) suite() []Stmt {
	parent := p.line.indent
	p.expect(tColon, "':'")
	p.descend()
	var body []Stmt
	if p.accept(tNewline) {
		body = p.block(parent)
	} else {
		mark := len(p.stmts)
		p.simpleStatements()
		body = p.stmts.take(mark)
	}
	p.ascend()
	return body
}

func (p *parser) block(parent indent) []Stmt {
	if !p.indented(parent) {
		at := p.start
		if p.tok == tEOF {
			at = p.last
		}
		return []Stmt{p.badStatement(p.last, p.last, &failure{at: at, message: "expected an indented block"})}
	}
	p.blocks++
	body := p.statements(parent, p.line.indent, len(p.text))
	p.blocks--
	return body
}

// indented reports whether the current line opens a block under parent.
func (p *parser) indented(parent indent) bool {
	switch {
	case p.line.indent.column <= parent.column:
		return false
	case p.blocks >= MaxBlocks:
		p.failLimit("blocks are nested more than %d deep", MaxBlocks)
	case p.line.indent.bytes <= parent.bytes:
		p.report(p.start, inconsistentTabs)
	}
	return true
}

// statement reads a compound statement or a line of simple ones, and pushes them.
func (p *parser) statement() {
	if s := p.compound(); s != nil {
		p.stmts.push(s)
	} else {
		p.simpleStatements()
	}
}

func (p *parser) compound() Stmt {
	start, k := p.start, p.tok
	if k == tAsync {
		if k = p.peek(); k != tDef && k != tFor && k != tWith {
			p.next()
			p.expected("'def', 'for' or 'with'")
		}
	}
	switch k {
	case tAt:
		return p.decorated()
	case tDef:
		return p.funcDef(start, nil)
	case tClass:
		return p.classDef(start, nil)
	case tIf:
		return p.ifStatement()
	case tWhile:
		return p.whileStatement()
	case tFor:
		return p.forStatement()
	case tTry:
		return p.tryStatement()
	case tWith:
		return p.withStatement()
	case tName:
		if p.word() == "match" {
			return p.matchStatement()
		}
	}
	return nil
}

// atClause reports whether the current line is a clause k of the statement indented by own.
func (p *parser) atClause(k kind, own indent) bool {
	if p.tok != k || p.line.indent.column != own.column {
		return false
	}
	if p.line.indent != own {
		p.report(p.start, inconsistentTabs)
	}
	return true
}

// clause reads an else or finally clause, if there is one.
func (p *parser) clause(k kind, own indent) []Stmt {
	if !p.atClause(k, own) {
		return nil
	}
	p.next()
	return p.suite()
}

func (p *parser) ifStatement() Stmt {
	start, own := p.start, p.line.indent
	p.next()
	s := &If{Test: p.namedExpr(), Body: p.suite()}
	if p.atClause(tElif, own) {
		p.descend()
		s.Else = []Stmt{p.ifStatement()}
		p.ascend()
	} else {
		s.Else = p.clause(tElse, own)
	}
	s.Span = p.from(start)
	return s
}

func (p *parser) whileStatement() Stmt {
	start, own := p.start, p.line.indent
	p.next()
	return &While{Test: p.namedExpr(), Body: p.suite(), Else: p.clause(tElse, own), Span: p.from(start)}
}

func (p *parser) forStatement() Stmt {
	start, own := p.start, p.line.indent
	return &For{
		Async: p.accept(tAsync), Target: p.loopTarget(), Iter: p.tuple((*parser).starOrExpr),
		Body: p.suite(), Else: p.clause(tElse, own), Span: p.from(start),
	}
}

// loopTarget reads "for target in".
func (p *parser) loopTarget() Expr {
	p.expect(tFor, "'for'")
	target := p.checkTarget(p.tuple((*parser).starOrOperand))
	p.expect(tIn, "'in'")
	return target
}

func (p *parser) tryStatement() Stmt {
	start, own := p.start, p.line.indent
	p.next()
	s := &Try{Body: p.suite()}
	for p.atClause(tExcept, own) {
		at := p.start
		p.next()
		star := p.accept(tStar)
		if len(s.Handlers) > 0 && star != s.Star {
			p.fail(at, "a try statement can't have both 'except' and 'except*'")
		}
		s.Star = star
		s.Handlers = append(s.Handlers, p.handler(at, star))
	}
	if s.Handlers != nil {
		s.Else = p.clause(tElse, own)
	}
	if s.Finally = p.clause(tFinally, own); s.Handlers == nil && s.Finally == nil {
		p.report(p.start, "expected 'except' or 'finally'")
	}
	s.Span = p.from(start)
	return s
}

func (p *parser) handler(start int, star bool) (h Handler) {
	if p.tok != tColon || star {
		h.Type = p.tuple((*parser).expr)
		if p.accept(tAs) {
			h.Name = p.ident()
		}
	}
	h.Body = p.suite()
	h.Span = p.from(start)
	return h
}

func (p *parser) withStatement() Stmt {
	start := p.start
	s := &With{Async: p.accept(tAsync)}
	p.next()
	bracketed := p.tok == tLParen && p.guess(func() {
		p.openBracket()
		s.Items = p.withItems(tRParen)
		if p.expect(tRParen, "')'"); p.tok != tColon {
			p.expected("':'")
		}
	})
	if !bracketed {
		s.Items = p.withItems(tEOF)
	}
	s.Body = p.suite()
	s.Span = p.from(start)
	return s
}

func (p *parser) withItems(closer kind) (items []WithItem) {
	for more := true; more; more = p.more(closer) {
		item := WithItem{Context: p.expr()}
		if p.accept(tAs) {
			item.Target = p.checkTarget(p.starOrOperand())
		}
		items = append(items, item)
	}
	return items
}
