package llvmir

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/mlir"
)

// opOfInstr holds the instructions whose op takes their operands as they are.
var opOfInstr = [ll.NumOpcodes]*mlir.OpDef{
	ll.Ret: llvm.ReturnDef, ll.Resume: llvm.ResumeDef, ll.Unreachable: llvm.UnreachableDef,

	ll.Add: llvm.AddDef, ll.Sub: llvm.SubDef, ll.Mul: llvm.MulDef, ll.Shl: llvm.ShlDef, ll.UDiv: llvm.UDivDef, ll.SDiv: llvm.SDivDef,
	ll.LShr: llvm.LShrDef, ll.AShr: llvm.AShrDef, ll.URem: llvm.URemDef, ll.SRem: llvm.SRemDef,
	ll.And: llvm.AndDef, ll.Or: llvm.OrDef, ll.Xor: llvm.XorDef,
	ll.FAdd: llvm.FAddDef, ll.FSub: llvm.FSubDef, ll.FMul: llvm.FMulDef, ll.FDiv: llvm.FDivDef, ll.FRem: llvm.FRemDef, ll.FNeg: llvm.FNegDef,

	ll.Trunc: llvm.TruncDef, ll.ZExt: llvm.ZExtDef, ll.SExt: llvm.SExtDef, ll.FPToUI: llvm.FPToUIDef, ll.FPToSI: llvm.FPToSIDef,
	ll.UIToFP: llvm.UIToFPDef, ll.SIToFP: llvm.SIToFPDef, ll.FPTrunc: llvm.FPTruncDef, ll.FPExt: llvm.FPExtDef,
	ll.PtrToInt: llvm.PtrToIntDef, ll.IntToPtr: llvm.IntToPtrDef, ll.BitCast: llvm.BitcastDef, ll.AddrSpaceCast: llvm.AddrSpaceCastDef,

	ll.PtrToAddr: llvm.PtrToIntDef, // The same number, from a cast that also lets the pointer escape.

	ll.Freeze: llvm.FreezeDef, ll.ICmp: llvm.ICmpDef, ll.FCmp: llvm.FCmpDef, ll.Select: llvm.SelectDef,
	ll.Alloca: llvm.AllocaDef, ll.Load: llvm.LoadDef, ll.Store: llvm.StoreDef,
	ll.Fence: llvm.FenceDef, ll.CmpXchg: llvm.CmpXchgDef, ll.AtomicRMW: llvm.AtomicRMWDef,
	ll.ExtractElement: llvm.ExtractElementDef, ll.InsertElement: llvm.InsertElementDef,
	ll.ExtractValue: llvm.ExtractValueDef, ll.InsertValue: llvm.InsertValueDef,
	ll.VAArg: llvm.VAArgDef, ll.LandingPad: llvm.LandingpadDef,
}

// instruction converts an instruction other than a phi, or a constant expression. It
// returns nil for a call that only informs a debugger, or only declares a lost hint.
func (c *converter) instruction(in *ll.Instr) *mlir.Op {
	switch in.Op {
	case ll.Br, ll.Switch, ll.IndirectBr:
		return c.branch(in)
	case ll.Call, ll.Invoke, ll.CallBr:
		return c.call(in)
	case ll.GetElementPtr:
		return c.gep(in)
	case ll.ShuffleVector:
		left, right := c.value(in.Args[0], in), c.value(in.Args[1], in)
		c.set("mask", c.shuffleMask(in.Args[2], in.Pos))
		return c.emit(llvm.ShuffleVectorDef, c.typ(in.Type), left, right)
	}
	def := opOfInstr[in.Op]
	if def == nil {
		unsupported(in.Pos, "'"+in.Op.String()+"'")
	}
	var room [3]*mlir.Value
	operands := c.appendValues(room[:0], in.Args, in)
	switch in.Op {
	case ll.ICmp:
		c.setEnum("predicate", llvm.IntPredicateDef, in.Keyword, in.Pos)
	case ll.FCmp:
		c.setEnum("predicate", llvm.FloatPredicateDef, dialectKeyword(in.Keyword), in.Pos)
	case ll.ExtractValue, ll.InsertValue:
		c.set("position", c.ctx.IntsAttr(mlir.I64, in.Indices...))
	case ll.Alloca, ll.Load, ll.Store, ll.Fence, ll.CmpXchg, ll.AtomicRMW:
		c.setMemoryProps(in)
	}
	c.setFlags(def, in)
	return c.emit(def, c.resultType(in.Type), operands...)
}

// dialectKeyword adds the underscore that the dialect has before the keywords of C++.
func dialectKeyword(word string) string {
	switch word {
	case "true", "false", "and", "or", "xor":
		return "_" + word
	}
	return word
}

