package facts

import (
	"errors"
	"math"
	"slices"

	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// inlining inlines the memref dialect's ops. Where a call may run many times, the callee's allocas move to the
// start of the caller. A call stays if they cannot, or if the callee's use of the stack has no fixed size.
var inlining = inline.Rules{
	Check:  check,
	Stack:  func(site *inline.Site) int64 { return frameOfCallee(site).bytes },
	Serial: func(op *mlir.Op) bool { return op.Def() == memref.AllocaScopeDef },
	Adapt:  hoistAllocas,
}.For(memref.Dialect)

// A frame is what a function's allocas hold until it returns.
type frame struct {
	allocates, varies bool
	bytes             int64
}

func frameOfCallee(site *inline.Site) frame {
	return inline.Fact(site, site.Callee, func(fn *mlir.Op) (f frame) {
		for alloca := range mlir.All[*memref.AllocaOp](fn) {
			if !outlivesBody(alloca.Op(), fn) {
				continue
			}
			_, once := inline.FrameOf(alloca)
			bytes, fixed := sizeOf(inline.Fact(site, mlir.NearestSymbolTable(fn), layoutOf), alloca.Op())
			f = frame{allocates: true, varies: f.varies || !once || !fixed, bytes: f.bytes + bytes}
		}
		return f
	})
}

func layoutOf(table *mlir.Op) *mlir.DataLayout { return mlir.DataLayoutOf(table) }

// outlivesBody reports whether nothing between an alloca and top frees its memory. A loop does not
// count, as the loops that it is lowered to free nothing.
func outlivesBody(alloca, top *mlir.Op) bool {
	for op := alloca.Parent(); op != top; op = op.Parent() {
		if op.Def() == memref.AllocaScopeDef || op.Has(mlir.IsolatedFromAbove) {
			return false
		}
	}
	return true
}

// sizeOf returns at most 2 GiB, and takes an element of unknown size for a memref's descriptor.
func sizeOf(dl *mlir.DataLayout, alloca *mlir.Op) (bytes int64, fixed bool) {
	const descriptor = 64
	t := alloca.Result(0).Type().(*mlir.MemRefType)
	if len(alloca.Operands()) > 0 {
		return 0, false
	}
	size := float64(descriptor)
	if elem, ok := dl.Of(t.Elem()); ok {
		size = float64(elem.Stride())
	}
	for _, extent := range t.Shape() {
		size = min(size*float64(extent), math.MaxInt32)
	}
	return int64(size), true
}

func check(site *inline.Site) error {
	f := frameOfCallee(site)
	if f.varies {
		return errors.New("the callee's use of the stack has no fixed size, and would last until the caller returns")
	}
	if entry, _ := inline.FrameOf(site.Call); f.allocates && entry == nil {
		return errors.New("the callee needs stack memory of its own, and the call may run on several threads")
	}
	return nil
}

func hoistAllocas(site *inline.Site) {
	entry, once := inline.FrameOf(site.Call)
	if once || !frameOfCallee(site).allocates {
		return
	}
	start := site.Builder.At(mlir.AtStart(entry))
	for _, op := range slices.Collect(site.Blocks[0].Walk()) {
		if op.Def() == memref.AllocaDef && outlivesBody(op, site.Call.Op().Parent()) {
			start.Insert(op)
		}
	}
}
