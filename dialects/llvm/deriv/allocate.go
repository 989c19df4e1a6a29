package deriv

import (
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// mallocAlignment is what memory from malloc is aligned to.
const mallocAlignment = 16

func (t *target) allocaRule(op *mlir.Op) autodiff.Rule {
	alloca := (*llvm.AllocaOp)(op)
	return autodiff.Allocate{
		Stack: true, Fixed: op.Block().IsEntry() && mlir.ConstantOf(alloca.ArraySize()) != nil, Release: t.free,
		Twin: func(s *autodiff.Sweep, op *mlir.Op, lasting bool) *mlir.Value {
			b := s.Builder
			size := llvm.Mul(b, toI64(b, alloca.ArraySize()), i64(b, t.sizeOf(alloca.ElemType())))
			var twin *mlir.Value
			switch align, _ := alloca.Alignment(); {
			case !lasting:
				twin = s.Clone(op, nil).Result(0)
			case op.Result(0).Type() != t.ptr:
				s.Errorf("this stack memory must outlive its function's forward sweep, which is supported only in address space 0: inline the function")
				return op.Result(0)
			case align <= mallocAlignment:
				return t.callNamed(b, "calloc", t.ptr, size, i64(b, 1)).Result(0)
			default:
				rounded := llvm.And(b, llvm.Add(b, size, i64(b, align-1)), i64(b, -align))
				twin = t.callNamed(b, "aligned_alloc", t.ptr, i64(b, align), rounded).Result(0)
			}
			clearBytes(b, twin, size)
			return twin
		},
	}
}

func (t *target) free(s *autodiff.Sweep, _ *mlir.Op, ptr *mlir.Value) {
	t.callNamed(s.Builder, "free", nil, ptr)
}

// allocator returns the rule of a function whose given argument is the size of the memory that it returns.
func allocator(size int, release func(*autodiff.Sweep, *mlir.Op, *mlir.Value)) autodiff.Allocate {
	return autodiff.Allocate{Release: release, Twin: func(s *autodiff.Sweep, op *mlir.Op, _ bool) *mlir.Value {
		twin := s.Clone(op, nil).Result(0)
		if size >= 0 {
			clearBytes(s.Builder, twin, op.Operand(size))
		}
		return twin
	}}
}

func (t *target) globalRule(op *mlir.Op) autodiff.Rule {
	global, ok := mlir.As[*llvm.GlobalOp](t.symbols.Lookup((*llvm.AddressOfOp)(op).GlobalName()))
	if !ok {
		return nil
	}
	typ := global.GlobalType()
	return autodiff.Global{
		Symbol: global.Op(), Constant: global.Constant(), Inactive: t.inactiveGlobals[global.SymName()],
		Shadow: func(s *autodiff.Sweep, op *mlir.Op) *mlir.Value {
			name := s.ShadowName(global.SymName())
			if t.symbols.Lookup(name) == nil {
				var options []mlir.Option
				for _, prop := range []string{"alignment", "addr_space", "thread_local_"} {
					options = append(options, mlir.With(prop, global.Op().Prop(prop)))
				}
				t.zeroGlobal(name, typ, options...)
			}
			return llvm.AddressOf(s, op.Result(0).Type(), name)
		},
		Clear: func(s *autodiff.Sweep, op *mlir.Op, shadow *mlir.Value) {
			size := i64(s.Builder, t.sizeOf(typ))
			if t.sizeOf(typ) == 0 {
				s.Errorf("the global @%s holds active values, but its size is unknown", global.SymName())
			}
			clearBytes(s.Builder, shadow, size)
			t.eachField(s, copyPointers, t.Layout(typ), shadow, s.Clone(op, nil).Result(0), size)
		},
	}
}

func (t *target) zeroGlobal(name string, typ mlir.Type, options ...mlir.Option) {
	b := mlir.NewBuilder(t.ctx)
	global := llvm.Global(b, name, typ, llvm.LinkageInternal, options...)
	b.Point = mlir.AtEnd(b.AddBlock(global.Initializer()))
	llvm.Return(b, llvm.Zero(b, typ))
	t.symbols.Insert(global)
}
