package discover

import (
	"hash/maphash"
	"math/rand/v2"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

// A term is an operator with arguments, or else a variable, or else a constant.
type term struct {
	operator *operator
	args     []*term
	// variables has a bit for each variable in the term.
	variables uint32
	constant  uint64

	typ mlir.Type
	// size counts the operators.
	size   int
	values *values
}

func apply(o *operator, args ...*term) *term {
	t := &term{operator: o, args: slices.Clone(args), typ: o.result, size: 1}
	for _, arg := range args {
		t.size, t.variables = t.size+arg.size, t.variables|arg.variables
	}
	return t
}

func constantOf(t mlir.Type, n uint64) *term {
	return &term{typ: t, constant: apint.NewUnsigned(maxWidth, n).Trunc(mlir.BitWidth(t)).Uint64()}
}

func (t *term) isConstant() bool { return t.operator == nil && t.variables == 0 }

func (t *term) number() apint.Int { return apint.NewUnsigned(mlir.BitWidth(t.typ), t.constant) }

func (t *term) walk(visit func(*term)) {
	visit(t)
	for _, arg := range t.args {
		arg.walk(visit)
	}
}

// types appends those of the term that a list lacks.
func (t *term) types(list []mlir.Type) []mlir.Type {
	t.walk(func(t *term) {
		if !slices.Contains(list, t.typ) {
			list = append(list, t.typ)
		}
	})
	return list
}

func (t *term) withoutFlags() *term {
	if t.operator == nil {
		return t
	}
	return apply(t.operator.plain, lists.Map(t.args, (*term).withoutFlags)...)
}

const samples = 128

// values are what a term gives on each sample. The number is 0 where it is poison or undefined.
type values struct {
	numbers [samples]uint64
	states  [samples]state
}

type state uint8

const (
	defined state = iota
	poison
	undefined
)

func (v *values) hash(seed maphash.Seed) uint64 { return maphash.Comparable(seed, *v) }

func (v *values) count(s state) (n int) {
	for _, each := range v.states {
		if each == s {
			n++
		}
	}
	return n
}

// at computes an operator on one sample of some arguments.
func (o *operator) at(i int, args []*term) (uint64, state) {
	var x [3]apint.Int
	worst := defined
	for j, arg := range args {
		x[j], worst = apint.NewUnsigned(mlir.BitWidth(arg.typ), arg.values.numbers[i]), max(worst, arg.values.states[i])
	}
	if worst == poison && o.code == opcode.Select && args[0].values.states[i] == defined {
		worst = args[2-args[0].values.numbers[i]].values.states[i]
	}
	if worst == poison && o.code.Divides() && args[1].values.states[i] == poison {
		worst = undefined
	}
	if worst != defined {
		return 0, worst
	}
	switch n, outcome := o.function.At(x[0], x[1], x[2]); outcome {
	case opcode.Defined:
		return n.Uint64(), defined
	case opcode.Poison:
		return 0, poison
	}
	return 0, undefined
}

// fill computes an operator on all samples.
func (v *values) fill(o *operator, args []*term) {
	for i := range samples {
		v.numbers[i], v.states[i] = o.at(i, args)
	}
}

// allows reports whether something may stand for sample i.
func (v *values) allows(i int, n uint64, s state) bool {
	return s <= v.states[i] && (v.states[i] != defined || n == v.numbers[i])
}

func (v *values) isRefinedBy(w *values) bool {
	for i := range samples {
		if !v.allows(i, w.numbers[i], w.states[i]) {
			return false
		}
	}
	return true
}

// evaluate gives values to a term and those in it. Variables take random numbers, small ones, boundaries and the given ones.
func (t *term) evaluate(rng *rand.Rand, special []uint64) {
	if t.values != nil {
		return
	}
	for _, arg := range t.args {
		arg.evaluate(rng, special)
	}
	t.values = new(values)
	if t.operator != nil {
		t.values.fill(t.operator, t.args)
		return
	}
	width := mlir.BitWidth(t.typ)
	for i := range samples {
		n := t.constant
		if t.variables != 0 {
			n = sample(rng, i, width, special)
		}
		t.values.numbers[i] = n & (1<<width - 1)
	}
}

// sample starts with the numbers that tell most terms apart.
func sample(rng *rand.Rand, i, width int, special []uint64) uint64 {
	sign := uint64(1) << (width - 1)
	switch way := rng.IntN(4); {
	case i%8 == 0, i%2 == 0 && way == 0:
		return rng.Uint64()
	case i%8 == 1:
		return rng.Uint64N(3) - 1
	case way == 0:
		return []uint64{sign, sign - 1, sign + 1, 1 << rng.IntN(width), 1<<rng.IntN(width) - 1}[rng.IntN(5)]
	case way == 1 || special == nil:
		return rng.Uint64N(uint64(width)+3)>>rng.IntN(3) - 1
	}
	return special[rng.IntN(len(special))] + []uint64{0, 0, 1, ^uint64(0)}[rng.IntN(4)]
}
