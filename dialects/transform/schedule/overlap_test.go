package schedule_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/tooltest"
)

// windows runs an op on two squares of a buffer: the second starts some elements on, and either may go backwards.
// It returns a checksum of the buffer.
const windows = `
!square = memref<4x4xi32, strided<[?, ?], offset: ?>>
#same = affine_map<(i, j) -> (i, j)>
#turned = affine_map<(i, j) -> (j, i)>
func.func @f(%in: !square, %out: !square) {
  BODY
  return
}
func.func @run(%start: index, %rows: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 64 : index
  %m = memref.alloca() : memref<64xi32>
  scf.for %i = %c0 to %n step %c1 {
    %x = arith.index_cast %i : index to i32
    memref.store %x, %m[%i] : memref<64xi32>
  }
  %first = arith.constant 20 : index
  %four = arith.constant 4 : index
  %in = memref.reinterpret_cast %m to offset: [%first], sizes: [4, 4], strides: [%four, %c1] : memref<64xi32> to !square
  %out = memref.reinterpret_cast %m to offset: [%start], sizes: [4, 4], strides: [%rows, %c1] : memref<64xi32> to !square
  func.call @f(%in, %out) : (!square, !square) -> ()
  %zero = arith.constant 0 : i32
  %factor = arith.constant 31 : i32
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%so_far = %zero) -> i32 {
    %x = memref.load %m[%i] : memref<64xi32>
    %y = arith.muli %so_far, %factor : i32
    %z = arith.addi %x, %y : i32
    scf.yield %z : i32
  }
  return %sum : i32
}
`

func generic(input, subscripts, extra string) string {
	return fmt.Sprintf(`linalg.generic {indexing_maps = [%s, #same], iterator_types = ["parallel", "parallel"]}
	  ins(%s : !square) outs(%%out : !square) {
	^bb0(%%x: i32, %%old: i32):
	  %%y = arith.addi %%x, %%old : i32
	  %s
	  linalg.yield %%y : i32
	}`, subscripts, input, extra)
}

func onWindows(body string) string {
	program := strings.Replace(windows, "BODY", body, 1)
	var results []string
	program += "func.func @main() -> vector<7xi32> {\n"
	for i, out := range [][2]int{{4, 4}, {5, 4}, {21, 4}, {35, 4}, {36, 4}, {44, -4}, {48, -4}} {
		program += fmt.Sprintf("%%s%d = arith.constant %d : index\n%%r%[1]d = arith.constant %[3]d : index\n"+
			"%%x%[1]d = call @run(%%s%[1]d, %%r%[1]d) : (index, index) -> i32\n", i, out[0], out[1])
		results = append(results, fmt.Sprintf("%%x%d", i))
	}
	return program + "%all = vector.from_elements " + strings.Join(results, ", ") + " : vector<7xi32>\nreturn %all : vector<7xi32>\n}\n"
}

func checksums(t *testing.T, program string) string {
	got, err := tooltest.Call(tooltest.Parse(t, program), "main")
	require.NoError(t, err, program)
	return got
}

const theGeneric = "%op = find linalg.generic\n"

var reorderings = []string{
	"%t:3 = structured.tile_using_for %op tile_sizes [2, 2] interchange = [1, 0] : 1->3\nstructured.vectorize %t#0 : !op",
	"%t:2 = structured.tile_using_forall %op tile_sizes [0, 3] : 1->2",
	"%t = structured.split %op after 1 {dimension = 1} : !op",
	"%t = structured.interchange %op iterator_interchange = [1, 0] : 1->1",
	"%t = structured.promote %op {operands_to_promote = [0]} : 1->1",
	"structured.vectorize %op : !op",
}

func TestMemRefsThatOverlapKeepTheirOrder(t *testing.T) {
	same := func(body, steps string, guards int) {
		program := onWindows(body)
		out, log, code := opt(t, withSchedule(program, spelled(steps)))
		require.Zero(t, code, log)
		assert.Equal(t, checksums(t, program), checksums(t, out), steps)
		assert.Equal(t, guards, strings.Count(out, "scf.if"), out)
	}
	for _, steps := range reorderings {
		same(generic("%in", "#turned", ""), theGeneric+steps, 1)
		same(generic("%out", "#same", ""), theGeneric+steps, 0)
	}
	same("linalg.copy ins(%in : !square) outs(%out : !square)", "%op = find linalg.copy\n%c = structured.linalg_copy_to_memref %op : 1->1", 1)
	promised := strings.Replace(generic("%in", "#same", ""), "{indexing", "{operands_apart, indexing", 1)
	out, _, _ := opt(t, withSchedule(onWindows(promised), spelled(theGeneric+reorderings[0])))
	assert.Contains(t, out, "vector.transfer_write")
	assert.NotContains(t, out, "scf.if")
}

func TestPassesKeepTheOrderOfMemRefsThatOverlap(t *testing.T) {
	program := onWindows(generic("%in", "#turned", ""))
	for flag, fast := range map[string]string{"--linalg-optimize": "scf.for", "--convert-linalg-to-parallel-loops": "scf.parallel"} {
		out, _ := tooltest.Opt(t, program, flag)
		assert.Equal(t, checksums(t, program), checksums(t, out), flag)
		assert.Regexp(t, "(?s)scf.if .*"+fast+".*else", out)
	}
	out, _ := tooltest.Opt(t, onWindows(generic("%out", "#turned", "")), "--convert-linalg-to-parallel-loops")
	assert.NotContains(t, out, "scf.parallel")
}

func TestStepsThatDependOnEachOtherAreNotReordered(t *testing.T) {
	const load = "%i = linalg.index 0 : index\n%z = memref.load %out[%i, %i] : !square"
	for body, want := range map[string]string{
		generic("%out", "#turned", ""):                   "one step may write an element of operand 1 that another uses as operand 0",
		generic("%in", "#same", "vector.print %y : i32"): "'vector.print' in the body has effects",
		generic("%in", "#same", load):                    "'memref.load' in the body may read operand 1",
	} {
		for _, steps := range reorderings[:5] {
			_, log, code := opt(t, withSchedule(onWindows(body), spelled(theGeneric+steps)))
			assert.Equal(t, 1, code, steps)
			assert.Contains(t, log, want, steps)
		}
		_, log, code := opt(t, withSchedule(onWindows(body), spelled(theGeneric+"%t:2 = structured.tile_using_for %op tile_sizes [3] : 1->2")))
		assert.Zero(t, code, log)
	}
}

func TestUnrollingTakesAStepWhoseMultipleOverflows(t *testing.T) {
	const program = `
		func.func @rounds(%step: index) -> index {
		  %c0 = arith.constant 0 : index
		  %c1 = arith.constant 1 : index
		  %end = arith.constant 4611686018427387905 : index
		  %r = scf.for %i = %c0 to %end step %step iter_args(%n = %c0) -> index {
		    %next = arith.addi %n, %c1 : index
		    scf.yield %next : index
		  }
		  return %r : index
		}
		func.func @main() -> index {
		  %step = arith.constant 4611686018427387904 : index
		  %r = call @rounds(%step) : (index) -> index
		  return %r : index
		}
		`
	out, log, code := opt(t, withSchedule(program, spelled("%l = find scf.for\nloop.unroll %l {factor = 4} : !op")))
	require.Zero(t, code, log)
	assert.Equal(t, "2", checksums(t, out))
}
