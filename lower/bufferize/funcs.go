package bufferize

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
)

func attachFuncs(r *mlir.Registry) {
	Define(r, Rule[*funcs.FuncOp]{Build: function, keeps: true, boundary: true})
	Define(r, Rule[*funcs.CallOp]{Build: call, keeps: true, boundary: true})
	Define(r, Rule[*mlir.Op]{Build: handOn, keeps: true, boundary: true}, funcs.ReturnDef)
}

// changeSignatures comes before all else, so that each call finds the types that it must pass.
func (s *State) changeSignatures(root *mlir.Op) error {
	for op := range root.Walk() {
		if constant, ok := op.View().(*funcs.ConstantOp); ok && mentionsTensors(constant.Op().Result(0).Type()) {
			return op.Errorf("takes the address of a function with tensors, which cannot be bufferized")
		}
		fn, ok := op.View().(*funcs.FuncOp)
		if !ok || !mentionsTensors(fn.FunctionType()) {
			continue
		}
		args, results := slices.Clone(fn.FunctionType().Inputs()), slices.Clone(fn.FunctionType().Results())
		for i, t := range args {
			args[i] = s.argumentType(op, i, t)
		}
		if fn.Body().Empty() && slices.ContainsFunc(slices.Concat(args, results), mlir.AnyTensor.Accepts) {
			return op.Errorf("has no body, so it must not return tensors, or take any for which there is no memref")
		}
		for i, t := range results {
			if mlir.AnyRankedTensor.Accepts(t) {
				results[i] = memrefFor(s.Context(), t.(mlir.ShapedType), nil)
			}
		}
		fn.SetFunctionType(s.Context().FunctionType(args, results))
	}
	return nil
}

func mentionsTensors(t mlir.Type) bool {
	signature := t.(*mlir.FunctionType)
	return slices.ContainsFunc(slices.Concat(signature.Inputs(), signature.Results()), mlir.AnyTensor.Accepts)
}

func lacksMemRef(ctx *mlir.Context) func(mlir.Type) bool {
	return func(t mlir.Type) bool {
		from, ok := t.(*mlir.TensorType)
		return ok && (!from.Ranked() || from.Encoding() != nil || mlir.VerifyAttr(memrefFor(ctx, from, nil)) != nil)
	}
}

func (s *State) argumentType(fn *mlir.Op, i int, t mlir.Type) mlir.Type {
	from, ok := t.(*mlir.TensorType)
	if !ok || from.Encoding() != nil || mlir.VerifyAttr(memrefFor(s.Context(), from, nil)) != nil {
		return t
	}
	if !from.Ranked() {
		return memrefFor(s.Context(), from, nil)
	}
	layout := mlir.ArgAttrs(fn, i).Get(bufferization.BufferLayoutAttr)
	if layout == nil && Arguments.Get(s.run) != IdentityLayout {
		return anyStrides(s.Context(), from)
	}
	return memrefFor(s.Context(), from, layout)
}

// writesTo reports whether a function may write to the buffer of an argument. One without a body does unless it says otherwise.
func writesTo(fn *funcs.FuncOp, i int) bool {
	attrs := mlir.ArgAttrs(fn, i)
	if !fn.Body().Empty() {
		return attrs.Get(bufferization.WritableAttr) == mlir.True
	}
	access := mlir.StringValue(attrs.Get(bufferization.AccessAttr))
	return access != "none" && access != "read"
}

func function(s *State, op *funcs.FuncOp) {
	s.visitPart(op.Body(), func(args []*mlir.Value) {
		for i, arg := range args {
			if t := s.tensors.Get(arg); t != nil {
				arg.SetType(op.FunctionType().Inputs()[i])
				s.borrow(t, arg, writesTo(op, i))
			}
		}
	})
}

func call(s *State, op *funcs.CallOp) {
	callee, ok := mlir.As[*funcs.FuncOp](s.symbols.Lookup(op, op.Callee()))
	if !ok {
		if slices.ContainsFunc(slices.Concat(op.Args(), op.Outputs()), s.wasTensor) {
			s.failf(op, "passes tensors to or from an op that is no func.func")
		}
		return
	}
	args := slices.Clone(op.Args())
	for i, v := range args {
		switch t := callee.FunctionType().Inputs()[i]; {
		case !s.wasTensor(v):
		case !fits(s.Read(v), t):
			args[i] = s.castAs(s.temporary(v).buffer, t)
		case writesTo(callee, i):
			args[i] = s.castAs(s.Update(i, nil), t)
		default:
			args[i] = s.cast(s.Read(v), t)
		}
	}
	op.Op().SetOperands(args...)
	s.receive(op.Outputs())
}
