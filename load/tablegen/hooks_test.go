package tablegen_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/asm/bytecode"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/load/tablegen"
	"github.com/gomlir/gomlir/mlir"
)

const hookedOps = `include "mlir/IR/OpBase.td"
def My : Dialect { let name = "my"; }
class MyOp<string name, dag args, string format> : Op<My, name> { let arguments = args; let assemblyFormat = format; }
def My_ShiftOp : MyOp<"shift", (ins I32:$x, I64Attr:$by), "$x custom<Amount>($by) attr-dict"> {
  let results = (outs I32);
  let hasVerifier = 1;
  let hasFolder = 1;
}
def My_StopOp : Op<My, "stop"> { let hasCustomAssemblyFormat = 1; }
def My_TileOp : MyOp<"tile", (ins Variadic<Index>:$v, DenseI64ArrayAttr:$n, DenseBoolArrayAttr:$s),
  "custom<DynamicIndexList>($v, $n, $s) attr-dict">;
def My_AtOp : MyOp<"at", (ins Variadic<Index>:$v, OptionalAttr<DenseI64ArrayAttr>:$n),
  "` + "``" + ` custom<OptionalDynamicIndexList>($v, $n) attr-dict">;
def My_GridOp : MyOp<"grid", (ins DenseI64ArrayAttr:$shape), "custom<DimensionList>($shape) attr-dict">;
def My_OtherOp : MyOp<"other", (ins StrAttr:$shape), "custom<DimensionList>($shape) attr-dict">;
def My_SemiOp : MyOp<"semi", (ins AnyType:$x), "$x attr-dict ` + "`:`" + ` custom<SemiFunctionType>(type($x), type($r))"> {
  let results = (outs Variadic<AnyType>:$r);
}`

func shiftHooks() tablegen.Hooks {
	hooks := tablegen.Hooks{
		Directives: map[string]asm.Directive{"Amount": {
			Parse: func(p *asm.Parser, params []asm.Param) {
				p.Expect("by")
				params[0].Attr = p.Context().IntAttr(mlir.I64, p.Int())
			},
			Print: func(p *asm.Printer, params []asm.Param) {
				p.Text("by ")
				p.Int(mlir.IntValue(params[0].Attr))
			},
		}},
		Verifiers: map[string]mlir.VerifyFunc{"my.shift": func(op *mlir.Op) error {
			if mlir.IntValue(op.Prop("by")) >= 32 {
				return errors.New("shifts too far")
			}
			return nil
		}},
	}
	hooks.Folds = map[string]mlir.FoldFunc{"my.shift": func(op *mlir.Op, _ []mlir.Attribute) mlir.FoldResult {
		if mlir.IntValue(op.Prop("by")) == 0 {
			return op.Operand(0)
		}
		return nil
	}}
	hooks.Syntax = map[string]asm.OpSyntax{"my.stop": {
		Parse: func(p *asm.Parser) { p.Expect("now") },
		Print: func(p *asm.Printer, _ *mlir.Op) { p.Text(" now") },
	}}
	return hooks
}

func TestHooksFillGaps(t *testing.T) {
	file, hooks := tablegen.File{Name: "my.json", JSON: oracle.TableGen(t, hookedOps)}, shiftHooks()
	set, err := hooks.Load(mlir.NewContext(), file)
	require.NoError(t, err)
	ctx := mlir.NewContext(set.Dialects[0], mlir.AllowUnregistered)
	assert.Equal(t, []tablegen.Gap{{Name: "my.other", What: "its syntax, for custom<DimensionList>"}}, set.Gaps)

	const program = `module {
  %0:2 = "x.values"() : () -> (i32, index)
  %1 = my.shift %0#0 by 0
  my.stop now
  my.tile [[%0#1], 2, [4], %0#1]
  my.at
  my.at[3, %0#1]
  my.grid 2x?x3
  my.grid []
  my.semi %1 : i32
  %2:2 = my.semi %1 : (i32) -> (i1, f32)
}`
	module, err := asm.Parse(ctx, "in", program)
	require.NoError(t, err)
	assert.Equal(t, program, module.String())
	shift := module.Region(0).Entry().First().Next()
	assert.Equal(t, mlir.FoldResult(shift.Operand(0)), mlir.Fold(shift, []mlir.Attribute{nil}))
	_, err = asm.Parse(ctx, "in", strings.Replace(program, "by 0", "by 32", 1))
	assert.ErrorContains(t, err, "in:3:8: error: 'my.shift' op shifts too far")

	without, err := tablegen.Load(mlir.NewContext(), file)
	require.NoError(t, err)
	assert.Len(t, without.Gaps, 5)
	hooks.Folds["my.shitf"] = hooks.Folds["my.shift"]
	_, err = hooks.Load(mlir.NewContext(), file)
	assert.Regexp(t, "a hook is for the op my.shitf, which the files do not have.*my.shift", err)
}

// The figures are those of docs/loading.md.
func TestDialectsThatBuildOnLLVM(t *testing.T) {
	for _, d := range []struct {
		name, file  string
		ops, custom int
	}{{"nvvm", "LLVMIR/NVVMOps", 185, 181}, {"omp", "OpenMP/OpenMPOps", 54, 26}} {
		t.Run(d.name, func(t *testing.T) {
			t.Parallel()
			dump := oracle.TableGen(t, `include "mlir/Dialect/`+d.file+`.td"`)
			set, err := tablegen.Load(mlir.NewContext(llvm.Dialect), tablegen.File{Name: "test.json", JSON: dump})
			require.NoError(t, err)
			plugins := mlir.Plugins{llvm.Dialect}
			for _, each := range set.Dialects {
				plugins = append(plugins, each)
			}
			ctx, ops, custom := mlir.NewContext(plugins), 0, 0
			for info := range ctx.Dialect(d.name).Ops() {
				ops++
				if info.Def().Format != "" {
					custom++
				}
			}
			assert.Equal(t, [2]int{d.ops, d.custom}, [2]int{ops, custom})

			text := oracle.Run(t, "mlir-opt", llvmPrograms[d.name])
			module, err := asm.Parse(ctx, "<stdin>", oracle.Run(t, "mlir-opt", text, "--mlir-print-op-generic"))
			require.NoError(t, err)
			assert.Equal(t, text, oracle.Run(t, "mlir-opt", module.String()))
			assert.NotRegexp(t, `"nvvm\.|"omp\.cancel`, module.String())
			_, err = asm.Parse(ctx, "printed", module.String())
			require.NoError(t, err)
			back, err := bytecode.Read(ctx, "in", oracle.Run(t, "mlir-opt", text, "--emit-bytecode"))
			require.NoError(t, err)
			assert.Equal(t, module.String(), back.String())
			var file strings.Builder
			require.NoError(t, bytecode.Write(&file, back))
			assert.Equal(t, text, oracle.Run(t, "mlir-opt", file.String()))
		})
	}
}

var llvmPrograms = map[string]string{
	"nvvm": `llvm.func @f(%generic: !llvm.ptr, %shared: !llvm.ptr<3>, %size: i32, %answer: i128) {
  nvvm.fence.proxy.acquire #nvvm.mem_scope<cta> %generic, %size
  nvvm.clusterlaunchcontrol.try.cancel %shared, %shared
  %0 = nvvm.clusterlaunchcontrol.query.cancel query = is_canceled, %answer : i1
  llvm.return
}`,
	"omp": `llvm.func @f() {
  omp.barrier
  omp.parallel {
    omp.cancellation_point cancellation_construct_type(parallel)
    omp.terminator
  }
  llvm.return
}`,
}
