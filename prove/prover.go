// Package prove decides whether one function may stand for another, by asking an SMT solver.
//
// The new function must refine the old one. Wherever the old one has no undefined behaviour, the new one has none, makes the
// same opaque calls, and gives the same results and memory, except that it may give anything for poison and any one
// value for undef.
//
// The package knows no dialect. Ops with an opcode or an expansion, constants, calls, returns and plain branches need nothing more.
// Others get their meaning from [Define], as in the packages dialects/*/proof. A counterexample is replayed by package interp, so
// the context should have the dialects' eval plugins too.
package prove

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove/smt"
)

// What a [Prover] uses for fields that are zero.
const (
	DefaultTimeout = 30 * time.Second
	DefaultUnroll  = 8
)

// A Prover answers queries. Many goroutines may use it at once.
type Prover struct {
	// Solver may be nil. Then only what simplifies to the same terms is proved.
	Solver *smt.Solver
	// Timeout limits each call of Check.
	Timeout time.Duration
	// Unroll is how often a loop may repeat when the number depends on the inputs, and how deep a function may recurse.
	Unroll int
	// Emit, unless it is nil, is given each question for the solver, with the name of its query.
	Emit func(name string, script []byte)
}

// Close ends the solver's processes.
func (p *Prover) Close() { p.Solver.Close() }

// A Query asks whether After refines Before. They must be verified, and may be in one module or in two.
type Query struct {
	Name          string
	Before, After mlir.Function
	// Assume, unless it is nil, takes the same arguments and returns an i1. Only inputs that make it true count.
	Assume mlir.Function
	// NeverPoison has the positions of the arguments that are plain values. Each element of the others may be poison,
	// and some may be undef: see [Query.UndefArgs].
	NeverPoison []int
}

// An Outcome is the first word of a [Verdict].
type Outcome uint8

// The outcomes.
const (
	Unknown Outcome = iota
	Proved
	Wrong
)

// String returns unknown, proved or WRONG.
func (o Outcome) String() string { return [...]string{"unknown", "proved", "WRONG"}[o] }

// A Verdict answers a [Query].
type Verdict struct {
	Outcome Outcome
	// Reason says why the outcome is Unknown, and TimedOut whether that is a lack of time.
	Reason   string
	TimedOut bool
	// Example is set if the outcome is Wrong.
	Example *Counterexample
}

// A Counterexample is an input on which the new function does what the old one cannot.
type Counterexample struct {
	Args []Input
	// Given has what else the functions meet: memory, and the results of opaque calls.
	Given []string
	// Before and After say what each function does, such as "3", "(1, 2)", "poison" or "undefined behaviour".
	Before, After string
	// Replayed says that the interpreter shows the difference. It cannot where that lies in a free choice, such as
	// an undef, or in a promise that the interpreter ignores, such as noundef.
	Replayed bool
}

// An Input is the value of an argument.
type Input struct {
	Type mlir.Type
	Text string
	// Attr is the value as a constant, if it is made of numbers and has no poison.
	Attr mlir.Attribute
}

// String returns a line such as "with %arg0 = 1: 3 before, but 4 after".
func (c *Counterexample) String() string {
	var inputs []string
	for i, arg := range c.Args {
		inputs = append(inputs, fmt.Sprintf("%%arg%d = %s", i, arg.Text))
	}
	difference := fmt.Sprintf("%s before, but %s after", c.Before, c.After)
	if len(inputs)+len(c.Given) == 0 {
		return difference
	}
	return "with " + strings.Join(append(inputs, c.Given...), ", ") + ": " + difference
}

var errTimeout = errors.New("timed out")

// giveUp is the panic by which a query ends as [Unknown].
type giveUp struct{ error }

func giveUpf(format string, args ...any) { panic(giveUp{fmt.Errorf(format, args...)}) }

// Check answers a query.
func (p *Prover) Check(ctx context.Context, q Query) Verdict {
	timeout := cmp.Or(p.Timeout, DefaultTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("%w after %v", errTimeout, timeout))
	defer cancel()
	var plain *search
	verdict := catch(func() Verdict {
		plain = p.newSearch(ctx, q, noUndef, false)
		return plain.verdict(ctx)
	})
	if verdict.Outcome != Proved || plain.isUnchanged() {
		return verdict
	}
	return p.checkWithUndef(ctx, plain)
}

func (p *Prover) try(ctx context.Context, q Query, undefs undefModel, outside bool) Verdict {
	return catch(func() Verdict { return p.newSearch(ctx, q, undefs, outside).verdict(ctx) })
}

func catch(judge func() Verdict) (verdict Verdict) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case giveUp:
			verdict = Verdict{Reason: r.Error(), TimedOut: errors.Is(r.error, errTimeout) || errors.Is(r.error, context.DeadlineExceeded)}
		default:
			// A meaning may assume more of an op than its verifier checks.
			verdict = Verdict{Reason: fmt.Sprint("the prover failed: ", r)}
		}
	}()
	return judge()
}

func (q Query) checkSignatures() {
	args, results := q.Before.Signature()
	newArgs, newResults := q.After.Signature()
	if !slices.Equal(args, newArgs) || !slices.Equal(results, newResults) {
		giveUpf("its type changes from (%s) -> (%s) to (%s) -> (%s)",
			mlir.TypeList(args), mlir.TypeList(results), mlir.TypeList(newArgs), mlir.TypeList(newResults))
	}
	if !hasBody(q.Before) || !hasBody(q.After) {
		giveUpf("it has no body")
	}
	if q.Assume == nil {
		return
	}
	if given, holds := q.Assume.Signature(); !slices.Equal(args, given) || !slices.Equal(holds, []mlir.Type{mlir.I1}) || !hasBody(q.Assume) {
		giveUpf("its assumption must take the same arguments and return an i1")
	}
}

func hasBody(fn mlir.Function) bool { return !fn.Op().Region(0).Empty() }
