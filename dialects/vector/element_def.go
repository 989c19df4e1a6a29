package vector

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// ExtractDef defines vector.extract.
var ExtractDef = &mlir.OpDef{
	Name:     "vector.extract",
	Doc:      "gives the element or the smaller vector at a position. An index of -1 gives poison.",
	Example:  "%r = vector.extract %v[3, %i] : f32 from vector<4x8xf32>",
	Operands: mlir.Fields{{Name: "source", Is: mlir.AnyVector}, dynamicPosition},
	Props:    staticPosition,
	Results:  mlir.Fields{{Name: "result"}},
	Traits:   mlir.Traits{mlir.Pure, keepsElem(0), mlir.InferredBy(inferExtract)},
	Format:   "$source `` " + positionSyntax + " attr-dict `:` type($result) `from` type($source)",
}

// InsertDef defines vector.insert.
var InsertDef = &mlir.OpDef{
	Name:     "vector.insert",
	Doc:      "gives a vector with another element or smaller vector at a position.",
	Example:  "%r = vector.insert %x, %v [3, %i] : f32 into vector<4x8xf32>",
	Operands: mlir.Fields{{Name: "valueToStore"}, {Name: "dest", Is: mlir.AnyVector}, dynamicPosition},
	Props:    staticPosition,
	Results:  anyResult,
	Traits:   inserting,
	Format:   "$valueToStore `,` $dest " + positionSyntax + intoSyntax,
}

// ToElementsDef defines vector.to_elements.
var ToElementsDef = &mlir.OpDef{
	Name:     "vector.to_elements",
	Doc:      "gives every element of a vector, in row-major order.",
	Example:  "%r:2 = vector.to_elements %v : vector<2xf32>",
	Operands: mlir.Fields{{Name: "source", Is: listable}},
	Results:  mlir.Fields{{Name: "elements", Variadic: true}},
	Traits:   mlir.Traits{mlir.Pure, elementsOf("source")},
	Format:   "$source attr-dict `:` type($source)",
}

// FromElementsDef defines vector.from_elements.
var FromElementsDef = &mlir.OpDef{
	Name:     "vector.from_elements",
	Doc:      "makes a vector of the given elements, in row-major order.",
	Example:  "%r = vector.from_elements %x, %y : vector<2xf32>",
	Operands: mlir.Fields{{Name: "elements", Variadic: true}},
	Results: mlir.Fields{
		{Name: "dest", Is: vectorWhere("a vector of fixed size and at most 1048576 elements", func(t *mlir.VectorType) bool {
			return !t.Scalable() && listable.Accepts(t)
		})},
	},
	Traits: mlir.Traits{mlir.Pure, elementsOf("dest")},
	Format: "$elements attr-dict `:` type($dest)",
}

// ExtractStridedSliceDef defines vector.extract_strided_slice.
var ExtractStridedSliceDef = &mlir.OpDef{
	Name:     "vector.extract_strided_slice",
	Doc:      "gives a box cut from the leading dimensions of a vector.",
	Example:  "%r = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]} : vector<4x8xf32> to vector<2x8xf32>",
	Operands: mlir.Fields{{Name: "source", Is: shapedVector}},
	Props:    mlir.Props{{Name: "offsets", Is: i64List}, {Name: "sizes", Is: i64List}, {Name: "strides", Is: i64List}},
	Results:  shapedResult,
	Traits:   mlir.Traits{mlir.Pure, keepsElem(0)},
	Format:   castSyntax,
}

// InsertStridedSliceDef defines vector.insert_strided_slice.
var InsertStridedSliceDef = &mlir.OpDef{
	Name:     "vector.insert_strided_slice",
	Doc:      "gives a vector with a box of its trailing dimensions replaced.",
	Example:  "%r = vector.insert_strided_slice %s, %v {offsets = [1, 4], strides = [1]} : vector<2xf32> into vector<4x8xf32>",
	Operands: mlir.Fields{{Name: "valueToStore", Is: shapedVector}, {Name: "dest", Is: shapedVector}},
	Props:    mlir.Props{{Name: "offsets", Is: i64List}, {Name: "strides", Is: i64List}},
	Results:  shapedResult,
	Traits:   inserting,
	Format:   "$valueToStore `,` $dest" + intoSyntax,
}

// ScalableExtractDef defines vector.scalable.extract.
var ScalableExtractDef = &mlir.OpDef{
	Name:     "vector.scalable.extract",
	Doc:      "gives a run of the elements of a scalable vector.",
	Example:  "%r = vector.scalable.extract %v[4] : vector<4xf32> from vector<[8]xf32>",
	Operands: mlir.Fields{{Name: "source", Is: scalableRow}},
	Props:    mlir.Props{{Name: "pos", Is: mlir.Int64}},
	Results:  mlir.Fields{{Name: "result", Is: row}},
	Traits:   mlir.Traits{mlir.Pure, keepsElem(0)},
	Format:   "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)",
}

