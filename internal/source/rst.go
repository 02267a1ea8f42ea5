package source

import "strings"

var rstDirective = pattern(`^\.\. +([\w:.-]+?) ?::(?: +(.*))?$`)

func isCodeDirective(text string) bool {
	text = strings.TrimLeft(text, " \t")
	return strings.HasPrefix(text, ".. code") || strings.HasPrefix(text, ".. sourcecode::")
}

// rstBlocks returns the Python of a reStructuredText page: in directives for code, literal blocks and doctest blocks.
func rstBlocks(lines []line) (blocks []block) {
	highlight := "" // the language of literal blocks
	for i := 0; i < len(lines); i++ {
		text, margin := lines[i].trimmed(), columns(lines[i])
		// body takes the indented lines that follow.
		body := func() []line {
			start := i + 1
			i = indentedEnd(lines, start, margin) - 1
			return lines[start : i+1]
		}
		switch {
		case strings.HasPrefix(text, ">>>") && hasPrompt(text):
			start := i
			for i < len(lines) && !lines[i].isBlank() {
				i++
			}
			blocks = append(blocks, codeBlocks(lines[start:i])...)
		case text == ".." || strings.HasPrefix(text, ".. "):
			var name, argument string
			if match := rstDirective().FindStringSubmatch(text); match != nil {
				name, argument = match[1], match[2]
			}
			switch name {
			case "code", "code-block", "sourcecode":
				if argument == "" {
					argument = highlight
				}
				blocks = append(blocks, pageBlocks(withoutOptions(body()), argument)...)
			case "doctest", "testcode", "testsetup", "ipython", "jupyter-execute":
				blocks = append(blocks, codeBlocks(withoutOptions(body()))...)
			case "plot":
				blocks = append(blocks, pageBlocks(withoutOptions(body()), "")...)
			case "highlight":
				if highlight = argument; strings.HasPrefix(highlight, "py") {
					highlight = "" // such pages still have output and commands in literal blocks
				}
			case "", "raw", "math", "testoutput", "parsed-literal": // "" is a comment
				body()
			}
		case strings.HasSuffix(text, "::"):
			margin += len(listMark().FindString(text))
			blocks = append(blocks, pageBlocks(body(), highlight)...)
		}
	}
	return blocks
}

var listMark = pattern(`^([-*+]|(\d+|#)[.)]) +`)
