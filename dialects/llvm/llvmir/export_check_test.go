package llvmir_test

import (
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/mlir"
)

const debugScopes = `
#file = #llvm.di_file<"a.c" in "/">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
#f = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, name = "f", subprogramFlags = Definition>
#g = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, name = "g", subprogramFlags = Definition>
#int = #llvm.di_basic_type<name = "int", sizeInBits = 32>
`

// Each module passes the dialect's verifier, and would not pass LLVM's.
func TestExportRefusesWhatLLVMWould(t *testing.T) {
	inFunc := func(body string) string {
		return "llvm.func @h() -> i32\nllvm.func @f(%i: i32, %p: !llvm.ptr, %x: f32, %v: vector<4xi1>) attributes {personality = @h} {\n" +
			body + "\nllvm.return\n} loc(fused<#f>[\"a.c\":1:1])"
	}
	describe := func(variable, expression string) string {
		return inFunc("llvm.intr.dbg.value #llvm.di_local_variable<" + variable + "> #llvm.di_expression<" + expression + "> = %i : i32")
	}
	const pad = "\n^pad:\n%e = llvm.landingpad cleanup : i32\n"
	for _, test := range []struct{ text, want string }{
		{inFunc(`llvm.inline_asm "", "=r,r" %i : (i32) -> ()`), "constraints for 1 results"},
		{inFunc(`llvm.inline_asm "", "*m" %p : (!llvm.ptr) -> ()`), "needs an elementtype"},
		{inFunc(`llvm.inline_asm "", "~{memory},r" %i : (i32) -> ()`), "out of order"},
		{inFunc(`llvm.callbr "", ""() to ^a [^a] : () -> ()` + "\n^a:"), "and 0 labels"},
		{inFunc("%r = llvm.call musttail @h() : () -> i32"), "must be followed by the return"},
		{inFunc("llvm.call %p(%i) : !llvm.ptr, (i32 {llvm.nonnull}) -> ()"), "cannot have 'llvm.nonnull' on i32"},
		{inFunc("llvm.call %p(%i) : !llvm.ptr, (i32 {llvm.signext, llvm.zeroext}) -> ()"), "cannot have both"},
		{inFunc("llvm.call %p(%i) : !llvm.ptr, (i32 {llvm.range = #llvm.constant_range<i8, 0, 2>}) -> ()"), "a range of i8 on i32"},
		{inFunc(`llvm.call %p(%p) : !llvm.ptr, (!llvm.ptr {llvm.captures = "none) byval(i8"}) -> ()`), "parts of a pointer"},
		{inFunc("llvm.call amdgpu_kernelcc %p() : !llvm.ptr, () -> ()"), "cannot be called"},
		{inFunc(`llvm.call %p() ["deopt"(), "deopt"()] : !llvm.ptr, () -> ()`), "twice"},
		{inFunc("llvm.intr.lifetime.start %p : !llvm.ptr"), "the result of an alloca"},
		{inFunc("llvm.intr.vastart %p : !llvm.ptr"), "a variadic function"},
		{inFunc("%r = llvm.intr.lround(%x) : (f32) -> f32"), "llvm.lround does not take"},
		{inFunc(`%r = "llvm.intr.vp.load"(%p, %v, %i) : (!llvm.ptr, vector<4xi1>, i32) -> vector<2xi8>`), "llvm.vp.load does not take"},
		{inFunc(`%r = llvm.call_intrinsic "llvm.fabs.f32"(%x, %x) : (f32, f32) -> f32`), "needs the 1 arguments"},
		{inFunc(`llvm.call_intrinsic "llvm.sqrt"(%x) : (f32) -> ()`), "and the result that llvm.sqrt has"},
		{inFunc(`%r = llvm.call_intrinsic "llvm.smax.i32"(%i, %x) : (i32, f32) -> i32`), "llvm.smax does not take"},
		{inFunc(`%r = llvm.call_intrinsic "llvm.sqrt.i32"(%i) : (i32) -> i32`), "llvm.sqrt does not take"},
		{inFunc(`%r = llvm.call_intrinsic "llvm.is.fpclass"(%x, %i) : (f32, i32) -> i1`), "constant number as argument 1"},
		{inFunc("%r = llvm.call @llvm.frameaddress.p0(%i) : (i32) -> !llvm.ptr") +
			"\nllvm.func @llvm.frameaddress.p0(i32) -> !llvm.ptr", "constant number as argument 0"},
		{inFunc("%r = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr<1>, i8"), "LLVM IR gives it !llvm.ptr"},
		{inFunc(`%r = llvm.alloca %i x !llvm.struct<"o", opaque> : (i32) -> !llvm.ptr`), "a type with a size"},
		{inFunc("%r = llvm.mlir.addressof @h : !llvm.ptr<1>"), "but it is in 0"},
		{inFunc("%r = llvm.invoke @h() to ^pad unwind ^pad : () -> i32" + pad), "other than by unwinding"},
		{
			inFunc("%r = llvm.invoke @h() to ^a unwind ^pad : () -> i32\n^a:\nllvm.return" + pad + "llvm.store %r, %p : i32, !llvm.ptr"),
			"may not have returned",
		},

		{`llvm.func @f() attributes {passthrough = ["nonnull"]}`, "not one of a function"},
		{`llvm.func @f() attributes {passthrough = ["noinline", "alwaysinline"]}`, "cannot have both"},
		{`llvm.func @f() attributes {llvm.dll_storage = "dllimport"} { llvm.return }`, "cannot be defined here"},
		{`llvm.func @f() attributes {llvm.metadata = {kind = ["text"]}}`, "needs a metadata node"},
		{"llvm.func amdgpu_kernelcc @f() -> i32", "cannot return a value"},
		{"llvm.func @llvm.mine() { llvm.return }", "that of an intrinsic"},
		{"llvm.comdat @c { llvm.comdat_selector @s any }\nllvm.func @f() comdat(@c::@s)", "cannot be in a comdat"},
		{"llvm.mlir.global common constant @g(0 : i8) : i8", "must be a zero variable"},
		{`llvm.mlir.global @g() : !llvm.struct<"s", (struct<"s">)>`, "contains itself"},
		{"llvm.mlir.global @g(0.1 : f128) : !llvm.ppc_fp128", "not the sum of two doubles"},
		{`llvm.module_flags [#llvm.mlir.module_flag<max, "k", "text">]`, "does not fit"},
		{"llvm.mlir.alias @a : i8 {\n%p = llvm.mlir.addressof @a : !llvm.ptr\nllvm.return %p : !llvm.ptr\n}", "stands for itself"},

		{inFunc("") + "\nllvm.func @g() { llvm.return } loc(fused<#f>[\"a.c\":2:1])", "the subprogram of another function"},
		{describe("scope = #file", ""), "not in a subprogram or lexical block"},
		{describe("scope = #f, type = #llvm.di_derived_type<tag = DW_TAG_array_type>", ""), "has the tag DW_TAG_array_type"},
		{describe("scope = #f, type = #int", "[DW_OP_LLVM_fragment(0, 32)]"), "no proper part"},
		{describe("scope = #f", "[DW_OP_stack_value, DW_OP_deref]"), "DW_OP_stack_value in a place"},
	} {
		text, want := test.text, test.want
		module, err := asm.Parse(mlir.NewContext(llvmir.Imported), "in.mlir", debugScopes+text)
		require.NoError(t, err, text)
		err = llvmir.Export(io.Discard, module)
		if assert.ErrorContains(t, err, want, text) {
			assert.Regexp(t, `^[\w.]+:[1-9]\d*:\d+: error: `, err.Error())
		}
	}
}

