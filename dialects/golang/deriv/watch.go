package deriv

import (
	"fmt"
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/golang"
	"github.com/gomlir/gomlir/mlir"
)

// Whole implements [autodiff.Watcher]. It returns the slice or the array that a variable lies in, so that a loop notes it once.
func (*target) Whole(ref *mlir.Value) *mlir.Value {
	if !isPointer(ref) && !isSlice(ref) && !golang.IsMap(ref.Type()) {
		return nil
	}
	whole := ref
	for part := ref; isPointer(part) && part.Op() != nil; part = part.Op().Operand(0) {
		switch part.Op().Def() {
		case golang.IndexDef:
			whole = part.Op().Operand(0)
		case golang.FieldDef, golang.ViewDef:
		default:
			return whole
		}
	}
	return whole
}

func isPointer(v *mlir.Value) bool { return strings.HasPrefix(golang.Spell(v.Type()), "*") }
func isSlice(v *mlir.Value) bool   { return strings.HasPrefix(golang.Spell(v.Type()), "[]") }

// Watch implements [autodiff.Watcher].
func (t *target) Watch(s *autodiff.Sweep, whole *mlir.Value, written bool) {
	watch := tester(s, "gomlirWatch", func(root *autodiff.Sweep, watch *mlir.Value) {
		if root.Request().Mode != autodiff.Forward {
			run(root, "$0.adds = true", watch)
		}
	})
	memories := "$1, $2"
	if isPointer(whole) {
		memories = "gomlirAround($1), gomlirAround($2)"
	} else if golang.IsMap(whole.Type()) {
		memories = "gomlirMapBytes($1), gomlirMapBytes($2)"
	}
	// Most uses in a loop are the last one again, which a test that Go inlines tells. Reads and writes share no memo.
	memo := fmt.Sprintf("&$0.reads[%d%%len($0.reads)]", t.watched)
	t.watched++
	if written {
		memo = strings.ReplaceAll(memo, "reads", "writes")
	}
	text := fmt.Sprintf("if gomlirDiffers(%[1]s, %[2]s) {\ngomlirNote($0, %[1]s, %[2]s, %[3]t, %[4]s)\n}",
		memo, memories, written, quotedPlace(s.Loc))
	run(s, text, watch, whole, s.Shadow(whole))
}

// Seal implements [autodiff.Watcher].
func (*target) Seal(s *autodiff.Sweep, op *mlir.Op, args []*mlir.Value, written bool) {
	seal := tester(s, "gomlirSeal", func(root *autodiff.Sweep, seal *mlir.Value) {
		for _, arg := range args {
			if golang.RefDef.Accepts(arg.Type()) {
				run(root, "$0.Cover($1, $2)", seal, arg, root.Shadow(arg))
			}
		}
	})
	if written {
		run(s, "$0.Open()", seal)
	}
	defer s.MoveTo(mlir.Before(op))()
	run(s, "$0.Close("+quotedPlace(op.Loc())+")", seal)
}

// tester returns a helper that lasts for one run, and gives its verdict when it is released. Start builds its first steps.
func tester(s *autodiff.Sweep, spelling string, start func(root *autodiff.Sweep, helper *mlir.Value)) *mlir.Value {
	return s.PerRun(spelling, func(root *autodiff.Sweep) *mlir.Value {
		helper := golang.Acquire(root, golang.NewValueType(root.Context(), "*"+spelling))
		start(root, helper)
		return helper
	}, func(root *autodiff.Sweep, helper *mlir.Value) { golang.Release(root, helper) })
}

// run builds a quiet statement.
func run(s *autodiff.Sweep, text string, args ...*mlir.Value) {
	golang.Call(s, nil, args, golang.ConductQuiet, text)
}

func quotedPlace(loc mlir.Location) string {
	at, _ := loc.Position()
	return golang.Quote(fmt.Sprintf("%s:%d", at.File, at.Line))
}
