package bytecode_test

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/asm/bytecode"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/internal/test/sample"
	"github.com/gomlir/gomlir/mlir"
)

func newContext(plugins ...mlir.Plugin) *mlir.Context {
	return mlir.NewContext(funcs.Dialect, llvm.Dialect, affine.Dialect, scf.Dialect, mlir.AllowUnregistered, mlir.Plugins(plugins))
}

func parse(t testing.TB, text string, plugins ...mlir.Plugin) *mlir.Op {
	root, err := asm.Parse(newContext(plugins...), "<stdin>", text)
	require.NoError(t, err)
	return root
}

func encode(t testing.TB, root *mlir.Op, version int) string {
	var file strings.Builder
	require.NoError(t, bytecode.WriteVersion(&file, root, version))
	return file.String()
}

func decode(t testing.TB, data string, plugins ...mlir.Plugin) *mlir.Op {
	root, err := bytecode.Read(newContext(plugins...), "in.mlirbc", data)
	require.NoError(t, err)
	return root
}

func textOf(root *mlir.Op) string {
	return asm.PrintOptions{Generic: true, Locations: true}.String(root)
}

func samples(t testing.TB) (texts []string) {
	for _, name := range []string{"builtin", "dialects"} {
		text, err := os.ReadFile("testdata/" + name + ".mlir")
		require.NoError(t, err)
		texts = append(texts, string(text))
	}
	return texts
}

func TestEveryVersionReadsBack(t *testing.T) {
	for _, text := range append(samples(t), manyFunctions(1500)) {
		root := parse(t, text)
		want := textOf(root)
		for version := range bytecode.Newest + 1 {
			assert.True(t, want == textOf(decode(t, encode(t, root, version))), "version %d of %.40s", version, text)
		}
	}
}

func TestOutputDoesNotDependOnThreads(t *testing.T) {
	text := manyFunctions(200)
	assert.True(t, encode(t, parse(t, text), bytecode.Newest) == encode(t, parse(t, text, mlir.SingleThreaded), bytecode.Newest))
}

// manyFunctions is large enough to be read on several goroutines.
func manyFunctions(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, `llvm.func @f%d(%%p: !llvm.ptr, %%a: i32) -> i32 {
  %%k = llvm.mlir.constant(%[1]d : i32) : i32
  %%x = llvm.load %%p {alignment = 4 : i64} : !llvm.ptr -> i32
  %%y = llvm.mul %%x, %%k : i32
  %%c = llvm.icmp "eq" %%y, %%a : i32
  llvm.cond_br %%c, ^done(%%x : i32), ^done(%%y : i32)
^done(%%r: i32):
  llvm.return %%r : i32
}
`, i)
	}
	return text.String()
}

const promises = `func.func @f(%a: i32, %p: !llvm.ptr, %i: index) {
  %0 = llvm.add %a, %a overflow<nsw> : i32
  %1 = llvm.getelementptr inbounds %p[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %2 = affine.linearize_index disjoint [%i, %i] by (2, 3) : index
  return
}`

func TestOldVersionsWarnOfWhatTheyDrop(t *testing.T) {
	var warnings []string
	root := parse(t, promises, mlir.OnDiagnostic(func(d *mlir.Diagnostic) { warnings = append(warnings, d.Error()) }))
	assert.Equal(t, textOf(root), textOf(decode(t, encode(t, root, 5))))
	assert.Empty(t, warnings)
	assert.NotRegexp(t, "nsw|inbounds|disjoint", decode(t, encode(t, root, 4)).String())
	require.Len(t, warnings, 3)
	assert.Contains(t, warnings[0], "<stdin>:2:8: warning: 'overflowFlags' is dropped")
}

// MLIR's own reader gives each mention of a distinct attribute or resource in a dialect's attribute a new one.
func TestIdentitiesSurviveInsideText(t *testing.T) {
	root := parse(t, `#domain = #llvm.alias_scope_domain<id = distinct[0]<>>
"test.op"() {
  scopes = [#llvm.alias_scope<id = distinct[1]<>, domain = #domain>, #llvm.alias_scope<id = distinct[2]<>, domain = #domain>],
  id = distinct[0]<>,
  inside = distinct[3]<dense_resource<blob> : tensor<1xi8>>, outside = dense_resource<blob> : tensor<1xi8>,
  unit = #llvm.di_compile_unit<id = distinct[4]<>, sourceLanguage = DW_LANG_C, file = <"a" in "b">, isOptimized = false,
    emissionKind = Full, splitDebugFilename = "not in the encoding">
} : () -> ()
{-# dialect_resources: {builtin: {blob: "0x0100000007"}, test: {key: "value"}} #-}`)
	assert.Equal(t, textOf(root), textOf(decode(t, encode(t, root, bytecode.Newest))))
}

