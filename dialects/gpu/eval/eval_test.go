package eval_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool/standard"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// run launches a kernel's body on blocks of the given size. Each work-item has its global ID as %id and %x, and gives %r.
func run(t *testing.T, blocks, threads int, body string) ([]int32, error) {
	t.Helper()
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "kernel", `module attributes {gpu.container_module} {
gpu.module @kernels {
  gpu.func @kernel(%out: memref<?xi32>) workgroup(%shared : memref<128xi32, 3>) private(%own : memref<i32, 5>) kernel {
    %id = gpu.global_id x
    %thread = gpu.thread_id x
    %x = arith.index_cast %id : index to i32
    %one = arith.constant 1 : i32
    %two = arith.constant 2 : i32
    %four = arith.constant 4 : i32
    %odd = arith.trunci %x : i32 to i1
`+body+`
    memref.store %r, %out[%id] : memref<?xi32>
    gpu.return
  }
}
func.func @main(%out: memref<?xi32>, %blocks: index, %threads: index) {
  %one = arith.constant 1 : index
  gpu.launch_func @kernels::@kernel blocks in (%blocks, %one, %one) threads in (%threads, %one, %one) args(%out : memref<?xi32>)
  return
}
}`)
	require.NoError(t, err)
	out, machine := make([]int32, blocks*threads), interp.New(module)
	_, err = machine.Call("main", out, blocks, threads)
	if err == nil {
		assert.Empty(t, machine.Leaks())
	}
	return out, err
}

func TestCollectives(t *testing.T) {
	for body, want := range map[string][]int32{
		`memref.store %x, %shared[%thread] : memref<128xi32, 3>
		 memref.store %x, %own[] : memref<i32, 5>
		 gpu.barrier
		 %last = arith.constant 3 : index
		 %theirs = memref.load %shared[%last] : memref<128xi32, 3>
		 %mine = memref.load %own[] : memref<i32, 5>
		 %r = arith.subi %theirs, %mine : i32`: {3, 2, 1, 0, 3, 2, 1, 0},
		"%r = gpu.all_reduce add %x {} : (i32) -> i32": {6, 6, 6, 6, 22, 22, 22, 22},
		`%r = gpu.all_reduce %x {
		 ^bb0(%a: i32, %b: i32):
		   %c = arith.ori %a, %b : i32
		   gpu.yield %c : i32
		 } : (i32) -> i32`: {3, 3, 3, 3, 7, 7, 7, 7},
		"%r = gpu.subgroup_reduce add %x cluster(size = 2, stride = 2) : (i32) -> i32": {2, 4, 2, 4, 10, 12, 10, 12},
		"%r, %valid = gpu.shuffle xor %x, %one, %four : i32":                           {1, 0, 3, 2, 5, 4, 7, 6},
		"%r, %valid = gpu.shuffle up %x, %two, %four : i32":                            {0, 1, 0, 1, 4, 5, 4, 5},
		"%r, %valid = gpu.rotate %x, 1, 4 : i32":                                       {1, 2, 3, 0, 5, 6, 7, 4},
		`%r = scf.if %odd -> i32 {
		   %first = gpu.subgroup_broadcast %x, first_active_lane : i32
		   scf.yield %first : i32
		 } else {
		   scf.yield %x : i32
		 }
		 gpu.barrier`: {0, 1, 2, 1, 4, 5, 6, 5},
	} {
		got, err := run(t, 2, 4, body)
		require.NoError(t, err, body)
		assert.Equal(t, want, got, body)
	}
}

func TestSubgroupsMeetApart(t *testing.T) {
	got, err := run(t, 1, 100, "%most = gpu.subgroup_reduce maxsi %x : (i32) -> i32\n%r = gpu.all_reduce minsi %most {} : (i32) -> i32")
	require.NoError(t, err)
	assert.Equal(t, slices.Repeat([]int32{63}, 100), got)
}

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, standard.New("gomlir"), "testdata/*.mlir") }

func TestFaults(t *testing.T) {
	const result = "%r = arith.addi %x, %x : i32\n"
	_, err := run(t, 1, 2, result+"scf.if %odd { gpu.barrier } else { gpu.barrier }")
	assert.ErrorContains(t, err, "while others wait at 'gpu.barrier'")
	_, err = run(t, 1, 1025, result)
	assert.ErrorContains(t, err, "at least one block of 1 to 1024")
}

func Example() {
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "example", `func.func @table(%out: memref<?xindex>) {
		%one = arith.constant 1 : index
		%four = arith.constant 4 : index
		%device = gpu.alloc (%four) : memref<?xindex>
		gpu.memset %device, %one : memref<?xindex>, index
		gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one) threads(%tx, %ty, %tz) in (%sx = %four, %sy = %one, %sz = %one) {
			%old = memref.load %device[%tx] : memref<?xindex>
			%new = arith.addi %old, %tx : index
			memref.store %new, %device[%tx] : memref<?xindex>
			gpu.terminator
		}
		gpu.memcpy %out, %device : memref<?xindex>, memref<?xindex>
		gpu.dealloc %device : memref<?xindex>
		return
	}`)
	if err != nil {
		panic(err)
	}
	out := make([]int64, 4)
	_, err = interp.New(module).Call("table", out)
	fmt.Println(out, err)
	// Output: [1 2 3 4] <nil>
}
