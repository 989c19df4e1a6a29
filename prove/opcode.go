package prove

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/analysis/shuffle"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/prove/smt"
)

// ComputeOp sets the result of op as if it computed the given operation. An op that has an opcode needs no call of it.
func (e *Encoder) ComputeOp(op *mlir.Op, o opcode.Operation) {
	if len(op.Operands()) != o.Code.Arity() || len(op.Operands()) == 0 || len(op.Results()) != 1 {
		e.Failf("has no meaning for the prover, which knows no '%s' of %d operands", o.Code, len(op.Operands()))
	}
	x, types, result := e.GetAll(op.Operands()), mlir.TypesOf(op.Operands()), op.Result(0)
	switch masked, hasMask := mlir.As[shuffle.Masked](op); {
	case o.Code == opcode.Bitcast:
		e.Set(result, e.reinterpret(x[0], types[0], result.Type()))
	case o.Code == opcode.ExtractLane:
		e.Set(result, Element(x[0], 1, x[1][0].Bits).PoisonIf(x[1][0].Poison))
	case o.Code == opcode.InsertLane:
		e.Set(result, WithElement(x[0], x[1], x[2][0].Bits).PoisonIf(x[2][0].Poison))
	case o.Code == opcode.Shuffle && hasMask:
		e.Set(result, e.shuffled(slices.Concat(x...), masked.Mask(), result.Type()))
	case o.Code == opcode.Select && types[0] == mlir.I1 && o.Flags&opcode.Fast == 0:
		e.Set(result, choose(x))
	default:
		e.Elementwise(op, func(x []Value) []Value {
			return []Value{e.Compute(o, mlir.ElemType(result.Type()), lists.Map(types, mlir.ElemType), x...)}
		})
	}
}

func (e *Encoder) shuffled(lanes Value, mask []int64, t mlir.Type) Value {
	v := e.Poison(t)
	n := len(v) / max(len(mask), 1)
	for i, from := range mask {
		if 0 <= from && int(from) < len(lanes)/n {
			copy(v[i*n:][:n], lanes[int(from)*n:])
		}
	}
	return v
}

func choose(x []Value) Value {
	condition := x[0][0]
	return Select(condition.Bits.Bit(0), x[1], x[2]).PoisonIf(condition.Poison)
}

// Elementwise sets the results of op to what a function makes of the operands, element by element. A scalar operand is repeated.
func (e *Encoder) Elementwise(op *mlir.Op, apply func(x []Value) []Value) {
	if slices.ContainsFunc(mlir.TypesOf(op.Operands()), mlir.AnyMemRef.Accepts) {
		e.Failf("has no meaning for memrefs")
	}
	whole, results := e.GetAll(op.Operands()), make([]Value, len(op.Results()))
	t := op.Result(0).Type()
	count := e.Lanes(t) / e.Lanes(mlir.ElemType(t))
	for i := range count {
		x := slices.Clone(whole)
		for j, operand := range op.Operands() {
			if elem := mlir.ElemType(operand.Type()); elem != operand.Type() {
				n := e.Lanes(elem)
				if len(whole[j]) != n*count {
					e.Failf("has operands and results that differ in shape")
				}
				x[j] = whole[j][i*n:][:n]
			}
		}
		for j, v := range apply(x) {
			results[j] = append(results[j], v...)
		}
	}
	e.SetAll(op.Results(), results)
}

// Expand sets the results of a composite op by its expansion, which also needs no call.
func (e *Encoder) Expand(op *mlir.Op) {
	formula, err := opcode.Expand(op, op.Context().IntType(e.Width(mlir.Index)))
	if err != nil {
		e.Failf("has no meaning for the prover: %v", err)
	}
	flags := opcode.FlagsOf(op)
	e.Elementwise(op, func(x []Value) []Value {
		results := opcode.Run(formula, x, func(t *opcode.Term, args []Value) Value {
			if t.Constant != nil {
				return e.Constant(t.Constant, t.Type)
			}
			return e.Compute(t.Operation, t.Type, t.ArgTypes(), args...)
		})
		for i, v := range op.Results() {
			results[i] = e.withOwnFlags(flags, results[i], mlir.ElemType(v.Type()), x, lists.Map(mlir.TypesOf(op.Operands()), mlir.ElemType))
		}
		return results
	})
}

// withOwnFlags applies the flags of a composite op to its result, whichever flags its steps have.
func (e *Encoder) withOwnFlags(flags opcode.Flags, result Value, t mlir.Type, x []Value, types []mlir.Type) Value {
	if flags&opcode.Fast == 0 {
		return result
	}
	spoilt := e.forbidden(flags, result, t)
	for i, operand := range x {
		spoilt = spoilt.Or(e.forbidden(flags, operand, types[i]))
	}
	result = result.PoisonIf(spoilt)
	for i, leaf := range e.leaves(t) {
		if f, ok := floatOf(result[i].Bits, leaf.t); ok {
			e.noteFlags(f.value, flags)
			result[i].Bits = e.anySignOfZero(flags, f).bits()
		}
	}
	return result
}

