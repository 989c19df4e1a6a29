package convention

import (
	"errors"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/internal/cabi"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// answerHint replaces a call that says something about its first argument.
func (c *Calls) answerHint(r *rewrite.Rewriter, op *mlir.Op) error {
	call, _ := mlir.As[mlir.Call](op)
	k, args, result := kindOf(op, hints), call.CallArgs(), mlir.First(op.Results())
	switch {
	case len(args) == 0 || cabi.Pointee(op, 0, cabi.StructReturn) != nil:
		return fault(op, errors.New("needs a number or a pointer as its first argument"))
	case result != nil && !cabi.Convertible(args[0].Type(), result.Type()):
		return fault(op, errors.New("must return its first argument, or nothing"))
	case k == ignoreDerivatives && (result == nil || autodiff.KindOf(result.Type())&autodiff.Pointer != 0):
		return fault(op, errors.New("must take and return a number: apply it to what is loaded"))
	}
	// The shadow of a function pointer or a vtable is that pointer itself, and no loop needs its length told.
	if result != nil {
		result = cabi.Convert(r.Builder, args[0], result.Type())
	}
	elem := map[kind]mlir.Type{holdsDoubles: mlir.F64, holdsFloats: mlir.F32, holdsIntegers: mlir.I32, holdsPointers: args[0].Type()}[k]
	if elem != nil && llvm.PtrDef.Accepts(args[0].Type()) {
		c.probe(r, elem, args[0], mlir.First(args[1:]))
	} else if k == ignoreDerivatives {
		result = enzyme.IgnoreDerivatives(r, result)
	}
	replace(r, op, &builder{Builder: r.Builder}, result)
	return nil
}

// maxProbes bounds the elements that a hint names one by one. A longer one stands for all of the memory.
const maxProbes = 64

// probe loads the elements in some bytes of memory, from which the analysis learns their type. Nothing uses the loads.
func (c *Calls) probe(r *rewrite.Rewriter, elem mlir.Type, address, bytes *mlir.Value) {
	var options []mlir.Option
	ctx := r.Context()
	if mlir.AnyInteger.Accepts(elem) { // a load without this may be a copy of anything
		member := llvm.NewTBAAMemberAttr(ctx, llvm.NewTBAARootAttr(ctx, "hints"), 0)
		integer := llvm.NewTBAATypeDescAttr(ctx, "int", []*llvm.TBAAMemberAttr{member})
		options = append(options, mlir.With("tbaa", ctx.ArrayAttr(llvm.NewTBAATagAttr(ctx, integer, integer, 0, false))))
	}
	load := func(place *mlir.Value) {
		c.probes = append(c.probes, place.Op(), llvm.Load(r, elem, place, options...).Op())
	}
	count := int64(1)
	if n, known := mlir.ConstInt(bytes); known {
		count = n.Int64() / c.layout.Size(elem)
	} else if bytes != nil {
		count = maxProbes + 1
	}
	if count > maxProbes {
		anywhere := llvm.PtrToInt(r, mlir.I64, llvm.Undef(r, address.Type()))
		c.probes = append(c.probes, anywhere.Op().Operand(0).Op(), anywhere.Op())
		load(llvm.GEP(r, elem, address, anywhere))
		return
	}
	for i := range count {
		load(llvm.GEP(r, elem, address, i))
	}
}
