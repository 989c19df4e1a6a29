package smt

import "github.com/gomlir/gomlir/mlir/apint"

// Bool returns a truth value.
func (b *Builder) Bool(holds bool) *Term {
	return b.make(node{op: Const, value: apint.FromBool(holds)})
}

// IsTrue reports whether x is the constant true.
func (x *Term) IsTrue() bool { return x.op == Const && x.sort.Width == 0 && !x.value.IsZero() }

// IsFalse reports whether x is the constant false.
func (x *Term) IsFalse() bool { return x.op == Const && x.sort.Width == 0 && x.value.IsZero() }

// Not negates a truth value, or each bit.
func (x *Term) Not() *Term {
	switch {
	case x.sort.Width > 0:
		return x.Xor(x.Int(-1))
	case x.op == Const:
		return x.builder.Bool(x.IsFalse())
	case x.op == Not:
		return x.args[0]
	}
	return x.builder.apply(Not, Sort{}, x)
}

func (x *Term) negates(y *Term) bool {
	return x.op == Not && x.args[0] == y || y.op == Not && y.args[0] == x
}

func (x *Term) has(op Op, arg *Term) bool {
	return x.op == op && (x.args[0] == arg || x.args[1] == arg)
}

// And is the conjunction of truth values, or of each bit.
func (x *Term) And(y *Term) *Term {
	if x.sort.Width > 0 {
		return x.binary(BitAnd, y)
	}
	return x.connect(And, y, false)
}

// Or is the disjunction of truth values, or of each bit.
func (x *Term) Or(y *Term) *Term {
	if x.sort.Width > 0 {
		return x.binary(BitOr, y)
	}
	if x.op == And && y.op == And {
		// The two ways out of a branch meet again.
		for i := range 2 {
			for j := range 2 {
				if x.args[i] == y.args[j] && x.args[1-i].negates(y.args[1-j]) {
					return x.args[i]
				}
			}
		}
	}
	return x.connect(Or, y, true)
}

// connect is given the value of an operand that decides the result.
func (x *Term) connect(op Op, y *Term, decisive bool) *Term {
	decided := x.builder.Bool(decisive)
	switch {
	case x == decided || y == decided || x.negates(y):
		return decided
	case y.op == Const || x == y || x.has(op, y):
		return x
	case x.op == Const || y.has(op, x):
		return y
	}
	return x.commuting(op, Sort{}, y)
}

// Implies is false only where x is true and y false.
func (x *Term) Implies(y *Term) *Term { return x.Not().Or(y) }

// Ite is then where x is true, and elsewhere otherwise.
func (x *Term) Ite(then, otherwise *Term) *Term {
	switch {
	case x.IsTrue() || then == otherwise:
		return then
	case x.IsFalse():
		return otherwise
	case x.op == Not:
		return x.args[0].Ite(otherwise, then)
	case then.op == Ite && then.args[0] == x:
		return x.Ite(then.args[1], otherwise)
	case otherwise.op == Ite && otherwise.args[0] == x:
		return x.Ite(then, otherwise.args[2])
	case then.IsTrue():
		return x.Or(otherwise)
	case then.IsFalse():
		return x.Not().And(otherwise)
	case otherwise.IsTrue():
		return x.Implies(then)
	case otherwise.IsFalse():
		return x.And(then)
	}
	return x.builder.apply(Ite, then.sort, x, then, otherwise)
}

// Eq says whether x and y are the same. For floats, a NaN is the same as any other, and the two zeros differ.
func (x *Term) Eq(y *Term) *Term {
	if x.op == Const {
		x, y = y, x
	}
	switch {
	case x == y || x.op == Const:
		return x.builder.Bool(x == y)
	case y.IsTrue():
		return x
	case y.IsFalse():
		return x.Not()
	case y.op == Const && x.isChoiceOfConstants():
		return x.args[0].Ite(x.args[1].Eq(y), x.args[2].Eq(y))
	case x.op == Concat && x.args[0].op == Const && (y.op == Const || y.op == Concat && y.args[0].op == Const):
		low := x.args[1].Width()
		return x.args[0].Eq(y.Extract(low, x.Width()-low)).And(x.args[1].Eq(y.Extract(0, low)))
	case x.op == Add && y.op == Add && x.args[0] == y.args[0]:
		return x.args[1].Eq(y.args[1])
	case x.op == Add && x.args[0] == y:
		return x.args[1].IsZero()
	case y.op == Add && y.args[0] == x:
		return y.args[1].IsZero()
	}
	return x.commuting(Eq, Sort{}, y)
}

func (x *Term) isChoiceOfConstants() bool {
	return x.op == Ite && x.args[1].op == Const && x.args[2].op == Const
}

// Ne is the negation of [Term.Eq].
func (x *Term) Ne(y *Term) *Term { return x.Eq(y).Not() }

// AsBit returns a truth value as one bit.
func (x *Term) AsBit() *Term { return x.Ite(x.builder.Int(1, 1), x.builder.Int(1, 0)) }
