package deriv

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// The calls by which clang runs OpenMP on LLVM's runtime are first replaced with simpler ones, whose names start thus.
const (
	ompPrefix    = "__autodiff_omp_"
	forkPrefix   = ompPrefix + "fork."
	threadPrefix = ompPrefix + "thread."
	// A reduction's lock guards only its own variables, so it needs no [autodiff.Sync.Releases].
	reduceName, endReduceName = ompPrefix + "reduce", ompPrefix + "end_reduce"
	lockName, unlockName      = ompPrefix + "lock", ompPrefix + "unlock"
	broadcastName, shareName  = ompPrefix + "broadcast", ompPrefix + "share"

	forkCall = "__kmpc_fork_call"
)

// The calls of the runtime through which no derivative flows, and that order no memory.
var ompObservers = strings.Fields(`__kmpc_global_thread_num __kmpc_push_num_threads __kmpc_push_proc_bind __kmpc_for_static_fini
	__kmpc_dispatch_init_4 __kmpc_dispatch_init_4u __kmpc_dispatch_init_8 __kmpc_dispatch_init_8u __kmpc_dispatch_deinit
	__kmpc_dispatch_fini_4 __kmpc_dispatch_fini_4u __kmpc_dispatch_fini_8 __kmpc_dispatch_fini_8u __kmpc_doacross_init __kmpc_doacross_fini
	__kmpc_single __kmpc_end_single __kmpc_master __kmpc_end_master __kmpc_masked __kmpc_end_masked
	omp_get_thread_num omp_get_num_threads omp_get_max_threads omp_get_num_procs omp_get_thread_limit omp_get_dynamic omp_get_nested
	omp_get_level omp_get_active_level omp_get_max_active_levels omp_get_team_size omp_get_ancestor_thread_num omp_get_wtime omp_get_wtick
	omp_in_parallel omp_set_num_threads omp_set_dynamic omp_set_nested omp_set_schedule omp_set_max_active_levels
	omp_init_lock omp_init_lock_with_hint omp_destroy_lock omp_init_nest_lock omp_destroy_nest_lock`)

// usesOpenMP reports whether the module may start a team, or work in one.
func (t *target) usesOpenMP() bool {
	return t.symbols.Lookup(forkCall) != nil || t.symbols.Lookup("__kmpc_global_thread_num") != nil
}

// threadRule returns the rule of a call that starts, orders or asks about threads, or nil.
func (t *target) threadRule(op *mlir.Op, name string) autodiff.Rule {
	if outlined, ok := strings.CutPrefix(name, forkPrefix); ok {
		return autodiff.Fork{Body: t.symbols.Lookup(threadPrefix + outlined), Spread: t.spread, PerThread: isThreadLocal}
	}
	if !strings.HasPrefix(name, ompPrefix) && t.libraryName(op) == "" {
		return nil
	}
	switch rule := t.syncRule(name); {
	case rule != nil:
		return rule
	case name == broadcastName:
		return autodiff.Linear{Operands: []int{0}}
	case strings.HasPrefix(name, ompPrefix), slices.Contains(ompObservers, name):
		return autodiff.Inactive{}
	}
	return nil
}

func isThreadLocal(global *mlir.Op) bool { return global.Prop("thread_local_") != nil }

// PrepareThreads simplifies the calls of OpenMP's runtime, and refuses those that it does not know.
func (t *target) PrepareThreads(fn *mlir.Op) error {
	type atomics struct{ ordered bool }
	known := autodiff.Shared(t.module, func() *atomics { return &atomics{t.usesOpenMP() && t.hasOrderedAtomics()} })
	var faults mlir.Diagnostics
	b := mlir.NewBuilder(t.ctx)
	for _, op := range slices.Collect(fn.Walk()) {
		if op.Erased() {
			continue
		}
		name := t.libraryName(op)
		if !strings.HasPrefix(name, "__kmpc_") && !strings.HasPrefix(name, "__tgt_") && !strings.HasPrefix(name, "GOMP_") {
			continue
		}
		b.Point, b.Loc = mlir.Before(op), plainLoc(t.ctx, op.Loc())
		if !t.simplifyOpenMP(b, op, name) && t.threadRule(op, name) == nil {
			faults = append(faults, mlir.Errorf(b.Loc, "the call of @%s cannot be differentiated: of OpenMP, gomlir knows parallel regions, "+
				"their loops, sections and locks, but no tasks, teams, devices, allocators or cancellation", name))
		}
	}
	if t.usesOpenMP() {
		t.guardAtomics(b, fn, known.ordered)
	}
	return faults.Err()
}

