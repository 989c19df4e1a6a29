package llvm

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// anyAccess is the effect that keeps an op, and keeps its order with every access to memory.
var anyAccess = mlir.Effect{Kind: mlir.Reads | mlir.Writes}

func anyAccessIf(condition bool) []mlir.Effect {
	if condition {
		return []mlir.Effect{anyAccess}
	}
	return nil
}

// Effects returns the read, and for a volatile or ordered load an effect on all memory.
func (op *LoadOp) Effects() []mlir.Effect {
	return accessEffects(mlir.Effect{Kind: mlir.Reads, Value: op.Addr()}, op.Volatile(), op.Ordering())
}

// Effects returns the write, and for a volatile or ordered store an effect on all memory.
func (op *StoreOp) Effects() []mlir.Effect {
	return accessEffects(mlir.Effect{Kind: mlir.Writes, Value: op.Addr()}, op.Volatile(), op.Ordering())
}

func accessEffects(own mlir.Effect, volatile bool, ordering Ordering) []mlir.Effect {
	if volatile || ordering > Unordered {
		return []mlir.Effect{own, anyAccess}
	}
	return []mlir.Effect{own}
}

// Effects returns an effect on all memory, unless the assembly only computes its result from its operands.
func (op *InlineAsmOp) Effects() []mlir.Effect {
	has := func(name string) bool { return HasAttr(op, name) }
	bound := op.HasSideEffects() || op.Op().Attr("llvm.unwind") != nil ||
		slices.ContainsFunc([]string{"convergent", "strictfp", "noreturn", "returns_twice"}, has)
	if stated, ok := FindAttr(op, "memory"); ok {
		return anyAccessIf(bound || stated != "0" || namesMemory(op.Constraints()))
	}
	isAddress := func(v *mlir.Value) bool { return is[*PtrType](mlir.ElemType(v.Type())) }
	return anyAccessIf(bound || namesMemory(op.Constraints()) || slices.ContainsFunc(op.Args(), isAddress))
}

// namesMemory reports whether constraints clobber memory, or allow an operand to be in it.
func namesMemory(constraints string) bool {
	for constraint := range strings.SplitSeq(constraints, ",") {
		letters, register, _ := strings.Cut(constraint, "{")
		if strings.ContainsAny(letters, "*moV<>") || strings.EqualFold(register, "memory}") {
			return true
		}
	}
	return false
}

// Effects returns an effect on all memory in a coroutine, which may be resumed on another thread.
func (op *ThreadLocalAddressOp) Effects() []mlir.Effect {
	fn, ok := mlir.Enclosing[*FuncOp](op)
	return anyAccessIf(ok && HasAttr(fn, "presplitcoroutine"))
}

func attachEffects(r *mlir.Registry) {
	for _, def := range []*mlir.OpDef{MemcpyDef, MemmoveDef, MemsetDef, MemcpyInlineDef, MemsetInlineDef} {
		mlir.Implement(r, def, func(op *mlir.Op) mlir.Effectful { return blockWriter{op} })
	}
	for _, def := range []*mlir.OpDef{ConstrainedUIToFPDef, ConstrainedSIToFPDef, ConstrainedFPTruncDef, ConstrainedFPExtDef} {
		mlir.Implement(r, def, func(op *mlir.Op) mlir.Effectful { return constrained{op} })
	}
}

// A blockWriter is a memcpy, memmove or memset.
type blockWriter struct{ op *mlir.Op }

func (w blockWriter) Effects() []mlir.Effect {
	effects := []mlir.Effect{{Kind: mlir.Writes, Value: w.op.Operand(0)}}
	if source := w.op.Operand(1); is[*PtrType](source.Type()) {
		effects = append(effects, mlir.Effect{Kind: mlir.Reads, Value: source})
	}
	return append(effects, anyAccessIf(mlir.BoolValue(w.op.Prop("isVolatile")))...)
}

// A constrained op reads the rounding mode if that is dynamic, and writes the exception flags unless they are ignored.
type constrained struct{ op *mlir.Op }

func (c constrained) Effects() []mlir.Effect {
	if FPExceptionBehavior(mlir.EnumValue(c.op.Prop("fpExceptionBehavior"))) != FPExceptIgnore {
		return []mlir.Effect{anyAccess}
	}
	if RoundingMode(mlir.EnumValue(c.op.Attr("roundingmode"))) == RoundDynamic {
		return []mlir.Effect{{Kind: mlir.Reads}}
	}
	return nil
}

// Speculatable reports false for a cast that promises a dereferenceable pointer, which may hold only where it stands.
func (op *IntToPtrOp) Speculatable() bool { return op.Dereferenceable() == nil }
