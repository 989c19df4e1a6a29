package verify

import (
	"errors"
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

func regionShape(op *mlir.Op, r *mlir.Region) error {
	if op.Has(mlir.GraphRegions) && !r.HasOneBlock() {
		return fmt.Errorf("region #%d is a graph, so it can have only one block", r.Index())
	}
	for e := range r.Entry().Edges() {
		return op.Errorf("region #%d has an entry block that is the target of a branch", r.Index()).
			Notef(e.Branch().Origin(), "the branch is here")
	}
	return nil
}

func (w *walker) blockArgs(b *mlir.Block) {
	for i, arg := range b.Args() {
		if t := arg.Type(); !w.knownValid(t) {
			w.guard(b.Parent(), func() error {
				if err := w.checkType(t); err != nil {
					return fmt.Errorf("has a block whose argument #%d has an invalid type: %w", i, err)
				}
				return nil
			})
		}
	}
}

func (w *walker) blockEnd(b *mlir.Block) {
	parent, last := b.Parent(), b.Last()
	switch {
	case b.Terminator() != nil, b.Region().HasOneBlock() && parent.MightHave(mlir.NoTerminator):
	case last == nil:
		w.report(parent, fmt.Errorf("region #%d has an empty block, which needs at least a terminator", b.Region().Index()))
	default:
		w.report(last, errors.New("ends its block, but is no terminator"))
	}
}

// successorPlaces checks what holds for the successors of any op, registered or not.
func successorPlaces(op *mlir.Op) error {
	if op.Block() == nil {
		return nil
	}
	if op.Next() != nil {
		return errors.New("has successors, so it must be the last op of its block")
	}
	for i, to := range op.Successors() {
		if to.Region() != op.ParentRegion() {
			return fmt.Errorf("successor #%d is not a block of the same region", i)
		}
	}
	return nil
}

func successorArgs(op *mlir.Op) error {
	for i, to := range op.Successors() {
		passed, declared := op.SuccessorArgs(i)
		if !declared {
			continue
		}
		if len(passed) != len(to.Args()) {
			return fmt.Errorf("passes %s to successor #%d, which takes %d", count(len(passed), "value"), i, len(to.Args()))
		}
		for j, v := range passed {
			if want := to.Arg(j).Type(); v.Type() != want {
				return fmt.Errorf("passes %s to argument #%d of successor #%d, which has type %s", mlir.Brief(v.Type()), j, i, mlir.Brief(want))
			}
		}
	}
	return nil
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