// simplifyOpenMP reports whether it has replaced a call.
func (t *target) simplifyOpenMP(b *mlir.Builder, op *mlir.Op, name string) bool {
	x := op.Operands()
	switch {
	case name == forkCall && len(x) >= 3:
		return t.forkByName(b, op)
	case strings.HasPrefix(name, "__kmpc_for_static_init_") && len(x) == 9:
		t.boundsByValue(b, op, name, 3, true)
	case strings.HasPrefix(name, "__kmpc_dispatch_next_") && len(x) == 6:
		t.boundsByValue(b, op, name, 2, false)
	case (name == "__kmpc_reduce" || name == "__kmpc_reduce_nowait") && len(x) == 7:
		t.reduceInTurn(b, op)
	case (name == "__kmpc_end_reduce" || name == "__kmpc_end_reduce_nowait") && len(x) == 3:
		llvm.Call(b, t.locker(endReduceName, "__kmpc_end_critical"), nil)
		if name == "__kmpc_end_reduce" {
			t.barrier(b)
		}
		replace(op)
	case name == "__kmpc_copyprivate" && len(x) == 6:
		t.copyPrivate(b, op)
	default:
		return false
	}
	return true
}

func (t *target) StartsTeam(op *mlir.Op) *mlir.Op {
	if t.libraryName(op) != forkCall || len(op.Operands()) < 3 {
		return nil
	}
	if address, ok := mlir.As[*llvm.AddressOfOp](op.Operand(2)); ok {
		return t.symbols.Lookup(address.GlobalName())
	}
	return nil
}

// forkByName calls a function that starts the team, beside which stands another with what each of its threads does.
func (t *target) forkByName(b *mlir.Builder, op *mlir.Op) bool {
	args := slices.Clone(op.Operands()[3:])
	address := op.Operand(2).Op()
	outlined, ok := mlir.As[*llvm.FuncOp](t.StartsTeam(op))
	if !ok || outlined.Body().Empty() ||
		!slices.Equal(outlined.FunctionType().Inputs(), append([]mlir.Type{t.ptr, t.ptr}, mlir.TypesOf(args)...)) {
		return false
	}
	loc := b.Loc
	t.helper(threadPrefix+outlined.SymName(), mlir.TypesOf(args), t.ptr, func(b *mlir.Builder, args []*mlir.Value) {
		b.Loc = loc
		global, local := t.Cell(b, mlir.I32), t.Cell(b, mlir.I32)
		llvm.Store(b, t.threadID(b), global)
		llvm.Store(b, t.askOpenMP(b, "omp_get_thread_num"), local)
		llvm.Call(b, outlined, append([]*mlir.Value{global, local}, args...))
		llvm.Return(b, llvm.Zero(b, t.ptr))
	})
	llvm.Call(b, t.helper(forkPrefix+outlined.SymName(), mlir.TypesOf(args), t.ptr, func(b *mlir.Builder, args []*mlir.Value) {
		t.fork(b, outlined, args...)
		llvm.Return(b, llvm.Zero(b, t.ptr))
	}), args)
	replace(op)
	if address.Unused() {
		address.Erase()
	}
	return true
}

// boundsByValue wraps a call that hands a thread its iterations, through the four pointers from position first
// on. The wrapper returns them, so that the engine sees that nothing else is written. With reads, it also takes them.
func (t *target) boundsByValue(b *mlir.Builder, op *mlir.Op, name string, first int, reads bool) {
	counter := mlir.I32
	if strings.HasSuffix(strings.TrimSuffix(name, "u"), "8") {
		counter = mlir.I64
	}
	fields := []mlir.Type{mlir.I32, counter, counter, counter}
	pointers, args := slices.Clone(op.Operands()[first:first+len(fields)]), slices.Clone(op.Operands())
	for i, typ := range fields {
		// The runtime may leave the flag for the last iteration as it is.
		args[first+i] = llvm.Zero(b, typ)
		if reads || i == 0 {
			args[first+i] = llvm.Load(b, typ, pointers[i])
		}
	}
	var returned mlir.Type
	if len(op.Results()) > 0 {
		returned = op.Result(0).Type()
	}
	result := llvm.NewStructType(t.ctx, append(slices.Clone(fields), mlir.TypesOf(op.Results())...)...)
	wrapper := t.helper(ompPrefix+strings.TrimPrefix(name, "__kmpc_"), mlir.TypesOf(args), result,
		func(b *mlir.Builder, values []*mlir.Value) {
			args := slices.Clone(values)
			for i, typ := range fields {
				args[first+i] = t.Cell(b, typ)
				llvm.Store(b, values[first+i], args[first+i])
			}
			own := t.callNamed(b, name, returned, args...).Results()
			var parts []*mlir.Value
			for i, typ := range fields {
				parts = append(parts, llvm.Load(b, typ, args[first+i]))
			}
			llvm.Return(b, aggregate(b, result, append(parts, own...)...))
		})
	whole := llvm.Call(b, wrapper, args).Result()
	for i, to := range pointers {
		llvm.Store(b, llvm.ExtractValue(b, whole, int64(i)), to)
	}
	if len(op.Results()) == 0 {
		replace(op)
	} else {
		replace(op, llvm.ExtractValue(b, whole, int64(len(fields))))
	}
}

