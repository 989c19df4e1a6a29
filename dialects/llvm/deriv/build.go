package deriv

import (
	"fmt"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// helperPrefix starts the name of each function and global that derivatives bring with them.
const helperPrefix = "__autodiff_"

// A body builds a function, and returns its result or nil.
type body func(b *mlir.Builder, args []*mlir.Value) *mlir.Value

// callHelper calls the function for a job and the types of args, which build fills in the first time.
func (t *target) callHelper(b *mlir.Builder, job string, result mlir.Type, args []*mlir.Value, build body) *mlir.Value {
	return llvm.Call(b, t.helperFor(job, result, args, build), args).Result()
}

// callInlined is callHelper for a function that is always inlined.
func (t *target) callInlined(b *mlir.Builder, job string, result mlir.Type, args []*mlir.Value, build body) *mlir.Value {
	fn := t.helperFor(job, result, args, build)
	fn.SetAlwaysInline(true)
	return llvm.Call(b, fn, args).Result()
}

func (t *target) helperFor(job string, result mlir.Type, args []*mlir.Value, build body) *llvm.FuncOp {
	types := mlir.TypesOf(args)
	name := helperPrefix + job + "_" + digest(fmt.Sprint(types, result))[:8]
	return t.helper(name, types, result, func(b *mlir.Builder, args []*mlir.Value) { llvm.Return(b, mlir.Maybe(build(b, args))...) })
}

func i64(b *mlir.Builder, n int64) *mlir.Value { return llvm.ConstantInt(b, mlir.I64, n) }

func toI64(b *mlir.Builder, v *mlir.Value) *mlir.Value {
	if v.Type() == mlir.I64 {
		return v
	}
	return llvm.ZExt(b, mlir.I64, v)
}

func addressOf(b *mlir.Builder, ptr *mlir.Value) *mlir.Value { return llvm.PtrToInt(b, mlir.I64, ptr) }

func offsetBy(b *mlir.Builder, ptr, bytes *mlir.Value) *mlir.Value {
	return llvm.GEP(b, mlir.I8, ptr, bytes)
}

func clearBytes(b *mlir.Builder, ptr, n *mlir.Value) {
	llvm.Memset(b, ptr, llvm.ConstantInt(b, mlir.I8, 0), n, false)
}

func not(b *mlir.Builder, condition *mlir.Value) *mlir.Value {
	return llvm.Xor(b, condition, llvm.ConstantInt(b, mlir.I1, 1))
}

func same(b *mlir.Builder, x, y *mlir.Value) *mlir.Value { return llvm.ICmp(b, x, y, llvm.IntEQ) }

func differ(b *mlir.Builder, x, y *mlir.Value) *mlir.Value { return llvm.ICmp(b, x, y, llvm.IntNE) }

func isNull(b *mlir.Builder, v *mlir.Value) *mlir.Value { return same(b, v, llvm.Zero(b, v.Type())) }

// notNull and below are tests for [while].
func notNull(b *mlir.Builder) func(*mlir.Value) *mlir.Value {
	return func(v *mlir.Value) *mlir.Value { return differ(b, v, llvm.Zero(b, v.Type())) }
}

func below(b *mlir.Builder, limit *mlir.Value) func(*mlir.Value) *mlir.Value {
	return func(i *mlir.Value) *mlir.Value { return llvm.ICmp(b, i, limit, llvm.IntULT) }
}

// when builds code that runs only if a condition holds, and leaves b after it.
func when(b *mlir.Builder, condition *mlir.Value, then func()) { either(b, condition, then, nil) }

// either is [when] with code for the other case, which may be nil.
func either(b *mlir.Builder, condition *mlir.Value, then, otherwise func()) {
	region := b.Point.Block.Region()
	first := b.AddBlock(region)
	second := b.AddBlock(region)
	rest := second
	if otherwise != nil {
		rest = b.AddBlock(region)
	}
	llvm.CondBr(b, condition, llvm.To(first), llvm.To(second))
	b.Point = mlir.AtEnd(first)
	then()
	llvm.Br(b, rest)
	if otherwise != nil {
		b.Point = mlir.AtEnd(second)
		otherwise()
		llvm.Br(b, rest)
	}
	b.Point = mlir.AtEnd(rest)
}

// leave returns from the function. What b builds next is never reached.
func leave(b *mlir.Builder, results ...*mlir.Value) {
	llvm.Return(b, results...)
	b.Point = mlir.AtEnd(b.AddBlock(b.Point.Block.Region()))
}

func returnIf(b *mlir.Builder, condition *mlir.Value, results ...*mlir.Value) {
	region := b.Point.Block.Region()
	out, rest := b.AddBlock(region), b.AddBlock(region)
	llvm.CondBr(b, condition, llvm.To(out), llvm.To(rest))
	llvm.Return(b.At(mlir.AtEnd(out)), results...)
	b.Point = mlir.AtEnd(rest)
}

// while builds a loop on one value, leaves b after it, and returns the value that ended it.
func while(b *mlir.Builder, first *mlir.Value, test, next func(*mlir.Value) *mlir.Value) *mlir.Value {
	region := b.Point.Block.Region()
	head, body, rest := b.AddBlock(region, first.Type()), b.AddBlock(region), b.AddBlock(region)
	llvm.Br(b, head, first)
	b.Point = mlir.AtEnd(head)
	llvm.CondBr(b, test(head.Arg(0)), llvm.To(body), llvm.To(rest))
	b.Point = mlir.AtEnd(body)
	llvm.Br(b, head, next(head.Arg(0)))
	b.Point = mlir.AtEnd(rest)
	return head.Arg(0)
}

// times builds a loop from zero up to a count.
func times(b *mlir.Builder, count *mlir.Value, do func(i *mlir.Value)) {
	while(b, i64(b, 0), below(b, count), func(i *mlir.Value) *mlir.Value {
		do(i)
		return llvm.Add(b, i, i64(b, 1))
	})
}
