package verify

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

var errTimeLimit = errors.New("passed the time limit")

// child is an interpreter that runs the probe.
type child struct {
	requests io.Writer
	output   *os.File
	replies  *bufio.Reader
	cmd      *exec.Cmd
	exited   chan struct{}
}

func startChild(interpreter, dir string) (*child, error) {
	// The probe goes through standard input: Windows limits a command line, and a file would need removing.
	cmd := exec.Command(interpreter, "-B", "-c", fmt.Sprintf("import sys; exec(sys.stdin.buffer.read(%d))", len(probe)))
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "PYTHONDONTWRITEBYTECODE=1") // for the interpreters that modules start
	detach(cmd)
	output, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	cmd.Stdout, cmd.Stderr = theirs, theirs
	requests, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err = errors.Join(err, theirs.Close()); err != nil {
		return nil, errors.Join(err, output.Close())
	}
	c := &child{requests, output, bufio.NewReader(output), cmd, make(chan struct{})}
	go func() {
		_ = cmd.Wait()        // ProcessState tells how it ended
		killTree(cmd.Process) // what it forked would hold the pipe open
		close(c.exited)
	}()
	return c, nil
}

// stop ends the interpreter and the processes that it started.
func (c *child) stop() {
	select {
	case <-c.exited:
	default:
		killTree(c.cmd.Process)
		<-c.exited
	}
	_ = c.output.Close() // it was only read
}

// greet hands the interpreter the probe, and returns the probe's first reply.
func (c *child) greet(ctx context.Context, limit time.Duration) (reply, error) {
	return c.exchange(ctx, limit, []byte(probe))
}

func (c *child) ask(ctx context.Context, limit time.Duration, request any) (reply, error) {
	line, err := json.Marshal(request)
	if err != nil {
		return reply{}, err
	}
	return c.exchange(ctx, limit, append(line, '\n'))
}

// exchange sends input and waits for a reply. After an error the child is good only for stopping.
func (c *child) exchange(ctx context.Context, limit time.Duration, input []byte) (reply, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("%w of %v", errTimeLimit, limit))
	defer cancel()
	var r reply
	done := make(chan error, 1)
	go func() {
		_, _ = c.requests.Write(input) // if it has gone, reading says how
		done <- c.read(&r)
	}()
	select {
	case err := <-done:
		return r, err
	case <-ctx.Done():
		return reply{}, context.Cause(ctx)
	}
}

func (c *child) read(r *reply) error {
	var printed strings.Builder // before the probe took the streams over
	for {
		line, err := c.replies.ReadString('\n')
		if err != nil {
			<-c.exited
			return errors.New(strings.TrimSpace(fmt.Sprintf("ended the interpreter (%v)\n%s%s", c.cmd.ProcessState, &printed, line)))
		}
		if text, ok := strings.CutPrefix(line, replyMark); ok {
			return json.Unmarshal([]byte(text), r)
		}
		printed.WriteString(line)
	}
}
