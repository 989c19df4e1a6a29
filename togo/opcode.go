package togo

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/analysis/shuffle"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

// elementwise writes an op that has an opcode or an expansion, once for each lane.
func (p *Printer) elementwise(op *mlir.Op) {
	o, operands := opcode.Of(op), op.Operands()
	switch result := op.Result(0); {
	case o.Code == opcode.Select && operands[0].Type() == mlir.I1:
		p.Bind(result, p.Choose(p.Value(operands[0]), p.Parts(operands[1]), p.Parts(operands[2]))...)
	case o.Code == opcode.Bitcast && !mlir.AnyMemRef.Accepts(result.Type()):
		p.Bind(result, p.Reinterpret(p.Parts(operands[0]), scalarOf(operands[0].Type()), scalarOf(result.Type()))...)
	case o.Code == opcode.ExtractLane:
		p.Bind(result, p.Lane(result.Type(), p.Parts(operands[0]), p.toIndex(operands[1])))
	case o.Code == opcode.InsertLane:
		p.Bind(result, p.withLane(p.Parts(operands[0]), p.toIndex(operands[2]), p.Value(operands[1]))...)
	case o.Code == opcode.Shuffle:
		masked, _ := mlir.As[shuffle.Masked](op)
		p.Bind(result, p.shuffle(p.Parts(operands...), masked.Mask(), 1)...)
	default:
		p.Lanewise(op, p.laneFunction(op, o))
	}
}

func scalarOf(t mlir.Type) mlir.Type {
	if z, ok := t.(*mlir.ComplexType); ok {
		return z.Elem()
	}
	return mlir.ElemType(t)
}

// Lanewise gives the results of an op what compute makes of each lane of its operands, or of the scalars that they are.
// It is given the parts of each operand, and returns those of each result.
func (p *Printer) Lanewise(op *mlir.Op, compute func(args [][]Expr) [][]Expr) {
	lanes, whole := 1, op.Result(0).Type()
	if mlir.AnyMemRef.Accepts(whole) {
		p.Failf("it computes on memrefs")
	} else if mlir.AnyVector.Accepts(whole) {
		lanes = p.NumParts(whole)
	}
	operands, results := make([][]Expr, len(op.Operands())), make([][]Expr, len(op.Results()))
	for i, v := range op.Operands() {
		operands[i] = p.Parts(v)
	}
	for lane := range lanes {
		args := slices.Clone(operands)
		for i, v := range op.Operands() {
			if mlir.AnyVector.Accepts(v.Type()) {
				args[i] = args[i][lane : lane+1]
			}
		}
		for i, parts := range compute(args) {
			results[i] = append(results[i], parts...)
		}
	}
	for i, v := range op.Results() {
		p.Bind(v, results[i]...)
	}
}

func (p *Printer) laneFunction(op *mlir.Op, o opcode.Operation) func(args [][]Expr) [][]Expr {
	if o.Code != "" {
		types := mlir.TypesOf(op.Operands())
		for i, t := range types {
			types[i] = mlir.ElemType(t)
		}
		return func(args [][]Expr) [][]Expr {
			return [][]Expr{p.step(o, mlir.ElemType(op.Result(0).Type()), types, args)}
		}
	}
	formula, err := opcode.Expand(op, mlir.Index)
	if err != nil {
		p.Failf("%v", err)
	}
	return func(args [][]Expr) [][]Expr {
		return opcode.Run(formula, args, func(t *opcode.Term, args [][]Expr) []Expr {
			if t.Constant != nil {
				return p.Constant(t.Constant, t.Type)
			}
			return p.step(t.Operation, t.Type, t.ArgTypes(), args)
		})
	}
}

// step is [Printer.Compute] for operands that may be complex.
func (p *Printer) step(o opcode.Operation, result mlir.Type, types []mlir.Type, args [][]Expr) []Expr {
	switch o.Code {
	case opcode.Real:
		return args[0][:1]
	case opcode.Imaginary:
		return args[0][1:]
	case opcode.Complex:
		return slices.Concat(args...)
	case opcode.Select:
		return p.Choose(args[0][0], args[1], args[2])
	case opcode.Bitcast:
		return p.Reinterpret(args[0], scalarOf(types[0]), scalarOf(result))
	}
	return []Expr{p.Compute(o, result, types, slices.Concat(args...)...)}
}

// Apply returns an operation whose operands and result are scalars of one type.
func (p *Printer) Apply(code opcode.Code, t mlir.Type, args ...Expr) Expr {
	return p.Compute(opcode.Operation{Code: code}, t, slices.Repeat([]mlir.Type{t}, len(args)), args...)
}

// Convert returns a scalar as another type, by a cast such as [opcode.SExt].
func (p *Printer) Convert(cast opcode.Code, x Expr, from, to mlir.Type) Expr {
	return p.Compute(opcode.Operation{Code: cast}, to, []mlir.Type{from}, x)
}

