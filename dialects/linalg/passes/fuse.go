package passes

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// Fuse is linalg-fuse-elementwise-ops.
var Fuse = &pass.Pass{
	Name: "linalg-fuse-elementwise-ops",
	Doc:  "computes the elements of a linalg.generic on tensors in the one that uses them, and drops operands that are not needed.",
	Run: func(r *pass.Run) error {
		return apply(r, Fusion(r.Op.Context(), func(linalg.Structured, int, linalg.Structured) bool { return true })...)
	},
}

// Fusion returns the patterns of [Fuse]. They fuse the producer of an input only where pays allows it.
func Fusion(ctx *mlir.Context, pays func(consumer linalg.Structured, input int, producer linalg.Structured) bool) []*rewrite.Pattern {
	fuse := rewrite.On("linalg-fuse", func(r *rewrite.Rewriter, op *linalg.GenericOp) {
		for i, v := range op.Inputs() {
			producer, ok := mlir.As[*linalg.GenericOp](v)
			if ok && producer != op && usedOnce(producer.Op()) && isSmall(producer) && pays(structuredOf(op), i, structuredOf(producer)) &&
				fuseInput(r, structuredOf(op), i, structuredOf(producer)) {
				return
			}
		}
	})
	return tidy(ctx, fuse, uniformInputs, ignoredInits, NeedlessOperands)
}

// maxFused bounds the ops in a body that is moved, so that a long chain does not take quadratic time.
const maxFused = 256

func isSmall(op *linalg.GenericOp) bool {
	count := 0
	for range op.Body().Walk() {
		count++
		if count > maxFused {
			return false
		}
	}
	return true
}

func usedOnce(op *mlir.Op) bool {
	used := slices.DeleteFunc(slices.Clone(op.Results()), (*mlir.Value).Unused)
	return len(used) == 1 && used[0].OnlyUse() != nil
}

// fuseInput moves the body of the op that gives input i into the consumer's, and reports whether it could.
func fuseInput(r *rewrite.Rewriter, consumer linalg.Structured, i int, producer linalg.Structured) bool {
	notPermuted := func(m affinemap.Map) bool { return !m.IsPermutation() }
	if slices.ContainsFunc(producer.Maps()[len(producer.Inputs()):], notPermuted) ||
		!mlir.IsEffectFree(producer.Op()) || isInLoop(consumer.Op(), producer.Op()) {
		return false
	}
	outer, inner := formOf(consumer), formOf(producer)
	link := outer.inputs[i]
	inverse, _ := inner.inits[link.value.Index()].subscripts.InversePermutation()
	loops := inverse.Compose(link.subscripts)
	var taken []operand
	for k, o := range inner.operands() {
		if k >= len(inner.inputs) && o.element.Unused() {
			continue
		}
		composed := o.subscripts.Compose(loops)
		for dim, e := range composed.Results {
			// A subscript that becomes a bare loop would claim that the dimension has just that loop's size.
			if loop, ok := o.subscripts.Results[dim].AsDim(); isLoop(e) && (!ok || !isLoop(loops.Results[loop])) {
				return false
			}
		}
		taken = append(taken, operand{o.value, composed, o.element})
	}
	outer.inputs = slices.Concat(outer.inputs[:i], taken, outer.inputs[i+1:])
	if !outer.fits() {
		return false
	}
	renumberLoops(r, producer, loops)
	yield, start := producer.Body().Last(), mlir.AtStart(consumer.Body())
	r.ReplaceUses(link.element, yield.Operand(link.value.Index()))
	r.Erase(yield)
	for op := range producer.Body().Ops() {
		r.Move(op, start)
	}
	outer.replace(r, consumer)
	r.Erase(producer)
	return true
}

// isInLoop reports whether op may run many times for each time that an earlier one does, whose work it would then repeat.
func isInLoop(op, earlier *mlir.Op) bool {
	for ; op.ParentRegion() != earlier.ParentRegion(); op = op.Parent() {
		if !mlir.Is[*scf.IfOp](op.Parent()) {
			return true
		}
	}
	return false
}

