package playground

import (
	"fmt"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inspect"
	"github.com/gomlir/gomlir/rewrite"
)

// A film is a watcher that takes a picture of the IR after each rewrite, and after each pass that edits it in other ways.
type film struct {
	root   *mlir.Op
	keeper *asm.Keeper
	steps  []step
	// size is the length of all pictures. Once there is no room, missed counts the rewrites.
	size, missed int
	// passes and attempts have the titles of those that are under way.
	passes, attempts []string
}

const (
	mostSteps    = 300
	mostFilmSize = 8 << 20
	mostOpsDrawn = 300
)

func newFilm(root *mlir.Op, keeper *asm.Keeper) *film {
	f := &film{root: root, keeper: keeper}
	f.take("the input")
	return f
}

func (f *film) isFull() bool { return len(f.steps) >= mostSteps || f.size >= mostFilmSize }

// take adds a picture, unless it is the same as the last.
func (f *film) take(title string) {
	text := f.print()
	if n := len(f.steps); n > 0 && f.steps[n-1].IR == text {
		return
	}
	ops := 0
	for range f.root.Walk() {
		ops++
	}
	var graph strings.Builder
	if ops <= mostOpsDrawn {
		_ = inspect.Write(&graph, f.subject(), inspect.Style{MaxLabel: 20, NoDefaults: true}) // The page can do without.
	}
	f.steps, f.size = append(f.steps, step{title, text, graph.String()}), f.size+len(text)+graph.Len()
}

// subject returns the module, or its only op, whose picture is simpler.
func (f *film) subject() *mlir.Op {
	if body := f.root.Region(0).Entry(); body != nil && !body.Empty() && body.First() == body.Last() {
		return body.First()
	}
	return f.root
}

// print uses custom syntax even in the middle of a conversion, where the IR is not valid, unless that fails.
func (f *film) print() (text string) {
	defer func() {
		if recover() != nil || text == "" {
			text = asm.PrintOptions{Keep: f.keeper, Generic: true}.String(f.root)
		}
	}()
	var out strings.Builder
	if err := (asm.PrintOptions{Keep: f.keeper, AssumeValid: true}).Print(&out, f.root); err != nil {
		return ""
	}
	return out.String()
}

func (f *film) Hear(e rewrite.Event) {
	switch e.Kind {
	case rewrite.Replacing:
		f.keeper.Replace(e.Op, e.Values)
	case rewrite.Trying:
		f.attempts = append(f.attempts, e.Rule+" on "+e.Op.Name())
	case rewrite.Applied, rewrite.Declined:
		title := pop(&f.attempts)
		switch {
		case e.Kind == rewrite.Declined || len(f.attempts) > 0:
		case f.isFull():
			f.missed++
		default:
			f.take(title)
		}
	}
}

func (*film) Allow(rewrite.Event) error { return nil }

func (f *film) BeforePass(name string, _ *mlir.Op) error {
	f.passes = append(f.passes, name)
	return nil
}

func (f *film) AfterPass(failed bool) error {
	if name := pop(&f.passes); !failed && !f.isFull() {
		f.take("the pass " + name)
	}
	return nil
}

// finish adds the result, if there was no room for the steps that led to it.
func (f *film) finish(succeeded bool) {
	if succeeded && f.isFull() {
		f.take(fmt.Sprintf("the rest of the pipeline, with %d more rewrites", f.missed))
	}
}

func pop(stack *[]string) string {
	last := len(*stack) - 1
	top := (*stack)[last]
	*stack = (*stack)[:last]
	return top
}
