package eval

import (
	"cmp"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// A buffer is memory whose bounds are checked.
type buffer struct {
	base interp.Value
	size int64
}

// An access prepares what an op does at an address in bounds. That is given the op's
// data operands, and returns what the memory held.
type access func(c *interp.Compiler, value *mlir.Value) func(f *interp.Frame, at interp.Value, data []interp.Value) interp.Value

func load(c *interp.Compiler, value *mlir.Value) func(*interp.Frame, interp.Value, []interp.Value) interp.Value {
	codec := c.Codec(value.Type())
	return func(f *interp.Frame, at interp.Value, _ []interp.Value) interp.Value { return codec.Load(f, at) }
}

func store(c *interp.Compiler, value *mlir.Value) func(*interp.Frame, interp.Value, []interp.Value) interp.Value {
	codec := c.Codec(value.Type())
	return func(f *interp.Frame, at interp.Value, data []interp.Value) interp.Value {
		codec.Store(f, at, data[0])
		return interp.Value{}
	}
}

func compareAndSwap(c *interp.Compiler, value *mlir.Value) func(*interp.Frame, interp.Value, []interp.Value) interp.Value {
	codec := c.Codec(value.Type())
	if codec.Len() > 0 || codec.Size > 8 {
		c.Failf(interp.Unsupported, "compares more than one number of 64 bits")
	}
	return func(f *interp.Frame, at interp.Value, data []interp.Value) interp.Value {
		old := codec.Load(f, at)
		if old.IsPoison() || data[len(data)-1].IsPoison() {
			f.Failf(interp.Undefined, "compares poison")
		}
		if old.Bits() == data[len(data)-1].Bits() {
			codec.Store(f, at, data[0])
		}
		return old
	}
}

var atomicKinds = map[string]arith.RMWKind{"fadd": arith.RMWAddF, "fmax": arith.RMWMaxNumF, "smax": arith.RMWMaxS, "umin": arith.RMWMinU}

func atomic(kind arith.RMWKind) access {
	return func(c *interp.Compiler, value *mlir.Value) func(*interp.Frame, interp.Value, []interp.Value) interp.Value {
		codec, combine := c.Codec(value.Type()), numeric.Combiner(c, kind, value)
		return func(f *interp.Frame, at interp.Value, data []interp.Value) interp.Value {
			old := codec.Load(f, at)
			if codec.Len() == 0 {
				codec.Store(f, at, combine(old, data[0]))
				return old
			}
			lanes := old.Elems(codec.Len())
			for i := range lanes {
				lanes[i] = combine(lanes[i], data[0].Elem(i))
			}
			codec.Store(f, at, interp.Aggregate(lanes...))
			return old
		}
	}
}

// checked returns the step of an op whose first operands are data. Locate gives the
// buffer, the offset that is checked, and the offset that is added after that.
func checked(c *interp.Compiler, op *mlir.Op, kind access, data []*mlir.Value,
	locate func(*interp.Frame) (buffer, int64, int64),
) interp.Step {
	value := cmp.Or(mlir.First(op.Results()), mlir.First(data))
	if value == nil {
		c.Failf(interp.Undefined, "neither takes nor gives a value")
	}
	run, size, slots, results := kind(c, value), c.Codec(value.Type()).Size, c.Slots(data), c.Slots(op.Results())
	return func(f *interp.Frame) {
		var old interp.Value
		if b, offset, late := locate(f); offset+size <= b.size {
			old = run(f, b.base.Offset(offset+late), f.Gather(slots))
		} else if offset < b.size {
			f.Failf(interp.Unsupported, "lies partly outside its buffer, where chips differ")
		}
		for _, result := range results {
			f.Set(result, old)
		}
	}
}

func makeResource(c *interp.Compiler, op *mlir.Op) interp.Step {
	operands, result := c.Slots(op.Operands()), c.Slot(op.Result(0))
	t, _ := op.Result(0).Type().(*llvm.PtrType)
	return func(f *interp.Frame) {
		b := buffer{f.Decide(operands[0]), f.Decide(operands[2]).Int(64)}
		if t != nil && t.AddressSpace() == rocdl.FatRawSpace {
			b.checkFat(f)
			f.Set(result, b.base)
		} else {
			f.Set(result, interp.Box(b))
		}
	}
}

// checkFat makes sure that a plain pointer can stand for a fat one. An access beyond the buffer
// is then reported, where hardware would ignore it, but never reaches other memory.
func (b buffer) checkFat(f *interp.Frame) {
	if a := b.base.Allocation(); a != nil && b.size < a.Size()-int64(b.base.Bits()-a.Pointer().Bits()) {
		f.Failf(interp.Unsupported, "makes a fat pointer whose buffer ends before its allocation")
	}
}

// resourceAccess is for the intrinsics whose last arguments are a resource, two offsets and flags.
func resourceAccess(kind access) intrinsic {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		data := len(op.Operands()) - 4
		if data < 0 {
			c.Failf(interp.Undefined, "needs at least 4 arguments")
		}
		address := c.Slots(op.Operands()[data:])
		return checked(c, op, kind, op.Operands()[:data], func(f *interp.Frame) (buffer, int64, int64) {
			b, ok := interp.Unbox[buffer](f.Get(address[0]))
			if !ok {
				f.Failf(interp.Undefined, "needs a resource that make.buffer.rsrc made")
			}
			return b, int64(f.Decide(address[1]).Bits()), int64(f.Decide(address[2]).Bits())
		})
	}
}
