package deriv

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A heapFunction is a function of a library that returns new memory.
type heapFunction struct {
	args, size int
	// release frees the memory. It takes the block, and then the given arguments of the allocation.
	release     string
	releaseArgs []int
	zeroed      bool
}

const (
	alignedSuffix = "St11align_val_t"
	nothrowSuffix = "RKSt9nothrow_t"
)

var heapFunctions = map[string]heapFunction{
	"malloc": {args: 1, release: "free"}, "valloc": {args: 1, release: "free"}, "pvalloc": {args: 1, release: "free"},
	"aligned_alloc": {args: 2, size: 1, release: "free"}, "memalign": {args: 2, size: 1, release: "free"},
	"_aligned_malloc": {args: 2, release: "_aligned_free"},
}

// heapFunctionOf returns what is known of the function that a call goes to, if that allocates.
func heapFunctionOf(name string, op *mlir.Op) (h heapFunction, ok bool) {
	const anonymous = 0x20 // MAP_ANONYMOUS on Linux
	switch {
	case strings.HasPrefix(name, "_Znwm") || strings.HasPrefix(name, "_Znam"):
		h = heapFunction{args: 1, release: map[byte]string{'w': "_ZdlPv", 'a': "_ZdaPv"}[name[3]]}
		rest, aligned := strings.CutPrefix(name[len("_Znwm"):], alignedSuffix)
		if aligned {
			h.args, h.release, h.releaseArgs = 2, h.release+alignedSuffix, []int{1}
		}
		if rest == nothrowSuffix {
			h.args, rest = h.args+1, ""
		}
		return h, rest == ""
	case isRust(name, "alloc"), isRust(name, "alloc_zeroed"):
		return heapFunction{args: 2, release: rustSibling(name, "dealloc"), releaseArgs: []int{0, 1}, zeroed: !isRust(name, "alloc")}, true
	case (name == "mmap" || name == "mmap64") && len(op.Operands()) == 6:
		flags, known := mlir.ConstInt(op.Operand(3))
		placed := !mlir.Is[*llvm.ZeroOp](op.Operand(0))
		return heapFunction{6, 1, "munmap", []int{1}, true}, known && flags.Int64()&anonymous != 0 && !placed
	}
	h, ok = heapFunctions[name]
	return h, ok
}

// Rust's allocator has names such as __rust_alloc, which newer compilers mangle.
const rustPrefix = "__rust_"

func isRust(name, verb string) bool { return strings.HasSuffix(name, rustPrefix+verb) }

// rustSibling returns the name of another function of the allocator that name belongs to.
func rustSibling(name, verb string) string {
	at := strings.LastIndex(name, rustPrefix)
	if crate, mangled := strings.CutSuffix(name[:at], fmt.Sprint(len(name)-at, "_")); mangled {
		return fmt.Sprint(crate, len(rustPrefix+verb), "_", rustPrefix, verb)
	}
	return name[:at] + rustPrefix + verb
}

func isDeallocator(name string) bool {
	return slices.Contains([]string{"free", "free_sized", "free_aligned_sized", "_aligned_free", "munmap"}, name) ||
		strings.HasPrefix(name, "_ZdlPv") || strings.HasPrefix(name, "_ZdaPv") || isRust(name, "dealloc")
}

// heapRule returns the rule of a function that allocates or frees, or nil.
func (t *target) heapRule(name string, op *mlir.Op) autodiff.Rule {
	if isDeallocator(name) && len(op.Operands()) > 0 && op.Unused() {
		return autodiff.Free{Shadow: t.freeShadow(0)}
	}
	if len(op.Results()) != 1 || op.Result(0).Type() != t.ptr {
		return nil
	}
	if name == "calloc" && len(op.Operands()) == 2 {
		rule := allocator(-1, t.free)
		rule.Aside = func(s *autodiff.Sweep, op *mlir.Op) {
			t.clearAside(s, op.Result(0), toI64(s.Builder, llvm.Mul(s, op.Operand(0), op.Operand(1))))
		}
		return rule
	}
	h, ok := heapFunctionOf(name, op)
	if !ok || len(op.Operands()) != h.args {
		return nil
	}
	size := h.size
	if h.zeroed {
		size = -1
	}
	rule := allocator(size, func(s *autodiff.Sweep, op *mlir.Op, block *mlir.Value) {
		args := []*mlir.Value{block}
		for _, i := range h.releaseArgs {
			args = append(args, op.Operand(i))
		}
		t.callNamed(s.Builder, h.release, map[string]mlir.Type{"munmap": mlir.I32}[h.release], args...)
	})
	if name == "malloc" {
		rule.Twin = func(s *autodiff.Sweep, op *mlir.Op, _ bool) *mlir.Value {
			size := staggered(s.Builder, op.Operand(0))
			return t.callNamed(s.Builder, "calloc", t.ptr, size, llvm.ConstantInt(s, size.Type(), 1)).Result(0)
		}
	}
	rule.Aside = func(s *autodiff.Sweep, op *mlir.Op) {
		if h.zeroed {
			t.clearAside(s, op.Result(0), toI64(s.Builder, op.Operand(h.size)))
		}
	}
	return rule
}

