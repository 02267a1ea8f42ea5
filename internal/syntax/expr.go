package syntax

import "sync/atomic"

// Expr is an expression. Parentheses leave no node, and lie outside the span unless they make a tuple
// or a generator.
type Expr interface {
	Node
	expr()
}

// Lazy is an expression that was only skimmed; Force parses it. It can stand only for the whole value
// of an assignment or of an expression statement, an annotation, or a function's decorator,
// and it never hides an assignment expression.
type Lazy struct {
	Span

	file   *File
	depth  int32
	forced atomic.Pointer[Expr]
}

// Name is a variable.
type Name struct {
	Span
	ID string
}

// Constant is None, True, False, "..." or a number.
type Constant struct {
	Span
	Kind ConstantKind
	Text string // as written
}

// ConstantKind tells the constants apart.
type ConstantKind uint8

// The kinds of constant.
const (
	None ConstantKind = iota
	True
	False
	Ellipsis
	Int
	Float
	Imaginary
)

// String is a string or bytes literal, or several side by side. Value decodes it.
type String struct {
	Span
	Bytes bool

	source string
}

// FString is an f-string or a t-string, with the literals beside it.
type FString struct {
	Span
	Template bool
	Parts    []FStringPart
}

// FStringPart is decoded text or, if Value is set, a replacement field.
type FStringPart struct {
	Text       string
	Value      Expr
	Conversion byte          // 'r', 's', 'a' or 0
	Format     []FStringPart // after the colon
}

// Attribute is "value.name".
type Attribute struct {
	Span
	Value Expr
	Attr  Ident
}

// Subscript is "value[index]"; several indexes are a Tuple.
type Subscript struct {
	Span
	Value Expr
	Index Expr
}

// Slice is "lower:upper:step"; each may be nil.
type Slice struct {
	Span
	Lower, Upper, Step Expr
}

// Call is a call.
type Call struct {
	Span
	Func Expr
	Args []Arg // in the order written
}

// Arg is an argument of a call or of a class statement. Its span covers all of its text,
// enclosing parentheses included.
type Arg struct {
	Span
	Keyword string // or empty
	Stars   int    // 1 for *value, 2 for **value
	Value   Expr
}

// Starred is "*value" in a display or a target.
type Starred struct {
	Span
	Value Expr
}

// Tuple is a tuple display.
type Tuple struct {
	Span
	Items []Expr
}

// List is a list display.
type List struct {
	Span
	Items []Expr
}

// Set is a set display.
type Set struct {
	Span
	Items []Expr
}

// Dict is a dict display.
type Dict struct {
	Span
	Items []DictItem
}

// DictItem is "key: value" or, with a nil Key, "**value".
type DictItem struct{ Key, Value Expr }

// Comprehension is a list, set or dict comprehension, or a generator expression.
type Comprehension struct {
	Span
	Kind    ComprehensionKind
	Key     Expr // only in a dict comprehension, and nil in {**each for ...}
	Value   Expr
	Clauses []Clause
}

// ComprehensionKind says what a comprehension builds.
type ComprehensionKind uint8

// The kinds of comprehension.
const (
	ListComp ComprehensionKind = iota
	SetComp
	DictComp
	GeneratorExp
)

// Clause is "for target in iter if a if b".
type Clause struct {
	Async  bool
	Target Expr
	Iter   Expr
	Ifs    []Expr
}

// Unary is "not x", "-x", "+x" or "~x".
type Unary struct {
	Span
	Op    Op
	Value Expr
}

// Binary is an arithmetic or bitwise operation.
type Binary struct {
	Span
	Op          Op
	Left, Right Expr
}

// BoolOp is a run of "and", or a run of "or".
type BoolOp struct {
	Span
	Op     Op
	Values []Expr
}

// Compare is a chain of comparisons: Ops[i] stands between Values[i] and Values[i+1].
type Compare struct {
	Span
	Ops    []Op
	Values []Expr
}

// Op is an operator.
type Op uint8

// The operators. Add and Sub serve as the unary signs too.
const (
	Add Op = iota
	Sub
	Mult
	MatMult
	Div
	FloorDiv
	Mod
	Pow
	LShift
	RShift
	BitOr
	BitXor
	BitAnd
	Invert
	Not
	And
	Or
	Eq
	NotEq
	Lt
	LtE
	Gt
	GtE
	Is
	IsNot
	In
	NotIn
)

// IfExp is "then if test else otherwise".
type IfExp struct {
	Span
	Test, Then, Else Expr
}

// Lambda is a lambda expression.
type Lambda struct {
	Span
	Params []Param
	Body   Expr
}

// Named is "target := value".
type Named struct {
	Span
	Target *Name
	Value  Expr
}

// Await is an await expression.
type Await struct {
	Span
	Value Expr
}

// Yield is "yield value" or "yield from value".
type Yield struct {
	Span
	From  bool
	Value Expr // or nil
}

// Data is a tuple, list, set or dict, longer than MaxData, with only constants and more displays inside.
// Its tree would take forty times the room of its text, and tell nothing about a class.
type Data struct{ Span }

// BadExpr is what forcing gives for text that can't be parsed.
type BadExpr struct {
	Span
	Err *Error
}

func (*Lazy) expr()          {}
func (*Name) expr()          {}
func (*Constant) expr()      {}
func (*String) expr()        {}
func (*FString) expr()       {}
func (*Attribute) expr()     {}
func (*Subscript) expr()     {}
func (*Slice) expr()         {}
func (*Call) expr()          {}
func (*Starred) expr()       {}
func (*Tuple) expr()         {}
func (*List) expr()          {}
func (*Set) expr()           {}
func (*Dict) expr()          {}
func (*Comprehension) expr() {}
func (*Unary) expr()         {}
func (*Binary) expr()        {}
func (*BoolOp) expr()        {}
func (*Compare) expr()       {}
func (*IfExp) expr()         {}
func (*Lambda) expr()        {}
func (*Named) expr()         {}
func (*Await) expr()         {}
func (*Yield) expr()         {}
func (*Data) expr()          {}
func (*BadExpr) expr()       {}
