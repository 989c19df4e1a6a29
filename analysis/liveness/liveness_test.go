package liveness_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/analysis/liveness"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	module, _ := asm.Parse(mlir.NewContext(funcs.Dialect, cf.Dialect), "live.mlir", `
		func.func @f(%unused: i8, %kept: f32) -> f32 {
			cf.br ^end
		^end:
			return %kept : f32
		}`)
	body := module.Region(0).Entry().First().Region(0)
	fmt.Println(liveness.Analyze(body).In(body.Last()))
	// Output: [block argument #1 of type f32]
}

func TestLoopsAndNestedUses(t *testing.T) {
	ir := irtest.Parse(`
		func.func @f(%c: i1) {
			%x = "x.def"() {t.x} : () -> i32
			cf.br ^loop
		^loop:
			"x.scope"() ({
				%inner = "x.use"(%x) : (i32) -> i32
				"x.use"(%inner) : (i32) -> ()
			}) {t.scope} : () -> ()
			%y = "x.def"() {t.y} : () -> i32
			"x.use"(%y) {t.last} : (i32) -> ()
			cf.cond_br %c, ^loop, ^end
		^end:
			return {t.end}
		}`, funcs.Dialect, cf.Dialect)
	x, y, loop := ir.Value("x"), ir.Value("y"), ir.Op("y").Block()
	live := liveness.Analyze(loop.Region())
	both := []*mlir.Value{x, loop.Region().Args()[0]}
	assert.True(t, slices.Equal(both, live.In(loop)) && slices.Equal(both, live.Out(loop)))
	assert.Empty(t, live.In(ir.Op("end").Block()))
	assert.True(t, live.LiveAfter(x, ir.Op("last")), "needed by the next iteration")
	assert.True(t, live.LiveAfter(y, ir.Op("y")))
	assert.False(t, live.LiveAfter(y, ir.Op("scope")), "not yet defined")
	assert.False(t, live.LiveAfter(y, ir.Op("last")))
}