// freeShadow returns what frees a shadow for a call that takes the block at the given position.
func (t *target) freeShadow(position int) func(*autodiff.Sweep, *mlir.Op, *mlir.Value, []*mlir.Value) {
	return func(s *autodiff.Sweep, op *mlir.Op, shadow *mlir.Value, spared []*mlir.Value) {
		args := slices.Clone(op.Operands())
		args[position] = shadow
		name, _ := (*llvm.CallOp)(op).Callee()
		t.releaseShadow(s, (*llvm.FuncOp)(t.symbols.Lookup(name)), args, shadow, spared)
	}
}

// releaseShadow calls a function that frees a shadow, unless that is null or spared. Reverse mode puts the call off.
func (t *target) releaseShadow(s *autodiff.Sweep, release *llvm.FuncOp, args []*mlir.Value, shadow *mlir.Value, spared []*mlir.Value) {
	b := s.Builder
	if s.Request().Mode == autodiff.Forward && len(spared) == 0 {
		llvm.Call(b, release, args)
		return
	}
	wanted := notNull(b)(shadow)
	for _, other := range spared {
		wanted = llvm.And(b, wanted, differ(b, shadow, other))
	}
	args = append([]*mlir.Value{wanted}, args...)
	if s.Request().Mode == autodiff.Forward {
		t.callInlined(b, "if_"+release.SymName(), nil, args, func(b *mlir.Builder, args []*mlir.Value) *mlir.Value {
			when(b, args[0], func() { llvm.Call(b, release, args[1:]) })
			return nil
		})
		return
	}
	t.callHelper(b, "later_"+release.SymName(), nil, append(args, t.chores(s)), func(b *mlir.Builder, args []*mlir.Value) *mlir.Value {
		when(b, args[0], func() { t.addChore(b, args[len(args)-1], release, args[1:len(args)-1]) })
		return nil
	})
}

// A chore is a call that is put off until a run ends: a struct of the next chore, a function that
// takes the chore itself, and the arguments of the call.

// chores returns the place of the run's first chore.
func (t *target) chores(s *autodiff.Sweep) *mlir.Value {
	return s.PerRun("chores", func(s *autodiff.Sweep) *mlir.Value {
		return t.callNamed(s.Builder, "calloc", t.ptr, i64(s.Builder, 1), i64(s.Builder, 8)).Result(0)
	}, func(s *autodiff.Sweep, list *mlir.Value) { t.doChores(s.Builder, list) })
}

func (t *target) doChores(b *mlir.Builder, list *mlir.Value) {
	t.callHelper(b, "chores", nil, []*mlir.Value{list}, func(b *mlir.Builder, args []*mlir.Value) *mlir.Value {
		while(b, llvm.Load(b, t.ptr, args[0]), notNull(b), func(chore *mlir.Value) *mlir.Value {
			next, run := llvm.Load(b, t.ptr, chore), llvm.Load(b, t.ptr, llvm.GEP(b, t.ptr, chore, 1))
			// The second argument gives chores a type of their own, so that no other function is taken for one.
			llvm.CallIndirect(b, llvm.NewFuncType(t.ctx, t.packed(nil), []mlir.Type{t.ptr, choreMark(t.ctx)}, false), run,
				[]*mlir.Value{chore, llvm.Zero(b, choreMark(t.ctx))})
			t.callNamed(b, "free", nil, chore)
			return next
		})
		t.callNamed(b, "free", nil, args[0])
		return nil
	})
}

func choreMark(ctx *mlir.Context) mlir.Type { return ctx.IntType(2) }

