package linalg

import (
	"sync"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/mlir"
)

// A Scalar says how a named op computes one element of its output from one element of each operand. It is a tree
// that holds for every element type: each node picks its opcode once the types are known.
type Scalar struct {
	form     scalarForm
	function *Function
	args     []*Scalar
	// position is that of an operand or a loop.
	position int
	number   float64
	// typ is that of a constant or a conversion. Nil stands for the element type of the output.
	typ mlir.Type
}

type scalarForm uint8

const (
	operandForm scalarForm = iota
	loopForm
	constantForm
	functionForm
	// convertedForm is signed unless the op's property cast says otherwise.
	convertedForm
	unsignedForm
)

// Operand stands for the element of operand i. That of the output is what the loops have left there so far.
func Operand(i int) *Scalar { return &Scalar{form: operandForm, position: i} }

// Converted returns x in the element type of the output.
func (x *Scalar) Converted() *Scalar { return x.as(nil) }

func (x *Scalar) as(t mlir.Type) *Scalar {
	return &Scalar{form: convertedForm, args: []*Scalar{x}, typ: t}
}

func (x *Scalar) unsigned() *Scalar { return &Scalar{form: unsignedForm, args: []*Scalar{x}} }

func constant(t mlir.Type, number float64) *Scalar {
	return &Scalar{form: constantForm, typ: t, number: number}
}

// A Function is an operation on elements, with what computes it for each kind of element that it accepts.
type Function struct {
	Float, Int opcode.Code
	// Bool is for i1, and Any for the types that nothing else is given for.
	Bool, Any opcode.Code
	Complex   *mlir.OpDef
}

// Of returns the function of the arguments. The last one decides the kind of element, and the type of the result.
func (f Function) Of(args ...*Scalar) *Scalar {
	return &Scalar{form: functionForm, function: &f, args: args}
}

var (
	add         = Function{Float: opcode.FAdd, Int: opcode.Add, Bool: opcode.Or, Complex: complex.AddDef}
	subtract    = Function{Float: opcode.FSub, Int: opcode.Sub, Complex: complex.SubDef}
	multiply    = Function{Float: opcode.FMul, Int: opcode.Mul, Bool: opcode.And, Complex: complex.MulDef}
	maxSigned   = Function{Float: opcode.Maximum, Int: opcode.SMax, Bool: opcode.SMax}
	minSigned   = Function{Float: opcode.Minimum, Int: opcode.SMin, Bool: opcode.SMin}
	maxUnsigned = Function{Int: opcode.UMax}
	minUnsigned = Function{Int: opcode.UMin}
)

// An elementFunction is a kind of linalg.elementwise. If it has a name, it is an op of its own too.
type elementFunction struct {
	name, doc string
	arity     int
	body      *Scalar
}

// elementFunctions is in the order of [KindDef].
var elementFunctions = sync.OnceValue(func() []elementFunction {
	x, y := Operand(0), Operand(1)
	onFloats := func(name, doc string, code opcode.Code) elementFunction {
		return elementFunction{name, doc, 1, Function{Float: code}.Of(x)}
	}
	binary := func(name, doc string, f Function) elementFunction { return elementFunction{name, doc, 2, f.Of(x, y)} }
	return []elementFunction{
		onFloats("exp", "raises e to each element", opcode.Exp),
		onFloats("log", "takes the natural logarithm of each element", opcode.Log),
		onFloats("abs", "takes the magnitude of each float", opcode.FAbs),
		onFloats("ceil", "rounds each element up", opcode.Ceil),
		onFloats("floor", "rounds each element down", opcode.Floor),
		onFloats("negf", "negates each float", opcode.FNeg),
		{"reciprocal", "divides 1 by each element", 1, Function{Float: opcode.FDiv}.Of(constant(nil, 1), x)},
		onFloats("round", "rounds each element to the nearest integer, and halves away from zero", opcode.Round),
		onFloats("sqrt", "takes the square root of each element", opcode.Sqrt),
		onFloats("rsqrt", "divides 1 by the square root of each element", opcode.Rsqrt),
		{"square", "multiplies each float by itself", 1, Function{Float: opcode.FMul}.Of(x, x)},
		onFloats("tanh", "takes the hyperbolic tangent of each element", opcode.Tanh),
		onFloats("erf", "takes the error function of each element", opcode.Erf),
		binary("add", "adds, element by element", add),
		binary("sub", "subtracts, element by element", subtract),
		binary("mul", "multiplies, element by element", multiply),
		binary("div", "divides, element by element, with integers as signed",
			Function{Float: opcode.FDiv, Int: opcode.SDiv, Complex: complex.DivDef}),
		binary("div_unsigned", "divides unsigned integers, element by element", Function{Int: opcode.UDiv}),
		binary("max", "takes the greater of each two elements, with integers as signed", maxSigned),
		binary("min", "takes the lesser of each two elements, with integers as signed", minSigned),
		binary("", "", maxUnsigned),
		binary("", "", minUnsigned),
		binary("powf", "raises each float to a power", Function{Float: opcode.Pow}),
		{"select", "takes each element from the second input or the third, as the first is true or false", 3,
			Function{Any: opcode.Select}.Of(x, y, Operand(2))},
	}
})

var (
	multiplyAdd = add.Of(Operand(2), multiply.Of(Operand(0).Converted(), Operand(1).Converted()))
	firstInput  = Operand(0)
)

// quantized is multiplyAdd after the zero points, operands 2 and 3, are taken off the factors.
func quantized() *Scalar {
	centered := func(i int) *Scalar { return subtract.Of(Operand(i).Converted(), Operand(i+2).Converted()) }
	return add.Of(Operand(4), multiply.Of(centered(0), centered(1)))
}

// random hashes the seed with each index in turn, by a linear congruence, and scales that to the range.
func random() *Scalar {
	least, most, hash := Operand(0), Operand(1), Operand(2)
	for loop := range 2 {
		index := (&Scalar{form: loopForm, position: loop}).as(mlir.I32)
		hash = add.Of(multiply.Of(add.Of(index, hash), constant(mlir.I64, 1103515245).as(mlir.I32)), constant(mlir.I64, 12345).as(mlir.I32))
	}
	positive := add.Of(constant(mlir.I64, 1<<31-1).as(mlir.F64), hash.as(mlir.F64))
	scale := multiply.Of(subtract.Of(most, least), constant(mlir.F64, 2.3283064e-10))
	return add.Of(multiply.Of(positive, scale), least).Converted()
}
