package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A team is what lasts from the forward sweep of a parallel region to its reverse sweep, which has as many threads.
// Each of those takes the tape of the thread with its number.
const (
	teamSize = iota
	// teamMembers points to a record for each thread: its tape, and then the adjoints that it returns.
	teamMembers
	// teamClock is the clock that the threads use: that of an outer team, or else teamOwnClock.
	teamClock
	teamOwnClock
)

// A spreader builds the functions that run the sweeps of one parallel region.
type spreader struct {
	*target
	autodiff.Sweeps
	team, member mlir.Type
}

func (t *target) spread(sweeps autodiff.Sweeps) (forward, reverse *mlir.Op) {
	s := spreader{
		target: t, Sweeps: sweeps, team: llvm.NewStructType(t.ctx, mlir.I64, t.ptr, mlir.I64, mlir.I64),
		member: llvm.NewStructType(t.ctx, append([]mlir.Type{t.ptr}, sweeps.Adjoints...)...),
	}
	if sweeps.Reverse == nil {
		return s.tangents(), nil
	}
	return s.forward(), s.reverse()
}

func (s spreader) get(b *mlir.Builder, team *mlir.Value, field int) *mlir.Value {
	typ, _ := llvm.ElemAt(s.team, int64(field))
	return llvm.Load(b, typ, llvm.GEP(b, s.team, team, 0, field))
}

func (s spreader) set(b *mlir.Builder, team *mlir.Value, field int, v *mlir.Value) {
	llvm.Store(b, v, llvm.GEP(b, s.team, team, 0, field))
}

// named returns a function that is named after a sweep, and takes the given types.
func (s spreader) named(sweep *mlir.Op, suffix string, args []mlir.Type, result mlir.Type,
	build func(*mlir.Builder, []*mlir.Value),
) *llvm.FuncOp {
	return s.helper((*llvm.FuncOp)(sweep).SymName()+suffix, args, result, build)
}

// onTeam has each thread of a new team run what body builds, with its own copies of some values.
func (s spreader) onTeam(b *mlir.Builder, sweep *mlir.Op, values []*mlir.Value, body func(*mlir.Builder, []*mlir.Value)) {
	packed := llvm.NewStructType(s.ctx, mlir.TypesOf(values)...)
	pack := s.Cell(b.At(mlir.AtStart(b.Point.Block.Region().Entry())), packed)
	for i, v := range values {
		llvm.Store(b, v, llvm.GEP(b, packed, pack, 0, i))
	}
	s.fork(b, s.named(sweep, ".each", []mlir.Type{s.ptr, s.ptr, s.ptr}, nil, func(b *mlir.Builder, args []*mlir.Value) {
		copies := make([]*mlir.Value, len(values))
		for i, v := range values {
			copies[i] = llvm.Load(b, v.Type(), llvm.GEP(b, packed, args[2], 0, i))
		}
		body(b, copies)
		llvm.Return(b)
	}), pack)
}

func paramsOf(fn *mlir.Op) []mlir.Type { return (*llvm.FuncOp)(fn).FunctionType().Inputs() }

func (s spreader) tangents() *mlir.Op {
	return s.named(s.Forward, ".team", paramsOf(s.Forward), s.ptr, func(b *mlir.Builder, args []*mlir.Value) {
		s.onTeam(b, s.Forward, args, func(b *mlir.Builder, args []*mlir.Value) { llvm.Call(b, (*llvm.FuncOp)(s.Forward), args) })
		llvm.Return(b, llvm.Zero(b, s.ptr))
	}).Op()
}

func (s spreader) forward() *mlir.Op {
	return s.named(s.Forward, ".team", paramsOf(s.Forward), s.ptr, func(b *mlir.Builder, args []*mlir.Value) {
		team := s.callNamed(b, "calloc", s.ptr, i64(b, 1), i64(b, s.sizeOf(s.team))).Result(0)
		outer, own := s.swapClock(b, i64(b, 0)), llvm.PtrToInt(b, mlir.I64, llvm.GEP(b, s.team, team, 0, teamOwnClock))
		s.swapClock(b, outer)
		s.set(b, team, teamClock, llvm.Select(b, llvm.ICmp(b, outer, i64(b, 0), llvm.IntEQ), own, outer))
		s.onTeam(b, s.Forward, append(slices.Clone(args[:len(args)-s.Stacks]), team), func(b *mlir.Builder, args []*mlir.Value) {
			team, number := args[len(args)-1], toI64(b, s.askOpenMP(b, "omp_get_thread_num"))
			when(b, llvm.ICmp(b, number, i64(b, 0), llvm.IntEQ), func() {
				size := toI64(b, s.askOpenMP(b, "omp_get_num_threads"))
				s.set(b, team, teamSize, size)
				s.set(b, team, teamMembers, s.callNamed(b, "calloc", s.ptr, size, i64(b, s.sizeOf(s.member))).Result(0))
			})
			s.barrier(b)
			tape := NewTape(b, s.module, s.Stacks)
			llvm.Store(b, tape, llvm.GEP(b, s.member, s.get(b, team, teamMembers), number, 0))
			s.callOnClock(b, team, s.Forward, slices.Concat(args[:len(args)-1], Stacks(b, tape, s.Stacks)), nil)
		})
		llvm.Return(b, team)
	}).Op()
}

