package inline_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/inline"
)

// A looseCall is a call whose types need not be its callee's.
type looseCall struct{ op *mlir.Op }

func (c looseCall) Op() *mlir.Op                { return c.op }
func (c looseCall) CallTarget() mlir.FoldResult { return c.op.Prop("callee") }
func (c looseCall) CallArgs() []*mlir.Value     { return c.op.Operands() }

func TestCastsJoinTheTypesOfCallAndCallee(t *testing.T) {
	call := &mlir.OpDef{
		Name:     "loose.call",
		Operands: mlir.Fields{{Name: "args", Variadic: true}},
		Results:  mlir.Fields{{Name: "result"}},
		Props:    mlir.Props{{Name: "callee", Is: mlir.FlatSymbolRef}},
	}
	dialect := &mlir.Dialect{Name: "loose", Defs: &mlir.Definitions{Ops: []mlir.OpEntry{{Def: call}}}, Attach: func(r *mlir.Registry) {
		mlir.Implement(r, call, func(op *mlir.Op) mlir.Call { return looseCall{op} })
	}}
	widens := inline.Rules{Cast: func(b *mlir.Builder, v *mlir.Value, to mlir.Type) *mlir.Value {
		if mlir.BitWidth(to) < mlir.BitWidth(v.Type()) {
			return nil
		}
		return arith.ExtSI(b, to, v)
	}}
	const square = "func.func @square(%x: i32) -> i32 { %y = arith.muli %x, %x : i32 return %y : i32 }\n"
	root := irtest.ParseValid(t, square+`func.func @f(%x: i8) -> (i64, i8) {
		%a = "loose.call"(%x) <{callee = @square}> : (i8) -> i64
		%b = "loose.call"(%x) <{callee = @square}> : (i8) -> i8
		return %a, %b : i64, i8
	}`, plugins, widens.For(dialect))
	require.NoError(t, pass.Apply(root, inline.Pass.With(inline.DefaultPipeline.Is(nil))))
	irtest.Expect(t, root, square+`func.func @f(%x: i8) -> (i64, i8) {
		%wide = arith.extsi %x : i8 to i32
		%y = arith.muli %wide, %wide : i32
		%a = arith.extsi %y : i32 to i64
		%b = "loose.call"(%x) <{callee = @square}> : (i8) -> i8
		return %a, %b : i64, i8
	}`)
}
