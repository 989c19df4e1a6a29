package llvmir_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/internal/fuzzwords"
	"github.com/gomlir/gomlir/internal/llvmtest"
	"github.com/gomlir/gomlir/internal/oracle"
	"github.com/gomlir/gomlir/mlir"
)

func ExampleImport() {
	module, err := llvmir.Import(mlir.NewContext(llvmir.Imported), "twice.ll", `
define i32 @twice(i32 %x) {
  %r = shl nsw i32 %x, 1
  ret i32 %r
}`)
	if err != nil {
		panic(err)
	}
	fmt.Println(module.Body().First())
	// Output:
	// llvm.func @twice(%arg0: i32) -> i32 {
	//   %0 = llvm.mlir.constant(1 : i32) : i32
	//   %1 = llvm.shl %arg0, %0 overflow<nsw> : i32
	//   llvm.return %1 : i32
	// }
}

// importText returns the imported module's text with its locations, and the warnings.
func importText(t testing.TB, ir string, plugins ...mlir.Plugin) (text, warnings string) {
	t.Helper()
	ctx := mlir.NewContext(llvmir.Imported, mlir.Plugins(plugins), mlir.OnDiagnostic(func(d *mlir.Diagnostic) { warnings += d.Error() + "\n" }))
	module, err := llvmir.Import(ctx, "<stdin>", ir)
	require.NoError(t, err)
	return asm.PrintOptions{Locations: true}.String(module), warnings
}

// factsOnLoads matches what gomlir keeps and upstream drops.
var factsOnLoads = regexp.MustCompile(`(llvm\.load .*alignment = \d+ : i64)(, llvm\.(noundef|nonnull|align = \d+ : i64|range = #llvm.constant_range<[^>]*>))+`)

func compareImport(t *testing.T, ir string) {
	t.Helper()
	want := oracle.Run(t, "mlir-translate", ir, "--import-llvm", "--mlir-print-debuginfo")
	got, _ := importText(t, ir)
	assert.Equal(t, strings.TrimSpace(want), strings.TrimSpace(factsOnLoads.ReplaceAllString(got, "$1")))
}

func importSamples(t testing.TB) map[string]string {
	paths, err := filepath.Glob("testdata/import/*.ll")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	samples := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		samples[filepath.Base(path)] = string(text)
	}
	return samples
}

func TestImportAsUpstream(t *testing.T) {
	for name, ir := range importSamples(t) {
		t.Run(name, func(t *testing.T) { compareImport(t, ir) })
	}
}

func TestImportWhatClangWrites(t *testing.T) {
	for _, flags := range []string{
		"lists.c -O0", "lists.c -O2", "lists.c -O0 -g", "lists.c -O2 -target aarch64-linux-gnu", "shapes.cpp -O0", "shapes.cpp -O2",
		"reduce.cl -O2 -cl-std=CL2.0 -target amdgcn-amd-amdhsa -nogpulib",
	} {
		t.Run(flags, func(t *testing.T) {
			compareImport(t, oracle.Run(t, "clang", "", strings.Fields("-S -emit-llvm -o - testdata/import/"+flags)...))
		})
	}
}

// Each intrinsic's example is exported, and must come back as that op.
func TestImportEveryIntrinsic(t *testing.T) {
	var module string
	var names []string
	for op := range llvm.Dialect.Defs.AllOps() {
		if name, ok := strings.CutPrefix(op.Def.Name, "llvm.intr."); ok && !strings.HasPrefix(name, "dbg.") {
			module += llvmtest.Example(t, op.Def)
			names = append(names, op.Def.Name)
		}
	}
	imported, err := llvmir.Import(mlir.NewContext(llvmir.Imported), "examples.ll", llvmtest.Export(t, module))
	require.NoError(t, err)
	functions := mlir.NewSymbolTable(imported)
	for _, name := range names {
		assert.Equal(t, name, functions.Lookup("example."+name).Region(0).Entry().Last().Prev().Name())
	}
	assert.Len(t, names, 201)
}

func TestImportIsTheSameOnOneGoroutine(t *testing.T) {
	for name, ir := range importSamples(t) {
		text, warnings := importText(t, ir)
		serialText, serialWarnings := importText(t, ir, mlir.SingleThreaded)
		assert.Equal(t, serialText, text, name)
		assert.Equal(t, serialWarnings, warnings, name)
	}
}

