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

func TestLoweringKeepsTheMeaning(t *testing.T) {
	for _, body := range []string{
		"%r = gpu.all_reduce add %x {} : (i64) -> i64",
		"%r = gpu.subgroup_reduce add %x : (i64) -> i64",
		"%r = gpu.subgroup_reduce minui %x cluster(size = 4, stride = 2) : (i64) -> i64",
		"%r, %valid = gpu.shuffle xor %x, %one, %two : i64",
		"%r, %valid = gpu.shuffle up %x, %two, %two : i64",
		"%r, %valid = gpu.shuffle down %x, %one, %two : i64",
		"%r, %valid = gpu.rotate %x, 1, 4 : i64",
		"%r = gpu.subgroup_broadcast %x, specific_lane %two : i64",
		"%a = gpu.subgroup_id : index\n%b = gpu.num_subgroups : index\n%c = arith.addi %a, %b : index\n%r = arith.index_cast %c : index to i64",
	} {
		module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "kernel", strings.Replace(program, "BODY", body, 1))
		require.NoError(t, err)
		before := results(t, module)
		require.NotZero(t, slices.Max(before), body)
		require.NoError(t, pass.Apply(module, lower.ToAMDGPU.With(chipset.Option.Is("gfx90a"), functollvm.BarePointers.Is(true))))
		assert.Equal(t, before, results(t, module), body)
	}
}
