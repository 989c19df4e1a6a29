package tiling

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/rewrite"
)

// maxFused bounds the tiles that [FuseProducers] makes. An op is copied for each path to it, and those can double at each op.
const maxFused = 1024

// FuseProducers computes in the loops the tile of each operand that a [Tileable] op gives, and then of that op's operands.
// It erases the producers that are no longer needed, and returns the ops that it made.
func FuseProducers(r *rewrite.Rewriter, tiled Tiled) []*mlir.Op {
	if len(tiled.Loops) == 0 {
		return nil
	}
	tiles := []*mlir.Op{tiled.Op}
	for next := 0; next < len(tiles) && len(tiles) <= maxFused; next++ {
		for i := range tiles[next].Operands() {
			slice, ok := mlir.As[*tensor.ExtractSliceOp](tiles[next].Operand(i))
			if !ok || !tiled.Loops[0].Contains(slice.Op()) {
				continue
			}
			produced := tiled.startOf(slice.Source())
			if tile, err := tiled.fuseSlice(r, slice, produced); err == nil {
				tiles = append(tiles, tile)
				eraseIfDead(r, produced.Op())
			}
		}
	}
	return tiles[1:]
}

// FuseInto computes in a loop, or in any op with regions, what that takes from producer: a tile for each slice, and
// otherwise all of it. It erases producer if that is no longer needed, and returns the ops that it made.
// If [Tile] made the loop, then tiled may say so, which lets the producer of an init go too.
func FuseInto(r *rewrite.Rewriter, producer, loop *mlir.Op, tiled Tiled) (made []*mlir.Op, err error) {
	if loop.Contains(producer) || producer.Contains(loop) {
		return nil, errors.New("one of the two ops holds the other")
	}
	if !mlir.IsEffectFree(producer) {
		return nil, errors.New("the producer touches memory, so it cannot run at another time")
	}
	for _, result := range producer.Results() {
		for _, use := range slices.Collect(result.Uses()) {
			switch user := use.User(); {
			case user == loop:
				made = append(made, tiled.fuseInit(r, use)...)
			case mlir.Is[*tensor.DimOp](user) && shaped.InitOf(result) != nil:
				r.SetOperand(user, 0, shaped.InitOf(result))
			case loop.Contains(user):
				made = append(made, tiled.fuseUse(r, use))
			}
		}
	}
	if len(made) == 0 {
		return nil, errors.New("the loop makes no use of the producer that can be fused")
	}
	eraseIfDead(r, producer)
	return made, nil
}

func (t Tiled) fuseUse(r *rewrite.Rewriter, use *mlir.Use) *mlir.Op {
	result, user := use.Value(), use.User()
	if slice, ok := mlir.As[*tensor.ExtractSliceOp](user); ok {
		if tile, err := t.fuseSlice(r, slice, result); err == nil {
			return tile
		}
	}
	place := user
	if mlir.Is[*scf.InParallelOp](user.Parent()) {
		place = user.Parent()
	}
	clone := r.At(mlir.Before(place)).Clone(result.Op(), nil)
	r.SetOperand(user, use.Index(), clone.Result(result.Index()))
	return clone
}

// fuseInit fuses into the slices of a tensor that an scf.forall shares.
func (t Tiled) fuseInit(r *rewrite.Rewriter, use *mlir.Use) (made []*mlir.Op) {
	loop, ok := mlir.As[*scf.ForallOp](use.User())
	if !ok || !shaped.IsTensor(use.Value()) {
		return nil
	}
	produced := use.Value()
	shared := loop.Shared()[use.Index()-len(loop.Op().Operands())+len(loop.Inits())]
	for _, user := range slices.Collect(shared.Users()) {
		if slice, ok := mlir.As[*tensor.ExtractSliceOp](user); ok {
			if tile, err := t.fuseSlice(r, slice, produced); err == nil {
				made = append(made, tile)
			}
		}
	}
	return made
}

// carrier returns the init of the outermost loop that v carries, if each tile sees in v only elements that no other has
// updated, and all tiles together update every one. The tile's slice must be all that reads v.
func (t Tiled) carrier(v *mlir.Value) *mlir.Use {
	if !t.Once || !v.IsArg() || v.Block().Parent() != t.Loops[len(t.Loops)-1] {
		return nil
	}
	var reads, writes []shaped.Slice
	for use := range v.Uses() {
		switch user := use.User().View().(type) {
		case *tensor.ExtractSliceOp:
			reads = append(reads, user.Slice())
		case *tensor.InsertSliceOp, *tensor.ParallelInsertSliceOp:
			writes = append(writes, shapeop.SliceOf(use.User()))
		default:
			return nil
		}
	}
	if len(reads) != 1 || len(writes) != 1 || !reads[0].Equal(writes[0]) {
		return nil
	}
	outer := t.Loops[0]
	return outer.Use(len(outer.Operands()) - len(v.Block().Args()) + v.Index())
}

