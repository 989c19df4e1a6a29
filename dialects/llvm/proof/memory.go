package proof

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
	"github.com/gomlir/gomlir/prove/smt"
)

const addressBits = 64

func defineMemory(r *mlir.Registry) {
	prove.Define(r, alloca)
	prove.Define(r, load)
	prove.Define(r, store)
	prove.Define(r, gep)
	prove.Define(r, addressOf, llvm.AddressOfDef)
	prove.Define(r, copyBytes, llvm.MemcpyDef, llvm.MemcpyInlineDef, llvm.MemmoveDef)
	prove.Define(r, fillBytes, llvm.MemsetDef, llvm.MemsetInlineDef)
	prove.Define(r, lifetime, llvm.LifetimeStartDef, llvm.LifetimeEndDef)
}

// alignOf returns the alignment that op states, or else that of a type.
func alignOf(e *prove.Encoder, op *mlir.Op, t mlir.Type) int64 {
	layout, sized := e.Layout().Of(t)
	if !sized || layout.Scalable {
		e.Failf("works on %s, which has no fixed size", t)
	}
	align := cmp.Or(mlir.IntValue(op.Prop("alignment")), layout.Align)
	if align&(align-1) != 0 {
		e.Failf("has an alignment that is no power of two")
	}
	return align
}

func alloca(e *prove.Encoder, op *llvm.AllocaOp) {
	align, count := alignOf(e, op.Op(), op.ElemType()), e.Decide(op.ArraySize()).ZExt(addressBits)
	stride := count.Int(e.Stride(op.ElemType()))
	e.UndefinedIf(prove.Overflows(opcode.Mul, count, stride, false))
	p := e.Allocate(interp.Stack, count.Mul(stride), align)
	for user := range op.Res().Users() {
		if user.Def() == llvm.LifetimeStartDef {
			e.EndLife(p)
		}
	}
	e.Set(op.Res(), prove.Value{p})
}

func lifetime(e *prove.Encoder, op *mlir.Op) {
	switch p := e.Get(op.Operand(0))[0]; {
	case !mlir.Is[*llvm.AllocaOp](op.Operand(0)):
		e.Failf("is not given an alloca")
	case op.Def() == llvm.LifetimeStartDef:
		e.Revive(p)
	default:
		e.EndLife(p)
	}
}

var metadata = []string{"alias_scopes", "noalias_scopes", "tbaa", "invariant", "invariantGroup", "dereferenceable", "llvm.metadata"}

// promiseMetadata notes what an op says about aliasing and the like, of an address or of none.
func promiseMetadata(e *prove.Encoder, op *mlir.Op, address *smt.Term) {
	for _, name := range metadata {
		if value := op.Attr(name); value != nil {
			e.PromiseOf(fmt.Sprintf("%s on '%s'", name, op.Name()), value, address)
		}
	}
}

// address returns the pointer of a load or a store.
func address(e *prove.Encoder, op *mlir.Op, pointer *mlir.Value, t mlir.Type) prove.Lane {
	if op.Prop("volatile_") != nil || mlir.EnumValue(op.Prop("ordering")) != 0 {
		e.Failf("is volatile or atomic, which the prover cannot follow")
	}
	p := e.Settle(e.Get(pointer))[0]
	e.UndefinedIf(e.Subtle(e.IsAligned(p, alignOf(e, op, t)).Not()))
	promiseMetadata(e, op, p.Bits)
	return p
}

func load(e *prove.Encoder, op *llvm.LoadOp) {
	t := op.Res().Type()
	e.Set(op.Res(), constrain(e, op.Op().Attrs(), e.Load(address(e, op.Op(), op.Addr(), t), t), t))
}

func store(e *prove.Encoder, op *llvm.StoreOp) {
	t := op.Value().Type()
	e.Store(address(e, op.Op(), op.Addr(), t), e.Get(op.Value()), t)
}

// stretch returns the number of bytes of a memory intrinsic, and its first two operands.
func stretch(e *prove.Encoder, op *mlir.Op) (n int64, first, second prove.Lane) {
	if mlir.BoolValue(op.Prop("isVolatile")) {
		e.Failf("is volatile, which the prover cannot follow")
	}
	n = mlir.IntValue(op.Prop("len"))
	if op.Prop("len") == nil {
		length, known := e.Decide(op.Operand(2)).ZExt(addressBits).Value()
		if !known {
			e.Failf("has a length that is not constant")
		}
		n = length.Int64()
	}
	first = e.Get(op.Operand(0))[0]
	promiseMetadata(e, op, first.Bits)
	return n, first, e.Get(op.Operand(1))[0]
}

func copyBytes(e *prove.Encoder, op *mlir.Op) {
	n, to, from := stretch(e, op)
	if op.Def() != llvm.MemmoveDef {
		e.UndefinedIf(e.Subtle(prove.Overlap(to, from, n).And(to.Bits.Ne(from.Bits))))
	}
	e.Copy(to, from, n)
}

func fillBytes(e *prove.Encoder, op *mlir.Op) {
	n, to, value := stretch(e, op)
	e.Fill(to, value, n)
}