// Compute returns an operation on scalars of the given types.
func (e *Encoder) Compute(o opcode.Operation, result mlir.Type, types []mlir.Type, x ...Value) Value {
	if o.Code == opcode.ICmp && x[0][0].Block != nil {
		return Value{e.comparePointers(o.Predicate, x[0][0], x[1][0])}
	}
	if !o.Code.Accepts(result, types...) {
		e.Failf("has no meaning for the prover, which has no '%s' from %v to %s", o.Code, types, result)
	}
	switch o.Code {
	case opcode.Select:
		return e.withOwnFlags(o.Flags, choose(x), result, nil, nil)
	case opcode.Real:
		return x[0][:1]
	case opcode.Imaginary:
		return x[0][1:]
	case opcode.Complex:
		return slices.Concat(x...)
	case opcode.Bitcast:
		return e.reinterpret(x[0], types[0], result)
	case opcode.PtrToInt:
		return Value{Plain(e.Address(x[0][0]).ZExt(e.Width(result))).PoisonIf(x[0][0].Poison)}
	case opcode.IntToPtr:
		if e.holdsPointer(result) {
			e.Approximate(describe(e.op) + " depends on where memory lies")
			return Value{e.pointerAt(x[0][0].Bits.ZExt(pointerBits), e.terms.Int(blockBits, noBlock)).PoisonIf(x[0][0].Poison)}
		}
		fallthrough
	case opcode.AddrSpaceCast, opcode.ExtractLane, opcode.InsertLane, opcode.Shuffle:
		e.Failf("has no meaning for the prover")
	}
	s := &site{Encoder: e, Operation: o, result: result, types: types, width: e.Width(result), operands: slices.Concat(x...)}
	s.poison = e.terms.Bool(false)
	for i, operand := range s.operands {
		s.x[i], s.poison = operand.Bits, s.poison.Or(operand.Poison)
	}
	bits := s.compute()
	return Value{{Bits: bits, Poison: s.poison}}
}

// A site is one operation on numbers, whose poison grows as it is computed.
type site struct {
	*Encoder
	opcode.Operation
	result   mlir.Type
	types    []mlir.Type
	width    int
	operands Value
	x        [3]*smt.Term
	poison   *smt.Term
}

func (s *site) poisonIf(condition *smt.Term) { s.poison = s.poison.Or(condition) }

// promises makes the result poison if the op has a flag and what that says is false.
func (s *site) promises(flag opcode.Flags, holds func() *smt.Term) {
	if s.Flags&flag != 0 {
		s.poisonIf(holds().Not())
	}
}

func (s *site) compute() *smt.Term {
	if row := integerRows[s.Code]; row != nil {
		return row(s, s.x[0], s.x[1])
	}
	return s.computeFloat()
}

// approximate knows only that the same operands give the same result, unless they are constants.
func (s *site) approximate(args ...*smt.Term) *smt.Term {
	var constants [3]apint.Int
	function, foldable := s.On(s.result, s.types...)
	for i, operand := range s.operands {
		n, known := operand.Bits.Value()
		constants[i], foldable = n, foldable && known && s.types[i] != mlir.Index
	}
	if foldable && s.result != mlir.Index {
		n, outcome := function.At(constants[0], constants[1], constants[2])
		s.poisonIf(s.terms.Bool(outcome != opcode.Defined))
		return s.terms.Const(n)
	}
	s.Approximate("the prover knows too little of " + describe(s.op))
	return s.terms.Apply(s.name(), smt.Sort{Width: s.width}, args...)
}

// reinterpret returns the value of another type that has the same bits as v. Poison in a lane spoils each lane that gets a bit of it.
func (e *Encoder) reinterpret(v Value, from, to mlir.Type) Value {
	source, target := e.leaves(from), e.leaves(to)
	if slices.EqualFunc(source, target, func(a, b leaf) bool { return a.width == b.width && a.pointer == b.pointer }) {
		return v
	}
	if e.holdsPointer(from) || e.holdsPointer(to) || len(source)*source[0].width != len(target)*target[0].width || e.isBigEndian() {
		e.Failf("has no meaning for the prover from %s to %s", from, to)
	}
	result := make(Value, len(target))
	for i, leaf := range target {
		result[i] = gatherBits(v, i*leaf.width, leaf.width)
	}
	return result
}

// gatherBits reads a stretch of bits from lanes of one width, the lowest first.
func gatherBits(v Value, start, width int) (l Lane) {
	each := v[0].Bits.Width()
	for at := start; at < start+width; {
		part, n := v[at/each], min(each-at%each, start+width-at)
		bits := part.Bits.Extract(at%each, n)
		if at == start {
			l = Lane{Bits: bits, Poison: part.Poison}
		} else {
			l = Lane{Bits: bits.Concat(l.Bits), Poison: l.Poison.Or(part.Poison)}
		}
		at += n
	}
	return l
}

func (e *Encoder) isBigEndian() bool {
	return mlir.StringValue(e.layout.Named("dlti.endianness")) == "big"
}
