package uniformity_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/asm"
	arithfacts "github.com/gomlir/gomlir/dialects/arith/facts"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/funcs"
	gpufacts "github.com/gomlir/gomlir/dialects/gpu/facts"
	scffacts "github.com/gomlir/gomlir/dialects/scf/facts"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	module, _ := asm.Parse(mlir.NewContext(gpufacts.Plugin, arithfacts.Plugin), "lanes.mlir", `
		%block = gpu.block_id x
		%thread = gpu.thread_id x
		%same = arith.muli %block, %block : index
		%own = arith.addi %same, %thread : index`)
	info := uniformity.Analyze(module, uniformity.Declared)
	for op := range module.Region(0).Ops() {
		fmt.Println(op.Name(), info.Divergent(op.Result(0)))
	}
	// Output:
	// gpu.block_id false
	// gpu.thread_id true
	// arith.muli false
	// arith.addi true
}

// In each kernel, ops marked t.d must be divergent and those marked t.u uniform.
var kernels = map[string]string{
	"joins": `
		cf.cond_br %d, ^then, ^end(%n, %n : i32, i32)
	^then:
		cf.cond_br %u, ^a, ^inner(%n : i32)
	^a:
		cf.br ^inner(%one : i32)
	^inner(%x: i32):
		%0 = arith.addi %x, %x {t.u} : i32
		cf.br ^end(%x, %n : i32, i32)
	^end(%y: i32, %z: i32):
		%1 = arith.addi %y, %y {t.d} : i32
		%2 = arith.addi %z, %z {t.u} : i32`,
	"a uniform loop in a divergent branch": `
		cf.cond_br %d, ^loop(%n : i32), ^end
	^loop(%i: i32):
		%next = arith.addi %i, %one {t.u} : i32
		cf.cond_br %u, ^loop(%next : i32), ^end
	^end:`,
	"a divergent exit": `
		cf.br ^loop(%n : i32)
	^loop(%i: i32):
		%next = arith.addi %i, %one {t.u} : i32
		cf.cond_br %d, ^loop(%next : i32), ^end
	^end:
		%0 = arith.addi %next, %one {t.d} : i32
		%1 = arith.addi %n, %one {t.u} : i32`,
	"two latches": `
		cf.br ^loop(%n : i32)
	^loop(%i: i32):
		%next = arith.addi %i, %one {t.d} : i32
		cf.cond_br %d, ^loop(%i : i32), ^latch
	^latch:
		cf.cond_br %u, ^loop(%next : i32), ^end
	^end:`,
	"regions": `
		%0 = scf.if %d -> i32 { scf.yield %n : i32 } else { scf.yield %one : i32 } {t.d}
		%1 = scf.if %u -> i32 { scf.yield %n : i32 } else { scf.yield %one : i32 } {t.u}
		%2 = scf.for %i = %one to %0 step %one iter_args(%sum = %n) -> i32 : i32 {
			%3 = arith.addi %sum, %i {t.u} : i32
			scf.yield %3 : i32
		} {t.d}
		scf.for %i = %0 to %n step %one : i32 {
			%3 = arith.addi %i, %i {t.d} : i32
		}
		%4 = scf.while (%i = %n) : (i32) -> i32 {
			scf.condition(%d) %i : i32
		} do {
		^body(%j: i32):
			%5 = arith.addi %j, %one {t.u} : i32
			scf.yield %5 : i32
		} attributes {t.d}`,
}

func TestControlDependence(t *testing.T) {
	for name, body := range kernels {
		ir := irtest.Parse(`func.func @kernel(%u: i1, %n: i32) {
			%d = "x.lane"() : () -> i1
			%one = arith.constant 1 : i32`+body+"\nreturn\n}", funcs.Dialect, cf.Dialect, scffacts.Plugin, arithfacts.Plugin)
		info := uniformity.Analyze(ir.Root, func(v *mlir.Value) uniformity.Variance {
			if v.IsArg() && v.Block().IsEntry() && mlir.Is[mlir.Function](v.Block().Parent()) {
				return uniformity.Uniform
			}
			return uniformity.Declared(v)
		})
		for op := range ir.Root.Walk() {
			if want := op.Attr("t.d") != nil; want || op.Attr("t.u") != nil {
				assert.Equal(t, want, info.Divergent(op.Result(0)), "%s: %s", name, op.Loc())
			}
		}
	}
}
