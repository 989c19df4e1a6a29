package gpu

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// The handles of the device's library for sparse matrices.
var (
	DnTensorHandleDef = handle("sparse.dntensor_handle", "refers to a dense vector or matrix.")
	SpMatHandleDef    = handle("sparse.spmat_handle", "refers to a sparse matrix.")
	SpGEMMHandleDef   = handle("sparse.spgemmop_handle", "refers to the state of a product of two sparse matrices.")
)

// The options of that library.
var (
	TransposeModeDef = keywords("mat_transpose_mode", "says how a matrix is read.", "NON_TRANSPOSE", "TRANSPOSE", "CONJUGATE_TRANSPOSE")
	PruneDef         = keywords("prune_2to4_spmat_flag", "says how a matrix is brought to two nonzeros in each four.",
		"NONE", "PRUNE_ONLY", "PRUNE_AND_CHECK")
	SpGEMMStepDef = keywords("spgemm_work_estimation_or_compute_kind", "is a step of a product of two sparse matrices.",
		"WORK_ESTIMATION", "COMPUTE")
)

// The ops that make a sparse matrix of sizes and buffers.
var (
	CreateCooDef    = createSparse("coo", "a row and a column for each value", matrixSizes, "rowIdxs", "colIdxs", "values")
	CreateCooAoSDef = createSparse("coo_aos", "a pair of coordinates for each value", matrixSizes, "idxs", "values")
	CreateCsrDef    = createSparse("csr", "compressed rows", matrixSizes, "rowPos", "colIdxs", "values")
	CreateCscDef    = createSparse("csc", "compressed columns", matrixSizes, "colPos", "rowIdxs", "values")
	CreateBsrDef    = createSparse("bsr", "compressed rows of blocks", []string{"brows", "bcols", "bnnz", "rBlockSize", "cBlockSize"},
		"bRowPos", "bColIdxs", "values")
)

// The ops that release a handle.
var (
	DestroyDnTensorDef    = destroy("destroy_dn_tensor", "dnTensor", DnTensorHandleDef)
	DestroySpMatDef       = destroy("destroy_sp_mat", "spmat", SpMatHandleDef)
	SpGEMMDestroyDescrDef = destroy("spgemm_destroy_descr", "desc", SpGEMMHandleDef)
)

// The products of a sparse and a dense operand, and the sizes of the buffers that they need.
var (
	SpMVDef = spmv.compute("multiplies a sparse matrix by a dense vector.", buffer("buffer", 0))
	SpMMDef = spmm.compute("multiplies a sparse matrix by a dense one.",
		mlir.Field{Name: "buffers", Is: mlir.AnyRankedMemRef, Variadic: true})
	SDDMMDef           = sddmm.compute("multiplies two dense matrices where a sparse one has values.", buffer("buffer", 0))
	SpMVBufferSizeDef  = spmv.bufferSize(mlir.Field{Name: "bufferSz", Is: mlir.Index}, "", "")
	SpMMBufferSizeDef  = spmm.bufferSize(mlir.Field{Name: "bufferSzs", Is: mlir.Index, Variadic: true}, " : index", " `:` type($bufferSzs)")
	SDDMMBufferSizeDef = sddmm.bufferSize(mlir.Field{Name: "bufferSz", Is: mlir.Index}, "", "")
)

// CreateDnTensorDef defines gpu.create_dn_tensor.
var CreateDnTensorDef = async(&mlir.OpDef{
	Name:     "gpu.create_dn_tensor",
	Doc:      "makes a dense vector or matrix of a buffer and sizes.",
	Example:  "%x = gpu.create_dn_tensor %m, %n : index into memref<?xf64>",
	Operands: mlir.Fields{buffer("memref", 0), {Name: "dims", Is: mlir.Index, Variadic: true}},
	Results:  fields(DnTensorHandleDef, "dnTensor"),
	Format:   "$memref `,` $dims attr-dict `:` type($dims) `into` type($memref)",
})

