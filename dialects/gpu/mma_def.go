package gpu

import "github.com/gomlir/gomlir/mlir"

// MatrixDef defines !gpu.mma_matrix.
var MatrixDef = &mlir.TypeDef{
	Name:    "gpu.mma_matrix",
	Doc:     `is a matrix that a subgroup holds together, as the operand "AOp", "BOp" or "COp" of A * B + C.`,
	Example: `!gpu.mma_matrix<16x16xf16, "AOp">`,
	Params: mlir.Props{
		{Name: "shape", Is: mlir.I64Array},
		{Name: "elem", Is: mlir.TypeAttrOf(mlir.AnyOf(signedByte, mlir.I32, mlir.F16, mlir.F32, mlir.F64))},
		{Name: "role", Is: mlir.String},
	},
}

// MatrixFunctionDef defines #gpu.mma_element_wise.
var MatrixFunctionDef = keywords("mma_element_wise", "is what is done to each element of matrices.",
	"addf", "mulf", "subf", "maxf", "minf", "divf", "addi", "muli", "subi", "divs", "divu", "negatef", "negates", "extf")

// MMALoadDef defines gpu.subgroup_mma_load_matrix.
var MMALoadDef = &mlir.OpDef{
	Name:     "gpu.subgroup_mma_load_matrix",
	Doc:      "reads a matrix whose rows are leadDimension elements apart.",
	Example:  `%a = gpu.subgroup_mma_load_matrix %m[%i, %j] {leadDimension = 32 : index} : memref<32x32xf16> -> !gpu.mma_matrix<16x16xf16, "AOp">`,
	Operands: mlir.Fields{{Name: "srcMemref", Is: matrixMemory, Effects: mlir.Reads}, indices},
	Props:    matrixLayout,
	Results:  matrixResult,
	Traits:   mlir.Traits{mlir.Effect{Kind: mlir.Reads}},
	Format:   "$srcMemref `[` $indices `]` attr-dict `:` type($srcMemref) `->` qualified(type($res))",
}

// MMAStoreDef defines gpu.subgroup_mma_store_matrix.
var MMAStoreDef = &mlir.OpDef{
	Name:     "gpu.subgroup_mma_store_matrix",
	Doc:      "writes a matrix whose rows are leadDimension elements apart.",
	Example:  `gpu.subgroup_mma_store_matrix %c, %m[%i, %j] {leadDimension = 32 : index} : ` + matrixExample + `, memref<32x32xf16>`,
	Operands: mlir.Fields{{Name: "src", Is: MatrixDef}, {Name: "dstMemref", Is: matrixMemory, Effects: mlir.Writes}, indices},
	Props:    matrixLayout,
	Traits:   mlir.Traits{mlir.Effect{Kind: mlir.Writes}},
	Format:   "$src `,` $dstMemref `[` $indices `]` attr-dict `:` qualified(type($src)) `,` type($dstMemref)",
}

// MMAComputeDef defines gpu.subgroup_mma_compute.
var MMAComputeDef = &mlir.OpDef{
	Name: "gpu.subgroup_mma_compute",
	Doc:  "gives A * B + C.",
	Example: `%r = gpu.subgroup_mma_compute %a, %b, %c : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<8x16xf16, "BOp"> -> ` +
		matrixExample,
	Operands: fields(MatrixDef, "opA", "opB", "opC"),
	Props:    mlir.Props{{Name: "a_transpose", Is: mlir.Unit}, {Name: "b_transpose", Is: mlir.Unit}},
	Results:  matrixResult,
	Traits:   mlir.Traits{Convergent, mlir.SameTypeOf("opC", "res")},
	Format:   "$opA `,` $opB `,` $opC attr-dict `:` qualified(type($opA)) `,` qualified(type($opB)) `->` qualified(type($res))",
}