func TestExportMendsDebugLocations(t *testing.T) {
	exported := tooltest.Export(t, debugScopes+`
#s = #llvm.di_composite_type<tag = DW_TAG_class_type, elements = #llvm.di_subprogram<compileUnit = #unit, name = "declared">>
llvm.func @f(%p: !llvm.ptr) {
  llvm.intr.dbg.declare #llvm.di_local_variable<scope = #f, type = #s> = %p : !llvm.ptr
  llvm.call @f(%p) : (!llvm.ptr) -> () loc(fused<#g>["moved from g":1:1])
  llvm.return
} loc(fused<#f>["a.c":1:1])`)
	requireValid(t, exported)
	assert.Contains(t, exported, `name: "declared"`)
}

func TestExportPairOfDoublesFromFloat(t *testing.T) {
	exported := tooltest.Export(t, "llvm.mlir.global @g(0x3FFF0000000000000010000000000000 : f128) : !llvm.ppc_fp128")
	assert.Contains(t, exported, "0xM3FF00000000000003C30000000000000", "1 + 2^-60")
}

func TestExportKeepsArithmeticThatFlushesDenormals(t *testing.T) {
	exported := tooltest.Export(t, `llvm.func @f() -> f32 attributes {denormal_fp_math = "preserve-sign,preserve-sign"} {
  %tiny = llvm.mlir.constant(0x00400000 : f32) : f32
  %sum = llvm.fadd %tiny, %tiny : f32
  llvm.return %sum : f32
}`)
	assert.Contains(t, exported, "fadd")
}
