package deriv

import (
	"maps"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// What threads do under a lock depends on who comes first, and the reverse sweep must undo it in the opposite order.
// So a team has a clock. It ticks just after a thread acquires anything, and just before one releases anything, and
// the thread tapes the time. At the same point of the reverse sweep it waits for that time, and turns the clock back.
const (
	// clockName is a thread-local pointer to the clock of the outermost team, which is null outside any.
	clockName            = ompPrefix + "clock"
	tickName, untickName = ompPrefix + "tick", ompPrefix + "untick"
)

// acquirers has each call that acquires something, with the one that releases it.
var acquirers = map[string]string{
	"__kmpc_critical": "__kmpc_end_critical", "__kmpc_critical_with_hint": "__kmpc_end_critical",
	"__kmpc_ordered": "__kmpc_end_ordered", "__kmpc_doacross_wait": "__kmpc_doacross_post",
	"omp_set_lock": "omp_unset_lock", "omp_test_lock": "omp_unset_lock",
	"omp_set_nest_lock": "omp_unset_nest_lock", "omp_test_nest_lock": "omp_unset_nest_lock",
	"pthread_mutex_lock": "pthread_mutex_unlock", "pthread_mutex_trylock": "pthread_mutex_unlock",
	reduceName: endReduceName, lockName: unlockName,
}

// syncRule returns the rule of a call that orders threads, or nil.
func (t *target) syncRule(name string) autodiff.Rule {
	mirror := func(name string) func(*autodiff.Sweep, *mlir.Op) func() {
		return func(s *autodiff.Sweep, _ *mlir.Op) func() { return func() { t.callOpenMP(s.Builder, name) } }
	}
	switch {
	case !t.usesOpenMP():
	case name == "__kmpc_barrier" || name == shareName:
		return autodiff.Sync{Team: true, Reverse: mirror("__kmpc_barrier")}
	case name == "__kmpc_serialized_parallel":
		return autodiff.Sync{Reverse: mirror("__kmpc_end_serialized_parallel")}
	case name == "__kmpc_end_serialized_parallel":
		return autodiff.Sync{Reverse: mirror("__kmpc_serialized_parallel")}
	case name == untickName:
		return autodiff.Sync{Reverse: func(s *autodiff.Sweep, _ *mlir.Op) func() {
			return func() {
				s.Errorf("the reverse sweep of a reduction or a lock cannot be reversed again: use forward mode over it")
			}
		}}
	case acquirers[name] != "":
		return autodiff.Sync{Reverse: t.reverseAcquire}
	case name == "__kmpc_flush" || slices.Contains(slices.Collect(maps.Values(acquirers)), name):
		return autodiff.Sync{Reverse: t.reverseRelease, Releases: name != endReduceName}
	}
	return nil
}

// The reverse of a critical section is one too, for the sake of threads that the caller has started, which have no clock.

func (t *target) reverseAcquire(s *autodiff.Sweep, op *mlir.Op) func() {
	time := llvm.Call(s, t.ticker(), nil).Result()
	return func() {
		switch name, _ := (*llvm.CallOp)(op).Callee(); name {
		case "__kmpc_critical", "__kmpc_critical_with_hint":
			t.callOpenMP(s.Builder, "__kmpc_end_critical", op.Operand(2))
		case reduceName, lockName:
			llvm.Call(s, t.locker(acquirers[name], "__kmpc_end_critical"), nil)
		}
		llvm.Call(s, t.unticker(), []*mlir.Value{time})
	}
}

func (t *target) reverseRelease(s *autodiff.Sweep, op *mlir.Op) func() {
	time := llvm.Call(s.At(mlir.Before(op)), t.ticker(), nil).Result()
	return func() {
		llvm.Call(s, t.unticker(), []*mlir.Value{time})
		switch name, _ := (*llvm.CallOp)(op).Callee(); name {
		case "__kmpc_end_critical":
			t.callOpenMP(s.Builder, "__kmpc_critical", op.Operand(2))
		case endReduceName:
			llvm.Call(s, t.locker(reduceName, "__kmpc_critical"), nil)
		case unlockName:
			llvm.Call(s, t.locker(lockName, "__kmpc_critical"), nil)
		}
	}
}

// clockSlot builds the address of the thread's pointer to its clock.
func (t *target) clockSlot(b *mlir.Builder) *mlir.Value {
	if t.symbols.Lookup(clockName) == nil {
		t.zeroGlobal(clockName, t.ptr, mlir.With("thread_local_", mlir.UnitValue))
	}
	return llvm.ThreadLocalAddress(b, t.ptr, llvm.AddressOf(b, t.ptr, clockName))
}

func (t *target) ticker() *llvm.FuncOp {
	return t.helper(tickName, nil, mlir.I64, func(b *mlir.Builder, _ []*mlir.Value) {
		clock, time := llvm.Load(b, t.ptr, t.clockSlot(b)), t.Cell(b, mlir.I64)
		llvm.Store(b, i64(b, 0), time)
		when(b, llvm.ICmp(b, clock, llvm.Zero(b, t.ptr), llvm.IntNE), func() {
			llvm.Store(b, llvm.AtomicRMW(b, clock, i64(b, 1), llvm.RMWAdd, llvm.SeqCst), time)
		})
		llvm.Return(b, llvm.Load(b, mlir.I64, time))
	})
}

func (t *target) unticker() *llvm.FuncOp {
	return t.helper(untickName, []mlir.Type{mlir.I64}, nil, func(b *mlir.Builder, args []*mlir.Value) {
		clock, turn := llvm.Load(b, t.ptr, t.clockSlot(b)), llvm.Add(b, args[0], i64(b, 1))
		now := func() *mlir.Value { return llvm.Load(b, mlir.I64, clock, llvm.Align(8), llvm.Acquire) }
		when(b, llvm.ICmp(b, clock, llvm.Zero(b, t.ptr), llvm.IntNE), func() {
			while(b, now(), func(time *mlir.Value) *mlir.Value { return llvm.ICmp(b, time, turn, llvm.IntNE) }, func(*mlir.Value) *mlir.Value {
				t.callNamed(b, "sched_yield", mlir.I32)
				return now()
			})
			llvm.Store(b, args[0], clock, llvm.Align(8), llvm.Release)
		})
		llvm.Return(b)
	})
}

// guardAtomics puts a lock around each atomic op whose effect depends on the order of the threads,
// so that it happens at once with its tangent and at a known time.
func (t *target) guardAtomics(b *mlir.Builder, fn *mlir.Op, sumsToo bool) {
	for _, op := range slices.Collect(fn.Walk()) {
		// Sums can be made in any order, unless something else happens to the float in between.
		if isOrderedAtomic(op) || isFloatSum(op) && sumsToo {
			b.Loc = plainLoc(t.ctx, op.Loc())
			llvm.Call(b.At(mlir.Before(op)), t.locker(lockName, "__kmpc_critical"), nil)
			llvm.Call(b.At(mlir.After(op)), t.locker(unlockName, "__kmpc_end_critical"), nil)
		}
	}
}

func isFloatSum(op *mlir.Op) bool {
	update, ok := mlir.As[*llvm.AtomicRMWOp](op)
	return ok && (update.BinOp() == llvm.RMWFAdd || update.BinOp() == llvm.RMWFSub)
}

// isOrderedAtomic reports whether op is atomic, and may move a float or a pointer, or order other memory.
func isOrderedAtomic(op *mlir.Op) bool {
	switch op.Def() {
	case llvm.LoadDef, llvm.StoreDef:
		return mlir.EnumValue(op.Prop("ordering")) != 0
	case llvm.AtomicRMWDef:
		update := (*llvm.AtomicRMWOp)(op)
		counts := autodiff.KindOf(op.Result(0).Type()) == 0 && update.BinOp() != llvm.RMWXchg
		return update.Ordering() != llvm.Monotonic || !counts && (!isFloatSum(op) || !op.Unused())
	}
	return op.Def() == llvm.CmpXchgDef || op.Def() == llvm.FenceDef
}

// hasOrderedAtomics reports whether there are any in the module, outside the code by which reductions can end.
func (t *target) hasOrderedAtomics() bool {
	for op := range t.symbols.Op().Region(0).Ops() {
		if name, _ := mlir.SymbolNameOf(op); len(op.Regions()) == 0 || strings.HasPrefix(name, ompPrefix) {
			continue
		}
		ofReductions := t.atomicReductions(op)
		for inner := range op.Walk() {
			if isOrderedAtomic(inner) && !ofReductions(inner.Block()) {
				return true
			}
		}
	}
	return false
}

// atomicReductions returns a test for the blocks of fn that run only if the runtime asks a reduction for atomic updates.
func (t *target) atomicReductions(fn *mlir.Op) func(*mlir.Block) bool {
	const askForAtomics = 2
	var starts []*mlir.Block
	for op := range mlir.All[*llvm.SwitchOp](fn) {
		if call := op.Value().Op(); call != nil && strings.HasPrefix(t.libraryName(call), "__kmpc_reduce") {
			taken := successorFor(op, askForAtomics)
			if taken > 0 && op.Op().Successor(taken).OnlyEdge() != nil {
				starts = append(starts, op.Op().Successor(taken))
			}
		}
	}
	if starts == nil {
		return func(*mlir.Block) bool { return false }
	}
	tree := dominance.NewTree(fn.Region(0))
	return func(b *mlir.Block) bool {
		return slices.ContainsFunc(starts, func(start *mlir.Block) bool { return tree.Dominates(start, b) })
	}
}
