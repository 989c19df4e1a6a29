package affinemap

import "math"

// Dynamic stands for a size, stride or offset that is known only at run time.
const Dynamic int64 = math.MinInt64

// StridedMap returns the layout map offset + d0 * strides[0] + d1 * strides[1]
// and so on. Each [Dynamic] number becomes a symbol, the offset first.
func StridedMap(strides []int64, offset int64) Map {
	symbols := 0
	number := func(v int64) Expr {
		if v != Dynamic {
			return Const(v)
		}
		symbols++
		return Symbol(symbols - 1)
	}
	address := number(offset)
	for i, stride := range strides {
		address = address.Add(Dim(i).Mul(number(stride)))
	}
	return Map{len(strides), symbols, []Expr{address}}
}

// Strides returns the strides and offset of a memref that has the given shape
// and m as its layout. Sizes and answers may be [Dynamic]. It fails unless m
// has that rank, and is the identity or one result linear in the dimensions.
func (m Map) Strides(shape []int64) (strides []int64, offset int64, ok bool) {
	switch {
	case m.Dims != len(shape):
		return nil, 0, false
	case m.IsIdentity():
		return rowMajor(shape), 0, true
	case len(m.Results) != 1:
		return nil, 0, false
	}
	l := layout{strides: make([]Expr, m.Dims)}
	if !l.collect(m.Results[0].Simplify(), Const(1)) {
		return nil, 0, false
	}
	strides = make([]int64, m.Dims)
	for i, stride := range l.strides {
		strides[i] = staticValue(stride)
	}
	return strides, staticValue(l.offset), true
}

// rowMajor treats an empty dimension like a dynamic one, as MLIR does.
func rowMajor(shape []int64) []int64 {
	strides := make([]int64, len(shape))
	stride := int64(1)
	for i := len(shape) - 1; i >= 0; i-- {
		strides[i] = stride
		next, fits := checkedMul(stride, shape[i])
		if !fits || stride == Dynamic || shape[i] <= 0 {
			next = Dynamic
		}
		stride = next
	}
	return strides
}

func staticValue(e Expr) int64 {
	if v, ok := e.Simplify().AsConst(); ok {
		return v
	}
	return Dynamic
}

// A layout is an address split into one factor for each dimension and the rest.
type layout struct {
	strides []Expr
	offset  Expr
}

// collect adds e * scale to l, and reports whether e is free of division.
func (l *layout) collect(e, scale Expr) bool {
	switch e.kind {
	case KindConst, KindSymbol:
		l.offset = l.offset.Add(e.Mul(scale))
		return true
	case KindDim:
		l.strides[e.value] = l.strides[e.value].Add(scale)
		return true
	case KindAdd:
		return l.collect(e.lhs, scale) && l.collect(e.rhs, scale)
	case KindMul:
		if e.lhs.IsSymbolic() {
			return l.collect(e.rhs, scale.Mul(e.lhs))
		}
		return l.collect(e.lhs, scale.Mul(e.rhs))
	}
	return false
}
