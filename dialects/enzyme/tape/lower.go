package tape

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/internal/derivbuild"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
)

// A cell becomes a memref of rank zero. A stack becomes such a cell that holds a view of
// its elements. The memory behind the view has room up to the next power of two, and at least minRoom.
const minRoom = 16

func lower(root *mlir.Op) error {
	derivbuild.KeepDerivatives(root)
	ctx := root.Context()
	var ops []*mlir.Op
	var faults mlir.Diagnostics
	for op := range root.Walk() {
		if d := op.Info().Dialect(); d == nil || d.Def() != enzyme.Dialect {
			continue
		}
		ops = append(ops, op)
		if lowerings[op.Def()] == nil {
			faults = append(faults, op.Errorf("cannot be lowered to memrefs: run --enzyme first, and replace every placeholder"))
		} else if op.Def() == enzyme.InitDef && mlir.VerifyAttr(ctx.MemRefType(nil, elemOf(ctx, op.Result(0).Type()), nil, nil)) != nil {
			faults = append(faults, op.Errorf("cannot be lowered, as no memref holds %s", mlir.Brief(elemOf(ctx, op.Result(0).Type()))))
		}
	}
	if len(faults) > 0 || len(ops) == 0 {
		return faults.Err()
	}
	stacks := map[*mlir.Op]bool{}
	for _, op := range ops {
		stacks[op] = op.Def() == enzyme.InitDef && enzyme.CacheDef.Accepts(op.Result(0).Type())
	}
	convertTypes(root)
	b := mlir.NewBuilder(ctx)
	for _, op := range ops {
		b.Point, b.Loc = mlir.Before(op), op.Loc()
		if v := lowerings[op.Def()](b, op); v != nil {
			op.Result(0).ReplaceUses(v)
			if stacks[op] {
				memref.Store(b, memref.Alloca(b, mlir.ElemType(v.Type()).(*mlir.MemRefType), arith.ConstantIndex(b, 0)), v)
			}
		}
		op.Erase()
	}
	return nil
}

// elemOf returns what storage holds in the end, within any other storage.
func elemOf(ctx *mlir.Context, t mlir.Type) mlir.Type {
	switch t := t.(type) {
	case *enzyme.GradientType:
		return elemOf(ctx, t.Elem())
	case *enzyme.CacheType:
		return elemOf(ctx, stacked(ctx, t.Elem()))
	}
	return t
}

// stacked returns what stands for a value on a stack. For a tensor that is a buffer, which the stack owns.
func stacked(ctx *mlir.Context, t mlir.Type) mlir.Type {
	if tensor, ok := t.(*mlir.TensorType); ok && tensor.Ranked() && tensor.Encoding() == nil {
		if buffer := ctx.MemRefType(tensor.Shape(), tensor.Elem(), nil, nil); mlir.VerifyAttr(buffer) == nil {
			return buffer
		}
	}
	return t
}

func convertTypes(root *mlir.Op) {
	ctx := root.Context()
	var convert func(mlir.Attribute) mlir.Attribute
	convert = ctx.Replacer(func(a mlir.Attribute) mlir.Attribute {
		switch t := a.(type) {
		case *enzyme.GradientType:
			return ctx.MemRefType(nil, convert(t.Elem()).(mlir.Type), nil, nil)
		case *enzyme.CacheType:
			return ctx.MemRefType(nil, ctx.MemRefType([]int64{mlir.Dynamic}, convert(stacked(ctx, t.Elem())).(mlir.Type), nil, nil), nil, nil)
		}
		return nil
	})
	for op := range root.Walk() {
		op.RewriteAttrs(convert)
		values := op.Results()
		for _, r := range op.Regions() {
			for block := range r.Blocks() {
				values = slices.Concat(values, block.Args())
			}
		}
		for _, v := range values {
			v.SetType(convert(v.Type()).(mlir.Type))
		}
	}
}

// lowerings build what replaces an op, whose types are converted already, and return its result.
var lowerings = map[*mlir.OpDef]func(b *mlir.Builder, op *mlir.Op) *mlir.Value{
	enzyme.InitDef: func(b *mlir.Builder, op *mlir.Op) *mlir.Value {
		if (*enzyme.InitOp)(op).Heap() {
			return memref.Alloc(b, op.Result(0).Type().(*mlir.MemRefType))
		}
		return memref.Alloca(b, op.Result(0).Type().(*mlir.MemRefType))
	},
	enzyme.FreeDef: func(b *mlir.Builder, op *mlir.Op) *mlir.Value {
		memref.Dealloc(b, op.Operand(0))
		return nil
	},
	enzyme.GetDef: func(b *mlir.Builder, op *mlir.Op) *mlir.Value { return memref.Load(b, op.Operand(0)) },
	enzyme.SetDef: func(b *mlir.Builder, op *mlir.Op) *mlir.Value {
		memref.Store(b, op.Operand(1), op.Operand(0))
		return nil
	},
	enzyme.FillZeroDef: func(b *mlir.Builder, op *mlir.Op) *mlir.Value {
		m := op.Operand(0)
		derivbuild.FillZero(b, m)
		return nil
	},
	enzyme.PushDef:             push,
	enzyme.PopDef:              pop,
	enzyme.BinomialProgressDef: progress,
}