func gep(e *prove.Encoder, op *llvm.GEPOp) {
	layout, _ := e.Layout().Of(op.Base().Type())
	if mlir.AnyVector.Accepts(op.Res().Type()) || cmp.Or(layout.IndexBits, addressBits) != addressBits {
		e.Failf("has no meaning for vectors, or for offsets that are not of %d bits", addressBits)
	}
	flags, p := op.NoWrapFlags(), e.Get(op.Base())[0]
	inBounds, signedFits, unsignedFits := flags&llvm.GEPInBoundsBit != 0, flags&llvm.GEPNUSW != 0, flags&llvm.GEPNUW != 0
	wraps, outside, moves := e.Terms().Bool(false), e.Terms().Bool(false), e.Terms().Bool(false)
	check := func(overflows func(signed bool) *smt.Term) {
		wraps = wraps.Or(e.Terms().Bool(signedFits).And(overflows(true))).Or(e.Terms().Bool(unsignedFits).And(overflows(false)))
	}
	start, total := p, p.Bits.Int(0)
	for _, s := range steps(e, op) {
		index, stride := s.index.Bits.SExt(addressBits), total.Int(s.stride)
		offset := index.Mul(stride)
		if s.index.Bits.Width() > addressBits {
			check(func(signed bool) *smt.Term { return index.Resize(s.index.Bits.Width(), signed).Ne(s.index.Bits) })
		}
		check(func(signed bool) *smt.Term { return prove.Overflows(opcode.Mul, index, stride, signed) })
		check(func(signed bool) *smt.Term { return prove.Overflows(opcode.Add, total, offset, signed) })
		if flags != 0 && !inBounds && !offset.IsZero().IsTrue() {
			from := e.Address(p)
			signedWraps := from.Add(offset).Less(from, false).Ne(offset.IsNegative())
			check(func(signed bool) *smt.Term {
				return e.Terms().Bool(signed).Ite(signedWraps, prove.Overflows(opcode.Add, from, offset, false))
			})
		}
		// Within a block no address wraps, so only going back can break nuw.
		wraps = wraps.Or(e.Terms().Bool(inBounds && unsignedFits).And(offset.IsNegative()))
		total, p.Bits, moves = total.Add(offset), p.Bits.Add(offset), moves.Or(index.IsZero().Not())
		p = p.PoisonIf(s.index.Poison)
		if inBounds {
			outside = outside.Or(e.IsInBounds(start).And(e.IsInBounds(p)).Not())
		}
	}
	e.Set(op.Res(), prove.Value{p.PoisonIf(e.Subtle(wraps.Or(moves.And(outside))))})
}

// A step moves a pointer by an index times a number of bytes.
type step struct {
	index  prove.Lane
	stride int64
}

func steps(e *prove.Encoder, op *llvm.GEPOp) (list []step) {
	reached := op.ElemType()
	alignOf(e, op.Op(), reached)
	for i, position := range op.Indices() {
		s := step{index: prove.Plain(e.Terms().Int(addressBits, position.Const))}
		if fields, ok := reached.(*llvm.StructType); ok && i > 0 {
			offsets, _ := fields.Offsets(e.Layout())
			reached = fields.Elems()[position.Const]
			list = append(list, step{prove.Plain(s.index.Bits.Int(offsets[position.Const])), 1})
			continue
		}
		if i > 0 {
			reached = reached.(interface{ Elem() mlir.Type }).Elem()
		}
		if position.Value != nil {
			s.index = e.Get(position.Value)[0]
		}
		s.stride = e.Stride(reached)
		list = append(list, s)
	}
	return list
}

var interposable = []llvm.Linkage{llvm.LinkageLinkonce, llvm.LinkageWeak, llvm.LinkageExternWeak, llvm.LinkageCommon}

func addressOf(e *prove.Encoder, op *mlir.Op) {
	name := mlir.StringValue(op.PropAt(0))
	symbol := e.Symbol(name)
	if fn, ok := mlir.As[*llvm.FuncOp](symbol); ok && fn.Linkage() != llvm.LinkageExternWeak {
		e.Set(op.Result(0), prove.Value{e.Global(name, prove.Global{ReadOnly: true, Definition: "a function"})})
		return
	}
	variable, ok := mlir.As[*llvm.GlobalOp](symbol)
	if !ok || variable.Linkage() == llvm.LinkageExternWeak {
		e.Failf("names an alias or a symbol that may be missing, which the prover cannot follow")
	}
	t := variable.GlobalType()
	g := prove.Global{Align: alignOf(e, symbol, t), Size: e.Stride(t), ReadOnly: variable.Constant()}
	g.Private = variable.Linkage() == llvm.LinkageInternal || variable.Linkage() == llvm.LinkagePrivate
	g.Definition = fmt.Sprint(t, variable.Value())
	if variable.Value() == nil && variable.Initializer().Empty() && g.Size == 0 {
		e.Failf("names a global whose size is not known")
	}
	for each := range variable.Initializer().Ops() {
		g.Definition += asm.PrintOptions{Generic: true}.String(each)
	}
	if !slices.Contains(interposable, variable.Linkage()) && symbol.Prop("externally_initialized") == nil && g.Size <= prove.MaxLanes {
		g.Type, g.Contents = t, contentsOf(e, variable)
	}
	e.Set(op.Result(0), prove.Value{e.Global(name, g)})
}

func contentsOf(e *prove.Encoder, variable *llvm.GlobalOp) func() prove.Value {
	switch {
	case variable.Value() != nil:
		return func() prove.Value { return e.Constant(variable.Value(), variable.GlobalType()) }
	case !variable.Initializer().Empty():
		return func() prove.Value { return slices.Concat(e.Evaluate(variable.Initializer())...) }
	}
	return nil
}
