package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// Calling conventions pack floats into integers, and those into small structs. Unions cut them into words.

// Part makes the target an [autodiff.Aggregates].
func (t *target) Part(op *mlir.Op) (offset, size int64, ok bool) {
	var position []int64
	switch op.Def() {
	case llvm.ExtractValueDef:
		position = (*llvm.ExtractValueOp)(op).Position()
	case llvm.InsertValueDef:
		position = (*llvm.InsertValueOp)(op).Position()
	default:
		return 0, 0, false
	}
	typ := op.Operand(0).Type()
	for _, i := range position {
		part, _ := llvm.ElemAt(typ, i)
		if fields, ok := typ.(*llvm.StructType); ok {
			offsets, _ := fields.Offsets(t.layout)
			offset += offsets[i]
		} else {
			offset += i * t.sizeOf(part)
		}
		typ = part
	}
	return offset, t.sizeOf(typ), true
}

func fieldCount(t mlir.Type) int64 {
	if array, ok := t.(*llvm.ArrayType); ok {
		return array.Len()
	}
	return int64(len(partsOf(t)))
}

// mayPack reports whether a type is an aggregate that a calling convention may have put floats into the integers of.
func mayPack(t mlir.Type) bool {
	const mostFields = 16
	return fieldCount(t) <= mostFields && autodiff.KindOf(t)&autodiff.Pointer == 0 &&
		slices.ContainsFunc(partsOf(t), func(part mlir.Type) bool {
			return mayPack(part) || autodiff.KindOf(part) == 0 && mlir.BitWidth(mlir.ElemType(part)) >= 16
		})
}

// takeApart has each field of an aggregate with integers extracted once, where it is made. The adjoints of those integers
// are then summed as the floats that they carry, and that of the aggregate is only put together from them.
func takeApart(b *mlir.Builder, v *mlir.Value) {
	uses := slices.Collect(v.Uses())
	if !mayPack(v.Type()) || len(uses) == 0 || len(uses) == 1 && uses[0].User().Block() == v.Block() || mlir.ConstantOf(v) != nil {
		return
	}
	b.Point, b.Loc = mlir.AtStart(v.Block()), v.Loc()
	if invoke, ok := mlir.As[*llvm.InvokeOp](v); ok {
		normal := invoke.NormalDest()
		landing := b.Context().NewBlock()
		normal.Region().Insert(landing, normal)
		passed := slices.Clone(invoke.NormalDestOperands())
		invoke.Op().SetSuccessor(0, landing)
		invoke.Op().SetSuccessorArgs(0)
		b.Point = mlir.Before(llvm.Br(b.At(mlir.AtEnd(landing)), normal, passed...).Op())
		uses = slices.Collect(v.Uses())
	} else if v.Op() != nil {
		b.Point = mlir.After(v.Op())
	}
	fields := make([]*mlir.Value, fieldCount(v.Type()))
	for i := range fields {
		fields[i] = llvm.ExtractValue(b, v, int64(i))
	}
	for _, use := range uses {
		user := use.User()
		b.Point = mlir.Before(user)
		extract, ok := mlir.As[*llvm.ExtractValueOp](user)
		switch {
		case !ok:
			use.Set(aggregate(b, v.Type(), fields...))
		case len(extract.Position()) == 1:
			replace(user, fields[extract.Position()[0]])
		default:
			replace(user, llvm.ExtractValue(b, fields[extract.Position()[0]], extract.Position()[1:]...))
		}
	}
	for _, field := range fields {
		takeApart(b, field)
	}
}

func takeAllApart(b *mlir.Builder, fn *mlir.Op) {
	var values []*mlir.Value
	for block := range fn.Region(0).Blocks() {
		values = append(values, block.Args()...)
		for op := range block.Ops() {
			values = append(values, op.Results()...)
		}
	}
	// An extraction comes after its aggregate, whose turn may replace it.
	for _, v := range slices.Backward(values) {
		if v.Op() == nil || !v.Op().Erased() {
			takeApart(b, v)
		}
	}
}

// A piece is a load or a store at a fixed place in a variable.
type piece struct {
	op           *mlir.Op
	typ          mlir.Type
	offset, bits int64
}