func (s spreader) reverse() *mlir.Op {
	params := append([]mlir.Type{s.ptr}, paramsOf(s.Reverse)...)
	return s.named(s.Reverse, ".team", params, s.packed(s.Adjoints), func(b *mlir.Builder, args []*mlir.Value) {
		team, dynamic := args[0], s.askOpenMP(b, "omp_get_dynamic")
		s.callNamed(b, "omp_set_dynamic", nil, i32(b, 0))
		s.callOpenMP(b, "__kmpc_push_num_threads", llvm.Trunc(b, mlir.I32, s.get(b, team, teamSize)))
		s.onTeam(b, s.Reverse, args[:len(args)-s.Stacks], s.reverseMember)
		s.callNamed(b, "omp_set_dynamic", nil, dynamic)
		sums := s.sumAdjoints(b, team)
		s.callNamed(b, "free", nil, s.get(b, team, teamMembers))
		s.callNamed(b, "free", nil, team)
		s.Return(b, sums)
	}).Op()
}

func (s spreader) reverseMember(b *mlir.Builder, args []*mlir.Value) {
	team := args[0]
	fewer := llvm.ICmp(b, toI64(b, s.askOpenMP(b, "omp_get_num_threads")), s.get(b, team, teamSize), llvm.IntNE)
	s.StopIf(b, fewer, autodiff.StopMessage(s.Reverse.Loc(), "OpenMP gave the reverse sweep fewer threads than the forward sweep had"))
	member := llvm.GEP(b, s.member, s.get(b, team, teamMembers), toI64(b, s.askOpenMP(b, "omp_get_thread_num")))
	tape := llvm.Load(b, s.ptr, member)
	for i, adjoint := range s.callOnClock(b, team, s.Reverse, slices.Concat(args[1:], Stacks(b, tape, s.Stacks)), s.Adjoints) {
		llvm.Store(b, adjoint, llvm.GEP(b, s.member, member, 0, i+1))
	}
	FreeTape(b, s.module, tape)
}

// sumAdjoints adds up what the threads have returned, in the order of their numbers.
func (s spreader) sumAdjoints(b *mlir.Builder, team *mlir.Value) (sums []*mlir.Value) {
	size, members := s.get(b, team, teamSize), s.get(b, team, teamMembers)
	for i, typ := range s.Adjoints {
		add := opcode.Operation{Code: opcode.FAdd}
		if autodiff.KindOf(typ) == 0 {
			s.StopIf(b, llvm.ICmp(b, size, i64(b, 1), llvm.IntNE), "threads share a part of an active float, whose adjoints have no sum")
			add.Code = opcode.Or
		}
		first := llvm.GEP(b, s.member, members, 0, i+1)
		while(b, i64(b, 1), func(n *mlir.Value) *mlir.Value { return llvm.ICmp(b, n, size, llvm.IntULT) }, func(n *mlir.Value) *mlir.Value {
			term := llvm.Load(b, typ, llvm.GEP(b, s.member, members, n, i+1))
			llvm.Store(b, s.Compute(b, add, typ, llvm.Load(b, typ, first), term), first)
			return llvm.Add(b, n, i64(b, 1))
		})
		sums = append(sums, llvm.Load(b, typ, first))
	}
	return sums
}

func (s spreader) callOnClock(b *mlir.Builder, team *mlir.Value, sweep *mlir.Op, args []*mlir.Value, results []mlir.Type) []*mlir.Value {
	defer s.swapClock(b, s.swapClock(b, s.get(b, team, teamClock)))
	return s.Call(b, sweep, args, results)
}

// swapClock gives the thread another clock, and returns the one that it had. As integers they are no concern of a further derivative.
func (t *target) swapClock(b *mlir.Builder, clock *mlir.Value) *mlir.Value {
	return llvm.Call(b, t.helper(ompPrefix+"swap_clock", []mlir.Type{mlir.I64}, mlir.I64, func(b *mlir.Builder, args []*mlir.Value) {
		slot := t.clockSlot(b)
		old := llvm.Load(b, t.ptr, slot)
		llvm.Store(b, llvm.IntToPtr(b, t.ptr, args[0]), slot)
		llvm.Return(b, llvm.PtrToInt(b, mlir.I64, old))
	}), []*mlir.Value{clock}).Result()
}
