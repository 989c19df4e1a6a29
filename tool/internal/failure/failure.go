// Package failure runs a command on a file, and tells whether two of its failures are of one kind.
package failure

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"time"
)

// A Test is a shell command that takes a file.
type Test struct {
	// Command gets the name of File in place of {}, or else at its end.
	Command, File string
	// Timeout, if positive, ends the command.
	Timeout time.Duration
	// Match, if set, is looked for in the output in place of the first error message.
	Match *regexp.Regexp
}

// An Outcome is how one run ended.
type Outcome struct {
	status, message string
	code            int
}

const timedOut = "timed out"

// Run writes text to the file and runs the command. The error says why that could not be done.
func (t *Test) Run(ctx context.Context, text string) (Outcome, error) {
	if err := os.WriteFile(t.File, []byte(text), 0o600); err != nil {
		return Outcome{}, err
	}
	line := t.Command
	if !strings.Contains(line, "{}") {
		line += " {}"
	}
	limited := ctx
	if t.Timeout > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, t.Timeout)
		defer cancel()
	}
	var stdout, stderr head
	command := shell(limited, strings.ReplaceAll(line, "{}", quote(t.File)))
	command.Stdout, command.Stderr, command.WaitDelay = &stdout, &stderr, time.Second
	err := command.Run()
	switch _, exited := errors.AsType[*exec.ExitError](err); {
	case ctx.Err() != nil:
		return Outcome{}, ctx.Err()
	case limited.Err() != nil:
		return Outcome{status: timedOut, code: -1}, nil
	case err != nil && !exited && !errors.Is(err, exec.ErrWaitDelay):
		return Outcome{}, err
	}
	o := Outcome{status: command.ProcessState.String(), code: command.ProcessState.ExitCode()}
	if t.Match == nil {
		o.message = strings.ReplaceAll(firstError(string(stderr)), t.File, "FILE")
	} else if t.Match.Match(stderr) || t.Match.Match(stdout) {
		o.message = t.Match.String()
	}
	return o, nil
}

// Check returns an error unless o is a failure that is worth keeping.
func (t *Test) Check(o Outcome) error {
	const cannotRun, notFound = 126, 127
	switch {
	case o.code == cannotRun || o.code == notFound:
		return fmt.Errorf("the test cannot be run: %s", o)
	case t.Match != nil && o.message == "" && o.status != timedOut:
		return fmt.Errorf("on the input, the output of the test does not match %s", t.Match)
	case t.Match == nil && o.code == 0:
		return errors.New("the test does not fail on the input; it must exit with other than 0")
	}
	return nil
}

func (o Outcome) String() string { return strings.TrimSuffix(o.status+": "+o.message, ": ") }

var (
	// Numbers and the names of values change as a module shrinks, but the digits in a word, as in i32, do not.
	volatile = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[%^][\w$.#-]+|\b0x[0-9a-fA-F]+|\b\d+`) })
	grave    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?im)^.*(error|panic|assert|fatal|fault).*$`) })
)

// Same reports whether two outcomes are the same failure.
func (o Outcome) Same(other Outcome) bool {
	return o.status == other.status && volatile().ReplaceAllString(o.message, "") == volatile().ReplaceAllString(other.message, "")
}

func firstError(output string) string {
	line := grave().FindString(output)
	if line == "" {
		line, _, _ = strings.Cut(strings.TrimSpace(output), "\n")
	}
	return strings.TrimSpace(line)
}

// A head keeps the start of what is written to it.
type head []byte

func (h *head) Write(data []byte) (int, error) {
	const most = 16 << 20
	*h = append(*h, data[:min(len(data), most-len(*h))]...)
	return len(data), nil
}