// Compare returns whether a predicate holds between two scalars of type t.
func (p *Printer) Compare(predicate opcode.Predicate, t mlir.Type, x, y Expr) Expr {
	o := opcode.Operation{Code: opcode.ICmp, Predicate: predicate}
	if mlir.AnyFloat.Accepts(t) {
		o.Code = opcode.FCmp
	}
	return p.Compute(o, mlir.I1, []mlir.Type{t, t}, x, y)
}

// toIndex returns an integer as an index.
func (p *Printer) toIndex(v *mlir.Value) Expr {
	return p.Convert(opcode.ZExt, p.Value(v), v.Type(), mlir.Index)
}

// A site is one use of an opcode.
type site struct {
	*Printer
	opcode.Operation
	result mlir.Type
	types  []mlir.Type
	args   []Expr
}

// Compute returns an operation on scalars of the given types. Where that is poison, it is some number.
func (p *Printer) Compute(o opcode.Operation, result mlir.Type, types []mlir.Type, args ...Expr) Expr {
	if len(args) != o.Code.Arity() {
		p.Failf("there is no '%s' of %d operands", o.Code, len(args))
	}
	s := site{p, o, result, types, slices.Clone(args)}
	if folded, ok := s.fold(); ok {
		return folded
	}
	if o.Code == opcode.Select {
		return p.Choose(args[0], args[1:2], args[2:])[0]
	}
	if write := changesType(o.Code); write != nil {
		return write(s)
	}
	if row, ok := floatRows()[o.Code]; ok && mlir.AnyFloat.Accepts(types[0]) {
		return s.onFloats(row)
	}
	if row, ok := integerRows()[o.Code]; ok && !mlir.AnyFloat.Accepts(types[0]) {
		return s.onIntegers(row)
	}
	return s.unsupported()
}

func (s site) unsupported() Expr {
	s.Failf("Go has no '%s' from %s to %s", s.Code, mlir.TypeList(s.types), s.result)
	return Expr{}
}

// fold computes an operation on constants, which Go would do in exact arithmetic, or refuse.
func (s site) fold() (Expr, bool) {
	var bits [3]apint.Int
	for i, arg := range s.args {
		var known bool
		bits[i], known = arg.Bits()
		if !known {
			return Expr{}, false
		}
	}
	plain := func(t mlir.Type) mlir.Type {
		if mlir.AnyFloat.Accepts(t) {
			return t
		}
		return s.Context().IntType(s.Width(t))
	}
	types := slices.Clone(s.types)
	for i, t := range types {
		types[i] = plain(t)
	}
	s.Flags = 0
	if (s.Code == opcode.SExt || s.Code == opcode.ZExt) && types[0] == plain(s.result) {
		s.Code = opcode.Bitcast
	}
	if s.Code == opcode.Bitcast && isNumber(s.result) {
		return s.Bits(s.result, bits[0]), true
	}
	if f, ok := s.On(plain(s.result), types...); ok && isNumber(s.result) {
		if value, outcome := f.At(bits[0], bits[1], bits[2]); outcome == opcode.Defined {
			return s.Bits(s.result, value), true
		}
	}
	s.args[0] = s.Dynamic(s.args[0])
	return Expr{}, false
}

// Choose returns the parts then if a condition holds, and else the others.
func (p *Printer) Choose(condition Expr, then, otherwise []Expr) []Expr {
	if bit, known := condition.Bits(); known && bit.IsZero() {
		return otherwise
	} else if known {
		return then
	}
	chosen := slices.Clone(otherwise)
	for i, part := range otherwise {
		if part.Text != then[i].Text {
			chosen[i] = p.Var("v", part)
		}
	}
	p.Linef("if %s {", condition)
	p.AssignParts(chosen, then)
	p.Linef("}")
	return chosen
}

// Lane returns one of some scalars of type t, by an index. Beyond them it gives the last.
func (p *Printer) Lane(t mlir.Type, lanes []Expr, index Expr) Expr {
	index = p.Apply(opcode.UMin, mlir.Index, index, p.Index(int64(len(lanes)-1)))
	if i, known := index.Int(); known {
		return lanes[i]
	}
	return p.Pure("[...]%s{%s}[%s]", t, lanes, index)
}

// withLane returns some scalars, with x in place of the one at an index.
func (p *Printer) withLane(lanes []Expr, index, x Expr) []Expr {
	result := make([]Expr, len(lanes))
	for i := range lanes {
		result[i] = p.Choose(p.Compare(opcode.Equal, mlir.Index, index, p.Index(int64(i))), []Expr{x}, lanes[i:i+1])[0]
	}
	return result
}

// shuffle returns the runs of n lanes that a mask numbers. A negative number stands for any.
func (p *Printer) shuffle(lanes []Expr, mask []int64, n int) (result []Expr) {
	for _, i := range mask {
		result = append(result, lanes[int(max(i, 0))*n:][:n]...)
	}
	return result
}
