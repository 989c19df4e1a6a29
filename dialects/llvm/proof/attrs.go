package proof

import (
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
)

// withAttrs encodes an op, and applies the attributes that an import may put on any instruction.
func withAttrs(e *prove.Encoder, op *mlir.Op, encode func()) {
	if dropped := op.Attr("llvm.dropped"); dropped != nil {
		e.Failf("has %s, which the llvm dialect has no place for", mlir.StringValue(dropped))
	}
	if op.Def() == llvm.CallDef {
		encode()
		return
	}
	if op.Def() == llvm.IntToPtrDef {
		promiseMetadata(e, op, nil)
	}
	for i, attrs := range dictsOf(op, mlir.ArgAttrsProp) {
		if i < len(op.Operands()) && attrs.Len() > 0 {
			v := e.Get(op.Operand(i))
			defer e.Set(op.Operand(i), v)
			e.Set(op.Operand(i), constrainFully(e, op, withoutImplied(op, i, attrs), v, op.Operand(i).Type()))
		}
	}
	encode()
	for i, attrs := range dictsOf(op, mlir.ResultAttrsProp) {
		if i < len(op.Results()) && attrs.Len() > 0 {
			e.Set(op.Result(i), constrainFully(e, op, attrs, e.Get(op.Result(i)), op.Result(i).Type()))
		}
	}
}

// dictsOf returns the attributes of an intrinsic's arguments or results, which are a property if its op has one.
func dictsOf(op *mlir.Op, prop string) (dicts []*mlir.DictAttr) {
	list, ok := op.Prop(prop).(*mlir.ArrayAttr)
	if !ok && op.Attrs().Len() > 0 {
		list, ok = op.Attr("llvm." + prop).(*mlir.ArrayAttr)
	}
	for i := 0; ok && i < list.Len(); i++ {
		dicts = append(dicts, mlir.Cast[*mlir.DictAttr](list.At(i)))
	}
	return dicts
}

// withoutImplied leaves out what is true of operand i of each memcpy and memset.
func withoutImplied(op *mlir.Op, i int, attrs *mlir.DictAttr) *mlir.DictAttr {
	if op.Prop("isVolatile") == nil || i > 1 {
		return attrs
	}
	for _, name := range []string{"llvm.nocapture", "llvm.captures", [...]string{"llvm.writeonly", "llvm.readonly"}[i]} {
		attrs = op.Context().DictWith(attrs, name, nil)
	}
	return attrs
}

// constrainFully also notes the promises that constrain leaves out.
func constrainFully(e *prove.Encoder, op *mlir.Op, attrs *mlir.DictAttr, v prove.Value, t mlir.Type) prove.Value {
	for _, attr := range attrs.Entries() {
		name := strings.TrimPrefix(attr.Name, "llvm.")
		if !isConstraint(name) && !isConvention(name) {
			e.PromiseOf(name+" on '"+op.Name()+"'", attr.Value, nil)
		}
	}
	return constrain(e, attrs, v, t)
}

func compare(e *prove.Encoder, op *llvm.ICmpOp) {
	o := opcode.Declared(op.Op())
	if op.Op().Attr("llvm.samesign") == nil {
		e.ComputeOp(op.Op(), o)
		return
	}
	t := mlir.ElemType(op.Op().Operand(0).Type())
	if !mlir.AnyInteger.Accepts(t) {
		e.Failf("has samesign on pointers, which the prover cannot follow")
	}
	e.Elementwise(op.Op(), func(x []prove.Value) []prove.Value {
		differ := x[0][0].Bits.IsNegative().Ne(x[1][0].Bits.IsNegative())
		return []prove.Value{e.Compute(o, mlir.I1, []mlir.Type{t, t}, x...).PoisonIf(e.Subtle(differ))}
	})
}
