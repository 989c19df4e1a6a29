// Package kernargs replaces the arguments of AMDGPU kernels with loads from the kernarg
// segment, the constant memory that the runtime fills before a launch. [Layout] says
// where in the segment each argument goes.
package kernargs

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// Pass lowers the arguments of each kernel, and changes nothing else.
var Pass = &pass.Pass{
	Name:    "amdgpu-lower-kernel-arguments",
	Doc:     "replaces the arguments of AMDGPU kernels with loads from the kernarg segment.",
	Options: pass.Options{chipset.Option},
	Run:     run,
}

func run(r *pass.Run) error {
	version, err := chipset.Of(r)
	if err != nil {
		return err
	}
	l := newLowering(version)
	for fn := range mlir.All[*llvm.FuncOp](r.Op) {
		if isKernel(fn) {
			if _, err := l.layout(fn); err != nil {
				return err
			}
		}
	}
	rw := rewrite.NewRewriter(r.Op.Context())
	rw.Watch(r.Watcher())
	patterns := l.patterns()
	for _, fn := range slices.Collect(mlir.All[*llvm.FuncOp](r.Op)) {
		if slices.ContainsFunc(patterns, func(p *rewrite.Pattern) bool { return rw.Try(p, fn) }) {
			r.Count("kernels lowered", 1)
		}
	}
	return rw.Stopped()
}

type lowering struct {
	version chipset.Version
	systems map[*mlir.Op]system // by the op that holds the kernel
}

func newLowering(version chipset.Version) *lowering {
	return &lowering{version, map[*mlir.Op]system{}}
}

func (l *lowering) layout(fn *llvm.FuncOp) (Segment, error) {
	parent := fn.Op().Parent()
	if _, known := l.systems[parent]; !known {
		l.systems[parent] = systemOf(fn)
	}
	return l.systems[parent].layout(fn)
}

// Either pattern leaves no use of the arguments that it can lower, and so ends the rewriting of its kernel.
func (l *lowering) patterns() []*rewrite.Pattern {
	return []*rewrite.Pattern{
		rewrite.On("kernargs-load-with-scopes", func(r *rewrite.Rewriter, fn *llvm.FuncOp) { l.lower(r, fn, true) }),
		rewrite.On("kernargs-load", func(r *rewrite.Rewriter, fn *llvm.FuncOp) { l.lower(r, fn, false) }),
	}
}

func isKernel(fn *llvm.FuncOp) bool {
	return fn.CConv() == llvm.CConvAMDGPUKernel && !fn.Body().Empty()
}

func attrsOf(arg *mlir.Value) *mlir.DictAttr { return mlir.ArgAttrs(arg.Block().Parent(), arg.Index()) }

func isNoAlias(arg *mlir.Value) bool { return attrsOf(arg).Get("llvm.noalias") != nil && !arg.Unused() }

// stays reports whether an argument is left as it is.
func (l *lowering) stays(arg *mlir.Value) bool {
	if arg.Unused() || attrsOf(arg).Get("llvm.inreg") != nil {
		return true
	}
	// On gfx6 the backend must see that such a pointer is an argument, to fold offsets into it.
	ptr, ok := arg.Type().(*llvm.PtrType)
	return ok && l.version.Has(chipset.UnsignedSharedOffsets) && (ptr.AddressSpace() == 2 || ptr.AddressSpace() == 3)
}

func (l *lowering) lower(r *rewrite.Rewriter, fn *llvm.FuncOp, withScopes bool) {
	if !isKernel(fn) {
		r.Decline("it is not the definition of an amdgpu_kernelcc function")
		return
	}
	args := slices.DeleteFunc(slices.Clone(fn.Args()), l.stays)
	switch segment, err := l.layout(fn); {
	case err != nil:
		r.Decline(err.Error())
	case len(args) == 0 || segment.Size == 0:
		r.Decline("no argument is left to load")
	case withScopes && !slices.ContainsFunc(args, isNoAlias):
		r.Decline("no argument to load is noalias")
	case !withScopes && slices.ContainsFunc(args, isNoAlias):
		r.Decline("a load would lose an argument's noalias")
	default:
		if withScopes {
			addScopes(r, fn)
		}
		r.Point = llvm.AfterAllocas(fn.Body().Entry())
		base := segmentPointer(r, segment)
		for _, arg := range args {
			r.ReplaceUses(arg, read(r, base, arg, segment.Args[arg.Index()].Offset))
		}
	}
}