func (t *target) addChore(b *mlir.Builder, list *mlir.Value, fn *llvm.FuncOp, args []*mlir.Value) {
	const fixed = 2
	fields := llvm.NewStructType(t.ctx, append([]mlir.Type{t.ptr, t.ptr}, mlir.TypesOf(args)...)...)
	run := t.helper(helperPrefix+"chore_"+fn.SymName(), []mlir.Type{t.ptr, choreMark(t.ctx)}, nil, func(b *mlir.Builder, own []*mlir.Value) {
		passed := make([]*mlir.Value, len(args))
		for i, v := range args {
			passed[i] = llvm.Load(b, v.Type(), llvm.GEP(b, fields, own[0], 0, fixed+i))
		}
		llvm.Call(b, fn, passed)
		llvm.Return(b)
	})
	chore := t.callNamed(b, "malloc", t.ptr, i64(b, t.sizeOf(fields))).Result(0)
	var next *mlir.Value
	if t.threaded() {
		next = llvm.AtomicRMW(b, list, chore, llvm.RMWXchg, llvm.Monotonic)
	} else {
		next = llvm.Load(b, t.ptr, list)
		llvm.Store(b, chore, list)
	}
	for i, v := range append([]*mlir.Value{next, llvm.AddressOf(b, t.ptr, run.SymName())}, args...) {
		llvm.Store(b, v, llvm.GEP(b, fields, chore, 0, i))
	}
}

// reallocated marks the copy that stands for a realloc.
const reallocated = "autodiff.reallocated"

// heapModel returns what a function does that moves a block or returns one through a pointer, or nil.
func (t *target) heapModel(name string, op *mlir.Op) body {
	switch args := len(op.Operands()); {
	case len(op.Results()) != 1:
		return nil
	case name == "realloc" && args == 2:
		return func(b *mlir.Builder, args []*mlir.Value) *mlir.Value { return t.reallocate(b, args[0], args[1]) }
	case name == "reallocarray" && args == 3:
		return func(b *mlir.Builder, args []*mlir.Value) *mlir.Value {
			most := llvm.UDiv(b, i64(b, -1), llvm.UMax(b, args[2], i64(b, 1)))
			return t.reallocate(b, args[0], llvm.Select(b, llvm.ICmp(b, args[1], most, llvm.IntUGT), i64(b, -1), llvm.Mul(b, args[1], args[2])))
		}
	case name == "posix_memalign" && args == 3:
		return t.alignThrough
	case isRust(name, "realloc") && args == 4:
		return func(b *mlir.Builder, args []*mlir.Value) *mlir.Value {
			old, oldSize, align, size := args[0], args[1], args[2], args[3]
			grown := t.callNamed(b, rustSibling(name, "alloc"), t.ptr, size, align).Result(0)
			when(b, notNull(b)(grown), func() {
				llvm.Memcpy(b, grown, old, llvm.UMin(b, size, oldSize), false)
				t.callNamed(b, rustSibling(name, "dealloc"), nil, old, oldSize, align)
			})
			return grown
		}
	}
	return nil
}

// reallocate frees the block for a size of zero, and returns null, as glibc does.
func (t *target) reallocate(b *mlir.Builder, old, size *mlir.Value) *mlir.Value {
	when(b, llvm.And(b, isNull(b, size), notNull(b)(old)), func() {
		t.callNamed(b, "free", nil, old)
		leave(b, llvm.Zero(b, t.ptr))
	})
	grown := t.callNamed(b, "malloc", t.ptr, size).Result(0)
	when(b, llvm.And(b, notNull(b)(grown), notNull(b)(old)), func() {
		llvm.Memcpy(b, grown, old, llvm.UMin(b, size, t.usableSize(b, old)), false, mlir.With(reallocated, mlir.UnitValue))
		t.callNamed(b, "free", nil, old)
	})
	return grown
}

// alignThrough does what posix_memalign does.
func (t *target) alignThrough(b *mlir.Builder, args []*mlir.Value) *mlir.Value {
	const invalid, noMemory = 22, 12
	to, align, size := args[0], args[1], args[2]
	status := func(code int64) *mlir.Value { return llvm.ConstantInt(b, mlir.I32, code) }
	mask := llvm.Sub(b, align, i64(b, 1))
	returnIf(b, llvm.Or(b, notNull(b)(llvm.And(b, align, mask)), below(b, i64(b, 8))(align)), status(invalid))
	rounded := llvm.UMax(b, size, llvm.And(b, llvm.Add(b, size, mask), llvm.Sub(b, i64(b, 0), align)))
	block := t.callNamed(b, "aligned_alloc", t.ptr, align, rounded).Result(0)
	returnIf(b, isNull(b, block), status(noMemory))
	llvm.Store(b, block, to)
	return status(0)
}

// usableSize asks the C library for the size of a block.
func (t *target) usableSize(b *mlir.Builder, block *mlir.Value) *mlir.Value {
	name := "malloc_usable_size"
	if strings.Contains(t.triple(), "apple") {
		name = "malloc_size"
	} else if strings.Contains(t.triple(), "windows") {
		name = "_msize"
	}
	return t.callNamed(b, name, mlir.I64, block).Result(0)
}
