package complex

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// Sums and products are those of the textbook, with each step rounded.

type formula = func(op *mlir.Op, z []*opcode.Term) *opcode.Term

// A number is the parts of a complex term.
type number struct{ re, im *opcode.Term }

func split(z *opcode.Term) number {
	part := z.Type.(*mlir.ComplexType).Elem()
	return number{z.Convert(opcode.Real, part), z.Convert(opcode.Imaginary, part)}
}

func join(like, re, im *opcode.Term) *opcode.Term {
	return re.Compute(opcode.Operation{Code: opcode.Complex}, like.Type, im)
}

func partwise(code opcode.Code) formula {
	return func(op *mlir.Op, z []*opcode.Term) *opcode.Term {
		x, y, o := split(z[0]), split(z[1]), opcode.Operation{Code: code, Flags: opcode.FlagsOf(op)}
		return join(z[0], x.re.Compute(o, x.re.Type, y.re), x.im.Compute(o, x.im.Type, y.im))
	}
}

func product(op *mlir.Op, z []*opcode.Term) *opcode.Term {
	x, y, flags := split(z[0]), split(z[1]), opcode.FlagsOf(op)
	// Two infinite terms may give a NaN, which ninf alone allows.
	if flags&opcode.NoNaNs == 0 {
		flags &^= opcode.NoInfs
	}
	apply := func(code opcode.Code, a, b *opcode.Term) *opcode.Term {
		return a.Compute(opcode.Operation{Code: code, Flags: flags}, a.Type, b)
	}
	re := apply(opcode.FSub, apply(opcode.FMul, x.re, y.re), apply(opcode.FMul, x.im, y.im))
	return join(z[0], re, apply(opcode.FAdd, apply(opcode.FMul, x.im, y.re), apply(opcode.FMul, x.re, y.im)))
}

func negation(_ *mlir.Op, z []*opcode.Term) *opcode.Term {
	x := split(z[0])
	return join(z[0], x.re.Apply(opcode.FNeg), x.im.Apply(opcode.FNeg))
}

func conjugate(_ *mlir.Op, z []*opcode.Term) *opcode.Term {
	x := split(z[0])
	return join(z[0], x.re, x.im.Apply(opcode.FNeg))
}

func compareParts(p opcode.Predicate, combine opcode.Code) formula {
	return func(_ *mlir.Op, z []*opcode.Term) *opcode.Term {
		x, y := split(z[0]), split(z[1])
		return x.re.Compare(p, y.re).Apply(combine, x.im.Compare(p, y.im))
	}
}
