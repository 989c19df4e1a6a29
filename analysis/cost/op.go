package cost

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/analysis/shuffle"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/internal/viewhook"
	"github.com/gomlir/gomlir/mlir"
)

// Priced is an op that knows its cost, apart from that of the ops in its regions. An op
// that has an opcode or an expansion need not be.
type Priced interface {
	Cost(m Model) Cost
}

// Define makes ops [Priced] from outside their dialect: those of the view T, or those of the given
// definitions, for which T may also be *mlir.Op or an interface.
func Define[T any](r *mlir.Registry, price func(m Model, op T) Cost, defs ...*mlir.OpDef) {
	priceOp := func(m Model, op *mlir.Op) Cost { return price(m, viewhook.Of[T](op)) }
	for _, def := range viewhook.Defs[T](defs) {
		mlir.Implement(r, def, func(op *mlir.Op) Priced { return defined{op, priceOp} })
	}
}

type defined struct {
	op    *mlir.Op
	price func(Model, *mlir.Op) Cost
}

func (d defined) Cost(m Model) Cost { return d.price(m, d.op) }

// Free is the price of an op that becomes no instruction, for [Define].
func Free(Model, *mlir.Op) Cost { return 0 }

// Terminator is the price of a branch or a return, for [Define].
func Terminator(m Model, op *mlir.Op) Cost { return m.Of(Control{Successors: len(op.Successors())}) }

// Switch is the price of a branch on an integer, for [Define].
func Switch(m Model, op *mlir.Op) Cost { return m.Of(Control{len(op.Successors()), true}) }

// FunctionCall is the price of an [mlir.Call], for [Define].
func FunctionCall(m Model, op *mlir.Op) Cost {
	call, _ := mlir.As[mlir.Call](op)
	return m.Of(Call{len(call.CallArgs())})
}

// Op returns the cost of an op, without the ops in its regions.
func (m Model) Op(x mlir.OpLike) Cost {
	op := x.Op()
	if priced, ok := mlir.As[Priced](op); ok {
		return priced.Cost(m)
	}
	if described := opcode.Of(op); described.Code != "" {
		return m.Operation(described, op)
	}
	if opcode.IsComposite(op) {
		return m.expansion(op)
	}
	return Unknown()
}

// expansion adds up the steps of a composite op.
func (m Model) expansion(op *mlir.Op) (total Cost) {
	formula, err := opcode.Expand(op, mlir.Index)
	if err != nil {
		return Unknown()
	}
	shaped := func(t *opcode.Term) Type { return TypeOf(op.Context().WithElem(op.Result(0).Type(), t.Type)) }
	operands := lists.Map(op.Operands(), OperandOf)
	opcode.Run(formula, operands, func(t *opcode.Term, args []Operand) Operand {
		if t.Constant != nil {
			return constantOperand(t.Constant)
		}
		total += m.step(t.Operation, shaped(t.Args[0]), shaped(t), args[0], args[len(args)-1], 0)
		return 0
	})
	return total
}

// Total returns the cost of an op and of each op in it, once. A function's own op counts as 0.
func (m Model) Total(root mlir.OpLike) (total Cost) {
	for op := range root.Op().Walk() {
		if !mlir.Is[mlir.Function](op) {
			total += m.Op(op)
		}
	}
	return total
}

// Operation returns the cost that op would have if it computed the given operation.
func (m Model) Operation(o opcode.Operation, op *mlir.Op) Cost {
	first, last := TypeOf(op.Operand(0).Type()), op.Operand(len(op.Operands())-1)
	switch o.Code {
	case opcode.ExtractLane, opcode.InsertLane:
		index := VariableLane
		if n, ok := mlir.ConstInt(last); ok && n.IsUint64() && n.Uint64() < uint64(first.Lanes) {
			index = int(n.Uint64())
		}
		return m.Of(Lane{o.Code == opcode.InsertLane, first, index})
	case opcode.Shuffle:
		if view, ok := mlir.As[shuffle.Masked](op); ok {
			return m.Of(Shuffle{first, view.Mask()})
		}
	}
	known := 0
	for i, v := range op.Operands() {
		if v.Type() == op.Result(0).Type() && (mlir.ConstantOf(v) != nil || slices.Index(op.Operands(), v) < i) {
			known++
		}
	}
	return m.step(o, first, TypeOf(op.Result(0).Type()), OperandOf(op.Operand(0)), OperandOf(last), known)
}

