package functollvm

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

var lowerFunc = convert.On("func-func-to-llvm", func(r *convert.Rewriter, op, _ *funcs.FuncOp) {
	types, attrs := tollvm.TypesOf(r), op.Op().Attrs()
	bare, variadic := usesBarePointers(types, op.Op()), mlir.BoolValue(attrs.Get(variadicAttr))
	wrap := attrs.Get(cInterfaceAttr) != nil && !bare
	args, results := op.Signature()
	signature, ok := types.Signature(args, results, bare)
	switch linkage := attrs.Get(linkageAttr); {
	case !ok:
		r.Decline("a type of its signature cannot be passed in the LLVM dialect")
		return
	case linkage != nil && !llvm.LinkageDef.AcceptsAttr(linkage):
		r.Decline("its " + linkageAttr + " is not an #llvm.linkage")
		return
	case wrap && variadic:
		r.Decline("a variadic function cannot have a C interface")
		return
	case !r.ConvertArgs(orphans(op.Body())...):
		return
	}
	fn := newFunc(r, op, op.SymName(), signature.FuncType(r.Context(), variadic))
	fn.Op().SetAttr(mlir.ArgAttrsProp, argAttrs(types, op, signature.Args))
	if len(results) == 1 {
		fn.Op().SetAttr(mlir.ResultAttrsProp, op.Op().Prop(mlir.ResultAttrsProp))
	}
	if op.NoInline() {
		fn.Op().SetProp("no_inline", mlir.UnitValue)
	}
	if linkage := attrs.Get(linkageAttr); linkage != nil {
		fn.Op().SetProp("linkage", linkage)
	}
	if attrs.Get(ReadNoneAttr) != nil {
		fn.Op().SetProp("memory_effects", llvm.NewMemoryEffectsAttr(r.Context(), llvm.MemoryEffectsAttrParams{}))
	}
	r.InlineRegion(op.Body(), fn.Body(), nil)
	if !fn.Body().Empty() {
		r.SetArgTypes(fn.Body().Entry(), signature.Args)
	}
	if wrap {
		addCInterface(r, op, fn, signature)
	}
	r.Erase(op)
})

// orphans returns the later blocks that have arguments but no branch to convert them.
func orphans(body *mlir.Region) (blocks []*mlir.Block) {
	for b := range body.Blocks() {
		if len(b.Args()) > 0 && !b.IsEntry() && len(slices.Collect(b.Edges())) == 0 {
			blocks = append(blocks, b)
		}
	}
	return blocks
}

func usesBarePointers(types *tollvm.Types, fn *mlir.Op) bool {
	return types.BarePointers || fn.Attrs().Get(tollvm.BarePointersAttr) != nil
}

// newFunc builds a function with the visibility and the discardable attributes of op, which may name its properties.
func newFunc(b mlir.Creator, op *funcs.FuncOp, name string, t *llvm.FuncType) *llvm.FuncOp {
	fn := llvm.Func(b, name, t, mlir.With(mlir.SymbolVisibilityProp, op.Op().Prop(mlir.SymbolVisibilityProp)))
	for _, attr := range op.Op().Attrs().Entries() {
		if attr.Name != linkageAttr && attr.Name != variadicAttr && attr.Name != ReadNoneAttr {
			fn.Op().SetAttr(attr.Name, attr.Value)
		}
	}
	return fn
}

// argAttrs keeps the attributes of each argument that stays one. A list may be nil for an argument that does.
func argAttrs(types *tollvm.Types, op mlir.OpLike, lists [][]mlir.Type, before ...*mlir.DictAttr) mlir.Attribute {
	ctx, dicts := op.Op().Context(), before
	for i, list := range lists {
		if len(list) > 1 {
			dicts = append(dicts, make([]*mlir.DictAttr, len(list))...)
			continue
		}
		dict := mlir.ArgAttrs(op, i)
		for _, name := range []string{"llvm.byval", "llvm.byref", "llvm.inalloca", "llvm.sret", "llvm.elementtype"} {
			if t, ok := dict.Get(name).(mlir.Type); ok && types.Of(t) != nil {
				dict = ctx.DictWith(dict, name, types.Of(t))
			}
		}
		dicts = append(dicts, dict)
	}
	return ctx.DictsAttr(dicts)
}

var lowerReturn = convert.On("func-return-to-llvm", func(r *convert.Rewriter, op, in *funcs.ReturnOp) {
	types := tollvm.TypesOf(r)
	bare := usesBarePointers(types, op.Op().Parent())
	signature, ok := types.Signature(nil, mlir.TypesOf(op.Values()), bare)
	if !ok {
		r.Decline("a result cannot be passed in the LLVM dialect")
		return
	}
	values := slices.Clone(in.Values())
	for i, v := range op.Values() {
		switch memref, ok := v.Type().(*mlir.MemRefType); {
		case ok && bare:
			values[i] = tollvm.Descriptor{Value: values[i]}.Aligned(r)
		case ok && !memref.Ranked():
			values[i] = types.UnrankedOnHeap(r, memref, values[i])
		}
	}
	if len(values) > 1 {
		packed := llvm.Poison(r, signature.Result)
		for i, v := range values {
			packed = llvm.InsertValue(r, packed, v, int64(i))
		}
		values = []*mlir.Value{packed}
	}
	replacement := llvm.Return(r, values...)
	replacement.Op().SetAttrs(op.Op().Attrs())
	r.ReplaceWithOp(op, replacement)
})
