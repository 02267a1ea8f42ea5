package hierarchy

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/resolve"
)

// calleeMarks marks the names that a file may call: X in X(), X[T]() and X.m(), and those that it gives another name.
func (p *Project) calleeMarks(module *resolve.Module) []Mark {
	marks, recent := p.scratch[:0], &p.recent
	clear(recent[:])
	add := func(name string) {
		if mark := MarkOf(name); recent[mark%Mark(len(recent))] != mark {
			recent[mark%Mark(len(recent))], marks = mark, append(marks, mark)
		}
	}
	eachAlias(module.File, func(original, _ string) { add(original) })
	for text, end := module.File.Text, 0; ; end++ {
		step := strings.IndexByte(text[end:], '(')
		if step < 0 {
			break
		}
		end += step
		callee := trimBlanks(text[:end])
		if strings.HasSuffix(callee, "]") {
			callee = trimBlanks(beforeSubscript(callee))
		}
		name := body.WordBefore(callee)
		before := callee[:len(callee)-len(name)]
		if name == "" || strings.HasSuffix(before, " def ") || strings.HasSuffix(before, "\ndef ") {
			continue
		}
		add(name)
		if owner, dotted := strings.CutSuffix(trimBlanks(before), "."); dotted {
			add(body.WordBefore(trimBlanks(owner)))
		}
	}
	p.scratch = marks
	return slices.Clone(marks)
}

func trimBlanks(text string) string {
	for text != "" && (text[len(text)-1] <= ' ' || text[len(text)-1] == '\\') {
		text = text[:len(text)-1]
	}
	return text
}

// longestSubscript bounds the T of a call X[T](), in bytes.
const longestSubscript = 400

// beforeSubscript returns some text without the subscript that ends it, if that is short.
func beforeSubscript(text string) string {
	for i, open := len(text)-1, 0; i >= max(0, len(text)-longestSubscript); i-- {
		switch text[i] {
		case ']':
			open++
		case '[':
			if open--; open == 0 {
				return text[:i]
			}
		}
	}
	return text
}
