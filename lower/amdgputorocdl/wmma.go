package amdgputorocdl

import (
	"errors"
	"fmt"

	"github.com/gomlir/gomlir/dialects/amdgpu"
	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
)

// wmmaName returns the name of the chip's instruction for op, or "".
func (l lowering) wmmaName(op *amdgpu.WMMAOp) string {
	a, b := shaped.ElemOf(op.SourceA()), shaped.ElemOf(op.SourceB())
	factors, small := a.String(), smallFloats[a].name != ""
	if small {
		factors = smallFloats[a].name + "_" + smallFloats[b].name
	} else if mlir.AnyInteger.Accepts(a) {
		factors = fmt.Sprint("iu", mlir.BitWidth(a))
	}
	name := "wmma." + shaped.ElemOf(op.DestC()).String() + "." + sizeOf(op) + "." + factors
	if !l.has(name) {
		return ""
	}
	return name
}

// checkShares returns an error unless each lane holds as much of the matrices as the chip's instructions take.
func (l lowering) checkShares(op *amdgpu.WMMAOp) error {
	lanes := l.chip.LanesAt(op)
	factors, sums := op.M()*op.K()/lanes, op.M()*op.N()/lanes
	if l.chip.Has(chipset.RepeatedWMMA) {
		// A lane has a whole row of each factor, and a word for each sum.
		factors, sums = op.K(), sums*32/int64(mlir.BitWidth(shaped.ElemOf(op.DestC())))
	}
	// Less than a word of a factor may come padded to one.
	padded := max(factors, 32/int64(mlir.BitWidth(shaped.ElemOf(op.SourceA()))))
	if given := shaped.Lanes(op.SourceA().Type()); given != factors && given != padded || shaped.Lanes(op.DestC().Type()) != sums {
		return fmt.Errorf("in a wavefront of %d lanes on %s, each has %d elements of a factor and %d of the result",
			lanes, l.chip, factors, sums)
	}
	return nil
}

func (l lowering) wmmaOperand(v *mlir.Value) *mlir.Value {
	switch {
	case mlir.BitWidth(shaped.ElemOf(v)) <= 8:
		return l.asWords(v)
	case l.chip.Has(chipset.LongWMMA):
		return v
	}
	return l.halvesAsInts(v)
}

func (l lowering) wmma(op, in *amdgpu.WMMAOp) error {
	name := l.wmmaName(op)
	switch {
	case name == "":
		return l.lacksProduct(op)
	case op.SubwordOffset() != 0 && !l.chip.Has(chipset.RepeatedWMMA):
		return l.lacks("subwordOffset")
	}
	if err := l.checkShares(op); err != nil {
		return err
	}
	var options []mlir.Option
	if c := shaped.ElemOf(op.DestC()); c == mlir.I32 {
		options = []mlir.Option{
			flag("signA", isSigned(op.SourceA(), op.UnsignedA())), flag("signB", isSigned(op.SourceB(), op.UnsignedB())), flag("clamp", op.Clamp()),
		}
	} else if c != mlir.F32 {
		options = []mlir.Option{flag("opsel", op.SubwordOffset() != 0)}
	}
	a, b, c := l.wmmaOperand(in.SourceA()), l.wmmaOperand(in.SourceB()), l.wmmaOperand(in.DestC())
	return l.replace(op, l.intrinsic(name, c.Type(), []*mlir.Value{a, b, c}, options...))
}

// isSigned follows the type of a factor, and only for a signless one the op's flag.
func isSigned(factor *mlir.Value, unsigned bool) bool {
	sign := shaped.ElemOf(factor).(*mlir.IntegerType).Signedness()
	return sign == mlir.Signed || sign == mlir.Signless && !unsigned
}

var scaleCodes = map[mlir.Type]int64{mlir.F8E8M0FNU: 0, mlir.F8E4M3FN: 2}

func (l lowering) scaledWMMA(op, in *amdgpu.ScaledWMMAOp) error {
	scales := shaped.Lanes(op.ScaleA().Type())
	switch {
	case !l.chip.Has(chipset.LongWMMA) || op.M() == 32 && shaped.ElemOf(op.SourceB()) != mlir.F4E2M1FN:
		return l.lacksProduct(op)
	case scales != shaped.Lanes(op.ScaleB().Type()):
		return errors.New("both factors must have as many scales")
	}
	options := []mlir.Option{
		rocdl.Immediate("scaleAType", op.AFirstScaleLane()/16), rocdl.Immediate("fmtScaleA", scaleCodes[shaped.ElemOf(op.ScaleA())]),
		rocdl.Immediate("scaleBType", op.BFirstScaleLane()/16), rocdl.Immediate("fmtScaleB", scaleCodes[shaped.ElemOf(op.ScaleB())]),
	}
	kind, formats := "scale", "f4"
	if scales == 8 {
		kind = "scale16"
	}
	if op.M() == 16 {
		formats, options = "f8f6f4", append(options,
			rocdl.Immediate("fmtA", smallFloats[shaped.ElemOf(op.SourceA())].code),
			rocdl.Immediate("fmtB", smallFloats[shaped.ElemOf(op.SourceB())].code))
	}
	return l.replace(op, l.intrinsic("wmma."+kind+".f32."+sizeOf(op)+"."+formats, op.DestD().Type(), []*mlir.Value{
		l.asWords(in.SourceA()), l.asWords(in.SourceB()), in.DestC(), l.asInt(in.ScaleA()), l.asInt(in.ScaleB()),
	}, options...))
}
