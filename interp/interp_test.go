package interp_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/interp/libc"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/standard"
)

func load(t testing.TB, text string, plugins ...mlir.Plugin) *interp.Machine {
	t.Helper()
	module, err := asm.Parse(mlir.NewContext(standard.Plugins(), mlir.Plugins(plugins)), "test.mlir", text)
	require.NoError(t, err)
	return interp.New(module, libc.Library())
}

func fault(t *testing.T, m *interp.Machine, name string, args ...any) *interp.Error {
	t.Helper()
	_, err := m.Call(name, args...)
	var failure *interp.Error
	require.ErrorAs(t, err, &failure)
	return failure
}

func TestErrorsHaveACallStack(t *testing.T) {
	m := load(t, `func.func @read(%m: memref<f32>) {
  %x = memref.load %m[] : memref<f32>
  return
}
func.func @main() {
  %m = memref.alloc() : memref<f32>
  memref.dealloc %m : memref<f32>
  call @read(%m) : (memref<f32>) -> ()
  return
}`)
	failure := fault(t, m, "main")
	assert.Equal(t, interp.Undefined, failure.Fault)
	assert.Equal(t, `test.mlir:2:8: error: 'memref.load' op reads memory that was freed
test.mlir:7:3: note: the memory was freed here
test.mlir:6:8: note: the memory was allocated here
test.mlir:8:3: note: in @read, called here`, failure.Error())
}

func TestLimits(t *testing.T) {
	m := load(t, `
		func.func @spin() { cf.br ^a ^a: cf.br ^a }
		func.func @recurse() { call @recurse() : () -> ()  return }
		func.func @hoard() { cf.br ^a ^a: %m = memref.alloc() : memref<100xi8>  cf.br ^a }
		func.func @splat() { %v = arith.constant dense<1> : tensor<1000000000000xi8>  return }
		func.func @fine() { return }`)
	m.Limits.Steps, m.Limits.Memory = 1_000_000, 1<<20
	for name, want := range map[string]string{
		"spin": "limit of 1000000 steps", "recurse": "limit of 100000 calls", "splat": "a value of 1000000000000 elements",
	} {
		failure := fault(t, m, name)
		assert.Equal(t, interp.OverLimit, failure.Fault)
		assert.ErrorContains(t, failure, want)
		assert.LessOrEqual(t, len(failure.Diagnostic.Notes), 16)
	}
	assert.ErrorContains(t, fault(t, m, "hoard"), "limit of 1048576 in use")
	_, err := m.Call("fine")
	assert.NoError(t, err, "a machine goes on after a fault")
}

const identities = `
	func.func @i8(%x: i8) -> i8 { return %x : i8 }
	func.func @i128(%x: i128) -> i128 { return %x : i128 }
	func.func @bf16(%x: bf16) -> bf16 { return %x : bf16 }
	func.func @complex(%x: complex<f32>) -> complex<f32> { return %x : complex<f32> }
	func.func @vector(%x: vector<2xi1>) -> vector<2xi1> { return %x : vector<2xi1> }
	func.func @tensor(%x: tensor<?x2xf64>) -> tensor<?x2xf64> { return %x : tensor<?x2xf64> }
	func.func @strided(%x: memref<2xi32, strided<[3], offset: 1>>) -> memref<2xi32, strided<[3], offset: 1>> {
	  return %x : memref<2xi32, strided<[3], offset: 1>>
	}`

func TestGoValues(t *testing.T) {
	m := load(t, identities)
	for _, c := range []struct {
		name string
		arg  any
		want string
	}{
		{"i8", 255, "-1"}, {"i8", interp.Poison, "poison"}, {"i128", int8(-2), "-2"}, {"i128", uint64(math.MaxUint64), "18446744073709551615"},
		{"bf16", 257, "256.0"}, {"complex", 1 - 2i, "[1.0, -2.0]"}, {"vector", []bool{true, false}, "[true, false]"},
		{"tensor", []float64{1, 2, 3, 1e20}, "[[1.0, 2.0], [3.0, 1.0e+20]]"}, {"strided", []int{4, 5}, "[4, 5]"},
	} {
		results, err := m.Call(c.name, c.arg)
		require.NoError(t, err)
		assert.Equal(t, c.want, results[0].String())
	}
	for name, args := range map[string][]any{
		"i8": {256}, "i128": {1.5}, "bf16": {"text"}, "complex": {}, "vector": {[]bool{true}}, "tensor": {[]float64{1, 2, 3}}, "missing": {},
	} {
		assert.Equal(t, interp.BadCall, fault(t, m, name, args...).Fault, name)
	}
}

