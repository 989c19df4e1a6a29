package tool_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/tool"
)

// A terminal is a pseudo-terminal, and what has been written to it.
type terminal struct {
	*os.File
	closed chan struct{}
	mutex  sync.Mutex
	text   string
}

func newTerminal(t *testing.T, columns uint16) *terminal {
	master, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Skip("there are no pseudo-terminals: ", err)
	}
	t.Cleanup(func() { _ = master.Close() })
	var locked, number int32
	size := [4]uint16{24, columns}
	for request, data := range map[uintptr]unsafe.Pointer{
		syscall.TIOCSPTLCK: unsafe.Pointer(&locked), syscall.TIOCGPTN: unsafe.Pointer(&number), syscall.TIOCSWINSZ: unsafe.Pointer(&size),
	} {
		_, _, errno := syscall.Syscall(syscall.SYS_IOCTL, master.Fd(), request, uintptr(data))
		require.Zero(t, errno)
	}
	term := &terminal{closed: make(chan struct{})}
	term.File, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	require.NoError(t, err)
	go func() {
		defer close(term.closed)
		for buffer := make([]byte, 4096); ; {
			n, err := master.Read(buffer)
			if err != nil {
				return
			}
			term.mutex.Lock()
			term.text += string(buffer[:n])
			term.mutex.Unlock()
		}
	}()
	return term
}

func (term *terminal) await(t *testing.T, text string) {
	require.Eventually(t, func() bool {
		term.mutex.Lock()
		defer term.mutex.Unlock()
		return strings.Contains(term.text, text)
	}, time.Minute, 10*time.Millisecond, text)
}

// run does work as a command, with the terminal as standard error, and returns all that the terminal was sent.
func (term *terminal) run(t *testing.T, streams tool.Streams, work func(*tool.Call)) string {
	command := &tool.Command{Name: "work", Define: func(c *tool.Call) func(context.Context) error {
		return func(context.Context) error {
			work(c)
			return nil
		}
	}}
	streams.Stderr = term.File
	assert.Zero(t, (&tool.Tool{Name: "t", Commands: []*tool.Command{command}}).Run(t.Context(), streams, "work"))
	require.NoError(t, term.Close())
	<-term.closed
	return term.text
}

// screen returns the lines that text leaves on a terminal.
func screen(text string) (lines []string) {
	for line := range strings.SplitSeq(text, "\n") {
		shown := ""
		for part := range strings.SplitSeq(line, "\r") {
			shown = part + shown[min(len(part), len(shown)):]
		}
		lines = append(lines, strings.TrimRight(shown, " "))
	}
	return lines
}

const pastTheDelay = 1300 * time.Millisecond

func TestStatusLineMakesWayAndLeavesNothing(t *testing.T) {
	t.Setenv("TERM", "xterm")
	term := newTerminal(t, 40)
	text := term.run(t, tool.Streams{Stdout: term.File}, func(c *tool.Call) {
		c.Progress("a first step\x1b that takes more than one line")
		term.await(t, "s] a first step? that")
		fmt.Fprintln(c.Stderr, "warning")
		c.Progress("second")
		term.await(t, "second")
		fmt.Fprint(c.Stdout, "half a ")
		time.Sleep(300 * time.Millisecond)
		fmt.Fprintln(c.Stdout, "line")
		c.Progress("third")
		term.await(t, "third")
	})
	assert.Regexp(t, `^\rt work \[\d+s\] a first`, text)
	assert.NotContains(t, text, "one line")
	assert.Equal(t, []string{"warning", "half a line", ""}, screen(text))
}

func TestNoStatusLine(t *testing.T) {
	t.Setenv("TERM", "xterm")
	slowInput, feed := io.Pipe()
	var cases sync.WaitGroup
	for name, work := range map[string]func(*tool.Call){
		"after output into a pipe": func(c *tool.Call) {
			fmt.Fprintln(c.Stdout, "result")
			time.Sleep(pastTheDelay)
		},
		"while waiting for input": func(c *tool.Call) {
			time.AfterFunc(pastTheDelay, func() { _ = feed.Close() })
			_, _ = c.Read("-")
		},
	} {
		term := newTerminal(t, 80)
		cases.Go(func() { assert.Empty(t, term.run(t, tool.Streams{Stdin: slowInput}, work), name) })
	}
	cases.Wait()
	t.Setenv("TERM", "dumb")
	assert.Empty(t, newTerminal(t, 80).run(t, tool.Streams{}, func(*tool.Call) { time.Sleep(pastTheDelay) }))
}