func (c *converter) setMemoryProps(in *ll.Instr) {
	align := in.Align
	switch in.Op {
	case ll.Alloca:
		c.set("elem_type", c.typ(in.Elem))
		if align == 0 {
			align = uint64(c.layoutOf(in.Elem, in.Pos).PreferredAlign)
		}
	case ll.Load, ll.Store:
		accessed := in.Type
		if align == 0 {
			if in.Op == ll.Store {
				accessed = in.Args[0].Type
			}
			align = uint64(c.layoutOf(accessed, in.Pos).Align)
		}
	case ll.CmpXchg, ll.AtomicRMW:
		if align == 0 {
			align = uint64(c.layoutOf(in.Args[1].Type, in.Pos).Size())
		}
	}
	c.setAlignment(align)
	if in.Ordering == "" {
		return
	}
	c.setString("syncscope", in.SyncScope)
	c.setEnum("bin_op", llvm.RMWKindDef, dialectKeyword(in.Keyword), in.Pos)
	if in.Op == ll.CmpXchg {
		c.setEnum("success_ordering", llvm.OrderingDef, in.Ordering, in.Pos)
		c.setEnum("failure_ordering", llvm.OrderingDef, in.FailureOrdering, in.Pos)
	} else {
		c.setEnum("ordering", llvm.OrderingDef, in.Ordering, in.Pos)
	}
}

// unitFlags pairs the flags that have a property to themselves with its name.
var unitFlags = []struct {
	flag ll.Flags
	prop string
}{
	{ll.Volatile, "volatile_"}, {ll.Exact, "isExact"}, {ll.Disjoint, "isDisjoint"}, {ll.NNeg, "nonNeg"},
	{ll.Weak, "weak"}, {ll.InAlloca, "inalloca"}, {ll.Cleanup, "cleanup"},
}

func (c *converter) setFlags(def *mlir.OpDef, in *ll.Instr) {
	if in.Flags == 0 {
		return
	}
	c.setExtra(swiftErrorAttr, mlir.UnitIf(in.Flags&ll.SwiftError != 0))
	for _, unit := range unitFlags {
		c.setIf(unit.prop, in.Flags&unit.flag != 0)
	}
	if wrap := flagIf(in, ll.NSW, llvm.NSW) | flagIf(in, ll.NUW, llvm.NUW); wrap != 0 {
		c.set("overflowFlags", c.ctx.EnumAttr(llvm.OverflowDef.Bare(), uint64(wrap)))
	}
	var kept ll.Flags
	if fast := in.Flags & ll.FastMath; fast != 0 && c.ctx.OpInfo(def).PropIndex("fastmathFlags") >= 0 {
		// Both list the flags in one order.
		c.set("fastmathFlags", llvm.FastMath(fast/ll.NNaN).Attr(c.ctx))
		kept = fast
	}
	c.dropFlags(in, kept)
}

func flagIf[E ~uint64](in *ll.Instr, flag ll.Flags, value E) E {
	if in.Flags&flag == 0 {
		return 0
	}
	return value
}

// dropFlags reports the flags that not every op has a place for, except those that were kept.
func (c *converter) dropFlags(in *ll.Instr, kept ll.Flags) {
	var what string
	switch lost := in.Flags &^ kept; {
	case lost&ll.SameSign != 0 && c.verbatim:
		c.setExtra("llvm.samesign", mlir.UnitValue)
		return
	case lost&ll.SameSign != 0:
		what = "samesign"
	case lost&ll.InRange != 0:
		what = "inrange"
	case lost&ll.FastMath != 0:
		what = "fast-math flags on " + in.Op.String()
	default:
		return
	}
	c.losses.add(lostAttribute, in.Pos, what)
	// The flags of a phi go to the next op, which several may share.
	if c.verbatim && !slices.ContainsFunc(c.extras, func(a mlir.NamedAttr) bool { return a.Name == "llvm.dropped" }) {
		c.setExtraString("llvm.dropped", what)
	}
}

// gep makes the indices into structs static, and leaves the others operands.
func (c *converter) gep(in *ll.Instr) *mlir.Op {
	const dynamic = math.MinInt32
	var operandRoom [4]*mlir.Value
	var indexRoom [4]int64
	operands, indices := append(operandRoom[:0], c.value(in.Args[0], in)), indexRoom[:0]
	var outer *ll.Type
	for _, index := range in.Args[1:] {
		value := c.value(index, in)
		if outer == nil || outer.Kind != ll.Struct {
			operands, indices = append(operands, value), append(indices, dynamic)
			if outer == nil {
				outer = in.Elem
			} else if outer = outer.Elem; outer == nil {
				ll.Fail(in.Pos, "there are more indices than %v has levels", in.Elem)
			}
			continue
		}
		if index.Kind == ll.Splat {
			index = index.Elems[0]
		}
		if !index.IsInt() && index.Kind != ll.Zero || index.Bits >= outer.Len() {
			ll.Fail(in.Pos, "an index into %v must be the constant number of a field", outer)
		}
		indices, outer = append(indices, int64(index.Bits)), outer.Member(index.Bits)
	}
	c.set("rawConstantIndices", c.ctx.IntsAttr(mlir.I32, indices...))
	c.set("elem_type", c.typ(in.Elem))
	flags := flagIf(in, ll.InBounds, llvm.InBounds) | flagIf(in, ll.NUSW, llvm.GEPNUSW) | flagIf(in, ll.NUW, llvm.GEPNUW)
	c.set("noWrapFlags", flags.Attr(c.ctx))
	c.dropFlags(in, 0)
	return c.emit(llvm.GEPDef, c.typ(in.Type), operands...)
}
