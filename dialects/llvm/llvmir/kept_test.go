package llvmir_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/mlir"
)

// through takes LLVM IR to the text of the dialect and back.
func through(t *testing.T, ir string) (exported, warnings string) {
	t.Helper()
	text, warnings := importText(t, ir)
	return tooltest.Export(t, text), warnings
}

// requireValid checks that LLVM accepts a module with its debug info.
func requireValid(t *testing.T, ir string) {
	t.Helper()
	_, messages, err := oracle.Try(t, "opt", ir, "-passes=verify", "-disable-output")
	require.NoError(t, err, messages)
	require.Empty(t, messages)
}

func TestAllThatBindsIsKept(t *testing.T) {
	paths, err := filepath.Glob("testdata/kept/*.ll")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			ir, err := os.ReadFile(path)
			require.NoError(t, err)
			exported, warnings := through(t, string(ir))
			assert.Empty(t, warnings)
			want := "source_filename = \"LLVMDialectModule\"\n" + string(ir)
			if !strings.Contains(want, "Debug Info Version") {
				want += "!llvm.module.flags = !{!99}\n!99 = !{i32 2, !\"Debug Info Version\", i32 3}\n"
			}
			tooltest.AssertSameIR(t, want, exported)
		})
	}
}

func TestUpstreamReadsWhatIsKept(t *testing.T) {
	ir, err := os.ReadFile("testdata/kept/symbols.ll")
	require.NoError(t, err)
	text, _ := importText(t, string(ir))
	assert.Contains(t, tooltest.Export(t, oracle.Run(t, "mlir-opt", text)), "!absolute_symbol")
}

func TestLayoutDecidesOffsets(t *testing.T) {
	for _, test := range []struct{ header, field, want string }{
		{`target triple = "x86_64-unknown-linux-gnu"`, "i64", "8"},
		{`target triple = "i686-unknown-linux-gnu"`, "double", "4"},
		{`target triple = "armv7-unknown-linux-gnueabihf"`, "<4 x i32>", "8"},
		{`target datalayout = "v128:32"`, "<4 x i32>", "4"},
		{`target datalayout = "a:64"`, "{ i8 }", "8"},
		{`target datalayout = "i32:8-i32:16"`, "i32", "2"},
	} {
		exported, _ := through(t, test.header+"\ndefine i32 @f() {\n%p = getelementptr { i8, "+test.field+" }, ptr null, i32 0, i32 1\n"+
			"%n = ptrtoint ptr %p to i32\nret i32 %n\n}")
		assert.Contains(t, oracle.Run(t, "opt", exported, "-S", "-passes=instcombine"), "ret i32 "+test.want+"\n", test.header)
	}
}

func TestOmittedAlignmentsAreLLVMs(t *testing.T) {
	exported, _ := through(t, `target datalayout = "v128:64-a:0:32"
define void @f(ptr %p) {
  %bits = load <8 x i1>, ptr %p
  %lanes = load <4 x i32>, ptr %p
  %record = alloca { i8 }
  ret void
}`)
	assert.Equal(t, []string{"align 1", "align 8", "align 4"}, regexp.MustCompile(`align \d+`).FindAllString(exported, -1))
}

func TestNoTargetStaysWithoutLayout(t *testing.T) {
	exported, _ := through(t, "@g = global i8 0")
	assert.NotContains(t, exported, "datalayout")
}

func TestAssemblyThatStatesNoEffectsKeepsThem(t *testing.T) {
	module, err := llvmir.Import(mlir.NewContext(llvmir.Imported), "a.ll", `
define void @f() {
  call void asm "movl $$7, x", ""()
  call void asm "nop", ""() memory(none)
  ret void
}`)
	require.NoError(t, err)
	first := module.Body().First().Region(0).Entry().First()
	assert.False(t, mlir.IsRemovable(first))
	assert.True(t, mlir.IsRemovable(first.Next()))
}

func TestStrictCallOfAnIntrinsicIsNoPureOp(t *testing.T) {
	module, err := llvmir.Import(mlir.NewContext(llvmir.Imported), "a.ll", `
define double @f(double %x) strictfp {
  %r = call double @llvm.rint.f64(double %x) strictfp
  ret double %r
}`)
	require.NoError(t, err)
	assert.False(t, mlir.IsEffectFree(module.Body().First().Region(0).Entry().First()))
}