func usersOf(root *mlir.Op) (lists []string) {
	for op := range root.Walk() {
		values := op.Results()
		for _, r := range op.Regions() {
			for block := range r.Blocks() {
				values = slices.Concat(values, block.Args())
			}
		}
		for _, v := range values {
			list := ""
			for use := range v.Uses() {
				list += fmt.Sprint(use.User().Loc(), use.Index())
			}
			lists = append(lists, list)
		}
	}
	return lists
}

func shuffleUses(root *mlir.Op, random *rand.Rand) {
	var uses []*mlir.Use
	for op := range root.Walk() {
		for i := range op.Operands() {
			uses = append(uses, op.Use(i))
		}
	}
	for _, i := range random.Perm(len(uses)) {
		uses[i].Set(uses[i].Value())
	}
}

func TestUsesKeepTheirOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, text := range samples(t) {
		root := parse(t, text)
		for range 10 {
			assert.Equal(t, usersOf(root), usersOf(decode(t, encode(t, root, 3))))
			shuffleUses(root, random)
		}
	}
}

const userOps = `%a = "test.source"() : () -> i32
%b = "sample.add"(%a, %a) : (i32, i32) -> i32
"sample.props"() <{op = 1, type = () -> (), flag = true, width = 3 : i32, scale = 1.0 : bf16, callee = @f, sides = []}> : () -> ()`

func TestUsersDialectNeedsNoCode(t *testing.T) {
	root := parse(t, userOps, sample.Dialect)
	for version := range bytecode.Newest + 1 {
		assert.Equal(t, textOf(root), textOf(decode(t, encode(t, root, version), sample.Dialect)))
	}
}

func TestEncodingsFollowFromParameters(t *testing.T) {
	encodings := &mlir.Extension{Dialect: sample.Dialect, Attach: func(r *mlir.Registry) {
		mlir.Attach(r, sample.Dialect, bytecode.Encodings{{Def: sample.PtrDef, Code: 7}, {Def: sample.RecordAttrDef, Code: 7}})
	}}
	root := parse(t, "", encodings)
	ctx := root.Context()
	pointer := sample.NewPtrType(ctx, mlir.F32, "p")
	root.SetAttr("test.full", sample.NewRecordAttr(ctx, sample.RecordAttrParams{
		Name: "r", Line: ctx.IntAttr(mlir.I64, 3), ParamsField: []mlir.Type{mlir.I1, pointer}, Ptr: pointer,
	}))
	root.SetAttr("test.bare", sample.NewRecordAttr(ctx, sample.RecordAttrParams{}))
	data := encode(t, root, bytecode.Newest)
	assert.NotContains(t, data, "record")
	back, err := bytecode.Read(ctx, "in", data)
	require.NoError(t, err)
	assert.Same(t, root.Attrs(), back.Attrs())
	_, err = bytecode.Read(newContext(), "in", data)
	assert.ErrorContains(t, err, "of the dialect 'sample' in that dialect's own encoding, which is not known here")
}

func TestUnknownDialects(t *testing.T) {
	known, unknown := parse(t, userOps, sample.Dialect), parse(t, userOps)
	_, err := bytecode.Read(newContext(), "in", encode(t, known, 6))
	assert.ErrorContains(t, err, "only the definition of 'sample.add' can tell what its properties are")
	assert.Contains(t, decode(t, encode(t, known, 4)).String(), `"sample.props"() {callee = @f, flag = true`)

	assert.Equal(t, textOf(unknown), textOf(decode(t, encode(t, unknown, 6))))
	assert.Equal(t, textOf(known), textOf(decode(t, encode(t, unknown, 6), sample.Dialect)))
	assert.ErrorContains(t, bytecode.WriteVersion(io.Discard, unknown, 4), "<stdin>:3:1: error: 'sample.props' op is unregistered and has")
	_, err = bytecode.Read(mlir.NewContext(), "in", encode(t, unknown, 6))
	assert.Regexp(t, "unknown dialect 'test'.*--dialect-file.*--allow-unregistered-dialect", err)
}

