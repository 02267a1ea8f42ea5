package project

import "github.com/mro/mro/internal/pyenv"

// WhyMissing says that the file importer can't import a top-level package, and what to do about it.
func (p *Project) WhyMissing(name, importer string) (what, remedy string) {
	env := p.EnvironmentOf(importer)
	what, remedy = name+" is not installed in "+env.Name, "install it, or pass --python"
	if env.Prefix == "" {
		what, remedy = name+" can't be found, as there is no Python environment", "pass --python"
	}
	if p.declaresDependencies(importer) {
		return what + ", and this script declares its own dependencies",
			"run uv sync --script on it, and then give mro that file alone; or pass --python"
	}
	return what, remedy
}

// declaresDependencies reports whether a file has the inline metadata of PEP 723, with a list of dependencies.
func (p *Project) declaresDependencies(path string) bool {
	if !p.trees.has(path) {
		return false
	}
	file, err := p.Parse(path)
	if err != nil {
		return false
	}
	_, declared := pyenv.ScriptDependencies(file.Text)
	return declared
}
