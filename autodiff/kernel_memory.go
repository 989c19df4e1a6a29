package autodiff

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// checkKernel refuses what work-items cannot do.
func (p *program) checkKernel() {
	p.checkShortPointers()
	for n := range p.accesses() {
		if p.Mode != Forward && n.in.target.(KernelTarget).OrdersWithoutBarrier(n.op) {
			p.failAt(n, "%s may order work-items without a barrier, which the reverse sweep cannot retrace: "+
				"split the kernel there, or use a barrier", describe(n.op))
		}
		switch rule := n.rule.(type) {
		case Global:
			p.checkKernelGlobal(n, rule)
		case Allocate:
			if o := p.of(n.op.Result(0)).refs[0]; rule.Stack && p.Mode != Forward && o.shadowed && !o.livesInFrame() {
				p.failAt(n, "the shadow of this stack memory must last until the reverse sweep, which in a kernel it does "+
					"only if its size is fixed and its function is not recursive")
			}
		case Load:
			p.checkUnordered(n, rule.Volatile)
		case Store:
			p.checkUnordered(n, rule.Volatile && !rule.Adds || slices.ContainsFunc(n.op.Results(), p.matters))
		case Custom:
			if slices.ContainsFunc(p.reach(n.operands), isShadowedGlobal) && p.mayWrite(n) && p.isActive(n) {
				p.failAt(n, "%s may write a global that holds active values, which a custom rule cannot do in a kernel", describe(n.op))
			}
		}
	}
}

// checkShortPointers refuses a pointer of 32 bits that is made of an integer, since only whole words are followed as addresses.
func (p *program) checkShortPointers() {
	bytes, ok := p.root().target.(Bytes)
	exposesActive := func(n *node) bool {
		return opcode.Of(n.op).Code == opcode.PtrToInt && slices.ContainsFunc(p.refs(n.op, 0), func(r ref) bool { return r.varied || r.useful })
	}
	if !ok || !slices.ContainsFunc(p.all, exposesActive) {
		return
	}
	for _, n := range p.all {
		if opcode.Of(n.op).Code == opcode.IntToPtr && bytes.Layout(mlir.ElemType(n.op.Result(0).Type())).Size < addressBytes {
			p.failAt(n, "%s may make a short pointer to active memory of an integer: keep the address in a pointer", describe(n.op))
		}
	}
}

func isShadowedGlobal(o *object) bool { return o.origin == global && o.shadowed }

func (p *program) checkUnordered(n *node, unordered bool) {
	if unordered && p.contended[n] && p.isActive(n) {
		p.failAt(n, "%s passes an active value between work-items with no barrier, so its derivative depends on their order: "+
			"use a barrier, or an atomic addition whose result is unused", describe(n.op))
	}
}

// checkKernelGlobal also keeps the shadow from being cleared at the start, where other work-items may be using it already.
func (p *program) checkKernelGlobal(n *node, rule Global) {
	rule.Clear = nil
	n.rule = rule
	if !p.hasShadow(n.op.Result(0)) {
		return
	}
	name, _ := mlir.SymbolNameOf(rule.Symbol)
	if err := n.in.target.(KernelTarget).CheckGlobal(rule.Symbol, p.Mode); err != nil {
		p.failAt(n, "@%s holds active values, but %v", name, err)
	} else if p.Mode == Forward && p.isUsedOutside(rule.Symbol) {
		p.failAt(n, "@%s holds active values, and is also used outside the derivative, which leaves its tangents unknown: "+
			"pass it as an argument with a shadow", name)
	}
}

// isUsedOutside reports whether a function that may call the derivative refers to a symbol, other than through the original.
func (p *program) isUsedOutside(symbol *mlir.Op) bool {
	inside := p.module.reachable(p.root().original)
	for _, f := range p.functions {
		inside[f.op] = true
	}
	var callers []*mlir.Op
	for op := range p.module.Symbols.Op().Region(0).Ops() {
		if !inside[op] && slices.Contains(p.module.referredTo(op), p.root().original) {
			callers = append(callers, op)
		}
	}
	for op := range p.module.reachable(callers...) {
		name, _ := mlir.SymbolNameOf(symbol)
		refers := p.module.referredTo(op)
		// A derivative that was made before keeps the tangents up to date.
		keepsShadow := slices.ContainsFunc(refers, func(other *mlir.Op) bool { return isShadowOf(other, name) })
		if !inside[op] && slices.Contains(refers, symbol) && !keepsShadow {
			return true
		}
	}
	return false
}

func isShadowOf(symbol *mlir.Op, global string) bool {
	name, _ := mlir.SymbolNameOf(symbol)
	return strings.HasPrefix(name, global+".shadow")
}

// clearOnWrite zeroes the shadow of a global where the forward sweep writes it. The reverse sweep takes no adjoint
// from any other place, and the work-item that writes a place is the only one to use it until the next barrier.
func (s *Sweep) clearOnWrite(n *node) {
	store, isStore := n.rule.(Store)
	position := store.Ref
	if rule, ok := n.rule.(Copy); ok {
		position = rule.To
	} else if !isStore || s.p.derivativeAt(n) == nil {
		return
	}
	refs := s.p.refs(n.op, position)
	if !slices.ContainsFunc(refs, func(r ref) bool { return isShadowedGlobal(r.object) }) {
		return
	}
	if slices.ContainsFunc(refs, func(r ref) bool { return r.origin > global && r.shadowed }) {
		s.Errorf("%s may write to a global or to the caller's memory, which a kernel's derivative must tell apart", describe(n.op))
		return
	}
	for range s.Lanes() {
		if isStore {
			store.Memory.Store(s, n.op, s.Shadow(n.op.Operand(position)), s.Zero(s.p.derivativeAt(n)))
		} else {
			s.f.target.(KernelTarget).ClearAdjoints(s, n.op)
		}
	}
}
