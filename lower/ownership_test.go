package lower_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/interp/libc"
	"github.com/gomlir/gomlir/pass"
)

// assertTidy checks what @f gives after a pipeline, and that it frees all that it allocates.
func assertTidy(t *testing.T, want, text, pipeline string) {
	t.Helper()
	m := interp.New(suite{module: tooltest.Parse(t, text)}.after(t, pipeline), libc.Library())
	results, err := m.Call("f")
	require.NoError(t, err, "after %s:\n%s", pipeline, text)
	assert.Equal(t, want, results[0].String(), pipeline)
	assert.Empty(t, m.Leaks(), pipeline)
}

func TestStoredUnrankedMemRefsNeedNoHeap(t *testing.T) {
	// The descriptors outlive the call that made them, a copy of their memref, and a store over them.
	const program = `
		func.func private @put(%box: memref<2xmemref<*xi8>>, %at: index, %m: memref<?x3xi8>) {
		  %u = memref.cast %m : memref<?x3xi8> to memref<*xi8>
		  memref.store %u, %box[%at] : memref<2xmemref<*xi8>>
		  return
		}
		func.func @f() -> index {
		  %c0 = arith.constant 0 : index
		  %c1 = arith.constant 1 : index
		  %c9 = arith.constant 9 : index
		  %box = memref.alloc() : memref<2xmemref<*xi8>>
		  %copy = memref.alloca() : memref<2xmemref<*xi8>>
		  scf.for %i = %c0 to %c9 step %c1 {
		    %m = memref.alloc(%i) : memref<?x3xi8>
		    %at = arith.andi %i, %c1 : index
		    func.call @put(%box, %at, %m) : (memref<2xmemref<*xi8>>, index, memref<?x3xi8>) -> ()
		    memref.dealloc %m : memref<?x3xi8>
		  }
		  memref.copy %box, %copy : memref<2xmemref<*xi8>> to memref<2xmemref<*xi8>>
		  memref.dealloc %box : memref<2xmemref<*xi8>>
		  %even = memref.load %copy[%c0] : memref<2xmemref<*xi8>>
		  %odd = memref.load %copy[%c1] : memref<2xmemref<*xi8>>
		  memref.store %odd, %copy[%c0] : memref<2xmemref<*xi8>>
		  %eight = memref.dim %even, %c0 : memref<*xi8>
		  %seven = memref.dim %odd, %c0 : memref<*xi8>
		  %r = arith.muli %eight, %seven : index
		  return %r : index
		}`
	for _, pipeline := range []string{"cse", "lower-to-llvm", "finalize-memref-to-llvm,lower-to-llvm"} {
		assertTidy(t, "56", program, pipeline)
	}
}

func TestStoringTooHighARankTraps(t *testing.T) {
	program := strings.ReplaceAll(`
		func.func @f() {
		  %box = memref.alloca() : memref<memref<*xi8>>
		  %m = memref.alloca() : memref<SHAPEi8>
		  %u = memref.cast %m : memref<SHAPEi8> to memref<*xi8>
		  memref.store %u, %box[] : memref<memref<*xi8>>
		  return
		}`, "SHAPE", strings.Repeat("1x", 65))
	_, err := interp.New(suite{module: tooltest.Parse(t, program)}.after(t, "lower-to-llvm")).Call("f")
	assert.ErrorContains(t, err, "llvm.intr.trap")
}

func TestBarePointersCanBeFreed(t *testing.T) {
	const (
		template = `
			func.func private @make(%%x: i32) -> memref<3xi32> attributes {%s} {
			  %%m = memref.alloc() {alignment = 4096} : memref<3xi32>
			  %%c2 = arith.constant 2 : index
			  memref.store %%x, %%m[%%c2] : memref<3xi32>
			  return %%m : memref<3xi32>
			}
			func.func @f() -> i32 {
			  %%k = arith.constant 42 : i32
			  %%c2 = arith.constant 2 : index
			  %%m = call @make(%%k) : (i32) -> memref<3xi32>
			  %%x = memref.load %%m[%%c2] : memref<3xi32>
			  memref.dealloc %%m : memref<3xi32>
			  return %%x : i32
			}`
		everywhere = "convert-func-to-llvm{use-bare-ptr-memref-call-conv}"
	)
	marked, plain := fmt.Sprintf(template, "llvm.bareptr"), fmt.Sprintf(template, "")
	assertTidy(t, "42", marked, "lower-to-llvm")
	assertTidy(t, "42", marked, "finalize-memref-to-llvm,lower-to-llvm")
	assertTidy(t, "42", marked, "convert-func-to-llvm,lower-to-llvm")
	assertTidy(t, "42", plain, everywhere+",lower-to-llvm")
	assertTidy(t, "42", plain, "finalize-memref-to-llvm{use-aligned-alloc},"+everywhere+",lower-to-llvm")

	tooLate, err := opt.Passes.Parse("finalize-memref-to-llvm," + everywhere)
	require.NoError(t, err)
	assert.ErrorContains(t, pass.Apply(tooltest.Parse(t, plain), tooLate...), "in.mlir:6:6: error: 'func.return' op returns a bare pointer")
}
