// Package watch shows what rewriting does: a trace, statistics, the reasons why a pattern did not apply,
// and a limit to bisect with.
//
// Each is a [rewrite.Watcher], for a driver or a pass manager. One watcher may follow many runs, but only
// one at a time. All of them number and count rewrites alike: a rewrite is an attempt that edits.
package watch

import (
	"fmt"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// A Limit allows only so many rewrites.
type Limit struct {
	// Max is the number of rewrites that are allowed.
	Max int

	count int
	last  mlir.Diagnostic
}

// Hear counts rewrites.
func (l *Limit) Hear(e rewrite.Event) {
	if e.Kind == rewrite.Applied {
		l.count++
		l.last = mlir.Diagnostic{Severity: mlir.Remark, Loc: e.Op.Loc(), Message: fmt.Sprintf("'%s' on '%s'", e.Rule, e.Op.Name())}
	}
}

// Allow skips every attempt once the limit is reached.
func (l *Limit) Allow(rewrite.Event) error {
	if l.count >= l.Max {
		return rewrite.ErrSkip
	}
	return nil
}

// Last returns a remark on the last rewrite that was made, or nil if there was none.
func (l *Limit) Last() *mlir.Diagnostic {
	if l.count == 0 {
		return nil
	}
	d := l.last
	why := "that is allowed"
	if l.count < l.Max {
		why = "that there is"
	}
	d.Message = fmt.Sprintf("rewrite #%d, the last %s, is %s", l.count, why, d.Message)
	return &d
}
