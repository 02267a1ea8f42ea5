package syntax

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// Token is a piece of text, classified for highlighting.
type Token struct {
	Span
	Kind TokenKind
}

// TokenKind is the coarse class of a token.
type TokenKind uint8

// The kinds of token. Soft keywords are names, and an f-string is one string, fields and all.
const (
	KeywordToken TokenKind = iota
	NameToken
	NumberToken
	StringToken
	CommentToken
	OperatorToken
)

// Tokens splits any fragment of Python into tokens, leaving out white space. A string that is never closed
// runs to the end of its line or, with triple quotes, of the text. A stray character is an operator.
func Tokens(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for i := 0; i < len(text); {
			if isBlank(text[i]) || isLineEnd(text[i]) {
				i++
				continue
			}
			class, end := coarseToken(text, i)
			if !yield(Token{spanOf(i, end), class}) {
				return
			}
			i = end
		}
	}
}

func coarseToken(text string, i int) (class TokenKind, end int) {
	if text[i] == '#' {
		return CommentToken, endOfLine(text, i)
	}
	k, end := scanToken(text, i)
	switch {
	case k == tName || k == tWideName:
		return NameToken, end
	case k >= tFalse:
		return KeywordToken, end
	case k == tString || k == tOpenString:
		return StringToken, end
	case k >= tInt && k <= tBadNumber:
		return NumberToken, end
	}
	return OperatorToken, end
}

// kind is the exact class of a token.
type kind uint8

const (
	tEOF kind = iota
	tNewline
	tStray      // a character that starts no token
	tOpenString // a string that is never closed
	tString
	tName
	tWideName // with characters outside ASCII; the parser sees it as a tName
	tInt
	tFloat
	tImaginary
	tBadNumber

	tLParen
	tLBracket
	tLBrace
	tRParen
	tRBracket
	tRBrace
	tComma
	tColon
	tSemicolon
	tDot
	tEllipsis
	tAssign
	tAugAssign
	tWalrus
	tArrow
	tBang

	// From here to tGtE the order is that of Op.
	tPlus
	tMinus
	tStar
	tAt
	tSlash
	tSlashSlash
	tPercent
	tStarStar
	tLShift
	tRShift
	tPipe
	tCaret
	tAmpersand
	tTilde
	_
	_
	_
	tEq
	tNotEq
	tLt
	tLtE
	tGt
	tGtE

	tFalse // the first keyword
	tNone
	tTrue
	tAnd
	tAs
	tAssert
	tAsync
	tAwait
	tBreak
	tClass
	tContinue
	tDef
	tDel
	tElif
	tElse
	tExcept
	tFinally
	tFor
	tFrom
	tGlobal
	tIf
	tImport
	tIn
	tIs
	tLambda
	tNonlocal
	tNot
	tOr
	tPass
	tRaise
	tReturn
	tTry
	tWhile
	tWith
	tYield
)

func (k kind) op() Op { return Op(k - tPlus) }

func keywordKind(word string) kind {
	switch word {
	case "False":
		return tFalse
	case "None":
		return tNone
	case "True":
		return tTrue
	case "and":
		return tAnd
	case "as":
		return tAs
	case "assert":
		return tAssert
	case "async":
		return tAsync
	case "await":
		return tAwait
	case "break":
		return tBreak
	case "class":
		return tClass
	case "continue":
		return tContinue
	case "def":
		return tDef
	case "del":
		return tDel
	case "elif":
		return tElif
	case "else":
		return tElse
	case "except":
		return tExcept
	case "finally":
		return tFinally
	case "for":
		return tFor
	case "from":
		return tFrom
	case "global":
		return tGlobal
	case "if":
		return tIf
	case "import":
		return tImport
	case "in":
		return tIn
	case "is":
		return tIs
	case "lambda":
		return tLambda
	case "nonlocal":
		return tNonlocal
	case "not":
		return tNot
	case "or":
		return tOr
	case "pass":
		return tPass
	case "raise":
		return tRaise
	case "return":
		return tReturn
	case "try":
		return tTry
	case "while":
		return tWhile
	case "with":
		return tWith
	case "yield":
		return tYield
	}
	return tName
}

// scanToken reads the token at i, which is no white space or comment.
func scanToken(text string, i int) (k kind, end int) {
	switch c := text[i]; {
	case isDigit(c) || c == '.' && isDigit(byteAt(text, i+1)):
		return scanNumber(text, i)
	case IsWordByte(c):
		return scanWord(text, i)
	case isQuote(c):
		return scanStringToken(text, i)
	}
	return scanOperator(text, i)
}

func scanWord(text string, start int) (k kind, end int) {
	var bits byte
	for end = start; end < len(text) && IsWordByte(text[end]); end++ {
		bits |= text[end]
	}
	switch {
	case bits >= utf8.RuneSelf:
		return scanWideWord(text, start, end)
	case end-start <= 2 && isQuote(byteAt(text, end)) && quotingAt(text, end).form != 0:
		return scanStringToken(text, end)
	}
	return keywordKind(text[start:end]), end
}

