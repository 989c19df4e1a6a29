// Package schedule runs the steps of the transform dialect on a program.
//
// A step that does not apply has changed nothing of the op that it stopped at. Its error ends the schedule, unless a
// sequence suppresses failures. A stale handle, a pass that fails and a limit always end it.
package schedule

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/transform"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

// Plugin says what the built-in steps do, and adds the dialects whose ops they make.
var Plugin mlir.Plugin = mlir.Plugins{
	bufferization.Dialect, linalg.Dialect, scf.Dialect, vector.Dialect,
	&mlir.Extension{Dialect: transform.Dialect, Attach: func(r *mlir.Registry) {
		all := []map[string]Action{controlSteps(), handleSteps(), passSteps(), loopSteps(), tilingSteps(), operandSteps(), formSteps()}
		for _, steps := range all {
			for name, action := range steps {
				Define(r, transform.Def(name), action)
			}
		}
		for name, set := range patternSets() {
			DefinePatterns(r, transform.Def("apply_patterns."+name), set)
		}
	}},
}

// An Action is what a step does. An error says that the step does not apply.
type Action func(s *Step) error

// Define makes an op of any dialect a step. If it changes the ops of its first operand, it needs the trait [transform.Consumes].
func Define(r *mlir.Registry, def *mlir.OpDef, action Action) { mlir.Attach(r, def, action) }

// The options of [Pass].
var (
	entryPoint = pass.String("entry-point", "__transform_main", "the named sequence to run")
	rootTag    = pass.String("debug-payload-root-tag", "", "the transform.target_tag of the op to run it on, in place of the whole")
)

// Pass is transform-interpreter.
var Pass = &pass.Pass{
	Name:    "transform-interpreter",
	Doc:     "runs the schedule that the module holds, on that module.",
	Options: pass.Options{entryPoint, rootTag},
	Run:     run,
}

// Eraser is the pass that erases schedules, which lower-to-llvm runs too.
var Eraser = &pass.Pass{
	Name: "transform-erase-schedule",
	Doc:  "erases named sequences, and the modules that held only those.",
	Run:  erase,
}

// Lowering has lower-to-llvm run [Eraser].
var Lowering = pass.Prepare(transform.Dialect, pass.Preparation{
	Pass: Eraser, If: func(op *mlir.Op) bool { return op.Def() == transform.NamedSequenceDef },
})

func run(r *pass.Run) error {
	root, err := rootOf(r)
	if err != nil {
		return err
	}
	in := newInterpreter(r)
	entry := in.load(r.Op, entryPoint.Get(r))
	if entry == nil || entry.Region(0).Empty() {
		return r.Op.Errorf("has no transform.named_sequence @%s with a body", entryPoint.Get(r))
	}
	if args := entry.Region(0).Args(); len(args) != 1 || !transform.Handle.Accepts(args[0].Type()) {
		return entry.Errorf("must take one handle, which is to the whole program")
	}
	if _, stop := in.block(entry.Region(0).Entry(), []*handle{in.newHandle([]*mlir.Op{root}, nil)}, false); stop != nil {
		return stop.err
	}
	return nil
}

func rootOf(r *pass.Run) (*mlir.Op, error) {
	tag := rootTag.Get(r)
	if tag == "" {
		return r.Op, nil
	}
	tagged := slices.DeleteFunc(slices.Collect(r.Op.Walk()), func(op *mlir.Op) bool {
		return op.Attr(transform.TargetTag) != r.Op.Context().StringAttr(tag)
	})
	if len(tagged) != 1 {
		return nil, fmt.Errorf("%d ops have the tag %q, and it must be one", len(tagged), tag)
	}
	return tagged[0], nil
}

func erase(r *pass.Run) error {
	rewriter := r.Rewriter()
	for op := range r.Op.WalkPost() {
		isSpent := op.Def() == mlir.ModuleDef && op.Attr(transform.WithNamedSequence) != nil
		switch {
		case op != r.Op && (op.Def() == transform.NamedSequenceDef || isSpent && op.Region(0).Entry().Empty()):
			rewriter.Attempt("transform-erase-schedule", op, func() { rewriter.Erase(op) })
		case isSpent:
			rewriter.Attempt("transform-erase-schedule", op, func() { rewriter.SetAttr(op, transform.WithNamedSequence, nil) })
		}
	}
	return nil
}
