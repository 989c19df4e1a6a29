package tool

import (
	"fmt"
	"time"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/interp/checker"
	"github.com/gomlir/gomlir/interp/libc"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove/smt"
)

// rewriteTimeout is short, since a pass makes many rewrites and runs have already tested each.
const rewriteTimeout = 2 * time.Second

// A rewriteCheck is what --check-rewrites does. Without that flag it has no watcher, and does nothing.
type rewriteCheck struct {
	call           *Call
	watcher        *checker.Watcher
	allowUnchecked *bool
}

func newRewriteCheck(c *Call) *rewriteCheck {
	flags := c.Flags(headingRewrites)
	wanted := flags.Bool("check-rewrites", false, "prove or test each edit of each pass, and fail if one is wrong or cannot be checked")
	seed := flags.Uint64("check-seed", 1, "the `number` that chooses the random inputs of --check-rewrites")
	openProver := c.ProverFlags(headingRewrites, rewriteTimeout)
	r := &rewriteCheck{call: c, allowUnchecked: c.allowUnchecked()}
	c.afterFlags = append(c.afterFlags, func() error {
		if !*wanted {
			return nil
		}
		prover, err := openProver()
		if err != nil {
			return err
		}
		c.plugins = append(c.plugins, checker.Dialect)
		r.watcher = &checker.Watcher{Config: checker.Config{Seed: *seed, Libraries: []interp.Library{libc.Library()}, Prover: prover}}
		return nil
	})
	return r
}

// fails reports whether unchecked rewrites make the command fail.
func (r *rewriteCheck) fails() bool {
	return r.watcher != nil && r.watcher.Tally().Unchecked > 0 && !*r.allowUnchecked
}

// finish ends the solver, and writes what was found.
func (r *rewriteCheck) finish() {
	if r.watcher == nil {
		return
	}
	r.watcher.Prover.Close()
	for _, d := range r.watcher.Unchecked() {
		if r.fails() {
			d.Severity = mlir.Error
		}
		r.call.Report(d)
	}
	tally := r.watcher.Tally()
	fmt.Fprintln(r.call.Stderr, tally)
	if _, err := smt.Find(""); err != nil && r.watcher.Prover.Solver == nil && tally.Tested+tally.Unchecked > 0 {
		fmt.Fprintf(r.call.Stderr, "More could be proved, but %v.\n", err)
	}
	if r.fails() {
		fmt.Fprintln(r.call.Stderr, "To go on although rewrites are unchecked, give --allow-unchecked.")
	}
}
