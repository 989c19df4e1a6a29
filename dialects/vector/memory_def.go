package vector

import "github.com/gomlir/gomlir/mlir"

// LoadDef defines vector.load.
var LoadDef = &mlir.OpDef{
	Name:     "vector.load",
	Doc:      "reads a vector that starts at an element of a memref.",
	Example:  "%r = vector.load %m[%i] : memref<?xf32>, vector<4xf32>",
	Operands: mlir.Fields{readBase, indices},
	Props:    mlir.Props{nontemporal, alignment},
	Results:  anyResult,
	Format:   "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)",
}

// StoreDef defines vector.store.
var StoreDef = &mlir.OpDef{
	Name:     "vector.store",
	Doc:      "writes a vector that starts at an element of a memref.",
	Example:  "vector.store %v, %m[%i] : memref<?xf32>, vector<4xf32>",
	Operands: mlir.Fields{{Name: "valueToStore", Is: mlir.AnyVector}, writtenBase, indices},
	Props:    mlir.Props{nontemporal, alignment},
	Format:   "$valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)",
}

// The loads and stores of the lanes that a mask enables.
var (
	MaskedLoadDef = maskedLoad("maskedload", "reads the lanes that a mask enables, and takes the others from a vector.", shapedMask)
	ExpandLoadDef = maskedLoad("expandload",
		"reads neighbouring elements into the lanes that a mask enables, and takes the others from a vector.", fixedMask)
	MaskedStoreDef   = maskedStore("maskedstore", "writes the lanes that a mask enables.", shapedMask)
	CompressStoreDef = maskedStore("compressstore", "writes the lanes that a mask enables to neighbouring elements.", fixedMask)
)

// GatherDef defines vector.gather.
var GatherDef = &mlir.OpDef{
	Name: "vector.gather",
	Doc:  "reads each lane that a mask enables from its own distance past an element, and takes the others from a vector.",
	Example: "%r = vector.gather %m[%i] [%lanes], %mask, %other : memref<?xf32>, vector<4xi32>, vector<4xi1>, " +
		"vector<4xf32> into vector<4xf32>",
	Operands: scattered(mlir.Reads, "pass_thru"),
	Props:    mlir.Props{alignment},
	Results:  shapedResult,
	Traits:   mlir.Traits{mlir.SameTypeOf("pass_thru", "result")},
	Format: "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` " +
		"type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)",
}

// ScatterDef defines vector.scatter.
var ScatterDef = &mlir.OpDef{
	Name:     "vector.scatter",
	Doc:      "writes each lane that a mask enables at its own distance past an element. For a tensor, it gives the new one.",
	Example:  "vector.scatter %m[%i] [%lanes], %mask, %v : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>",
	Operands: scattered(mlir.Writes, "valueToStore"),
	Props:    mlir.Props{alignment},
	Results:  newTensor,
	Format: "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:` " +
		"type($base) `,` type($indices) `,` type($mask) `,` type($valueToStore) (`->` type($result)^)?",
}

// TransferReadDef defines vector.transfer_read.
var TransferReadDef = &mlir.OpDef{
	Name:     "vector.transfer_read",
	Doc:      "reads a box of a memref or tensor, which a map may transpose and broadcast. Lanes out of bounds get the padding.",
	Example:  "%r = vector.transfer_read %m[%i, %j], %pad {in_bounds = [true]} : memref<?x?xf32>, vector<4xf32>",
	Operands: mlir.Fields{{Name: "base", Is: memory}, indices, {Name: "padding"}, optionalMask},
	Props:    transferProps,
	Results:  mlir.Fields{{Name: "vector", Is: mlir.AnyVector}},
}

// TransferWriteDef defines vector.transfer_write.
var TransferWriteDef = &mlir.OpDef{
	Name:     "vector.transfer_write",
	Doc:      "writes the lanes that are in bounds to a box of a memref, which a map may transpose. For a tensor, it gives the new one.",
	Example:  "vector.transfer_write %v, %m[%i, %j] : vector<4xf32>, memref<?x?xf32>",
	Operands: mlir.Fields{{Name: "valueToStore", Is: mlir.AnyVector}, {Name: "base", Is: memory}, indices, optionalMask},
	Props:    transferProps,
	Results:  newTensor,
}

