// Package native runs functions as machine code, by printing them as Go and building that with the user's toolchain.
//
// A call takes and gives the values of package interp, so it can stand in for [interp.Machine.Call]. Each runs in a new
// process, so globals start afresh. Unlike the interpreter, that process has no limits, and finds only the undefined
// behaviour at which Go panics.
package native

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/cleanup"
	"github.com/gomlir/gomlir/togo"
)

// A Program is an executable with some functions of a module.
type Program struct {
	path      string
	module    *mlir.Op
	names     []string
	functions []mlir.Function
}

// Build compiles the named functions of a module and all that they use, or finds that done in the cache. It leaves the
// module as it is, whose context must have what [lower.ToGo] needs.
//
// The cache is the folder that GOMLIR_CACHE names, or else gomlir in [os.UserCacheDir].
func Build(ctx context.Context, module *mlir.Op, names ...string) (*Program, error) {
	program, err := newProgram(module, names)
	if err != nil {
		return nil, err
	}
	source, err := program.source(ctx)
	if err != nil {
		return nil, err
	}
	if program.path, err = executable(ctx, source); err != nil {
		return nil, err
	}
	return program, nil
}

func newProgram(module *mlir.Op, names []string) (*Program, error) {
	program, symbols := &Program{module: module, names: names}, mlir.NewSymbolTable(module)
	for _, name := range names {
		fn, ok := mlir.As[mlir.Function](cmp.Or(symbols.Lookup(name), module))
		if !ok || fn.Op().Region(0).Empty() {
			return nil, mlir.Errorf(module.Loc(), "there is no function @%s with a body", name)
		}
		if err := checkSignature(fn); err != nil {
			return nil, err
		}
		program.functions = append(program.functions, fn)
	}
	return program, nil
}

func (program *Program) source(ctx context.Context) ([]byte, error) {
	module := mlir.NewBuilder(program.module.Context()).Clone(program.module, &mlir.Mapping{})
	defer module.Erase()
	for op := range module.Region(0).Ops() {
		if name, isSymbol := mlir.SymbolNameOf(op); isSymbol && slices.Contains(program.names, name) {
			mlir.SetVisibility(op, mlir.Public)
		} else if isSymbol {
			mlir.SetVisibility(op, mlir.Private)
		}
	}
	if err := (&pass.Manager{NoVerify: true}).Run(ctx, module, cleanup.SymbolDCE); err != nil {
		return nil, err
	}
	options := togo.Options{Package: "main", Generator: "gomlir run --native", More: program.declareMain}
	return lower.ToGo(ctx, module, options)
}

// Call runs a function on arguments such as [interp.Machine.Call] takes, or a []string for C's argv. The machine holds them
// and the results, and gets what the function prints and what it writes to its arguments. Errors are those of the machine.
func (program *Program) Call(ctx context.Context, m *interp.Machine, name string, args ...any) ([]interp.Typed, error) {
	entry := slices.Index(program.names, name)
	if entry < 0 {
		return nil, mlir.Errorf(program.module.Loc(), "@%s is not among the functions that were built", name)
	}
	c := &call{machine: m, function: program.functions[entry]}
	if err := c.encode(args); err != nil {
		return nil, err
	}
	if err := program.run(ctx, c, entry); err != nil {
		return nil, err
	}
	switch c.word() {
	case exited:
		status := int(c.word())
		return nil, &interp.Error{Fault: interp.Exited, Status: status, Diagnostic: c.function.Op().Errorf("exits with status %d", status)}
	case panicked:
		reason := strings.TrimPrefix(c.text(), "runtime error: ")
		return nil, &interp.Error{Fault: interp.Aborted, Diagnostic: mlir.Errorf(program.placeOfPanic(c), "the program stopped: %s", reason)}
	}
	return c.decode()
}

// A reply starts with 0 if the function returned, and else with one of these.
const (
	exited = 1 + iota
	panicked
)

func (program *Program) run(ctx context.Context, c *call, entry int) error {
	folder, err := os.MkdirTemp("", "gomlir-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }() // It holds only the reply.
	reply, stderr := filepath.Join(folder, "reply"), &untilCrash{to: cmp.Or(c.machine.Stderr, io.Discard)}
	process := exec.CommandContext(ctx, program.path, strconv.Itoa(entry), reply)
	process.Stdin, process.Stdout, process.Stderr = bytes.NewReader(c.request), c.machine.Stdout, stderr
	if err = process.Run(); err == nil {
		c.reply, err = os.ReadFile(reply)
	}
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil:
		reason := cmp.Or(stderr.reason(), err.Error())
		return &interp.Error{Fault: interp.Aborted, Diagnostic: mlir.Errorf(c.function.Op().Loc(), "the program stopped: %s", reason)}
	}
	return nil
}

// untilCrash passes on what a program writes, but not the dump with which Go's runtime ends it.
type untilCrash struct {
	to   io.Writer
	dump []byte
}

func (w *untilCrash) Write(text []byte) (int, error) {
	isDump := func(start string) bool { return bytes.HasPrefix(text, []byte(start)) }
	if w.dump == nil && !slices.ContainsFunc([]string{"runtime: ", "fatal error: ", "panic: "}, isDump) {
		return w.to.Write(text)
	}
	if len(w.dump) < 1<<12 {
		w.dump = append(w.dump, text...)
	}
	return len(text), nil
}

func (w *untilCrash) reason() string {
	dump := string(w.dump)
	if _, reason, found := strings.Cut(dump, "fatal error: "); found {
		dump = reason
	}
	line, _, _ := strings.Cut(dump, "\n")
	return line
}

// placeOfPanic returns the location of an op on the innermost line of the reply's stack that is in the source.
func (program *Program) placeOfPanic(c *call) mlir.Location {
	places := map[string]mlir.Location{}
	key := func(file string, line int) string { return fmt.Sprint(path.Base(filepath.ToSlash(file)), ":", line) }
	for op := range program.module.Walk() {
		if at, ok := op.Loc().Position(); ok {
			places[key(at.File, at.Line)] = op.Loc()
		}
	}
	for len(c.reply) > 0 {
		if loc, ok := places[key(c.text(), int(c.word()))]; ok {
			return loc
		}
	}
	return c.function.Op().Loc()
}
