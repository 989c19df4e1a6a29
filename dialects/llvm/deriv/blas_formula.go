package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A blasFormula is the derivative of the routines of one form.
type blasFormula interface {
	// needs reports whether the derivative reads array i, given which arrays have shadows and which scalars are active.
	needs(i int, shadowed []bool, alpha, beta bool) bool
	// tangent runs before a routine that writes, and after one that returns a float, whose tangent it adds to.
	tangent(d *blasDerivative)
	adjoint(d *blasDerivative)
}

// A blasDerivative is what a formula works on.
type blasDerivative struct {
	blasCall
	op *mlir.Op
	// values has the arrays as they were before the call.
	values  []array
	shadows []shadowArray
	// The scalars are nil where the routine has none.
	alpha, beta, result dual
}

// A dual is a scalar with its tangent or adjoint, which is nil if it is inactive.
type dual struct {
	value *mlir.Value
	d     *variable
}

func (x dual) add(term *mlir.Value) { x.d.set(llvm.FAdd(x.d.b, x.d.get(), term)) }

// A shadowArray is there only if exists holds. That is nil if it never does.
type shadowArray struct {
	array
	exists *mlir.Value
}

// withShadow builds code that runs if array i has a shadow.
func (d *blasDerivative) withShadow(i int, do func(shadow array)) {
	if shadow := d.shadows[i]; shadow.exists != nil {
		when(d.b, shadow.exists, func() { do(shadow.array) })
	}
}

// An innerProduct is x · y.
type innerProduct struct{}

func (innerProduct) needs(i int, shadowed []bool, _, _ bool) bool { return shadowed[1-i] }

func (innerProduct) tangent(d *blasDerivative) {
	for i := range 2 {
		d.withShadow(i, func(dx array) { d.result.add(d.dot(dx, d.values[1-i])) })
	}
}

func (innerProduct) adjoint(d *blasDerivative) {
	for i := range 2 {
		d.withShadow(i, func(dx array) { d.addProduct(dx, d.result.d.get(), d.values[1-i]) })
	}
}

// A norm has the derivative of its result y by each element x, which lies between -1 and 1 and so cannot overflow.
type norm struct {
	slope func(c blasCall, x, y *mlir.Value) *mlir.Value
}

func euclideanSlope(c blasCall, x, y *mlir.Value) *mlir.Value { return llvm.FDiv(c.b, x, y) }

func taxicabSlope(c blasCall, x, _ *mlir.Value) *mlir.Value {
	return llvm.Select(c.b, c.isNot(x, 0), llvm.CopySign(c.b, c.float(1), x), c.float(0))
}

func (norm) needs(int, []bool, bool, bool) bool { return true }

// withGradient does nothing where the norm is zero, which some libraries also return for an increment that is not positive.
func (n norm) withGradient(d *blasDerivative, do func(dx, gradient array)) {
	d.withShadow(0, func(dx array) {
		when(d.b, d.isNot(d.result.value, 0), func() {
			gradient := d.mapped(d.values[0], func(x *mlir.Value) *mlir.Value { return n.slope(d.blasCall, x, d.result.value) })
			do(dx, gradient)
			d.discard(gradient)
		})
	})
}

func (n norm) tangent(d *blasDerivative) {
	n.withGradient(d, func(dx, gradient array) { d.result.add(d.dot(dx, gradient)) })
}

func (n norm) adjoint(d *blasDerivative) {
	n.withGradient(d, func(dx, gradient array) { d.addProduct(dx, d.result.d.get(), gradient) })
}

// An interchange swaps two vectors. As it only moves floats, both have shadows to work on.
type interchange struct{}

func (interchange) needs(int, []bool, bool, bool) bool { return false }

func (interchange) tangent(d *blasDerivative) {
	dx, dy := d.shadows[0], d.shadows[1]
	d.invoke("swap", dx.length(), dx.ptr, dx.stride, dy.ptr, dy.stride)
}

func (x interchange) adjoint(d *blasDerivative) { x.tangent(d) }

// An update sets the last array to beta times itself, plus alpha times the product of the others if there are any.
// A scalar that the routine lacks is 1, but beta is 0 if the update replaces the array.
type update struct{ replaces bool }

func (update) needs(i int, shadowed []bool, alpha, beta bool) bool {
	if i == len(shadowed)-1 {
		return beta
	}
	return alpha || len(shadowed) == 3 && shadowed[1-i]
}

func (u update) scalars(d *blasDerivative) (alpha, beta *mlir.Value) {
	alpha, beta = d.alpha.value, d.beta.value
	if alpha == nil {
		alpha = d.float(1)
	}
	if u.replaces {
		return alpha, d.float(0)
	} else if beta == nil {
		beta = d.float(1)
	}
	return alpha, beta
}

// snapshot returns a scratch copy of an array. Where beta is zero an output need not be set, and what is not finite there counts as zero.
func (c blasCall) snapshot(a array, output bool) array {
	return c.mapped(a, func(x *mlir.Value) *mlir.Value {
		if !output {
			return x
		}
		return llvm.Select(c.b, llvm.Or(c.b, c.isFinite(x), c.isNot(c.args["beta"], 0)), x, c.float(0))
	})
}

func (u update) tangent(d *blasDerivative) {
	last := len(d.values) - 1
	alpha, beta := u.scalars(d)
	d.withShadow(last, func(dout array) {
		d.scale(dout, beta)
		for i := range last {
			d.withShadow(i, func(dx array) {
				d.addProduct(dout, alpha, slices.Replace(slices.Clone(d.values[:last]), i, i+1, dx)...)
			})
		}
		if d.alpha.d != nil {
			d.addProduct(dout, d.alpha.d.get(), d.values[:last]...)
		}
		if d.beta.d != nil {
			when(d.b, d.isNot(d.beta.d.get(), 0), func() {
				old := d.snapshot(d.values[last], true)
				d.addProduct(dout, d.beta.d.get(), old)
				d.discard(old)
			})
		}
	})
}

func (u update) adjoint(d *blasDerivative) {
	last := len(d.values) - 1
	alpha, beta := u.scalars(d)
	d.withShadow(last, func(dout array) {
		if d.beta.d != nil {
			d.beta.add(d.dot(d.values[last], dout))
		}
		switch last {
		case 1:
			if d.alpha.d != nil {
				d.alpha.add(d.dot(d.values[0], dout))
			}
			d.withShadow(0, func(dx array) { d.addProduct(dx, alpha, dout) })
		case 2:
			productAdjoint(d, dout)
		}
		d.scale(dout, beta)
	})
}

// productAdjoint hands on the adjoint of alpha * left * right.
func productAdjoint(d *blasDerivative, dout array) {
	alpha, left, right := d.alpha.value, d.values[0], d.values[1]
	d.withShadow(0, func(dleft array) { d.addProduct(dleft, alpha, dout, right.transposed(d.b)) })
	if d.alpha.d == nil {
		d.withShadow(1, func(dright array) { d.addProduct(dright, alpha, left.transposed(d.b), dout) })
		return
	}
	// One product gives both of the other adjoints.
	product := d.scratch(right)
	d.addProduct(product, d.float(1), left.transposed(d.b), dout)
	d.alpha.add(d.dot(right, product))
	d.withShadow(1, func(dright array) { d.addProduct(dright, alpha, product) })
	d.discard(product)
}