// TypeCastDef defines vector.type_cast.
var TypeCastDef = &mlir.OpDef{
	Name:     "vector.type_cast",
	Doc:      "views the trailing dimensions of a memref as those of a vector, or the reverse.",
	Example:  "%r = vector.type_cast %m : memref<4x8xf32> to memref<vector<4x8xf32>>",
	Operands: mlir.Fields{{Name: "memref", Is: mlir.AnyRankedMemRef}},
	Results:  mlir.Fields{{Name: "result", Is: mlir.AnyRankedMemRef}},
	Traits:   mlir.Traits{mlir.Pure},
	Format:   "$memref attr-dict `:` type($memref) `to` type($result)",
}

var (
	memory    = mlir.AnyOf(mlir.AnyRankedMemRef, mlir.AnyRankedTensor)
	fixedMask = vectorWhere("a vector of i1 of fixed size", func(t *mlir.VectorType) bool { return shapedMask.Accepts(t) && !t.Scalable() })

	readBase     = mlir.Field{Name: "base", Is: mlir.AnyRankedMemRef, Effects: mlir.Reads}
	writtenBase  = mlir.Field{Name: "base", Is: mlir.AnyRankedMemRef, Effects: mlir.Writes}
	indices      = mlir.Field{Name: "indices", Is: mlir.Index, Variadic: true}
	optionalMask = mlir.Field{Name: "mask", Is: shapedMask, Optional: true}
	newTensor    = mlir.Fields{{Name: "result", Is: mlir.AnyRankedTensor, Optional: true}}

	nontemporal = mlir.Prop{Name: "nontemporal", Is: mlir.Bool, Optional: true, Default: "false"}
	alignment   = mlir.Prop{
		Name: "alignment", Is: mlir.IntWhere(mlir.Int64, "a power of two", func(n int64) bool { return n > 0 && n&(n-1) == 0 }), Optional: true,
	}
	transferProps = mlir.Props{{Name: "permutation_map", Is: mlir.AnyAffineMapAttr}, {Name: "in_bounds", Is: mlir.ListOf(mlir.Bool)}}
)

func maskedLoad(name, doc string, mask mlir.TypeConstraint) *mlir.OpDef {
	return &mlir.OpDef{
		Name:     "vector." + name,
		Doc:      doc,
		Example:  "%r = vector." + name + " %m[%i], %mask, %other : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>",
		Operands: mlir.Fields{readBase, indices, {Name: "mask", Is: mask}, {Name: "pass_thru", Is: shapedVector}},
		Props:    mlir.Props{alignment},
		Results:  shapedResult,
		Traits:   mlir.Traits{mlir.SameTypeOf("pass_thru", "result")},
		Format: "$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` type($base) `,` type($mask) " +
			"`,` type($pass_thru) `into` type($result)",
	}
}

func maskedStore(name, doc string, mask mlir.TypeConstraint) *mlir.OpDef {
	return &mlir.OpDef{
		Name:     "vector." + name,
		Doc:      doc,
		Example:  "vector." + name + " %m[%i], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>",
		Operands: mlir.Fields{writtenBase, indices, {Name: "mask", Is: mask}, {Name: "valueToStore", Is: shapedVector}},
		Props:    mlir.Props{alignment},
		Format:   "$base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:` type($base) `,` type($mask) `,` type($valueToStore)",
	}
}

func scattered(effect mlir.EffectKind, value string) mlir.Fields {
	return mlir.Fields{
		{Name: "base", Is: memory, Effects: effect}, {Name: "offsets", Is: mlir.Index, Variadic: true},
		{Name: "indices", Is: indexVector}, {Name: "mask", Is: shapedMask}, {Name: value, Is: shapedVector},
	}
}
