package pyenv

import (
	"cmp"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/mro/mro/internal/files"
)

// SiteFolders returns the places where packages may be installed, in the order of the search.
func (python Installation) SiteFolders(getenv func(string) string) []string {
	if python.Prefix == "" {
		return nil
	}
	if python.local != "" {
		return []string{python.local}
	}
	var dirs []string
	if python.Prefix != python.base {
		dirs = python.sitesUnder(python.Prefix)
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
	local := files.Child(python.base, "local")
	if debian := filepath.Join(python.base, "lib", "python3", "dist-packages"); files.IsDir(disk, debian) {
		return append(dirs, filepath.Join(local, "lib", python.folder(), "dist-packages"), debian, files.Child(python.Stdlib, "dist-packages"))
	}
	if files.Within(files.Child(python.base, "lib64"), python.Stdlib) { // Fedora and its kin have pip install into /usr/local
		dirs = append(dirs, python.sitesUnder(local)...)
	}
	return append(dirs, python.sitesUnder(python.base)...)
}

// LocalPackages is the folder in which PDM keeps a project's packages when it uses no virtual environment (PEP 582).
const LocalPackages = "__pypackages__"

// withLocalPackages gives an interpreter the packages that the project in dir holds for it, if there are any.
func (python Installation) withLocalPackages(dir string) Installation {
	lib := filepath.Join(dir, LocalPackages, python.Version.String()+python.Flags, "lib")
	if python.Prefix == python.base && files.IsDir(disk, lib) {
		python.local = lib
	}
	return python
}

// Packages returns the folder to name when speaking of where packages are installed.
func (python Installation) Packages() string {
	return cmp.Or(python.local, python.Extends, python.Prefix)
}

// OfSite returns the environment that a site-packages folder belongs to; the zero value if it is in none.
func OfSite(dir string) (python Installation) {
	lib := filepath.Dir(dir)
	for _, prefix := range []string{filepath.Dir(lib), filepath.Dir(filepath.Dir(lib))} { // on Windows, and elsewhere
		if IsEnvironment(prefix) {
			python, _ = readPrefix(prefix)
			break
		}
	}
	return python
}

func (python Installation) folder() string { return "python" + python.Version.String() + python.Flags }

func (python Installation) sitesUnder(prefix string) []string {
	if python.Windows {
		return []string{filepath.Join(prefix, "Lib", "site-packages")}
	}
	return []string{
		filepath.Join(prefix, "lib64", python.folder(), "site-packages"),
		filepath.Join(prefix, "lib", python.folder(), "site-packages"),
	}
}

func (python Installation) userSite(getenv func(string) string) string {
	base := func(usual ...string) string { return cmp.Or(getenv("PYTHONUSERBASE"), filepath.Join(usual...)) }
	switch {
	case python.Windows:
		return filepath.Join(base(getenv("APPDATA"), "Python"), "Python3"+strconv.Itoa(int(python.Version))+python.Flags, "site-packages")
	case strings.Contains(python.base, ".framework"+files.Separator):
		framework := "Python" + strings.ToUpper(python.Flags)
		return filepath.Join(base(Home(getenv), "Library", framework, python.Version.String()), "lib", "python", "site-packages")
	}
	return filepath.Join(base(Home(getenv), ".local"), "lib", python.folder(), "site-packages")
}
