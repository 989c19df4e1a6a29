package mlir

import "iter"

// Walk yields op and every op nested in it, each before those in its regions.
// The current op may be erased or moved.
func (op *Op) Walk() iter.Seq[*Op] {
	return func(yield func(*Op) bool) { op.preorder(yield) }
}

// WalkPost is [Op.Walk] with each op after those in its regions.
func (op *Op) WalkPost() iter.Seq[*Op] {
	return func(yield func(*Op) bool) { op.postorder(yield) }
}

// Walk yields every op in the block at any depth, as [Op.Walk] does.
func (b *Block) Walk() iter.Seq[*Op] { return walkEach(b.Ops()) }

// Walk yields every op in the region at any depth, as [Op.Walk] does.
func (r *Region) Walk() iter.Seq[*Op] { return walkEach(r.Ops()) }

func walkEach(ops iter.Seq[*Op]) iter.Seq[*Op] {
	return func(yield func(*Op) bool) {
		for op := range ops {
			if !op.preorder(yield) {
				return
			}
		}
	}
}

// All yields, in the order of [Op.Walk], the ops in root that [As] converts to T.
func All[T OpLike](root OpLike) iter.Seq[T] {
	return func(yield func(T) bool) {
		for op := range root.Op().Walk() {
			if view, ok := As[T](op); ok && !yield(view) {
				return
			}
		}
	}
}

// Enclosing returns the nearest op around op that [As] converts to T.
func Enclosing[T OpLike](op OpLike) (T, bool) {
	for parent := op.Op().Parent(); parent != nil; parent = parent.Parent() {
		if view, ok := As[T](parent); ok {
			return view, true
		}
	}
	var none T
	return none, false
}

func (op *Op) preorder(yield func(*Op) bool) bool {
	return yield(op) && (op.control == nil || op.erased || op.eachChild(yield, (*Op).preorder))
}

func (op *Op) postorder(yield func(*Op) bool) bool {
	return (op.control == nil || op.eachChild(yield, (*Op).postorder)) && (op.erased || yield(op))
}

func (op *Op) eachChild(yield func(*Op) bool, visit func(*Op, func(*Op) bool) bool) bool {
	for _, r := range op.control.regions() {
		for b := range r.Blocks() {
			for child := range b.Ops() {
				if !child.erased && !visit(child, yield) {
					return false
				}
			}
		}
	}
	return true
}
