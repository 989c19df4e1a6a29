package rewrite

import "github.com/gomlir/gomlir/mlir"

// An Auditor is a [Watcher] that is also shown the IR around each pass, so that it can find the edits that no
// rewriter announced. Passes may nest.
type Auditor interface {
	Watcher
	// BeforePass comes before the named pass runs on root. An error stops the pipeline.
	BeforePass(name string, root *mlir.Op) error
	// AfterPass ends what the last open BeforePass began. It is told whether the pass failed, which may have left
	// the IR invalid.
	AfterPass(failed bool) error
}

// Audited runs a pass under the eyes of the auditors that w is or stands for.
func Audited(w Watcher, name string, root *mlir.Op, run func() error) error {
	switch w := w.(type) {
	case watchers:
		if len(w) > 0 {
			return Audited(w[0], name, root, func() error { return Audited(w[1:], name, root, run) })
		}
	case Auditor:
		if err := w.BeforePass(name, root); err != nil {
			return err
		}
		if err := run(); err != nil {
			_ = w.AfterPass(true) // The pass's own error comes first.
			return err
		}
		return w.AfterPass(false)
	}
	return run()
}