// reduceInTurn has each thread combine its own values with the shared ones under a lock. That is what the
// runtime asks for when it returns 1. Its other ways, a tree and atomic updates, are then dead code.
func (t *target) reduceInTurn(b *mlir.Builder, op *mlir.Op) {
	list, combiner := op.Operand(4), op.Operand(5)
	llvm.Call(b, t.locker(reduceName, "__kmpc_critical"), nil)
	one := llvm.ConstantInt(b, mlir.I32, 1)
	replace(op, one)
	for _, user := range slices.Collect(one.Users()) {
		if choice, ok := mlir.As[*llvm.SwitchOp](user); ok && choice.Value() == one {
			taken := successorFor(choice, 1)
			passed, _ := user.SuccessorArgs(taken)
			llvm.Br(b.At(mlir.Before(user)), user.Successor(taken), passed...)
			user.Erase()
		}
	}
	if combiner.Unused() && !combiner.IsArg() {
		combiner.Op().Erase()
	}
	if writes, ok := onlyWritten(list); ok && mlir.Is[*llvm.AllocaOp](list) {
		for _, write := range writes {
			write.Erase()
		}
	}
}

// successorFor returns the position of the successor that a switch takes for a value.
func successorFor(op *llvm.SwitchOp, value int64) int {
	for i := range op.CaseDestinations() {
		if op.CaseValues().Int(i).Int64() == value {
			return i + 1
		}
	}
	return 0
}

// onlyWritten returns the ops that use an address, each after its own users, if all that they do is store to it.
func onlyWritten(address *mlir.Value) (ops []*mlir.Op, ok bool) {
	for use := range address.Uses() {
		switch user := use.User(); {
		case user.Def() == llvm.GEPDef:
			inner, ok := onlyWritten(user.Result(0))
			if !ok {
				return nil, false
			}
			ops = append(ops, inner...)
		case user.Def() != llvm.StoreDef || use.Index() != 1:
			return nil, false
		}
		ops = append(ops, use.User())
	}
	return ops, true
}

// copyPrivate has each thread learn the addresses of one thread's variables, and copy from them itself.
// That thread's copy onto itself would change nothing, but is skipped as the others read at the same time.
func (t *target) copyPrivate(b *mlir.Builder, op *mlir.Op) {
	list, copier, isSource := op.Operand(3), op.Operand(4), op.Operand(5)
	share := t.helper(shareName, []mlir.Type{t.ptr}, nil, func(b *mlir.Builder, _ []*mlir.Value) {
		t.barrier(b)
		llvm.Return(b)
	})
	source := llvm.Call(b, t.broadcaster(), []*mlir.Value{list, isSource}).Result()
	llvm.Call(b, share, []*mlir.Value{list})
	head := op.Block()
	rest := head.Split(op)
	b.Point = mlir.AtEnd(head)
	when(b, llvm.ICmp(b, isSource, llvm.ConstantInt(b, mlir.I32, 0), llvm.IntEQ), func() {
		llvm.CallIndirect(b, llvm.NewFuncType(t.ctx, nil, []mlir.Type{t.ptr, t.ptr}, false), copier, []*mlir.Value{list, source})
	})
	t.barrier(b)
	llvm.Br(b, rest)
	replace(op)
}

// broadcaster returns a function that gives all threads the pointer of the one whose flag is set.
func (t *target) broadcaster() *llvm.FuncOp {
	copier := t.helper(ompPrefix+"copy_pointer", []mlir.Type{t.ptr, t.ptr}, nil, func(b *mlir.Builder, args []*mlir.Value) {
		llvm.Store(b, llvm.Load(b, t.ptr, args[1]), args[0])
		llvm.Return(b)
	})
	return t.helper(broadcastName, []mlir.Type{t.ptr, mlir.I32}, t.ptr, func(b *mlir.Builder, args []*mlir.Value) {
		cell := t.Cell(b, t.ptr)
		llvm.Store(b, args[0], cell)
		t.callOpenMP(b, "__kmpc_copyprivate", i64(b, t.sizeOf(t.ptr)), cell, llvm.AddressOf(b, t.ptr, copier.SymName()), args[1])
		llvm.Return(b, llvm.Load(b, t.ptr, cell))
	})
}
