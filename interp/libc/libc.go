// Package libc is the part of C's library, and of MLIR's runner's, that interpreted programs commonly call.
//
// Allocation never returns null: going over the machine's limit stops the run.
package libc

import (
	"cmp"
	"math"
	"slices"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// A function is given its arguments, none of which is poison, and returns its result if it has one.
type function struct {
	// params is the least number of arguments.
	params int
	run    func(c call) interp.Value
}

type call struct {
	*interp.Frame
	declared mlir.Function
	args     []interp.Value
}

// Library returns the malloc family, the mem and str functions, printf and its kin, strtod and its kin, exit, abort and libm.
// Where C leaves a choice, it makes that of glibc in the C locale.
func Library() interp.Library {
	all := interp.Library{}
	for _, table := range []map[string]function{
		memoryFunctions, stringFunctions, outputFunctions(), readingFunctions, processFunctions, utilityFunctions,
		mathFunctions(), compilerFunctions, runnerFunctions,
	} {
		for name, fn := range table {
			all[name] = fn.external
		}
	}
	defineVariables(all)
	return all
}

func (fn function) external(f *interp.Frame, declared mlir.Function, args []interp.Value) []interp.Value {
	if len(args) < fn.params {
		f.Failf(interp.Undefined, "passes %d arguments to a function of the library that takes %d", len(args), fn.params)
	}
	f.Poll()
	c := call{f, declared, args}
	c.refusePoison(args...)
	return []interp.Value{fn.run(c)}
}

func (c call) refusePoison(values ...interp.Value) {
	if slices.ContainsFunc(values, interp.Value.IsPoison) {
		c.Failf(interp.Undefined, "passes poison to a function of the library")
	}
}

// size returns an argument that is a size_t. One that is too large to be true is cut down.
func (c call) size(i int) int64 { return int64(min(c.args[i].Bits(), math.MaxInt64)) }

func (c call) text(i int) []byte { return c.ReadString(c.args[i], math.MaxInt64) }

func (c call) resultType() mlir.Type {
	if _, results := c.declared.Signature(); len(results) > 0 {
		return results[0]
	}
	return mlir.I64
}

func (c call) resultWidth() int {
	return cmp.Or(mlir.BitWidth(c.resultType()), 8*int(c.Codec(c.resultType()).Size))
}

// integer returns n as the result's type.
func (c call) integer(n int64) interp.Value { return interp.Int(c.resultWidth(), n) }

// paramType returns the type of a named parameter. A declaration may name too few.
func (c call) paramType(i int) mlir.Type {
	params, _ := c.declared.Signature()
	if i >= len(params) {
		c.Failf(interp.Unsupported, "calls a function of the library that is declared with too few parameters")
	}
	return params[i]
}

func (c call) signed(i int) int64 { return c.args[i].Int(cmp.Or(mlir.BitWidth(c.paramType(i)), 64)) }

var utilityFunctions = map[string]function{"abs": {1, abs}, "labs": {1, abs}, "llabs": {1, abs}, "qsort": {4, qsort}}

func abs(c call) interp.Value { return c.integer(max(c.signed(0), -c.signed(0))) }

func qsort(c call) interp.Value {
	base, n, size, compare := c.args[0], c.size(1), c.size(2), c.Callee(c.args[3])
	total := c.Product(n, size)
	if total == 0 {
		return interp.Value{}
	}
	stack := c.StackSize()
	unsorted := c.Allocate(interp.Request{Storage: interp.Stack, Size: total})
	c.Copy(unsorted, base, total)
	order := c.NewElems(n)
	for i := range order {
		order[i] = base.Offset(int64(i) * size)
	}
	slices.SortStableFunc(order, func(p, q interp.Value) int {
		results := c.Call(compare, p, q)
		if len(results) != 1 || results[0].IsPoison() {
			c.Failf(interp.Undefined, "sorts by a function that gives no answer")
		}
		return int(results[0].Int(32))
	})
	for i, p := range order {
		c.Copy(base.Offset(int64(i)*size), unsorted.Offset(int64(p.Bits()-base.Bits())), size)
	}
	c.ReleaseStack(stack)
	return interp.Value{}
}
