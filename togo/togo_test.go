package togo_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/lower/coretogo"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/togo"
)

func binary(name string, traits ...mlir.Trait) *mlir.OpDef {
	return &mlir.OpDef{
		Name: name, Operands: mlir.Fields{{Name: "x"}, {Name: "y"}}, Results: mlir.Fields{{Name: "z"}},
		Traits: append(mlir.Traits{mlir.Pure, mlir.SameTypes}, traits...), Format: "$x `,` $y attr-dict `:` type($z)",
	}
}

var (
	hypotDef = binary("toy.hypot")
	toy      = &mlir.Dialect{Name: "toy", Defs: &mlir.Definitions{Ops: []mlir.OpEntry{
		{Def: hypotDef}, {Def: binary("toy.unknown")}, {Def: binary("toy.larger", opcode.SMax)},
		{Def: binary("toy.gap", opcode.Expands(func(_ *mlir.Op, x []*opcode.Term) *opcode.Term {
			return x[0].Apply(opcode.FSub, x[1]).Apply(opcode.FAbs)
		}))},
	}}}
	toyInGo = &mlir.Extension{Dialect: toy, Attach: func(r *mlir.Registry) {
		togo.Define(r, func(p *togo.Printer, op *mlir.Op) {
			p.Let(op.Result(0), "%s.Hypot(%s)", p.Import("math"), op.Operands())
		}, hypotDef)
	}}
)

func printed(options togo.Options, file, text string) (string, error) {
	ctx := mlir.NewContext(toyInGo, math.Dialect, coretogo.Func, coretogo.Arith, coretogo.CF, coretogo.SCF, coretogo.MemRef, coretogo.Enzyme)
	module, err := togo.Parse(ctx, file, text)
	if err != nil {
		return "", err
	}
	options.Package = "p"
	source, err := options.Print(module)
	return string(source), err
}

// check parses and type-checks files that import nothing.
func check(t *testing.T, sources ...string) (*token.FileSet, []*ast.File) {
	t.Helper()
	set, files := token.NewFileSet(), []*ast.File{}
	for _, source := range sources {
		file, err := parser.ParseFile(set, "p.go", source, 0)
		require.NoError(t, err)
		files = append(files, file)
	}
	_, err := new(types.Config).Check("p", set, files, nil)
	require.NoError(t, err, "%s", sources)
	return set, files
}

func TestUnknownOpIsAnErrorAtItsPlace(t *testing.T) {
	_, err := printed(togo.Options{}, "in.mlir", "func.func @f(%x: i8) -> i8 {\n %y = toy.unknown %x, %x : i8\n return %y : i8 }")
	assert.ErrorContains(t, err, "in.mlir:2:7: error: 'toy.unknown' op cannot be printed as Go")
}

func TestNamesFitTheirPackage(t *testing.T) {
	const text = `
		func.func private @len(%func: i32, %int32: i32, %mine: i32) -> i32 {
		  %max = toy.larger %func, %int32 : i32
		  %range = arith.floordivsi %max, %max : i32
		  return %range : i32
		}
		func.func @"a b\0A*/"(%x: i32) -> i32 {
		  %yes = arith.cmpi eq, %x, %x : i32
		  cf.assert %yes, "\"\0A//line x:1\01"
		  %y = call @len(%x, %x, %x) : (i32, i32, i32) -> i32
		  return %y : i32
		}
		func.func private @a_b() { return }
		func.func private @"1"() { return }
		func.func private @"ǁ0"() { return }
		func.func private @far(%x: i32) -> i32 {
		  call @"ǁ0"() : () -> () loc("far":4000000000:1)
		  return %x : i32
		}
		func.func private @init() { return }`
	taken := func(name string) bool { return slices.Contains([]string{"floorDiv", "mine", "AB"}, name) }
	first, err := printed(togo.Options{Taken: taken}, "odd\nname:12", text)
	require.NoError(t, err)
	alsoFirst := func(name string) bool { return taken(name) || name == "AB2" }
	second, err := printed(togo.Options{Prefix: "other", Taken: alsoFirst}, "in.mlir", text)
	require.NoError(t, err)
	check(t, first, second, "package p; var floorDiv, mine, AB int")
}

