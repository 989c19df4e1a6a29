package autodiff

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// DefaultKernelTape is the most bytes of tape that a work-item has, unless [Options] say otherwise.
const DefaultKernelTape = 32 << 10

// Device is a [Target] that can also build for the work-items of a kernel.
type Device interface {
	// OnDevice reports whether fn is known to be device code, though it may have no op of [DefineKernelOps].
	OnDevice(fn *mlir.Op) bool
	// ForKernel returns the target for device code. Its tape has at most that many bytes of private memory, and no heap.
	ForKernel(tape int) KernelTarget
}

// A KernelTarget builds for the work-items of a kernel.
type KernelTarget interface {
	Target
	Inliner
	// CheckGlobal says why an active global can have no shadow in a mode, or returns nil. Nothing clears that shadow at the start.
	CheckGlobal(global *mlir.Op, mode Mode) error
	// ClearAdjoints zeroes the floats in the shadow of what a [Copy] writes.
	ClearAdjoints(s *Sweep, op *mlir.Op)
	// OrdersWithoutBarrier reports whether op may let a work-item see what another has written.
	OrdersWithoutBarrier(op *mlir.Op) bool
}

// DefineKernelOps says that some ops stand only in device code, or if they have regions that those hold device code.
func DefineKernelOps(r *mlir.Registry, defs ...*mlir.OpDef) {
	for _, def := range defs {
		mlir.Attach(r, def, kernelOp{})
	}
}

type kernelOp struct{}

func isKernelOp(op *mlir.Op) bool {
	_, ok := mlir.Attached[kernelOp](op.Info())
	return ok
}

// InKernel reports whether an op is run by the work-items of a kernel, as a request for [Request.Kernel] is.
func (m *Module) InKernel(op *mlir.Op) bool {
	code := Shared(m, m.findDeviceCode)
	for ; op != nil; op = op.Parent() {
		if code.symbols[op] || isKernelOp(op) {
			return true
		}
	}
	return false
}

// deviceCode holds the symbols with ops for a device, and those that they or a kernel's launch refer to.
type deviceCode struct{ symbols map[*mlir.Op]bool }

func (m *Module) findDeviceCode() *deviceCode {
	var roots []*mlir.Op
	for symbol := range m.Symbols.Op().Region(0).Ops() {
		if symbol.Has(mlir.HasSymbolTable) {
			continue
		}
		if hasKernelOps(symbol) {
			roots = append(roots, symbol)
		}
		for op := range symbol.Walk() {
			if len(op.Regions()) > 0 && isKernelOp(op) {
				roots = append(roots, op)
			}
		}
	}
	return &deviceCode{m.reachable(roots...)}
}

// hasKernelOps reports whether there is an op for a device in root, but outside any launch.
func hasKernelOps(root *mlir.Op) bool {
	for _, r := range root.Regions() {
		for op := range r.Ops() {
			if isKernelOp(op) && len(op.Regions()) == 0 || !isKernelOp(op) && hasKernelOps(op) {
				return true
			}
		}
	}
	return false
}

// reachable returns some ops, with the symbols that they refer to, directly or not.
func (m *Module) reachable(roots ...*mlir.Op) map[*mlir.Op]bool {
	found := map[*mlir.Op]bool{}
	for work := roots; len(work) > 0; work = work[1:] {
		if root := work[0]; !found[root] {
			found[root] = true
			if !root.Has(mlir.HasSymbolTable) {
				work = append(work, m.referredTo(root)...)
			}
		}
	}
	return found
}

func (m *Module) referredTo(root *mlir.Op) (symbols []*mlir.Op) {
	for op := range root.Walk() {
		for ref := range mlir.SymbolRefs(op) {
			symbols = append(symbols, mlir.Maybe(m.Symbols.Lookup(ref.Root()))...)
		}
	}
	return symbols
}

// needsDevice reports whether fn can run only on a device.
func (m *Module) needsDevice(fn *mlir.Op) bool {
	if device, ok := m.Target(fn).(Device); ok && device.OnDevice(fn) || isKernelOp(m.Symbols.Op()) {
		return true
	}
	return m.callsKernelOps(fn, map[*mlir.Op]bool{fn: true})
}

// callsKernelOps is hasKernelOps for root and what it calls.
func (m *Module) callsKernelOps(root *mlir.Op, seen map[*mlir.Op]bool) bool {
	for _, r := range root.Regions() {
		for op := range r.Ops() {
			if isKernelOp(op) {
				if len(op.Regions()) == 0 {
					return true
				}
				continue
			}
			next := op
			if _, callee := m.directCall(op); callee != nil && !seen[callee] {
				seen[callee], next = true, callee
			}
			if m.callsKernelOps(next, seen) {
				return true
			}
		}
	}
	return false
}

// directCall returns op as a call, with its callee if that is a function here with a body.
func (m *Module) directCall(op *mlir.Op) (mlir.Call, *mlir.Op) {
	call, ok := mlir.As[mlir.Call](op)
	if !ok {
		return nil, nil
	}
	if ref, ok := call.CallTarget().(*mlir.SymbolRefAttr); ok {
		if callee := m.Symbols.Lookup(ref.Root()); callee != nil && mlir.Is[mlir.Function](callee) && !callee.Region(0).Empty() {
			return call, callee
		}
	}
	return call, nil
}

// prepareForKernel gives device code its target, and inlines what it calls: only a function
// that holds both sweeps can keep its stack memory from one to the other without a heap.
func (p *program) prepareForKernel(f *function) error {
	if f == p.root() {
		p.Kernel = p.Kernel || p.module.needsDevice(f.original)
	}
	if !p.Kernel {
		return nil
	}
	switch _, ok := f.target.(Device); {
	case !ok:
		return f.original.Errorf("cannot be differentiated in a kernel, as its target is no autodiff.Device")
	case p.Mode == Split:
		return f.original.Errorf("cannot be differentiated in two separate sweeps in a kernel, whose tape is on its stack")
	}
	f.target = p.targetOf(f.original)
	p.inlineCallees(f, func() []*mlir.Op { return slices.Collect(f.op.Walk()) })
	return nil
}

// targetOf returns the target for a function of this program.
func (p *program) targetOf(fn *mlir.Op) Target {
	target := p.module.Target(fn)
	if device, ok := target.(Device); ok && p.Kernel {
		return device.ForKernel(cmp.Or(p.KernelTape, DefaultKernelTape))
	}
	return target
}
