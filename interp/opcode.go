package interp

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

// Compute returns the step that op would have if it computed the given operation. An op that has an opcode needs no call of it.
func (c *Compiler) Compute(op mlir.OpLike, o opcode.Operation) Step {
	step, _ := c.compute(op.Op(), o)
	return step
}

// computeOnly is [Compiler.Compute] for an op that does nothing else, and so may have a shortcut.
func (c *Compiler) computeOnly(op *mlir.Op, o opcode.Operation) (step Step) {
	step, c.shortcut = c.compute(op, o)
	return step
}

func (c *Compiler) compute(op *mlir.Op, o opcode.Operation) (Step, shortcut) {
	if len(op.Operands()) != o.Code.Arity() || len(op.Operands()) == 0 || len(op.Results()) != 1 {
		c.Failf(Unsupported, "has no semantics for the interpreter, which knows no '%s' of %d operands", o.Code, len(op.Operands()))
	}
	from, to, slots, result := op.Operand(0).Type(), op.Result(0).Type(), c.Slots(op.Operands()), c.Slot(op.Result(0))
	operands := mlir.TypesOf(op.Operands())
	if !c.fits(o.Code, to, operands) {
		c.failToCompute(o.Code, to, operands)
	}
	switch isCopy := o.Code == opcode.Bitcast || o.Code == opcode.AddrSpaceCast; {
	case o.Code == opcode.Select && from == mlir.I1:
		condition, then, otherwise := slots[0], slots[1], slots[2]
		return func(f *Frame) { f.slots[result] = choose(f.slots[condition], f.slots[then], f.slots[otherwise]) },
			shortcut{kind: selects}.on(result, slots)
	case isCopy && movesLanes(op.Context(), from, to):
		source, target := c.Codec(from), c.Codec(to)
		return func(f *Frame) { f.slots[result] = source.Reinterpret(f, f.slots[slots[0]], target) }, shortcut{}
	case isCopy:
		return func(f *Frame) { f.slots[result] = f.slots[slots[0]] }, shortcut{kind: copies}.on(result, slots)
	case mlir.AnyMemRef.Accepts(to):
		c.Failf(Unsupported, "has no semantics for memrefs")
	}
	k := c.kernel(o, to, operands...)
	if vector, ok := to.(*mlir.VectorType); ok && k.native != nil {
		return k.onVectors(vector.Shape(), result, slots), shortcut{}
	}
	if k.native == nil || isShaped(op.Result(0)) {
		return c.Elementwise(op, k.apply), shortcut{}
	}
	return c.Elementwise(op, k.apply), computing(o, c.numberType(to), c.numberType(from), k.native).on(result, slots)
}

func (c *Compiler) failToCompute(code opcode.Code, result mlir.Type, operands []mlir.Type) {
	c.Failf(Unsupported, "has no semantics for the interpreter, which has no '%s' from %v to %s", code, operands, result)
}

// movesLanes reports whether a cast gives the bits of its operand to other elements than they were in.
func movesLanes(ctx *mlir.Context, from, to mlir.Type) bool {
	if mlir.AnyComplex.Accepts(from) || mlir.AnyComplex.Accepts(to) {
		return from != to
	}
	return (mlir.AnyVector.Accepts(from) || mlir.AnyVector.Accepts(to)) && ctx.WithElem(from, mlir.ElemType(to)) != to
}

// Combine returns an operation on two scalars of type t, or of its elements, for a reduction or an atomic update. It must not divide.
func (c *Compiler) Combine(code opcode.Code, t mlir.Type) func(x, y Value) Value {
	k := c.kernel(opcode.Operation{Code: code}, t, t, t)
	if k.binary == nil {
		c.Failf(Unsupported, "cannot combine values by '%s'", code)
	}
	return func(x, y Value) Value {
		if x.IsPoison() || y.IsPoison() {
			return Poison
		}
		if k.native != nil {
			if z, ok := k.native(x.bits, y.bits, 0); ok {
				return Bits(z)
			}
		}
		return k.binary(x, y)
	}
}

// Transform returns an operation on one scalar of type t, or of its elements, whose result has that type too.
func (c *Compiler) Transform(code opcode.Code, t mlir.Type) func(x Value) Value {
	k := c.kernel(opcode.Operation{Code: code}, t, t)
	if k.unary == nil {
		c.Failf(Unsupported, "cannot transform a value by '%s'", code)
	}
	var args [1]Value
	return func(x Value) Value {
		args[0] = x
		return k.apply(nil, args[:])
	}
}

// A kernel computes one element: by native if it has one and that takes the case, and otherwise by the one
// other function that it has. Only general is given poison.
type kernel struct {
	native  native
	unary   func(x Value) Value
	binary  func(x, y Value) Value
	general func(f *Frame, args []Value) Value
}

