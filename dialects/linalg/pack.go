package linalg

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

// A Packing says how a tensor is laid out in tiles.
type Packing struct {
	// Dims lists the dimensions that are cut, and Tiles the size of the pieces of each.
	Dims  []int64
	Tiles shaped.Indices
	// Order has, for each outer dimension of the packed tensor, the one that it comes from. It is empty if they keep their order.
	Order []int64
}

// Outer returns Order, spelled out for a tensor of the given rank even if it is empty.
func (p Packing) Outer(rank int) []int64 {
	if len(p.Order) > 0 {
		return p.Order
	}
	order := make([]int64, rank)
	for i := range order {
		order[i] = int64(i)
	}
	return order
}

// Shape returns the shape that a tensor has once it is packed.
func (p Packing) Shape(unpacked []int64) []int64 {
	outer, tiles := slices.Clone(unpacked), p.Tiles.Static()
	for i, dim := range p.Dims {
		if tiles[i] == mlir.Dynamic {
			outer[dim] = mlir.Dynamic
		} else if outer[dim] > 0 {
			outer[dim] = (outer[dim]-1)/tiles[i] + 1
		}
	}
	return append(lists.Pick(outer, p.Outer(len(outer))), tiles...)
}

func (p Packing) props(ctx *mlir.Context) []mlir.Attribute {
	props := []mlir.Attribute{nil, ctx.IntsAttr(mlir.I64, p.Dims...), ctx.IntsAttr(mlir.I64, p.Tiles.Static()...)}
	if len(p.Order) > 0 {
		props[0] = ctx.IntsAttr(mlir.I64, p.Order...)
	}
	return props
}

// Pack builds a linalg.pack, and returns its result. Padding may be nil.
func Pack(b mlir.Creator, source, dest, padding *mlir.Value, p Packing, options ...mlir.Option) *mlir.Value {
	operands := [][]*mlir.Value{{source}, {dest}, mlir.Maybe(padding), p.Tiles.Values()}
	return b.Create(PackDef, mlir.Parts{OperandGroups: operands, Props: p.props(b.Context())}, options...).Result(0)
}

// Unpack builds a linalg.unpack, and returns its result.
func Unpack(b mlir.Creator, source, dest *mlir.Value, p Packing, options ...mlir.Option) *mlir.Value {
	operands := [][]*mlir.Value{{source}, {dest}, p.Tiles.Values()}
	return b.Create(UnpackDef, mlir.Parts{OperandGroups: operands, Props: p.props(b.Context())}, options...).Result(0)
}

// Packing returns the layout of the result.
func (op *PackOp) Packing() Packing {
	return Packing{op.InnerDimsPos(), shaped.Join(op.StaticInnerTiles(), op.InnerTiles()), op.OuterDimsPerm()}
}

// Packing returns the layout of the source.
func (op *UnpackOp) Packing() Packing {
	return Packing{op.InnerDimsPos(), shaped.Join(op.StaticInnerTiles(), op.InnerTiles()), op.OuterDimsPerm()}
}

// InitRange makes the op [shaped.DestinationPassing].
func (*PackOp) InitRange() (start, end int) { return 1, 2 }

// InitRange makes the op [shaped.DestinationPassing].
func (*UnpackOp) InitRange() (start, end int) { return 1, 2 }

// Speculatable reports whether the shapes are known to go together.
func (op *PackOp) Speculatable() bool {
	return areStatic(op.Op().Operands()) && len(op.InnerTiles()) == 0
}

// Speculatable reports whether the shapes are known to go together.
func (op *UnpackOp) Speculatable() bool {
	return areStatic(op.Op().Operands()) && len(op.InnerTiles()) == 0
}

// Verify checks that the result is the source packed, and that there is a padding value if one is needed.
func (op *PackOp) Verify() error {
	p := op.Packing()
	if err := p.check(op.Source(), op.Dest(), op.InnerTiles()); err != nil {
		return err
	}
	if padding := op.PaddingValue(); padding != nil {
		if padding.Type() != ElemType(op.Source()) {
			return fmt.Errorf("cannot pad %s with a value of type %s", mlir.Brief(op.Source().Type()), mlir.Brief(padding.Type()))
		}
		return nil
	}
	if dim := p.remainder(Shape(op.Source()), Shape(op.Dest())); dim >= 0 {
		return fmt.Errorf("needs a padding_value, since whole tiles do not make up the %d elements of dimension %d", Shape(op.Source())[dim], dim)
	}
	return nil
}

// remainder returns a dimension that whole tiles cannot make up, or -1.
func (p Packing) remainder(unpacked, packed []int64) int64 {
	for i, dim := range p.Dims {
		divisor := p.Tiles[i].Static()
		if divisor == mlir.Dynamic {
			divisor = packed[slices.Index(p.Outer(len(unpacked)), dim)]
		}
		if unpacked[dim] != mlir.Dynamic && divisor > 0 && unpacked[dim]%divisor != 0 {
			return dim
		}
	}
	return -1
}

// Verify checks that the source is the result packed.
func (op *UnpackOp) Verify() error {
	return op.Packing().check(op.Dest(), op.Source(), op.InnerTiles())
}

func (p Packing) check(unpacked, packed *mlir.Value, dynamicTiles []*mlir.Value) error {
	rank, tiles := Rank(unpacked), p.Tiles.Static()
	err := cmp.Or(checkDims("inner_dims_pos", p.Dims, rank), checkDims("outer_dims_perm", p.Order, rank),
		shapeop.CheckList("inner tiles", len(p.Dims), tiles, dynamicTiles), shapeop.CheckSameElem(unpacked, packed))
	switch {
	case err != nil:
		return err
	case len(p.Outer(rank)) != rank:
		return fmt.Errorf("outer_dims_perm must list all %d dimensions, or none", rank)
	case slices.ContainsFunc(tiles, func(n int64) bool { return n <= 0 && n != mlir.Dynamic }):
		return errors.New("inner tiles must be positive")
	}
	if !p.takes(Shape(unpacked), Shape(packed)) {
		t := packed.Context().TensorType(p.Shape(Shape(unpacked)), ElemType(packed), nil)
		return fmt.Errorf("%s in these tiles is %s, not %s", mlir.Brief(unpacked.Type()), mlir.Brief(t), mlir.Brief(packed.Type()))
	}
	return nil
}

// takes reports whether packing may take one shape to the other.
func (p Packing) takes(unpacked, packed []int64) bool {
	return slices.EqualFunc(p.Shape(unpacked), packed, shapeop.Agree) && slices.Equal(packed[len(unpacked):], p.Tiles.Static())
}
