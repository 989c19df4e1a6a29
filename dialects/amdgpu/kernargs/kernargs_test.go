package kernargs_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/amdgpu/kernargs"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool/standard"
)

func layoutOf(triple, text string) (segment kernargs.Segment, err error) {
	module, err := asm.Parse(mlir.NewContext(llvm.Dialect), "k.mlir", `module attributes {llvm.target_triple = "`+triple+`"} {`+text+"}")
	if err != nil {
		return segment, err
	}
	for kernel := range mlir.All[*llvm.FuncOp](module) {
		segment, err = kernargs.Layout(kernel)
	}
	return segment, err
}

func ExampleLayout() {
	ctx := mlir.NewContext(llvm.Dialect)
	module, err := asm.Parse(ctx, "saxpy.mlir", `
module attributes {llvm.target_triple = "amdgcn-amd-amdhsa"} {
  llvm.func amdgpu_kernelcc @saxpy(f32, !llvm.ptr<1>, i8)
}`)
	if err != nil {
		panic(err)
	}
	for kernel := range mlir.All[*llvm.FuncOp](module) {
		segment, _ := kernargs.Layout(kernel)
		fmt.Printf("%+v\n", segment)
	}
	// Output: {Args:[{Offset:0 Size:4 Align:4} {Offset:8 Size:8 Align:8} {Offset:16 Size:1 Align:1}] Size:280 Align:16}
}

func TestPlaces(t *testing.T) {
	for param, want := range map[string]kernargs.Place{
		"i1": {1, 1, 1}, "i24": {4, 4, 4}, "i128": {8, 16, 8}, "!llvm.ptr<3>": {4, 4, 4}, "!llvm.ptr<7>": {32, 32, 32},
		"vector<3xi8>": {4, 4, 4}, "vector<5xf64>": {64, 64, 64}, "vector<9xi1>": {2, 2, 2},
		"!llvm.struct<(i8, array<3 x i16>)>": {2, 8, 2}, "!llvm.struct<packed (i8, i64)>": {1, 9, 1},
		"!llvm.ptr<4> {llvm.byref = i16}": {2, 2, 2}, "!llvm.ptr<4> {llvm.byref = i16, llvm.align = 32}": {32, 2, 32},
	} {
		segment, err := layoutOf("amdgcn-amd-amdhsa", "llvm.func amdgpu_kernelcc @k(i8, "+param+")")
		require.NoError(t, err)
		assert.Equal(t, want, segment.Args[1], param)
		assert.Equal(t, max(16, want.Align), segment.Align, param)
	}
}

func TestSegmentSize(t *testing.T) {
	const version4 = ` llvm.module_flags [#llvm.mlir.module_flag<error, "amdhsa_code_object_version", 400 : i32>]`
	for _, test := range []struct {
		triple, rest string
		offset, size int64
	}{
		{"amdgcn-amd-amdhsa", "", 0, 264},
		{"amdgcn-amd-amdhsa", version4, 0, 64},
		{"amdgcn-amd-amdpal", "", 0, 260},
		{"amdgcn-mesa-mesa3d", "", 0, 20},
		{"amdgcn--", "", 36, 260},
		{"amdgcn--", `attributes {passthrough = ["amdgpu-no-implicitarg-ptr"]}`, 36, 40},
		{"amdgcn-amd-amdhsa", `attributes {passthrough = [["amdgpu-implicitarg-num-bytes", "48"]]}` + version4, 0, 56},
	} {
		segment, err := layoutOf(test.triple, "llvm.func amdgpu_kernelcc @k(i8) "+test.rest)
		require.NoError(t, err)
		assert.Equal(t, [2]int64{test.offset, test.size}, [2]int64{segment.Args[0].Offset, segment.Size}, test)
	}
}

func TestPass(t *testing.T) { mlirtest.RunFiles(t, standard.New("gomlir"), "testdata/*.mlir") }
