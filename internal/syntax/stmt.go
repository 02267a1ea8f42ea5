package syntax

// Stmt is a statement. Its span starts at its first decorator, if it has any, and ends with its last token.
type Stmt interface {
	Node
	stmt()
}

// ClassDef is a class statement.
type ClassDef struct {
	Span
	Keyword    Pos // of the word "class"
	Decorators []Expr
	Name       Ident
	TypeParams []TypeParam
	Args       []Arg // bases and keywords, as written
	Parens     Span  // around Args, brackets included; empty if there are none
	Body       []Stmt

	derived derivedList
}

// FuncDef is a def statement. Its signature and body are skimmed, and parsed by the first call
// of Signature or Body.
type FuncDef struct {
	Span
	Decorators []Expr
	Name       Ident
	BodySpan   Span
	Keyword    Pos // of the word "def", or of "async"
	Async      bool
	Mentions   Mentions

	blocks  uint8 // how many enclose the def
	depth   int32
	colon   Pos // zero if it wasn't skimmed
	file    *File
	derived derivedList // the signature and the body too
}

// Mentions is the set of telling words that a body holds outside strings and comments.
// The fields of an f-string count as code.
type Mentions uint8

// The words that the skim looks for.
const (
	MentionsClass Mentions = 1 << iota
	MentionsSuper
	MentionsGlobal   // or globals
	MentionsNonASCII // any name that isn't ASCII, and so may be written in several ways
)

// Signature is what stands between the name of a function and its colon.
type Signature struct {
	Span
	TypeParams []TypeParam
	Params     []Param
	Returns    Expr // or nil
}

// Param is a parameter of a function or a lambda.
type Param struct {
	Name       Ident
	Kind       ParamKind
	Annotation Expr // or nil
	Default    Expr // or nil
}

// ParamKind says how an argument reaches a parameter.
type ParamKind uint8

// The kinds of parameter, in the order in which they can be written.
const (
	PositionalOnly ParamKind = iota
	PositionalOrKeyword
	VarPositional
	KeywordOnly
	VarKeyword
)

// TypeParam is T, *Ts or **P in the brackets after a name.
type TypeParam struct {
	Name    Ident
	Stars   int
	Bound   Expr // or nil
	Default Expr // or nil
}

// Assign is "a = b = value".
type Assign struct {
	Span
	Targets []Expr
	Value   Expr
}

// AugAssign is "target += value" and its like. Op leaves out the equals sign.
type AugAssign struct {
	Span
	Target Expr
	Op     Op
	Value  Expr
}

// AnnAssign is "target: annotation = value".
type AnnAssign struct {
	Span
	Target     Expr
	Annotation Expr
	Value      Expr // or nil
}

// TypeAlias is "type Name[T] = value".
type TypeAlias struct {
	Span
	Name       Ident
	TypeParams []TypeParam
	Value      Expr
}

// Import is "import a.b as c, d".
type Import struct {
	Span
	Lazy  bool
	Names []Alias
}

// ImportFrom is "from ..module import a as b". A star import has the one name "*".
type ImportFrom struct {
	Span
	Lazy   bool
	Level  int    // the number of leading dots
	Module string // dotted; empty in "from . import a"
	Names  []Alias
}

// Alias is one imported name.
type Alias struct {
	Span
	Name string // dotted in an Import
	As   string // or empty
}

// If is an if statement. An elif is an If that is the only statement of Else.
type If struct {
	Span
	Test Expr
	Body []Stmt
	Else []Stmt
}

// While is a while statement.
type While struct {
	Span
	Test Expr
	Body []Stmt
	Else []Stmt
}

// For is a for statement.
type For struct {
	Span
	Async  bool
	Target Expr
	Iter   Expr
	Body   []Stmt
	Else   []Stmt
}

// Try is a try statement; Star tells that its handlers are "except*".
type Try struct {
	Span
	Star     bool
	Body     []Stmt
	Handlers []Handler
	Else     []Stmt
	Finally  []Stmt
}

// Handler is an except clause.
type Handler struct {
	Span
	Type Expr  // or nil; "except A, B" is a Tuple
	Name Ident // or the zero Ident
	Body []Stmt
}

// With is a with statement.
type With struct {
	Span
	Async bool
	Items []WithItem
	Body  []Stmt
}

// WithItem is "context as target".
type WithItem struct {
	Context Expr
	Target  Expr // or nil
}

// Match is a match statement.
type Match struct {
	Span
	Subject Expr
	Cases   []Case
}

// Case is a case clause. A pattern is held as the expression that it looks like: a Name captures
// ("_" is the wildcard), a Call is a class pattern, a Binary with BitOr gives alternatives, Starred and
// a Dict item without a key take the rest, and "pattern as name" is a Named.
type Case struct {
	Span
	Pattern Expr
	Guard   Expr // or nil
	Body    []Stmt
}

// Return is a return statement.
type Return struct {
	Span
	Value Expr // or nil
}

// Raise is a raise statement.
type Raise struct {
	Span
	Exception Expr // or nil
	Cause     Expr // or nil
}

// Delete is a del statement.
type Delete struct {
	Span
	Targets []Expr
}

// Global is a global statement or, if Nonlocal is set, a nonlocal statement.
type Global struct {
	Span
	Nonlocal bool
	Names    []Ident
}

// Assert is an assert statement.
type Assert struct {
	Span
	Test    Expr
	Message Expr // or nil
}

// ExprStmt is an expression that stands as a statement.
type ExprStmt struct {
	Span
	Value Expr
}

// Pass is a pass statement.
type Pass struct{ Span }

// Break is a break statement.
type Break struct{ Span }

// Continue is a continue statement.
type Continue struct{ Span }

// BadStmt stands for text that could not be parsed, and that so may have bound any name in it.
type BadStmt struct {
	Span
	Err *Error
}

func (*ClassDef) stmt()   {}
func (*FuncDef) stmt()    {}
func (*Assign) stmt()     {}
func (*AugAssign) stmt()  {}
func (*AnnAssign) stmt()  {}
func (*TypeAlias) stmt()  {}
func (*Import) stmt()     {}
func (*ImportFrom) stmt() {}
func (*If) stmt()         {}
func (*While) stmt()      {}
func (*For) stmt()        {}
func (*Try) stmt()        {}
func (*With) stmt()       {}
func (*Match) stmt()      {}
func (*Return) stmt()     {}
func (*Raise) stmt()      {}
func (*Delete) stmt()     {}
func (*Global) stmt()     {}
func (*Assert) stmt()     {}
func (*ExprStmt) stmt()   {}
func (*Pass) stmt()       {}
func (*Break) stmt()      {}
func (*Continue) stmt()   {}
func (*BadStmt) stmt()    {}
