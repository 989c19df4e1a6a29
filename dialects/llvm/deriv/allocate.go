package deriv

import (
	"cmp"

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
			n := op.Operand(size)
			clearBytes(s.Builder, twin, llvm.Select(s, isNull(s.Builder, twin), llvm.Zero(s, n.Type()), n))
		}
		return twin
	}}
}

// staggered returns the size to ask for a shadow of the given size. Arrays of whole pages that are made one after another
// have their elements in the same sets of the cache, and shadows double their number. A gap of some lines sets them apart.
func staggered(b *mlir.Builder, size *mlir.Value) *mlir.Value {
	const page, gap = 1 << 12, 9 * cacheLine // less than a page, so that the sum cannot overflow
	constant := func(n int64) *mlir.Value { return llvm.ConstantInt(b, size.Type(), n) }
	wholePages := llvm.ICmp(b, llvm.And(b, size, constant(page-1)), constant(0), llvm.IntEQ)
	return llvm.Add(b, size, llvm.Select(b, wholePages, constant(gap), constant(0)))
}

func (t *target) globalRule(op *mlir.Op) autodiff.Rule {
	global, ok := mlir.As[*llvm.GlobalOp](t.symbols.Lookup((*llvm.AddressOfOp)(op).GlobalName()))
	if !ok {
		return nil
	}
	rule := autodiff.Global{
		Symbol: global.Op(), Constant: global.Constant(), Inactive: t.inactiveGlobals[global.SymName()],
		Shadow: func(s *autodiff.Sweep, op *mlir.Op) *mlir.Value { return t.runShadow(s, global) },
	}
	if !rule.Constant {
		rule.Exposure = t.exposure(global)
		rule.Holds = func(s *autodiff.Sweep, pointer *mlir.Value, part autodiff.Span) *mlir.Value {
			return t.holds(s, global, pointer, part)
		}
	}
	if !t.hosted() || global.AddrSpace() != 0 {
		rule.Shadow = func(s *autodiff.Sweep, op *mlir.Op) *mlir.Value {
			return llvm.AddressOf(s, op.Result(0).Type(), t.staticShadow(s, global))
		}
		rule.Clear = func(s *autodiff.Sweep, _ *mlir.Op, shadow *mlir.Value) {
			clearBytes(s.Builder, shadow, i64(s.Builder, t.globalSize(s, global)))
		}
	}
	return rule
}

// holds builds whether a pointer lies in a part of a global, and is not its own shadow, which would make it constant.
func (t *target) holds(s *autodiff.Sweep, global *llvm.GlobalOp, pointer *mlir.Value, part autodiff.Span) *mlir.Value {
	if pointer.Type() != t.ptr || global.AddrSpace() != 0 {
		return nil
	}
	b := s.Builder
	if _, isArray := global.GlobalType().(*llvm.ArrayType); isArray { // an index may be negative
		part.End = 0
	}
	whole := llvm.AddressOf(b, t.ptr, global.SymName())
	start, end := offsetBy(b, whole, i64(b, part.Start)), offsetBy(b, whole, i64(b, cmp.Or(part.End, t.sizeOf(global.GlobalType()), 1)))
	inside := llvm.And(b, llvm.ICmp(b, pointer, start, llvm.IntUGE), below(b, end)(pointer))
	return llvm.And(b, inside, differ(b, pointer, s.Shadow(pointer)))
}

func (t *target) globalSize(s *autodiff.Sweep, global *llvm.GlobalOp) int64 {
	size := t.sizeOf(global.GlobalType())
	if size == 0 {
		s.Errorf("the global @%s holds active values, but its size is unknown", global.SymName())
	}
	return size
}

// The shadow of a global of no more bytes than this is on the stack.
const smallGlobal = 1024

// runShadow returns the shadow that a global has for one run of the derivative.
func (t *target) runShadow(s *autodiff.Sweep, global *llvm.GlobalOp) *mlir.Value {
	size := t.globalSize(s, global)
	if s.HandsOut(global.Op()) {
		return t.threadShadow(s, global, size)
	}
	onStack := size <= smallGlobal && s.Request().Mode != autodiff.Split
	return s.PerRun("@"+global.SymName(), func(s *autodiff.Sweep) *mlir.Value {
		b := s.Builder
		if !onStack {
			return t.callNamed(b, "calloc", t.ptr, i64(b, size), i64(b, 1)).Result(0)
		}
		shadow := t.Cell(b, global.GlobalType())
		shadow.Op().SetProp("alignment", t.ctx.IntAttr(mlir.I64, mallocAlignment))
		clearBytes(b, shadow, i64(b, size))
		return shadow
	}, func(s *autodiff.Sweep, shadow *mlir.Value) {
		if !onStack {
			t.free(s, nil, shadow)
		}
	})
}

// threadShadow returns a shadow that outlasts the run. Each thread has its own, so that runs still share nothing.
func (t *target) threadShadow(s *autodiff.Sweep, global *llvm.GlobalOp, size int64) *mlir.Value {
	name := s.ShadowName(global.SymName())
	if t.symbols.Lookup(name) == nil {
		t.zeroGlobal(name, global.GlobalType(), mlir.With("thread_local_", mlir.UnitValue),
			mlir.With("alignment", t.ctx.IntAttr(mlir.I64, max(mallocAlignment, mlir.IntValue(global.Op().Prop("alignment"))))))
	}
	return s.PerRun("@"+global.SymName(), func(s *autodiff.Sweep) *mlir.Value {
		shadow := llvm.ThreadLocalAddress(s, t.ptr, llvm.AddressOf(s, t.ptr, name))
		clearBytes(s.Builder, shadow, i64(s.Builder, size))
		return shadow
	}, nil)
}

// staticShadow returns the name of a global's shadow on a device, whose threads must all see the same.
func (t *target) staticShadow(s *autodiff.Sweep, global *llvm.GlobalOp) string {
	name := s.ShadowName(global.SymName())
	if t.symbols.Lookup(name) == nil {
		var options []mlir.Option
		for _, prop := range []string{"alignment", "addr_space", "thread_local_"} {
			options = append(options, mlir.With(prop, global.Op().Prop(prop)))
		}
		t.zeroGlobal(name, global.GlobalType(), options...)
	}
	return name
}

func (t *target) zeroGlobal(name string, typ mlir.Type, options ...mlir.Option) {
	b := mlir.NewBuilder(t.ctx)
	global := llvm.Global(b, name, typ, llvm.LinkageInternal, options...)
	b.Point = mlir.AtEnd(b.AddBlock(global.Initializer()))
	if global.AddrSpace() == workgroupSpace && !t.hosted() { // such memory cannot have an initial value
		llvm.Return(b, llvm.Undef(b, typ))
	} else {
		llvm.Return(b, llvm.Zero(b, typ))
	}
	t.symbols.Insert(global)
}
