package llvmir_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/internal/test/tooltest"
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
	ctx := mlir.NewContext(llvmir.Imported, mlir.Plugins(plugins),
		mlir.OnDiagnostic(func(d *mlir.Diagnostic) { warnings += d.Error() + "\n" }))
	module, err := llvmir.Import(ctx, "<stdin>", ir)
	require.NoError(t, err)
	return asm.PrintOptions{Locations: true}.String(module), warnings
}

// sharedWithUpstream has the discardable attributes that upstream's importer sets too.
const sharedWithUpstream = "dlti.dl_spec llvm.module_asm llvm.target_triple llvm.ident llvm.commandline llvm.dependent_libraries llvm.mmra"

// compareImport checks that, but for what gomlir keeps beside them, the ops are those of upstream.
func compareImport(t *testing.T, ir string) {
	t.Helper()
	want := oracle.Run(t, "mlir-translate", ir, "--import-llvm", "--mlir-print-debuginfo")
	ctx := mlir.NewContext(llvmir.Imported, mlir.OnDiagnostic(func(*mlir.Diagnostic) {}))
	module, err := llvmir.Import(ctx, "<stdin>", ir)
	require.NoError(t, err)
	if loc := module.Op().Loc(); loc.Metadata() != nil {
		module.Op().SetLoc(loc.Children()[0])
	}
	withoutNewHints := ctx.Replacer(func(a mlir.Attribute) mlir.Attribute {
		dict, ok := a.(*mlir.DictAttr)
		if !ok {
			return nil
		}
		for name := range strings.FieldsSeq("captures initializes writable dead_on_unwind dead_on_return nofpclass") {
			dict = ctx.DictWith(dict, "llvm."+name, nil)
		}
		return dict
	})
	for op := range module.Op().Walk() {
		for _, attr := range op.Attrs().Entries() {
			if !slices.Contains(strings.Fields(sharedWithUpstream), attr.Name) {
				op.SetAttr(attr.Name, nil)
			}
		}
		op.RewriteAttrs(withoutNewHints)
		if op.Def() == llvm.FuncDef {
			op.SetProp(mlir.ArgAttrsProp, ctx.DictsAttr(mlir.ListValue(op.Prop(mlir.ArgAttrsProp), mlir.Cast[*mlir.DictAttr])))
		}
	}
	assert.Equal(t, strings.TrimSpace(want), strings.TrimSpace(asm.PrintOptions{Locations: true}.String(module)))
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
			names = append(names, op.Def.Name)
			if !slices.Contains(strings.Fields(needsContext), name) {
				module += tooltest.LLVMExample(t, op.Def)
			}
		}
	}
	context, err := os.ReadFile("testdata/export/context.mlir")
	require.NoError(t, err)
	module += string(context)
	imported, err := llvmir.Import(mlir.NewContext(llvmir.Imported), "examples.ll", tooltest.Export(t, module))
	require.NoError(t, err)
	var found []string
	for op := range imported.Op().Walk() {
		found = append(found, op.Name())
	}
	assert.Subset(t, found, names)
	assert.NotContains(t, found, llvm.CallIntrinsicDef.Name)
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
	_, warnings := importText(t, `
define i1 @f(ptr %p, i8 %x) !dbg !1 {
  %c = icmp samesign eq i8 %x, 1
  call void @llvm.memcpy.p0.p0.i8(ptr %p, ptr %p, i8 %x, i1 false), !tbaa.struct !{}
  %n = tail call noundef i8 @llvm.ctpop.i8(i8 %x)
    #dbg_value(!DIArgList(), !DILocalVariable(scope: !1), !DIExpression(), !DILocation(scope: !1))
  ret i1 %c
}
!1 = distinct !DISubprogram(name: "f")
`)
	const heading = " that the llvm dialect has no place for, here first: "
	assert.Equal(t, "<stdin>:3:3: warning: dropped attributes and flags"+heading+
		"noundef on an intrinsic, samesign, tail on an intrinsic\n"+
		"<stdin>:4:69: warning: dropped metadata"+heading+"!tbaa.struct on call\n"+
		"<stdin>:6:5: warning: dropped debug info"+heading+"#dbg_value of other than one value\n", warnings)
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
	text, _ := importText(t, ir)
	assert.Contains(t, text, "flags = FwdDecl")
}

func TestImportErrors(t *testing.T) {
	inFunction := func(body string) string { return "define void @f(ptr %p) {\n" + body + "\nret void\n}" }
	for _, test := range []struct{ ir, want string }{
		{"BC\xc0\xde", "1:1: error: this is LLVM bitcode, and only text can be read: convert it with `llvm-dis"},
		{`target datalayout = "p:nonsense"`, "1:21: error: invalid data layout"},
		{`target triple = "kalimba-unknown-unknown"`, "1:17: error: no data layout is known for the architecture 'kalimba'"},
		{"declare cc 1000 void @f()", "cannot represent the calling convention cc1000"},
		{`declare void @f() "noinline"`, "a quoted attribute with the name of the keyword 'noinline'"},
		{"declare void @f(ptr cold)", "1:21: error: 'cold' is no attribute of an argument"},
		{"@g = global i8 0, !mine !0\n!0 = !{!1}\n!1 = !{!0}", "1:19: error: the llvm dialect cannot represent !mine with a cycle"},
		{inFunction("br label %a\na:\n%x = phi i8 [ 1, %0 ], !mine !{}"), "4:24: error: the llvm dialect cannot represent !mine on phi"},
		{"declare void @f()\n@g = global ptr no_cfi @f", "cannot represent 'no_cfi'"},
		{"@llvm.global_ctors = appending global [1 x i8] [i8 1]", "must be an array of entries"},
		{"!llvm.module.flags = !{!0}\n!0 = !{i32 9, !\"k\", i32 1}", "2:6: error: a module flag must be"},
		{inFunction("%a = add i8 %b, 1\n%b = add i8 1, 1"), "2:1: error: %b is used where its definition may not have run"},
		{inFunction("br label %a\na:\n%x = phi i8 [ 1, %a ]"), "4:1: error: this phi has no value for the predecessor"},
		{inFunction("%q = getelementptr {i8}, ptr %p, i32 0, i32 1"), "2:1: error:"},
		{inFunction("%n = add i32 1, 1\ncall void @llvm.prefetch.p0(ptr %p, i32 %n, i32 0, i32 0)"), "3:1: error: argument 2 must be a constant"},
		{inFunction("%x = add i8 1, 1\n%y = fadd i8 %x, %x"), "<stdin>:3:1: error:"},
		{inFunction("fence monotonic"), "<stdin>:2:1: error: 'llvm.fence' op"},
		{"declare !dbg !0 void @f()\n!0 = !DISubprogram(type: !1)\n!1 = !DISubroutineType(types: !{!1})",
			"3:6: error: this DISubroutineType contains itself"},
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
		f.Add(ir, irtest.SeedEdits)
	}
	f.Fuzz(func(t *testing.T, ir string, edits []byte) { checkAnyText(t, irtest.EditWords(ir, edits)) })
}

func TestImportChangedSamples(t *testing.T) {
	for name, ir := range importSamples(t) {
		random, edits := rand.NewChaCha8([32]byte{}), make([]byte, 4)
		for range 60 {
			_, _ = random.Read(edits)
			t.Run(fmt.Sprintf("%s:%x", name, edits), func(t *testing.T) { checkAnyText(t, irtest.EditWords(ir, edits)) })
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
