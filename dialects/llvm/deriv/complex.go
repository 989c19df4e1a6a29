package deriv

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/internal/complexderiv"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// Each machine passes each type of complex number in its own way. So a call of a complex function of the
// C library first becomes one of a wrapper, which takes the parts and returns a struct, and the rules are the wrappers'.

const wrapperPrefix = "__autodiff_parts_"

type number = complexderiv.Number

// A complexFunction is a declaration of the C library, such as cpowf.
type complexFunction struct {
	*llvm.FuncOp
	// base is the name of the real counterpart, and suffix tells the precision.
	base, suffix string
	part         mlir.Type
}

func (t *target) complexFunctionNamed(name string) (f complexFunction, ok bool) {
	if f.FuncOp, ok = mlir.As[*llvm.FuncOp](t.symbols.Lookup(name)); !ok || !f.Body().Empty() {
		return f, false
	}
	for _, suffix := range []string{"", "f", "l", "f128"} {
		bare, ends := strings.CutSuffix(name, suffix)
		if base, starts := strings.CutPrefix(bare, "c"); starts && ends && slices.Contains(complexLibrary, base) {
			f.base, f.suffix = base, suffix
		}
	}
	if len(name) == len("__muldc3") && strings.HasSuffix(name, "c3") && (name[:5] == "__mul" || name[:5] == "__div") {
		f.base = name[2:5]
	}
	if f.base == "" || len(f.FunctionType().Inputs()) == 0 {
		return f, false
	}
	f.part = partType(f.FunctionType().Result())
	if f.returnsInMemory() {
		f.part = partType(mlir.ArgAttrs(f, 0).Get("llvm.sret").(mlir.Type))
	}
	return f, f.part != nil && f.fits()
}

var complexLibrary = strings.Fields(
	"exp log sqrt pow sin cos tan sinh cosh tanh asin acos atan asinh acosh atanh proj abs arg real imag onj")

// partType returns the type of a float, or of the floats in a pair.
func partType(t mlir.Type) mlir.Type {
	if parts := partsOf(t); len(parts) > 0 {
		t = parts[0]
	}
	if t = mlir.ElemType(t); !mlir.AnyFloat.Accepts(t) {
		return nil
	}
	return t
}

func (f complexFunction) returnsInMemory() bool { return mlir.ArgAttrs(f, 0).Get("llvm.sret") != nil }

func (f complexFunction) isRealValued() bool {
	return complexderiv.Gradients[f.base] != nil || f.base == "real" || f.base == "imag"
}

func (f complexFunction) arity() int { return max(1, len(complexderiv.Holomorphic[f.base])) }

// params returns the types of the parameters that hold arguments.
func (f complexFunction) params() []mlir.Type {
	if f.returnsInMemory() {
		return f.FunctionType().Inputs()[1:]
	}
	return f.FunctionType().Inputs()
}

// fits reports whether the declaration is that of the library's function.
func (f complexFunction) fits() bool {
	params := f.params()
	if len(params) == 0 || f.isRealValued() != (f.FunctionType().Result() == f.part) || len(slices.Compact(slices.Clone(params))) > 1 {
		return false
	}
	if params[0] == f.part {
		return len(params) == 2*f.arity()
	}
	return len(params) == f.arity() && (partType(params[0]) == f.part || autodiff.KindOf(params[0]) == autodiff.Pointer)
}

func pairOf(b *mlir.Builder, t mlir.Type, re, im *mlir.Value) *mlir.Value {
	if mlir.AnyVector.Accepts(t) {
		return vectorOf(b, t, re, im)
	}
	return aggregate(b, t, re, im)
}

func partsOfPair(b *mlir.Builder, pair *mlir.Value) []*mlir.Value {
	if mlir.AnyVector.Accepts(pair.Type()) {
		return lanesOf(b, pair)
	}
	return []*mlir.Value{llvm.ExtractValue(b, pair, 0), llvm.ExtractValue(b, pair, 1)}
}