// startOf returns the tensor whose elements a tile sees in v.
func (t Tiled) startOf(v *mlir.Value) *mlir.Value {
	if init := t.carrier(v); init != nil {
		return init.Value()
	}
	return v
}

// fuseSlice replaces a slice, which has elements of produced, with the tile of the op that computes those.
func (t Tiled) fuseSlice(r *rewrite.Rewriter, slice *tensor.ExtractSliceOp, produced *mlir.Value) (*mlir.Op, error) {
	x, rest, err := boxFor(produced, slice.Slice())
	if err != nil {
		return nil, err
	}
	tensors := tensorInits(x.op)
	isWhole := rest.Offsets.AllAre(0) && !slices.ContainsFunc(x.op.Maps()[initIndex(x.op, produced)].Results, Whole().Equal)
	if init := t.carrier(slice.Source()); init != nil && isWhole {
		// The loop now starts from the producer's init, and each tile does the producer's work on its own part.
		r.SetOperand(init.User(), init.Index(), tensors[produced.Index()])
		tensors[produced.Index()] = slice.Source()
	}
	r.StandAt(slice)
	tile, _ := x.build(r, r.Builder, tensors)
	part := tile.Result(produced.Index())
	if want := slice.Result().Type(); !isWhole || part.Type() != want {
		part = r.Create(tensor.ExtractSliceDef, shapeop.SliceParts(r.Context(), want, rest, part)).Result(0)
	}
	r.Replace(slice, part)
	return tile, nil
}

func initIndex(op Tileable, result *mlir.Value) int {
	start, _ := op.InitRange()
	return start + result.Index()
}

// boxFor returns the box that computes a slice of a result, and where in the box's own result that slice lies.
func boxFor(result *mlir.Value, s shaped.Slice) (x *box, rest shaped.Slice, err error) {
	if result.IsArg() {
		return nil, rest, errors.New("no op gives the tensor")
	}
	op, ok := Of(result.Op())
	if !ok || !linalg.OnTensors(op) || !mlir.IsEffectFree(op.Op()) || !s.Strides.AllAre(1) {
		return nil, rest, errors.New("the slice cannot be computed on its own")
	}
	x, rest = wholeBox(op), shaped.Box(nil, s.Sizes)
	for dim, e := range op.Maps()[initIndex(op, result)].Results {
		switch loop, ok := e.AsDim(); {
		case e.Equal(Whole()):
			rest.Offsets[dim] = s.Offsets[dim]
		case !ok || x.cut[loop]:
			return nil, rest, fmt.Errorf("the subscript %s does not say which steps give an element", e)
		default:
			x.narrow(loop, s.Offsets[dim], s.Sizes[dim])
			x.mayBeEmpty = x.mayBeEmpty || mayBeZero(s.Sizes[dim])
		}
	}
	if x.missesEarlierSteps() {
		return nil, rest, errors.New("the slice may depend on what other steps leave in another init")
	}
	return x, rest, checkCuts(op, x.cut)
}

// missesEarlierSteps reports whether steps outside the box may update an element of an init that those in it then read,
// as they do in a running sum.
func (x *box) missesEarlierSteps() bool {
	start, end := x.op.InitRange()
	for i, m := range x.op.Maps()[start:end] {
		for loop, cut := range x.cut {
			if cut && !slices.ContainsFunc(m.Results, affinemap.Dim(loop).Equal) && !keepsToItself(x.op, i) {
				return true
			}
		}
	}
	return false
}

// keepsToItself reports whether the elements of init i go into no other init.
func keepsToItself(op Tileable, i int) bool {
	s, ok := op.(linalg.Structured)
	if !ok {
		return false
	}
	_, combines := linalg.CombinerOf(s, i)
	return combines || s.Body().Arg(len(s.Inputs())+i).Unused()
}

// mayBeZero is false only for a positive number. The size of a tile is never 0 either, but nothing shows that.
func mayBeZero(size shaped.Index) bool { return size.Static() <= 0 }

func eraseIfDead(r *rewrite.Rewriter, op *mlir.Op) {
	if mlir.IsDead(op) {
		r.Erase(op)
	}
}

// subscriptsWith returns the positions of the subscripts that use a loop.
func subscriptsWith(m affinemap.Map, loop int) (dims []int) {
	for dim, e := range m.Results {
		if e.UsesDim(loop) {
			dims = append(dims, dim)
		}
	}
	return dims
}
