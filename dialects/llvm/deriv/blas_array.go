package deriv

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// An array is a vector or a matrix as it takes part in a formula, after any transposition. Its integers have 64 bits.
type array struct {
	// stride is a vector's increment or a matrix's leading dimension.
	ptr, stride *mlir.Value
	// rows is nil for a row vector, and cols for a column vector.
	rows, cols *mlir.Value
	// byRows is the condition that a matrix is stored row by row. It is nil for a vector.
	byRows *mlir.Value
}

func (a array) isVector() bool { return a.byRows == nil }

func (a array) length() *mlir.Value {
	if a.rows == nil {
		return a.cols
	}
	return a.rows
}

func (a array) transposed(b *mlir.Builder) array {
	a.rows, a.cols = a.cols, a.rows
	if !a.isVector() {
		a.byRows = not(b, a.byRows)
	}
	return a
}

// stored returns the number of floats that lie side by side, the number of such runs, and the distance between those.
func (a array) stored(b *mlir.Builder) (run, runs, distance *mlir.Value) {
	if a.isVector() {
		runs = llvm.Select(b, isNull(b, a.stride), llvm.UMin(b, a.length(), i64(b, 1)), a.length())
		return i64(b, 1), runs, llvm.Abs(b, mlir.I64, a.stride, false)
	}
	return llvm.Select(b, a.byRows, a.cols, a.rows), llvm.Select(b, a.byRows, a.rows, a.cols), a.stride
}

// A blasCall builds the arithmetic of the derivative of one call, in a function of its own.
type blasCall struct {
	blasLibrary
	b *mlir.Builder
	// args has the arguments by the names of their parameters.
	args map[string]*mlir.Value
}

// The values of CBLAS's enums.
const (
	cblasRowMajor, cblasColMajor             = 101, 102
	cblasNoTrans, cblasTrans, cblasConjTrans = 111, 112, 113
)

func (c blasCall) signed(param string) *mlir.Value {
	if c.integer == mlir.I64 {
		return c.args[param]
	}
	return llvm.SExt(c.b, mlir.I64, c.args[param])
}

func (c blasCall) size(param string) *mlir.Value { return llvm.SMax(c.b, c.signed(param), i64(c.b, 0)) }

func (c blasCall) isPositive(param string) *mlir.Value { return notNull(c.b)(c.size(param)) }

// isAny builds whether an argument has one of some values. One that the routine lacks has none.
func (c blasCall) isAny(param string, values ...int64) *mlir.Value {
	found := llvm.ConstantInt(c.b, mlir.I1, 0)
	for _, value := range values {
		if v := c.args[param]; v != nil {
			found = llvm.Or(c.b, found, same(c.b, v, llvm.ConstantInt(c.b, v.Type(), value)))
		}
	}
	return found
}

func (c blasCall) transposes(param string) *mlir.Value {
	if c.fortran() {
		return c.isAny(param, 'T', 't', 'C', 'c')
	}
	return c.isAny(param, cblasTrans, cblasConjTrans)
}

func (c blasCall) vector(param string, length *mlir.Value) array {
	return array{ptr: c.args[param], stride: c.signed("inc" + param), rows: length}
}

func (c blasCall) matrix(param string, rows, cols *mlir.Value, trans string) array {
	return array{c.args[param], c.signed("ld" + param), rows, cols, llvm.Xor(c.b, c.isAny("order", cblasRowMajor), c.transposes(trans))}
}

func (c blasCall) float(x float64) *mlir.Value { return llvm.ConstantFloat(c.b, c.elem, x) }

func (c blasCall) isNot(v *mlir.Value, x float64) *mlir.Value {
	return llvm.FCmp(c.b, v, c.float(x), llvm.FloatUNE)
}

func (c blasCall) isFinite(v *mlir.Value) *mlir.Value {
	return llvm.FCmp(c.b, llvm.FAbs(c.b, v), c.float(math.Inf(1)), llvm.FloatOLT)
}

// invoke calls a routine on matrices that are stored by columns. Its arguments are as in Fortran, with conditions for transposition.
func (c blasCall) invoke(routine string, args ...*mlir.Value) *mlir.Value {
	b, params, plain, transposed := c.b, c.paramsOf(routine), int64(cblasNoTrans), int64(cblasTrans)
	if c.fortran() {
		plain, transposed = 'N', 'T'
	}
	if params[0] == "order" {
		args = slices.Insert(args, 0, llvm.ConstantInt(b, mlir.I32, cblasColMajor))
	}
	for i, v := range args {
		if t := c.typeOf(params[i]); v.Type() == mlir.I1 {
			args[i] = llvm.Select(b, v, llvm.ConstantInt(b, t, transposed), llvm.ConstantInt(b, t, plain))
		} else if v.Type() != t {
			args[i] = llvm.Trunc(b, t, v)
		}
	}
	return c.call(b, routine, args)
}