// expandComplex replaces a call of a complex function with one of its wrapper.
func (t *target) expandComplex(b *mlir.Builder, op *mlir.Op) {
	f, ok := t.complexFunctionNamed(t.libraryName(op))
	if !ok || !mlir.HaveTypes(op.Operands(), f.FunctionType().Inputs()) {
		return
	}
	pair := llvm.NewStructType(t.ctx, f.part, f.part)
	var parts []*mlir.Value
	for _, v := range op.Operands()[len(op.Operands())-len(f.params()):] {
		switch {
		case v.Type() == f.part:
			parts = append(parts, v)
		case isPointer(v):
			parts = append(parts, llvm.Load(b, f.part, v), llvm.Load(b, f.part, llvm.GEP(b, pair, v, 0, 1)))
		default:
			parts = append(parts, partsOfPair(b, v)...)
		}
	}
	switch f.base {
	case "real":
		parts = parts[:1]
	case "imag":
		parts = parts[1:]
	case "onj":
		parts[1] = llvm.FNeg(b, parts[1])
	default:
		parts = t.callWrapper(b, f, parts)
	}
	switch {
	case f.isRealValued():
		replace(op, parts[0])
	case f.returnsInMemory():
		llvm.Store(b, aggregate(b, pair, parts...), op.Operand(0))
		replace(op)
	default:
		replace(op, pairOf(b, op.Result(0).Type(), parts[0], parts[1]))
	}
}

func (t *target) callWrapper(b *mlir.Builder, f complexFunction, parts []*mlir.Value) []*mlir.Value {
	result := f.part
	if !f.isRealValued() {
		result = llvm.NewStructType(t.ctx, f.part, f.part)
	}
	wrapper := t.helper(wrapperPrefix+f.SymName(), mlir.TypesOf(parts), result, func(b *mlir.Builder, parts []*mlir.Value) {
		llvm.Return(b, t.callComplex(b, f, result, parts))
	})
	y := llvm.Call(b, wrapper, parts).Result()
	if f.isRealValued() {
		return []*mlir.Value{y}
	}
	return partsOfPair(b, y)
}

// callComplex calls the library's function as the machine wants it.
func (t *target) callComplex(b *mlir.Builder, f complexFunction, result mlir.Type, parts []*mlir.Value) *mlir.Value {
	pair := llvm.NewStructType(t.ctx, f.part, f.part)
	var args []*mlir.Value
	if f.returnsInMemory() {
		args = append(args, t.Cell(b, pair))
	}
	for z := range slices.Chunk(parts, 2) {
		switch param := f.params()[0]; {
		case param == f.part:
			args = append(args, z...)
		case autodiff.KindOf(param) == autodiff.Pointer:
			args = append(args, t.Cell(b, pair))
			llvm.Store(b, aggregate(b, pair, z...), args[len(args)-1])
		default:
			args = append(args, pairOf(b, param, z[0], z[1]))
		}
	}
	call := llvm.Call(b, f.FuncOp, args, mlir.With(mlir.ArgAttrsProp, f.Op().Prop(mlir.ArgAttrsProp)))
	switch {
	case f.returnsInMemory():
		return llvm.Load(b, pair, args[0])
	case f.isRealValued():
		return call.Result()
	}
	return aggregate(b, result, partsOfPair(b, call.Result())...)
}

// sibling declares another function of the same precision. It has one argument, unless it is f itself.
func (t *target) sibling(f complexFunction, base string) complexFunction {
	name, signature := "c"+base+f.suffix, f.FunctionType()
	if t.symbols.Lookup(name) == nil {
		count := len(signature.Inputs()) - len(f.params()) + len(f.params())/f.arity()
		attrs := make([]*mlir.DictAttr, count)
		for i := range attrs {
			attrs[i] = mlir.ArgAttrs(f, i)
		}
		declared := t.declare(name, llvm.NewFuncType(t.ctx, signature.Result(), signature.Inputs()[:count], false))
		declared.SetProp(mlir.ArgAttrsProp, t.ctx.DictsAttr(attrs))
	}
	f.FuncOp, _ = mlir.As[*llvm.FuncOp](t.symbols.Lookup(name))
	f.base = base
	return f
}

