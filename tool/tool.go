// Package tool is gomlir's command line as a library.
//
// A [Tool] is a list of commands and of what they may use. This package knows no dialect; package standard
// gives the tool with everything built in, which a program extends by appending to its lists.
package tool

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/internal/suggest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/applyrules"
	"github.com/gomlir/gomlir/pass/canonicalize"
	"github.com/gomlir/gomlir/pass/cse"
)

// A Tool is a program with subcommands.
type Tool struct {
	// Name is the program's name in help and messages.
	Name string
	// Plugins are the dialects and extensions of every context that the commands make.
	Plugins mlir.Plugins
	// Passes are those that opt has flags for, and that pipelines may name.
	Passes pass.Set
	// Targets are the machines that --target may name, beside the built-in ones.
	Targets []cost.Target
	// Commands are listed by help in this order.
	Commands []*Command
	// Default, if set, names the command that runs when the first argument names none. With "opt", the
	// program is used as mlir-opt is.
	Default string
}

// New returns a tool with the given plugins and the [Passes] among them, with the commands that need no dialect, and
// with the passes apply-rules, canonicalize and cse.
func New(name string, plugins ...mlir.Plugin) *Tool {
	return &Tool{
		Name:    name,
		Plugins: slices.Clone(plugins),
		Commands: []*Command{
			optCommand, fmtCommand, diffCommand, costCommand, reduceCommand, rulesCommand, docCommand, newCommand, genCommand,
			lspCommand, completionCommand,
		},
		Passes: appendPasses(pass.Set{applyrules.Pass, applyrules.Saturate, canonicalize.Pass, cse.Pass}, plugins),
	}
}

// Passes returns a plugin that gives passes to the tool that [New] makes with it. So one [mlir.Plugins]
// can hold a dialect, all that is attached to it, and its passes. A context ignores it.
func Passes(passes ...*pass.Pass) mlir.Plugin { return passesPlugin{passes: passes} }

type passesPlugin struct {
	mlir.Plugins // Empty, to make this a plugin.
	passes       pass.Set
}

func appendPasses(set pass.Set, plugins mlir.Plugins) pass.Set {
	for _, plugin := range plugins {
		switch plugin := plugin.(type) {
		case mlir.Plugins:
			set = appendPasses(set, plugin)
		case passesPlugin:
			set = append(set, plugin.passes...)
		}
	}
	return set
}

// A Command is a subcommand. It is a plain value that any number of tools and runs may share.
type Command struct {
	Name string
	// Args shows the arguments after the flags, such as "[FILE]".
	Args string
	// Summary completes a sentence that starts with the command's name, without the full stop.
	Summary string
	// Doc is further help, printed as it is.
	Doc string
	// Define declares the flags of one run with [Call.Flags], and returns the function that does the work
	// once they are parsed. An error from that function is reported, and makes the exit code 1, or 2 if it
	// came from [Usagef].
	Define func(c *Call) (run func(context.Context) error)
}

// Streams are a run's standard input, output and error.
type Streams struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// A Call is one run of a command. An error in writing to its Stdout fails the command.
type Call struct {
	Streams
	Tool *Tool
	// Args are the arguments that are not flags. They are set after [Command.Define] returns.
	Args []string

	ctx         context.Context
	command     *Command
	flagSets    []*flag.FlagSet
	afterFlags  []func() error
	plugins     mlir.Plugins // that flags chose
	parsing     asm.ParseOptions
	outputs     outputs
	sources     map[string]*source
	ownsProcess bool
	inputs      []os.FileInfo // the files that were read, or may be
	stdinFile   fs.File       // nil unless it is a regular file
	collector   *collector
	status      *statusLine // nil unless standard error is a terminal
	watching    sync.Once
	interrupt   atomic.Pointer[context.CancelCauseFunc]
}

// The exit codes.
const (
	exitSuccess = iota
	exitFailure
	exitUsage
)

// ErrReported fails a command that has already said what is wrong.
var ErrReported = errors.New("errors were reported")

var errVersion = errors.New("the version was asked for")

type usageError struct{ error }

// Usagef returns an error in the way a command was called.
func Usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Main runs the command that the program's arguments name, and exits. Unlike [Tool.Run], it tunes the
// garbage collector for batch work, and removes unfinished output when the program is interrupted.
func (t *Tool) Main() {
	c := &Call{Streams: Streams{os.Stdin, os.Stdout, os.Stderr}, Tool: t, ownsProcess: true, collector: startCollector()}
	os.Exit(c.dispatch(context.Background(), os.Args[1:]))
}