func (k *kernel) apply(f *Frame, args []Value) Value {
	last := len(args) - 1
	x, y, z := args[0], args[min(1, last)], args[last]
	spoilt := x.IsPoison() || y.IsPoison() || z.IsPoison()
	if k.native != nil && !spoilt {
		if bits, ok := k.native(x.bits, y.bits, z.bits); ok {
			return Bits(bits)
		}
	}
	switch {
	case k.general != nil:
		return k.general(f, args)
	case spoilt:
		return Poison
	case k.unary != nil:
		return k.unary(x)
	}
	return k.binary(x, y)
}

// onVectors is [Compiler.Elementwise] of apply, without its work for tensors.
func (k *kernel) onVectors(shape []int64, result Slot, operands []Slot) Step {
	args := make([]Value, len(operands))
	return func(f *Frame) {
		elems := f.NewElems(shape...)
		for i := range elems {
			for j, slot := range operands {
				args[j] = f.slots[slot].Elem(i)
			}
			elems[i] = k.apply(f, args)
		}
		f.slots[result] = Aggregate(elems...)
	}
}

func choose(condition, then, otherwise Value) Value {
	switch {
	case condition.IsPoison():
		return Poison
	case condition.Bits() != 0:
		return then
	}
	return otherwise
}

// kernel returns an operation on the elements of the given types.
func (c *Compiler) kernel(o opcode.Operation, result mlir.Type, operands ...mlir.Type) kernel {
	switch machine := c.Machine(); o.Code {
	case opcode.Select:
		return kernel{general: func(_ *Frame, args []Value) Value { return choose(args[0], args[1], args[2]) }}
	case opcode.Real:
		return kernel{unary: func(z Value) Value { return z.Elem(0) }}
	case opcode.Imaginary:
		return kernel{unary: func(z Value) Value { return z.Elem(1) }}
	case opcode.Complex:
		return kernel{general: func(_ *Frame, args []Value) Value { return Aggregate(args[0], args[1]) }}
	case opcode.IntToPtr:
		width := c.Width(result)
		return kernel{unary: func(x Value) Value { return machine.PointerAt(Int(width, int64(x.Bits())).Bits()) }}
	case opcode.PtrToInt:
		o.Code = opcode.ZExt
	case opcode.BSwap:
		if c.Width(result)%8 != 0 {
			c.Failf(Undefined, "works on an integer that is not whole bytes")
		}
	}
	result = c.numberType(result)
	types, widths := make([]mlir.Type, len(operands)), [3]int{}
	for i, t := range operands {
		types[i] = c.numberType(t)
		widths[i] = mlir.BitWidth(types[i])
	}
	function, ok := o.On(result, types...)
	if !ok {
		c.failToCompute(o.Code, result, types)
	}
	k := c.exactKernel(o.Code, &function, widths)
	k.native = nativeOf(o, result, types[0])
	return k
}

// numberType returns the type of the elements of t, with an integer for an index or a pointer.
func (c *Compiler) numberType(t mlir.Type) mlir.Type {
	if elem := mlir.ElemType(t); mlir.AnyFloat.Accepts(elem) {
		return elem
	}
	return c.frame.Op().Context().IntType(c.Width(t))
}

// exactKernel works for every code and width, on operands of the given widths.
func (c *Compiler) exactKernel(code opcode.Code, function *opcode.Function, widths [3]int) kernel {
	machine := c.Machine()
	at := func(x, y, z apint.Int) Value {
		machine.poller.Poll()
		if n, outcome := function.At(x, y, z); outcome == opcode.Defined {
			return WideInt(n)
		}
		return Poison
	}
	switch {
	case code.Divides():
		return kernel{general: division(function, widths[0])}
	case code.Arity() == 1:
		return kernel{unary: func(x Value) Value { return at(x.WideInt(widths[0]), apint.Int{}, apint.Int{}) }}
	case code.Arity() == 2:
		return kernel{binary: func(x, y Value) Value { return at(x.WideInt(widths[0]), y.WideInt(widths[1]), apint.Int{}) }}
	}
	return kernel{general: func(_ *Frame, args []Value) Value {
		if slices.ContainsFunc(args, Value.IsPoison) {
			return Poison
		}
		return at(args[0].WideInt(widths[0]), args[1].WideInt(widths[1]), args[2].WideInt(widths[2]))
	}}
}

func division(function *opcode.Function, width int) func(f *Frame, args []Value) Value {
	lowest := apint.MinSigned(width)
	return func(f *Frame, args []Value) Value {
		if args[1].IsPoison() {
			f.Failf(Undefined, "divides by poison")
		}
		x, spoilt := args[0].WideInt(width), args[0].IsPoison()
		if spoilt {
			x = lowest
		}
		n, outcome := function.At(x, args[1].WideInt(width), apint.Int{})
		switch {
		case outcome == opcode.DividesByZero:
			f.Failf(Undefined, "divides by zero")
		case outcome == opcode.Overflows && spoilt:
			f.Failf(Undefined, "may overflow: it divides poison by -1")
		case outcome == opcode.Overflows:
			f.Failf(Undefined, "overflows: it divides %s by -1", x)
		case outcome == opcode.Poison || spoilt:
			return Poison
		}
		return WideInt(n)
	}
}
