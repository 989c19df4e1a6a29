package llvmir

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

// An instrWriter writes the text of an op's instruction, between its name and its metadata.
type instrWriter func(x *Exporter, op *mlir.Op)

func writerOf[T mlir.View](write func(*Exporter, T)) instrWriter {
	return func(x *Exporter, op *mlir.Op) { write(x, op.View().(T)) }
}

func instructionWriter(def *mlir.OpDef) instrWriter {
	switch def {
	case llvm.AddDef, llvm.SubDef, llvm.MulDef, llvm.UDivDef, llvm.SDivDef, llvm.URemDef, llvm.SRemDef,
		llvm.AndDef, llvm.OrDef, llvm.XorDef, llvm.ShlDef, llvm.LShrDef, llvm.AShrDef,
		llvm.FAddDef, llvm.FSubDef, llvm.FMulDef, llvm.FDivDef, llvm.FRemDef, llvm.ICmpDef, llvm.FCmpDef:
		return (*Exporter).putBinary
	case llvm.BitcastDef, llvm.AddrSpaceCastDef, llvm.PtrToIntDef, llvm.IntToPtrDef, llvm.SExtDef, llvm.ZExtDef, llvm.TruncDef,
		llvm.SIToFPDef, llvm.UIToFPDef, llvm.FPToSIDef, llvm.FPToUIDef, llvm.FPExtDef, llvm.FPTruncDef:
		return (*Exporter).putCast
	case llvm.FNegDef, llvm.FreezeDef, llvm.SelectDef, llvm.ExtractElementDef, llvm.InsertElementDef, llvm.ResumeDef, llvm.UnreachableDef:
		return (*Exporter).putPlain
	case llvm.ExtractValueDef, llvm.InsertValueDef:
		return (*Exporter).putPositioned
	case llvm.ShuffleVectorDef:
		return func(x *Exporter, op *mlir.Op) { x.putShuffle((*llvm.ShuffleVectorOp)(op), "", "") }
	case llvm.GEPDef:
		return func(x *Exporter, op *mlir.Op) { x.putGEP((*llvm.GEPOp)(op), "", "") }
	case llvm.AllocaDef:
		return writerOf((*Exporter).putAlloca)
	case llvm.LoadDef:
		return writerOf((*Exporter).putLoad)
	case llvm.StoreDef:
		return writerOf((*Exporter).putStore)
	case llvm.AtomicRMWDef:
		return writerOf((*Exporter).putAtomicRMW)
	case llvm.CmpXchgDef:
		return writerOf((*Exporter).putCmpXchg)
	case llvm.FenceDef:
		return writerOf((*Exporter).putFence)
	case llvm.BrDef, llvm.CondBrDef:
		return (*Exporter).putBranch
	case llvm.SwitchDef:
		return writerOf((*Exporter).putSwitch)
	case llvm.IndirectBrDef:
		return (*Exporter).putIndirectBr
	case llvm.ReturnDef:
		return (*Exporter).putReturn
	case llvm.CallDef:
		return writerOf((*Exporter).putCall)
	case llvm.InvokeDef:
		return writerOf((*Exporter).putInvoke)
	case llvm.CallIntrinsicDef:
		return writerOf((*Exporter).putCallIntrinsic)
	case llvm.InlineAsmDef:
		return writerOf((*Exporter).putInlineAsm)
	case llvm.CallBrDef:
		return writerOf((*Exporter).putCallBr)
	case llvm.LandingpadDef:
		return writerOf((*Exporter).putLandingpad)
	case llvm.VAArgDef:
		return func(x *Exporter, op *mlir.Op) {
			x.put("va_arg ", x.Operand(op.Operand(0)), ", ", x.Type(op.Result(0).Type()))
		}
	}
	return nil
}

func opcodeOf(op *mlir.Op) string { return op.Name()[len("llvm."):] }

// putFlags writes, each after a space, the keywords that follow the opcode of a computation.
func (x *Exporter) putFlags(op *mlir.Op) {
	var predicate string
	for i, value := range op.Props() {
		if value == nil {
			continue
		}
		switch prop := &op.Info().Props()[i]; prop.Name {
		case "overflowFlags":
			flags := llvm.Overflow(mlir.EnumValue(value))
			x.putIf(flags.Has(llvm.NUW), " nuw")
			x.putIf(flags.Has(llvm.NSW), " nsw")
		case "fastmathFlags":
			x.putFastMath(llvm.FastMath(mlir.EnumValue(value)), op.Operand(len(op.Operands())-1))
		case "isExact":
			x.put(" exact")
		case "isDisjoint":
			x.put(" disjoint")
		case "nonNeg":
			x.put(" nneg")
		case "predicate":
			predicate = strings.TrimPrefix(prop.Kind().Enum.Text(mlir.EnumValue(value)), "_")
		}
	}
	x.putIf(predicate != "", " ", predicate)
}

func (x *Exporter) putFastMath(flags llvm.FastMath, on *mlir.Value) {
	if flags != 0 && on != nil && takesFastMath(on.Type()) {
		x.put(" ", strings.ReplaceAll(flags.String(), ",", ""))
	}
}

