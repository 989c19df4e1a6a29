// Package canonicalize holds the pass that brings ops into their simplest form.
package canonicalize

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/internal/suggest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// The options of [Pass].
var (
	topDown        = pass.Bool("top-down", true, "visit ops from the first to the last")
	regionSimplify = pass.Enum("region-simplify", rewrite.NormalSimplification, "how far to simplify regions",
		"normal", "aggressive", "disabled")
	maxIterations   = pass.Int("max-iterations", defaultIterations, "the most rounds over all ops, or -1 for any number")
	maxNumRewrites  = pass.Int("max-num-rewrites", -1, "the most patterns to apply in a round, or -1 for any number")
	testConvergence = pass.Bool("test-convergence", false, "fail if the last round still changes something")
	disablePatterns = pass.Strings("disable-patterns", "the names of patterns to leave out")
	enablePatterns  = pass.Strings("enable-patterns", "the names of the only patterns to apply")
)

const defaultIterations = 10

// Pass folds ops, erases dead ones, simplifies regions, and applies the patterns that dialects gave to
// [rewrite.DefineCanonical].
var Pass = &pass.Pass{
	Name:    "canonicalize",
	Doc:     "folds ops and applies the canonical patterns of their dialects.",
	Options: pass.Options{topDown, regionSimplify, maxIterations, maxNumRewrites, testConvergence, disablePatterns, enablePatterns},
	Run:     run,
}

func run(r *pass.Run) error {
	rounds, rewrites := maxIterations.Get(r), maxNumRewrites.Get(r)
	if rounds == 0 {
		r.Unchanged()
		return nil
	}
	if err := refuseWideIndex(r.Op); err != nil {
		return err
	}
	driver := rewrite.Driver{
		Canonical:   true,
		BottomUp:    !topDown.Get(r),
		Regions:     regionSimplify.Get(r),
		MaxRounds:   rounds,
		MaxRewrites: max(rewrites, 0),
		// A limit on rewrites is for all functions together.
		Parallel: rewrites < 0,
	}
	var err error
	if driver.Select, err = selection(r); err != nil {
		return err
	}
	if rewrites == 0 {
		driver.Select, driver.NoFolding, driver.KeepDeadOps = func(*rewrite.Pattern) bool { return false }, true, true
	}
	changed, err := r.Rewrite(driver)
	if !changed {
		r.Unchanged()
	}
	if unsettled, ok := errors.AsType[*rewrite.UnsettledError](err); ok && !unsettled.Endless && !testConvergence.Get(r) {
		if rounds == defaultIterations && rewrites < 0 {
			warning := mlir.DiagnosticsOf(unsettled, r.Op)[0]
			warning.Severity = mlir.Warning
			r.Report(warning)
		}
		return nil
	}
	return err
}

// refuseWideIndex fails for a module whose index has more bits than the constants that patterns compute with.
func refuseWideIndex(op *mlir.Op) error {
	if width := mlir.IndexWidthAt(op); width > mlir.IndexWidth {
		return mlir.Errorf(op.Loc(), "cannot canonicalize where an index has %d bits: the most is %d", width, mlir.IndexWidth)
	}
	if !op.Has(mlir.HasSymbolTable) {
		return nil
	}
	for nested := range op.Region(0).Ops() {
		if nested.Has(mlir.HasSymbolTable) {
			if err := refuseWideIndex(nested); err != nil {
				return err
			}
		}
	}
	return nil
}

func selection(r *pass.Run) (func(*rewrite.Pattern) bool, error) {
	disabled, enabled := disablePatterns.Get(r), enablePatterns.Get(r)
	if len(disabled)+len(enabled) == 0 {
		return nil, nil
	}
	var known []string
	for _, p := range rewrite.AllCanonical(r.Op.Context()) {
		known = append(known, p.Name())
	}
	for _, name := range slices.Concat(disabled, enabled) {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("no pattern is named '%s'%s", name, suggest.Hint(name, slices.Values(known)))
		}
	}
	return func(p *rewrite.Pattern) bool {
		return !slices.Contains(disabled, p.Name()) && (len(enabled) == 0 || slices.Contains(enabled, p.Name()))
	}, nil
}
