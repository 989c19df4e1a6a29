// Package tollvm is what all lowerings to the LLVM dialect share: the conversion of types, the descriptors
// that stand for memrefs, and the passes.
//
// A dialect joins convert-to-llvm with an extension:
//
//	var Plugin = tollvm.Extend(toy.Dialect, lowerAdd, lowerScale)
package tollvm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Goal is the lowering to the LLVM dialect.
const Goal convert.Goal = "llvm"

// Extend returns the plugin that gives [Pass] patterns for a dialect's ops.
func Extend(dialect *mlir.Dialect, patterns ...*convert.Pattern) mlir.Plugin {
	define := func(r *mlir.Registry) { convert.Define(r, Goal, patterns...) }
	return mlir.Plugins{llvm.Dialect, &mlir.Extension{Dialect: dialect, Attach: define}}
}

// IndexWidth is the option of a pass that overrides the data layout's width of index.
var IndexWidth = pass.Int("index-bitwidth", 0, "the width of index, or 0 for that of the data layout")

// filterDialects is the option of [Pass] that leaves the ops of other dialects alone.
var filterDialects = pass.Strings("filter-dialects", "convert only the ops of these dialects")

var dynamic = pass.Bool("dynamic", false, "accepted and ignored: types always follow the data layout")

// Pass is convert-to-llvm.
var Pass = &pass.Pass{
	Name:    "convert-to-llvm",
	Doc:     "converts every op that has an opcode, an expansion or a pattern for it to the LLVM dialect.",
	Options: pass.Options{pass.AllowPatternRollback, dynamic, filterDialects},
	Run:     run,
}

func run(r *pass.Run) error {
	c := convert.Conversion{Goal: Goal, Default: defaultPattern, Target: convert.Target{Legal: []mlir.Definition{llvm.Dialect}}}
	c.Parallel = true
	if only := filterDialects.Get(r); len(only) > 0 {
		for _, name := range only {
			if r.Op.Context().Dialect(name) == nil {
				return fmt.Errorf("filter-dialects names the unknown dialect %s", name)
			}
		}
		c.Target.Check = func(op *mlir.Op) convert.Legality {
			if dialect, _, _ := strings.Cut(op.Name(), "."); !slices.Contains(only, dialect) {
				return convert.Legal
			}
			return convert.Unknown
		}
	}
	return NewTypes(r.Op).run(r, c)
}

// Run is the work of a pass that applies the patterns with these types. Ops that no pattern converts stay.
func (t *Types) Run(r *pass.Run, patterns ...*convert.Pattern) error {
	return t.run(r, convert.Conversion{
		Patterns: patterns, Target: convert.Target{Legal: []mlir.Definition{llvm.Dialect, mlir.UnrealizedCastDef}},
	})
}

func (t *Types) run(r *pass.Run, c convert.Conversion) error {
	switch {
	case r.Op.Context().Dialect(llvm.Dialect.Name) == nil:
		return errors.New("cannot be lowered in a context without the llvm dialect")
	case t.IndexWidth < 1 || t.IndexWidth > mlir.MaxIntWidth:
		return fmt.Errorf("cannot be lowered with an index of %d bits", t.IndexWidth)
	}
	c.Types = t
	// Folds know only the data layout's width of index.
	index, _ := t.layout.Of(mlir.Index)
	c.NoFolding = int64(t.IndexWidth) != index.Bits
	keepAffineInputs(r.Op, &c)
	return cmp.Or(r.Convert(c), t.err)
}
