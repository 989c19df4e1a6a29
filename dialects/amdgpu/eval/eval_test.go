package eval_test

import (
	"errors"
	"fmt"
	"log"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/amdgpu/eval"
	gpueval "github.com/gomlir/gomlir/dialects/gpu/eval"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

func Example() {
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "kernel.mlir", `
		llvm.func amdgpu_kernelcc @count(%out: !llvm.ptr) {
			%group = rocdl.workgroup.id.x : i32
			%item = rocdl.workitem.id.x : i32
			%total = llvm.getelementptr %out[%group] : (!llvm.ptr, i32) -> !llvm.ptr, i32
			%old = llvm.atomicrmw add %total, %item monotonic : !llvm.ptr, i32
			llvm.return
		}`)
	if err != nil {
		log.Fatal(err)
	}
	kernel, _ := mlir.As[mlir.Function](mlir.NewSymbolTable(module).Lookup("count"))
	out := make([]int32, 2)
	err = eval.Launch(interp.New(module), kernel, gpueval.Grid{Blocks: [3]int64{2, 1, 1}, Threads: [3]int64{100, 1, 1}}, out)
	fmt.Println(out, err)
	// Output: [4950 4950] <nil>
}

// after returns the text of a file once passes have run on it.
func after(t *testing.T, path string, flags ...string) string {
	t.Helper()
	var out, messages strings.Builder
	code := standard.New("gomlir").Run(t.Context(), tool.Streams{Stdout: &out, Stderr: &messages}, append([]string{"opt", path}, flags...)...)
	require.Zero(t, code, messages.String())
	return out.String()
}

func launch(t *testing.T, text string, blocks, threads int64, args ...any) error {
	t.Helper()
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "kernel.mlir", text)
	require.NoError(t, err)
	for fn := range mlir.All[mlir.Function](module) {
		if name, _ := mlir.SymbolNameOf(fn); name == "kernel" {
			grid := gpueval.Grid{Blocks: [3]int64{blocks, 1, 1}, Threads: [3]int64{threads, 1, 1}}
			return eval.Launch(interp.New(module, eval.Library(module)), fn, grid, args...)
		}
	}
	return errors.New("there is no kernel")
}

func TestPassesKeepTheAnswer(t *testing.T) {
	want := make([]float32, 8)
	for i := range want {
		x := float64(i^3) / 2
		want[i] = float32(x*x*1.5 + math.Sin(x)*math.Cos(x) - 3)
	}
	for flag, sign := range map[string]string{
		"--canonicalize": "@_Z3powff(%",
		"--amdgpu-lower-kernel-arguments=chipset=gfx90a": "kernarg.segment.ptr",
		"--amdgpu-simplifylib=prelink=true":              "sincos",
		"--amdgpu-use-native=functions=all prelink=true": "native_sin",
	} {
		text, data := after(t, "testdata/kernel.mlir", flag), []float32{0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5}
		assert.Contains(t, text, sign)
		require.NoError(t, launch(t, text, 2, 4, -3, data, 1.5), flag)
		assert.InDeltaSlice(t, want, data, 1e-5, flag)
	}
}

func TestBuffersBeforeAndAfterLowering(t *testing.T) {
	for _, flag := range []string{
		"--canonicalize",
		"--pass-pipeline=builtin.module(gpu.module(convert-gpu-to-rocdl{chipset=gfx90a use-bare-ptr-memref-call-conv=true}))",
		"--pass-pipeline=builtin.module(gpu.module(convert-gpu-to-rocdl{chipset=gfx1200 use-bare-ptr-memref-call-conv=true}))",
	} {
		text, totals, most := after(t, "testdata/buffers.mlir", flag), []float32{0, 0}, []int32{0}
		assert.Equal(t, flag == "--canonicalize", strings.Contains(text, "amdgpu.raw_buffer"))
		require.NoError(t, launch(t, text, 1, 4, []float32{1, 10, 100, 1000}, totals, most), flag)
		assert.Equal(t, []float32{200, 2020}, totals, flag)
		assert.Equal(t, []int32{3}, most, flag)
	}
}

