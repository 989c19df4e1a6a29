package tiling

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/linalg/passes"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/rewrite"
)

// Pack replaces op with a linalg.generic on operands that linalg.pack has laid out in tiles, and returns that.
// Each loop with a size gets a second one, at the end, for the steps within a tile. Tiles are padded as by [Pad], with zeros.
func Pack(r *rewrite.Rewriter, op linalg.Structured, sizes shaped.Indices) (*mlir.Op, error) {
	g, err := newGrid(op, Options{Sizes: sizes})
	if err != nil {
		return nil, err
	}
	zeros, err := paddingValues(op, nil)
	if err != nil {
		return nil, err
	}
	longer, static := make([]bool, len(g.Sizes)), staticSizes(op)
	for _, loop := range g.loops {
		if err := checkBare(op, loop); err != nil {
			return nil, err
		}
		longer[loop] = static[loop] == mlir.Dynamic || g.Sizes[loop].Value != nil || static[loop]%g.Sizes[loop].N != 0
	}
	if err := checkPadding(op, longer); err != nil {
		return nil, err
	}
	if _, err := passes.GuardOf(op); err != nil {
		return nil, err
	}
	if reductions := ordered(op); len(reductions) > 1 && checkReordering(op) != nil &&
		slices.ContainsFunc(reductions[:len(reductions)-1], func(loop int) bool { return slices.Contains(g.loops, loop) }) {
		return nil, errOrder
	}
	negateZeros(op, longer, zeros)
	r.StandAt(op)
	g.measure(r)
	v := g.packedLoops(op)
	for _, loop := range g.loops {
		if longer[loop] && !ignoresPadding(op, loop, zeros) {
			v.ends[loop] = arith.IndexValue(r, g.ends[loop])
		}
	}
	packings := make([]linalg.Packing, len(v.operands))
	for i := range v.operands {
		packings[i] = g.packOperand(r.Builder, v, i, longer, zeros[i])
	}
	generic := v.build(r.Builder)
	results := slices.Clone(generic.Results())
	for i, p := range packings[len(op.Inputs()):] {
		if len(p.Dims) > 0 {
			results[i] = linalg.Unpack(r, results[i], op.Inits()[i], p)
		}
	}
	r.Replace(op, results...)
	return generic, nil
}

// packedLoops returns op with a further loop for each of the grid's.
func (g *grid) packedLoops(op linalg.Structured) *variant {
	v := variantOf(op)
	outer := len(v.iterators)
	for _, loop := range g.loops {
		v.iterators = append(v.iterators, v.iterators[loop])
	}
	v.counter = func(b *mlir.Builder, loop int) *mlir.Value {
		counter := linalg.Index(b, int64(loop))
		i := slices.Index(g.loops, loop)
		if i < 0 {
			return counter
		}
		pair := shaped.Values(counter, linalg.Index(b, int64(outer+i)))
		return arith.IndexValue(b, affine.Compute(b, symbol(0).Mul(symbol(2)).Add(symbol(1)), pair[0], pair[1], g.steps[loop]))
	}
	return v
}

func (g *grid) packOperand(b *mlir.Builder, v *variant, i int, longer []bool, zero mlir.Attribute) (p linalg.Packing) {
	m, source := v.maps[i], v.operands[i]
	v.maps[i] = affinemap.Map{Dims: len(v.iterators), Results: slices.Clone(m.Results)}
	var padding *mlir.Value
	var sizes shaped.Indices
	for k, loop := range g.loops {
		for _, dim := range subscriptsWith(m, loop) {
			if sizes == nil {
				sizes = sizesOf(b, source)
			}
			if longer[loop] && padding == nil {
				padding = arith.Constant(b, zero)
			}
			p.Dims, p.Tiles, sizes[dim] = append(p.Dims, int64(dim)), append(p.Tiles, g.steps[loop]), g.count(b, loop)
			v.maps[i].Results = append(v.maps[i].Results, affinemap.Dim(m.Dims+k))
		}
	}
	if sizes != nil {
		v.operands[i] = linalg.Pack(b, source, linalg.Empty(b, append(sizes, p.Tiles...), linalg.ElemType(source)), padding, p)
	}
	return p
}

// TransposePack reorders the outer and the inner dimensions of what a linalg.pack gives to its only user, a structured op.
// An empty order keeps them. It returns the new user and pack, and for an init the new linalg.unpack of its result.
func TransposePack(r *rewrite.Rewriter, pack *linalg.PackOp, outer, inner []int64) (user, packed, unpacked *mlir.Op, err error) {
	use := pack.Result().OnlyUse()
	if use == nil || !mlir.Is[linalg.Structured](use.User()) {
		return nil, nil, nil, errors.New("the pack must have one use, by a structured op")
	}
	op, _ := mlir.As[linalg.Structured](use.User())
	p, order, err := transposed(pack.Packing(), linalg.Rank(pack.Source()), outer, inner)
	if err != nil {
		return nil, nil, nil, err
	}
	i := use.Index()
	var unpack *linalg.UnpackOp
	if init := i - len(op.Inputs()); init >= 0 {
		if next := op.Op().Result(init).OnlyUse(); next != nil && next.Index() == 0 {
			unpack, _ = mlir.As[*linalg.UnpackOp](next.User())
		}
		if unpack == nil || !samePacking(unpack.Packing(), pack.Packing(), linalg.Rank(pack.Source())) {
			return nil, nil, nil, errors.New("the result for a packed init must go only to a linalg.unpack of the same layout")
		}
	}
	r.StandAt(op)
	v := variantOf(op)
	dest := linalg.Empty(r, lists.Pick(sizesOf(r, pack.Dest()), order), linalg.ElemType(pack.Dest()))
	v.operands[i] = linalg.Pack(r, pack.Source(), dest, pack.PaddingValue(), p)
	v.maps[i].Results = lists.Pick(v.maps[i].Results, order)
	user = v.build(r.Builder)
	if unpack != nil {
		r.StandAt(unpack)
		unpacked = linalg.Unpack(r, user.Result(i-len(op.Inputs())), unpack.Dest(), p).Op()
		r.ReplaceWithOp(unpack, unpacked)
	}
	r.ReplaceWithOp(op, user)
	r.Erase(pack)
	return user, v.operands[i].Op(), unpacked, nil
}

