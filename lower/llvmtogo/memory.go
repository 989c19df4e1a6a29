package llvmtogo

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/togo"
)

func defineMemory(r *mlir.Registry) {
	togo.Define(r, alloca)
	togo.Define(r, func(p *togo.Printer, op *llvm.LoadOp) {
		locked(p, op.Ordering() != 0, func() { p.Bind(op.Res(), load(p, op.Res().Type(), p.Value(op.Addr()))...) })
	})
	togo.Define(r, func(p *togo.Printer, op *llvm.StoreOp) {
		locked(p, op.Ordering() != 0, func() { store(p, op.Value().Type(), p.Value(op.Addr()), p.Parts(op.Value())) })
	})
	togo.Define(r, gep)
	togo.Define(r, atomicRMW)
	togo.Define(r, cmpXchg)
	togo.Define(r, func(p *togo.Printer, op *mlir.Op) {
		p.Linef("%s(%s, %s)", p.Support("cMemmove"), op.Operands()[:2], length(p, op))
	}, llvm.MemcpyDef, llvm.MemcpyInlineDef, llvm.MemmoveDef)
	togo.Define(r, func(p *togo.Printer, op *mlir.Op) {
		p.Linef("%s(%s, %s, %s)", p.Support("cMemset"), op.Operand(0), asInt64(p, op.Operand(1)), length(p, op))
	}, llvm.MemsetDef, llvm.MemsetInlineDef)
	togo.Define(r, func(p *togo.Printer, op *llvm.StackSaveOp) { p.Let(op.Res(), "%s.save()", frame(p)) })
	togo.Define(r, func(p *togo.Printer, op *llvm.StackRestoreOp) { p.Linef("%s.restore(%s)", frame(p), op.Ptr()) })
	togo.Define(r, func(p *togo.Printer, op *llvm.PtrMaskOp) {
		p.Lanewise(op.Op(), func(args [][]togo.Expr) [][]togo.Expr {
			mask := p.Convert(opcode.SExt, args[1][0], mlir.ElemType(op.Mask().Type()), pointer(p))
			return [][]togo.Expr{{p.Apply(opcode.And, pointer(p), args[0][0], mask)}}
		})
	})
}

type frameKey struct{}

// frame returns the stack of the current function. Deferring keeps it alive also where no return follows.
func frame(p *togo.Printer) togo.Expr {
	return p.Shared(frameKey{}, func() togo.Expr {
		variable := togo.Expr{Text: p.Local("stack")}
		p.Linef("%s := %s()\ndefer %[1]s.leave()", variable, p.Support("enterFrame"))
		return variable
	})
}

// effect evaluates a call where it stands, whatever the op says of its effects.
func effect(p *togo.Printer, format string, args ...any) togo.Expr {
	variable := togo.Expr{Text: p.Local("v")}
	p.Linef("%s := %s", variable, p.Sprintf(format, args...))
	return variable
}

func asInt64(p *togo.Printer, v *mlir.Value) togo.Expr {
	return p.Convert(opcode.ZExt, p.Value(v), v.Type(), mlir.I64)
}

func length(p *togo.Printer, op *mlir.Op) togo.Expr {
	if fixed := op.Prop("len"); fixed != nil {
		return p.Int(mlir.I64, mlir.IntValue(fixed))
	}
	return asInt64(p, op.Operand(2))
}

func alloca(p *togo.Printer, op *llvm.AllocaOp) {
	elem := layoutOf(p, op.ElemType())
	size := p.Apply(opcode.Mul, mlir.I64, asInt64(p, op.ArraySize()), p.Int(mlir.I64, elem.Stride()))
	p.Bind(op.Res(), effect(p, "%s.reserve(%s, %d)", frame(p), size, max(mlir.IntValue(op.Op().Prop("alignment")), elem.Align)))
}

func after(p *togo.Printer, address togo.Expr, offset int64) togo.Expr {
	if offset < 0 {
		return p.Apply(opcode.Sub, pointer(p), address, p.Int(pointer(p), -offset))
	}
	return p.Apply(opcode.Add, pointer(p), address, p.Int(pointer(p), offset))
}

// isPlain reports whether Go holds a scalar in just the bytes that it has in memory.
func isPlain(p *togo.Printer, t mlir.Type) bool {
	return !mlir.AnyVector.Accepts(t) && slices.Contains([]int{8, 16, 32, 64}, p.Width(t))
}

// members returns the pieces in which a value is loaded and stored, or false if it is not in pieces.
func members(p *togo.Printer, t mlir.Type) (list []member, ok bool) {
	p.Type(t)
	n, ok := numMembers(t)
	if lanes, isVector := t.(*mlir.VectorType); isVector && isPlain(p, lanes.Elem()) {
		n, ok = lanes.NumElements(), true
	}
	for i := range n {
		list = append(list, memberOf(p, t, i))
	}
	return list, ok
}

// carrier returns the integer with the bits of a value, one that Go reads and writes them in, and their number of bytes.
func carrier(p *togo.Printer, t mlir.Type) (exact, whole mlir.Type, size int) {
	width := p.NumParts(t) * p.Width(mlir.ElemType(t))
	size = (width + 7) / 8
	return p.Context().IntType(width), p.Context().IntType(max(8*size, 64)), size
}

func carrierHelper(p *togo.Printer, verb string, size int) string {
	if size > 8 {
		return p.Support(verb + "Wide")
	}
	return p.Support(verb + "Bits")
}

