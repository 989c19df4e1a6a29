package tool

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

// Progress says what the command is doing, such as "rule 3 of 20". Once a command has run for a second, the
// latest text is shown in a status line, if standard error is a terminal. Any goroutine may call it.
func (c *Call) Progress(doing string) {
	if s := c.status; s != nil {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.doing = doing
	}
}

const (
	statusDelay    = time.Second
	statusInterval = 200 * time.Millisecond
)

// A statusLine is the last line of a terminal. The call's streams go through it, so that it can make way.
// It needs no escape sequences: a carriage return and blanks erase it.
type statusLine struct {
	terminal    *os.File
	name        string
	beforeFirst func() // runs before the line is first shown

	mutex   sync.Mutex
	timer   *time.Timer
	start   time.Time
	doing   string
	shown   int  // columns in use
	midLine bool // other text has left the cursor in its line
	reading bool
	stopped bool
}

// startStatus gives the call a status line, if standard error can show one.
func (c *Call) startStatus() {
	if !isTerminal(c.Stderr) || os.Getenv("TERM") == "dumb" {
		return
	}
	s := &statusLine{terminal: c.Stderr.(*os.File), name: c.name(), beforeFirst: c.watchSignals, start: time.Now()}
	c.status, c.Stdin, c.Stdout, c.Stderr = s, statusReader{s, c.Stdin}, s.around(c.Stdout), s.around(c.Stderr)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.timer = time.AfterFunc(statusDelay, s.draw)
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// terminalWidth returns the usual 80 columns for a terminal that does not know its size.
func terminalWidth(terminal *os.File) int {
	width, _, _ := term.GetSize(int(terminal.Fd()))
	return cmp.Or(max(width, 0), 80)
}

func (s *statusLine) draw() {
	s.beforeFirst()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.stopped {
		return
	}
	s.timer.Reset(statusInterval)
	elapsed := time.Since(s.start).Truncate(time.Second)
	if s.midLine || s.reading || elapsed < statusDelay || !inForeground(s.terminal) {
		return
	}
	text := strings.Map(narrow, strings.TrimSpace(fmt.Sprintf("%s [%v] %s", s.name, elapsed, s.doing)))
	text = text[:min(len(text), terminalWidth(s.terminal)-1)] // a line that wraps cannot be erased
	fmt.Fprintf(s.terminal, "\r%-*s", s.shown, text)
	s.shown = len(text)
}

// narrow keeps the characters that are sure to take one column.
func narrow(r rune) rune {
	if r < ' ' || r > '~' {
		return '?'
	}
	return r
}

func (s *statusLine) erase() {
	if s.shown > 0 {
		fmt.Fprintf(s.terminal, "\r%*s\r", s.shown, "")
		s.shown = 0
	}
}

// stop erases the line for good.
func (s *statusLine) stop() {
	if s == nil {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.erase()
	s.stopped = true
	s.timer.Stop()
}

// around returns a writer to w whose text never meets the line.
func (s *statusLine) around(w io.Writer) io.Writer {
	if s == nil {
		return w
	}
	if isTerminal(w) {
		return terminalWriter{s, w}
	}
	if file, ok := w.(*os.File); ok && !mayReachTerminal(file.Stat()) {
		return w
	}
	return pipeWriter{s, w}
}

// mayReachTerminal reports whether what is written to a file may show on a terminal.
func mayReachTerminal(info os.FileInfo, err error) bool {
	if err != nil || info.Mode().IsRegular() {
		return false
	}
	null, err := os.Stat(os.DevNull)
	return err != nil || !os.SameFile(info, null)
}

type terminalWriter struct {
	status *statusLine
	w      io.Writer
}

func (t terminalWriter) Write(data []byte) (int, error) {
	t.status.mutex.Lock()
	defer t.status.mutex.Unlock()
	if len(data) > 0 {
		t.status.erase()
		t.status.midLine = data[len(data)-1] != '\n'
	}
	return t.w.Write(data)
}

// A pipeWriter ends the status line, as the program at the other end may write to the terminal at any time.
type pipeWriter terminalWriter

func (p pipeWriter) Write(data []byte) (int, error) {
	p.status.stop()
	return p.w.Write(data)
}

// A statusReader does not count waiting for input as work: the user is typing, or another program is busy.
type statusReader struct {
	status *statusLine
	r      io.Reader
}

func (r statusReader) Read(data []byte) (int, error) {
	r.setReading(true)
	defer r.setReading(false)
	return r.r.Read(data)
}

func (r statusReader) setReading(reading bool) {
	s := r.status
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.erase()
	s.reading, s.start = reading, time.Now()
}