// MMAConstantDef defines gpu.subgroup_mma_constant_matrix.
var MMAConstantDef = &mlir.OpDef{
	Name:     "gpu.subgroup_mma_constant_matrix",
	Doc:      "gives the matrix with one value in every element.",
	Example:  "%c = gpu.subgroup_mma_constant_matrix %x : " + matrixExample,
	Operands: fields(mlir.AnyOf(signedByte, mlir.I32, mlir.F16, mlir.F32), "value"),
	Results:  matrixResult,
	Traits:   mlir.Traits{mlir.Pure, matrixElem("res", "value")},
	Format:   "$value attr-dict `:` qualified(type($res))",
}

// MMAExtractDef defines gpu.subgroup_mma_extract_thread_local.
var MMAExtractDef = &mlir.OpDef{
	Name:     "gpu.subgroup_mma_extract_thread_local",
	Doc:      "gives one of the elements of a matrix that this lane holds.",
	Example:  "%x = gpu.subgroup_mma_extract_thread_local %c[%i] : " + matrixExample + " -> f16",
	Operands: mlir.Fields{{Name: "matrix", Is: MatrixDef}, indices},
	Results:  fields(number, "res"),
	Traits:   mlir.Traits{mlir.Pure, matrixElem("matrix", "res")},
	Format:   "$matrix `[` $indices `]` attr-dict `:` qualified(type($matrix)) `->` type($res)",
}

// MMAInsertDef defines gpu.subgroup_mma_insert_thread_local.
var MMAInsertDef = &mlir.OpDef{
	Name:     "gpu.subgroup_mma_insert_thread_local",
	Doc:      "gives a matrix with one of the elements that this lane holds replaced.",
	Example:  "%r = gpu.subgroup_mma_insert_thread_local %x, %c[%i] : f16, " + matrixExample + " -> " + matrixExample,
	Operands: mlir.Fields{{Name: "value", Is: number}, {Name: "matrix", Is: MatrixDef}, indices},
	Results:  matrixResult,
	Traits:   mlir.Traits{mlir.Pure, matrixElem("matrix", "value")},
	Format:   "$value `,` $matrix `[` $indices `]` attr-dict `:` type($value) `,` qualified(type($matrix)) `->` qualified(type($res))",
}

// MMAElementwiseDef defines gpu.subgroup_mma_elementwise.
var MMAElementwiseDef = &mlir.OpDef{
	Name:     "gpu.subgroup_mma_elementwise",
	Doc:      "applies a function to each element of matrices.",
	Example:  "%r = gpu.subgroup_mma_elementwise negatef %c : (" + matrixExample + ") -> " + matrixExample,
	Operands: mlir.Fields{{Name: "args", Is: MatrixDef, Variadic: true}},
	Props:    mlir.Props{{Name: "opType", Is: MatrixFunctionDef}},
	Results:  matrixResult,
	Traits:   mlir.Traits{Convergent},
	Format:   "$opType $args attr-dict `:` functional-type($args, $res)",
}

const matrixExample = `!gpu.mma_matrix<16x16xf16, "COp">`

var (
	indices      = mlir.Field{Name: "indices", Is: mlir.Index, Variadic: true}
	matrixResult = fields(MatrixDef, "res")
	matrixLayout = mlir.Props{{Name: "leadDimension", Is: mlir.IntOf(mlir.Index)}, {Name: "transpose", Is: mlir.Unit}}
	signedByte   = mlir.TypeWhere("si8 or ui8", func(t mlir.Type) bool {
		return mlir.AnyInteger.Accepts(t) && !mlir.IsSignless(t) && mlir.BitWidth(t) == 8
	})
	storedElem   = mlir.AnyOf(mlir.I8, mlir.I32, mlir.F16, mlir.F32, mlir.F64)
	matrixMemory = mlir.ShapedOf(mlir.AnyRankedMemRef, mlir.AnyOf(storedElem, mlir.ShapedOf(fixedRow, storedElem)))
)

func matrixElem(matrix, field string) mlir.Trait {
	return &mlir.Relation{From: matrix, To: field, Summary: "the element type of '" + matrix + "'",
		Derive: func(_ *mlir.Context, t mlir.Type) mlir.Type {
			if matrix, ok := t.(mlir.Defined); ok && MatrixDef.Accepts(t) {
				return matrix.Param(1).(mlir.Type)
			}
			return nil
		}}
}
