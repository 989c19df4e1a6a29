// Package proof gives package prove the meaning of the llvm dialect, beyond what follows from opcodes.
//
// Volatile and atomic accesses, exceptions, variadic arguments, inline assembly and target intrinsics have none.
package proof

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
	"github.com/gomlir/gomlir/prove/smt"
)

// Plugin attaches the meanings. It needs that of package eval, which says what the types are made of.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: llvm.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	prove.DefineAround(r, llvm.Dialect, withAttrs)
	prove.DefineUndef(r, llvm.Dialect, isNoUndef)
	prove.Define(r, compare)
	prove.DefineConstant(r, llvm.ZeroAttrDef, zero)
	prove.DefineConstant(r, llvm.PoisonAttrDef, (*prove.Encoder).Poison)
	prove.DefineConstant(r, llvm.UndefAttrDef, (*prove.Encoder).Undef)
	prove.Define(r, func(e *prove.Encoder, op *mlir.Op) { e.Set(op.Result(0), e.Freeze(e.Get(op.Operand(0)))) }, llvm.FreezeDef)
	prove.Define(r, extractValue)
	prove.Define(r, insertValue)

	prove.Define(r, prove.Br, llvm.BrDef)
	prove.Define(r, (*prove.Encoder).Branch, llvm.CondBrDef)
	prove.Define(r, prove.Switch, llvm.SwitchDef)
	prove.Define(r, prove.Unreachable, llvm.UnreachableDef)
	prove.Define(r, func(e *prove.Encoder, _ *mlir.Op) { e.Trap() }, llvm.TrapDef, llvm.UBSanTrapDef)
	prove.Define(r, assume, llvm.AssumeDef)
	prove.Define(r, prove.Nothing, llvm.DbgDeclareDef, llvm.DbgValueDef, llvm.DbgLabelDef)
	prove.Define(r, prove.Same, llvm.ExpectDef, llvm.ExpectWithProbabilityDef, llvm.SSACopyDef)
	prove.DefineContract(r, llvm.FuncDef, keepContract)
	prove.DefineContract(r, llvm.CallDef, keepContract)

	defineMemory(r)
	defineIntrinsics(r)
}

func isNoUndef(arg *mlir.Value) bool {
	return mlir.ArgAttrs(arg.Block().Parent(), arg.Index()).Get("llvm.noundef") != nil
}

func zero(e *prove.Encoder, t mlir.Type) prove.Value {
	if pointer, ok := mlir.ElemType(t).(*llvm.PtrType); ok && pointer.AddressSpace() != 0 {
		e.Failf("is null in an address space where memory may lie there")
	}
	return e.Zero(t)
}

func hasBundles(op *mlir.Op) bool { return len(mlir.IntsValue(op.Prop("op_bundle_sizes"))) > 0 }

func assume(e *prove.Encoder, op *mlir.Op) {
	if hasBundles(op) {
		e.Failf("has bundles, which the prover cannot follow")
	}
	e.UndefinedIf(e.Decide(op.Operand(0)).IsZero())
}

// firstLane returns where the part at a position starts among the lanes of an aggregate.
func firstLane(e *prove.Encoder, t mlir.Type, position []int64) (first int) {
	for _, i := range position {
		part, start := e.Part(t, int(i))
		t, first = part, first+start
	}
	return first
}

func extractValue(e *prove.Encoder, op *llvm.ExtractValueOp) {
	whole := e.Get(op.Container())
	e.Set(op.Res(), slices.Clip(whole[firstLane(e, op.Container().Type(), op.Position()):][:e.Lanes(op.Res().Type())]))
}

func insertValue(e *prove.Encoder, op *llvm.InsertValueOp) {
	whole := slices.Clone(e.Get(op.Container()))
	copy(whole[firstLane(e, op.Container().Type(), op.Position()):], e.Get(op.Value()))
	e.Set(op.Res(), whole)
}

