package syntax

// Nodes are built with literals whose fields are in the order of the text, with the span last:
// Go makes the calls in a literal from left to right.

// rule is a rule of the grammar that gives an expression.
type rule func(*parser) Expr

func (p *parser) startsExpr() bool {
	switch p.tok {
	case tName, tString, tInt, tFloat, tImaginary, tLParen, tLBracket, tLBrace, tEllipsis,
		tPlus, tMinus, tTilde, tStar, tNone, tTrue, tFalse, tNot, tLambda, tAwait:
		return true
	}
	return false
}

// tuple reads one item or, if a comma follows, a tuple without brackets.
func (p *parser) tuple(item rule) Expr {
	if data := p.skimData(false); data != nil {
		return data
	}
	start := p.start
	first := item(p)
	if p.tok != tComma {
		return first
	}
	mark := len(p.exprs)
	p.exprs.push(first)
	for p.accept(tComma) && p.startsExpr() {
		p.exprs.push(item(p))
	}
	return &Tuple{p.from(start), p.exprs.take(mark)}
}

func (p *parser) optionalTuple() Expr {
	if !p.startsExpr() {
		return nil
	}
	return p.tuple((*parser).starOrExpr)
}

func (p *parser) yieldOrTuple() Expr {
	start := p.start
	switch {
	case !p.accept(tYield):
		return p.tuple((*parser).starOrExpr)
	case p.accept(tFrom):
		return &Yield{From: true, Value: p.expr(), Span: p.from(start)}
	}
	return &Yield{Value: p.optionalTuple(), Span: p.from(start)}
}

func (p *parser) starred(value rule) Expr {
	start := p.start
	p.next()
	return &Starred{Value: value(p), Span: p.from(start)}
}

func (p *parser) starOrExpr() Expr {
	if p.tok == tStar {
		return p.starred((*parser).operand)
	}
	return p.expr()
}

func (p *parser) starOrNamed() Expr {
	if p.tok == tStar {
		return p.starred((*parser).expr)
	}
	return p.namedExpr()
}

func (p *parser) starOrOperand() Expr {
	if p.tok == tStar {
		return p.starred((*parser).operand)
	}
	return p.operand()
}

func (p *parser) namedExpr() Expr {
	start := p.start
	e := p.expr()
	if p.tok != tWalrus {
		return e
	}
	target, ok := e.(*Name)
	if !ok || int(target.Start) != start {
		p.fail(start, "the target of := must be a plain name")
	}
	p.next()
	return &Named{Target: target, Value: p.expr(), Span: p.from(start)}
}

// expr reads a whole expression, short of a tuple or an assignment expression.
func (p *parser) expr() (e Expr) {
	start := p.start
	p.descend()
	if p.accept(tLambda) {
		params := p.parameters(tColon)
		p.expect(tColon, "',' or ':'")
		e = &Lambda{Params: params, Body: p.expr(), Span: p.from(start)}
	} else if e = p.binary(orLevel); p.accept(tIf) {
		test := p.binary(orLevel)
		p.expect(tElse, "'else'")
		e = &IfExp{Then: e, Test: test, Else: p.expr(), Span: p.from(start)}
	}
	p.ascend()
	return e
}

// level is how tightly an operator binds.
type level uint8

const (
	orLevel level = iota + 1
	andLevel
	notLevel
	compareLevel
	bitOrLevel
	bitXorLevel
	bitAndLevel
	shiftLevel
	sumLevel
	productLevel
	signLevel
	powerLevel
)

// infixLevels holds the level of each token that can stand between two operands.
var infixLevels = [tYield + 1]level{
	tOr: orLevel, tAnd: andLevel,
	tEq: compareLevel, tNotEq: compareLevel, tLt: compareLevel, tLtE: compareLevel, tGt: compareLevel,
	tGtE: compareLevel, tIs: compareLevel, tIn: compareLevel, tNot: compareLevel,
	tPipe: bitOrLevel, tCaret: bitXorLevel, tAmpersand: bitAndLevel, tLShift: shiftLevel, tRShift: shiftLevel,
	tPlus: sumLevel, tMinus: sumLevel,
	tStar: productLevel, tAt: productLevel, tSlash: productLevel, tSlashSlash: productLevel, tPercent: productLevel,
	tStarStar: powerLevel,
}

// operand reads what can be compared.
func (p *parser) operand() Expr { return p.binary(bitOrLevel) }

// binary reads operations that bind at least as tightly as lowest.
func (p *parser) binary(lowest level) Expr {
	start, outer := p.start, p.startChain()
	e := p.unary(lowest)
	for infixLevels[p.tok] >= lowest {
		p.link()
		switch own := infixLevels[p.tok]; own {
		case orLevel, andLevel:
			e = p.boolOp(start, e)
		case compareLevel:
			e = p.compare(start, e)
		default:
			op := p.tok.op()
			p.next()
			// The right of ** may have a sign, and may be a power itself.
			e = &Binary{Op: op, Left: e, Right: p.below(min(own+1, signLevel)), Span: p.from(start)}
		}
	}
	p.endChain(outer)
	return e
}

// below is binary, one level down the tree.
func (p *parser) below(lowest level) Expr {
	p.descend()
	e := p.binary(lowest)
	p.ascend()
	return e
}

