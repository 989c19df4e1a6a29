package tollvm_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

// manyFunctions call each other, and some need symbols of the module. @f79 returns its argument plus 80.
func manyFunctions(first string) string {
	var text strings.Builder
	text.WriteString(first + "func.func @start(%x: i32) -> i32 { return %x : i32 }\n")
	for i, callee := 0, "start"; i < 80; i, callee = i+1, fmt.Sprint("f", i) {
		assertion, allocation := "", ""
		if i%7 == 3 {
			assertion = fmt.Sprintf("%%ok = arith.cmpi sge, %%y, %%x : i32\ncf.assert %%ok, \"in %d\"", i)
		} else if i%11 == 5 {
			allocation = "%a = memref.alloc() : memref<2xi32>\nmemref.dealloc %a : memref<2xi32>"
		}
		fmt.Fprintf(&text, `func.func @f%d(%%x: i32) -> i32 {
  %%one = arith.constant 1 : i32
  %%y = func.call @%s(%%x) : (i32) -> i32
  %s
  %%z = arith.addi %%y, %%one : i32
  return %%z : i32
}
func.func @g%[1]d(%%m: memref<?xi32>, %%i: index) -> i32 {
  %[4]s
  %%x = memref.load %%m[%%i] : memref<?xi32>
  return %%x : i32
}
`, i, callee, assertion, allocation)
	}
	return text.String()
}

func TestFunctionsInParallelConvertAsOneByOne(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	convert := func(text string, plugins ...mlir.Plugin) (*mlir.Op, error) {
		module, err := asm.Parse(mlir.NewContext(standard.New("gomlir").Plugins, mlir.Plugins(plugins)), "in.mlir", text)
		require.NoError(t, err)
		return module, pass.Apply(module, tollvm.Pass)
	}
	oneByOne := tollvm.Extend(arith.Dialect) // which does not promise to keep to a function
	want, err := convert(manyFunctions(""), oneByOne)
	require.NoError(t, err)
	assert.Contains(t, want.String(), "@assert_msg_9")
	for range 3 {
		got, err := convert(manyFunctions(""))
		require.NoError(t, err)
		require.Equal(t, want.String(), got.String())
		results, err := interp.New(got).Call("f79", 5)
		require.NoError(t, err)
		assert.EqualValues(t, 85, results[0].Int())
	}

	clash := manyFunctions("memref.global @malloc : memref<i8> = uninitialized\n")
	_, first := convert(clash, oneByOne)
	require.ErrorContains(t, first, "that name is in use")
	_, err = convert(clash)
	assert.EqualError(t, err, first.Error())
}
