package coretollvm_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/lower/coretollvm"
	"github.com/gomlir/gomlir/lower/functollvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRest(t *testing.T) {
	const text = `
func.func @power(%x: i32, %n: i32) -> i32 {
  %r = math.ipowi %x, %n : i32
  return %r : i32
}
func.func @clamped_root(%x: f32, %low: f32, %high: f32) -> f32 {
  %root = math.cbrt %x : f32
  %r = math.clampf %root to [%low, %high] : f32
  return %r : f32
}
func.func @class(%x: f64) -> i32 {
  %inf = math.isinf %x : f64
  %normal = math.isnormal %x : f64
  %a = arith.extsi %inf : i1 to i32
  %b = arith.extui %normal : i1 to i32
  %r = arith.addi %a, %b : i32
  return %r : i32
}
func.func @rounded(%x: index, %y: index) -> index {
  %up = index.ceildivs %x, %y
  %down = index.floordivs %x, %y
  %hundred = index.constant 100
  %high = index.mul %up, %hundred
  %r = index.add %high, %down
  return %r : index
}`
	const driver = `
int printf(const char *, ...), power(int, int), class(double);
float clamped_root(float, float, float);
long rounded(long, long);
int main(void) {
  printf("%d %d %d %d %d, ", power(3, 5), power(-2, 3), power(7, 0), power(-1, -3), power(2, -1));
  printf("%g %g %g, ", clamped_root(27, 0, 5), clamped_root(27, 4, 5), clamped_root(27, 0, 2));
  printf("%d %d %d, ", class(-1e308 * 10), class(2), class(1e-320));
  printf("%ld %ld %ld %ld", rounded(7, 2), rounded(-7, 2), rounded(-7, -2), rounded(-6, 2));
}`
	module, err := asm.Parse(mlir.NewContext(coretollvm.Math, coretollvm.Arith, coretollvm.Index, functollvm.Plugin), "rest", text)
	require.NoError(t, err)
	require.NoError(t, pass.Apply(module, coretollvm.RemainingMath, tollvm.Pass))
	var ir bytes.Buffer
	require.NoError(t, llvmir.Export(&ir, module))

	irFile, program := filepath.Join(t.TempDir(), "rest.ll"), filepath.Join(t.TempDir(), "rest")
	require.NoError(t, os.WriteFile(irFile, ir.Bytes(), 0o600))
	oracle.Run(t, "clang", driver, "-w", irFile, "-x", "c", "-", "-lm", "-o", program)
	out, err := exec.CommandContext(t.Context(), program).Output()
	require.NoError(t, err)
	assert.Equal(t, "243 -8 1 -1 0, 3 4 2, -1 1 0, 403 -304 403 -303", string(out))
}