func TestImportKeepsWhatUpstreamLoses(t *testing.T) {
	text, warnings := importText(t, `
@shared = externally_initialized global i8 0
define i8 @f(ptr %p, <2 x float> %x, <2 x i32> %n, <vscale x 2 x i32> %s) !dbg !1 {
  %v = load i8, ptr %p, align 1, !noundef !{}, !range !{i8 0, i8 2}
  %w = call i8 @f(ptr %p, <2 x float> %x, <2 x i32> %n, <vscale x 2 x i32> splat (i32 3)) nobuiltin [ "tag"(i8 %v) ], !dbg !DILocation(scope: !1)
  %e = call <2 x float> @llvm.ldexp.v2f32.v2i32(<2 x float> %x, <2 x i32> %n)
  call void @llvm.dbg.value(metadata i8 %v, metadata !DILocalVariable(name: "v", scope: !1, type: !2), metadata !DIExpression()), !dbg !DILocation(scope: !1)
  br label %end, !llvm.loop !3
end:
  ret i8 %v
}
define void @0() {
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"wide", i64 4294967296}
!1 = distinct !DISubprogram(name: "f")
!2 = !DICompositeType(tag: DW_TAG_class_type, flags: DIFlagMultipleInheritance)
!3 = distinct !{!3, !{!"llvm.loop.vectorize.followup_all", !{!"llvm.loop.unroll.count", i32 4}}}
`)
	assert.Empty(t, warnings)
	for _, want := range []string{
		"externally_initialized", "llvm.noundef, llvm.range = #llvm.constant_range<i8, 0, 2>", "llvm.nobuiltin", `["tag"(`,
		"dense<3> : vector<[2]xi32>", `llvm.call_intrinsic "llvm.ldexp.v2f32.v2i32"`, "llvm.intr.dbg.value", "flags = MultipleInheritance>",
		"#llvm.loop_unroll<count = 4 : i32>", "@mlir.llvm.nameless_global_0", `"wide", 4294967296 : i64`,
	} {
		assert.Contains(t, text, want)
	}
}

func TestImportWarnsOfWhatItDrops(t *testing.T) {
	_, warnings := importText(t, `target datalayout = "v96:128"
@t = thread_local(initialexec) global i8 0
define i1 @f(ptr writable %p, i8 %x) !kernel_arg_name !{} !dbg !1 {
  %c = icmp samesign eq i8 %x, 1, !mine !{}
  call void @f(ptr %p, i8 %x) cold
  ret i1 %c
}
!named = !{!1}
!1 = distinct !DISubprogram(name: "f", flags: DIFlagPrototyped, retainedNodes: !{!DIEnumerator(name: "a", value: 1)})
`)
	const heading = " that the llvm dialect has no place for, here first: "
	assert.Equal(t, "<stdin>:2:1: warning: dropped attributes and flags"+heading+"cold on a call, samesign, thread_local(initialexec), writable\n"+
		"<stdin>:3:38: warning: dropped metadata"+heading+"!kernel_arg_name on a function, !mine on icmp, !named\n"+
		"<stdin>:9:6: warning: dropped debug info"+heading+"DISubprogram.flags, some of DIEnumerator\n"+
		"<stdin>:1:21: warning: dropped data layout entries"+heading+"v96:128\n", warnings)
}

func TestImportTypesThatAllReferToEachOther(t *testing.T) {
	const count = 17
	var members []string
	for i := range count {
		members = append(members, fmt.Sprint("!", i+1))
	}
	ir := "declare !dbg !0 void @f()\n!0 = !DISubprogram(scope: !1)\n"
	for _, member := range members {
		ir += member + " = distinct !DICompositeType(tag: DW_TAG_union_type, elements: !{" + strings.Join(members, ", ") + "})\n"
	}
	text, warnings := importText(t, ir)
	assert.Contains(t, text, "flags = FwdDecl")
	assert.Contains(t, warnings, "the members of types in too many cycles")
}

