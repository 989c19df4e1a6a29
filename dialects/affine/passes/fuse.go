package passes

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/dependence"
	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

type fusionMode uint8

const (
	greedy fusionMode = iota
	producers
	siblings
)

var mode = pass.Enum("mode", greedy, "fuse a loop with those that write its memrefs, those that read them, or both",
	"greedy", "producer", "sibling")

// Fuse is the pass that merges affine.for loops of one block that have the same range and share a memref.
// It may interchange the loops of a nest to that end. It never repeats a computation.
var Fuse = &pass.Pass{
	Name:    "affine-loop-fusion",
	Doc:     "merges affine loops that work on the same memrefs.",
	Options: pass.Options{mode},
	Run: func(run *pass.Run) error {
		f := &fuser{Rewriter: run.Rewriter(), run: run, touches: map[*mlir.Op][]dependence.Touch{}}
		f.regions(run.Op)
		return nil
	},
}

// These limits keep time linear.
const (
	// mostBetween bounds the ops between two loops that are fused.
	mostBetween = 128
	// mostTouches bounds the accesses in a fused loop.
	mostTouches = 128
	// mostTries bounds the earlier loops that one is tried with.
	mostTries = 16
)

type fuser struct {
	*rewrite.Rewriter
	run     *pass.Run
	info    dependence.Info
	touches map[*mlir.Op][]dependence.Touch
}

func (f *fuser) touchesOf(op mlir.OpLike) []dependence.Touch {
	touches, ok := f.touches[op.Op()]
	if !ok {
		touches = dependence.Touches(op)
		f.touches[op.Op()] = touches
	}
	return touches
}

// regions fuses one level of loops at a time: once two are one, the loops that were in them stand side by side.
func (f *fuser) regions(op *mlir.Op) {
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			for _, each := range []fusionMode{producers, siblings} {
				if chosen := mode.Get(f.run); (chosen == greedy || chosen == each) && !dominance.IsGraph(region) {
					f.block(block, each)
				}
			}
			for inner := range block.Ops() {
				f.regions(inner)
			}
		}
	}
}

func (f *fuser) block(block *mlir.Block, relation fusionMode) {
	for _, op := range slices.Collect(block.Ops()) {
		if op.Erased() || op.Block() != block {
			continue
		}
		for loop, ok := mlir.As[*affine.ForOp](op); ok; {
			loop, ok = f.absorbEarlier(loop, relation)
		}
	}
}

// absorbEarlier fuses the nearest loop that it can into second, and returns the result.
func (f *fuser) absorbEarlier(second *affine.ForOp, relation fusionMode) (fused *affine.ForOp, ok bool) {
	if !f.isCandidate(second) {
		return nil, false
	}
	op, tries := second.Op().Prev(), 0
	for i := 0; i <= mostBetween && tries < mostTries && op != nil; i, op = i+1, op.Prev() {
		first, isLoop := mlir.As[*affine.ForOp](op)
		if !isLoop || !f.isCandidate(first) || !areRelated(f.touchesOf(first), f.touchesOf(second), relation) {
			continue
		}
		tries++
		if f.Attempt("affine-fuse", second.Op(), func() { fused = f.fuse(first, second) }) {
			return fused, true
		}
	}
	return nil, false
}

func (f *fuser) isCandidate(loop *affine.ForOp) bool {
	return len(loop.Results()) == 0 && len(f.touchesOf(loop)) < mostTouches && !dependence.Opaque(f.touchesOf(loop))
}

// areRelated reports whether the second loop touches a memref that the first writes, or for siblings one that it reads.
func areRelated(first, second []dependence.Touch, relation fusionMode) bool {
	return len(first)+len(second) <= mostTouches && slices.ContainsFunc(first, func(a dependence.Touch) bool {
		return a.Writes == (relation == producers) && slices.ContainsFunc(second, func(b dependence.Touch) bool { return a.Ref == b.Ref })
	})
}

func (f *fuser) fuse(first, second *affine.ForOp) *affine.ForOp {
	from, into := f.match(first, second)
	if from == nil {
		f.Decline("no two loops have the same range and keep the dependences")
		return nil
	}
	followers, ok := f.followers(first, second)
	if !ok {
		f.Decline("an op must stay between the loops")
		return nil
	}
	for _, op := range slices.Backward(followers) {
		f.Move(op, mlir.After(second))
	}
	f.raise(from, first)
	f.raise(into, second)
	f.ReplaceUses(from.Counter(), into.Counter())
	moveBody(f.Rewriter, bodyOf(from), mlir.Before(bodyOf(into).First()))
	f.Erase(from)
	delete(f.touches, into.Op())
	return into
}

// match returns a loop of each nest, such that the two may become the outermost and then one loop. At
// most one nest is reordered, and the first rather than the second.
func (f *fuser) match(first, second *affine.ForOp) (from, into *affine.ForOp) {
	earlier := f.info.Set(f.touchesOf(first))
	agree := func(a, b *affine.ForOp) bool {
		backward := dependence.Order{First: a.Counter(), Second: b.Counter(), Sign: 1}
		return a.Step() == b.Step() && same(a.Lower().Composed(), b.Lower().Composed()) && same(a.Upper().Composed(), b.Upper().Composed()) &&
			!earlier.Depends(f.touchesOf(second), first.Op().Block(), backward)
	}
	if from = f.raisable(first, func(a *affine.ForOp) bool { return agree(a, second) }); from != nil {
		return from, second
	}
	if into = f.raisable(second, func(b *affine.ForOp) bool { return b != second && agree(first, b) }); into != nil {
		return first, into
	}
	return nil, nil
}

// raisable returns the first loop of a nest that passes a test and may become the outermost. Its bounds are those of an
// outermost loop if it passes, so they are computed in any case.
func (f *fuser) raisable(nest *affine.ForOp, test func(*affine.ForOp) bool) *affine.ForOp {
	band := bandOf(nest)
	for i, loop := range band {
		if test(loop) && !f.info.Set(f.touchesOf(nest)).Reverses(countersOf(band[:i]), loop.Counter()) {
			return loop
		}
	}
	return nil
}

// raise makes a loop the outermost of a perfect nest.
func (f *fuser) raise(loop, nest *affine.ForOp) {
	if loop != nest {
		moveBody(f.Rewriter, bodyOf(loop), mlir.Before(loop))
		f.Move(loop, mlir.Before(nest))
		f.Move(nest, mlir.AtStart(bodyOf(loop)))
	}
}

// followers returns the ops between two loops that must come after the first. It fails unless they may come after the second too.
func (f *fuser) followers(first, second *affine.ForOp) (followers []*mlir.Op, ok bool) {
	block := first.Op().Block()
	ofFirst, ofFollowers := f.info.Set(f.touchesOf(first)), f.info.Set(nil)
	follows := func(op *mlir.Op) bool {
		return len(followers) > 0 && (ofFollowers.Depends(f.touchesOf(op), block) ||
			usesAny(op, func(v *mlir.Value) bool { return slices.Contains(followers, v.Op()) }))
	}
	for op := first.Op().Next(); op != second.Op(); op = op.Next() {
		touches := f.touchesOf(op)
		if len(touches) > mostTouches {
			return nil, false
		}
		if ofFirst.Depends(touches, block) || follows(op) {
			if dependence.Opaque(touches) {
				return nil, false // If it does not return, the second loop must not have run.
			}
			followers = append(followers, op)
			ofFollowers.Add(touches)
		}
	}
	return followers, !follows(second.Op())
}
