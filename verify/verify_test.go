package verify_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/verify"
)

func ExampleOp() {
	ctx := mlir.NewContext(arith.Dialect)
	b := mlir.NewBuilder(ctx)
	module := mlir.NewModule(b)
	b.Point, b.Loc = mlir.AtEnd(module.Body()), ctx.FileLoc("sum.go", 12, 1)
	arith.AddI(b, arith.ConstantInt(b, mlir.I32, 1), arith.ConstantInt(b, mlir.I64, 2))

	fmt.Println(verify.Op(module))
	// Output: sum.go:12:1: error: 'arith.addi' op needs all operands and results to have the same type, not i32 and i64
}

func TestFiles(t *testing.T) {
	mlirtest.RunFiles(t, tool.New("opt", funcs.Dialect, arith.Dialect, cf.Dialect, scf.Dialect), "testdata/*.mlir")
}

// functions builds n valid functions of some ops each.
func functions(n, ops int, plugins ...mlir.Plugin) *mlir.Op {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "func.func @f%d(%%v0: i32) {\n", i)
		for j := range ops {
			fmt.Fprintf(&text, "%%v%d = arith.addi %%v%d, %%v0 : i32\n", j+1, j)
		}
		text.WriteString("return\n}\n")
	}
	return irtest.Parse(text.String(), funcs.Dialect, arith.Dialect, mlir.Plugins(plugins)).Root
}

func TestErrorsComeInSourceOrderWithAnyNumberOfThreads(t *testing.T) {
	for _, plugins := range []mlir.Plugins{nil, {mlir.SingleThreaded}} {
		module := functions(50, 1, plugins)
		var want, got []int
		for add := range mlir.All[*arith.AddIOp](module) {
			add.Op().Result(0).SetType(mlir.I8)
			at, _ := add.Op().Loc().Position()
			want = append(want, at.Line)
		}
		for _, d := range mlir.DiagnosticsOf(verify.Op(module), nil) {
			at, _ := d.Loc.Position()
			got = append(got, at.Line)
		}
		assert.Equal(t, want, got)
	}
}

func TestLongBlockIsCheckedWhole(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	const ops = 12_000
	module := functions(1, ops)
	adds := slices.Collect(mlir.All[*arith.AddIOp](module))
	var want, got []mlir.Location
	for i := 2; i < ops; i += 13 {
		op := adds[i].Op()
		want = append(want, op.Loc())
		if i%2 == 0 {
			op.SetOperand(0, op.Result(0))
		} else {
			op.SetProp("overflowFlags", mlir.UnitValue)
		}
	}
	for _, d := range mlir.DiagnosticsOf(verify.Op(module), nil) {
		got = append(got, d.Loc)
	}
	assert.Equal(t, want, got)
}

func TestFaultsThatTextCannotHave(t *testing.T) {
	for want, damage := range map[string]func(first, second *mlir.Op){
		"erased or never inserted": func(first, _ *mlir.Op) { first.Detach() },
		"isolated from above":      func(first, second *mlir.Op) { second.SetOperand(0, first.Parent().Next().Region(0).Args()[0]) },
		"has an invalid type":      func(_, second *mlir.Op) { second.Result(0).SetType(second.Context().ComplexType(mlir.None)) },
	} {
		module := functions(2, 2)
		first := module.Region(0).Entry().First().Region(0).Entry().First()
		damage(first, first.Next())
		assert.ErrorContains(t, verify.Op(module), want)
	}
}

func TestPanickingHookBecomesAnError(t *testing.T) {
	module := functions(1, 1)
	ctx := mlir.NewContext(funcs.Dialect, &mlir.Extension{Dialect: arith.Dialect, Attach: func(r *mlir.Registry) {
		mlir.Attach(r, arith.AddIDef, mlir.VerifyFunc(func(*mlir.Op) error { panic("oops") }))
	}})
	_, err := asm.Parse(ctx, "a.mlir", module.String())
	assert.ErrorContains(t, err, "a.mlir:3:10: error: 'arith.addi' op made its verifier panic: oops")
}

func BenchmarkVerify(b *testing.B) {
	const n, ops = 100, 1000
	module := functions(n, ops, mlir.SingleThreaded)
	for b.Loop() {
		require.NoError(b, verify.Op(module))
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/(n*ops), "ns/ir-op")
}