func TestImportErrors(t *testing.T) {
	inFunction := func(body string) string { return "define void @f(ptr %p) {\n" + body + "\nret void\n}" }
	for _, test := range []struct{ ir, want string }{
		{"BC\xc0\xde", "1:1: error: this is LLVM bitcode, and only text can be read: convert it with `llvm-dis"},
		{`target datalayout = "p:nonsense"`, "1:21: error: invalid data layout"},
		{"@g = external dllimport global i8", "1:1: error: the llvm dialect cannot represent 'dllimport'"},
		{"declare void @f(ptr swiftself)", "1:21: error: the llvm dialect cannot represent 'swiftself'"},
		{"declare amdgpu_ps void @f()", "cannot represent the calling convention amdgpu_ps"},
		{"declare void @f() prefix i8 1", "cannot represent prefix or prologue data"},
		{"declare void @f() addrspace(1)", "outside the data layout's program address space"},
		{"declare void @f()\n@g = global ptr no_cfi @f", "cannot represent 'no_cfi'"},
		{"@llvm.global_ctors = appending global [1 x i8] [i8 1]", "must be an array of entries"},
		{"!llvm.module.flags = !{!0}\n!0 = !{i32 9, !\"k\", i32 1}", "2:6: error: a module flag must be"},
		{inFunction(`callbr void asm "", ""() to label %a []` + "\na:"), "2:1: error: the llvm dialect cannot represent 'callbr'"},
		{inFunction("%a = ptrtoaddr ptr %p to i64"), "2:1: error: the llvm dialect cannot represent 'ptrtoaddr'"},
		{inFunction(`%r = call i64 @llvm.read_register.i64(metadata !{!"sp"})`), "2:1: error: the llvm dialect cannot represent an operand of type metadata"},
		{inFunction("%a = add i8 %b, 1\n%b = add i8 1, 1"), "2:1: error: %b is used where its definition may not have run"},
		{inFunction("br label %a\na:\n%x = phi i8 [ 1, %a ]"), "4:1: error: this phi has no value for the predecessor"},
		{inFunction("%q = getelementptr {i8}, ptr %p, i32 0, i32 1"), "2:1: error:"},
		{inFunction("%n = add i32 1, 1\ncall void @llvm.prefetch.p0(ptr %p, i32 %n, i32 0, i32 0)"), "3:1: error: argument 2 must be a constant"},
		{inFunction("%x = add i8 1, 1\n%y = fadd i8 %x, %x"), "<stdin>:3:1: error:"},
		{inFunction("fence monotonic"), "<stdin>:2:1: error: 'llvm.fence' op"},
		{"declare !dbg !0 void @f()\n!0 = !DISubprogram(type: !1)\n!1 = !DISubroutineType(types: !{!1})", "3:6: error: this DISubroutineType contains itself"},
	} {
		_, err := llvmir.Import(mlir.NewContext(llvmir.Imported), "<stdin>", test.ir)
		assert.ErrorContains(t, err, test.want, test.ir)
	}
}

func TestImportRenamesStructsThatTheContextHas(t *testing.T) {
	ctx := mlir.NewContext(llvmir.Imported)
	for _, test := range [][2]string{{"i8", `"s", (i8)`}, {"i16", `"s.1", (i16)`}, {"i8", `"s", (i8)`}} {
		module, err := llvmir.Import(ctx, "a.ll", "%s = type {"+test[0]+"}\n@g = external global %s")
		require.NoError(t, err)
		assert.Contains(t, module.Op().String(), test[1])
	}
}

func TestImportIntrinsicsOfAnotherDialect(t *testing.T) {
	def := &mlir.OpDef{
		Name: "target.sleep", Props: mlir.Props{{Name: "ticks", Is: mlir.Int32}},
		Traits: mlir.Traits{&llvm.Intrinsic{Name: "llvm.amdgcn.s.sleep", Args: []string{"ticks"}}},
	}
	target := &mlir.Dialect{Name: "target", Defs: &mlir.Definitions{Ops: []mlir.OpEntry{{Def: def}}}}
	module, err := llvmir.Import(mlir.NewContext(llvmir.Imported, target), "a.ll",
		"define void @f() {\ncall void @llvm.amdgcn.s.sleep(i32 2)\nret void\n}", target)
	require.NoError(t, err)
	assert.Contains(t, module.Op().String(), `"target.sleep"() <{ticks = 2 : i32}>`)
}

// checkAnyText checks that text gives a located error, or a module that reads back.
func checkAnyText(t *testing.T, ir string) {
	module, err := llvmir.Import(mlir.NewContext(llvmir.Imported, mlir.SingleThreaded), "fuzz.ll", ir)
	if err != nil {
		require.Regexp(t, `^fuzz\.ll:[1-9]\d*:\d+: error: `, err.Error())
		return
	}
	_, err = asm.Parse(mlir.NewContext(llvmir.Imported), "printed", asm.PrintOptions{Locations: true}.String(module))
	require.NoError(t, err)
}

func FuzzImport(f *testing.F) {
	for _, ir := range importSamples(f) {
		f.Add(ir, fuzzwords.Seed)
	}
	f.Fuzz(func(t *testing.T, ir string, edits []byte) { checkAnyText(t, fuzzwords.Edit(ir, edits)) })
}

func TestImportChangedSamples(t *testing.T) {
	for name, ir := range importSamples(t) {
		random, edits := rand.NewChaCha8([32]byte{}), make([]byte, 4)
		for range 60 {
			_, _ = random.Read(edits)
			t.Run(fmt.Sprintf("%s:%x", name, edits), func(t *testing.T) { checkAnyText(t, fuzzwords.Edit(ir, edits)) })
		}
	}
}

// BenchmarkImport reads the file that GOMLIR_BENCH_LL names, or else the samples.
func BenchmarkImport(b *testing.B) {
	samples := importSamples(b)
	if path := os.Getenv("GOMLIR_BENCH_LL"); path != "" {
		text, err := os.ReadFile(path)
		require.NoError(b, err)
		samples = map[string]string{filepath.Base(path): string(text)}
	}
	for name, ir := range samples {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(ir)))
			b.ReportAllocs()
			for b.Loop() {
				_, err := llvmir.Import(mlir.NewContext(llvmir.Imported), name, ir)
				require.NoError(b, err)
			}
		})
	}
}
