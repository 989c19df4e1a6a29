package tool

import (
	"fmt"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/interp/checker"
	"github.com/gomlir/gomlir/interp/libc"
	"github.com/gomlir/gomlir/mlir"
)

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
	r := &rewriteCheck{call: c, allowUnchecked: c.allowUnchecked()}
	c.afterFlags = append(c.afterFlags, func() error {
		if !*wanted {
			return nil
		}
		c.plugins = append(c.plugins, checker.Dialect)
		r.watcher = &checker.Watcher{Config: checker.Config{Seed: *seed, Libraries: []interp.Library{libc.Library()}}}
		return nil
	})
	return r
}

// fails reports whether unchecked rewrites make the command fail.
func (r *rewriteCheck) fails() bool {
	return r.watcher != nil && r.watcher.Tally().Unchecked > 0 && !*r.allowUnchecked
}

func (r *rewriteCheck) report() {
	if r.watcher == nil {
		return
	}
	for _, d := range r.watcher.Unchecked() {
		if r.fails() {
			d.Severity = mlir.Error
		}
		r.call.Report(d)
	}
	fmt.Fprintln(r.call.Stderr, r.watcher.Tally())
	if r.fails() {
		fmt.Fprintln(r.call.Stderr, "To go on although rewrites are unchecked, give --allow-unchecked.")
	}
}