// Create2To4SpMatDef defines gpu.create_2to4_spmat.
var Create2To4SpMatDef = async(&mlir.OpDef{
	Name:     "gpu.create_2to4_spmat",
	Doc:      "makes a sparse matrix, with two nonzeros in each four elements, of a dense one.",
	Example:  "%a = gpu.create_2to4_spmat {PRUNE_ONLY} %rows, %cols, %m : memref<?xf16>",
	Operands: append(fields(mlir.Index, "rows", "cols"), buffer("memref", 0)),
	Props:    mlir.Props{{Name: "pruneFlag", Is: PruneDef, Default: "PRUNE_AND_CHECK"}},
	Results:  fields(SpMatHandleDef, "spMat"),
	Format:   "`{` $pruneFlag `}` $rows `,` $cols `,` $memref attr-dict `:` type($memref)",
})

// SpMatGetSizeDef defines gpu.spmat_get_size.
var SpMatGetSizeDef = async(&mlir.OpDef{
	Name:     "gpu.spmat_get_size",
	Doc:      "gives the numbers of rows, columns and values of a sparse matrix.",
	Example:  "%rows, %cols, %nnz = gpu.spmat_get_size %a",
	Operands: fields(SpMatHandleDef, "spmat"),
	Results:  fields(mlir.Index, matrixSizes...),
	Format:   "$spmat attr-dict",
})

// SetCsrPointersDef defines gpu.set_csr_pointers.
var SetCsrPointersDef = async(&mlir.OpDef{
	Name:     "gpu.set_csr_pointers",
	Doc:      "gives a matrix of compressed rows other buffers.",
	Example:  "gpu.set_csr_pointers %a, %p, %c, %v : memref<?xindex>, memref<?xindex>, memref<?xf64>",
	Operands: append(fields(SpMatHandleDef, "spmat"), fields(mlir.AnyRankedMemRef, "positions", "coordinates", "values")...),
	Format:   "$spmat `,` $positions `,` $coordinates `,` $values attr-dict `:` type($positions) `,` type($coordinates) `,` type($values)",
})

// SpGEMMCreateDescrDef defines gpu.spgemm_create_descr.
var SpGEMMCreateDescrDef = async(&mlir.OpDef{
	Name:    "gpu.spgemm_create_descr",
	Doc:     "starts a product of two sparse matrices.",
	Example: "%desc = gpu.spgemm_create_descr",
	Results: fields(SpGEMMHandleDef, "desc"),
	Format:  "attr-dict",
})

// SpGEMMWorkDef defines gpu.spgemm_work_estimation_or_compute.
var SpGEMMWorkDef = async(&mlir.OpDef{
	Name:     "gpu.spgemm_work_estimation_or_compute",
	Doc:      "does a step of a product of two sparse matrices, and gives the size of the buffer that it needs.",
	Example:  "%needed = gpu.spgemm_work_estimation_or_compute {COMPUTE} %a, %b{TRANSPOSE}, %c, %desc, %size, %m : f32 into memref<?xi8>",
	Operands: slices.Concat(spgemmOperands, fields(mlir.Index, "bufferSz"), fields(mlir.AnyRankedMemRef, "buffer")),
	Props:    append(spgemm.props(), mlir.Prop{Name: "kind", Is: SpGEMMStepDef}),
	Results:  fields(mlir.Index, "bufferSzNew"),
	Format:   "`{` $kind `}` " + spgemm.syntax() + " `,` $desc `,` $bufferSz `,` $buffer attr-dict `:` $computeType `into` type($buffer)",
})

// SpGEMMCopyDef defines gpu.spgemm_copy.
var SpGEMMCopyDef = async(&mlir.OpDef{
	Name:     "gpu.spgemm_copy",
	Doc:      "copies a finished product of two sparse matrices to the third.",
	Example:  "gpu.spgemm_copy %a, %b, %c, %desc : f32",
	Operands: spgemmOperands,
	Props:    spgemm.props(),
	Format:   spgemm.syntax() + " `,` $desc attr-dict `:` $computeType",
})

// A product has three operands, of which the first one or two may be transposed.
type product struct {
	name     string
	operands mlir.Fields
	modes    []string
}

