package source

import "strings"

var (
	// openingFence captures the marks of any quote or list item, the fence, and the words after it.
	openingFence = pattern("^((?:[ \t]*(?:>|[-*+] |\\d+[.)] ))*)[ \t]*(?:(```+)([^`]*)|(~~~+)(.*))$")

	// fenceLanguage finds the language in "python title=a.py", "{python}", "{.python}" and "{code-cell} python".
	fenceLanguage = pattern(`^ *(\{(?:code|code-block|code-cell|sourcecode)\} *|\{ *\.?)?([\w+#-]*)`)

	// mystDirective matches the words after the fence of a note or the like, whose content is more Markdown.
	mystDirective = pattern(`^\{(admonition|attention|caution|danger|dropdown|error|exercise|hint|important|note|seealso|solution|tab|tab-item|tab-set|tip|warning)\}`)
	optionLine    = pattern(`^[ \t]*:[\w-]+:`)
)

func isFence(text string) bool {
	return (strings.Contains(text, "```") || strings.Contains(text, "~~~")) && openingFence().MatchString(text) &&
		!strings.Contains(text, "~^") // the marks under a line of a traceback
}

// markdownBlocks returns the Python of a Markdown page: in fences, and in indented blocks.
func markdownBlocks(lines []line) (blocks []block) {
	var directives []string // the fences of those that are open
	for i := 0; i < len(lines); i++ {
		switch l := lines[i]; {
		case len(directives) > 0 && l.trimmed() == directives[len(directives)-1]:
			directives = directives[:len(directives)-1]
		case isFence(l.text):
			match := openingFence().FindStringSubmatch(l.text)
			fence, info := match[2]+match[4], match[3]+match[5]
			if mystDirective().MatchString(info) {
				directives = append(directives, fence)
				continue
			}
			content := fenced(lines[i+1:], fence, strings.Count(match[1], ">"))
			i += len(content) + 1
			blocks = append(blocks, pageBlocks(withoutOptions(content), fenceLanguage().FindStringSubmatch(info)[2])...)
		case columns(l) >= 4 && !l.isBlank() && (i == 0 || lines[i-1].isBlank()):
			end := i + 1
			for end < len(lines) && (lines[end].isBlank() || columns(lines[end]) >= 4) && !isFence(lines[end].text) {
				end++
			}
			blocks = append(blocks, pageBlocks(lines[i:end], "")...)
			i = end - 1
		}
	}
	return blocks
}

// fenced returns the lines before the closing fence, without the marks of the quotes that the block is in.
func fenced(lines []line, fence string, quotes int) []line {
	for i := range lines {
		l := &lines[i]
		for range quotes {
			if !strings.HasPrefix(l.trimmed(), ">") {
				return lines[:i]
			}
			l.cut(l.indent() + 1)
		}
		if text := l.trimmed(); strings.HasPrefix(text, fence) && strings.Trim(text, fence[:1]) == "" {
			return lines[:i]
		}
	}
	return lines
}

// withoutOptions drops the options that a directive's content starts with, such as ":linenos:".
func withoutOptions(lines []line) []line {
	for len(lines) > 0 && optionLine().MatchString(lines[0].text) {
		lines = lines[1:]
	}
	return lines
}