// Run runs the command that args name, and returns the exit code: 0 on success, 1 on an error in the
// input, 2 on wrong usage. A nil stream is empty, or discards what it is given. Soon after ctx is cancelled,
// the command fails and leaves its output files as they were.
func (t *Tool) Run(ctx context.Context, streams Streams, args ...string) int {
	if streams.Stdin == nil {
		streams.Stdin = strings.NewReader("")
	}
	for _, w := range []*io.Writer{&streams.Stdout, &streams.Stderr} {
		if *w == nil {
			*w = io.Discard
		}
	}
	return (&Call{Streams: streams, Tool: t}).dispatch(ctx, args)
}

// Command returns the last command of that name, or nil.
func (t *Tool) Command(name string) *Command {
	for _, command := range slices.Backward(t.Commands) {
		if command.Name == name {
			return command
		}
	}
	return nil
}

func (t *Tool) commandNames(yield func(string) bool) {
	for _, command := range t.Commands {
		if !yield(command.Name) {
			return
		}
	}
}

func (c *Call) dispatch(ctx context.Context, args []string) int {
	c.ctx = ctx
	t, first := c.Tool, ""
	if len(args) > 0 {
		first = args[0]
	}
	switch c.command = t.Command(first); {
	case c.command != nil:
		return c.run(ctx, args[1:])
	case first == "help" && len(args) > 1 && t.Command(args[1]) != nil:
		return c.dispatch(ctx, []string{args[1], "--help"})
	case first == "help" && len(args) > 1 && !isFlag(args[1]):
		first = args[1]
	case first == "help" || t.Default == "" && slices.Contains([]string{"-h", "-help", "--help"}, first):
		t.writeHelp(c.Stdout)
		return exitSuccess
	case t.Command(t.Default) != nil:
		c.command = t.Command(t.Default)
		return c.run(ctx, args)
	case strings.TrimLeft(first, "-") == "version":
		return c.finish(errVersion)
	case len(args) == 0:
		t.writeHelp(c.Stderr)
		return exitUsage
	}
	hint := suggest.Hint(first, t.commandNames)
	if (isFlag(first) || strings.HasSuffix(first, ".mlir")) && t.Command("opt") != nil {
		hint = "; did you mean '" + t.Name + " opt " + strings.Join(args, " ") + "'?"
	}
	return c.finish(Usagef("unknown command %q%s", first, hint))
}

func (c *Call) run(ctx context.Context, args []string) int {
	defer func() { _ = c.outputs.close(false) }() // in case of a panic
	if stdin, ok := c.Stdin.(fs.File); ok {
		if info, err := stdin.Stat(); err == nil && info.Mode().IsRegular() {
			c.inputs, c.stdinFile = append(c.inputs, info), stdin
		}
	}
	c.startStatus()
	defer c.status.stop()
	stdout := &checkedWriter{w: c.Stdout}
	c.Stdout = stdout
	work := c.command.Define(c)
	err := c.parseFlags(args)
	for _, step := range c.afterFlags {
		if err == nil {
			err = step()
		}
	}
	if err == nil {
		err = work(ctx)
	}
	if err == nil {
		err = context.Cause(ctx) // What a cancelled command has written may be incomplete.
	}
	if err == nil {
		err = c.protectInputs()
	}
	if closing := cmp.Or(c.outputs.close(err == nil && stdout.failure() == nil), stdout.failure()); !errors.Is(err, closing) {
		err = errors.Join(err, closing)
	}
	return c.finish(err)
}

// finish says why the call ended, and returns the exit code.
func (c *Call) finish(err error) int {
	switch _, misused := errors.AsType[usageError](err); {
	case err == nil:
	case errors.Is(err, flag.ErrHelp):
		c.writeHelp(c.Stdout)
	case errors.Is(err, errVersion):
		fmt.Fprintf(c.Stdout, "gomlir %s, for the text of MLIR 22\n", version())
	case misused:
		fmt.Fprintf(c.Stderr, "%s: %v\nRun '%[1]s --help' for usage.\n", c.name(), err)
		return exitUsage
	default:
		c.Report(err)
		return exitFailure
	}
	return exitSuccess
}

// name returns the words that start the call, such as "gomlir opt".
func (c *Call) name() string {
	if c.command == nil || c.command.Name == c.Tool.Default {
		return c.Tool.Name
	}
	return c.Tool.Name + " " + c.command.Name
}
