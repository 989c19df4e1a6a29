package gputorocdl_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/dialects/gpu/eval"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/lower/functollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The block ends within its second wavefront, and its size is no power of two.
const blockSize = 70

const program = `module attributes {gpu.container_module} {
gpu.module @kernels {
  gpu.func @kernel(%out: memref<70xi64>) kernel attributes {known_block_size = array<i32: 70, 1, 1>} {
    %id = gpu.global_id x
    %small = arith.index_cast %id : index to i64
    %large = arith.constant 0x300000007 : i64
    %x = arith.muli %small, %large : i64
    %one = arith.constant 1 : i32
    %two = arith.constant 2 : i32
    BODY
    memref.store %r, %out[%id] : memref<70xi64>
    gpu.return
  }
}
}`

// results runs the kernel on the simulated grid, which passes a memref and a bare pointer alike.
func results(t *testing.T, module *mlir.Op) []int64 {
	t.Helper()
	machine, out := interp.New(module), make([]int64, blockSize)
	for kernel := range mlir.All[mlir.Function](module) {
		args, _ := kernel.Signature()
		buffer, err := machine.Value(args[0], out)
		require.NoError(t, err)
		require.NoError(t, machine.Do(func(f *interp.Frame) {
			eval.Grid{Blocks: [3]int64{1, 1, 1}, Threads: [3]int64{blockSize, 1, 1}}.Run(f, func(f *interp.Frame) {
				f.Call(f.Callee(f.Address(kernel.Op())), buffer)
			})
			if m, ok := interp.Unbox[*interp.MemRef](buffer); ok {
				buffer = m.Base
			}
			for i := range out {
				out[i] = f.Codec(mlir.I64).Load(f, buffer.Offset(8*int64(i))).Int(64)
			}
		}))
	}
	return out
}

func checkMeaning(t *testing.T, chip, body string) {
	t.Helper()
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "kernel", strings.Replace(program, "BODY", body, 1))
	require.NoError(t, err)
	before := results(t, module)
	require.NotZero(t, slices.Max(before), body)
	require.NoError(t, pass.Apply(module, lower.ToAMDGPU.With(chipset.Option.Is(chip), functollvm.BarePointers.Is(true))))
	assert.Equal(t, before, results(t, module), "%s on %s", body, chip)
}

func TestBuffersKeepTheMeaning(t *testing.T) {
	const (
		fat   = "memref<4xi64, strided<[1], offset: 66>, #amdgpu.address_space<fat_raw_buffer>>"
		cells = `%cells = memref.alloca() : memref<3xf64>
			%last = arith.constant 2 : index
			%v = arith.sitofp %x : i64 to f64
			%half = arith.constant 1.0e11 : f64
			memref.store %half, %cells[%last] : memref<3xf64>
			`
	)
	// gfx1100 has no such instruction.
	checkMeaning(t, "gfx1100", cells+`amdgpu.raw_buffer_atomic_fmax %v -> %cells[%one] sgprOffset %one : f64 -> memref<3xf64>, i32
		%w = memref.load %cells[%last] : memref<3xf64>
		%r = arith.fptosi %w : f64 to i64`)
	// The last of some windows that overlap.
	checkMeaning(t, "gfx90a", cells+`%windows = memref.reinterpret_cast %cells to offset: [0], sizes: [2, 2], strides: [1, 1]
			: memref<3xf64> to memref<2x2xf64, strided<[1, 1]>>
		%w = amdgpu.raw_buffer_load %windows[%one, %one] : memref<2x2xf64, strided<[1, 1]>>, i32, i32 -> f64
		%r = arith.fptosi %w : f64 to i64`)
	// A view whose offset is longer than itself.
	checkMeaning(t, "gfx90a", `%end = memref.subview %out[66] [4] [1] : memref<70xi64> to memref<4xi64, strided<[1], offset: 66>>
		%buffer = amdgpu.fat_raw_buffer_cast %end : memref<4xi64, strided<[1], offset: 66>> to `+fat+`
		%last = arith.constant 3 : index
		%old = memref.load %buffer[%last] : `+fat+`
		%r = arith.addi %old, %x : i64`)
}

func TestCopiesWithGapsMayOverlap(t *testing.T) {
	checkMeaning(t, "gfx90a", `%cells = memref.alloca() : memref<6xi64>
		affine.store %small, %cells[0] : memref<6xi64>
		affine.store %x, %cells[2] : memref<6xi64>
		%from = memref.subview %cells[0] [2] [2] : memref<6xi64> to memref<2xi64, strided<[2]>>
		%to = memref.subview %cells[2] [2] [2] : memref<6xi64> to memref<2xi64, strided<[2], offset: 2>>
		memref.copy %from, %to : memref<2xi64, strided<[2]>> to memref<2xi64, strided<[2], offset: 2>>
		%r = affine.load %cells[4] : memref<6xi64>`)
}

func TestDynamicRowsMayOverlap(t *testing.T) {
	const body = `%cells = memref.alloca() : memref<3xi64>
		%last = arith.constant 2 : index
		memref.store %large, %cells[%last] : memref<3xi64>
		%step = arith.constant STEP : index
		%start = arith.subi %last, %step : index
		%first = arith.subi %start, %step : index
		%any = memref.reinterpret_cast %cells to offset: [%first], sizes: [%last, %last], strides: [%step, %step]
			: memref<3xi64> to memref<?x?xi64, strided<[?, ?], offset: ?>>
		%r = amdgpu.raw_buffer_load %any[%one, %one] : memref<?x?xi64, strided<[?, ?], offset: ?>>, i32, i32 -> i64`
	for _, step := range []string{"0", "1"} {
		text := strings.Replace(program, "BODY", strings.Replace(body, "STEP", step, 1), 1)
		module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "kernel", text)
		require.NoError(t, err)
		require.NoError(t, pass.Apply(module, lower.ToAMDGPU.With(chipset.Option.Is("gfx90a"), functollvm.BarePointers.Is(true))))
		assert.Equal(t, slices.Repeat([]int64{0x300000007}, blockSize), results(t, module), step)
	}
}

func TestLoweringKeepsTheMeaning(t *testing.T) {
	for _, body := range []string{
		"%r = gpu.all_reduce add %x {} : (i64) -> i64",
		"%s = gpu.all_reduce add %x {} : (i64) -> i64\n%y = arith.xori %s, %x : i64\n%r = gpu.all_reduce maxui %y {} : (i64) -> i64",
		"%r = gpu.subgroup_reduce add %x : (i64) -> i64",
		"%r = gpu.subgroup_reduce minui %x cluster(size = 4, stride = 2) : (i64) -> i64",
		"%r, %valid = gpu.shuffle xor %x, %one, %two : i64",
		"%r, %valid = gpu.shuffle up %x, %two, %two : i64",
		"%r, %valid = gpu.shuffle down %x, %one, %two : i64",
		"%r, %valid = gpu.rotate %x, 1, 4 : i64",
		"%r = gpu.subgroup_broadcast %x, specific_lane %two : i64",
		"%a = gpu.subgroup_id : index\n%b = gpu.num_subgroups : index\n%c = arith.addi %a, %b : index\n%r = arith.index_cast %c : index to i64",
	} {
		checkMeaning(t, "gfx90a", body)
		checkMeaning(t, "gfx1100", body)
	}
}
