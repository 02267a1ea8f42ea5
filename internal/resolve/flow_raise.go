package resolve

import (
	"cmp"
	"slices"

	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// raiseSite is a statement that may raise or, if there is no doubt, does.
type raiseSite struct {
	at            point
	exception     *Class // nil if it could be anything
	noImportError bool   // though its class is unknown
	doubt         *Doubt
}

// How far the search for exceptions follows calls, and the imports of installed modules.
const (
	callsSearched   = 3
	importsSearched = 2
)

// raiseSearch finds what may raise in some statements, in order and up to the first that is sure to.
type raiseSearch struct {
	importsOnly bool // nothing but an ImportError would be caught
	modulesOnly bool // look at nothing but raise statements, and whether imported modules exist
	inImported  bool // this is the top level of one of the project's modules, which the statement imports
	calls       int
	imports     int
}

func certain(raises []raiseSite) bool { return len(raises) > 0 && raises[len(raises)-1].doubt == nil }

// uncertain marks raise sites that may not be reached.
func uncertain(raises []raiseSite, doubt *Doubt) []raiseSite {
	for i := range raises {
		raises[i].doubt = cmp.Or(raises[i].doubt, doubt)
	}
	return raises
}

// movedTo places the raise sites of a called function or an imported module at the statement that led there.
func movedTo(at point, raises []raiseSite) []raiseSite {
	raises = slices.Clone(raises)
	for i := range raises {
		raises[i].at = at
	}
	return raises
}

func (s raiseSearch) inArm(f *frame, arm *scope.Arm) (raises []raiseSite) {
	var mayHaveLeft *Doubt
	for stmt, c := range arm.Steps() {
		at := point{f, arm, stmt.Range().Start}
		if !f.module.analysis.spend(1) {
			return append(raises, raiseSite{at: at, doubt: exhausted.doubt})
		}
		if c == nil {
			raises = append(raises, uncertain(s.inStatement(at, stmt), mayHaveLeft)...)
		} else if s.looksInto(f, c) {
			raises = append(raises, uncertain(s.inCompound(at, c), mayHaveLeft)...)
		}
		if s.inImported && !s.importsOnly { // once anything else may be raised, only imports can tell more
			s.importsOnly = slices.ContainsFunc(raises, func(h raiseSite) bool { return h.exception == nil })
		}
		if certain(raises) || isNode[*syntax.Return](stmt) {
			break
		}
		if c != nil && c.Holds&scope.Jump != 0 {
			ends := f.through(c, walk{follow: scope.Jump, until: arm.End})
			if !ends.completes {
				break
			}
			if len(ends.exits) > 0 {
				mayHaveLeft = cmp.Or(ends.doubt, circular.doubt)
			}
		}
	}
	return raises
}

// onlyLoads reports whether, besides imports and raise statements, only the calls that load modules matter.
func (s raiseSearch) onlyLoads() bool { return s.inImported && s.importsOnly }

func (s raiseSearch) looksInto(f *frame, c *scope.Compound) bool {
	switch {
	case c.Holds&(scope.Import|scope.Raise) != 0:
		return true
	case s.onlyLoads():
		return scope.Has([]syntax.Stmt{c.Stmt}, func(stmt syntax.Stmt) bool { return f.pointAt(stmt.Range().Start).loadingCall(stmt) != nil })
	}
	return !s.modulesOnly
}

func (s raiseSearch) inCompound(at point, c *scope.Compound) (raises []raiseSite) {
	f := at.frame
	then := func(more []raiseSite, doubt *Doubt) {
		if !certain(raises) {
			raises = append(raises, uncertain(more, doubt)...)
		}
	}
	switch stmt := c.Stmt.(type) {
	case *syntax.For, *syntax.While:
		if over, ok := stmt.(*syntax.For); ok {
			then(s.inExpr(at, over.Iter), nil)
		}
		l := f.unrolled(c)
		for _, pass := range l.passes {
			then(s.inArm(pass, c.Arms[0]), l.doubt)
		}
	case *syntax.Try, *syntax.With:
		if with, ok := stmt.(*syntax.With); ok && len(at.catchers(with)) == 0 {
			for _, item := range with.Items {
				then(s.inExpr(at, item.Context), nil)
			}
		}
		t := new(attempt)
		catchers := f.head(c).catchers(c.Stmt)
		t.caught = make([][]raiseSite, len(catchers))
		inBody := s.inArm(f, c.Arms[0])
		for _, h := range inBody {
			t.route(h, catchers)
		}
		then(t.escaping, nil)
		if success, handlers := clausesOf(c); handlers != nil {
			for i, handler := range handlers {
				if len(t.caught[i]) > 0 {
					then(s.inArm(f, handler), t.doubt)
				}
			}
			if !certain(inBody) {
				then(s.inArm(f, success), t.doubt)
			}
		}
	default:
		if branch, ok := stmt.(*syntax.If); ok {
			then(s.inExpr(at, branch.Test), nil)
		}
		taken := f.branches(c)
		for _, arm := range taken.arms {
			then(s.inArm(f, arm), taken.doubt)
		}
	}
	return raises
}

func (s raiseSearch) inStatement(at point, stmt syntax.Stmt) []raiseSite {
	switch stmt := stmt.(type) {
	case *syntax.Import:
		return s.inImport(at, stmt)
	case *syntax.ImportFrom:
		return s.inImportFrom(at, stmt)
	case *syntax.Raise:
		if r, ok := at.raisedBy(stmt).(*raised); ok {
			return []raiseSite{{at: at, exception: r.exception}}
		}
		return []raiseSite{{at: at}}
	}
	if s.modulesOnly {
		return nil
	}
	if s.onlyLoads() && !isNode[*syntax.ClassDef](stmt) {
		if call := at.loadingCall(stmt); call != nil {
			return s.inCall(at, call)
		}
		return nil
	}
	switch stmt := stmt.(type) {
	case *syntax.Assign:
		raises := s.inExpr(at, stmt.Value)
		if !s.importsOnly && !certain(raises) && slices.ContainsFunc(stmt.Targets, func(e syntax.Expr) bool { return !isNode[*syntax.Name](e) }) {
			raises = append(raises, raiseSite{at: at, noImportError: true, doubt: at.mayRaise(stmt)})
		}
		return raises
	case *syntax.AnnAssign:
		return s.inExpr(at, stmt.Value)
	case *syntax.AugAssign:
		raises := s.inExpr(at, stmt.Value)
		if !s.importsOnly && !certain(raises) {
			raises = append(raises, at.raiseSitesOf(at.augmented(stmt, at.eval(stmt.Target)), stmt.Value)...)
		}
		return raises
	case *syntax.Delete: // it raises what reading the target would
		return s.inExpr(at, &syntax.Tuple{Span: stmt.Span, Items: stmt.Targets})
	case *syntax.ExprStmt:
		return s.inExpr(at, stmt.Value)
	case *syntax.Return:
		return s.inExpr(at, stmt.Value)
	case *syntax.Assert:
		raises := s.inExpr(at, stmt.Test)
		if holds := at.decide(stmt.Test); !holds.is(true) && !certain(raises) {
			raises = append(raises, raiseSite{at: at, exception: at.analysis().builtin("AssertionError"), doubt: holds.doubt})
		}
		return raises
	case *syntax.ClassDef:
		return s.inClass(at, stmt)
	}
	return nil
}

func (s raiseSearch) inClass(at point, def *syntax.ClassDef) (raises []raiseSite) {
	if s.inImported && !s.importsOnly || scope.Has(def.Body, isImport) {
		if made := at.classStatement(def); made != nil {
			raises = movedTo(at, s.inArm(made.body, made.body.index.Top))
		}
	}
	if s.importsOnly || certain(raises) {
		return raises
	}
	for _, arg := range def.Args {
		if raises = append(raises, s.inExpr(at, arg.Value)...); certain(raises) {
			return raises
		}
	}
	if made := at.classStatement(def); made != nil && (made.class.Failure != nil || made.class.guessed() != nil) {
		raises = append(raises, raiseSite{at: at, exception: made.class.exception(), doubt: made.class.guessed()})
	}
	return raises
}

func isImport(stmt syntax.Stmt) bool {
	return isNode[*syntax.Import](stmt) || isNode[*syntax.ImportFrom](stmt)
}

func (at point) mayRaise(node syntax.Node) *Doubt {
	return at.runTimeDoubt(Branch, node, "raises")
}

// inExpr finds the raise sites of an expression, its operands first.
func (s raiseSearch) inExpr(at point, e syntax.Expr) (raises []raiseSite) {
	if e == nil || s.modulesOnly || s.onlyLoads() {
		return nil
	}
	e = syntax.Force(e)
	if isNode[*syntax.Lambda](e) {
		return nil
	}
	if isNode[*syntax.Comprehension](e) {
		return []raiseSite{{at: at, noImportError: true, doubt: at.mayRaise(e)}}
	}
	shortCircuits := isNode[*syntax.BoolOp](e) || isNode[*syntax.IfExp](e)
	syntax.Inspect(e, func(n syntax.Node) bool {
		if operand, ok := n.(syntax.Expr); ok && operand != e && !certain(raises) {
			inner := s.inExpr(at, operand)
			if shortCircuits && len(inner) > 0 {
				inner = uncertain(inner, at.mayRaise(operand))
			}
			raises = append(raises, inner...)
		}
		return n == e
	})
	if certain(raises) {
		return raises
	}
	switch e := e.(type) {
	case *syntax.Call:
		return append(raises, s.inCall(at, e)...)
	case *syntax.Name, *syntax.Attribute, *syntax.Subscript, *syntax.Unary, *syntax.Binary, *syntax.Compare:
		if !s.importsOnly && !at.isRecordedGlobal(e) {
			return append(raises, at.raiseSitesOf(at.eval(e), e)...)
		}
	}
	return raises
}

// isRecordedGlobal reports whether e reads a global that a module of the library is sure to have, whatever its value.
func (at point) isRecordedGlobal(e syntax.Expr) bool {
	attribute, ok := e.(*syntax.Attribute)
	if !ok {
		return false
	}
	m, ok := at.eval(attribute.Value).(*Module)
	return ok && m.hasRecordedGlobal(attribute.Attr.Name)
}

// raiseSitesOf reads from the result of an operation whether it raised.
func (at point) raiseSitesOf(result value, e syntax.Expr) (raises []raiseSite) {
	replace(result, func(v value) value {
		if r, ok := v.(*raised); ok {
			h := raiseSite{at: at, exception: r.exception}
			if is[*choice](result) {
				h.doubt = at.mayRaise(e)
			}
			raises = append(raises, h)
		} else if is[*unknown](v) && !isNode[*syntax.Name](e) {
			raises = append(raises, raiseSite{at: at, noImportError: true, doubt: at.mayRaise(e)})
		}
		return v
	})
	return raises
}

func (s raiseSearch) inCall(at point, e *syntax.Call) []raiseSite {
	callee := settle(at.eval(e.Func))
	p, _ := callee.(*partial)
	if p != nil {
		callee = p.callee
	}
	given := func() *call { // most callees are unknown, or aren't entered
		if p != nil {
			return at.arguments(e, e.Args).after(p)
		}
		return at.arguments(e, e.Args)
	}
	switch callee := callee.(type) {
	case *function:
		if callee.at.frame.module.inLibrary || callee.suspends() {
			break
		}
		if s.calls > 0 && callee.def != nil {
			if f, _ := given().frameOf(callee); f != nil {
				s.calls--
				return movedTo(at, s.inArm(f, f.index.Top))
			}
		}
		return []raiseSite{{at: at, noImportError: s.inImported, doubt: at.mayRaise(e)}}
	case *builtin:
		if callee.importsByName() {
			return s.ofModule(at, given().importedModule(), e)
		}
		if callee.model != nil {
			return at.raiseSitesOf(given().on(callee), e)
		}
	case *Class:
		if made := given().on(callee); !is[*instance](made) {
			return at.raiseSitesOf(made, e)
		}
	default:
		return []raiseSite{{at: at, noImportError: s.inImported, doubt: at.mayRaise(e)}}
	}
	return []raiseSite{{at: at, noImportError: true, doubt: at.mayRaise(e)}}
}

// raisedBy evaluates a raise statement.
func (at point) raisedBy(stmt *syntax.Raise) value {
	class := at.classRaisedBy(stmt)
	if class == nil {
		return at.unknown(stmt)
	}
	var message str
	if call, ok := stmt.Exception.(*syntax.Call); ok && len(call.Args) == 1 && call.Args[0].Stars == 0 && class.printsItsArgument() {
		message, _ = at.eval(call.Args[0].Value).(str)
	}
	return &raised{class, string(message), at.doubt(Computed, stmt, at.quote(stmt)+" is reached")}
}

// classRaisedBy returns the class that a raise statement names; nil if it names none that is known.
func (at point) classRaisedBy(stmt *syntax.Raise) (class *Class) {
	exception := stmt.Exception
	if call, ok := exception.(*syntax.Call); ok {
		exception = call.Func
	}
	if exception != nil {
		class, _ = at.eval(exception).(*Class)
	}
	return class
}

// printsItsArgument reports whether str() of such an exception is the one string that it is made with.
func (c *Class) printsItsArgument() bool {
	for _, method := range []string{"__init__", "__str__"} {
		if provider, _ := c.provider(method); provider == nil || !provider.inLibrary() {
			return false
		}
	}
	return !c.inherits("builtins.KeyError") && c.guessed() == nil
}

// raises is the result of an operation that Python refuses.
func (at point) raises(exception string, node syntax.Node, what string) value {
	return &raised{exception: at.analysis().builtin(exception), doubt: at.doubt(Computed, node, what)}
}
