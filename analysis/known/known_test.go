package known_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/analysis/known"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	arithfacts "github.com/gomlir/gomlir/dialects/arith/facts"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/dlti"
	"github.com/gomlir/gomlir/dialects/funcs"
	mathfacts "github.com/gomlir/gomlir/dialects/math/facts"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/mlir"
)

func ExampleClassOf() {
	module, _ := asm.Parse(mlir.NewContext(funcs.Dialect, arithfacts.Plugin), "square.mlir", `
		func.func @f(%x: f32) -> f32 {
			%one = arith.constant 1.0 : f32
			%square = arith.mulf %x, %x : f32
			%sum = arith.addf %square, %one : f32
			return %sum : f32
		}`)
	sum := module.Region(0).Entry().First().Region(0).Entry().Last().Operand(0)
	fmt.Println(known.ClassOf(sum), known.ClassOf(sum).Never(known.Zero))
	// Output: positive|inf|nan true
}

func TestClassesFollowLoops(t *testing.T) {
	ir := irtest.Parse(`func.func @f(%c: i1) {
		%one = arith.constant 1 : i32
		cf.br ^loop(%one, %one : i32, i32)
	^loop(%i: i32, %j: i32):
		%exact = arith.addi %i, %one overflow<nsw> {t.exact} : i32
		%wrapping = arith.addi %j, %one {t.wrapping} : i32
		cf.br ^loop(%exact, %wrapping : i32, i32)
	}`, funcs.Dialect, cf.Dialect, arithfacts.Plugin)
	facts := known.Classes(ir.Root)
	exact, _ := facts.Of(ir.Value("exact"))
	wrapping, _ := facts.Of(ir.Value("wrapping"))
	assert.Equal(t, []known.Class{known.Positive, known.AnyInteger}, []known.Class{exact, wrapping})
	assert.Equal(t, known.AnyInteger, known.ClassOf(ir.Value("wrapping")))
}

func TestAnIndexHasTheWidthOfItsModule(t *testing.T) {
	ir := irtest.Parse(`module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32>} {
		func.func @f(%x: i32) {
			%high = arith.constant {t.high} 2147483648 : index
			%cast = arith.index_castui %x {t.cast} : i32 to index
			return
		}
	}`, funcs.Dialect, dlti.Dialect, arithfacts.Plugin)
	assert.Equal(t, known.Negative, known.ClassOf(ir.Value("high")))
	assert.Equal(t, known.AnyInteger, known.ClassOf(ir.Value("cast")))
}

// Each op is given constants of every class, and what it folds to must be in the class that was foreseen.
func TestRulesHoldForWhatOpsFoldTo(t *testing.T) {
	ctx := mlir.NewContext(arithfacts.Plugin, mathfacts.Plugin)
	b := mlir.NewBuilder(ctx)
	var ints, floats []*mlir.Value
	for _, n := range []int64{-128, -7, -1, 0, 1, 2, 7, 127} {
		ints = append(ints, arith.ConstantInt(b, mlir.I8, n))
	}
	for _, f := range []float64{0, 1e-45, 0.5, 1, 3, 3e38, math.Inf(1), math.NaN()} {
		floats = append(floats, arith.ConstantFloat(b, mlir.F32, f), arith.ConstantFloat(b, mlir.F32, -f))
	}
	checked := 0
	for _, info := range slices.Concat(slices.Collect(ctx.Dialect("arith").Ops()), slices.Collect(ctx.Dialect("math").Ops())) {
		def := info.Def()
		if !info.Has(mlir.SameTypes) || len(def.Operands) > 2 {
			continue
		}
		samples := ints
		if def.Operands[0].Is.Accepts(mlir.F32) {
			samples = floats
		}
		for i := range len(samples) * len(samples) {
			operands := []*mlir.Value{samples[i%len(samples)], samples[i/len(samples)]}[:len(def.Operands)]
			op := b.Create(def, mlir.Parts{Operands: operands})
			foreseen := known.ClassOf(op.Result(0))
			consts := []mlir.Attribute{mlir.ConstantOf(operands[0]), mlir.ConstantOf(operands[len(operands)-1])}
			folded, _ := mlir.Fold(op, consts[:len(operands)]).(mlir.TypedAttr)
			if folded != nil {
				checked++
				require.True(t, known.ClassOf(arith.Constant(b, folded)).Always(foreseen),
					"%s of %s and %s is %s, not %s", def.Name, operands[0].Op(), operands[len(operands)-1].Op(), folded, foreseen)
			}
		}
	}
	assert.Greater(t, checked, 5000)
}
