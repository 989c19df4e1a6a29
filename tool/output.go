package tool

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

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
// fails the command, so callers need not check each write. So does writing nothing to a file that is also an input.
func (c *Call) Create(name string) (io.Writer, error) {
	if name == "" || name == "-" {
		return c.outputs.buffer(c.Stdout), nil
	}
	defer c.outputs.holdSignals(name)()
	file, err := atomicfile.Create(name, c.watchSignals)
	if err != nil {
		return nil, err
	}
	var w io.Writer = file
	if c.status != nil && mayReachTerminal(os.Stat(name)) {
		w = c.status.around(file)
	}
	out := &outputFile{File: file, name: name, w: w}
	c.outputs.files = append(c.outputs.files, out)
	return c.outputs.buffer(out), nil
}

// createRecord is [Call.Create] for a file that tells how the command went, and so is kept when that fails. It must be no input.
func (c *Call) createRecord(name string) (io.Writer, error) {
	for _, arg := range c.Args {
		c.noteInput(os.Stat(arg))
	}
	target, err := os.Stat(name)
	isTarget := func(input os.FileInfo) bool { return os.SameFile(input, target) }
	if err == nil && target.Mode().IsRegular() && slices.ContainsFunc(c.inputs, isTarget) {
		return nil, Usagef("%s is an input, and would be overwritten", name)
	}
	earlier := len(c.outputs.files)
	w, err := c.Create(name)
	for _, file := range c.outputs.files[earlier:] {
		file.isRecord = true
	}
	return w, err
}

// An outputFile is a file that a command is replacing.
type outputFile struct {
	*atomicfile.File
	name    string
	w       io.Writer
	written bool
	// isRecord keeps what was written even if the command fails.
	isRecord bool
}

func (f *outputFile) Write(data []byte) (int, error) {
	f.written = f.written || len(data) > 0
	return f.w.Write(data)
}

func (c *Call) noteInput(info os.FileInfo, err error) {
	if err == nil {
		c.inputs = append(c.inputs, info)
	}
}

// protectInputs fails if an output that is empty, or that leaves out IR, would replace an input.
func (c *Call) protectInputs() error {
	if len(c.outputs.files) == 0 {
		return nil
	}
	if err := c.outputs.flush(); err != nil {
		return err
	}
	for _, arg := range c.Args {
		c.noteInput(os.Stat(arg))
	}
	for _, file := range c.outputs.files {
		target, err := os.Stat(file.name)
		if err != nil || !target.Mode().IsRegular() || target.Size() == 0 {
			continue
		}
		file.Precious = slices.ContainsFunc(c.inputs, func(input os.FileInfo) bool { return os.SameFile(input, target) })
		switch {
		case file.Precious && !file.written:
			return fmt.Errorf("%s is an input and is left as it is, because the output is empty", file.name)
		case file.Precious && c.outputs.omission != "":
			return fmt.Errorf("%s is an input and is left as it is, because the output %s", file.name, c.outputs.omission)
		}
	}
	return nil
}

// outputs are the writers that a command has opened.
type outputs struct {
	mutex   sync.Mutex
	writers []*bufio.Writer
	files   []*outputFile
	// omission, if set, says why the output cannot stand in for the input.
	omission string
}

// holdSignals keeps a signal from ending the process while a temporary file for name is not on record.
func (o *outputs) holdSignals(name string) (release func()) {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return func() {} // a pipe needs no such file, and can take for ever to open
	}
	o.mutex.Lock()
	return o.mutex.Unlock
}

func (o *outputs) buffer(w io.Writer) io.Writer {
	buffered := bufio.NewWriterSize(w, 64<<10)
	o.writers = append(o.writers, buffered)
	return buffered
}

func (o *outputs) flush() (err error) {
	for _, w := range o.writers {
		err = cmp.Or(err, w.Flush())
	}
	return err
}

// close flushes everything, and keeps the files if commit is set and nothing has gone wrong.
func (o *outputs) close(commit bool) error {
	err := o.flush()
	o.mutex.Lock()
	defer o.mutex.Unlock()
	for _, file := range o.files {
		if (commit || file.isRecord && file.written) && err == nil {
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
	return atomicfile.WriteFile(name, unsafe.Slice(unsafe.StringData(text), len(text))) // It only reads, and files are large.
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