// Go refuses these operations on constants, although they may never run.
// On amd64, math.Exp(709.5) is infinite.
func TestPackageMathOnlyOnRequest(t *testing.T) {
	const text = `func.func @f(%x: f64) -> f64 {
	  %y = math.exp %x : f64
	  return %y : f64 }`
	for want, options := range map[string]togo.Options{"return exactExp(x)": {}, "return math.Exp(x)": {QuickMath: true}} {
		source, err := printed(options, "in.mlir", text)
		require.NoError(t, err)
		assert.Contains(t, source, want)
	}
}

func TestUndefinedConstantsCompile(t *testing.T) {
	source, err := printed(togo.Options{}, "in.mlir", `
		func.func @f(%x: i8, %m: memref<4xi8>) -> (i8, i8, i8, i8, i8, memref<?xi8>) {
		  %zero = arith.constant 0 : i8
		  %most = arith.constant 127 : i8
		  %before = arith.constant -1 : index
		  %a = arith.divsi %x, %zero : i8
		  %b = arith.remui %most, %zero : i8
		  %c = arith.shli %most, %most : i8
		  %d = arith.addi %most, %most : i8
		  %e = memref.load %m[%before] : memref<4xi8>
		  %f = memref.alloc(%before) : memref<?xi8>
		  return %a, %b, %c, %d, %e, %f : i8, i8, i8, i8, i8, memref<?xi8>
		}`)
	require.NoError(t, err)
	check(t, source)
}

func TestLoadStaysBeforeStore(t *testing.T) {
	source, err := printed(togo.Options{NoLines: true}, "in.mlir", `
		func.func @swap(%m: memref<i8>, %x: i8) -> i8 {
		  %old = memref.load %m[] : memref<i8>
		  memref.store %x, %m[] : memref<i8>
		  return %old : i8
		}`)
	require.NoError(t, err)
	assert.Contains(t, source, "old := m[0]\n\tm[0] = x\n\treturn old\n")
}

func TestLinesLeadBack(t *testing.T) {
	source, err := printed(togo.Options{}, "in.mlir", `func.func @f(%m: memref<i8>, %x: i8, %c: i1) {
		  memref.store %x, %m[] : memref<i8>
		  memref.store %x, %m[] : memref<i8>

		  scf.if %c {

		    memref.store %x, %m[] : memref<i8>
		  }
		  memref.store %x, %m[] : memref<i8>
		  return
		}`)
	require.NoError(t, err)
	set, files := check(t, source)
	var places []string
	for node := range ast.Preorder(files[0]) {
		if _, ok := node.(*ast.AssignStmt); ok {
			places = append(places, set.Position(node.Pos()).String())
		}
	}
	assert.Equal(t, []string{"in.mlir:2", "in.mlir:3", "in.mlir:7", "in.mlir:9"}, places)
}

// Of the three ops, one has a hook, one an opcode and one an expansion.
func Example() {
	source, err := printed(togo.Options{NoLines: true}, "example.mlir", `
		func.func @measure(%x: f64, %y: f64, %i: i32, %j: i32) -> (f64, i32) {
		  %gap = toy.gap %x, %y : f64
		  %length = toy.hypot %gap, %y : f64
		  %k = toy.larger %i, %j : i32
		  return %length, %k : f64, i32
		}`)
	if err != nil {
		panic(err)
	}
	fmt.Print(source)
	// Output:
	// // Code generated by gomlir. DO NOT EDIT.
	//
	// package p
	//
	// import "math"
	//
	// // Measure is @measure.
	// func Measure(x float64, y float64, i int32, j int32) (float64, int32) {
	// 	return math.Hypot(math.Abs(x-y), y), max(i, j)
	// }
}
