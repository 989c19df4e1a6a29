package pass

import (
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// AllowPatternRollback is an option of MLIR's conversion passes. A pass lists it so that their pipelines
// are accepted; it has no effect.
var AllowPatternRollback = Bool("allow-pattern-rollback", false, "ignored, as no conversion is ever rolled back")

// Convert runs a conversion on r.Op under the eyes of [Manager.Watcher].
func (r *Run) Convert(c convert.Conversion) error {
	c.Watcher = rewrite.Watchers(c.Watcher, r.Watcher())
	return c.Run(r.Context(), r.Op)
}

// Conversion returns a pass that runs a conversion.
func Conversion(name, doc string, c convert.Conversion) *Pass {
	return &Pass{Name: name, Doc: doc, Options: Options{AllowPatternRollback}, Run: func(r *Run) error { return r.Convert(c) }}
}
