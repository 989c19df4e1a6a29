package memreftollvm_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

// run lowers a program after the given passes, and returns what its function main does.
func run(t *testing.T, program string, first ...string) string {
	t.Helper()
	var out, errs strings.Builder
	args := slices.Concat([]string{"opt"}, first, []string{
		"--one-shot-bufferize=bufferize-function-boundaries", "--convert-linalg-to-loops", "--expand-strided-copy",
		"--expand-realloc", "--expand-strided-metadata", "--lower-affine", "--convert-scf-to-cf",
		"--convert-to-llvm", "--reconcile-unrealized-casts",
	})
	status := standard.New("gomlir").Run(t.Context(), tool.Streams{Stdin: strings.NewReader(program), Stdout: &out, Stderr: &errs}, args...)
	require.Zero(t, status, errs.String())
	return strings.TrimSpace(oracle.Run(t, "mlir-runner", out.String(), "--entry-point-result=i64"))
}

func TestPrograms(t *testing.T) {
	for _, path := range []string{"testdata/run/memref.mlir", "testdata/run/affine.mlir", "testdata/run/tensor.mlir"} {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		want, _, _ := strings.Cut(strings.TrimPrefix(string(text), "// Gives "), ":")
		assert.Equal(t, want, run(t, string(text)), path)
		assert.Equal(t, want, run(t, string(text), "--canonicalize"), path)
	}
}

// A view is a memref beside a model of it, which knows nothing of strides.
type view struct {
	*rand.Rand
	b     *mlir.Builder
	value *mlir.Value
	shape []int64
	// at returns the element at the indices.
	at func(indices []int64) int64
	// contiguous lists the runs of dimensions that may be collapsed.
	contiguous shaped.Groups
	zero       *mlir.Value
}

// index returns n as a number, a constant, or a value that no pass can know.
func (v *view) index(n int64) shaped.Index {
	switch v.IntN(3) {
	case 0:
		return shaped.Index{N: n}
	case 1:
		return shaped.Index{Value: arith.ConstantIndex(v.b, n)}
	}
	return shaped.Index{Value: arith.AddI(v.b, v.zero, arith.ConstantIndex(v.b, n))}
}

func (v *view) slice() {
	var s shaped.Slice
	var offsets, strides, shape []int64
	var drop []int
	for dim, extent := range v.shape {
		offset, stride := v.Int64N((extent+1)/2), 1+v.Int64N(2)
		size := 1 + v.Int64N((extent-offset-1)/stride+1)
		s.Offsets, s.Sizes, s.Strides = append(s.Offsets, v.index(offset)), append(s.Sizes, v.index(size)), append(s.Strides, v.index(stride))
		offsets, strides = append(offsets, offset), append(strides, stride)
		if s.Sizes[dim].Static() == 1 && v.IntN(2) == 0 {
			drop = append(drop, dim)
		} else {
			shape = append(shape, size)
		}
	}
	at := v.at
	v.value, v.shape, v.contiguous = memref.SubView(v.b, v.value, s, drop...), shape, nil
	v.at = func(indices []int64) int64 {
		inner := slices.Clone(offsets)
		for dim := range inner {
			if !slices.Contains(drop, dim) {
				inner[dim], indices = inner[dim]+indices[0]*strides[dim], indices[1:]
			}
		}
		return at(inner)
	}
}

func (v *view) transpose() {
	order, at, old := v.Perm(len(v.shape)), v.at, v.shape
	v.value, v.shape, v.contiguous = memref.Transpose(v.b, v.value, order...), nil, nil
	for _, dim := range order {
		v.shape = append(v.shape, old[dim])
	}
	v.at = func(indices []int64) int64 {
		inner := make([]int64, len(order))
		for i, dim := range order {
			inner[dim] = indices[i]
		}
		return at(inner)
	}
}

// reshape keeps the order of the elements.
func (v *view) reshape(value *mlir.Value, shape []int64) {
	at, old := v.at, v.shape
	v.value, v.shape = value, shape
	v.at = func(indices []int64) int64 { return at(rowmajor.Position(rowmajor.Offset(indices, shape), old)) }
}