// ScalableInsertDef defines vector.scalable.insert.
var ScalableInsertDef = &mlir.OpDef{
	Name:     "vector.scalable.insert",
	Doc:      "gives a scalable vector with a run of its elements replaced.",
	Example:  "%r = vector.scalable.insert %s, %v[4] : vector<4xf32> into vector<[8]xf32>",
	Operands: mlir.Fields{{Name: "valueToStore", Is: row}, {Name: "dest", Is: scalableRow}},
	Props:    mlir.Props{{Name: "pos", Is: mlir.Int64}},
	Results:  mlir.Fields{{Name: "result", Is: scalableRow}},
	Traits:   inserting,
	Format:   "$valueToStore `,` $dest `[` $pos `]`" + intoSyntax,
}

// StepDef defines vector.step.
var StepDef = &mlir.OpDef{
	Name:    "vector.step",
	Doc:     "gives the vector 0, 1, 2 and so on.",
	Example: "%r = vector.step : vector<4xindex>",
	Results: mlir.Fields{{Name: "result", Is: mlir.ShapedOf(row, mlir.Index)}},
	Traits:  mlir.Traits{mlir.Pure},
	Format:  "attr-dict `:` type($result)",
}

// VScaleDef defines vector.vscale.
var VScaleDef = &mlir.OpDef{
	Name:    "vector.vscale",
	Doc:     "gives the factor by which the target multiplies scalable dimensions.",
	Example: "%vscale = vector.vscale",
	Results: mlir.Fields{{Name: "vscale", Is: mlir.Index}},
	Traits:  mlir.Traits{mlir.Pure, mlir.NamedResults},
	Format:  "attr-dict",
}

// PunctuationDef defines #vector.punctuation.
var PunctuationDef = &mlir.EnumDef{
	Doc:   "is what vector.print writes after its operand.",
	Attr:  "vector.punctuation",
	Cases: mlir.Numbered("no_punctuation", "newline", "comma", "open", "close"),
	Type:  mlir.I32,
}

// PrintDef defines vector.print.
var PrintDef = &mlir.OpDef{
	Name:     "vector.print",
	Doc:      "writes a number, a vector or a string to standard output.",
	Example:  "vector.print %v : vector<4xf32> punctuation <comma>",
	Operands: mlir.Fields{{Name: "source", Is: mlir.AnyOf(mlir.AnyVector, mlir.AnyInteger, mlir.Index, mlir.AnyFloat), Optional: true}},
	Props: mlir.Props{
		{Name: "punctuation", Is: PunctuationDef, Default: "newline"}, {
			Name: "stringLiteral", Is: mlir.AttrIs[*mlir.StringAttr]("a string"), Optional: true,
		},
	},
	Traits: mlir.Traits{mlir.Effect{Kind: mlir.Writes}},
	Format: "($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict",
}

const (
	positionSyntax = "custom<DynamicIndexList>($dynamic_position, $static_position)"
	intoSyntax     = " attr-dict `:` type($valueToStore) `into` type($dest)"
	castSyntax     = "$source attr-dict `:` type($source) `to` type($result)"

	// maxListed keeps one short line from asking for billions of values.
	maxListed = 1 << 20
)

var (
	dynamicPosition = mlir.Field{Name: "dynamic_position", Is: mlir.Index, Variadic: true}
	staticPosition  = mlir.Props{{Name: "static_position", Is: mlir.I64Array}}
	anyResult       = mlir.Fields{{Name: "result", Is: mlir.AnyVector}}
	shapedResult    = mlir.Fields{{Name: "result", Is: shapedVector}}
	inserting       = mlir.Traits{mlir.Pure, keepsElem(0), mlir.SameTypeOf("dest", "result")}
	listable        = vectorWhere("a vector of at most 1048576 elements", func(t *mlir.VectorType) bool {
		return t.NumElements() <= maxListed
	})
)

func elementsOf(field string) mlir.Trait {
	return &mlir.Relation{From: field, To: "elements", Summary: "one value for each element of '" + field + "'",
		DeriveAll: func(_ *mlir.Context, t mlir.Type) []mlir.Type {
			if !listable.Accepts(t) {
				return nil
			}
			return slices.Repeat([]mlir.Type{mlir.ElemType(t)}, int(t.(*mlir.VectorType).NumElements()))
		}}
}

func inferExtract(p *mlir.Parts) ([]mlir.Type, error) {
	source := p.OperandGroup(0)[0].Type()
	return []mlir.Type{partAt(p.Context(), source, len(mlir.IntsValue(p.Prop("static_position"))))}, nil
}

// partAt returns the type of what some indices select in a vector.
func partAt(ctx *mlir.Context, t mlir.Type, indices int) mlir.Type {
	dims := dimsOf(t)
	return vectorOrScalar(ctx, dims[min(indices, len(dims)):], mlir.ElemType(t))
}
