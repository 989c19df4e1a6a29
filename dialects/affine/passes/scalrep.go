package passes

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/dependence"
	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// ReplaceScalars is the pass that replaces an affine.load with the value that its element is known to hold, and erases
// the stores and allocations that nothing reads.
var ReplaceScalars = &pass.Pass{
	Name: "affine-scalrep",
	Doc:  "replaces affine loads with values that were just stored or loaded, and erases stores that nothing reads.",
	Run: func(run *pass.Run) error {
		f := &forwarder{Rewriter: run.Rewriter(), run: run}
		f.regions(run.Op, nil)
		for _, op := range slices.Collect(run.Op.Walk()) {
			if !op.Erased() && (op.Def() == memref.AllocDef || op.Def() == memref.AllocaDef) {
				f.Attempt("affine-unread-memref", op, func() { f.eraseIfUnread(op) })
			}
		}
		return nil
	},
}

// A content says what an element holds, since an access that dominates the op at hand.
type content struct {
	access  dependence.Touch
	indices affine.Applied
	value   *mlir.Value
	// unread is set if the access is a store in the block at hand, and nothing may have read the element since.
	unread bool
}

// mostContents bounds the elements that are remembered, which keeps time linear.
const mostContents = 128

type forwarder struct {
	*rewrite.Rewriter
	run  *pass.Run
	info dependence.Info
}

// regions works on the blocks of op, given what holds all the while that it runs.
func (f *forwarder) regions(op *mlir.Op, known []content) {
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			inherited := slices.Clone(known)
			for i := range inherited {
				inherited[i].unread = false
			}
			f.block(block, inherited)
		}
	}
}

func (f *forwarder) block(block *mlir.Block, known []content) {
	ordered := !dominance.IsGraph(block.Region())
	for op := range block.Ops() {
		f.run.Poll()
		if ordered && isScalarAccess(op) {
			known = f.access(op, known)
			continue
		}
		if len(known) > 0 {
			known = f.after(dependence.Touches(op), known)
		}
		if runsInPlace(op) {
			f.regions(op, known)
		} else {
			f.regions(op, nil)
		}
	}
}

// isScalarAccess reports whether op loads or stores one element that is made of numbers. Any other may be an
// address, and forwarding that changes what aliases.
func isScalarAccess(op *mlir.Op) bool {
	if op.Def() != affine.LoadDef && op.Def() != affine.StoreDef {
		return false
	}
	switch t := mlir.ElemType(op.View().(affine.Access).Place().Memref.Type()); t.(type) {
	case *mlir.IntegerType, *mlir.VectorType, *mlir.ComplexType:
		return true
	default:
		return t == mlir.Type(mlir.Index) || mlir.AnyFloat.Accepts(t)
	}
}

// runsInPlace reports whether op's regions run before it ends, and may use the values around it.
func runsInPlace(op *mlir.Op) bool {
	return op.Has(mlir.RecursiveEffects) && !op.Has(mlir.IsolatedFromAbove) &&
		(mlir.Is[mlir.RegionBranch](op) || mlir.Is[loops.Structured](op))
}

func (f *forwarder) access(op *mlir.Op, known []content) []content {
	place, touches := op.View().(affine.Access).Place(), dependence.Touches(op)
	next := content{access: touches[0], indices: place.Indices.Composed()}
	at := slices.IndexFunc(known, func(c content) bool { return c.access.Ref == place.Memref && same(c.indices, next.indices) })
	if store, ok := mlir.As[*affine.StoreOp](op); ok {
		next.value, next.unread = store.Value(), true
		if at >= 0 {
			old := known[at]
			known = slices.Delete(known, at, at+1)
			if old.unread {
				f.Attempt("affine-overwritten-store", old.access.Op, func() { f.Erase(old.access.Op) })
			}
		}
	} else {
		if at >= 0 && f.Attempt("affine-forward", op, func() { f.Replace(op, known[at].value) }) {
			return known
		}
		next.value = op.Result(0)
	}
	known = append(f.after(touches, known), next)
	return known[max(0, len(known)-mostContents):]
}

// after returns what is still known after some touches.
func (f *forwarder) after(touches []dependence.Touch, known []content) []content {
	for _, touch := range touches {
		kept := known[:0]
		for _, c := range known {
			if (touch.Writes || c.unread) && f.info.Depends(c.access, touch, c.access.Op.Block()) {
				if touch.Writes {
					continue
				}
				c.unread = false
			}
			kept = append(kept, c)
		}
		known = kept
	}
	return known
}

func (f *forwarder) eraseIfUnread(allocation *mlir.Op) {
	ref := allocation.Result(0)
	for user := range ref.Users() {
		store, isStore := mlir.As[*affine.StoreOp](user)
		if user.Def() != memref.DeallocDef && (!isStore || store.Value() == ref) {
			return
		}
	}
	for _, user := range slices.Collect(ref.Users()) {
		f.Erase(user)
	}
	f.Erase(allocation)
}
