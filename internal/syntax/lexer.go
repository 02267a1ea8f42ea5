package syntax

// indent is the depth of a line, measured twice. Python insists that both measures order lines alike,
// so that the meaning doesn't depend on the width of a tab.
type indent struct {
	column int32 // with tab stops every 8 columns
	bytes  int32 // with a tab as 1
}

// alike reports whether both are only spaces or both only tabs, so that they can't be inconsistent.
func (a indent) alike(b indent) bool {
	return a.column == a.bytes && b.column == b.bytes || a.column == 8*a.bytes && b.column == 8*b.bytes
}

// lineHead is the start of a logical line.
type lineHead struct {
	start  int // of its first token, or the end of the text
	indent indent
}

// nextLine finds the first line from i on that is neither blank nor a comment.
func nextLine(text string, i int) lineHead {
	var depth, continued indent
	for i < len(text) {
		end := skipSpaces(text, i)
		depth.column += int32(end - i)
		depth.bytes += int32(end - i)
		i = end
		switch c := byteAt(text, i); {
		case c == '\n' || c == '\r' || c == '\f':
			depth, continued = indent{}, indent{}
			i++
		case c == '#':
			i = endOfLine(text, i)
		case c == '\t':
			depth = indent{depth.column/8*8 + 8, depth.bytes + 1}
			i++
		case c == '\\' && isLineEnd(byteAt(text, i+1)):
			if continued.column == 0 {
				continued = indent{depth.column, depth.column}
			}
			i = pastLineEnd(text, i+1)
		case continued.column > 0:
			return lineHead{i, continued}
		default:
			return lineHead{i, depth}
		}
	}
	return lineHead{start: len(text)}
}

// lexer is the parser's place in the text. It is a plain value: copying it back undoes a guess.
// There are no tokens for indentation; the parser compares line.indent instead.
type lexer struct {
	text       string
	tok        kind
	wide       bool // tok is a name that may need normalising
	start, end int  // of tok
	last       int  // the end of the token before it, not counting line ends
	open       int  // brackets
	line       lineHead
}

// startLine moves to the first token of a logical line.
func (l *lexer) startLine(line lineHead) {
	l.line, l.open = line, 0
	if line.start >= len(l.text) {
		l.tok, l.start, l.end = tEOF, len(l.text), len(l.text)
		l.line.indent = indent{-1, -1}
		return
	}
	l.scan(line.start)
}

// next moves to the next token.
func (l *lexer) next() {
	switch l.tok {
	case tNewline:
		l.startLine(nextLine(l.text, l.end))
		return
	case tLParen, tLBracket, tLBrace:
		l.open++
	case tRParen, tRBracket, tRBrace:
		l.open--
	}
	l.last = l.end
	l.scan(l.end)
}

// scan reads the first token from i on.
func (l *lexer) scan(i int) {
	text := l.text
	for i < len(text) {
		switch c := text[i]; {
		case isBlank(c):
			i++
		case c == '#':
			i = endOfLine(text, i)
		case isLineEnd(c):
			if l.open == 0 {
				l.tok, l.start, l.end = tNewline, i, i+1
				return
			}
			i = skipSpaces(text, i+1)
		case c == '\\' && isLineEnd(byteAt(text, i+1)):
			i = pastLineEnd(text, i+1)
		default:
			l.start = i
			l.tok, l.end = scanToken(text, i)
			if l.wide = l.tok == tWideName; l.wide {
				l.tok = tName
			}
			return
		}
	}
	l.tok, l.start, l.end = tNewline, i, i
	if l.open > 0 {
		l.tok = tEOF
	}
}

// peek returns the kind of the token after this one.
func (l *lexer) peek() kind {
	ahead := *l
	ahead.next()
	return ahead.tok
}

func (l *lexer) accept(k kind) bool {
	if l.tok != k {
		return false
	}
	l.next()
	return true
}

func (l *lexer) word() string { return l.text[l.start:l.end] }

// from returns the span from start to the last token read.
func (l *lexer) from(start int) Span { return spanOf(start, l.last) }
