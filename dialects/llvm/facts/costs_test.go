package facts_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/cost/targets"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/facts"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlir"
)

func Example_costs() {
	ops, _ := asm.ParseFragment(mlir.NewContext(facts.Plugin), "in.mlir", `%r = llvm.fdiv %a, %b : f64`)
	model := cost.Model{Target: new(targets.GFX1100())}
	fmt.Println(model.Op(ops.Last().Last()))
	// Output: 38
}

// program has one function for each instruction and type, which it takes twice.
func program() string {
	var text strings.Builder
	n := 0
	add := func(elems, instructions string) {
		for elem := range strings.FieldsSeq(elems) {
			for _, t := range []string{elem, "<4 x " + elem + ">", "<16 x " + elem + ">"} {
				for instruction := range strings.SplitSeq(instructions, ";") {
					n++
					fmt.Fprintf(&text, "define void @f%d(%s %%a, %[2]s %%b, ptr %%p, i64 %%i) {\n%s\nret void\n}\n", n,
						t, strings.ReplaceAll(instruction, "T", t))
				}
			}
		}
	}
	add("i8 i16 i32 i64", "mul T %a, %b;ashr T %a, %b;urem T %a, %b;icmp ule T %a, %b;call T @llvm.ctpop(T %a);call T @llvm.umax(T %a, T %b)")
	add("half float double", "fsub T %a, %b;fdiv afn T %a, %b;fcmp olt T %a, %b;call T @llvm.cos(T %a);call T @llvm.fma(T %a, T %b, T %b)")
	add("i32 double",
		"load T, ptr %p;store T %a, ptr %p;getelementptr T, ptr %p, i64 %i;getelementptr T, ptr %p, i64 2;call void @callee(T %a)")
	return text.String() + "declare void @callee(...)\n"
}

func TestThroughputIsLLVMs(t *testing.T) {
	firstCost := regexp.MustCompile(`for function '\w+':\n.*?cost of (\d+) for instruction: (.*)`)
	for _, target := range targets.All() {
		triple := "amdgcn-amd-amdhsa"
		if !target.DivergentBranches {
			triple = "x86_64-unknown-linux-gnu"
		}
		source := fmt.Sprintf("target triple = %q\n%s", triple, program())
		_, report, err := oracle.Try(t, "opt", source, "-mcpu="+target.Name, "-passes=print<cost-model>", "-disable-output")
		require.NoError(t, err, report)
		want := firstCost.FindAllStringSubmatch(report, -1)

		model := cost.Model{Target: &target}
		for fn := range mlir.All[*llvm.FuncOp](irtest.Parse(oracle.Run(t, "mlir-translate", source, "--import-llvm"), facts.Plugin).Root) {
			if !fn.Op().Region(0).Empty() {
				assert.Equal(t, want[0][1], model.Op(fn.Op().Region(0).Entry().Last().Prev()).String(), "%s: %s", target.Name, want[0][2])
				want = want[1:]
			}
		}
		assert.Empty(t, want)
	}
}
