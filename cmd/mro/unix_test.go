//go:build unix

package main

import (
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"testing"
)

func TestWhatIsNoFile(t *testing.T) {
	f := newFolder(t, map[string]string{"good.py": "from x import X\nclass Good(int): pass\nclass User(X): pass\n"})
	f.must(syscall.Mkfifo(f.path("x.py"), 0o600))
	for link, target := range map[string]string{"loop.py": "loop.py", "dangling.py": "nowhere.py", "again": "."} {
		f.must(os.Symlink(target, f.path(link)))
	}
	f.expect("list", 0, "Good: int object", "User: X object  partial",
		"x.py:1:1: cannot be read: not a regular file", "loop.py:1:1: cannot be read", "dangling.py:1:1: cannot be read")
	f.expect("check", 1, "Found 3 errors", "in 2 classes")
	f.expect("show x.py", 2, "not a regular file")
	f.expect("show loop.py", 2, "too many levels of symbolic links")
	f.expect("show dangling.py", 2, "no such file")
}

func TestUnreadableFile(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root can read any file")
	}
	f := newFolder(t, map[string]string{"secret.py": "class S: pass\n", "good.py": "class Good(int): pass\n"})
	f.must(os.Chmod(f.path("secret.py"), 0))
	f.expect("list", 0, "secret.py:1:1: cannot be read: permission denied", "Good: int object")
	f.expect("check", 1, "unreadable-file", "permission denied")
	f.expect("show secret.py", 2, "no class could be read from secret.py")
}

func TestClosedPipeAndCtrlCEndWithoutAWord(t *testing.T) {
	f := newFolder(t, map[string]string{"a.py": chainOf(1000).source()}) // its list overfills a pipe
	for _, cause := range []syscall.Signal{syscall.SIGPIPE, syscall.SIGINT} {
		var stderr strings.Builder
		command := f.command(t.Context(), "list")
		command.Stderr = &stderr
		stdout, err := command.StdoutPipe()
		f.must(err)
		f.must(command.Start())
		_, err = io.ReadFull(stdout, make([]byte, 1))
		f.must(err)
		if cause == syscall.SIGPIPE {
			f.must(stdout.Close())
		} else {
			f.must(command.Process.Signal(cause))
			_, _ = io.Copy(io.Discard, stdout)
		}
		err = command.Wait()
		// A shell has the jobs that it starts in the background ignore Ctrl-C, and their children inherit that.
		ignored := cause == syscall.SIGINT && err == nil && signal.Ignored(cause)
		if !ignored && command.ProcessState.Sys().(syscall.WaitStatus).Signal() != cause || stderr.Len() > 0 {
			t.Errorf("%v: ended with %v and %q", cause, err, &stderr)
		}
	}
}