func defineIntrinsics(r *mlir.Registry) {
	for code, defs := range map[opcode.Code][2]*mlir.OpDef{
		opcode.Add: {llvm.SAddWithOverflowDef, llvm.UAddWithOverflowDef},
		opcode.Sub: {llvm.SSubWithOverflowDef, llvm.USubWithOverflowDef},
		opcode.Mul: {llvm.SMulWithOverflowDef, llvm.UMulWithOverflowDef},
	} {
		prove.Define(r, withOverflow(code, true), defs[0])
		prove.Define(r, withOverflow(code, false), defs[1])
	}
	prove.Define(r, binary(threeWay(true)), llvm.SCmpDef)
	prove.Define(r, binary(threeWay(false)), llvm.UCmpDef)
	prove.Define(r, binary(saturatingShift(true)), llvm.SShlSatDef)
	prove.Define(r, binary(saturatingShift(false)), llvm.UShlSatDef)
	prove.Define(r, isFPClass, llvm.IsFPClassDef)
	for _, each := range llvm.Reducers {
		prove.Define(r, func(e *prove.Encoder, op *mlir.Op) {
			o := opcode.Operation{Code: each.Code, Flags: opcode.FlagsOf(op)}
			e.Set(op.Result(0), prove.Reduce(e, o, op.Result(0).Type(), slices.Concat(e.GetAll(op.Operands())...)))
		}, each.Def)
	}
}

func withOverflow(code opcode.Code, signed bool) func(*prove.Encoder, *mlir.Op) {
	return func(e *prove.Encoder, op *mlir.Op) {
		t, x, y := mlir.ElemType(op.Operand(0).Type()), e.Get(op.Operand(0)), e.Get(op.Operand(1))
		result := make(prove.Value, 2*len(x))
		for i := range x {
			result[i] = e.Compute(opcode.Operation{Code: code}, t, []mlir.Type{t, t}, x[i:i+1], y[i:i+1])[0]
			result[len(x)+i] = prove.Lane{Bits: prove.Overflows(code, x[i].Bits, y[i].Bits, signed).AsBit(), Poison: result[i].Poison}
		}
		e.Set(op.Result(0), result)
	}
}

// A binaryFunction makes a number of a width from two others.
type binaryFunction func(x, y *smt.Term, width int) prove.Lane

func binary(f binaryFunction) func(*prove.Encoder, *mlir.Op) {
	return func(e *prove.Encoder, op *mlir.Op) {
		e.Elementwise(op, func(args []prove.Value) []prove.Value {
			x, y := args[0][0], args[1][0]
			return []prove.Value{{f(x.Bits, y.Bits, e.Width(op.Result(0).Type())).PoisonIf(x.Poison.Or(y.Poison))}}
		})
	}
}

func threeWay(signed bool) binaryFunction {
	return func(x, y *smt.Term, width int) prove.Lane {
		return prove.Plain(x.Less(y, signed).Ite(x.Builder().Int(width, -1), x.Ne(y).AsBit().ZExt(width)))
	}
}

func saturatingShift(signed bool) binaryFunction {
	return func(x, n *smt.Term, width int) prove.Lane {
		limit := x.Int(-1)
		if signed {
			most := limit.Shr(x.Int(1), false)
			limit = x.IsNegative().Ite(most.Not(), most)
		}
		shifted := x.Shl(n)
		return prove.Plain(shifted.Shr(n, signed).Eq(x).Ite(shifted, limit)).PoisonIf(n.Int(int64(width-1)).Less(n, false))
	}
}

func isFPClass(e *prove.Encoder, op *mlir.Op) {
	e.Elementwise(op, func(x []prove.Value) []prove.Value {
		holds := isOfClass(e, x[0][0].Bits, op.Operand(0).Type(), mlir.IntValue(op.Prop("bit")))
		return []prove.Value{{{Bits: holds.AsBit(), Poison: x[0][0].Poison}}}
	})
}

// isOfClass says whether a float is of one of the ten classes in a mask, which go from a signaling NaN to positive infinity.
func isOfClass(e *prove.Encoder, bits *smt.Term, t mlir.Type, mask int64) *smt.Term {
	var sort smt.Sort
	float, ok := mlir.ElemType(t).(*mlir.FloatType)
	if ok {
		sort, ok = smt.SortOf(float.Format())
	}
	if !ok {
		e.Failf("asks for the class of a %s, which SMT-LIB lacks", t)
	}
	x, holds := bits.Unpack(sort), e.Terms().Bool(false)
	add := func(bit int, condition *smt.Term) { holds = holds.Or(e.Terms().Bool(mask>>bit&1 != 0).And(condition)) }
	isQuiet := bits.NaNBits(sort).Bit(sort.Precision - 2)
	add(0, x.Is(smt.NaN).And(isQuiet.Not()))
	add(1, x.Is(smt.NaN).And(isQuiet))
	for i, class := range []smt.Class{smt.Infinite, smt.Normal, smt.Subnormal, smt.Zero} {
		add(2+i, x.Is(class).And(x.Is(smt.Negative)))
		add(9-i, x.Is(class).And(x.Is(smt.Negative).Not()))
	}
	return holds
}
