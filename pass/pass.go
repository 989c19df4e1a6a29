// Package pass runs pipelines of passes over IR.
//
// A [Pass] is a plain value:
//
//	var factor = pass.Int("factor", 2, "how many copies of the body to make")
//
//	var Unroll = &pass.Pass{
//		Name:    "unroll",
//		Doc:     "repeats the bodies of loops.",
//		Options: pass.Options{factor},
//		Run: func(r *pass.Run) error {
//			return unroll(r.Op, factor.Get(r))
//		},
//	}
//
// [Apply] or a [Manager] runs it, alone or in a [Pipeline], which [Set.Parse] also reads from text.
// The packages under this one hold the passes that work on every dialect.
package pass

import (
	"slices"
	"strings"
)

// A Pass changes or inspects an op and what is in it. Nothing writes to a Pass, so one value serves every
// pipeline and goroutine.
type Pass struct {
	// Name is the pass's flag, and its name in pipelines.
	Name string
	// Doc completes a sentence that starts with the pass's name.
	Doc string
	// On, if set, names the only kind of op that the pass runs on. Given another, it runs on the ops of
	// that kind directly inside.
	On      string
	Options Options

	// Run does the work. It may change what is nested in r.Op and that op's attributes, and may read the
	// ops around it, but not look into their other regions, on which passes may be running too.
	Run func(r *Run) error
	// Steps, in place of Run, makes the pass a name for a pipeline.
	Steps Pipeline

	settings []Setting
}

// With returns a pass like p with some of its options set. It panics on an option that p does not list.
func (p *Pass) With(settings ...Setting) *Pass {
	q := *p
	q.settings = slices.Clone(p.settings)
	for _, s := range settings {
		if !slices.Contains(p.Options, s.option) {
			panic("pass: '" + p.Name + "' has no option " + s.option.Name())
		}
		q.settings = append(slices.DeleteFunc(q.settings, func(old Setting) bool { return old.option == s.option }), s)
	}
	return &q
}

// String returns the pass as an element of a pipeline, with the options that were set.
func (p *Pass) String() string {
	if len(p.settings) == 0 {
		return p.Name
	}
	words := make([]string, len(p.settings))
	for i, s := range p.settings {
		words[i] = s.option.Name() + "=" + s.text
	}
	return p.Name + "{" + strings.Join(words, " ") + "}"
}

// A Step is an element of a pipeline: a [*Pass], a [Pipeline], or what [Nest] returns.
type Step interface {
	// String returns the step in the syntax that [Set.Parse] reads.
	String() string
	isStep()
}

// A Pipeline is steps that run in turn on one op, until one fails.
type Pipeline []Step

func (p Pipeline) String() string {
	var texts []string
	for _, step := range p {
		if text := step.String(); text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, ",")
}

// AnyOp stands in [Nest] for every op that is isolated from above.
const AnyOp = "any"

// Nest returns a step that runs a pipeline on each op of the given name directly inside the current one.
// Those ops must be isolated from above, and are worked on in parallel.
func Nest(op string, steps ...Step) Step { return &nest{op, steps} }

type nest struct {
	op    string
	steps Pipeline
}

func (n *nest) String() string { return n.op + "(" + n.steps.String() + ")" }

// An anchor is a pipeline that states the name of the op that it is run on.
type anchor nest

func (a *anchor) String() string { return a.steps.String() }

func (*Pass) isStep()    {}
func (Pipeline) isStep() {}
func (*nest) isStep()    {}
func (*anchor) isStep()  {}

// Nested returns the steps of the last [Nest] in p that is for the named op, and whether there is one.
func (p Pipeline) Nested(op string) (Pipeline, bool) {
	for _, step := range slices.Backward(p) {
		if n, ok := step.(*nest); ok && n.op == op {
			return n.steps, true
		}
	}
	return nil, false
}