func (x *Exporter) putPlain(op *mlir.Op) {
	x.checkPlain(op)
	x.put(opcodeOf(op))
	x.putFlags(op)
	x.putIf(len(op.Operands()) > 0, " ")
	x.putOperands(op.Operands())
}

func (x *Exporter) putBinary(op *mlir.Op) {
	x.put(opcodeOf(op))
	x.putFlags(op)
	x.put(" ")
	x.putTyped(op.Operand(0))
	x.put(", ")
	x.putValue(op.Operand(1))
}

func (x *Exporter) putCast(op *mlir.Op) {
	if op.Operand(0).Type() == op.Result(0).Type() {
		x.put("bitcast ")
		x.putTyped(op.Operand(0))
	} else {
		x.checkCast(op)
		x.putPlain(op)
	}
	x.put(" to ", x.Type(op.Result(0).Type()))
}

// checkCast refuses the casts that the dialect's verifier, like upstream's, lets through and LLVM does not.
func (x *Exporter) checkCast(op *mlir.Op) {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	fromBits, toBits := int64(mlir.BitWidth(mlir.ElemType(from))), int64(mlir.BitWidth(mlir.ElemType(to)))
	valid, known := x.ctx.WithElem(from, mlir.I1) == x.ctx.WithElem(to, mlir.I1), fromBits > 0 && toBits > 0
	switch op.Def() {
	case llvm.BitcastDef:
		valid = !known || fromBits*scalarCount(from) == toBits*scalarCount(to)
	case llvm.TruncDef, llvm.FPTruncDef:
		valid = valid && (!known || toBits < fromBits)
	case llvm.FPExtDef:
		valid = valid && (!known || toBits > fromBits)
	}
	if !valid && from != to {
		x.failf("cannot cast %s to %s in LLVM IR", mlir.Brief(from), mlir.Brief(to))
	}
}

func (x *Exporter) putPositioned(op *mlir.Op) {
	position := mlir.IntsValue(op.Prop("position"))
	if len(position) == 0 {
		x.failf("needs a position in LLVM IR")
	}
	x.putPlain(op)
	for _, i := range position {
		x.put(", ")
		x.putInt(i)
	}
}

func (x *Exporter) putShuffle(op *llvm.ShuffleVectorOp, open, closing string) {
	x.put("shufflevector ", open)
	x.putOperands(op.Op().Operands())
	lanes := op.V1().Type().(*mlir.VectorType)
	mask := x.ctx.ScalableVectorType([]int64{int64(len(op.Mask()))}, lanes.ScalableDims(), mlir.I32)
	if x.ctx.WithElem(mask, lanes.Elem()) != op.Res().Type() || slices.Max(op.Mask()) >= 2*lanes.NumElements() {
		x.failf("has a mask that does not fit its types")
	}
	x.put(", ", x.Type(mask))
	if lanes.Scalable() {
		x.put(" zeroinitializer", closing)
		return
	}
	x.put(" <")
	for i, lane := range op.Mask() {
		x.comma(i)
		x.putIf(lane < 0, "i32 poison")
		x.putIf(lane >= 0, "i32 ", decimalText(lane))
	}
	x.put(">", closing)
}

func (x *Exporter) putBranch(op *mlir.Op) {
	x.put("br ")
	if op.Def() == llvm.CondBrDef {
		x.putTyped(op.Operand(0))
		x.put(", ")
	}
	x.putSuccessors(op)
}

func (x *Exporter) putSuccessors(op *mlir.Op) {
	for i := range op.Successors() {
		x.comma(i)
		x.putSuccessor(op, i)
	}
}

func (x *Exporter) putIndirectBr(op *mlir.Op) {
	x.put("indirectbr ", x.Operand(op.Operand(0)), ", [")
	x.putSuccessors(op)
	x.put("]")
}

func (x *Exporter) putSwitch(op *llvm.SwitchOp) {
	x.put("switch ", x.Operand(op.Value()), ", ")
	x.putSuccessor(op.Op(), 0)
	x.put(" [\n")
	t, seen := op.Value().Type(), map[apint.Int]bool{}
	for i := range op.CaseDestinations() {
		value := op.CaseValues().Int(i)
		if seen[value] {
			x.failf("has the case %s twice", value)
		}
		seen[value] = true
		x.put("    ", x.Type(t), " ")
		x.out = append(appendNumber(x.out, t, value), ", "...)
		x.putSuccessor(op.Op(), i+1)
		x.put("\n")
	}
	x.put("  ]")
}

func (x *Exporter) putReturn(op *mlir.Op) {
	x.put("ret ")
	x.putOperands(op.Operands())
	x.putIf(len(op.Operands()) == 0, "void")
}

func (x *Exporter) putLandingpad(op *llvm.LandingpadOp) {
	x.checkLandingpad(op)
	x.put("landingpad ", x.Type(op.Res().Type()))
	x.putIf(op.Cleanup(), " cleanup")
	for i, clause := range op.Clauses() {
		if x.constantOf(clause) == nil {
			x.failf("needs a constant as clause %d", i)
		}
		if llvm.ArrayDef.Accepts(clause.Type()) {
			x.put(" filter ")
		} else {
			x.put(" catch ")
		}
		x.putTyped(clause)
	}
}
