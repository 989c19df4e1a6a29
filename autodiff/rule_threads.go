package autodiff

import "github.com/gomlir/gomlir/mlir"

// Fork is the rule of a call that has each thread of a team run a function, and waits for them all.
type Fork struct {
	// Body is what each thread runs. It takes the call's arguments, and has one result that holds nothing, as the call does.
	Body *mlir.Op
	// Spread returns a function that runs the forward sweep of Body on a team, and in reverse mode one that runs its
	// reverse sweep. They have the signatures of the sweeps, but the second first takes the result of the first.
	Spread func(Sweeps) (forward, reverse *mlir.Op)
	// PerThread reports whether each thread has its own copy of a global.
	PerThread func(global *mlir.Op) bool
}

// Sweeps are the functions that the body of a [Fork] has become.
type Sweeps struct {
	// Reverse is nil in forward mode.
	Forward, Reverse *mlir.Op
	// Stacks is the number of the last parameters of each that are the tape.
	Stacks int
	// Adjoints are the types that Reverse returns.
	Adjoints []mlir.Type
}

// Sync is the rule of an op that orders what threads do, such as a barrier or a lock. No derivative
// flows through it, but other threads may get hold of the memory that its operands refer to.
type Sync struct {
	// Reverse is as for [Custom], but is called only once.
	Reverse func(s *Sweep, op *mlir.Op) (backward func())
	// Team says that all threads of a team meet at the op. Outside any [Fork], that team is the caller's.
	Team bool
	// Releases says that other threads may go on from the op to writes that stand before it in the code, as with a lock.
	Releases bool
}

func (Fork) isRule() {}
func (Sync) isRule() {}

// Threaded is a [Target] that must see a function before its ops are expanded, to make threads plain to the engine.
type Threaded interface {
	// PrepareThreads is as for the target's Prepare.
	PrepareThreads(fn *mlir.Op) error
	// StartsTeam returns the function that op runs on a team of threads, or nil.
	StartsTeam(op *mlir.Op) *mlir.Op
}