var (
	matrixSizes = []string{"rows", "cols", "nnz"}

	spmv = product{"spmv", append(fields(SpMatHandleDef, "spmatA"), fields(DnTensorHandleDef, "dnX", "dnY")...), []string{"modeA"}}
	spmm = product{
		"spmm", append(fields(SpMatHandleDef, "spmatA"), fields(DnTensorHandleDef, "dnmatB", "dnmatC")...), []string{"modeA", "modeB"},
	}
	sddmm  = product{"sddmm", append(fields(DnTensorHandleDef, "dnmatA", "dnmatB"), fields(SpMatHandleDef, "spmatC")...), spmm.modes}
	spgemm = product{"spgemm", fields(SpMatHandleDef, "spmatA", "spmatB", "spmatC"), spmm.modes}

	spgemmOperands = append(fields(SpGEMMHandleDef, "desc"), spgemm.operands...)
)

func (p product) props() (props mlir.Props) {
	for _, mode := range p.modes {
		props = append(props, mlir.Prop{Name: mode, Is: TransposeModeDef, Default: "NON_TRANSPOSE"})
	}
	return append(props, mlir.Prop{Name: "computeType", Is: mlir.AnyTypeAttr})
}

func (p product) syntax() string {
	parts := make([]string, len(p.operands))
	for i, operand := range p.operands {
		parts[i] = "$" + operand.Name
		if i < len(p.modes) {
			parts[i] += " (`{` $" + p.modes[i] + "^ `}`)?"
		}
	}
	return strings.Join(parts, " `,` ")
}

func (p product) compute(doc string, scratch mlir.Field) *mlir.OpDef {
	return async(&mlir.OpDef{
		Name:     "gpu." + p.name,
		Doc:      doc,
		Example:  "gpu." + p.name + " %a{TRANSPOSE}, %b, %c, %m : memref<?xi8> into f64",
		Operands: append(slices.Clip(p.operands), scratch),
		Props:    p.props(),
		Format:   p.syntax() + " `,` $" + scratch.Name + " attr-dict `:` type($" + scratch.Name + ") `into` $computeType",
	})
}

func (p product) bufferSize(size mlir.Field, example, syntax string) *mlir.OpDef {
	return async(&mlir.OpDef{
		Name:     "gpu." + p.name + "_buffer_size",
		Doc:      "gives how much scratch memory gpu." + p.name + " needs.",
		Example:  "%size = gpu." + p.name + "_buffer_size %a, %b, %c" + example + " into f64",
		Operands: p.operands,
		Props:    p.props(),
		Results:  mlir.Fields{size},
		Format:   p.syntax() + " attr-dict" + syntax + " `into` $computeType",
	})
}

func fields(is mlir.TypeConstraint, names ...string) mlir.Fields {
	list := make(mlir.Fields, len(names))
	for i, name := range names {
		list[i] = mlir.Field{Name: name, Is: is}
	}
	return list
}

func createSparse(layout, what string, sizes []string, buffers ...string) *mlir.OpDef {
	names := slices.Concat(sizes, buffers)
	return async(&mlir.OpDef{
		Name: "gpu.create_" + layout,
		Doc:  "makes a sparse matrix of buffers that hold " + what + ".",
		Example: "%a = gpu.create_" + layout + " %" + strings.Join(names, ", %") + " : " +
			strings.Repeat("memref<?xindex>, ", len(buffers)-1) + "memref<?xf64>",
		Operands: append(fields(mlir.Index, sizes...), fields(mlir.AnyRankedMemRef, buffers...)...),
		Results:  fields(SpMatHandleDef, "spmat"),
		Format:   "$" + strings.Join(names, " `,` $") + " attr-dict `:` type($" + strings.Join(buffers, ") `,` type($") + ")",
	})
}

func destroy(name, operand string, t *mlir.TypeDef) *mlir.OpDef {
	return async(&mlir.OpDef{
		Name:     "gpu." + name,
		Doc:      "releases a !" + t.Name + ".",
		Example:  "gpu." + name + " %handle",
		Operands: fields(t, operand),
		Format:   "$" + operand + " attr-dict",
	})
}
