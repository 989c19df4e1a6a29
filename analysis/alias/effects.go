package alias

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

const anyEffect = mlir.Reads | mlir.Writes | mlir.Allocates | mlir.Frees

// Effects returns what op may do to the memory that ref refers to, or with a nil ref
// to any memory. It looks into op's regions, and into the functions that it calls.
func (in *Info) Effects(op *mlir.Op, ref *mlir.Value) (kind mlir.EffectKind) {
	in.eachEffect(op, func(by *mlir.Op, e mlir.Effect) {
		if e.Kind&^kind != 0 && (ref == nil || in.reaches(by, e, ref)) {
			kind |= e.Kind
		}
	})
	return kind
}

func (in *Info) reaches(by *mlir.Op, e mlir.Effect, ref *mlir.Value) bool {
	if e.Value != nil {
		return in.Alias(e.Value, ref) != No
	}
	// Memory whose address never gets out is open only to ops that are handed it.
	return slices.ContainsFunc(in.Underlying(ref), func(v *mlir.Value) bool { return !IsAllocation(v) || in.Captured(v) }) ||
		slices.ContainsFunc(by.Operands(), func(v *mlir.Value) bool { return in.Alias(v, ref) != No })
}

func (in *Info) eachEffect(op *mlir.Op, visit func(*mlir.Op, mlir.Effect)) {
	effects, known := mlir.AppendEffects(nil, op)
	if !known {
		effects = []mlir.Effect{{Kind: in.ofCall(op)}}
	}
	for _, e := range effects {
		visit(op, e)
	}
	if known && !op.Has(mlir.RecursiveEffects) {
		return
	}
	for _, r := range op.Regions() {
		for child := range r.Ops() {
			in.eachEffect(child, visit)
		}
	}
}

// ofCall returns what a call may do to memory that exists before it. Any other op,
// and a recursive call, may do anything.
func (in *Info) ofCall(op *mlir.Op) mlir.EffectKind {
	callee := in.callee(op)
	if callee == nil {
		return anyEffect
	}
	return remember(&in.summaries, callee, func() (kind mlir.EffectKind) {
		in.summaries[callee] = anyEffect
		for child := range callee.Region(0).Ops() {
			in.eachEffect(child, func(_ *mlir.Op, e mlir.Effect) {
				if e.Value == nil || slices.ContainsFunc(in.Underlying(e.Value), func(v *mlir.Value) bool { return !IsAllocation(v) }) {
					kind |= e.Kind
				} else {
					kind |= e.Kind & mlir.Allocates
				}
			})
		}
		return kind
	})
}

func (in *Info) callee(op *mlir.Op) *mlir.Op {
	call, ok := mlir.As[mlir.Call](op)
	if !ok {
		return nil
	}
	ref, ok := call.CallTarget().(*mlir.SymbolRefAttr)
	if !ok {
		return nil
	}
	fn := in.symbols.Resolve(op, ref)
	if !mlir.Is[mlir.Function](fn) || fn.Region(0).Empty() || in.linking.Interposable(fn) {
		return nil
	}
	return fn
}