// inKernel wraps ops that turn the lane's number %i into %r.
func inKernel(body string) string {
	return `llvm.func @__ocml_rootn_f32(f32, i32) -> f32
		llvm.func amdgpu_kernelcc @kernel(%out: !llvm.ptr) {
		%i = rocdl.workitem.id.x : i32
		%zero = llvm.mlir.constant(0 : i32) : i32
		%two = llvm.mlir.constant(2 : i32) : i32
		%ones = llvm.mlir.constant(-1 : i32) : i32
		` + body + `
		%mine = llvm.getelementptr %out[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
		llvm.store %r, %mine : i32, !llvm.ptr
		llvm.return
	}`
}

func TestLanes(t *testing.T) {
	for body, want := range map[string]func(i int32) int32{
		"%low = rocdl.mbcnt.lo %ones, %zero : (i32, i32) -> i32\n" +
			"%r = rocdl.mbcnt.hi %ones, %low : (i32, i32) -> i32": func(i int32) int32 { return i % 64 },
		"%r = rocdl.readfirstlane %i : i32":                                                 func(i int32) int32 { return i &^ 63 },
		`%r = llvm.call_intrinsic "llvm.amdgcn.readlane.i32"(%i, %two) : (i32, i32) -> i32`: func(i int32) int32 { return i&^63 + 2 },
		"%r = amdgpu.permlane_swap %i 16 : i32":                                             func(i int32) int32 { return i ^ 16 },
		"%odd = llvm.trunc %i : i32 to i1\n%r = rocdl.ballot %odd : i32":                    func(int32) int32 { return -0x55555556 },
		"%back = llvm.xor %i, %ones : i32\n%at = llvm.shl %back, %two : i32\n" +
			"%r = rocdl.ds_bpermute %at, %i : (i32, i32) -> i32": func(i int32) int32 { return i ^ 63 },
		`%n = llvm.mul %i, %i : i32
		 %x = llvm.sitofp %n : i32 to f32
		 %root = llvm.call @__ocml_rootn_f32(%x, %two) : (f32, i32) -> f32
		 %r = llvm.fptosi %root : f32 to i32`: func(i int32) int32 { return i },
	} {
		out := make([]int32, 128)
		require.NoError(t, launch(t, inKernel(body), 1, 128, out), body)
		for i, got := range out {
			require.Equal(t, want(int32(i)), got, "lane %d of %s", i, body)
		}
	}
}

func TestFaults(t *testing.T) {
	const resource = `%stride = llvm.mlir.constant(0 : i16) : i16
		%size = llvm.mlir.constant(4 : i64) : i64
		%buffer = rocdl.make.buffer.rsrc %out, %stride, %size, %zero : !llvm.ptr to `
	for body, want := range map[string]string{
		resource + "<8>\n%r = rocdl.raw.ptr.buffer.load %buffer, %two, %zero, %zero : i32": "partly outside",
		resource + "<7>\n%r = llvm.load %buffer : !llvm.ptr<7> -> i32":                     "ends before its allocation",
		`%r = llvm.call_intrinsic "llvm.amdgcn.s.memtime"() : () -> i32`:                   "has no semantics",
		`%r = llvm.call_intrinsic "llvm.amdgcn.readlane"() : () -> i32`:                    "needs 2 arguments",
	} {
		assert.ErrorContains(t, launch(t, inKernel(body), 1, 1, make([]int32, 2)), want)
	}
}

func TestCommand(t *testing.T) {
	var out strings.Builder
	code := standard.New("gomlir").Run(t.Context(), tool.Streams{Stdout: &out, Stderr: &out},
		"run", "-e", "kernel", "--threads=4", "--blocks=2", "testdata/buffers.mlir", "[1.0, 2.0, 3.0, 4.0]", "[0.0, 0.0]", "[0]")
	assert.Zero(t, code)
	assert.Equal(t, "%arg1 = [12.0, 24.0]\n%arg2 = [3]\n", out.String())
}
