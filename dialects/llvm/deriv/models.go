package deriv

import (
	"fmt"
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A model is a body for a library function that moves pointers or floats. It is differentiated as the program's own code is.

// useModel replaces a call of a library function with ops that do the same in plain sight.
func (t *target) useModel(b *mlir.Builder, op *mlir.Op) {
	name, x := t.libraryName(op), op.Operands()
	if name == "" || op.Def() != llvm.CallDef {
		return
	}
	if returned, ok := t.moveBytes(b, strings.TrimSuffix(strings.TrimPrefix(name, "__"), "_chk"), x); ok {
		replace(op, returned)
		return
	}
	job, model := name, t.heapModel(name, op)
	if model == nil {
		job, model = t.orderModel(name, op)
	}
	if model == nil {
		job, model = name, t.containerModel(name, op)
	}
	switch {
	case model != nil:
		var result mlir.Type
		if len(op.Results()) > 0 {
			result = op.Result(0).Type()
		}
		call := llvm.Call(b, t.helperFor(job, result, x, model), x).Op()
		call.SetAttr(catches, op.Attr(catches))
		replace(op, call.Results()...)
	case name == "munmap" && len(op.Results()) == 1:
		op.Result(0).ReplaceUses(llvm.Zero(b, op.Result(0).Type()))
	case name == "memchr" && len(x) == 3 && !op.Unused():
		replace(op, t.findByte(b, op))
	case name == "__dynamic_cast" && len(x) == 4:
		replace(op, t.castDynamically(b, op))
	default:
		t.followStrings(b, op, name)
	}
}

// moveBytes builds the intrinsic that a function of the family of memcpy stands for, and returns what the function does.
func (t *target) moveBytes(b *mlir.Builder, name string, x []*mlir.Value) (returned *mlir.Value, ok bool) {
	switch three := len(x) >= 3 && x[0].Type() == t.ptr && x[2].Type() == mlir.I64; {
	case three && (name == "memcpy" || name == "memmove"):
		llvm.Memmove(b, x[0], x[1], x[2], false)
	case three && name == "mempcpy":
		llvm.Memmove(b, x[0], x[1], x[2], false)
		return offsetBy(b, x[0], x[2]), true
	case three && name == "bcopy":
		llvm.Memmove(b, x[1], x[0], x[2], false)
	case three && name == "memset" && x[1].Type() == mlir.I32:
		llvm.Memset(b, x[0], llvm.Trunc(b, mlir.I8, x[1]), x[2], false)
	case len(x) >= 2 && (name == "bzero" || name == "explicit_bzero"):
		clearBytes(b, x[0], x[1])
	default:
		return nil, false
	}
	return x[0], true
}

// An order is the array and the comparison that qsort and bsearch take.
type order struct {
	*target
	b                   *mlir.Builder
	size, compare, more *mlir.Value
}

// orderModel returns a model of qsort or bsearch for the size and the comparison at a call, and a name for it.
func (t *target) orderModel(name string, op *mlir.Op) (job string, model body) {
	first := 0 // the position of the array
	switch args := len(op.Operands()); {
	case name == "bsearch" && args == 5:
		first = 1
	case name == "qsort" && args == 4, name == "qsort_r" && args == 5 && strings.Contains(t.triple(), "linux"):
	default:
		return "", nil
	}
	size, sized := mlir.ConstInt(op.Operand(first + 2))
	compare, named := mlir.As[*llvm.AddressOfOp](op.Operand(first + 3))
	job = name
	if sized {
		job += fmt.Sprint("_", size.Int64())
	}
	if named {
		job += "_" + compare.GlobalName()
	}
	return job, func(b *mlir.Builder, args []*mlir.Value) *mlir.Value {
		o := order{t, b, args[first+2], args[first+3], mlir.First(args[first+4:])}
		if sized {
			o.size = i64(b, size.Int64())
		}
		if named {
			o.compare = llvm.AddressOf(b, t.ptr, compare.GlobalName())
		}
		if name == "bsearch" {
			return o.search(args[0], args[1], args[2])
		}
		o.sort(args[0], args[1])
		return nil
	}
}

func (o order) element(base, i *mlir.Value) *mlir.Value {
	return offsetBy(o.b, base, llvm.Mul(o.b, i, o.size))
}

// compared compares two elements. What it returns builds whether the outcome stands to zero as a predicate says.
func (o order) compared(x, y *mlir.Value) func(llvm.IntPredicate) *mlir.Value {
	args := append([]*mlir.Value{x, y}, mlir.Maybe(o.more)...)
	sign := llvm.CallIndirect(o.b, llvm.NewFuncType(o.ctx, mlir.I32, mlir.TypesOf(args), false), o.compare, args).Result()
	return func(p llvm.IntPredicate) *mlir.Value { return llvm.ICmp(o.b, sign, llvm.Zero(o.b, mlir.I32), p) }
}

// A variable is a cell that a model reads and writes.
type variable struct {
	b    *mlir.Builder
	cell *mlir.Value
	typ  mlir.Type
}

func (t *target) variable(b *mlir.Builder, first *mlir.Value) variable {
	v := variable{b, t.Cell(b.At(mlir.AtStart(b.Point.Block.Region().Entry())), first.Type()), first.Type()}
	v.set(first)
	return v
}

func (v variable) get() *mlir.Value  { return llvm.Load(v.b, v.typ, v.cell) }
func (v variable) set(x *mlir.Value) { llvm.Store(v.b, x, v.cell) }

// repeat builds a loop that runs for as long as a test holds.
func repeat(b *mlir.Builder, test func() *mlir.Value, do func()) {
	while(b, i64(b, 0), func(*mlir.Value) *mlir.Value { return test() }, func(unused *mlir.Value) *mlir.Value {
		do()
		return unused
	})
}

func (o order) search(key, base, count *mlir.Value) *mlir.Value {
	b := o.b
	low, high := o.variable(b, i64(b, 0)), o.variable(b, count)
	repeat(b, func() *mlir.Value { return below(b, high.get())(low.get()) }, func() {
		middle := llvm.LShr(b, llvm.Add(b, low.get(), high.get()), i64(b, 1))
		is := o.compared(key, o.element(base, middle))
		returnIf(b, is(llvm.IntEQ), o.element(base, middle))
		either(b, is(llvm.IntSLT), func() { high.set(middle) }, func() { low.set(llvm.Add(b, middle, i64(b, 1))) })
	})
	return llvm.Zero(b, o.ptr)
}

// sort keeps equal elements in their order, as glibc does. It merges runs of indices, and then moves each element once.
func (o order) sort(base, count *mlir.Value) {
	b := o.b
	returnIf(b, below(b, i64(b, 2))(count))
	index := func(array, i *mlir.Value) *mlir.Value { return llvm.GEP(b, mlir.I64, array, i) }
	indices := o.callNamed(b, "malloc", o.ptr, llvm.Mul(b, count, i64(b, 16))).Result(0)
	merged := index(indices, count)
	times(b, count, func(i *mlir.Value) { llvm.Store(b, i, index(indices, i)) })
	while(b, i64(b, 1), below(b, count), func(run *mlir.Value) *mlir.Value {
		while(b, i64(b, 0), below(b, count), func(start *mlir.Value) *mlir.Value {
			middle := llvm.UMin(b, llvm.Add(b, start, run), count)
			end := llvm.UMin(b, llvm.Add(b, middle, run), count)
			left, right := o.variable(b, start), o.variable(b, middle)
			while(b, start, below(b, end), func(i *mlir.Value) *mlir.Value {
				head := func(side variable) *mlir.Value { return llvm.Load(b, mlir.I64, index(indices, side.get())) }
				take := func(side variable) func() {
					return func() {
						llvm.Store(b, head(side), index(merged, i))
						side.set(llvm.Add(b, side.get(), i64(b, 1)))
					}
				}
				fromLeft := o.variable(b, below(b, middle)(left.get()))
				when(b, llvm.And(b, fromLeft.get(), below(b, end)(right.get())), func() {
					fromLeft.set(o.compared(o.element(base, head(left)), o.element(base, head(right)))(llvm.IntSLE))
				})
				either(b, fromLeft.get(), take(left), take(right))
				return llvm.Add(b, i, i64(b, 1))
			})
			return end
		})
		llvm.Memcpy(b, indices, merged, llvm.Mul(b, count, i64(b, 8)), false)
		return llvm.Shl(b, run, i64(b, 1))
	})
	bytes := llvm.Mul(b, count, o.size)
	sorted := o.callNamed(b, "malloc", o.ptr, bytes).Result(0)
	times(b, count, func(i *mlir.Value) {
		llvm.Memcpy(b, o.element(sorted, i), o.element(base, llvm.Load(b, mlir.I64, index(indices, i))), o.size, false)
	})
	times(b, count, func(i *mlir.Value) { llvm.Memcpy(b, o.element(base, i), o.element(sorted, i), o.size, false) })
	o.callNamed(b, "free", nil, sorted)
	o.callNamed(b, "free", nil, indices)
}

// foundDistance starts the name of the function that says how far on memchr finds its byte. That is negative if it finds none.
const foundDistance = "found_distance"

// findByte derives the result of memchr from its operand.
func (t *target) findByte(b *mlir.Builder, op *mlir.Op) *mlir.Value {
	distance := t.callHelper(b, foundDistance, mlir.I64, op.Operands(), func(b *mlir.Builder, args []*mlir.Value) *mlir.Value {
		found := t.callNamed(b, "memchr", t.ptr, args...).Result(0)
		return llvm.Select(b, isNull(b, found), i64(b, -1), llvm.Sub(b, addressOf(b, found), addressOf(b, args[0])))
	})
	return llvm.Select(b, same(b, distance, i64(b, -1)), llvm.Zero(b, t.ptr), offsetBy(b, op.Operand(0), distance))
}

// castDistance starts the name of the function that says how far a dynamic_cast moves a pointer. It is odd for a null result.
const castDistance = "cast_distance"

// castDynamically derives the result of __dynamic_cast from its operand. Both point to a table of virtual functions, and
// so lie whole words apart. A last operand that is not negative says how far, unless the base occurs more than once.
func (t *target) castDynamically(b *mlir.Builder, op *mlir.Op) *mlir.Value {
	from := op.Operand(0)
	distance := t.callHelper(b, castDistance, mlir.I64, op.Operands(), func(b *mlir.Builder, args []*mlir.Value) *mlir.Value {
		cast := t.callNamed(b, "__dynamic_cast", t.ptr, args...).Result(0)
		return llvm.Select(b, isNull(b, cast), i64(b, 1), llvm.Sub(b, addressOf(b, cast), addressOf(b, args[0])))
	})
	failed, cast := same(b, distance, i64(b, 1)), llvm.GEP(b, mlir.I64, from, llvm.AShr(b, distance, i64(b, 3)))
	if hint, ok := mlir.ConstInt(op.Operand(3)); ok && hint.Int64() >= 0 {
		cast = llvm.GEP(b, mlir.I8, from, -hint.Int64())
		t.StopIf(b, llvm.And(b, not(b, failed), differ(b, distance, i64(b, -hint.Int64()))),
			autodiff.StopMessage(b.Loc, "this dynamic_cast goes across a base class that occurs twice"))
	}
	return llvm.Select(b, failed, llvm.Zero(b, t.ptr), cast)
}
