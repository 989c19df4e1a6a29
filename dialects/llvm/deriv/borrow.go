package deriv

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

func (r registration) readLike() bool {
	return r.function(0) != nil && r.borrow(r.function(0), r.text(1))
}

// borrow gives fn the rule of a function of the maths library, if its signature allows.
func (r registration) borrow(fn *llvm.FuncOp, name string) bool {
	rule, known := autodiff.MathRule(name)
	params, results := fn.Signature()
	if !known || len(rule) > len(params) || len(results) != 1 || !mlir.Like(mlir.AnyFloat).Accepts(results[0]) {
		return false
	}
	for i, t := range params {
		derived := i < len(rule) && rule[i] != nil
		if derived && t != results[0] || i >= len(rule) && autodiff.KindOf(t) != 0 {
			return false
		}
	}
	r.register(fn, r.withLendersResult(rule, name), allModes...)
	return true
}

// withLendersResult has a rule that uses its function's result, as that of exp does, use the library's and not the borrower's.
func (t *target) withLendersResult(rule autodiff.Scalar, name string) autodiff.Scalar {
	for _, suffix := range []string{"f", "l"} {
		base := strings.TrimSuffix(name, suffix)
		if _, known := autodiff.MathRule(base); known {
			name = base
		}
	}
	wrapped := slices.Clone(rule)
	for i, partial := range rule {
		if partial == nil {
			continue
		}
		wrapped[i] = func(d autodiff.Num, x []autodiff.Num, y autodiff.Num) autodiff.Num {
			own := t.callLender(y.Sweep, name, y.Value.Type(), x)
			if own == nil {
				return partial(d, x, y)
			}
			product := partial(d, x, y.Sweep.Num(own))
			if own.Unused() && own != product.Value {
				own.Op().Erase()
			}
			return product
		}
	}
	return wrapped
}

// callLender computes a function of the maths library, or returns nil if that has none for the type.
func (t *target) callLender(s *autodiff.Sweep, name string, result mlir.Type, x []autodiff.Num) *mlir.Value {
	var args []*mlir.Value
	for _, each := range x {
		args = append(args, each.Value)
	}
	if v := t.Compute(s.Builder, opcode.Operation{Code: opcode.Code(name)}, result, args...); v != nil {
		return v
	}
	suffix, ok := map[mlir.Type]string{mlir.F32: "f", mlir.F64: "", mlir.F80: "l"}[result]
	if !ok {
		return nil
	}
	return t.callNamed(s.Builder, name+suffix, result, args...).Result(0)
}
