package resolve

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/pyenv"
)

// metadataModel returns the model of a function of importlib.metadata that takes a distribution's name; or nil.
func metadataModel(name string) model {
	function, ok := strings.CutPrefix(name, "importlib.metadata.")
	if !ok || !slices.Contains([]string{"version", "distribution", "metadata", "requires", "files"}, function) {
		return nil
	}
	return func(c *call) value {
		return replace(c.installedVersion(), func(version value) value {
			switch {
			case is[*raised](version) || function == "version":
				return version
			case function == "distribution":
				return c.at.namespace(keyword{"version", version})
			}
			return c.unknown()
		})
	}
}

// installedVersion is importlib.metadata.version.
func (c *call) installedVersion() value {
	a := c.at.analysis()
	exception, ok := a.fromLibrary("importlib.metadata", "PackageNotFoundError").(*Class)
	if !ok {
		return c.unknown()
	}
	absent := &raised{exception: exception, doubt: c.at.doubt(Computed, c.node, c.at.quote(c.node)+" finds no such distribution")}
	name, ok := c.param(0, "distribution_name").(str)
	if !ok || c.at.environment().Prefix == "" {
		return join(c.at.computed(c.node), c.unknown(), absent)
	}
	folder := c.at.distribution(string(name))
	c.at.asksFor(string(name), folder == "", c.node)
	if folder == "" {
		return absent
	}
	for _, file := range []string{"METADATA", "PKG-INFO", ""} { // an .egg-info may be the file itself
		content, _ := a.Project.Files.ReadFile(filepath.Join(folder, file))
		for line := range strings.Lines(string(content)) {
			if version, ok := strings.CutPrefix(line, "Version:"); ok {
				return str(strings.TrimSpace(version))
			}
		}
	}
	return c.unknown()
}

// environment returns the one that this point's module runs in.
func (at point) environment() *project.Environment {
	return at.analysis().Project.EnvironmentOf(at.frame.module.location.Source)
}

// distribution returns the path of the first metadata on the search path that has this name; empty if there is none.
func (at point) distribution(name string) string {
	a, env := at.analysis(), at.environment()
	if a.distributions[env] == nil {
		a.distributions[env] = a.distributionsOn(env.SearchPath)
	}
	return a.distributions[env][pyenv.NormalName(name)]
}

func (a *Analysis) distributionsOn(searchPath []string) map[string]string {
	found := map[string]string{}
	for _, dir := range slices.Backward(searchPath) {
		for _, entry := range a.Project.Entries(dir) {
			if ext := filepath.Ext(entry.Name()); ext == ".dist-info" || ext == ".egg-info" {
				found[distributionIn(entry.Name())] = filepath.Join(dir, entry.Name())
			}
		}
		if filepath.Ext(dir) == ".egg" {
			found[distributionIn(filepath.Base(dir))] = filepath.Join(dir, "EGG-INFO")
		}
	}
	return found
}

// distributionIn returns the normalized name in a file name such as zope.event-6.2.dist-info.
func distributionIn(file string) string {
	name, _, _ := strings.Cut(strings.TrimSuffix(file, filepath.Ext(file)), "-")
	return pyenv.NormalName(name)
}

// likelyIfInstalled reorders the undecided answer of a helper such as is_available("torch"), whose module reads
// what is installed. The likelier answer is whether the package that it is asked about is there.
func (c *call) likelyIfInstalled(fn *function, result value) value {
	answer, ok := result.(*choice)
	if !ok || !slices.Contains(answer.options, value(boolean(true))) || !slices.Contains(answer.options, value(boolean(false))) {
		return result
	}
	requirement, ok := c.arg(0).(str)
	file := fn.at.frame.module.File
	if !ok || !file.Refers(file, "find_spec") && !file.Refers(file, "distributions") {
		return result
	}
	return join(answer.doubt, boolean(c.at.isInstalled(string(requirement))), answer)
}

// isInstalled reports whether there is a distribution or a module of the name that a requirement starts with.
func (at point) isInstalled(requirement string) bool {
	name := pyenv.RequiredName(requirement)
	return at.distribution(name) != "" || at.analysis().topLevel(name, at.frame.module.location.Source) != nil
}