// scratch returns an array of zeros, without gaps, that is otherwise stored as a is. It must be discarded.
func (c blasCall) scratch(a array) array {
	run, runs, _ := a.stored(c.b)
	return c.denseAt(c.callNamed(c.b, "calloc", c.ptr, llvm.Mul(c.b, run, runs), i64(c.b, c.sizeOf(c.elem))).Result(0), a)
}

// denseAt returns the array that scratch made for a, given its address.
func (c blasCall) denseAt(ptr *mlir.Value, a array) array {
	b := c.b
	a.ptr = ptr
	if a.isVector() {
		a.stride = llvm.SMin(b, llvm.SMax(b, a.stride, i64(b, -1)), i64(b, 1))
		return a
	}
	run, _, _ := a.stored(b)
	a.stride = llvm.UMax(b, run, i64(b, 1))
	return a
}

func (c blasCall) discard(a array) { c.callNamed(c.b, "free", nil, a.ptr) }

// each builds a loop over the floats of arrays that are stored alike but for their gaps. It gives their addresses to do.
func (c blasCall) each(do func(at ...*mlir.Value), arrays ...array) {
	b := c.b
	run, runs, _ := arrays[0].stored(b)
	times(b, runs, func(j *mlir.Value) {
		times(b, run, func(i *mlir.Value) {
			var addresses []*mlir.Value
			for _, a := range arrays {
				_, _, distance := a.stored(b)
				addresses = append(addresses, llvm.GEP(b, c.elem, a.ptr, llvm.Add(b, llvm.Mul(b, j, distance), i)))
			}
			do(addresses...)
		})
	})
}

// mapped returns a scratch array with a function of each float of a.
func (c blasCall) mapped(a array, f func(x *mlir.Value) *mlir.Value) array {
	result := c.scratch(a)
	c.each(func(at ...*mlir.Value) { llvm.Store(c.b, f(llvm.Load(c.b, c.elem, at[0])), at[1]) }, a, result)
	return result
}

// eachRun gives do the arguments n, x, incx, y and incy for two vectors, or for each run of two matrices that are stored alike.
func (c blasCall) eachRun(x, y array, do func(n *mlir.Value, vectors ...*mlir.Value)) {
	if x.isVector() {
		do(x.length(), x.ptr, x.stride, y.ptr, y.stride)
		return
	}
	b := c.b
	run, runs, _ := x.stored(b)
	times(b, runs, func(j *mlir.Value) {
		start := func(a array) *mlir.Value { return llvm.GEP(b, c.elem, a.ptr, llvm.Mul(b, j, a.stride)) }
		do(run, start(x), i64(b, 1), start(y), i64(b, 1))
	})
}

// dot returns the sum of the products of the elements of two arrays.
func (c blasCall) dot(x, y array) *mlir.Value {
	sum := c.variable(c.b, c.float(0))
	c.eachRun(x, y, func(n *mlir.Value, vectors ...*mlir.Value) {
		sum.set(llvm.FAdd(c.b, sum.get(), c.invoke("dot", slices.Insert(vectors, 0, n)...)))
	})
	return sum.get()
}

// scale multiplies an array by a factor. Zero wins over whatever the array holds.
func (c blasCall) scale(a array, factor *mlir.Value) {
	b := c.b
	when(b, c.isNot(factor, 1), func() {
		c.each(func(at ...*mlir.Value) {
			llvm.Store(b, llvm.Select(b, c.isNot(factor, 0), llvm.FMul(b, factor, llvm.Load(b, c.elem, at[0])), c.float(0)), at[0])
		}, a)
	})
}

// addProduct adds to out the product of alpha and one or two arrays. They are not read if alpha is zero.
func (c blasCall) addProduct(out array, alpha *mlir.Value, factors ...array) {
	when(c.b, c.isNot(alpha, 0), func() {
		if len(factors) == 1 {
			c.eachRun(factors[0], out, func(n *mlir.Value, vectors ...*mlir.Value) {
				c.invoke("axpy", slices.Insert(vectors, 0, n, alpha)...)
			})
			return
		}
		left, right := factors[0], factors[1]
		asIs := func() { c.multiply(out, alpha, left, right) }
		turned := func() { c.multiply(out.transposed(c.b), alpha, right.transposed(c.b), left.transposed(c.b)) }
		switch {
		case !out.isVector():
			either(c.b, out.byRows, turned, asIs)
		case out.rows == nil:
			turned()
		default:
			asIs()
		}
	})
}

// multiply is addProduct for a column, or a matrix that is stored by columns.
func (c blasCall) multiply(out array, alpha *mlir.Value, left, right array) {
	switch {
	case out.isVector():
		m, n, _ := left.stored(c.b)
		c.invoke("gemv", left.byRows, m, n, alpha, left.ptr, left.stride, right.ptr, right.stride, c.float(1), out.ptr, out.stride)
	case left.isVector():
		c.invoke("ger", out.rows, out.cols, alpha, left.ptr, left.stride, right.ptr, right.stride, out.ptr, out.stride)
	default:
		c.invoke("gemm", left.byRows, right.byRows, out.rows, out.cols, left.cols, alpha,
			left.ptr, left.stride, right.ptr, right.stride, c.float(1), out.ptr, out.stride)
	}
}
