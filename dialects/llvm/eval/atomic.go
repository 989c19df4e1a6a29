package eval

import (
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir/apint"
)

var integerKinds = map[llvm.RMWKind]func(old, x apint.Int) apint.Int{
	llvm.RMWNand: func(old, x apint.Int) apint.Int { return old.And(x).Not() },
	llvm.RMWUIncWrap: func(old, limit apint.Int) apint.Int {
		if old.UCmp(limit) >= 0 {
			return apint.New(old.Width(), 0)
		}
		return old.Add(apint.New(old.Width(), 1))
	},
	llvm.RMWUDecWrap: func(old, limit apint.Int) apint.Int {
		if old.IsZero() || old.UCmp(limit) > 0 {
			return limit
		}
		return old.Sub(apint.New(old.Width(), 1))
	},
	llvm.RMWUSubCond: func(old, x apint.Int) apint.Int {
		if old.UCmp(x) < 0 {
			return old
		}
		return old.Sub(x)
	},
}

func combiner(c *interp.Compiler, op *llvm.AtomicRMWOp) numeric.Combine {
	if op.BinOp() == llvm.RMWXchg {
		return func(_, x interp.Value) interp.Value { return x }
	}
	apply, ok := integerKinds[op.BinOp()]
	if !ok {
		return c.Combine(op.BinOp().Code(), op.Val().Type())
	}
	width := c.Width(op.Val().Type())
	return func(old, x interp.Value) interp.Value {
		if old.IsPoison() || x.IsPoison() {
			return interp.Poison
		}
		return interp.WideInt(apply(old.WideInt(width), x.WideInt(width)))
	}
}

func atomicRMW(c *interp.Compiler, op *llvm.AtomicRMWOp) interp.Step {
	address, value, result, codec, combine := c.Slot(op.Ptr()), c.Slot(op.Val()), c.Slot(op.Res()), c.Codec(op.Val().Type()), combiner(c, op)
	return func(f *interp.Frame) {
		old, x := codec.Load(f, f.Get(address)), f.Get(value)
		f.Set(result, old)
		if codec.Len() == 0 {
			codec.Store(f, f.Get(address), combine(old, x))
			return
		}
		elems := old.Elems(codec.Len())
		for i := range elems {
			elems[i] = combine(elems[i], x.Elem(i))
		}
		codec.Store(f, f.Get(address), interp.Aggregate(elems...))
	}
}

func cmpXchg(c *interp.Compiler, op *llvm.CmpXchgOp) interp.Step {
	address, expected, value, result := c.Slot(op.Ptr()), c.Slot(op.Cmp()), c.Slot(op.Val()), c.Slot(op.Res())
	codec, width := c.Codec(op.Val().Type()), c.Width(op.Val().Type())
	return func(f *interp.Frame) {
		f.Set(result, codec.Load(f, f.Get(address)))
		old := f.Decide(result)
		same := old.WideInt(width) == f.Decide(expected).WideInt(width)
		if same {
			codec.Store(f, f.Get(address), f.Get(value))
		}
		f.Set(result, interp.Aggregate(old, interp.Bool(same)))
	}
}
