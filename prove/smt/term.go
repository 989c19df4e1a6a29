// Package smt builds formulas of bit vectors and floats, writes them as SMT-LIB, and asks a solver about them.
//
// Terms are shared and simplified as they are built, so two that are == are equal, and a term of constant bits is a constant.
// The text has no extensions, and is written for z3, cvc5 and bitwuzla.
package smt

import (
	"iter"

	"github.com/gomlir/gomlir/mlir/apint"
)

// A Sort is the type of a term: a truth value, a bit vector or a float.
type Sort struct {
	// Width is the number of bits. It is 0 for a truth value.
	Width int
	// Precision is that of a float, with its hidden bit, and otherwise 0.
	Precision int
}

// An Op says how a term is made of its arguments. For most it is the name in SMT-LIB.
type Op string

// The ops that are worth telling apart.
const (
	Const   Op = "const"
	Var     Op = "var"
	Apply   Op = "apply"
	Not     Op = "not"
	And     Op = "and"
	Or      Op = "or"
	Eq      Op = "="
	Ite     Op = "ite"
	Add     Op = "bvadd"
	Sub     Op = "bvsub"
	Mul     Op = "bvmul"
	BitAnd  Op = "bvand"
	BitOr   Op = "bvor"
	Xor     Op = "bvxor"
	Concat  Op = "concat"
	Extract Op = "extract"
	SExt    Op = "sign_extend"
	Pack    Op = "pack"
	Unpack  Op = "unpack"
	FNeg    Op = "fp.neg"
)

// A Term is an expression. Its methods make others, and need operands of fitting sorts from the same [Builder].
type Term struct {
	node
	builder *Builder
	id      int
	marked  bool
	zeros   int
}

// A node is all that tells two terms apart.
type node struct {
	op   Op
	sort Sort
	args [3]*Term
	// index is the lowest bit of an Extract, or the number of a Var.
	index int
	value apint.Int
	// name is that of a function, or a variable's comment.
	name string
}

// A Builder makes terms. One goroutine may use it at a time, and its zero value is ready.
type Builder struct {
	// Grown, unless it is nil, is called now and then with the number of terms. It may panic to end the work.
	Grown func(terms int)

	terms    map[node]*Term
	readings map[readingKey]reading
}

func (b *Builder) make(n node) *Term {
	if t := b.terms[n]; t != nil {
		return t
	}
	if b.terms == nil {
		b.terms, b.readings = map[node]*Term{}, map[readingKey]reading{}
	}
	t := &Term{node: n, builder: b, id: len(b.terms)}
	for _, arg := range t.Args() {
		t.marked = t.marked || arg.marked
	}
	t.zeros = t.countZeros()
	b.terms[n] = t
	if b.Grown != nil && t.id%1024 == 0 {
		b.Grown(t.id)
	}
	return t
}

func (b *Builder) apply(op Op, sort Sort, args ...*Term) *Term {
	n := node{op: op, sort: sort}
	copy(n.args[:], args)
	return b.make(n)
}

// Var returns a new variable. The comment may be any text.
func (b *Builder) Var(sort Sort, comment string) *Term {
	return b.make(node{op: Var, sort: sort, index: len(b.terms), name: comment})
}

// MarkedVar returns a new variable that makes each term that holds it [Term.Marked].
func (b *Builder) MarkedVar(sort Sort, comment string) *Term {
	t := b.Var(sort, comment)
	t.marked = true
	return t
}

// Apply returns the value at one to three arguments of a function of which nothing else is known.
// The name, which may be any text, and the sorts say which function that is.
func (b *Builder) Apply(name string, result Sort, args ...*Term) *Term {
	n := node{op: Apply, sort: result, name: name}
	if copy(n.args[:], args) < len(args) {
		panic("smt: the function " + name + " has too many arguments")
	}
	return b.make(n)
}

// Builder returns what made x.
func (x *Term) Builder() *Builder { return x.builder }

// Op returns how x is made.
func (x *Term) Op() Op { return x.op }

// Sort returns the type of x.
func (x *Term) Sort() Sort { return x.sort }

// Width returns the number of bits in x.
func (x *Term) Width() int { return x.sort.Width }

// Name returns the name of the function that x applies, or the comment of a variable.
func (x *Term) Name() string { return x.name }

// Marked reports whether x holds a variable from [Builder.MarkedVar].
func (x *Term) Marked() bool { return x.marked }

// Args returns what x is made of.
func (x *Term) Args() []*Term {
	n := 0
	for n < len(x.args) && x.args[n] != nil {
		n++
	}
	return x.args[:n:n]
}

// Value returns the bits of a constant. A truth value has one.
func (x *Term) Value() (apint.Int, bool) { return x.value, x.op == Const }

// Walk yields each term that the roots are made of once, after its arguments.
func Walk(roots ...*Term) iter.Seq[*Term] {
	return func(yield func(*Term) bool) {
		seen := map[*Term]bool{}
		var visit func(terms []*Term) bool
		visit = func(terms []*Term) bool {
			for _, t := range terms {
				if seen[t] {
					continue
				}
				seen[t] = true
				if !visit(t.Args()) || !yield(t) {
					return false
				}
			}
			return true
		}
		visit(roots)
	}
}

// A Substitution replaces terms. It also remembers what became of those that it was applied to.
type Substitution map[*Term]*Term

// In returns x with the replacements made.
func (s Substitution) In(x *Term) *Term {
	if t := s[x]; t != nil {
		return t
	}
	s[x] = x.Map(s.In)
	return s[x]
}

// Map returns x with f of each argument in its place, simplified anew.
func (x *Term) Map(f func(*Term) *Term) *Term {
	n := x.node
	for i, arg := range x.Args() {
		n.args[i] = f(arg)
	}
	if n.args == x.args {
		return x
	}
	switch p, q := n.args[0], n.args[1]; n.op {
	case Not:
		return p.Not()
	case And:
		return p.And(q)
	case Or:
		return p.Or(q)
	case Eq:
		return p.Eq(q)
	case Ite:
		return p.Ite(q, n.args[2])
	case Concat:
		return p.Concat(q)
	case Extract:
		return p.Extract(n.index, n.sort.Width)
	case SExt:
		return p.SExt(n.sort.Width)
	case Pack:
		return p.Pack(q)
	case Unpack:
		return p.Unpack(n.sort)
	case fadd, fmul:
		return p.commuting(n.op, n.sort, q)
	case ult, slt:
		return p.Less(q, n.op == slt)
	}
	if folds[n.op] != nil {
		return n.args[0].binary(n.op, n.args[1])
	}
	return x.builder.make(n)
}

// commuting puts a constant last, and otherwise the older operand first.
func (x *Term) commuting(op Op, sort Sort, y *Term) *Term {
	if x.op == Const || y.op != Const && x.id > y.id {
		x, y = y, x
	}
	return x.builder.apply(op, sort, x, y)
}
