// Package bufferize turns tensors into memrefs, and frees those again.
//
// It goes through the ops once, in order. An op that updates a tensor works in that tensor's buffer if nothing reads the old
// elements afterwards, and otherwise in a copy. Each buffer belongs to one block, which frees it after its last use unless it hands
// it on: to a loop that carries it, to the branches of a choice, or by its terminator. So a function borrows its arguments, and its
// caller owns the results.
//
// An op of another dialect joins by [Define]. One that is [linalg.Structured] needs nothing.
package bufferize

import (
	"fmt"
	"slices"
	"sync"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/parallel"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// A Layout says which memrefs a function takes for its tensors.
type Layout uint8

// The layouts. The first two take any strides.
const (
	InferLayout Layout = iota
	DynamicLayout
	IdentityLayout
)

// The options of [Pass].
var (
	Functions = pass.Bool("bufferize-function-boundaries", false, "give functions and calls memrefs too")
	Arguments = pass.Enum("function-boundary-type-conversion", InferLayout, "the layout of the arguments of functions",
		"infer-layout-map", "fully-dynamic-layout-map", "identity-layout-map")
	allowUnknown    = pass.Bool("allow-unknown-ops", false, "leave tensors to the ops that have no rule")
	AlwaysCopy      = pass.Bool("copy-before-write", false, "update no tensor in place")
	bufferAlignment = pass.Int("buffer-alignment", 64, "the alignment of new buffers in bytes, or 0 for that of their elements")
	deallocates     = pass.Bool("deallocate", true, "free each buffer after its last use")

	loopsMayAllocate = pass.Bool("allow-return-allocs-from-loops", false, "ignored, as a loop may always yield a new buffer")
)

// Pass is one-shot-bufferize.
var Pass = &pass.Pass{
	Name:    "one-shot-bufferize",
	Doc:     "turns tensors into memrefs, which it updates in place where it can, and frees.",
	On:      mlir.ModuleDef.Name,
	Options: pass.Options{Functions, Arguments, allowUnknown, AlwaysCopy, bufferAlignment, deallocates, loopsMayAllocate},
	Run:     run,
}

// Plugin attaches the rules of the built-in dialects, and has lower-to-llvm run [Pass] on a module that has tensors.
var Plugin mlir.Plugin = mlir.Plugins{
	&mlir.Extension{Dialect: arith.Dialect, Attach: attachArith},
	&mlir.Extension{Dialect: ub.Dialect, Attach: func(r *mlir.Registry) { Define(r, Rule[*ub.PoisonOp]{Build: poison}) }},
	&mlir.Extension{Dialect: cf.Dialect, Attach: attachCF},
	&mlir.Extension{Dialect: funcs.Dialect, Attach: attachFuncs},
	&mlir.Extension{Dialect: affine.Dialect, Attach: attachAffine},
	&mlir.Extension{Dialect: tensor.Dialect, Attach: attachTensor},
	&mlir.Extension{Dialect: scf.Dialect, Attach: attachSCF},
	&mlir.Extension{Dialect: vector.Dialect, Attach: attachVector},
	&mlir.Extension{Dialect: bufferization.Dialect, Attach: attachBorder},
	linalg.Dialect,
	pass.Prepare(bufferization.Dialect, pass.Preparation{
		Pass: Pass.With(Functions.Is(true), Arguments.Is(IdentityLayout)),
		If:   needsMemory,
		Before: map[*mlir.Dialect]string{
			linalg.Dialect: "only ops on memrefs become loops", arith.Dialect: "casts of small floats are not expanded on tensors",
			math.Dialect: "math is not lowered on tensors", complex.Dialect: "nor are complex numbers",
			vector.Dialect: "only transfers on memrefs are lowered", scf.Dialect: "it copies less in regions than between blocks",
		},
	}),
}

// needsMemory reports whether op has a tensor without an encoding, whose elements a memref can hold.
func needsMemory(op *mlir.Op) bool {
	return tollvm.HasType(func(t mlir.Type) bool {
		from, ok := t.(*mlir.TensorType)
		return ok && fitsMemRef(op.Context(), from)
	})(op)
}

func run(r *pass.Run) error {
	if n := bufferAlignment.Get(r); n < 0 || n&(n-1) != 0 {
		return fmt.Errorf("buffer-alignment must be a power of two or 0, not %d", n)
	}
	if _, err := r.Rewrite(rewrite.Driver{Patterns: expansions(), NoFolding: true, KeepConstants: true, Parallel: true}); err != nil {
		return err
	}
	ctx := r.Op.Context()
	apart, rest := divide(r)
	states := sync.Pool{New: func() any { return newState(ctx) }}
	err := r.Parallel(apart, func(r *pass.Run) error {
		s := states.Get().(*State)
		defer states.Put(s)
		return s.bufferize(r, r.Op)
	})
	if err != nil {
		return err
	}
	return newState(ctx).bufferize(r, rest...)
}

// divide returns the functions that can be bufferized on their own, and the ops that hold all else.
func divide(r *pass.Run) (apart, rest []*mlir.Op) {
	if Functions.Get(r) || r.Op.Def() != mlir.ModuleDef {
		return nil, []*mlir.Op{r.Op}
	}
	ops := slices.Collect(r.Op.Region(0).Ops())
	sharesValues := func(op *mlir.Op) bool { return len(op.Results())+len(op.Operands()) > 0 }
	if slices.ContainsFunc(ops, sharesValues) {
		return nil, []*mlir.Op{r.Op}
	}
	isTied := make([]bool, len(ops))
	parallel.Each(r.Op.Context().Workers(), len(ops), func(_, i int) { isTied[i] = ops[i].Def() != funcs.FuncDef || needsModule(ops[i]) })
	for i, op := range ops {
		if isTied[i] {
			rest = append(rest, op)
		} else {
			apart = append(apart, op)
		}
	}
	return apart, rest
}

// needsModule reports whether the rule of some op in a function looks beyond it.
func needsModule(function *mlir.Op) bool {
	for op := range function.Walk() {
		if rule, ok := mlir.Attached[*Rule[*mlir.Op]](op.Info()); ok && rule.usesModule(op) {
			return true
		}
	}
	return false
}

func (s *State) bufferize(r *pass.Run, roots ...*mlir.Op) error {
	s.start(r)
	for _, root := range roots {
		s.passBetweenBlocks(root)
		if err := s.survey(root); err != nil {
			return err
		}
	}
	if Functions.Get(r) {
		if err := s.changeSignatures(r.Op); err != nil {
			return err
		}
	}
	for _, root := range roots {
		s.visitRegions(root)
	}
	s.finish()
	return s.err
}
