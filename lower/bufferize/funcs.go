package bufferize

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
)

func attachFuncs(r *mlir.Registry) {
	Define(r, Rule[*funcs.FuncOp]{Build: function, keeps: true, boundary: true})
	Define(r, Rule[*funcs.CallOp]{Build: call, keeps: true, boundary: true, usesModule: func(*funcs.CallOp) bool { return true }})
	Define(r, Rule[*funcs.CallIndirectOp]{Build: callIndirect, keeps: true, boundary: true})
	Define(r, Rule[*mlir.Op]{Build: handOn, keeps: true, boundary: true}, funcs.ReturnDef)
}

// changeSignatures comes before all else, so that each call finds the types that it must pass.
func (s *State) changeSignatures(root *mlir.Op) error {
	var addresses []*funcs.ConstantOp
	for op := range root.Walk() {
		if constant, ok := op.View().(*funcs.ConstantOp); ok && mentionsTensors(op.Result(0).Type()) {
			addresses = append(addresses, constant)
		}
		s.retypeFunctionValues(op.Results())
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				s.retypeFunctionValues(block.Args())
			}
		}
		fn, ok := op.View().(*funcs.FuncOp)
		if !ok || !mentionsTensors(fn.FunctionType()) {
			continue
		}
		fn.SetFunctionType(s.signatureFor(fn.FunctionType(), func(i int) mlir.Attribute {
			return mlir.ArgAttrs(fn, i).Get(bufferization.BufferLayoutAttr)
		}))
		if mentionsTensors(fn.FunctionType()) {
			return op.Errorf("takes or returns a tensor for which there is no memref")
		}
	}
	for _, op := range addresses {
		if fn, ok := mlir.As[*funcs.FuncOp](s.symbols.Lookup(op, op.Value())); !ok || !suitsAnyCaller(fn, op.Op().Result(0).Type()) {
			return op.Op().Errorf("takes the address of a function that may write to its tensors, or wants a layout for them")
		}
	}
	return nil
}

func suitsAnyCaller(fn *funcs.FuncOp, t mlir.Type) bool {
	for i, arg := range fn.FunctionType().Inputs() {
		if mlir.AnyMemRef.Accepts(arg) && writesTo(fn, i) {
			return false
		}
	}
	return fn.FunctionType() == t
}

func (s *State) retypeFunctionValues(values []*mlir.Value) {
	for _, v := range values {
		if t, ok := v.Type().(*mlir.FunctionType); ok && mentionsTensors(t) {
			v.SetType(s.signatureFor(t, noLayout))
		}
	}
}

func noLayout(int) mlir.Attribute { return nil }

// signatureFor asks layoutOf for the layout that each argument wants, or nil.
func (s *State) signatureFor(t *mlir.FunctionType, layoutOf func(i int) mlir.Attribute) *mlir.FunctionType {
	args, results := slices.Clone(t.Inputs()), slices.Clone(t.Results())
	for i, t := range args {
		args[i] = s.argumentType(t, layoutOf(i))
	}
	for i, t := range results {
		if inner, ok := t.(*mlir.FunctionType); ok {
			results[i] = s.signatureFor(inner, noLayout)
		} else if mlir.AnyTensor.Accepts(t) && !lacksMemRef(s.Context())(t) {
			results[i] = memrefFor(s.Context(), t.(mlir.ShapedType), nil)
		}
	}
	return s.Context().FunctionType(args, results)
}

func mentionsTensors(t mlir.Type) bool {
	if signature, ok := t.(*mlir.FunctionType); ok {
		return slices.ContainsFunc(signature.Inputs(), mentionsTensors) || slices.ContainsFunc(signature.Results(), mentionsTensors)
	}
	return mlir.AnyTensor.Accepts(t)
}

func lacksMemRef(ctx *mlir.Context) func(mlir.Type) bool {
	return func(t mlir.Type) bool {
		from, ok := t.(*mlir.TensorType)
		return ok && (!from.Ranked() || !fitsMemRef(ctx, from))
	}
}

func fitsMemRef(ctx *mlir.Context, t *mlir.TensorType) bool {
	return t.Encoding() == nil && mlir.VerifyAttr(memrefFor(ctx, t, nil)) == nil
}

func (s *State) argumentType(t mlir.Type, layout mlir.Attribute) mlir.Type {
	if inner, ok := t.(*mlir.FunctionType); ok {
		return s.signatureFor(inner, noLayout)
	}
	from, ok := t.(*mlir.TensorType)
	if !ok || !fitsMemRef(s.Context(), from) {
		return t
	}
	if !from.Ranked() {
		return memrefFor(s.Context(), from, nil)
	}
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
	s.pass(op.Op(), 0, callee.FunctionType(), func(i int) bool { return writesTo(callee, i) })
}

func callIndirect(s *State, op *funcs.CallIndirectOp) {
	s.pass(op.Op(), 1, op.Callee().Type().(*mlir.FunctionType), func(int) bool { return false })
}

// pass gives a call buffers for its arguments, which start at the operand first, and takes those of its results.
func (s *State) pass(call *mlir.Op, first int, signature *mlir.FunctionType, writes func(i int) bool) {
	operands := slices.Clone(call.Operands())
	args := operands[first:]
	for i, v := range args {
		switch t := signature.Inputs()[i]; {
		case !s.wasTensor(v):
		case !fits(s.Read(v), t):
			args[i] = s.castAs(s.temporary(v).buffer, t)
		case writes(i):
			args[i] = s.castAs(s.Update(first+i, nil), t)
		default:
			args[i] = s.cast(s.Read(v), t)
		}
	}
	call.SetOperands(operands...)
	s.receive(call.Results())
}
