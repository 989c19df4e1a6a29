package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/mlir"
)

// canRunAgain reports whether a second launch on the same memory does what the first did, and refuses the launch if not.
func canRunAgain(s *autodiff.Sweep, k *kernel) bool {
	for op := range deviceOps(k.fn) {
		why := ""
		if call, ok := mlir.As[mlir.Call](op); ok {
			ref, _ := call.CallTarget().(*mlir.SymbolRefAttr)
			if ref == nil || !isRepeatable(k.module.Symbols.Lookup(ref.Root())) {
				why = "this call may not do the same again"
			}
		} else if (op.Def() == memref.AtomicRMWDef || op.Def() == memref.GenericAtomicRMWDef) && !op.Unused() {
			why = "the result of this atomic update depends on the order of the work-items"
		}
		if why != "" {
			s.Report(mlir.Errorf(op.Loc(), "the reverse sweep runs the kernel again, but %s", why).Notef(s.Loc, "the kernel is launched here"))
			return false
		}
	}
	return true
}

func isRepeatable(callee *mlir.Op) bool {
	name, _ := mlir.SymbolNameOf(callee)
	_, isMath := autodiff.MathRule(name)
	return isMath || !callee.Region(0).Empty()
}

// A snapshot is what one of a kernel's inputs held before the launch.
type snapshot struct {
	input   int
	memory  *mlir.Value
	effects mlir.EffectKind
	// changes says that something may write the memory between the launch and the reverse sweep.
	changes bool
	// taken and inPlace are conditions: that contents is a copy, and that the second launch cannot use a copy in place of the memory.
	taken, inPlace *mlir.Value
	contents       *mlir.Value
}

func (s snapshot) written() bool { return s.effects&^mlir.Reads != 0 }

func takeSnapshots(s *autodiff.Sweep, launch *mlir.Op, k *kernel) (snapshots []snapshot) {
	for i, v := range k.inputs {
		if autodiff.KindOf(v.Type())&autodiff.Pointer == 0 {
			continue
		}
		if !mlir.AnyRankedMemRef.Accepts(v.Type()) || autodiff.KindOf(typeOf(v).Elem())&autodiff.Pointer != 0 {
			s.Errorf("the reverse sweep runs the kernel again, but cannot restore memory of type %s: pass ranked memrefs of numbers",
				mlir.Brief(v.Type()))
			return nil
		}
		snapshots = append(snapshots, snapshot{input: i, memory: v, effects: effectsOn(launch, v), changes: s.MayChange(v)})
	}
	b := s.At(mlir.Before(launch))
	for i := range snapshots {
		each := &snapshots[i]
		each.inPlace = needsItsPlace(b, *each, snapshots)
		switch {
		case each.effects&mlir.Reads == 0:
			each.taken = truth(b, false)
		case each.changes:
			each.taken = truth(b, true)
		default:
			each.taken = each.inPlace
		}
		each.contents = duplicateIf(b, each.taken, each.memory)
	}
	return snapshots
}

// needsItsPlace builds whether memory is written, may lie in the same allocation as any that is, or has a layout that a copy lacks.
func needsItsPlace(b *mlir.Builder, s snapshot, all []snapshot) *mlir.Value {
	if s.written() || !typeOf(s.memory).IdentityLayout() {
		return truth(b, true)
	}
	overlaps, base := truth(b, false), memref.ExtractAlignedPointerAsIndex(b, s.memory)
	for _, other := range all {
		if other.written() {
			overlaps = arith.OrI(b, overlaps, arith.CmpI(b, base, memref.ExtractAlignedPointerAsIndex(b, other.memory), arith.IntEQ))
		}
	}
	return overlaps
}

func truth(b *mlir.Builder, value bool) *mlir.Value {
	if value {
		return arith.Constant(b, mlir.True)
	}
	return arith.Constant(b, mlir.False)
}

func when(b *mlir.Builder, condition *mlir.Value, build func(*mlir.Builder)) {
	scf.BuildIf(b, condition, func(b *mlir.Builder) []*mlir.Value {
		build(b)
		return nil
	}, nil)
}

// duplicateIf builds a copy of a memref on the device if a condition holds, and otherwise gives poison. The copy has no layout.
func duplicateIf(b *mlir.Builder, condition, m *mlir.Value) *mlir.Value {
	t := typeOf(m)
	plain := b.Context().MemRefType(t.Shape(), t.Elem(), nil, t.Space())
	return scf.BuildIf(b, condition, func(b *mlir.Builder) []*mlir.Value {
		own := gpu.Alloc(b, plain, nil, nil, linalg.Sizes(b, m).Values(), nil).Memref()
		gpu.Memcpy(b, nil, nil, own, m)
		return []*mlir.Value{own}
	}, func(b *mlir.Builder) []*mlir.Value { return []*mlir.Value{ub.Poison(b, plain)} }).Outputs()[0]
}

// withSnapshots has launch build its ops with inputs whose memory is as it was, and afterwards leaves all memory as it is now.
// What the kernel only reads is replaced with its snapshot. All else is set back in place, so that views still overlap as they did.
func withSnapshots(b *mlir.Builder, snapshots []snapshot, inputs []*mlir.Value, launch func(inputs []*mlir.Value)) {
	inputs = slices.Clone(inputs)
	// Memory that nothing else writes is left right by the second launch itself.
	latest := map[int]*mlir.Value{}
	for i, s := range snapshots {
		if s.changes {
			latest[i] = duplicateIf(b, s.inPlace, s.memory)
		}
	}
	for _, s := range snapshots {
		when(b, arith.AndI(b, s.taken, s.inPlace), func(b *mlir.Builder) { gpu.Memcpy(b, nil, nil, s.memory, s.contents) })
		if s.contents.Type() == s.memory.Type() {
			standsIn := arith.AndI(b, s.taken, arith.XOrI(b, s.inPlace, truth(b, true)))
			inputs[s.input] = arith.Select(b, standsIn, s.contents, s.memory)
		}
	}
	launch(inputs)
	for i, s := range snapshots {
		if s.changes {
			when(b, s.inPlace, func(b *mlir.Builder) {
				gpu.Memcpy(b, nil, nil, s.memory, latest[i])
				free(b, latest[i])
			})
		}
		when(b, s.taken, func(b *mlir.Builder) { free(b, s.contents) })
	}
}
