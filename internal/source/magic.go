package source

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mro/mro/internal/syntax"
)

// This file passes over what IPython adds to Python. IPython/core/inputtransformer2.py defines that.

var (
	magicAssignment = pattern(`^([^=#'"]+= *)(%[\pL_]|!)`)
	helpRequest     = pattern(`^[\pL\w*.\[\]-]+\?\??$`)
	pastedMagic     = pattern(`^(%%?|!)[\pL_./]`)

	// automagic matches the magics that people write without their %.
	automagic = pattern(`^(alias|autoreload|cat|cd|conda|config|cp|env|history|ll|load|load_ext|ls|mamba|matplotlib|micromamba|mkdir|mv|` +
		`pdb|pinfo|pip|precision|prun|pylab|reload_ext|reset|rm|rmdir|run|set_env|store|time|timeit|uv|who|whos|xmode) `)
)

// The cell magics whose body is Python, as ruff has them; and the magics that define names in a way that mro can't follow.
var (
	pythonMagics   = []string{"capture", "debug", "ipytest", "prun", "pypy", "python", "python3", "time", "timeit"}
	definingMagics = []string{"cython", "load", "pylab", "run", "store"}
)

// replaceMagics puts Python in the place of magics and shell commands. Outside IPython it takes only those
// that can't be a slip in Python code.
func replaceMagics(lines []line, inIPython bool) {
	var s scanner
	isFirst := true
	for i := 0; i < len(lines); i++ {
		l := &lines[i]
		if s.inStatement() || !l.hasCode() {
			s.read(l.text)
			continue
		}
		code := l.trimmed()
		if isFirst && strings.HasPrefix(code, "%%") && !strings.HasSuffix(code, "?") {
			if l.text = ""; slices.Contains(pythonMagics, magicName(code)) {
				continue
			}
			blank(lines)
			l.text = standIn(code)
			return
		}
		isFirst = false
		if statement, timed := strings.CutPrefix(code, "%time "); timed && isPython(strings.TrimLeft(statement, " ")) {
			indent := l.text[:l.indent()]
			l.cut(strings.Index(l.text, code) + len(code) - len(strings.TrimLeft(statement, " ")))
			l.text, l.shift = indent+l.text, l.shift-int32(len(indent))
			continue
		}
		python, isMagic := translate(code, inIPython)
		if !isMagic {
			s.read(l.text)
			continue
		}
		for continued := strings.HasSuffix(code, `\`); continued && i+1 < len(lines); {
			i++
			continued, lines[i].text = strings.HasSuffix(lines[i].text, `\`), ""
		}
		l.text = l.text[:l.indent()] + python
	}
}

// translate returns the Python for a statement, if that is IPython's own.
func translate(code string, inIPython bool) (python string, isMagic bool) {
	switch {
	case inIPython && strings.ContainsAny(code[:1], "%!?,;/"),
		strings.ContainsAny(code[:1], "%!") && pastedMagic().MatchString(code),
		strings.HasSuffix(code, "?") && helpRequest().MatchString(code),
		inIPython && automagic().MatchString(code) && !isPython(code) && !opensBracket(code):
		return standIn(code), true
	case strings.ContainsAny(code, "%!"):
		if match := magicAssignment().FindStringSubmatch(code); match != nil && !opensBracket(match[1]) {
			return match[1] + callOf(code[len(match[1]):]), true
		}
	}
	return "", false
}

// standIn returns a statement that has the same effect as a magic on the names of the module.
func standIn(magic string) string {
	if !strings.HasPrefix(magic, "!") && slices.Contains(definingMagics, magicName(magic)) {
		return "exec(" + callOf(magic) + ")"
	}
	return "pass"
}

func callOf(magic string) string { return "get_ipython().magic(" + strconv.Quote(magic) + ")" }

func magicName(magic string) string {
	name, _, _ := strings.Cut(strings.TrimLeft(magic, "%"), " ")
	return name
}

func isPython(code string) bool { return len(syntax.ParseText("", code).Errors) == 0 }

func opensBracket(code string) bool {
	var s scanner
	s.read(code)
	return s.brackets > 0
}

func blank(lines []line) {
	for i := range lines {
		lines[i].text = ""
	}
}
