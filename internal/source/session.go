package source

import "strings"

var (
	firstPrompt  = pattern(`^[ \t]*(>>>( |$|\b)|(\[(nav|ins)\] )?In ?\[[\d* ]*\]:( |$))`)
	nextPrompt   = pattern(`^[ \t]*(\.{3,}:|\.\.\.) ?`)
	outputPrompt = pattern(`^Out ?\[[\d ]*\]:`)

	// statementStart matches the lines that output and prose are unlikely to have.
	statementStart = pattern(`^(@[\pL_]|class +[\pL_][\pL\w]*( *:|[ (\[].*:|\((.*,)?$)|(async +)?def +[\pL\w]+ *[(\[]|` +
		`import +[\w.]+($|,| +as | *#)|from +[\w.]+ +import |[\pL_][\pL\w.]* = |` +
		`(if|elif|else|for|while|try|except|finally|with)\b.*:( *#.*)?$)`)
	callStart = pattern(`^[\pL_][\pL\w.]*[(\[]`)
)

func hasPrompt(text string) bool {
	return (strings.Contains(text, ">>>") || strings.Contains(text, "]:")) && firstPrompt().MatchString(text)
}

func isIPythonPrompt(text string) bool {
	return hasPrompt(text) && strings.Contains(firstPrompt().FindString(text), "]:")
}

// continuation turns the margin of a line into that of the next line of the statement, as ">>> " into "... ".
func continuation(margin string) string {
	if before, after, ok := strings.Cut(margin, ">>>"); ok {
		return before + "..." + after
	}
	if width := strings.Index(margin, "]:"); width >= 0 {
		return strings.Repeat(" ", max(width-2, 0)) + "..." + margin[width+1:]
	}
	return margin
}

// sessionState is what the last line that wasn't blank was.
type sessionState uint8

const (
	atStart  sessionState = iota // none yet, or a prompt of Jupyter's on a line of its own
	prompted                     // code after a prompt
	hanging                      // code that goes on from a prompt without one, as in IDLE
	bare                         // code with no prompt, as where a script is followed by a session that tries it
	printed                      // output or prose
)

// session splits a console session into code and output. Each stretch of code is a block.
type session struct {
	blocks []block
	start  int // of the last block

	scanner
	state      sessionState
	afterBlank bool
	decorator  bool // the last line of code is one
	margin     int  // the indentation of the last first prompt, or of bare code
	width      int  // of that prompt, with its margin
	hang       int  // the indentation to remove from hanging lines
}

// sessionBlocks returns the code of a session, without its prompts.
func sessionBlocks(lines []line) []block {
	var s session
	var output strings.Builder // of the last block
	endOutput := func() {
		if len(s.blocks) > 0 && output.Len() > 0 {
			s.blocks[len(s.blocks)-1].output = output.String()
		}
		output.Reset()
	}
	for i := range lines {
		l := &lines[i]
		if l.isBlank() {
			s.afterBlank = true
			continue
		}
		isCode, isNew := s.take(l)
		if s.afterBlank = l.isBlank(); !isCode {
			output.WriteString(l.trimmed() + "\n")
			continue
		}
		if isNew {
			endOutput()
			s.blocks, s.start, s.scanner = append(s.blocks, block{}), i, scanner{}
		}
		s.blocks[len(s.blocks)-1].lines = lines[s.start : i+1]
		s.decorator = !s.inStatement() && strings.HasPrefix(l.trimmed(), "@")
		s.read(l.text)
	}
	endOutput()
	return s.blocks
}

// take removes a line's prompt, and reports whether it is code, and whether it starts a block.
func (s *session) take(l *line) (isCode, isNew bool) {
	before, code := s.state, l.trimmed()
	isEmptyBody := code == "..." && s.opensBlock() && l.indent() > s.margin
	switch {
	case s.inString() && (before == bare || before == hanging):
		return true, false
	case hasPrompt(l.text):
		prompt := firstPrompt().FindString(l.text)
		s.state, s.margin, s.width = prompted, l.indent(), len(prompt)
		isCell := isIPythonPrompt(prompt)
		if l.cut(len(prompt)); isCell && l.isBlank() {
			s.state = atStart
		}
		return true, isCell || before != prompted // some put >>> before every line of a statement
	case before == prompted && nextPrompt().MatchString(l.text) && !isEmptyBody:
		l.cut(len(nextPrompt().FindString(l.text)))
		return true, false
	case before == prompted && s.startsHanging(l):
		s.state, s.hang = hanging, s.margin
		if l.indent() > s.width || l.indent() == s.width && !s.opensBlock() {
			s.hang = s.width
		}
		l.unindent(s.hang)
		return true, false
	case before == hanging && (s.wantsMore() || l.indent() > s.margin):
		l.unindent(s.hang)
		return true, false
	case outputPrompt().MatchString(code):
	case before == bare && (s.wantsMore() || l.indent() > s.margin || !l.hasCode() || startsStatement(code) || callStart().MatchString(code)):
		return true, false
	case (before == atStart || s.afterBlank) && startsStatement(code):
		s.state, s.margin = bare, l.indent()
		return true, true
	}
	if before != atStart {
		s.state = printed
	}
	return false, false
}

func (s *session) wantsMore() bool { return s.inStatement() || s.opensBlock() || s.decorator }

// startsHanging reports whether a line without a prompt goes on from one that has.
func (s *session) startsHanging(l *line) bool {
	if s.wantsMore() {
		return !strings.HasPrefix(l.trimmed(), `File "`) // the start of a SyntaxError
	}
	return l.indent() == s.width && startsStatement(l.trimmed())
}

func startsStatement(code string) bool { return statementStart().MatchString(code) }
