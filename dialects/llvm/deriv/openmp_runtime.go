package deriv

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// sourceRecord builds the address of the record that most calls of the runtime take first, which tells where they stand.
func (t *target) sourceRecord(b *mlir.Builder) *mlir.Value {
	const name, textName, text, fromCompiler = ompPrefix + "source", ompPrefix + "source_text", ";unknown;unknown;0;0;;\x00", 2
	if t.symbols.Lookup(name) == nil {
		b, constant := mlir.NewBuilder(t.ctx), mlir.With("constant", mlir.UnitValue)
		bytes := llvm.NewArrayType(t.ctx, int64(len(text)), mlir.I8)
		t.symbols.Insert(llvm.Global(b, textName, bytes, llvm.LinkagePrivate, llvm.Initial(t.ctx.StringAttr(text)), constant))
		typ := llvm.NewStructType(t.ctx, mlir.I32, mlir.I32, mlir.I32, mlir.I32, t.ptr)
		record := llvm.Global(b, name, typ, llvm.LinkagePrivate, constant)
		b.Point = mlir.AtEnd(b.AddBlock(record.Initializer()))
		llvm.Return(b, aggregate(b, typ, i32(b, 0), i32(b, fromCompiler), i32(b, 0), i32(b, int64(len(text)-1)),
			llvm.AddressOf(b, t.ptr, textName)))
		t.symbols.Insert(record)
	}
	return llvm.AddressOf(b, t.ptr, name)
}

func i32(b *mlir.Builder, n int64) *mlir.Value { return llvm.ConstantInt(b, mlir.I32, n) }

// threadID builds the number by which the runtime knows the thread. It may differ between the sweeps.
func (t *target) threadID(b *mlir.Builder) *mlir.Value {
	return t.callNamed(b, "__kmpc_global_thread_num", mlir.I32, t.sourceRecord(b)).Result(0)
}

// askOpenMP calls one of the functions that tell a number about the team.
func (t *target) askOpenMP(b *mlir.Builder, name string) *mlir.Value {
	return t.callNamed(b, name, mlir.I32).Result(0)
}

// callOpenMP calls a function of the runtime that has no result, on behalf of the current thread.
func (t *target) callOpenMP(b *mlir.Builder, name string, args ...*mlir.Value) {
	t.callNamed(b, name, nil, append([]*mlir.Value{t.sourceRecord(b), t.threadID(b)}, args...)...)
}

func (t *target) barrier(b *mlir.Builder) { t.callOpenMP(b, "__kmpc_barrier") }

// fork runs a function on a team. It takes two pointers from the runtime, and then the arguments.
func (t *target) fork(b *mlir.Builder, outlined *llvm.FuncOp, args ...*mlir.Value) {
	runtime, _ := mlir.As[*llvm.FuncOp](t.symbols.Lookup(forkCall))
	first := []*mlir.Value{t.sourceRecord(b), i32(b, int64(len(args))), llvm.AddressOf(b, t.ptr, outlined.SymName())}
	llvm.Call(b, runtime, append(first, args...))
}

// locker returns a function that enters or leaves a critical section of the derivatives' own.
func (t *target) locker(name, runtime string) *llvm.FuncOp {
	lock := ompPrefix + "atomic_lock"
	if name == reduceName || name == endReduceName { // a reduction's own code may have atomic ops
		lock = ompPrefix + "reduction_lock"
	}
	return t.helper(name, nil, nil, func(b *mlir.Builder, _ []*mlir.Value) {
		if t.symbols.Lookup(lock) == nil {
			t.zeroGlobal(lock, llvm.NewArrayType(t.ctx, 8, mlir.I32), llvm.Align(8))
		}
		t.callOpenMP(b, runtime, llvm.AddressOf(b, t.ptr, lock))
		llvm.Return(b)
	})
}
