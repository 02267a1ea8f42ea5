package files

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Repository is a git work tree. Its ignore files and its index are read from their files, as git
// may be missing, or may refuse a repository that another user owns, as in many containers.
type Repository struct {
	Top string

	fsys   FS
	own    string // the git folder of this work tree, which has its index
	common string // the git folder that all work trees share; own, unless git worktree made this one
}

// RepositoryTop returns the nearest folder, from dir up, that has a .git; "" if there is none.
func RepositoryTop(fsys FS, dir string) string {
	for dir := range Upward(dir) {
		if Exists(fsys, Child(dir, ".git")) {
			return dir
		}
	}
	return ""
}

// OpenRepository returns the repository whose top folder is given.
func OpenRepository(fsys FS, top string) *Repository {
	r := &Repository{Top: top, fsys: fsys, own: Child(top, ".git")}
	if target, ok := strings.CutPrefix(r.line(r.own), "gitdir: "); ok { // a submodule, or a linked work tree
		r.own = Absolute(top, target)
	}
	r.common = Absolute(r.own, r.line(Child(r.own, "commondir")))
	return r
}

// line returns the content of a file of one line, or "" if it can't be read.
func (r *Repository) line(path string) string {
	content, _ := r.fsys.ReadFile(path)
	return strings.TrimRight(string(content), "\r\n")
}

// ExcludeFiles returns the ignore files that hold for the whole work tree, the weaker first:
// that of core.excludesFile, and info/exclude. They need not exist.
func (r *Repository) ExcludeFiles(getenv func(string) string) []string {
	own := filepath.Join(r.common, "info", "exclude")
	if users := r.excludesFile(getenv); users != "" {
		return []string{Absolute(r.Top, users), own}
	}
	return []string{own}
}

func (r *Repository) excludesFile(getenv func(string) string) string {
	home := cmp.Or(getenv("HOME"), getenv("USERPROFILE"))
	userFolder := filepath.Join(cmp.Or(getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git")
	configs := []string{
		cmp.Or(getenv("GIT_CONFIG_SYSTEM"), "/etc/gitconfig"), getenv("GIT_CONFIG_GLOBAL"),
		filepath.Join(userFolder, "config"), filepath.Join(home, ".gitconfig"),
		Child(r.common, "config"), Child(r.own, "config.worktree"),
	}
	inVariables := getenv("GIT_CONFIG_COUNT")+getenv("GIT_CONFIG_PARAMETERS") != ""
	if MayStartPrograms(getenv) && (inVariables || slices.ContainsFunc(configs, r.maySetExcludesFile)) {
		// Only git knows which of its files and conditional includes apply.
		if path, err := runGit(context.Background(), r.Top, "config", "--path", "--get", "core.excludesFile"); err == nil {
			return strings.TrimSuffix(path, "\n")
		}
	}
	if !filepath.IsAbs(userFolder) { // there is no home
		return ""
	}
	return Child(userFolder, "ignore")
}

// maySetExcludesFile spares most walks the start of git.
func (r *Repository) maySetExcludesFile(config string) bool {
	if !filepath.IsAbs(config) {
		return false
	}
	content, _ := r.fsys.ReadFile(config)
	content = bytes.ToLower(content)
	return bytes.Contains(content, []byte("excludesfile")) || bytes.Contains(content, []byte("[include"))
}

// gitCommand prepares a git that writes nothing, and that finds its repository from dir alone: a hook's
// variables hold for the hook's folder only.
func gitCommand(ctx context.Context, dir string, args ...string) *exec.Cmd {
	git := exec.CommandContext(ctx, "git", append([]string{"--no-optional-locks", "-c", "core.fsmonitor="}, args...)...)
	git.Dir = dir
	git.Env = slices.DeleteFunc(append(os.Environ(), "LC_ALL=C"), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
	return git
}

// runGit returns what git prints, even if it fails.
func runGit(ctx context.Context, dir string, args ...string) (string, error) {
	output, err := gitCommand(ctx, dir, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = fmt.Errorf("git %s: %s", args[0], bytes.TrimSpace(bytes.TrimPrefix(exit.Stderr, []byte("fatal: "))))
	}
	return string(output), err
}