func TestARenamedPropertyIsNotMisread(t *testing.T) {
	with := func(first, second string) *mlir.Dialect {
		def := &mlir.OpDef{Name: "box.op", Props: mlir.Props{{Name: first, Is: mlir.AnyAttr}, {Name: second, Is: mlir.AnyAttr}}}
		return &mlir.Dialect{Name: "box", Defs: &mlir.Definitions{Ops: []mlir.OpEntry{{Def: def}}}}
	}
	file := encode(t, parse(t, `"box.op"() <{height = 1, width = 2}> : () -> ()`, with("height", "width")), 6)
	assert.Contains(t, decode(t, file, with("width", "height")).String(), "height = 1 : i64, width = 2")
	_, err := bytecode.Read(mlir.NewContext(with("height", "breadth")), "in", file)
	assert.ErrorContains(t, err, "'box.op' had other properties when the file was written")
}

func TestWhatCannotBeWrittenIsAnError(t *testing.T) {
	for text, want := range map[string]string{
		`%a = "t.a"() : () -> i1`: "as it has operands, results or successors",
		`"t.` + strings.Repeat("a", bytecode.MaxOpName) + `"() : () -> ()`: "more than 1024 bytes long",
		`"t.a"() {k = dense_resource<r> : tensor<1xi8>} : () -> ()
		{-# dialect_resources: {builtin: {r: "0x0000400007"}} #-}`: "is not a power of two up to 2097152",
		`"t."() : () -> ()`:        "has a name that ends in its first dot",
		`"func.func"() : () -> ()`: "lacks its property 'function_type'",
		`"t.a"() ({ %a = "t.b"() : () -> i1  module { "t.c"(%a) : (i1) -> () } }) : () -> ()`: "operand #0 is defined out of its reach",
	} {
		root, err := asm.ParseOptions{NoVerify: true, NoImplicitModule: true}.Parse(newContext(), "in", text)
		require.NoError(t, err)
		var file strings.Builder
		assert.ErrorContains(t, bytecode.Write(&file, root), want)
		assert.Zero(t, file.Len())
	}
	assert.ErrorContains(t, bytecode.WriteVersion(io.Discard, parse(t, ""), 7), "0 to 6")
}

func TestLargeConstantsAreNotCopied(t *testing.T) {
	const size = 8 << 20
	root := parse(t, "")
	ctx, data := root.Context(), strings.Repeat("weights!", size/8)
	typ, resource := ctx.TensorType([]int64{size}, mlir.I8, nil), ctx.NewResource("blob")
	resource.Data, resource.Align = data, 64
	root.SetAttr("test.dense", ctx.DenseBytes(typ, data))
	root.SetAttr("test.resource", ctx.ResourceAttr(typ, resource))
	file := encode(t, root, bytecode.Newest)

	var back *mlir.Op
	assert.Less(t, allocatedBy(func() {
		back = decode(t, file)
		require.NoError(t, bytecode.Write(io.Discard, back))
	}), uint64(size/8))
	assert.True(t, data == back.Attr("test.dense").(*mlir.DenseAttr).Bytes())
	blob := back.Attr("test.resource").(*mlir.ResourceAttr).Resource().Data
	assert.True(t, data == blob)
	assert.Zero(t, (uintptr(unsafe.Pointer(unsafe.StringData(blob)))-uintptr(unsafe.Pointer(unsafe.StringData(file))))%64)
}

func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestCancelling(t *testing.T) {
	root := parse(t, promises)
	data := encode(t, root, bytecode.Newest)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	root.Context().CancelOn(cancelled, nil)
	_, err := bytecode.Read(root.Context(), "in", data)
	assert.ErrorIs(t, err, context.Canceled)
	assert.ErrorIs(t, bytecode.Write(io.Discard, root), context.Canceled)
}

func BenchmarkRead(b *testing.B) {
	data := encode(b, parse(b, manyFunctions(20_000)), bytecode.Newest)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		decode(b, data)
	}
}

func BenchmarkWrite(b *testing.B) {
	root := parse(b, manyFunctions(20_000))
	for b.Loop() {
		require.NoError(b, bytecode.Write(io.Discard, root))
	}
}
