package standard

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	amdgpueval "github.com/gomlir/gomlir/dialects/amdgpu/eval"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/interp/libc"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool"
)

var runCommand = &tool.Command{
	Name:    "run",
	Args:    "FILE [ARG...]",
	Summary: "interprets or compiles a function, and prints its results",
	Doc: `Each ARG is a literal, such as 3, -1.5, true or "text". A buffer is dense<[1, 2]> or [1, 2], with a type
such as ": tensor<2xf64>" if it is for a pointer, or @FILE for a file that holds one. The results come one a line,
after whatever the function printed, and then each buffer that changed.`,
	Define: func(c *tool.Call) func(context.Context) error {
		entry := c.Flags("Running").String("e", "main", "the `name` of the function to run")
		leaks := c.Flags("Running").Bool("check-leaks", false, "fail if heap memory that no result points to is left at the end")
		isNative := c.Flags("Running").Bool("native", false, "compile the function by way of Go, which must be installed")
		limits, grid := limitFlags(c), gridFlags(c)
		c.LoadFlags()
		return func(ctx context.Context) error {
			if len(c.Args) == 0 {
				return tool.Usagef("run needs a file")
			}
			if *isNative && (*leaks || grid.given) {
				return tool.Usagef("--native cannot check for leaks or simulate a GPU")
			}
			module, err := c.Load(c.Args[0])
			if err != nil {
				return err
			}
			fn, err := functionNamed(kernelsOf(module, *entry, grid), *entry)
			if err != nil {
				return err
			}
			m := interp.New(module, libc.Library(), amdgpueval.Library(module))
			out := bufio.NewWriter(c.Stdout)
			m.Stdout, m.Stderr, m.Limits = out, c.Stderr, *limits
			call := caller(grid.call)
			if *isNative {
				call = nativeCaller(ctx, c, module)
			}
			c.Progress("running @" + strings.TrimPrefix(*entry, "@"))
			err = runAndPrint(c, m, fn, call, *leaks)
			return cmp.Or(out.Flush(), err)
		}
	},
}

func limitFlags(c *tool.Call) *interp.Limits {
	limits, flags := interp.DefaultLimits(), c.Flags("Limits")
	flags.Int64Var(&limits.Steps, "max-steps", limits.Steps, "stop after this `number` of ops")
	flags.IntVar(&limits.Depth, "max-depth", limits.Depth, "stop beyond this `number` of calls in progress")
	flags.Int64Var(&limits.Memory, "max-memory", limits.Memory, "stop beyond this number of `bytes` in use")
	return &limits
}

func functionNamed(module *mlir.Op, name string) (mlir.Function, error) {
	name = strings.TrimPrefix(name, "@")
	var names []string
	for fn := range mlir.All[mlir.Function](module) {
		own, _ := mlir.SymbolNameOf(fn)
		if own == name && fn.Op().Parent() == module {
			return fn, nil
		}
		if fn.Op().Parent() == module && !fn.Op().Region(0).Empty() && len(names) < 8 {
			names = append(names, "@"+own)
		}
	}
	if len(names) == 0 {
		return nil, mlir.Errorf(module.Loc(), "there is no function @%s", name)
	}
	return nil, mlir.Errorf(module.Loc(), "there is no function @%s; -e chooses another, such as %s", name, strings.Join(names, ", "))
}

// A caller runs a function on arguments that are in a machine.
type caller func(m *interp.Machine, fn mlir.Function, args []any) ([]interp.Typed, error)

func runAndPrint(c *tool.Call, m *interp.Machine, fn mlir.Function, call caller, checkLeaks bool) error {
	args, buffers, err := arguments(c, m, fn, c.Args[1:])
	if err != nil {
		return err
	}
	before := make([]string, len(buffers))
	for i, b := range buffers {
		before[i] = b.String()
	}
	results, err := call(m, fn, args)
	if end, ok := errors.AsType[*interp.Error](err); err != nil && (!ok || end.Fault != interp.Exited || end.Status != 0) {
		return err
	}
	var text strings.Builder
	for _, result := range results {
		text.WriteString(result.String() + "\n")
	}
	for i, b := range buffers {
		if after := b.String(); after != before[i] {
			fmt.Fprintf(&text, "%%arg%d = %s\n", b.position, after)
		}
	}
	if _, err := io.WriteString(m.Stdout, text.String()); err != nil || !checkLeaks {
		return err
	}
	var leaks mlir.Diagnostics
	for _, a := range m.Leaks(results...) {
		leaks = append(leaks, a.Op.Errorf("allocates %d bytes that are never freed", a.Size()))
	}
	return leaks.Err()
}

// A buffer is the memory of an argument, seen as a memref.
type buffer struct {
	interp.Typed
	position int
}

func arguments(c *tool.Call, m *interp.Machine, fn mlir.Function, texts []string) (args []any, buffers []buffer, err error) {
	ctx := fn.Op().Context()
	params, _ := fn.Signature()
	if takesCommandLine(fn) {
		err = m.Do(func(f *interp.Frame) { args = []any{len(c.Args), stringList(f, params[1], c.Args, ctx)} })
		return args, nil, err
	}
	if len(texts) != len(params) {
		return nil, nil, fn.Op().Errorf("takes (%s), but the command line has %d arguments for it", mlir.TypeList(params), len(texts))
	}
	for i, t := range params {
		literal, err := parseArgument(c, fn, i, texts[i])
		if err != nil {
			return nil, nil, err
		}
		v, err := m.Value(t, literal)
		if err != nil {
			return nil, nil, argumentError(fn, i, err)
		}
		args = append(args, v)
		if elements, ok := literal.(mlir.ElementsAttr); ok && v.Allocation() != nil {
			shape := elements.Shaped().Shape()
			view := interp.Box(&interp.MemRef{Base: v, Sizes: shape, Strides: rowmajor.Strides(shape)})
			buffers = append(buffers, buffer{m.Typed(ctx.MemRefType(shape, elements.Shaped().Elem(), nil, nil), view), i})
		} else if mlir.AnyMemRef.Accepts(t) {
			buffers = append(buffers, buffer{m.Typed(t, v), i})
		}
	}
	return args, buffers, nil
}

// takesCommandLine reports whether fn is a main that has C's argc and argv.
func takesCommandLine(fn mlir.Function) bool {
	params, _ := fn.Signature()
	name, _ := mlir.SymbolNameOf(fn)
	return name == "main" && slices.Equal(params, []mlir.Type{mlir.I32, llvm.Ptr(fn.Op().Context())})
}

// stringList makes the argv of a C program.
func stringList(f *interp.Frame, pointer mlir.Type, texts []string, ctx *mlir.Context) interp.Value {
	codec := f.Codec(pointer)
	list := f.Allocate(interp.Request{Storage: interp.Static, Size: int64(len(texts)+1) * codec.Stride, PointerWidth: 8 * int(codec.Size)})
	for i, text := range texts {
		codec.Store(f, list.Offset(int64(i)*codec.Stride), f.Constant(ctx.StringAttr(text), pointer))
	}
	return list
}
