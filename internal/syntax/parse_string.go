package syntax

import "strings"

// literalAt returns the quoting of the string token at start, and where its text starts.
func literalAt(text string, start int) (q quoting, inner int) {
	for !isQuote(text[start]) {
		start++
	}
	q = quotingAt(text, start)
	return q, start + q.width()
}

// stringLiterals reads the literals that stand side by side.
func (p *parser) stringLiterals() Expr {
	before := p.lexer
	first, _ := literalAt(p.text, p.start)
	fields := false
	for ; p.tok == tString; p.next() {
		q, _ := literalAt(p.text, p.start)
		if (q.form == 'b') != (first.form == 'b') || (q.form == 't') != (first.form == 't') {
			p.fail(p.start, "bytes, t-strings and other strings can't stand side by side")
		}
		fields = fields || q.hasFields()
	}
	if !fields {
		return p.strings.new(String{p.from(before.start), first.form == 'b', p.text[before.start:p.last]})
	}
	var parts partList
	for p.lexer = before; p.tok == tString; p.next() {
		token := p.lexer
		q, inner := literalAt(p.text, p.start)
		if end := p.stringParts(&parts, q, inner, false); end+q.width() != token.end {
			p.fail(end, "the braces of this string don't match")
		}
		p.lexer = token
	}
	return &FString{p.from(before.start), first.form == 't', parts.finish()}
}

// partList gathers the parts of an f-string, joining texts that touch.
type partList struct {
	parts []FStringPart
	text  []byte
}

func (l *partList) finish() []FStringPart {
	if len(l.text) > 0 {
		l.parts = append(l.parts, FStringPart{Text: string(l.text)})
		l.text = l.text[:0]
	}
	return l.parts
}

// stringParts reads text and replacement fields from i on, and returns where the string or the format ends.
func (p *parser) stringParts(parts *partList, q quoting, i int, inFormat bool) int {
	for {
		end, stop := q.textEnd(p.text, i, inFormat)
		parts.text = q.appendDecoded(parts.text, p.text[i:end])
		if stop != '{' {
			if inFormat && stop != '}' {
				p.fail(end, "expected '}'")
			}
			return end
		}
		i = p.field(parts, q, end)
	}
}

// field reads the replacement field at brace, and returns its end.
func (p *parser) field(parts *partList, q quoting, brace int) int {
	open := p.open
	p.scan(brace)
	p.openBracket()
	field := FStringPart{Value: p.yieldOrTuple()}
	echoed := p.accept(tAssign)
	if echoed {
		parts.text = quoting{raw: true}.appendDecoded(parts.text, withoutComments(p.text[brace+1:p.start]))
	}
	if p.accept(tBang) {
		if word := p.word(); p.start != p.last || word != "r" && word != "s" && word != "a" {
			p.expected("'r', 's' or 'a'")
		}
		field.Conversion = p.text[p.start]
		p.next()
	}
	end := p.start
	switch p.tok {
	case tColon, tWalrus:
		var format partList
		end = p.stringParts(&format, q, p.start+1, true)
		field.Format = format.finish()
	case tRBrace:
		if echoed && field.Conversion == 0 {
			field.Conversion = 'r'
		}
	default:
		p.expected("'}'")
	}
	p.open = open
	parts.parts = append(parts.finish(), field)
	return end + 1
}

func withoutComments(code string) string {
	var kept strings.Builder
	var from Pos
	for token := range Tokens(code) {
		if token.Kind == CommentToken {
			kept.WriteString(code[from:token.Start])
			from = token.End
		}
	}
	return kept.String() + code[from:]
}
