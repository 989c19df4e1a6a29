package tool

import (
	"bufio"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gomlir/gomlir/internal/atomicfile"
)

// OutputFlag declares -o. It returns a function that opens what the user chose, as [Call.Create] does.
func (c *Call) OutputFlag() (open func() (io.Writer, error)) {
	name := c.Flags(headingFiles).String("o", "", "write to `file`, which is replaced only on success")
	return func() (io.Writer, error) { return c.Create(*name) }
}

const headingFiles = "Input and output"

// Create returns a buffered writer for the named file, or for standard output if name is "" or "-".
// The file is replaced when the command succeeds, and otherwise stays as it was. An error in writing
// fails the command, so callers need not check each write.
func (c *Call) Create(name string) (io.Writer, error) {
	if name == "" || name == "-" {
		return c.outputs.add(c.Stdout, nil), nil
	}
	defer c.outputs.holdSignals(name)()
	file, err := atomicfile.Create(name, c.watchSignals)
	if err != nil {
		return nil, err
	}
	file.Precious = c.replacesInput(name)
	if c.status != nil && mayReachTerminal(os.Stat(name)) {
		return c.outputs.add(c.status.around(file), file), nil
	}
	return c.outputs.add(file, file), nil
}

// replacesInput reports whether the named file is among the arguments, or is standard input.
func (c *Call) replacesInput(name string) bool {
	target, err := os.Stat(name)
	isTarget := func(info os.FileInfo, err error) bool { return err == nil && os.SameFile(info, target) }
	if stdin, ok := c.Stdin.(*os.File); err != nil || ok && isTarget(stdin.Stat()) {
		return err == nil
	}
	return slices.ContainsFunc(c.Args, func(arg string) bool { return isTarget(os.Stat(arg)) })
}

// outputs are the writers that a command has opened.
type outputs struct {
	mutex   sync.Mutex
	writers []*bufio.Writer
	files   []*atomicfile.File
}

// holdSignals keeps a signal from ending the process while a temporary file for name is not on record.
func (o *outputs) holdSignals(name string) (release func()) {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return func() {} // a pipe needs no such file, and can take for ever to open
	}
	o.mutex.Lock()
	return o.mutex.Unlock
}

func (o *outputs) add(w io.Writer, file *atomicfile.File) io.Writer {
	buffered := bufio.NewWriterSize(w, 64<<10)
	o.writers = append(o.writers, buffered)
	if file != nil {
		o.files = append(o.files, file)
	}
	return buffered
}

// close flushes everything, and keeps the files if commit is set and nothing has gone wrong.
func (o *outputs) close(commit bool) (err error) {
	for _, w := range o.writers {
		if flushErr := w.Flush(); err == nil {
			err = flushErr
		}
	}
	o.mutex.Lock()
	defer o.mutex.Unlock()
	for _, file := range o.files {
		if commit && err == nil {
			err = file.Commit()
		} else {
			file.Discard()
		}
	}
	o.writers, o.files = nil, nil
	return err
}

// abandon discards the unfinished files, and lets no more be written.
func (o *outputs) abandon() {
	o.mutex.Lock() // for good
	for _, file := range o.files {
		file.Discard()
	}
}

// replaceFile writes a whole file at once, whatever becomes of the command.
func (c *Call) replaceFile(name, text string) error {
	c.watchSignals()
	defer c.outputs.holdSignals(name)()
	return atomicfile.WriteFile(name, []byte(text))
}

// A checkedWriter keeps the first error in writing.
type checkedWriter struct {
	w   io.Writer
	err atomic.Pointer[error]
}

func (c *checkedWriter) Write(data []byte) (int, error) {
	n, err := c.w.Write(data)
	if err != nil {
		first := err
		c.err.CompareAndSwap(nil, &first)
	}
	return n, err
}

func (c *checkedWriter) failure() error {
	if err := c.err.Load(); err != nil {
		return *err
	}
	return nil
}