func (p *parser) unary(lowest level) Expr {
	start := p.start
	switch k := p.tok; {
	case k == tNot && lowest <= notLevel:
		p.next()
		return &Unary{Op: Not, Value: p.below(notLevel), Span: p.from(start)}
	case k == tPlus || k == tMinus || k == tTilde:
		p.next()
		return &Unary{Op: k.op(), Value: p.below(signLevel), Span: p.from(start)}
	case k == tAwait:
		p.next()
		return &Await{Value: p.primary(), Span: p.from(start)}
	}
	return p.primary()
}

func (p *parser) boolOp(start int, first Expr) Expr {
	k, op, mark := p.tok, Or, len(p.exprs)
	if k == tAnd {
		op = And
	}
	p.exprs.push(first)
	for p.accept(k) {
		p.exprs.push(p.below(infixLevels[k] + 1))
	}
	return &BoolOp{p.from(start), op, p.exprs.take(mark)}
}

func (p *parser) compare(start int, first Expr) Expr {
	var ops []Op
	mark := len(p.exprs)
	p.exprs.push(first)
	for infixLevels[p.tok] == compareLevel {
		ops = append(ops, p.comparison())
		p.exprs.push(p.below(bitOrLevel))
	}
	return &Compare{p.from(start), ops, p.exprs.take(mark)}
}

func (p *parser) comparison() Op {
	k := p.tok
	p.next()
	switch {
	case k == tIn:
		return In
	case k == tNot:
		p.expect(tIn, "'in'")
		return NotIn
	case k != tIs:
		return k.op()
	case p.accept(tNot):
		return IsNot
	}
	return Is
}

// primary reads an atom with its attributes, calls and subscripts. It goes on with binary's chain.
func (p *parser) primary() Expr {
	start := p.start
	for e := p.atom(); ; p.link() {
		switch p.tok {
		case tDot:
			p.next()
			e = p.attributes.new(Attribute{Value: e, Attr: p.ident(), Span: p.from(start)})
		case tLParen:
			e = p.calls.new(Call{Func: e, Args: p.arguments(true), Span: p.from(start)})
		case tLBracket:
			e = &Subscript{Value: e, Index: p.index(), Span: p.from(start)}
		default:
			return e
		}
	}
}

// arguments reads the brackets of a call or of a class statement.
func (p *parser) arguments(inCall bool) []Arg {
	open, mark := p.start, len(p.args)
	keywords, unpacked := false, false
	p.openBracket()
	for more := p.tok != tRParen; more; more = p.more(tRParen) {
		start := p.start
		arg := Arg{Stars: p.stars()}
		if arg.Stars == 0 {
			arg.Keyword = p.keyword()
		}
		if arg.Stars > 0 || arg.Keyword != "" {
			arg.Value = p.expr()
		} else {
			arg.Value = p.namedExpr()
		}
		arg.Span = p.from(start)
		switch named := arg.Keyword != "" || arg.Stars == 2; {
		case named:
			keywords, unpacked = true, unpacked || arg.Stars == 2
		case unpacked || keywords && arg.Stars == 0:
			p.fail(start, "a positional argument follows a keyword argument")
		case p.atComprehension() && inCall && len(p.args) == mark:
			if arg.Stars == 1 {
				arg.Value = &Starred{arg.Span, arg.Value}
			}
			generator := p.comprehension(open, GeneratorExp, DictItem{Value: arg.Value}, tRParen)
			return []Arg{{Span: generator.Range(), Value: generator}}
		}
		p.args.push(arg)
	}
	p.close(tRParen)
	return p.args.take(mark)
}

// keyword reads "name=", if that comes next.
func (p *parser) keyword() string {
	if p.tok != tName {
		return ""
	}
	// Most names are seen to be no keyword without lexing ahead.
	if c := byteAt(p.text, p.end); c == ',' || c == ')' || c == '.' || c == '(' || p.peek() != tAssign {
		return ""
	}
	name := p.ident().Name
	p.next()
	return name
}

func (p *parser) index() Expr {
	p.openBracket()
	start := p.start
	index := p.slice()
	if _, starred := index.(*Starred); starred || p.tok == tComma {
		mark := len(p.exprs)
		for p.exprs.push(index); p.more(tRBracket); {
			p.exprs.push(p.slice())
		}
		index = &Tuple{p.from(start), p.exprs.take(mark)}
	}
	p.close(tRBracket)
	return index
}

func (p *parser) slice() Expr {
	start := p.start
	var lower Expr
	if p.tok != tColon {
		if lower = p.starOrNamed(); p.tok != tColon {
			return lower
		}
		p.checkPlain(start, lower)
	}
	s := &Slice{Lower: lower}
	if p.next(); p.startsExpr() {
		s.Upper = p.expr()
	}
	if p.accept(tColon) && p.startsExpr() {
		s.Step = p.expr()
	}
	s.Span = p.from(start)
	return s
}

// checkPlain refuses *a, or a:=b without brackets, before the colon of a slice or a dict item.
func (p *parser) checkPlain(start int, e Expr) {
	switch e.(type) {
	case *Starred, *Named:
		if int(e.Range().Start) == start {
			p.expected("','")
		}
	}
}