// wrapperRule returns the rule of the wrapper of a complex function, or nil for any other name.
func (t *target) wrapperRule(name string) autodiff.Rule {
	wrapped, isWrapper := strings.CutPrefix(name, wrapperPrefix)
	f, ok := t.complexFunctionNamed(wrapped)
	if !isWrapper || !ok {
		return nil
	}
	rule := complexRule{t, f}
	return autodiff.Custom{Forward: rule.forward, Reverse: rule.reverse}
}

type complexRule struct {
	*target
	f complexFunction
}

func numberOf(s *autodiff.Sweep, parts []*mlir.Value) number {
	return number{Re: s.Num(parts[0]), Im: s.Num(parts[1])}
}

// eachPartial yields each active argument's parts with the derivative by it. That of a real function is the conjugate of its gradient.
func (r complexRule) eachPartial(s *autodiff.Sweep, op *mlir.Op, yield func(parts []*mlir.Value, partial number)) {
	var x []number
	for parts := range slices.Chunk(op.Operands(), 2) {
		x = append(x, numberOf(s, parts))
	}
	call := func(base string, args ...number) number {
		f := r.sibling(r.f, base)
		if f.FuncOp == nil || !f.Body().Empty() || !f.fits() {
			s.Errorf("the derivative of @%s needs the C library's @c%s%s, but that name is taken", r.f.SymName(), base, f.suffix)
			return args[0]
		}
		var parts []*mlir.Value
		for _, z := range args {
			parts = append(parts, z.Re.Value, z.Im.Value)
		}
		return numberOf(s, r.callWrapper(s.Builder, f, parts))
	}
	for i := range x {
		switch parts := op.Operands()[2*i:][:2]; {
		case !slices.ContainsFunc(parts, s.Active):
		case r.f.isRealValued():
			yield(parts, complexderiv.Gradients[r.f.base](x[0]).Conj())
		default:
			yield(parts, complexderiv.Holomorphic[r.f.base][i](call, x, numberOf(s, partsOfPair(s.Builder, op.Result(0)))))
		}
	}
}

func (r complexRule) forward(s *autodiff.Sweep, op *mlir.Op) {
	zero := s.Num(s.Zero(r.f.part))
	sum := number{Re: zero, Im: zero}
	r.eachPartial(s, op, func(parts []*mlir.Value, partial number) {
		d := numberOf(s, []*mlir.Value{s.Shadow(parts[0]), s.Shadow(parts[1])})
		term := partial.Mul(d)
		if s.Request().StrongZero {
			term = term.Unless(d.IsZero())
		}
		sum = sum.Add(term)
	})
	tangent := sum.Re.Value
	if !r.f.isRealValued() {
		tangent = aggregate(s.Builder, op.Result(0).Type(), sum.Re.Value, sum.Im.Value)
	}
	s.SetShadow(op.Result(0), tangent)
}

func (r complexRule) reverse(s *autodiff.Sweep, op *mlir.Op) func() {
	return func() {
		adjoint := []*mlir.Value{s.Adjoint(op.Result(0)), s.Zero(r.f.part)}
		if !r.f.isRealValued() {
			adjoint = partsOfPair(s.Builder, adjoint[0])
		}
		d := numberOf(s, adjoint)
		r.eachPartial(s, op, func(parts []*mlir.Value, partial number) {
			term := partial.Conj().Mul(d).Unless(d.IsZero())
			s.Accumulate(parts[0], term.Re.Value)
			s.Accumulate(parts[1], term.Im.Value)
		})
	}
}