func TestAsmGotoPassesItsResult(t *testing.T) {
	exported, _ := through(t, `target triple = "x86_64-unknown-linux-gnu"
define i32 @f() {
  %y = callbr i32 asm sideeffect "movl $$7, $0; jmp ${1:l}", "=r,!i"() to label %next [label %end]
next:
  br label %end
end:
  %r = phi i32 [ 1, %next ], [ %y, %0 ]
  ret i32 %r
}`)
	requireValid(t, exported)
	assert.Regexp(t, `(?s)(%v1) = callbr .* to label %bb1 \[label %bb2\].*phi i32 \[ 1, %bb1 \], \[ %v1, %bb2 \]`, exported)
}

func TestScalableVectorIsNotFoldedLaneByLane(t *testing.T) {
	exported, _ := through(t, `define <vscale x 4 x float> @f() {
  %v = insertelement <vscale x 4 x float> splat (float 1.0), float 2.0, i32 0
  ret <vscale x 4 x float> %v
}`)
	requireValid(t, exported)
}

var dwarfFact = regexp.MustCompile(`DW_TAG_\w+|DW_AT_(name|const_value|bit_size|decl_line|virtuality|accessibility|linkage_name)\s.*`)

func dwarfFacts(t *testing.T, ir string) []string {
	object := oracle.Run(t, "llc", ir, "-O0", "-filetype=obj")
	return slices.Sorted(slices.Values(dwarfFact.FindAllString(oracle.Run(t, "llvm-dwarfdump", object, "-"), -1)))
}

func compileClasses(t *testing.T, level string) string {
	return oracle.Run(t, "clang", "", "-S", "-emit-llvm", "-g", "-target", "x86_64-linux-gnu", level, "-o", "-", "testdata/kept/classes.cpp")
}

func TestDebugInfoOfCxxIsIntact(t *testing.T) {
	for _, level := range []string{"-O0", "-O2"} {
		t.Run(level, func(t *testing.T) {
			ir := compileClasses(t, level)
			exported, _ := through(t, ir)
			requireValid(t, exported)
			assert.Equal(t, dwarfFacts(t, ir), dwarfFacts(t, exported))
		})
	}
}

// Without the original nodes, as in a file from MLIR 22, the attributes alone must still make debug info that LLVM keeps.
func TestDebugInfoFromAttributesIsValid(t *testing.T) {
	ir := compileClasses(t, "-O0")
	module, err := llvmir.Import(mlir.NewContext(llvmir.Imported, mlir.OnDiagnostic(func(*mlir.Diagnostic) {})), "a.ll", ir)
	require.NoError(t, err)
	module.Op().SetLoc(mlir.Location{})
	exported := tooltest.Export(t, asm.PrintOptions{Locations: true}.String(module))
	requireValid(t, exported)
	assert.Contains(t, dwarfFacts(t, exported), "DW_AT_name\t(\"sides\")")
}

const withDebugInfo = `
@g = global i32 0, !dbg !7
define void @f(i32 %x) !dbg !3 {
    #dbg_value(i32 1, !5, !DIExpression(), !6)
  call void @f(i32 %x), !dbg !6
    #dbg_value(i32 2, !5, !DIExpression(), !6)
  call void @f(i32 %x), !dbg !6
    #dbg_value(!DIArgList(i32 %x, i32 %x), !5, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !6)
  ret void, !dbg !6
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug, globals: !{!7})
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = !DILocalVariable(name: "local", scope: !3, type: !4)
!6 = !DILocation(line: 1, scope: !3)
!7 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression())
!8 = distinct !DIGlobalVariable(name: "global", scope: !0, file: !1, type: !4, isDefinition: true)
`

func TestValuesOfVariablesStayInPlace(t *testing.T) {
	exported, _ := through(t, withDebugInfo)
	assert.Regexp(t, `#dbg_value\(i32 1.*\n.*call.*\n.*#dbg_value\(i32 2.*\n.*call.*\n.*#dbg_value\(i1 poison`, exported)
}

func TestChangedDebugAttributesOverrideTheirOrigins(t *testing.T) {
	text, _ := importText(t, withDebugInfo)
	changed := strings.NewReplacer(`name = "local"`, `name = "renamed"`, `name = "global"`, `name = "moved"`)
	before, after, _ := strings.Cut(text, "llvm.debug_origins = [")
	list, rest, _ := strings.Cut(after, "]")
	// A pass leaves the list as it is. Here the aliases change with the ops, so other attributes take their places in it.
	list = regexp.MustCompile(`#di_(local|global)_variable\w*`).ReplaceAllString(list, "unit")
	exported := tooltest.Export(t, changed.Replace(before)+"llvm.debug_origins = ["+list+"]"+rest)
	requireValid(t, exported)
	facts := dwarfFacts(t, exported)
	assert.Contains(t, exported, `"renamed"`)
	assert.Contains(t, facts, "DW_AT_name\t(\"moved\")")
}