// piecesAt returns the accesses through a pointer, if that is all that it is used for.
func (t *target) piecesAt(ptr *mlir.Value, offset int64) (pieces []piece, ok bool) {
	for user := range ptr.Users() {
		if gep, isGEP := mlir.As[*llvm.GEPOp](user); isGEP {
			step, constant := gep.ViewOffset(t.layout)
			further, plain := t.piecesAt(gep.Res(), offset+step)
			if !constant || !plain {
				return nil, false
			}
			pieces = append(pieces, further...)
			continue
		}
		if user.Def() != llvm.LoadDef && user.Def() != llvm.StoreDef || isOrdered(user) {
			return nil, false
		}
		_, typ := accessed(user)
		if mlir.BitWidth(typ) == 0 || mlir.BitWidth(typ)%8 != 0 {
			return nil, false
		}
		pieces = append(pieces, piece{user, typ, offset, int64(mlir.BitWidth(typ))})
	}
	return pieces, true
}

// widenUnion has a small variable, in which a float overlaps something else, loaded and stored only as a whole.
// It can then become a value, whose bits can be followed. It reports whether it did so.
func (t *target) widenUnion(b *mlir.Builder, alloca *llvm.AllocaOp) bool {
	const largest = 16
	size := t.sizeOf(alloca.ElemType())
	if size > largest || !mlir.IsInt(alloca.ArraySize(), 1) {
		return false
	}
	pieces, ok := t.piecesAt(alloca.Res(), 0)
	cuts := func(word piece) bool {
		return slices.ContainsFunc(pieces, func(float piece) bool {
			overlap := word.offset < float.offset+float.bits/8 && float.offset < word.offset+word.bits/8
			return mlir.AnyFloat.Accepts(float.typ) && word.typ != float.typ && overlap
		})
	}
	outside := func(p piece) bool { return p.offset < 0 || p.offset+p.bits/8 > size }
	if !ok || !slices.ContainsFunc(pieces, cuts) || slices.ContainsFunc(pieces, outside) {
		return false
	}
	whole := t.ctx.IntType(int(8 * size))
	b.Point = mlir.Before(alloca.Op())
	cell := t.Cell(b, whole)
	for _, p := range pieces {
		b.Point, b.Loc = mlir.Before(p.op), p.op.Loc()
		shift, word := 8*p.offset, t.ctx.IntType(int(p.bits))
		if mlir.StringValue(t.layout.Named("dlti.endianness")) == "big" {
			shift = 8*size - shift - p.bits
		}
		distance, old := llvm.ConstantInt(b, whole, shift), llvm.Load(b, whole, cell)
		if p.op.Def() == llvm.LoadDef {
			replace(p.op, reinterpret(b, resize(b, llvm.LShr(b, old, distance), word), p.typ))
			continue
		}
		place := func(v *mlir.Value) *mlir.Value { return llvm.Shl(b, resize(b, v, whole), distance) }
		kept := llvm.And(b, old, llvm.Xor(b, place(llvm.ConstantInt(b, word, -1)), llvm.ConstantInt(b, whole, -1)))
		llvm.Store(b, llvm.Or(b, kept, place(reinterpret(b, p.op.Operand(0), word))), cell)
		replace(p.op)
	}
	return true
}

func reinterpret(b *mlir.Builder, v *mlir.Value, t mlir.Type) *mlir.Value {
	if v.Type() == t {
		return v
	}
	return llvm.Bitcast(b, t, v)
}

// resize cuts an integer short, or extends it with zeros.
func resize(b *mlir.Builder, v *mlir.Value, t mlir.Type) *mlir.Value {
	switch from, to := mlir.BitWidth(v.Type()), mlir.BitWidth(t); {
	case from < to:
		return llvm.ZExt(b, t, v)
	case from > to:
		return llvm.Trunc(b, t, v)
	}
	return v
}

// unpack comes once variables have become values.
func (t *target) unpack(b *mlir.Builder, fn *mlir.Op) (widened bool) {
	for _, alloca := range slices.Collect(mlir.All[*llvm.AllocaOp](fn)) {
		widened = t.widenUnion(b, alloca) || widened
	}
	takeAllApart(b, fn)
	return widened
}
