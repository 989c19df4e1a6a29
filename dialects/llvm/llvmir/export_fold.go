package llvmir

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// maxFoldedParts is the size of the largest aggregate that an insertion in a function is folded into.
const maxFoldedParts = 1 << 12

// constantOf returns the constant that v is, or nil if it takes an instruction to compute.
func (x *Exporter) constantOf(v *mlir.Value) *constValue {
	known := x.values.At(v)
	if !known.examined {
		known.examined = true // Set first, since unreachable code may hold a cycle.
		if op := v.Op(); op != nil && op.Has(mlir.NoEffects) {
			x.poller.Poll()
			user := x.op
			x.op = op
			if c, ok := x.fold(op); ok {
				known.constant = new(c)
			}
			x.op = user
		}
	}
	return known.constant
}

func (x *Exporter) fold(op *mlir.Op) (constValue, bool) {
	t := op.Result(0).Type()
	if len(op.Operands()) == 0 {
		return x.literal(op, t)
	}
	for _, v := range op.Operands() {
		if x.constantOf(v) == nil {
			return constValue{}, false
		}
	}
	args := make([]constValue, len(op.Operands()))
	for i, v := range op.Operands() {
		args[i] = *x.constantOf(v)
	}
	switch view := op.View().(type) {
	case *llvm.InsertValueOp:
		return x.foldInsert(op, args[0], args[1], view.Position())
	case *llvm.ExtractValueOp:
		return x.foldExtract(args[0], view.Position())
	case *llvm.InsertElementOp:
		if lane, ok := args[2].bits(); ok && lane.IsInt64() {
			return x.foldInsert(op, args[0], args[1], []int64{lane.Int64()})
		}
	case *llvm.ExtractElementOp:
		if lane, ok := args[1].bits(); ok && lane.IsInt64() {
			return x.foldExtract(args[0], []int64{lane.Int64()})
		}
	case *llvm.BitcastOp:
		if c, ok := x.foldPairOfDoubles(t, args[0]); ok {
			return c, true
		}
	case *llvm.SelectOp:
		if condition, ok := args[0].bits(); ok {
			return args[2-condition.Uint64()].shared(), true
		}
	}
	if c, ok := x.foldNumbers(op, args); ok {
		return c, true
	}
	return x.expression(op)
}

func (x *Exporter) literal(op *mlir.Op, t mlir.Type) (c constValue, ok bool) {
	c.typ = t
	switch view := op.View().(type) {
	case *llvm.ConstantOp:
		c = x.constantOfAttr(t, view.Value())
	case *llvm.ZeroOp, *llvm.UndefOp, *llvm.PoisonOp:
		x.checkConstantType(t)
		c.attr = mlir.ConstantOf(op.Result(0))
	case *llvm.NoneTokenOp:
		c.expr = "none"
	case *llvm.AddressOfOp:
		c.expr = x.addressValue(view.GlobalName(), t)
	case *llvm.DSOLocalEquivalentOp:
		c.expr = "dso_local_equivalent " + x.addressValue(view.FunctionName(), t)
	case *llvm.BlockAddressOp:
		addr := view.BlockAddr()
		block := (*llvm.FuncOp)(x.symbols.Lookup(addr.Function())).TaggedBlock(addr.Tag())
		x.require(!block.IsEntry(), "takes the address of an entry block, which LLVM IR does not allow")
		c.expr = "blockaddress(" + x.addressValue(addr.Function(), t) + ", %" + x.label(block) + ")"
	default:
		return c, false
	}
	return c, true
}

func (x *Exporter) addressValue(name string, t mlir.Type) string {
	x.require(!strings.HasPrefix(name, "llvm.") || !mlir.Is[*llvm.FuncOp](x.symbols.Lookup(name)) || isOnlyBundled(x.op.Result(0)),
		"takes the address of an intrinsic, which has none")
	return x.symbolIn(t.(*llvm.PtrType).AddressSpace(), name)
}

// isOnlyBundled reports whether all uses of v are in operand bundles, as Objective-C has them.
func isOnlyBundled(v *mlir.Value) bool {
	for use := range v.Uses() {
		if !slices.ContainsFunc(llvm.BundlesOf(use.User()), func(b llvm.Bundle) bool { return slices.Contains(b.Operands, v) }) {
			return false
		}
	}
	return true
}

// shared returns c for a second holder, which must not write to its parts.
func (c constValue) shared() constValue {
	c.owner, c.parts = nil, slices.Clone(c.parts)
	for i, part := range c.parts {
		if part.owner != nil {
			c.parts[i] = part.shared()
		}
	}
	return c
}

func (c constValue) hasPart(i int64) bool {
	n, fixed := partCount(c.typ)
	return fixed && c.expr == "" && 0 <= i && i < n
}

func (x *Exporter) foldExtract(c constValue, position []int64) (constValue, bool) {
	for _, i := range position {
		if !c.hasPart(i) {
			return c, false
		}
		c = x.part(c, i)
	}
	return c.shared(), true
}

// foldInsert writes in place where nothing else sees the aggregate, so that a
// chain of insertions takes linear time.
func (x *Exporter) foldInsert(op *mlir.Op, whole, part constValue, position []int64) (constValue, bool) {
	owner, limit := whole.owner, int64(maxConstantParts/8)
	if owner == nil || op.Operand(0).OnlyUse() == nil {
		owner = op
	}
	if op.Parent().Def() == llvm.FuncDef {
		limit = maxFoldedParts
	}
	at := &whole
	for _, i := range position {
		n, _ := partCount(at.typ)
		if !at.hasPart(i) || n > limit {
			return whole, false
		}
		if at.owner != owner {
			parts := make([]constValue, n)
			for j := range parts {
				parts[j] = x.part(*at, int64(j))
			}
			*at = constValue{typ: at.typ, parts: parts, owner: owner}
		}
		at = &at.parts[i]
	}
	*at = part
	return whole, true
}

// expression returns op as a constant expression, if LLVM has one for it.
func (x *Exporter) expression(op *mlir.Op) (constValue, bool) {
	var write func()
	switch op.Def() {
	case llvm.GEPDef:
		write = func() { x.putGEP((*llvm.GEPOp)(op), "(", ")") }
	case llvm.TruncDef, llvm.PtrToIntDef, llvm.IntToPtrDef, llvm.BitcastDef, llvm.AddrSpaceCastDef:
		if op.Operand(0).Type() == op.Result(0).Type() {
			return x.constantOf(op.Operand(0)).shared(), true
		}
		x.checkCast(op)
		write = func() { x.put(opcodeOf(op), " (", x.Operand(op.Operand(0)), " to ", x.Type(op.Result(0).Type()), ")") }
	case llvm.AddDef, llvm.SubDef, llvm.XorDef:
		write = func() {
			x.put(opcodeOf(op))
			x.putFlags(op)
			x.put(" (")
			x.putOperands(op.Operands())
			x.put(")")
		}
	case llvm.ShuffleVectorDef:
		write = func() { x.putShuffle((*llvm.ShuffleVectorOp)(op), "(", ")") }
	default:
		return constValue{}, false
	}
	// Expressions repeat their operands' text, so they are cut off before that can explode.
	text := x.capture(write)
	return constValue{typ: op.Result(0).Type(), expr: text}, len(text) < 1<<10 || op.Parent().Def() != llvm.FuncDef && len(text) < maxTypeText
}