func load(p *togo.Printer, t mlir.Type, address togo.Expr) (parts []togo.Expr) {
	if list, ok := members(p, t); ok {
		for _, m := range list {
			parts = append(parts, load(p, m.t, after(p, address, m.offset))...)
		}
		return parts
	}
	switch {
	case isPlain(p, t):
		return []togo.Expr{p.Temp("*%s[%s](%s)", p.Support("at"), t, address)}
	case t == mlir.I1:
		return []togo.Expr{p.Convert(opcode.Trunc, load(p, mlir.I8, address)[0], mlir.I8, t)}
	}
	exact, whole, size := carrier(p, t)
	bits := p.Convert(opcode.Trunc, p.Temp("%s(%s, %d)", carrierHelper(p, "load", size), address, size), whole, exact)
	return p.Reinterpret([]togo.Expr{bits}, exact, mlir.ElemType(t))
}

func store(p *togo.Printer, t mlir.Type, address togo.Expr, parts []togo.Expr) {
	if list, ok := members(p, t); ok {
		for _, m := range list {
			n := p.NumParts(m.t)
			store(p, m.t, after(p, address, m.offset), parts[:n])
			parts = parts[n:]
		}
		return
	}
	switch {
	case isPlain(p, t):
		p.Linef("*%s = %s", p.Pure("%s[%s](%s)", p.Support("at"), t, address), parts[0])
	case t == mlir.I1:
		store(p, mlir.I8, address, []togo.Expr{p.Convert(opcode.ZExt, parts[0], t, mlir.I8)})
	default:
		exact, whole, size := carrier(p, t)
		bits := p.Convert(opcode.ZExt, p.Reinterpret(parts, mlir.ElemType(t), exact)[0], exact, whole)
		p.Linef("%s(%s, %d, %s)", carrierHelper(p, "store", size), address, size, bits)
	}
}

func gep(p *togo.Printer, op *llvm.GEPOp) {
	p.Lanewise(op.Op(), func(args [][]togo.Expr) [][]togo.Expr {
		address, dynamic, reached, fixed := args[0][0], args[1:], op.ElemType(), int64(0)
		for i, index := range op.Indices() {
			if _, isStruct := reached.(*llvm.StructType); isStruct && i > 0 {
				field := memberOf(p, reached, index.Const)
				reached, fixed = field.t, fixed+field.offset
				continue
			}
			if i > 0 {
				reached = memberOf(p, reached, 0).t
			}
			stride := layoutOf(p, reached).Stride()
			if index.Value == nil {
				fixed += index.Const * stride
				continue
			}
			steps := p.Convert(opcode.SExt, dynamic[0][0], mlir.ElemType(index.Value.Type()), pointer(p))
			address = p.Apply(opcode.Add, pointer(p), address, p.Apply(opcode.Mul, pointer(p), steps, p.Int(pointer(p), stride)))
			dynamic = dynamic[1:]
		}
		return [][]togo.Expr{{after(p, address, fixed)}}
	})
}

func locked(p *togo.Printer, isAtomic bool, access func()) {
	if !isAtomic {
		access()
		return
	}
	p.Linef("%s.Lock()", p.Support("atomics"))
	access()
	p.Linef("%s.Unlock()", p.Support("atomics"))
}

func atomicRMW(p *togo.Printer, op *llvm.AtomicRMWOp) {
	t, address := op.Val().Type(), p.Value(op.Ptr())
	locked(p, true, func() {
		old, lanes := load(p, t, address), p.Parts(op.Val())
		for i := range lanes {
			lanes[i] = updated(p, op.BinOp(), mlir.ElemType(t), old[i], lanes[i])
		}
		store(p, t, address, lanes)
		p.Bind(op.Res(), old...)
	})
}

func choose(p *togo.Printer, condition, then, otherwise togo.Expr) togo.Expr {
	return p.Choose(condition, []togo.Expr{then}, []togo.Expr{otherwise})[0]
}

func updated(p *togo.Printer, kind llvm.RMWKind, t mlir.Type, old, x togo.Expr) togo.Expr {
	isBelow := func(a, b togo.Expr) togo.Expr { return p.Compare(opcode.Less|opcode.Unsigned, t, a, b) }
	switch kind {
	case llvm.RMWXchg:
		return x
	case llvm.RMWNand:
		return p.Apply(opcode.Xor, t, p.Apply(opcode.And, t, old, x), p.Int(t, -1))
	case llvm.RMWUIncWrap:
		return choose(p, isBelow(old, x), p.Apply(opcode.Add, t, old, p.Int(t, 1)), p.Int(t, 0))
	case llvm.RMWUDecWrap:
		return p.Apply(opcode.UMin, t, p.Apply(opcode.Sub, t, old, p.Int(t, 1)), x)
	case llvm.RMWUSubCond:
		return choose(p, isBelow(old, x), old, p.Apply(opcode.Sub, t, old, x))
	}
	return p.Apply(kind.Code(), t, old, x)
}

func cmpXchg(p *togo.Printer, op *llvm.CmpXchgOp) {
	t, address := op.Val().Type(), p.Value(op.Ptr())
	locked(p, true, func() {
		old := load(p, t, address)[0]
		same := p.Compare(opcode.Equal, t, old, p.Value(op.Cmp()))
		p.Linef("if %s {", same)
		store(p, t, address, p.Parts(op.Val()))
		p.Linef("}")
		p.Bind(op.Res(), old, same)
	})
}
