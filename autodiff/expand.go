package autodiff

import (
	"context"
	"errors"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/internal/viewhook"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/rewrite"
)

// DefineExpansion has ops replaced with others before anything is analysed, so that they need no rule. T and
// the definitions are as for [DefineFunc].
//
// The rewriter stands before the op, in a private copy of its function, all of which expand may change. The ops
// that it makes are expanded in turn. An op that it leaves goes by its rule, if it has one.
func DefineExpansion[T any](r *mlir.Registry, expand func(r *rewrite.Rewriter, op T) error, defs ...*mlir.OpDef) {
	for _, def := range viewhook.Defs[T](defs) {
		mlir.Attach(r, def, expansion(func(r *rewrite.Rewriter, op *mlir.Op) error { return expand(r, viewhook.Of[T](op)) }))
	}
}

// Canonicalize is [rewrite.Canonicalize] for a target's Finish. A function that could be simplified further is no error.
func Canonicalize(fn *mlir.Op) error {
	// Ops that carry many adjoints are wide. To visit them for each change inside would take quadratic time.
	driver := rewrite.Driver{Canonical: true, Local: true}
	_, err := driver.Run(context.Background(), fn)
	if unsettled, ok := errors.AsType[*rewrite.UnsettledError](err); ok && !unsettled.Endless {
		return nil
	}
	return err
}

type expansion func(*rewrite.Rewriter, *mlir.Op) error

// maxExpansions bounds a chain of expansions, each of an op that the last has made.
const maxExpansions = 64

func expandAll(fn *mlir.Op, target Target) error {
	r, tried := rewrite.NewRewriter(fn.Context()), map[*mlir.Op]bool{}
	for round, before := 0, -1; before < len(tried); round++ {
		before = len(tried)
		// Inner ops go first, and later ones, so that splitting a block moves each op only once.
		for _, op := range slices.Backward(slices.Collect(fn.Walk())) {
			if op.Erased() || tried[op] {
				continue
			}
			expand, ok := mlir.Attached[expansion](op.Info())
			if !ok && goesByFormula(op) {
				expand, ok = byFormula(target), true
			}
			if !ok {
				continue
			}
			if round == maxExpansions {
				return op.Errorf("comes from a chain of %d expansions for differentiation, which does not seem to end", maxExpansions)
			}
			tried[op] = true
			r.StandAt(op)
			if err := expand(r, op); err != nil {
				return err
			}
		}
	}
	return nil
}

// goesByFormula reports whether op is composite, gives floats, and has no rule of its own.
func goesByFormula(op *mlir.Op) bool {
	_, hasRule := mlir.Attached[chooser](op.Info())
	return opcode.IsComposite(op) && !hasRule &&
		slices.ContainsFunc(op.Results(), func(v *mlir.Value) bool { return KindOf(v.Type()) == Real })
}

// byFormula leaves an op if the target cannot compute one of its steps. It is then refused only if it is active.
func byFormula(target Target) expansion {
	return func(r *rewrite.Rewriter, op *mlir.Op) error {
		formula, err := opcode.Expand(op, mlir.Index)
		if err != nil {
			return op.Errorf("cannot be differentiated: %v", err)
		}
		before := op.Prev()
		results := opcode.Run(formula, op.Operands(), func(t *opcode.Term, args []*mlir.Value) *mlir.Value {
			shaped := r.Context().WithElem(op.Result(0).Type(), t.Type)
			if t.Constant != nil {
				return constantFor(r.Builder, target, t.Constant, shaped)
			}
			if slices.Contains(args, nil) {
				return nil
			}
			return target.Compute(r.Builder, t.Operation, shaped, args...)
		})
		if !slices.Contains(results, nil) {
			r.Replace(op, results...)
			return nil
		}
		for op.Prev() != before {
			r.Erase(op.Prev())
		}
		return nil
	}
}

// constantFor returns nil for an integer that a float64 does not hold.
func constantFor(b *mlir.Builder, target Target, constant mlir.Attribute, t mlir.Type) *mlir.Value {
	if x, ok := mlir.ConstFloat(constant); ok {
		return target.Constant(b, t, x.Float64())
	}
	if n, _ := mlir.ConstInt(constant); n.SignedBitLen() <= apfloat.F64.Precision() {
		return target.Constant(b, t, float64(n.Int64()))
	}
	return nil
}
