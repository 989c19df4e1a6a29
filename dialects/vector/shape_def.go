package vector

import (
	"errors"

	"github.com/gomlir/gomlir/mlir"
)

// BroadcastDef defines vector.broadcast.
var BroadcastDef = &mlir.OpDef{
	Name:     "vector.broadcast",
	Doc:      "repeats a scalar or vector along new leading dimensions, and along those of size 1.",
	Example:  "%r = vector.broadcast %x : f32 to vector<4xf32>",
	Operands: mlir.Fields{{Name: "source"}},
	Results:  anyResult,
	Traits:   mlir.Traits{mlir.Pure, keepsElem(0)},
	Format:   castSyntax,
}

// ShapeCastDef defines vector.shape_cast.
var ShapeCastDef = &mlir.OpDef{
	Name:     "vector.shape_cast",
	Doc:      "gives the same elements, in the same order, another shape.",
	Example:  "%r = vector.shape_cast %v : vector<2x4xf32> to vector<8xf32>",
	Operands: anySource,
	Results:  anyResult,
	Traits:   mlir.Traits{mlir.Pure, keepsElem(0)},
	Format:   castSyntax,
}

// BitcastDef defines vector.bitcast.
var BitcastDef = &mlir.OpDef{
	Name:     "vector.bitcast",
	Doc:      "reads the bits of each row of a vector as elements of another type.",
	Example:  "%r = vector.bitcast %v : vector<2x4xi8> to vector<2x1xf32>",
	Operands: anySource,
	Results:  anyResult,
	Traits:   mlir.Traits{mlir.Pure},
	Format:   castSyntax,
}

// TransposeDef defines vector.transpose.
var TransposeDef = &mlir.OpDef{
	Name:     "vector.transpose",
	Doc:      "puts the dimensions of a vector in another order.",
	Example:  "%r = vector.transpose %v, [1, 0] : vector<2x4xf32> to vector<4x2xf32>",
	Operands: mlir.Fields{{Name: "vector", Is: mlir.AnyVector}},
	Props:    mlir.Props{{Name: "permutation", Is: mlir.I64Array}},
	Results:  anyResult,
	Traits:   mlir.Traits{mlir.Pure},
	Format:   "$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)",
}

// ShuffleDef defines vector.shuffle.
var ShuffleDef = &mlir.OpDef{
	Name:     "vector.shuffle",
	Doc:      "picks along the first dimension of two vectors laid end to end. An index of -1 gives poison.",
	Example:  "%r = vector.shuffle %a, %b [0, 5, 2] : vector<4xf32>, vector<2xf32>",
	Operands: mlir.Fields{{Name: "v1", Is: fixedVector}, {Name: "v2", Is: fixedVector}},
	Props:    mlir.Props{{Name: "mask", Is: mlir.I64Array}},
	Results:  shapedResult,
	Traits:   mlir.Traits{mlir.Pure, keepsElem(0, 1), mlir.InferredBy(inferShuffle)},
	Format:   "operands $mask attr-dict `:` type(operands)",
}

// InterleaveDef defines vector.interleave.
var InterleaveDef = &mlir.OpDef{
	Name:     "vector.interleave",
	Doc:      "takes the elements of two vectors in turn, along the last dimension.",
	Example:  "%r = vector.interleave %a, %b : vector<4xf32> -> vector<8xf32>",
	Operands: mlir.Fields{{Name: "lhs", Is: mlir.AnyVector}, {Name: "rhs", Is: mlir.AnyVector}},
	Results:  shapedResult,
	Traits: mlir.Traits{mlir.Pure, mlir.SameTypeOf("lhs", "rhs"),
		&mlir.Relation{From: "lhs", To: "result", Summary: "twice as long as 'lhs'", Derive: doubled}},
	Format: "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)",
}

// DeinterleaveDef defines vector.deinterleave.
var DeinterleaveDef = &mlir.OpDef{
	Name:     "vector.deinterleave",
	Doc:      "gives the even and the odd elements of a vector, along the last dimension.",
	Example:  "%even, %odd = vector.deinterleave %v : vector<8xf32> -> vector<4xf32>",
	Operands: mlir.Fields{{Name: "source", Is: shapedVector}},
	Results:  mlir.Fields{{Name: "res1", Is: shapedVector}, {Name: "res2", Is: shapedVector}},
	Traits: mlir.Traits{mlir.Pure, mlir.NamedResults, mlir.SameTypeOf("res1", "res2"),
		&mlir.Relation{From: "source", To: "res1", Summary: "half as long as 'source'", Derive: halved}},
	Format: "$source attr-dict `:` type($source) `->` type($res1)",
}

var anySource = mlir.Fields{{Name: "source", Is: mlir.AnyVector}}

func inferShuffle(p *mlir.Parts) ([]mlir.Type, error) {
	source, length := p.OperandGroup(0)[0].Type(), len(mlir.IntsValue(p.Prop("mask")))
	if length == 0 || !mlir.AnyVector.Accepts(source) {
		return nil, errors.New("needs vectors, and a mask that is not empty")
	}
	return []mlir.Type{shuffled(p.Context(), source, length)}, nil
}

func shuffled(ctx *mlir.Context, source mlir.Type, length int) mlir.Type {
	dims := atLeastOne(dimsOf(source))
	dims[0].size = int64(length)
	return vectorOf(ctx, dims, mlir.ElemType(source))
}

// atLeastOne reads rank 0 as rank 1.
func atLeastOne(dims []dim) []dim {
	if len(dims) == 0 {
		return []dim{{size: 1}}
	}
	return dims
}

func doubled(ctx *mlir.Context, t mlir.Type) mlir.Type {
	dims := atLeastOne(dimsOf(t))
	dims[len(dims)-1].size *= 2
	return vectorOf(ctx, dims, mlir.ElemType(t))
}

func halved(ctx *mlir.Context, t mlir.Type) mlir.Type {
	dims := dimsOf(t)
	if len(dims) == 0 || dims[len(dims)-1].size%2 != 0 {
		return nil
	}
	dims[len(dims)-1].size /= 2
	return vectorOf(ctx, dims, mlir.ElemType(t))
}