func TestRefines(t *testing.T) {
	m, other := load(t, identities), load(t, identities)
	value := func(m *interp.Machine, elems ...interp.Value) interp.Typed {
		results, err := m.Call("tensor", interp.Tensor([]int64{1, 2}, elems))
		require.NoError(t, err)
		return results[0]
	}
	nan, one := interp.Float64(math.NaN()), interp.Float64(1)
	vague, exact := value(m, nan, interp.Poison), value(other, interp.Bits(math.MaxUint64), one)
	assert.True(t, exact.Refines(vague))
	assert.False(t, vague.Refines(exact))
	assert.False(t, value(m, one, one).Refines(vague))
	assert.False(t, value(m, nan, interp.Float64(math.Copysign(0, -1))).Refines(value(m, nan, interp.Float64(0))))
}

func TestMemoryComparesAndLeaks(t *testing.T) {
	m := load(t, `func.func @make(%x: i32) -> memref<i32> {
	  %m = memref.alloc() : memref<i32>
	  memref.store %x, %m[] : memref<i32>
	  return %m : memref<i32>
	}`)
	var last []interp.Typed
	for _, x := range []any{1, 2, interp.Poison} {
		var err error
		last, err = m.Call("make", x)
		require.NoError(t, err)
	}
	all := m.Leaks()
	require.Len(t, all, 3)
	assert.Equal(t, all[:2], m.Leaks(last...))
	assert.Equal(t, []byte{2, 0, 0, 0}, all[1].Bytes())
	assert.Equal(t, []bool{false, true, false}, []bool{all[0].Refines(all[1]), all[0].Refines(all[2]), all[2].Refines(all[0])})
}

func TestDataLayout(t *testing.T) {
	m := load(t, `module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big", index = 16,
		!llvm.ptr = dense<32> : vector<3xi64>>} {
	  func.func @f(%x: i32, %n: index) -> (i8, index) {
	    %p = llvm.alloca %x x i32 : (i32) -> !llvm.ptr
	    %cell = llvm.alloca %x x i32 : (i32) -> !llvm.ptr
	    llvm.store %x, %p : i32, !llvm.ptr
	    llvm.store %p, %cell : !llvm.ptr, !llvm.ptr
	    %q = llvm.load %cell : !llvm.ptr -> !llvm.ptr
	    %last = llvm.getelementptr %q[3] : (!llvm.ptr) -> !llvm.ptr, i8
	    %byte = llvm.load %last : !llvm.ptr -> i8
	    %square = arith.muli %n, %n : index
	    return %byte, %square : i8, index
	  }
	}`)
	results, err := m.Call("f", 1, 257)
	require.NoError(t, err)
	assert.Equal(t, "[1 513]", fmt.Sprint(results))
}

func TestExternals(t *testing.T) {
	m := load(t, `
		func.func private @fill(memref<?xf32>, !llvm.ptr) -> i32
		func.func @f(%m: memref<?xf32>, %name: !llvm.ptr) -> i32 {
		  %r = call @fill(%m, %name) : (memref<?xf32>, !llvm.ptr) -> i32
		  return %r : i32
		}`)
	m.Register("fill", func(buffer []float64, name string) (int, error) {
		if name == "" {
			return 0, errors.New("no name")
		}
		buffer[1] = float64(len(name))
		return -len(buffer), nil
	})
	buffer := []float32{1, 2}
	results, err := m.Call("f", buffer, "seven")
	require.NoError(t, err)
	assert.Equal(t, []float32{1, 5}, buffer)
	assert.EqualValues(t, -2, results[0].Int())
	assert.ErrorContains(t, fault(t, m, "f", buffer, ""), "failed: no name")
}

func TestThreadsMeetAtBarriers(t *testing.T) {
	type id int
	var order []string
	err := load(t, "").Do(func(f *interp.Frame) {
		f.Fork(3, func(f *interp.Frame, i int) {
			interp.SetLocal(f, id(i))
			for round := range 1 + i {
				own, _ := interp.Local[id](f)
				order = append(order, fmt.Sprint(round, own))
				f.Barrier()
			}
			if i == 1 {
				f.Failf(interp.Aborted, "stopped")
			}
		})
	})
	assert.ErrorContains(t, err, "stopped")
	assert.Equal(t, []string{"0 0", "0 1", "0 2", "1 1", "1 2"}, order)
}
