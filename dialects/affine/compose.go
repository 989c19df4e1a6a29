package affine

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// Composed returns the simplest form of a: it takes in the affine.apply ops that give its operands, and has
// no operand that is unused, repeated or constant. Whatever may be a symbol is one.
func (a Applied) Composed() Applied {
	var in inputs
	given := a
	a = a.withResults(in.add(a)...)
	// Taking in an op clears its place, and adds its own operands at the end.
	taken := map[*mlir.Op]int{}
	for dim, symbol := 0, 0; dim < len(in.dims) || symbol < len(in.symbols); {
		var variable affinemap.Expr
		var place **mlir.Value
		if dim < len(in.dims) {
			variable, place, dim = affinemap.Dim(dim), &in.dims[dim], dim+1
		} else {
			variable, place, symbol = affinemap.Symbol(symbol), &in.symbols[symbol], symbol+1
		}
		if split, ok := mlir.As[*DelinearizeIndexOp](*place); ok {
			a = in.rejoin(a, split, *place)
		} else if apply, ok := mlir.As[*ApplyOp](*place); ok && taken[apply.Op()] < maxRepeats {
			*place = nil
			taken[apply.Op()]++
			value := in.add(apply.Applied().canonical())[0]
			a = a.transformed(func(e affinemap.Expr) affinemap.Expr { return substitute(e, variable, value) })
		}
	}
	a = in.apply(a.Map.Results).canonical()
	if !a.isAffine() {
		a = given.canonical()
	}
	a.Map = a.Map.Simplify()
	return a
}

// maxRepeats bounds how often one composition takes in the same op. Ops that share operands could
// otherwise make it take exponential time, and a cycle in a graph region forever.
const maxRepeats = 16

func substitute(e, variable, value affinemap.Expr) affinemap.Expr {
	return e.Replace(func(each affinemap.Expr) affinemap.Expr {
		if each.Equal(variable) {
			return value
		}
		return each
	})
}

// canonical is [Applied.Composed] without taking in other ops or collecting terms. Unused operands may be nil.
func (a Applied) canonical() Applied {
	sorted := a.sortOperands(func(i int) bool { return IsSymbol(a.Operands[i]) || i >= a.Map.Dims && !IsDim(a.Operands[i]) })
	if sorted.isAffine() {
		return sorted
	}
	return a.sortOperands(func(i int) bool { return i >= a.Map.Dims || IsSymbol(a.Operands[i]) })
}

// isAffine reports whether the map can be written down: it multiplies and divides by no dimension.
func (a Applied) isAffine() bool {
	for _, e := range a.Map.Results {
		if e.IsPureAffine() {
			continue
		}
		for part := range e.Walk() {
			kind := part.Kind()
			if kind >= affinemap.KindMul && !part.RHS().IsSymbolic() && (kind != affinemap.KindMul || !part.LHS().IsSymbolic()) {
				return false
			}
		}
	}
	return true
}

// sortOperands returns a with each operand that it uses once, as a number, a symbol or else a dimension.
func (a Applied) sortOperands(isSymbol func(i int) bool) Applied {
	usedDims, usedSymbols := a.Map.Used()
	used := slices.Concat(usedDims, usedSymbols)
	var in inputs
	exprs := make([]affinemap.Expr, len(used))
	for i, v := range a.Operands {
		if used[i] && !isSymbol(i) {
			used[i] = false
			if at := slices.Index(in.dims, v); at >= 0 {
				exprs[i] = affinemap.Dim(at)
			} else {
				exprs[i] = in.addDim(v)
			}
		}
	}
	// Those that were symbols come before those that become symbols.
	for n := range used {
		i := (n + a.Map.Dims) % len(used)
		if !used[i] {
			continue
		}
		v := a.Operands[i]
		if number, ok := mlir.ConstantOf(v).(*mlir.IntegerAttr); ok {
			exprs[i] = affinemap.Const(number.Int64())
		} else if at := slices.Index(in.symbols, v); at >= 0 {
			exprs[i] = affinemap.Symbol(at)
		} else {
			exprs[i] = in.addSymbol(v)
		}
	}
	return in.apply(a.renumbered(func(i int, _ *mlir.Value) affinemap.Expr { return exprs[i] }))
}

// rejoin replaces each sum of all digits of split, times their weights, with the index that was split. It
// acts when it meets the last digit.
func (in *inputs) rejoin(a Applied, split *DelinearizeIndexOp, digit *mlir.Value) Applied {
	digits := split.MultiIndex()
	if len(split.DynamicBasis()) > 0 || digit != digits[len(digits)-1] || split.LinearIndex().Op() == split.Op() {
		return a
	}
	var wanted []affinemap.Expr
	weight, basis := int64(1), split.basis()
	for i, v := range slices.Backward(digits) {
		var variable affinemap.Expr
		if at := slices.Index(in.symbols, v); at >= 0 {
			variable = affinemap.Symbol(at)
		} else if at := slices.Index(in.dims, v); at >= 0 {
			variable = affinemap.Dim(at)
		} else {
			return a
		}
		wanted, weight = append(wanted, variable.Mul(affinemap.Const(weight))), weight*basis[i].N
	}
	whole := affinemap.Dim(len(in.dims))
	joined := a.transformed(func(e affinemap.Expr) affinemap.Expr { return replaceSum(e, wanted, whole) })
	if !joined.equal(a) {
		in.addDim(split.LinearIndex())
	}
	return joined
}

// replaceSum puts with in place of the wanted terms, in each sum within e that has them all.
func replaceSum(e affinemap.Expr, wanted []affinemap.Expr, with affinemap.Expr) affinemap.Expr {
	if !e.Kind().IsBinary() {
		return e
	}
	if e.Kind() != affinemap.KindAdd {
		return affinemap.Binary(e.Kind(), replaceSum(e.LHS(), wanted, with), replaceSum(e.RHS(), wanted, with))
	}
	terms := appendTerms(nil, e)
	var sum affinemap.Expr
	if !slices.ContainsFunc(wanted, func(term affinemap.Expr) bool { return !slices.ContainsFunc(terms, term.Equal) }) {
		for _, term := range wanted {
			if at := slices.IndexFunc(terms, term.Equal); at >= 0 {
				terms = slices.Delete(terms, at, at+1)
			}
		}
		sum = with
	}
	for _, term := range terms {
		sum = sum.Add(replaceSum(term, wanted, with))
	}
	return sum
}

func appendTerms(terms []affinemap.Expr, e affinemap.Expr) []affinemap.Expr {
	if e.Kind() == affinemap.KindAdd {
		return appendTerms(appendTerms(terms, e.LHS()), e.RHS())
	}
	return append(terms, e)
}

// distinct returns a without results that repeat an earlier one.
func (a Applied) distinct() Applied {
	var results []affinemap.Expr
	for _, e := range a.Map.Results {
		if !slices.ContainsFunc(results, e.Equal) {
			results = append(results, e)
		}
	}
	return a.withResults(results...)
}
