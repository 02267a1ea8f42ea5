package project

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// buildSearchPath puts the project's own folders before those that the site module would arrive at.
func (p *Project) buildSearchPath(python installation, getenv func(string) string) {
	for _, dir := range p.Settings.ExtraPaths {
		p.addEntry(absolute(filepath.Dir(p.Settings.File), expandHome(dir, getenv)))
	}
	if !p.Installed(p.Root) {
		p.addEntry(p.Root)
		if src := child(p.Root, "src"); !p.isPackage(src) {
			p.addEntry(src)
		}
	}
	for _, dir := range filepath.SplitList(getenv("PYTHONPATH")) {
		p.addEntry(absolute(p.Dir, dir))
	}
	if python.windows {
		p.addEntry(p.Env.extensions)
	}
	p.addEntry(p.Env.Stdlib)
	p.addEntry(p.Env.extensions)
	for _, dir := range python.siteFolders(getenv) {
		if dir = p.addEntry(dir); dir != "" {
			p.readSite(dir)
		}
	}
}

// addEntry appends a folder to the search path if it is new. It returns its real path, or "" if it is missing.
func (p *Project) addEntry(dir string) string {
	if dir == "" || !isDir(p.Files, dir) {
		return ""
	}
	dir = realPath(dir)
	if !slices.Contains(p.Env.SearchPath, dir) {
		p.Env.SearchPath = append(p.Env.SearchPath, dir)
	}
	return dir
}

// readSite follows the path files and the editable installs in a site-packages folder.
func (p *Project) readSite(dir string) {
	var eggLinks []string
	for _, entry := range p.list(dir).entries {
		name := entry.Name()
		switch {
		case strings.HasPrefix(name, "."):
		case strings.HasSuffix(name, ".pth"):
			for _, line := range p.lines(child(dir, name)) {
				if strings.HasPrefix(line, "import ") || strings.HasPrefix(line, "import\t") {
					p.Env.Startup = append(p.Env.Startup, line)
				} else if line != "" && line[0] != '#' {
					p.addEntry(absolute(dir, line))
				}
			}
		case strings.HasSuffix(name, ".egg-link"):
			eggLinks = append(eggLinks, p.lines(child(dir, name))[0])
		case strings.HasPrefix(name, "__editable___") && strings.HasSuffix(name, "_finder.py"):
			source, _ := p.Files.ReadFile(child(dir, name))
			p.Env.editables = append(p.Env.editables, readFinder(string(source))...)
		}
	}
	for _, target := range eggLinks { // last, since easy-install.pth has the say on their order
		p.addEntry(absolute(dir, target))
	}
}

// lines returns at least one line. A file that can't be read is empty, as it is to the site module.
func (p *Project) lines(path string) []string {
	content, _ := p.Files.ReadFile(path)
	lines := strings.Split(strings.TrimPrefix(string(content), byteOrderMark), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t\r")
	}
	return lines
}

const byteOrderMark = "\uFEFF"

// siteFolders returns the places where packages may be installed, in the order of the search.
func (python installation) siteFolders(getenv func(string) string) []string {
	if python.prefix == "" {
		return nil
	}
	var dirs []string
	if python.prefix != python.base {
		dirs = python.sitesUnder(python.prefix)
	}
	if python.isolated {
		return dirs
	}
	if user := python.userSite(getenv); filepath.IsAbs(user) && getenv("PYTHONNOUSERSITE") == "" {
		dirs = append(dirs, user)
	}
	if python.base == "" {
		return dirs
	}
	local := child(python.base, "local")
	if debian := filepath.Join(python.base, "lib", "python3", "dist-packages"); isDir(Disk{}, debian) {
		return append(dirs, filepath.Join(local, "lib", python.folder(), "dist-packages"), debian, child(python.stdlib, "dist-packages"))
	}
	if within(child(python.base, "lib64"), python.stdlib) { // Fedora and its kin have pip install into /usr/local
		dirs = append(dirs, python.sitesUnder(local)...)
	}
	return append(dirs, python.sitesUnder(python.base)...)
}

func (python installation) folder() string { return "python" + python.version.String() + python.flags }

func (python installation) sitesUnder(prefix string) []string {
	if python.windows {
		return []string{filepath.Join(prefix, "Lib", "site-packages")}
	}
	return []string{
		filepath.Join(prefix, "lib64", python.folder(), "site-packages"),
		filepath.Join(prefix, "lib", python.folder(), "site-packages"),
	}
}

func (python installation) userSite(getenv func(string) string) string {
	base := func(usual ...string) string { return cmp.Or(getenv("PYTHONUSERBASE"), filepath.Join(usual...)) }
	switch {
	case python.windows:
		return filepath.Join(base(getenv("APPDATA"), "Python"), "Python3"+strconv.Itoa(int(python.version))+python.flags, "site-packages")
	case strings.Contains(python.base, ".framework"+separator):
		framework := "Python" + strings.ToUpper(python.flags)
		return filepath.Join(base(homeFolder(getenv), "Library", framework, python.version.String()), "lib", "python", "site-packages")
	}
	return filepath.Join(base(homeFolder(getenv), ".local"), "lib", python.folder(), "site-packages")
}
