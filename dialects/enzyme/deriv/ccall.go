package deriv

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	llvmderiv "github.com/gomlir/gomlir/dialects/llvm/deriv"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

func (a *answerer) answerC(r *rewrite.Rewriter, op *mlir.Op) error {
	c, err := a.readRequest(op)
	if err == nil {
		err = c.chooseResults(len(op.Results()) > 0 || c.destination != nil)
	}
	if err != nil {
		return mlir.Errorf(op.Loc(), "this call of @%s %v", mlir.StringValue(op.Prop("callee")), err)
	}
	d, err := a.derivative(c.fn.Op(), c.Request)
	if err != nil {
		return noteRequest(err, op)
	}
	if invoke, ok := mlir.As[*llvm.InvokeOp](op); ok {
		r.Point = mlir.Before(llvm.Br(r, invoke.NormalDest(), invoke.NormalDestOperands()...))
	}
	values := a.callSweeps(r.Builder, c, d, conventionOf(op))
	switch {
	case c.destination != nil:
		storeAll(r.Builder, values, c.destination)
		r.Erase(op)
	case op.Unused():
		r.Erase(op)
	case len(values) == 0:
		return mlir.Errorf(op.Loc(), "the result of this call is used, but the derivative of @%s returns nothing", c.fn.SymName())
	default:
		v, err := asReturned(r.Builder, values, op.Result(0).Type())
		if err != nil {
			return mlir.Errorf(op.Loc(), "%v", err)
		}
		r.Replace(op, v)
	}
	return nil
}

// chooseResults seeds a floating-point result in reverse mode, and returns a tangent if one is wanted.
func (c *cRequest) chooseResults(wanted bool) error {
	_, results := c.fn.Signature()
	for i, t := range results {
		switch kind := autodiff.KindOf(t); {
		case c.Mode == autodiff.Forward && kind != 0 && wanted:
			c.Results[i] = autodiff.DupNoNeed
		case c.Mode == autodiff.Forward || kind&autodiff.Real == 0:
			c.Results[i] = autodiff.ConstNoNeed
		case mlir.AnyFloat.Accepts(t):
			c.Results[i] = autodiff.ActiveNoNeed
		default:
			return errors.New("cannot seed a result of several floats: have the function write them through a pointer")
		}
	}
	return nil
}

// callSweeps calls the derivative, or one of its sweeps, and returns what the request does.
func (a *answerer) callSweeps(b *mlir.Builder, c *cRequest, d *autodiff.Derivative, kind convention) []*mlir.Value {
	target := a.Target(c.fn)
	_, outputs := outputsOf(c.fn.Op(), c.Request)
	var seeds, stacks []*mlir.Value
	if _, results := c.fn.Signature(); len(results) == 1 && c.Results[0].HasAdjoint() && kind != augmentCall {
		seeds = slices.Repeat([]*mlir.Value{llvm.ConstantFloat(b, results[0], 1)}, c.Width)
	}
	if kind == augmentCall {
		c.tape = llvmderiv.NewTape(b, a.Module, len(d.Tape))
	}
	if c.tape != nil {
		stacks = llvmderiv.Stacks(b, c.tape, len(d.Tape))
	}
	if kind == backwardCall {
		defer llvmderiv.FreeTape(b, a.Module, c.tape)
		return target.Call(b, d.Backward, append(seeds, stacks...), outputs)
	}
	params, _ := signatureOf(d.Func)
	args := make([]*mlir.Value, len(c.args))
	for i, v := range c.args {
		args[i] = convert(b, v, params[i])
	}
	if kind == augmentCall {
		target.Call(b, d.Func, append(args, stacks...), nil)
		return []*mlir.Value{c.tape}
	}
	return target.Call(b, d.Func, append(args, seeds...), outputs)
}

// convertible reports whether a variadic call may have turned a value of type to into one of type from.
func convertible(from, to mlir.Type) bool {
	both := func(c mlir.TypeConstraint) bool { return c.Accepts(from) && c.Accepts(to) }
	return from == to || both(mlir.AnyFloat) && mlir.BitWidth(from) != mlir.BitWidth(to) || both(mlir.AnyInteger) || both(llvm.PtrDef)
}

func convert(b *mlir.Builder, v *mlir.Value, t mlir.Type) *mlir.Value {
	switch narrower := mlir.BitWidth(t) < mlir.BitWidth(v.Type()); {
	case v.Type() == t:
		return v
	case llvm.PtrDef.Accepts(t):
		return llvm.AddrSpaceCast(b, t, v)
	case mlir.AnyFloat.Accepts(t) && narrower:
		return llvm.FPTrunc(b, t, v)
	case mlir.AnyFloat.Accepts(t):
		return llvm.FPExt(b, t, v)
	case narrower:
		return llvm.Trunc(b, t, v)
	}
	return llvm.SExt(b, t, v)
}

// storeAll lays values out as the fields of a struct.
func storeAll(b *mlir.Builder, values []*mlir.Value, to *mlir.Value) {
	fields := llvm.NewStructType(b.Context(), mlir.TypesOf(values)...)
	for i, v := range values {
		llvm.Store(b, v, llvm.GEP(b, fields, to, 0, i))
	}
}

// asReturned turns the fields of a struct into the type that the ABI returns that struct as.
func asReturned(b *mlir.Builder, values []*mlir.Value, t mlir.Type) (*mlir.Value, error) {
	if len(values) == 1 && convertible(values[0].Type(), t) {
		return convert(b, values[0], t), nil
	}
	if fields, ok := t.(*llvm.StructType); ok && slices.EqualFunc(mlir.TypesOf(values), fields.Elems(), convertible) {
		whole := llvm.Poison(b, t)
		for i, v := range values {
			whole = llvm.InsertValue(b, whole, convert(b, v, fields.Elems()[i]), int64(i))
		}
		return whole, nil
	}
	layout, all := llvm.DataLayoutOf(b.Point.Before), llvm.NewStructType(b.Context(), mlir.TypesOf(values)...)
	have, _ := layout.Of(all)
	if want, _ := layout.Of(t); (want.Bits+63)/64 != (have.Bits+63)/64 {
		return nil, fmt.Errorf("this call returns %s, but the derivative gives %s", mlir.Brief(t), mlir.TypeList(mlir.TypesOf(values)))
	}
	entry := b.At(mlir.AtStart(b.Point.Block.Region().Entry()))
	memory := llvm.Alloca(entry, mlir.I64, llvm.ConstantInt(entry, mlir.I32, (have.Bits+63)/64), llvm.Align(16))
	storeAll(b, values, memory)
	return llvm.Load(b, t, memory), nil
}