// step prices an operation by the types of its first operand and result, and by what is known of its operands.
func (m Model) step(o opcode.Operation, first, result Type, left, right Operand, known int) Cost {
	switch o.Code {
	case opcode.Trunc, opcode.ZExt, opcode.SExt, opcode.FPTrunc, opcode.FPExt, opcode.FPToSI, opcode.FPToUI,
		opcode.SIToFP, opcode.UIToFP, opcode.PtrToInt, opcode.IntToPtr, opcode.Bitcast, opcode.AddrSpaceCast:
		return m.Of(Cast{o.Code, first, result})
	case opcode.ICmp, opcode.FCmp:
		return m.Of(Compare{o.Code, first, o.Predicate})
	case opcode.Select:
		return m.Of(Compare{Code: o.Code, Type: result})
	case opcode.SRemWrap:
		o.Code = opcode.SRem
	}
	if isOperator(o.Code) {
		return m.Of(Arithmetic{o.Code, result, o.Flags, left, right})
	}
	if c, ok := m.beyondLLVM(o.Code, first); ok {
		return c
	}
	return m.Of(Intrinsic{Code: o.Code, Type: result, Flags: o.Flags, Known: known})
}

// beyondLLVM prices the codes that LLVM lacks as what they are lowered to, so that no target need know them.
func (m Model) beyondLLVM(code opcode.Code, t Type) (Cost, bool) {
	var steps []opcode.Code
	switch code {
	case opcode.Real, opcode.Imaginary, opcode.Complex:
	case opcode.SRemWrap:
		steps = []opcode.Code{opcode.SRem}
	case opcode.UCeilDiv:
		steps = []opcode.Code{opcode.Sub, opcode.UDiv, opcode.Add, opcode.ICmp, opcode.Select}
	case opcode.SCeilDiv, opcode.SFloorDiv:
		steps = []opcode.Code{opcode.SDiv, opcode.Mul, opcode.ICmp, opcode.Xor, opcode.ICmp, opcode.And, opcode.Add, opcode.Select}
	case opcode.Rsqrt:
		steps = []opcode.Code{opcode.Sqrt, opcode.FDiv}
	case opcode.Expm1:
		steps = []opcode.Code{opcode.Exp, opcode.FSub}
	case opcode.Log1p:
		steps = []opcode.Code{opcode.FAdd, opcode.Log}
	case opcode.IsNaN:
		steps = []opcode.Code{opcode.FCmp}
	case opcode.IsInf, opcode.IsFinite:
		steps = []opcode.Code{opcode.FAbs, opcode.FCmp}
	case opcode.IsNormal:
		steps = []opcode.Code{opcode.FAbs, opcode.FCmp, opcode.FCmp}
	case opcode.Asinh, opcode.Acosh, opcode.Atanh, opcode.Cbrt, opcode.Erf, opcode.Erfc, opcode.IPow:
		if t.Class == Other {
			return Unknown(), true
		}
		// No target has an instruction for tanh either.
		return m.LaneByLane(t, code.Arity(), m.Combine(opcode.Tanh, TypeOf(mlir.F64), 0)), true
	default:
		return 0, false
	}
	return m.Sequence(t, steps...), true
}

// OperandOf returns what is known of v.
func OperandOf(v *mlir.Value) Operand {
	if a := mlir.ConstantOf(v); a != nil {
		return constantOperand(a)
	}
	if view, ok := mlir.As[shuffle.Masked](v); ok && opcode.Of(v).Code == opcode.Shuffle {
		if lanes := TypeOf(v.Op().Operand(0).Type()).Lanes; lanes > 0 && shuffle.Classify(view.Mask(), lanes).Kind == shuffle.Broadcast {
			return Uniform
		}
	}
	return 0
}

func constantOperand(a mlir.Attribute) Operand {
	switch a := a.(type) {
	case *mlir.IntegerAttr:
		if a.Value().IsPowerOfTwo() {
			return Constant | Uniform | PowerOfTwo
		}
	case *mlir.DenseAttr:
		facts, elem := Constant, a.Shaped().Elem()
		if a.IsSplat() {
			facts |= Uniform
		}
		for i := range len(a.Bytes()) / mlir.PackedSize(elem) {
			if TypeOf(elem).Class != Int || !a.Int(i).IsPowerOfTwo() {
				return facts
			}
		}
		return facts | PowerOfTwo
	}
	return Constant | Uniform
}
