package project

import (
	"slices"
	"strings"
)

// WhyMissing says that the file importer can't import a top-level package, and what to do about it.
func (p *Project) WhyMissing(name, importer string) (what, remedy string) {
	env := p.EnvironmentOf(importer)
	what, remedy = name+" is not installed in "+env.Name, "install it, or pass --python"
	if env.Prefix == "" {
		what, remedy = name+" can't be found, as there is no Python environment", "pass --python"
	}
	if p.declaresDependencies(importer) {
		return what + ", and this script declares its own dependencies",
			"make the script's environment, as uv sync --script does, and pass it with --python"
	}
	return what, remedy
}

// declaresDependencies reports whether a file has the inline metadata of PEP 723, with a list of dependencies.
func (p *Project) declaresDependencies(path string) bool {
	if !p.trees.has(path) {
		return false
	}
	file, err := p.Parse(path)
	if err != nil || !strings.Contains(file.Text, "# /// script") {
		return false
	}
	lines := strings.Split(strings.ReplaceAll(file.Text, "\r\n", "\n"), "\n")
	start := slices.Index(lines, "# /// script")
	if start < 0 {
		return false
	}
	block := lines[start+1:]
	return slices.ContainsFunc(block[:max(0, slices.Index(block, "# ///"))], func(line string) bool {
		key, _, _ := strings.Cut(line, "=")
		return strings.Trim(key, `# "'`) == "dependencies"
	})
}
