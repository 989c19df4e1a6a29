package affine

import (
	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/mlir"
)

// The ops that compute indices.
var (
	ApplyDef = computation("affine.apply", "gives the one result of a map.",
		"%k = affine.apply affine_map<(d0)[s0] -> (d0 * 4 + s0)>(%i)[%n]")
	MinDef = computation("affine.min", "gives the least result of a map.",
		"%size = affine.min affine_map<(d0)[s0] -> (8, s0 - d0)>(%i)[%n]")
	MaxDef = computation("affine.max", "gives the greatest result of a map.",
		"%start = affine.max affine_map<(d0) -> (0, d0 - 1)>(%i)")
	DelinearizeIndexDef = &mlir.OpDef{
		Name: "affine.delinearize_index",
		Doc: "splits an index into digits, the outermost first, whose bases it lists. " +
			"The base of the outermost is only a promise, and may be left out.",
		Example:  "%i, %j = affine.delinearize_index %k into (%n, 16) : index, index",
		Operands: mlir.Fields{{Name: "linear_index", Is: mlir.Index}, shapeop.Indices("dynamic_basis")},
		Props:    mlir.Props{staticBasis},
		Results:  mlir.Fields{shapeop.Indices("multi_index")},
		Traits:   mlir.Traits{mlir.NoEffects},
		Format:   "$linear_index `into` custom<DynamicIndexList>($dynamic_basis, $static_basis, \"()\") attr-dict `:` type($multi_index)",
	}
	LinearizeIndexDef = &mlir.OpDef{
		Name: "affine.linearize_index",
		Doc: "joins digits into one index, as the inverse of affine.delinearize_index. " +
			"With disjoint, each digit is promised to be below its base.",
		Example:  "%k = affine.linearize_index disjoint [%i, %j] by (%n, 16) : index",
		Operands: mlir.Fields{shapeop.Indices("multi_index"), shapeop.Indices("dynamic_basis")},
		Props: mlir.Props{staticBasis, {
			Name: "disjoint", Is: mlir.AnyAttrOf(mlir.Unit, mlir.Bool), MakeDefault: func(*mlir.Context) mlir.Attribute { return mlir.False },
		}},
		Results: mlir.Fields{{Name: "linear_index", Is: mlir.Index}},
		Traits:  mlir.Traits{mlir.Pure},
	}
)

var (
	mapProp     = mlir.Prop{Name: "map", Is: mlir.AnyAffineMapAttr}
	staticBasis = mlir.Prop{Name: "static_basis", Is: mlir.I64Array}
)

func computation(name, doc, example string) *mlir.OpDef {
	return &mlir.OpDef{
		Name: name, Doc: doc, Example: example,
		Operands: mlir.Fields{shapeop.Indices("map_operands")},
		Props:    mlir.Props{mapProp},
		Results:  mlir.Fields{{Name: "result", Is: mlir.Index}},
		Traits:   mlir.Traits{mlir.NoEffects},
	}
}
