package tool

import (
	"bufio"
	"io"
	"os"
	"os/signal"
	"sync"
	"syscall"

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
	if c.ownsProcess {
		c.outputs.watching.Do(c.outputs.discardOnSignal)
	}
	return c.outputs.create(name)
}

// outputs are the writers that a command has opened.
type outputs struct {
	watching sync.Once
	mutex    sync.Mutex // keeps a signal from falling between creating a file and recording it
	writers  []*bufio.Writer
	files    []*atomicfile.File
}

func (o *outputs) create(name string) (io.Writer, error) {
	if info, err := os.Stat(name); err != nil || info.Mode().IsRegular() {
		o.mutex.Lock() // but not for a pipe, which can take for ever to open
		defer o.mutex.Unlock()
	}
	file, err := atomicfile.Create(name)
	if err != nil {
		return nil, err
	}
	return o.add(file, file), nil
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

func (o *outputs) discardOnSignal() {
	signals := make(chan os.Signal, 1)
	for _, s := range fatalSignals {
		if !signal.Ignored(s) {
			signal.Notify(signals, s)
		}
	}
	go func() {
		s := <-signals
		o.mutex.Lock() // for good
		for _, file := range o.files {
			file.Discard()
		}
		number, _ := s.(syscall.Signal)
		os.Exit(128 + int(number))
	}()
}