func (v *view) expand() {
	var groups shaped.Groups
	var sizes shaped.Indices
	var shape []int64
	for dim, size := range v.shape {
		inner := []int64{1, 2, 3}[v.IntN(3)]
		if size%inner != 0 {
			inner = 1
		}
		pair := shaped.Consts(size/inner, inner)
		if v.value.Type().(*mlir.MemRefType).Shape()[dim] == mlir.Dynamic {
			pair = shaped.Indices{{Value: arith.ConstantIndex(v.b, size/inner)}, v.index(inner)}
		}
		groups, sizes, shape = append(groups, []int{2 * dim, 2*dim + 1}), append(sizes, pair...), append(shape, size/inner, inner)
	}
	v.reshape(memref.ExpandShape(v.b, v.value, groups, sizes), shape)
	v.contiguous = groups
}

func (v *view) collapse() {
	var groups shaped.Groups
	for _, group := range v.contiguous {
		if cut := v.IntN(len(group) + 1); cut > 0 && cut < len(group) {
			groups, group = append(groups, group[:cut]), group[cut:]
		}
		groups = append(groups, group)
	}
	v.reshape(memref.CollapseShape(v.b, v.value, groups), groups.Collapse(v.shape))
	v.contiguous = nil
}

func (v *view) forget() {
	ctx, unknown := v.b.Context(), slices.Repeat([]int64{mlir.Dynamic}, len(v.shape))
	v.value = memref.Cast(v.b, ctx.MemRefType(unknown, mlir.Index, ctx.StridedAttr(unknown, mlir.Dynamic), nil), v.value)
}

// mistakes builds the number of a few elements and sizes that differ from the model's.
func (v *view) mistakes() *mlir.Value {
	count := arith.ConstantInt(v.b, mlir.I64, 0)
	compare := func(got *mlir.Value, want int64) {
		count = arith.AddI(v.b, count, arith.ExtUI(v.b, mlir.I64, arith.CmpI(v.b, got, arith.ConstantIndex(v.b, want), arith.IntNE)))
	}
	last := make([]int64, len(v.shape))
	for dim, size := range v.shape {
		last[dim] = size - 1
		compare(memref.Dim(v.b, v.value, arith.ConstantIndex(v.b, int64(dim))), size)
	}
	for _, indices := range [][]int64{last, rowmajor.Position(v.Int64(), v.shape)} {
		var values []*mlir.Value
		for _, n := range indices {
			values = append(values, arith.ConstantIndex(v.b, n))
		}
		compare(memref.Load(v.b, v.value, values...), v.at(indices))
	}
	return count
}

func TestRandomViewsSeeTheRightElements(t *testing.T) {
	const chains = 60
	ctx, random, shape := mlir.NewContext(standard.Plugins()), rand.New(rand.NewPCG(1, 2)), []int64{6, 4, 6}
	module := mlir.NewModule(mlir.NewBuilder(ctx)).Op()
	b := mlir.NewBuilder(ctx).At(mlir.AtEnd(module.Region(0).Entry()))
	whole, iota := ctx.MemRefType(shape, mlir.Index, nil, nil), make([]int64, 6*4*6)
	for i := range iota {
		iota[i] = int64(i)
	}
	memref.Global(b, "iota", whole, mlir.With("initial_value", ctx.DenseInts(ctx.TensorType(shape, mlir.Index, nil), iota...)))
	var checks []*funcs.FuncOp
	for i := range chains {
		checks = append(checks, funcs.Define(b, "chain"+strconv.Itoa(i), []mlir.Type{whole, mlir.Index},
			func(b *mlir.Builder, args []*mlir.Value) []*mlir.Value {
				v := &view{
					random, b, args[0], shape, func(indices []int64) int64 { return rowmajor.Offset(indices, shape) }, shaped.Groups{{0, 1, 2}}, args[1],
				}
				for range 4 {
					steps := []func(){v.slice, v.transpose, v.forget}
					if n := len(v.shape); n > 0 && n <= 3 {
						steps = append(steps, v.expand)
					}
					if v.contiguous != nil {
						steps = append(steps, v.collapse, v.collapse)
					}
					steps[v.IntN(len(steps))]()
				}
				return []*mlir.Value{v.mistakes()}
			}))
	}
	funcs.Define(b, "main", nil, func(b *mlir.Builder, _ []*mlir.Value) []*mlir.Value {
		sum := arith.ConstantInt(b, mlir.I64, 0)
		for _, check := range checks {
			sum = arith.AddI(b, sum, funcs.CallFunc(b, check, memref.GetGlobal(b, whole, "iota"), arith.ConstantIndex(b, 0))[0])
		}
		return []*mlir.Value{sum}
	})
	var program strings.Builder
	require.NoError(t, asm.Print(&program, module))
	assert.Equal(t, "0", run(t, program.String()))
	assert.Equal(t, "0", run(t, program.String(), "--canonicalize"))
}