func resized(b *mlir.Builder, elems, size *mlir.Value) *mlir.Value {
	return memref.ReinterpretCast(b, elems.Type().(*mlir.MemRefType), elems, shaped.Index{}, shaped.Values(size), shaped.Consts(1))
}

func push(b *mlir.Builder, op *mlir.Op) *mlir.Value {
	zero, one, least := arith.ConstantIndex(b, 0), arith.ConstantIndex(b, 1), arith.ConstantIndex(b, minRoom)
	elems := memref.Load(b, op.Operand(0))
	size := memref.Dim(b, elems, zero)
	// The stack is full at zero, and at each power of two from minRoom on.
	spare := arith.AndI(b, size, arith.OrI(b, arith.SubI(b, size, one), arith.SubI(b, least, one)))
	roomy := scf.BuildIf(b, arith.CmpI(b, spare, zero, arith.IntEQ), func(b *mlir.Builder) []*mlir.Value {
		grown := memref.Alloc(b, elems.Type().(*mlir.MemRefType), arith.MaxUI(b, arith.AddI(b, size, size), least))
		scf.BuildFor(b, zero, size, one, nil, func(b *mlir.Builder, i *mlir.Value, _ []*mlir.Value) []*mlir.Value {
			memref.Store(b, memref.Load(b, elems, i), grown, i)
			return nil
		})
		freeIf(b, arith.CmpI(b, size, zero, arith.IntNE), elems)
		return []*mlir.Value{grown}
	}, func(*mlir.Builder) []*mlir.Value { return []*mlir.Value{elems} }).Outputs()[0]
	longer := resized(b, roomy, arith.AddI(b, size, one))
	v := op.Operand(1)
	if mlir.AnyTensor.Accepts(v.Type()) {
		v = bufferization.ToBuffer(b, mlir.ElemType(elems.Type()), v)
	}
	memref.Store(b, v, longer, size)
	memref.Store(b, longer, op.Operand(0))
	return nil
}

func pop(b *mlir.Builder, op *mlir.Op) *mlir.Value {
	zero, elems := arith.ConstantIndex(b, 0), memref.Load(b, op.Operand(0))
	last := arith.SubI(b, memref.Dim(b, elems, zero), arith.ConstantIndex(b, 1))
	v := memref.Load(b, elems, last)
	memref.Store(b, resized(b, elems, last), op.Operand(0))
	freeIf(b, arith.CmpI(b, last, zero, arith.IntEQ), elems)
	if t := op.Result(0).Type(); mlir.AnyTensor.Accepts(t) {
		tensor := bufferization.ToTensor(b, t, v)
		memref.Dealloc(b, v)
		return tensor
	}
	return v
}

func freeIf(b *mlir.Builder, condition, m *mlir.Value) {
	scf.BuildIf(b, condition, func(b *mlir.Builder) []*mlir.Value {
		memref.Dealloc(b, m)
		return nil
	}, nil)
}

// progress computes [enzyme.Progress].
func progress(b *mlir.Builder, op *mlir.Op) *mlir.Value {
	t := op.Result(0).Type()
	zero, one := arith.ConstantInt(b, t, 0), arith.ConstantInt(b, t, 1)
	steps := arith.MaxSI(b, op.Operand(0), one)
	budget := arith.MaxSI(b, arith.MinSI(b, op.Operand(1), steps), one)
	further := func(b *mlir.Builder, state []*mlir.Value) []*mlir.Value {
		repeats := arith.AddI(b, state[1], one)
		return []*mlir.Value{arith.DivUI(b, arith.MulI(b, state[0], arith.AddI(b, budget, repeats)), repeats), repeats}
	}
	return scf.BuildIf(b, arith.CmpI(b, budget, one, arith.IntEQ), func(b *mlir.Builder) []*mlir.Value {
		return []*mlir.Value{arith.SubI(b, steps, one)}
	}, func(b *mlir.Builder) []*mlir.Value {
		state := scf.BuildWhile(b, []*mlir.Value{one, zero}, func(b *mlir.Builder, state []*mlir.Value) *mlir.Value {
			return arith.CmpI(b, further(b, state)[0], steps, arith.IntULT)
		}, further).Outputs()
		withOneLess := arith.DivUI(b, arith.MulI(b, state[0], budget), arith.AddI(b, budget, state[1]))
		return []*mlir.Value{arith.MinUI(b, state[0], arith.SubI(b, steps, withOneLess))}
	}).Outputs()[0]
}
