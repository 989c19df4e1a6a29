package tool

import (
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/gomlir/gomlir/prove"
	"github.com/gomlir/gomlir/prove/smt"
)

// ProverFlags declares --solver, --solver-timeout, --unroll and --emit-smt under a heading, with a default time limit for each proof.
// It returns the function that makes the prover once flags are parsed, which the caller must close. If no solver was named and
// none is on the PATH, its Solver is nil, and [smt.ErrNoSolver] says how to get one.
func (c *Call) ProverFlags(heading string, timeout time.Duration) (open func() (*prove.Prover, error)) {
	flags, p := c.Flags(heading), new(prove.Prover)
	solver := flags.String("solver", "",
		"the `program` that decides proofs: z3, cvc5, bitwuzla, a path to one, or none (default: the first on the PATH)")
	flags.DurationVar(&p.Timeout, "solver-timeout", timeout, "how much `time` each proof may take")
	flags.IntVar(&p.Unroll, "unroll", prove.DefaultUnroll, "follow a loop whose end depends on the inputs for `N` turns")
	emit := flags.String("emit-smt", "", "write the solver's questions to this `file`, as SMT-LIB")
	return func() (*prove.Prover, error) {
		if p.Timeout <= 0 || p.Unroll <= 0 {
			return nil, Usagef("--solver-timeout and --unroll must be positive")
		}
		if *emit != "" {
			w, err := c.createRecord(*emit)
			if err != nil {
				return nil, err
			}
			p.Emit = emitTo(w)
		}
		if *solver == "none" {
			return p, nil
		}
		var err error
		if p.Solver, err = smt.Find(*solver); err != nil && !errors.Is(err, smt.ErrNoSolver) {
			return nil, Usagef("%v", err)
		}
		return p, nil
	}
}

func emitTo(w io.Writer) func(name string, script []byte) {
	var mu sync.Mutex
	return func(name string, script []byte) {
		mu.Lock()
		defer mu.Unlock()
		fmt.Fprintf(w, "; %+q\n%s(reset)\n", name, script)
	}
}