func samePacking(p, q linalg.Packing, rank int) bool {
	return slices.Equal(p.Dims, q.Dims) && p.Tiles.Equal(q.Tiles) && slices.Equal(p.Outer(rank), q.Outer(rank))
}

// transposed returns a packing with other orders, and for each dimension that it gives the one of p's that it was.
func transposed(p linalg.Packing, rank int, outer, inner []int64) (q linalg.Packing, order []int, err error) {
	order, err = completed(outer, rank)
	if err != nil {
		return q, nil, err
	}
	within, err := completed(inner, len(p.Dims))
	if err != nil {
		return q, nil, err
	}
	q = linalg.Packing{Dims: lists.Pick(p.Dims, within), Tiles: lists.Pick(p.Tiles, within), Order: lists.Pick(p.Outer(rank), order)}
	for _, i := range within {
		order = append(order, rank+i)
	}
	return q, order, nil
}

// stripMined returns, for each dimension of a packed tensor, its place if each tile's follows the dimension that it is cut from.
// It also returns those places in a group for each dimension of the unpacked tensor.
func stripMined(p linalg.Packing, rank int) (places []int64, groups shaped.Groups) {
	next := 0
	for dim := range rank {
		group := []int{next}
		if slices.Contains(p.Dims, int64(dim)) {
			group = append(group, next+1)
		}
		groups, next = append(groups, group), next+len(group)
	}
	for _, dim := range p.Outer(rank) {
		places = append(places, int64(groups[dim][0]))
	}
	for _, dim := range p.Dims {
		places = append(places, int64(groups[dim][1]))
	}
	return places, groups
}

// LowerPack replaces a linalg.pack with the tensor.pad, tensor.expand_shape and linalg.transpose that it returns.
func LowerPack(r *rewrite.Rewriter, op *linalg.PackOp) (pad, expansion, transpose *mlir.Op, err error) {
	source, p, value := op.Source(), op.Packing(), op.PaddingValue()
	if value == nil && !isNumber.Accepts(linalg.ElemType(source)) {
		return nil, nil, nil, errors.New("only numbers can be packed without a padding value")
	}
	r.StandAt(op)
	if value == nil {
		value = arith.Constant(r, linalg.Zero(r.Context(), linalg.ElemType(source)))
	}
	rank, packed := linalg.Rank(source), sizesOf(r, op.Dest())
	after, parts := make(shaped.Indices, rank), map[int]shaped.Indices{}
	for i, dim := range p.Outer(rank) {
		parts[int(dim)] = shaped.Indices{packed[i]}
		if tile := slices.Index(p.Dims, dim); tile >= 0 {
			parts[int(dim)] = shaped.Indices{packed[i], packed[rank+tile]}
			after[dim] = minus(r, affine.Product(r, packed[i], packed[rank+tile]), sizeOf(r, source, int(dim)))
		}
	}
	padded := tensor.Pad(r.Builder, source, make(shaped.Indices, rank), after, value)
	expanded := expand(r, padded, parts)
	places, _ := stripMined(p, rank)
	result := linalg.Transpose(r.Builder, expanded, op.Dest(), places)
	r.Replace(op, result)
	return padded.Op(), expanded.Op(), result.Op(), nil
}

// LowerUnpack replaces a linalg.unpack with the tensor.empty, linalg.transpose, tensor.collapse_shape and
// tensor.extract_slice that it returns.
func LowerUnpack(r *rewrite.Rewriter, op *linalg.UnpackOp) []*mlir.Op {
	r.StandAt(op)
	places, groups := stripMined(op.Packing(), linalg.Rank(op.Dest()))
	order := lists.Inverse(places)
	sizes := lists.Pick(sizesOf(r, op.Source()), order)
	empty := linalg.Empty(r, sizes, linalg.ElemType(op.Source()))
	moved := linalg.Transpose(r.Builder, op.Source(), empty, order)
	collapsed := tensor.CollapseShape(r, moved, groups)
	part := tensor.ExtractSlice(r, collapsed, shaped.Box(nil, sizesOf(r, op.Dest())))
	r.Replace(op, part)
	return []*mlir.Op{empty.Op(), moved.Op(), collapsed.Op(), part.Op()}
}
