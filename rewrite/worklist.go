package rewrite

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A worklist is a stack of the ops inside scope that are worth a visit. What is
// pushed when decides the order of the output, and follows MLIR.
type worklist struct {
	scope *mlir.Region
	local bool
	stack []*mlir.Op
	// wide ops wait until the stack is empty.
	wide   []*mlir.Op
	listed mlir.Table[*mlir.Op, bool]
}

// add pushes op and then, unless the list is local, the ops around it, for which a change inside may matter.
func (w *worklist) add(op *mlir.Op) {
	outermost := op
	for outermost.ParentRegion() != w.scope {
		if outermost = outermost.Parent(); outermost == nil {
			return
		}
	}
	if w.local {
		outermost = op
	}
	w.push(op)
	for op != outermost {
		op = op.Parent()
		w.pushAround(op)
	}
}

// pushAround pushes an op in which something has changed. A visit to one with many regions or results is slow, and
// one after each change would take quadratic time.
func (w *worklist) pushAround(op *mlir.Op) {
	const manyParts = 32
	if len(op.Regions())+len(op.Results()) < manyParts {
		w.push(op)
	} else if listed := w.listed.At(op); !*listed {
		*listed, w.wide = true, append(w.wide, op)
	}
}

func (w *worklist) push(op *mlir.Op) {
	if listed := w.listed.At(op); !*listed {
		*listed = true
		if len(w.stack) == cap(w.stack) {
			w.stack = slices.Grow(w.stack, len(w.stack)) // append would copy a long list far more often
		}
		w.stack = append(w.stack, op)
	}
}

// addOperands adds the ops that will have at most one user once op is gone.
func (w *worklist) addOperands(op *mlir.Op) {
	for _, v := range op.Operands() {
		if def := v.Op(); def != nil && !def.Erased() && hasOneOtherUserAtMost(v, op) {
			w.add(def)
		}
	}
}

func hasOneOtherUserAtMost(v *mlir.Value, op *mlir.Op) bool {
	// An op may use a value any number of times; looking further would be quadratic.
	const maxUses = 32
	var other *mlir.Op
	uses := 0
	for use := range v.Uses() {
		uses++
		if uses > maxUses {
			break
		}
		if user := use.User(); user != op && user != other {
			if other != nil {
				return false
			}
			other = user
		}
	}
	return true
}

// pop returns the next op, or nil.
func (w *worklist) pop() *mlir.Op {
	for len(w.stack)+len(w.wide) > 0 {
		from := &w.stack
		if len(w.stack) == 0 {
			from = &w.wide
		}
		last := len(*from) - 1
		op := (*from)[last]
		*from = (*from)[:last]
		w.listed.Set(op, false)
		if !op.Erased() && op.Block() != nil {
			return op
		}
	}
	return nil
}

func (w *worklist) clear() {
	for w.pop() != nil {
		continue
	}
	w.listed.Clear()
}