var isNumber = mlir.AnyOf(mlir.AnySignlessInteger, mlir.AnyFloat, mlir.Index)

// uniformInputs uses a value in the body in place of the elements of an input that are all that value.
var uniformInputs = rewrite.On("linalg-uniform-inputs", func(r *rewrite.Rewriter, op *linalg.GenericOp) {
	if !linalg.OnTensors(op) {
		return
	}
	for i, input := range op.Inputs() {
		element := op.Body().Args()[i]
		if element.Unused() {
			continue
		}
		value, constant := linalg.FilledWith(input), mlir.ConstantOf(input)
		if constant != nil && input.Type() == element.Type() {
			value = input
		} else if dense, ok := constant.(*mlir.DenseAttr); ok && dense.IsSplat() && isNumber.Accepts(element.Type()) {
			value = arith.Constant(r, dense.At(r.Context(), 0))
		}
		if value != nil {
			r.ReplaceUses(element, value)
		}
	}
})

// ignoredInits gives an op an empty tensor in place of one whose elements do not matter, which frees the op that made it.
var ignoredInits = rewrite.On("linalg-ignored-inits", func(r *rewrite.Rewriter, op *linalg.GenericOp) {
	for i, init := range op.Outputs() {
		if linalg.OnTensors(op) && !isEmpty(init) && linalg.Overwrites(structuredOf(op), i) {
			r.SetOperand(op, len(op.Inputs())+i, emptyAs(r, init.Type(), init))
		}
	}
})

// isEmpty looks through a cast too, which is how a tensor.empty keeps its type once it has learnt a size.
func isEmpty(v *mlir.Value) bool {
	if cast, ok := mlir.As[*tensor.CastOp](v); ok {
		v = cast.Source()
	}
	return mlir.Is[*tensor.EmptyOp](v)
}

// NeedlessOperands drops an input that is unused or that repeats another, and an init that neither the body nor a later op uses.
var NeedlessOperands = rewrite.On("linalg-needless-operands", func(r *rewrite.Rewriter, generic *linalg.GenericOp) {
	op := structuredOf(generic)
	if len(generic.Results()) <= 1 && !mayHaveNeedlessInput(op) {
		return
	}
	f := formOf(op)
	for i := len(f.inputs) - 1; i >= 0; i-- {
		input, rest := f.inputs[i], f
		same := slices.IndexFunc(f.inputs[:i], func(o operand) bool { return o.value == input.value && o.subscripts.Equal(input.subscripts) })
		if same >= 0 {
			r.ReplaceUses(input.element, f.inputs[same].element)
		}
		if !input.element.Unused() {
			continue
		}
		rest.inputs = slices.Concat(f.inputs[:i], f.inputs[i+1:])
		if rest.fits() {
			f = rest
		}
	}
	results, yield := slices.Clone(generic.Results()), op.Body().Last()
	yielded := slices.Clone(yield.Operands())
	for i := len(results) - 1; i >= 0 && len(results) > 1; i-- {
		rest := f
		rest.inits = slices.Concat(f.inits[:i], f.inits[i+1:])
		if results[i].Unused() && f.inits[i].element.Unused() && rest.fits() {
			f, results, yielded = rest, slices.Delete(results, i, i+1), slices.Delete(yielded, i, i+1)
		}
	}
	if len(f.inputs)+len(f.inits) < len(op.Op().Operands()) {
		r.Modify(yield, func() { yield.SetOperands(yielded...) })
		smaller := f.build(r, op)
		linalg.KeepAttrs(smaller, op.Op())
		r.ReplaceUsesOfEach(results, smaller.Results())
		r.Erase(op)
	}
})

func mayHaveNeedlessInput(op linalg.Structured) bool {
	inputs := op.Inputs()
	for i, v := range inputs {
		if op.Body().Arg(i).Unused() || slices.Contains(inputs[:i], v) {
			return true
		}
	}
	return false
}
