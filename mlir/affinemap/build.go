package affinemap

// The rules in this file decide how an expression prints, so which of them
// exist, and which wins when two apply, is fixed by MLIR's output.

// Binary applies the operator of a binary kind to two operands, as the method
// of that name does. It panics on any other kind.
func Binary(kind Kind, lhs, rhs Expr) Expr {
	switch kind {
	case KindAdd:
		return lhs.Add(rhs)
	case KindMul:
		return lhs.Mul(rhs)
	case KindMod:
		return lhs.Mod(rhs)
	case KindFloorDiv, KindCeilDiv:
		return divide(kind, lhs, rhs)
	}
	panic("affinemap: " + kind.String() + " is not an operator")
}

// Neg returns -e, which is e * -1.
func (e Expr) Neg() Expr { return e.Mul(Const(-1)) }

// Sub returns e - other, which is e + other * -1.
func (e Expr) Sub(other Expr) Expr { return e.Add(other.Neg()) }

// Add returns e + other.
func (e Expr) Add(other Expr) Expr {
	if sum, ok := reduceSum(e, other); ok {
		return sum
	}
	return commutative(KindAdd, e, other)
}

func reduceSum(a, b Expr) (Expr, bool) {
	switch {
	case a.kind == KindConst && b.kind == KindConst:
		sum, ok := checkedAdd(a.value, b.value)
		return Const(sum), ok
	case a.kind == KindConst, a.IsSymbolic() && !b.IsSymbolic():
		return b.Add(a), true
	case b.IsConst(0):
		return a, true
	}
	rest, offset, hasOffset := a.withConst(KindAdd)
	if hasOffset && b.kind == KindConst {
		sum, ok := checkedAdd(offset, b.value)
		return rest.Add(Const(sum)), ok
	}
	x, m := a.term()
	y, n := b.term()
	switch {
	case x.Equal(y):
		return x.Mul(Const(m + n)), true
	case hasOffset:
		return rest.Add(b).Add(Const(offset)), true
	}
	return reduceRemainder(a, b)
}

// reduceRemainder finds x - (x floordiv q) * q in a + b, and makes it x mod q.
func reduceRemainder(a, b Expr) (Expr, bool) {
	if b.kind != KindMul {
		return Expr{}, false
	}
	if product := b.lhs; b.rhs.IsConst(-1) && product.kind == KindMul && product.lhs.isQuotient(a, product.rhs) {
		return a.Mod(product.rhs), true
	}
	if b.lhs.kind != KindFloorDiv {
		return Expr{}, false
	}
	if q, _ := b.rhs.AsConst(); -q > 0 && b.lhs.isQuotient(a, Const(-q)) {
		return a.Mod(Const(-q)), true
	}
	if a.kind == KindAdd {
		if last, ok := reduceSum(a.rhs, b); ok {
			return a.lhs.Add(last), true
		}
	}
	return Expr{}, false
}

func (e Expr) isQuotient(x, q Expr) bool {
	return e.kind == KindFloorDiv && e.rhs.Equal(q) && e.lhs.Equal(x)
}

// Mul returns e * other. The product is affine only if a factor is symbolic.
func (e Expr) Mul(other Expr) Expr {
	switch {
	case e.kind == KindConst && other.kind == KindConst:
		return foldOrKeep(KindMul, e, other)
	case !e.IsSymbolic() && !other.IsSymbolic():
		return commutative(KindMul, e, other)
	case e.kind == KindConst || !other.IsSymbolic():
		return other.Mul(e)
	case other.IsConst(1):
		return e
	case other.IsConst(0):
		return other
	}
	x, factor, scaled := e.withConst(KindMul)
	switch {
	case !scaled:
		return commutative(KindMul, e, other)
	case other.kind == KindConst:
		return x.Mul(Const(factor * other.value))
	}
	return x.Mul(other).Mul(Const(factor))
}

// FloorDiv returns e divided by other, rounded down.
func (e Expr) FloorDiv(other Expr) Expr { return divide(KindFloorDiv, e, other) }

// CeilDiv returns e divided by other, rounded up.
func (e Expr) CeilDiv(other Expr) Expr { return divide(KindCeilDiv, e, other) }

func divide(kind Kind, a, b Expr) Expr {
	q, _ := b.AsConst()
	switch {
	case q == 0:
		return node(kind, a, b)
	case a.kind == KindConst:
		return foldOrKeep(kind, a, b)
	case q == 1:
		return a
	}
	if x, factor, ok := a.withConst(KindMul); ok && factor%q == 0 {
		return x.Mul(Const(factor / q))
	}
	if kind == KindFloorDiv && a.kind == KindAdd && (a.lhs.multipleOf(q) || a.rhs.multipleOf(q)) {
		return a.lhs.FloorDiv(b).Add(a.rhs.FloorDiv(b))
	}
	return node(kind, a, b)
}

// Mod returns e modulo other, which is never negative. It has a value only
// where other is positive.
func (e Expr) Mod(other Expr) Expr {
	q, _ := other.AsConst()
	switch {
	case q < 1:
		return node(KindMod, e, other)
	case e.kind == KindConst:
		return foldOrKeep(KindMod, e, other)
	case e.multipleOf(q):
		return Const(0)
	case e.kind == KindAdd && e.lhs.multipleOf(q):
		return e.rhs.Mod(other)
	case e.kind == KindAdd && e.rhs.multipleOf(q):
		return e.lhs.Mod(other)
	}
	if x, inner, ok := e.withConst(KindMod); ok && inner > 0 && inner%q == 0 {
		return x.Mod(other)
	}
	return node(KindMod, e, other)
}

func foldOrKeep(kind Kind, a, b Expr) Expr {
	if v, ok := fold(kind, a.value, b.value); ok {
		return Const(v)
	}
	return node(kind, a, b)
}

// commutative joins two operands, putting a pair of variables in order.
func commutative(kind Kind, a, b Expr) Expr {
	if a.isVariable() && b.isVariable() && (b.kind < a.kind || b.kind == a.kind && b.value < a.value) {
		a, b = b, a
	}
	return node(kind, a, b)
}

func (e Expr) isVariable() bool { return e.kind == KindDim || e.kind == KindSymbol }

func (e Expr) multipleOf(q int64) bool { return e.LargestKnownDivisor()%q == 0 }

// withConst matches e against "x op c", for a binary kind and a constant c.
func (e Expr) withConst(op Kind) (x Expr, c int64, ok bool) {
	if e.kind != op || e.rhs.kind != KindConst {
		return Expr{}, 0, false
	}
	return e.lhs, e.rhs.value, true
}

// term splits e into x * coefficient.
func (e Expr) term() (x Expr, coefficient int64) {
	if x, c, ok := e.withConst(KindMul); ok {
		return x, c
	}
	return e, 1
}