func scanWideWord(text string, start, limit int) (k kind, end int) {
	if n := NameLength(text[start:limit]); n > 0 {
		if k = keywordKind(text[start : start+n]); k == tName {
			k = tWideName
		}
		return k, start + n
	}
	_, size := utf8.DecodeRuneInString(text[start:])
	return tStray, start + size
}

func scanStringToken(text string, quote int) (k kind, end int) {
	s := skimmer{text: text}
	if end, ok := s.skipString(quote); ok {
		return tString, end
	}
	if quotingAt(text, quote).triple {
		return tOpenString, len(text)
	}
	return tOpenString, endOfLine(text, quote)
}

func scanNumber(text string, start int) (k kind, end int) {
	k, end = scanDigits(text, start)
	rest := end
	for IsWordByte(byteAt(text, rest)) && text[rest] < utf8.RuneSelf {
		rest++
	}
	if rest == end {
		return k, end
	}
	// "1if x else 2" is still allowed.
	for _, word := range [...]string{"and", "else", "for", "if", "in", "is", "not", "or"} {
		if strings.HasPrefix(text[end:], word) {
			return k, end
		}
	}
	return tBadNumber, rest
}

func scanDigits(text string, start int) (k kind, end int) {
	if text[start] == '0' {
		var digits string
		switch byteAt(text, start+1) | 0x20 {
		case 'x':
			digits = "0123456789abcdefABCDEF"
		case 'o':
			digits = "01234567"
		case 'b':
			digits = "01"
		}
		if end = skipDigits(text, start+2, digits); end > start+2 {
			return tInt, end
		}
	}
	k, end = tInt, skipDecimals(text, start)
	if byteAt(text, end) == '.' {
		k, end = tFloat, skipDecimals(text, end+1)
	}
	if byteAt(text, end)|0x20 == 'e' {
		exponent := end + 1
		if c := byteAt(text, exponent); c == '+' || c == '-' {
			exponent++
		}
		if isDigit(byteAt(text, exponent)) {
			k, end = tFloat, skipDecimals(text, exponent)
		}
	}
	switch {
	case byteAt(text, end)|0x20 == 'j':
		return tImaginary, end + 1
	case k == tInt && text[start] == '0' && strings.Trim(text[start:end], "0_") != "":
		return tBadNumber, end
	}
	return k, end
}

// skipDigits steps over digits, each of which may follow an underscore.
func skipDigits(text string, i int, digits string) int {
	for {
		next := i
		if byteAt(text, next) == '_' {
			next++
		}
		if strings.IndexByte(digits, byteAt(text, next)) < 0 {
			return i
		}
		i = next + 1
	}
}

func skipDecimals(text string, i int) int {
	for isDigit(byteAt(text, i)) {
		i++
		if byteAt(text, i) == '_' && isDigit(byteAt(text, i+1)) {
			i++
		}
	}
	return i
}

// oneByteKinds gives the kind of each operator's first character.
var oneByteKinds = [utf8.RuneSelf]kind{
	'(': tLParen, '[': tLBracket, '{': tLBrace, ')': tRParen, ']': tRBracket, '}': tRBrace,
	',': tComma, ':': tColon, ';': tSemicolon, '.': tDot, '=': tAssign, '!': tBang,
	'+': tPlus, '-': tMinus, '*': tStar, '@': tAt, '/': tSlash, '%': tPercent,
	'|': tPipe, '^': tCaret, '&': tAmpersand, '~': tTilde, '<': tLt, '>': tGt,
}

func scanOperator(text string, i int) (k kind, end int) {
	k, end = oneByteKinds[text[i]], i+1
	switch {
	case k == tEOF:
		return tStray, end
	case k <= tComma:
		return k, end
	case strings.HasPrefix(text[i:], "..."):
		return tEllipsis, i + 3
	}
	switch text[i:min(i+2, len(text))] {
	case ":=":
		return tWalrus, i + 2
	case "->":
		return tArrow, i + 2
	case "==":
		return tEq, i + 2
	case "!=":
		return tNotEq, i + 2
	case "<=":
		return tLtE, i + 2
	case ">=":
		return tGtE, i + 2
	case "**":
		k, end = tStarStar, i+2
	case "//":
		k, end = tSlashSlash, i+2
	case "<<":
		k, end = tLShift, i+2
	case ">>":
		k, end = tRShift, i+2
	}
	if k >= tPlus && k <= tAmpersand && byteAt(text, end) == '=' {
		return tAugAssign, end + 1
	}
	return k, end
}

func spanOf(start, end int) Span { return Span{Pos(start), Pos(end)} }
