package passes_test

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/linalg/eval"
	"github.com/gomlir/gomlir/dialects/linalg/passes"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

func TestPasses(t *testing.T) { tooltest.RunPasses(t, "testdata/*.mlir") }

// exampleOf returns a module whose function @f runs an op's example and returns its output.
func exampleOf(t *testing.T, def *mlir.OpDef, onMemRefs bool) *mlir.Op {
	text := def.Example
	if onMemRefs {
		text = strings.ReplaceAll(regexp.MustCompile(`^%r = | -> tensor<\w*>$`).ReplaceAllString(text, ""), "tensor<", "memref<")
	}
	ctx := mlir.NewContext(standard.Plugins())
	body, err := asm.ParseFragment(ctx, def.Name, text)
	require.NoError(t, err)
	op := body.Entry().Last()
	output := cmp.Or(mlir.First(op.Results()), op.Operand(len(op.Operands())-1))
	b := mlir.NewBuilder(ctx)
	module := mlir.NewModule(b).Op()
	funcs.Return(b.At(mlir.After(op)), []*mlir.Value{output})
	signature := ctx.FunctionType(mlir.TypesOf(body.Args()), []mlir.Type{output.Type()})
	funcs.Func(b.At(mlir.AtEnd(module.Region(0).Entry())), "f", signature).Body().TakeBlocks(body, nil)
	return module
}

// run calls @f with small numbers that differ from place to place.
func run(t *testing.T, module *mlir.Op) string {
	count := 0
	var literal func(shape []int64, elem mlir.Type) string
	literal = func(shape []int64, elem mlir.Type) string {
		if len(shape) == 0 {
			count++
			if elem == mlir.I1 {
				return strconv.FormatBool(count%2 == 0)
			}
			return strconv.Itoa(1 + count*count%11)
		}
		parts := make([]string, shape[0])
		for i := range parts {
			parts[i] = literal(shape[1:], elem)
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	args := []string{"run", "-e", "f", "-"}
	for _, arg := range mlir.NewSymbolTable(module).Lookup("f").Region(0).Args() {
		text := literal(linalg.Shape(arg), linalg.ElemType(arg))
		if linalg.Rank(arg) == 0 && linalg.ElemType(arg) != arg.Type() {
			text = "dense<" + text + ".0>"
		}
		args = append(args, text)
	}
	var out strings.Builder
	streams := tool.Streams{Stdin: strings.NewReader(asm.PrintOptions{}.String(module)), Stdout: &out, Stderr: &out}
	require.Zero(t, gomlir.Run(t.Context(), streams, args...), "%s\n%s", &out, module)
	return out.String()
}

var gomlir = standard.New("gomlir")

func TestEveryOpKeepsItsMeaning(t *testing.T) {
	for i, def := range linalg.StructuredDefs() {
		t.Run(def.Name, func(t *testing.T) {
			module := exampleOf(t, def, false)
			want := run(t, module)
			require.NoError(t, pass.Apply(module, passes.Generalize))
			assert.Equal(t, want, run(t, module))
			require.NoError(t, pass.Apply(module, passes.Specialize))
			assert.Equal(t, want, run(t, module))
			if linalg.RowOf(def) != nil && def != linalg.Def("fill_rng_2d") {
				assert.NotContains(t, module.String(), "linalg.generic")
			}

			module = exampleOf(t, def, true)
			want = run(t, module)
			require.NoError(t, pass.Apply(module, []*pass.Pass{passes.ToLoops, passes.ToAffineLoops, passes.ToParallelLoops}[i%3]))
			assert.NotContains(t, module.String(), "linalg.")
			assert.Equal(t, want, run(t, module))
		})
	}
}

// An op of another dialect needs only a row to get syntax, rules, semantics and every pass.
func Example() {
	distance := linalg.Function{Float: opcode.FAbs}.Of(linalg.Function{Float: opcode.FSub}.Of(linalg.Operand(0), linalg.Operand(1)))
	def := linalg.Row{
		Name: "demo.distances", Doc: "adds the city-block distance between each two rows.",
		Loops: "ijk", Maps: "i k, j k -> i j",
		Body: linalg.Function{Float: opcode.FAdd}.Of(linalg.Operand(2), distance),
	}.Def()
	demo := &mlir.Dialect{
		Name: "demo", Requires: []*mlir.Dialect{linalg.Dialect},
		Defs: &mlir.Definitions{Syntax: asm.Syntax, Ops: []mlir.OpEntry{{Def: def}}},
		Attach: func(r *mlir.Registry) {
			linalg.Attach(r, def)
			eval.Attach(r, def)
		},
	}

	module, err := asm.Parse(mlir.NewContext(standard.Plugins(), demo), "example.mlir", `
		func.func @f(%points: memref<2x2xf32>, %table: memref<2x2xf32>) -> memref<2x2xf32> {
		  demo.distances ins(%points, %points : memref<2x2xf32>, memref<2x2xf32>) outs(%table : memref<2x2xf32>)
		  return %table : memref<2x2xf32>
		}`)
	if err != nil {
		panic(err)
	}
	fmt.Println(interp.New(module).Call("f", [][]float32{{0, 0}, {3, 4}}, [][]float32{{0, 0}, {0, 0}}))
	fmt.Println(pass.Apply(module, passes.ToLoops), strings.Count(module.String(), "scf.for"))
	// Output:
	// [[[0.0, 7.0], [7.0, 0.0]]] <nil>
	// <nil> 3
}
