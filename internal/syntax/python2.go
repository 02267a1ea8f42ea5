package syntax

import "strings"

const printMessage = "the print statement is Python 2 syntax; call print()"

// printStatement reads Python 2's print as its expressions, and reports it. Tutorials are full of it, and as a
// bad statement it would put the code around it in doubt. It returns nil if the rest can't be read either.
func (p *parser) printStatement() Stmt {
	start, s := p.start, &ExprStmt{}
	if !p.guess(func() { p.next(); s.Value = p.optionalTuple() }) {
		return nil
	}
	s.Span = p.from(start)
	p.errors = append(p.errors, p.file.errorAt(start, printMessage))
	return s
}

// IsPython2 reports whether the error is about syntax that only Python 2 accepts.
func (e *Error) IsPython2() bool { return strings.Contains(e.Message, "Python 2 syntax") }

// IsPrint reports whether the error is about a print statement, which is in the tree all the same.
func (e *Error) IsPrint() bool { return e.Message == printMessage }
