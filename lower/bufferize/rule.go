package bufferize

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/internal/viewhook"
	"github.com/gomlir/gomlir/mlir"
)

// A Rule says how the ops of type T work on memrefs. It keeps to the function that its op is in.
type Rule[T any] struct {
	// Build makes, just before op, what does its work on the buffers that it gets from s. It gives each result that is a tensor its buffer
	// by [State.Update] or [State.New], and replaces the uses of the others. Op is then erased.
	Build func(s *State, op T)
	// Ignores, if set, reports whether op needs no more of operand i than its sizes.
	Ignores func(op T, i int) bool
	// InStep, if set, reports whether op reads each element of one operand only just before it writes that element of another.
	// The two may then share a buffer.
	InStep func(op T, read, written int) bool

	// usesModule, if set, reports whether op ties its function to the other symbols of the module.
	usesModule func(op T) bool
	// keeps says that Build changes op itself.
	keeps bool
	// boundary says that the rule is only for [Functions].
	boundary bool
}

// Define attaches a rule to the ops of the view T, or to those of the given definitions, for which T may also be *mlir.Op or an interface.
func Define[T any](r *mlir.Registry, rule Rule[T], defs ...*mlir.OpDef) {
	for _, def := range viewhook.Defs[T](defs) {
		mlir.Attach(r, def, rule.untyped())
	}
}

func (r Rule[T]) untyped() *Rule[*mlir.Op] {
	return &Rule[*mlir.Op]{
		Build:   func(s *State, op *mlir.Op) { r.Build(s, viewhook.Of[T](op)) },
		Ignores: func(op *mlir.Op, i int) bool { return r.Ignores != nil && r.Ignores(viewhook.Of[T](op), i) },
		InStep: func(op *mlir.Op, read, written int) bool {
			return r.InStep != nil && r.InStep(viewhook.Of[T](op), read, written)
		},
		usesModule: func(op *mlir.Op) bool { return r.usesModule != nil && r.usesModule(viewhook.Of[T](op)) },
		keeps:      r.keeps, boundary: r.boundary,
	}
}

// ruleFor returns nil for an op that must keep its tensors.
func (s *State) ruleFor(op *mlir.Op) *Rule[*mlir.Op] {
	rule, ok := mlir.Attached[*Rule[*mlir.Op]](op.Info())
	switch {
	case ok && (!rule.boundary || Functions.Get(s.run)):
		if op.Has(mlir.Terminator) && s.ruleFor(op.Parent()) == nil || len(op.Successors()) > 0 && !s.followed.Get(op.Block()) {
			return nil
		}
		return rule
	case mlir.Is[linalg.Structured](op):
		return s.structured
	}
	return nil
}

func structuredRule() *Rule[*mlir.Op] {
	return Rule[linalg.Structured]{
		Build: SameOp[linalg.Structured],
		Ignores: func(op linalg.Structured, i int) bool {
			return i >= len(op.Inputs()) && linalg.Overwrites(op, i-len(op.Inputs()))
		},
		InStep: func(op linalg.Structured, read, written int) bool {
			maps := op.Maps()
			return read < len(op.Inputs()) && maps[written].IsPermutation() && maps[read].Equal(maps[written])
		},
	}.untyped()
}

// SameOp is the Build of an op that takes memrefs as well as tensors, and then has no results.
func SameOp[T shaped.DestinationPassing](s *State, op T) {
	start, end := op.InitRange()
	s.sameOp(op.Op(), start, end)
}

// sameOp builds op again on buffers, of which it updates those from start up to end.
func (s *State) sameOp(op *mlir.Op, start, end int) {
	operands, results := slices.Clone(op.Operands()), op.Results()
	for i, v := range operands {
		switch {
		case !s.wasTensor(v):
		case start <= i && i < end:
			operands[i], results = s.Update(i, results[0]), results[1:]
		default:
			operands[i] = s.Read(v)
		}
	}
	parts := mlir.Parts{Operands: operands, Results: mlir.TypesOf(results), Props: op.Props(), Attrs: op.Attrs(), Exact: true}
	s.visitRegions(op)
	for _, old := range op.Regions() {
		region := new(mlir.Region)
		region.TakeBlocks(old, nil)
		parts.Regions = append(parts.Regions, region)
	}
	for i, v := range s.Build(op.Info(), &parts).Results() {
		results[i].ReplaceUses(v)
	}
}
