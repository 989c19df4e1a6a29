package pass

import (
	"maps"
	"slices"

	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/mlir"
)

// An Analysis is a fact of Go type T about an op. It is computed when a pass first asks for it, and kept
// until a pass on that op ends without [Run.Preserve] or [Run.Unchanged].
type Analysis[T any] struct {
	compute func(*mlir.Op) T
}

// AnyAnalysis is an [*Analysis] of whatever type.
type AnyAnalysis interface{ isAnalysis() }

func (*Analysis[T]) isAnalysis() {}

// NewAnalysis returns the analysis that compute makes.
func NewAnalysis[T any](compute func(*mlir.Op) T) *Analysis[T] { return &Analysis[T]{compute} }

// Dominance holds the dominator trees of the regions in an op.
var Dominance = NewAnalysis(func(*mlir.Op) *dominance.Info { return new(dominance.Info) })

// Get returns the analysis of r.Op.
func (a *Analysis[T]) Get(r *Run) T {
	j := r.job
	fact, ok := j.analyses[a].(T)
	if !ok {
		fact = a.compute(r.Op)
		if j.analyses == nil {
			j.analyses = map[AnyAnalysis]any{}
		}
		j.analyses[a] = fact
	}
	return fact
}

// Preserve says that the analyses still hold after the run.
func (r *Run) Preserve(analyses ...AnyAnalysis) { r.preserved = append(r.preserved, analyses...) }

func (r *Run) dropAnalyses() {
	maps.DeleteFunc(r.job.analyses, func(a AnyAnalysis, _ any) bool { return !slices.Contains(r.preserved, a) })
}
