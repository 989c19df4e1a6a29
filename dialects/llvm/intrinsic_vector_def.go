package llvm

import "github.com/gomlir/gomlir/mlir"

var (
	reducing     = mlir.Traits{mlir.Pure, mlir.SameElemTypes}
	intReduction = intrinsicShape{
		operands: operandsOf(VectorOf(mlir.AnySignlessInteger), "in"), result: AnyType, traits: reducing, overloads: "in",
		example: `%r = "$op"(%v) : (vector<4xi32>) -> i32`,
	}
	floatReduction = intrinsicShape{
		operands: operandsOf(VectorOf(AnyFloat), "in"), result: AnyType, props: mlir.Props{fastMathProp}, traits: reducing, overloads: "in",
		format: callLikeFormat, example: "%r = $op(%v) : (vector<4xf32>) -> f32",
	}
	orderedReduction = intrinsicShape{
		operands: mlir.Fields{{Name: "start_value", Is: AnyFloat}, {Name: "input", Is: VectorOf(AnyFloat)}},
		result:   AnyType, props: mlir.Props{fastMathProp}, traits: reducing, overloads: "input",
		example: `%r = "$op"(%start, %v) <{fastmathFlags = #llvm.fastmath<reassoc>}> : (f32, vector<4xf32>) -> f32`,
	}
)

// The reductions of a vector to a scalar.
var (
	ReduceAddDef      = intReduction.op("vector.reduce.add", "adds the lanes of a vector.")
	ReduceMulDef      = intReduction.op("vector.reduce.mul", "multiplies the lanes of a vector.")
	ReduceAndDef      = intReduction.op("vector.reduce.and", "takes the bitwise and of all lanes.")
	ReduceOrDef       = intReduction.op("vector.reduce.or", "takes the bitwise or of all lanes.")
	ReduceXorDef      = intReduction.op("vector.reduce.xor", "takes the exclusive or of all lanes.")
	ReduceSMaxDef     = intReduction.op("vector.reduce.smax", "takes the largest signed lane.")
	ReduceSMinDef     = intReduction.op("vector.reduce.smin", "takes the smallest signed lane.")
	ReduceUMaxDef     = intReduction.op("vector.reduce.umax", "takes the largest unsigned lane.")
	ReduceUMinDef     = intReduction.op("vector.reduce.umin", "takes the smallest unsigned lane.")
	ReduceFMaxDef     = floatReduction.op("vector.reduce.fmax", "takes the largest lane that is not NaN.")
	ReduceFMinDef     = floatReduction.op("vector.reduce.fmin", "takes the smallest lane that is not NaN.")
	ReduceFMaximumDef = floatReduction.op("vector.reduce.fmaximum", "takes the largest lane, or NaN if any is one.")
	ReduceFMinimumDef = floatReduction.op("vector.reduce.fminimum", "takes the smallest lane, or NaN if any is one.")
	ReduceFAddDef     = orderedReduction.op("vector.reduce.fadd", "adds each lane to a value, in order unless it may reassociate.")
	ReduceFMulDef     = orderedReduction.op("vector.reduce.fmul", "multiplies a value by each lane, in order unless it may reassociate.")
)

// The intrinsics that make and take apart vectors.
var (
	VScaleDef = intrinsicShape{result: AnyType, overloads: "res", example: `%n = "$op"() : () -> i64`}.
			op("vscale", "gives the factor by which scalable vectors are longer than their types say.")
	StepVectorDef = intrinsicShape{
		result: VectorOf(mlir.AnySignlessInteger), traits: pureIntrinsic, overloads: "res",
		format: "attr-dict `:` type($res)", example: "%v = $op : vector<[4]xi32>",
	}.op("stepvector", "gives the vector 0, 1, 2 and so on.")
	ActiveLaneMaskDef = intrinsicShape{
		operands: operandsOf(mlir.AnySignlessInteger, "base n"), result: AnyType, traits: pureIntrinsic, overloads: "res base",
		format:  "$base `,` $n attr-dict `:` type($base) `,` type($n) `to` type($res)",
		example: "%mask = $op %base, %n : i64, i64 to vector<4xi1>",
	}.op("get.active.lane.mask", "gives the mask of the lanes i for which base + i < n.")
	VectorInsertDef = intrinsicShape{
		operands: operandsOf(AnyVector, "dstvec srcvec"), result: AnyVector, props: mlir.Props{needs("pos", mlir.Int64)},
		traits: mlir.Traits{mlir.Pure, mlir.SameTypeOf("dstvec", "res")}, overloads: "res srcvec",
		format:  "$srcvec `,` $dstvec `[` $pos `]` attr-dict `:` type($srcvec) `into` type($res)",
		example: "%r = $op %part, %v[0] : vector<4xf32> into vector<[4]xf32>",
	}.op("vector.insert", "replaces a run of lanes with a shorter vector.")
	VectorExtractDef = intrinsicShape{
		operands: operandsOf(AnyVector, "srcvec"), result: AnyVector, props: mlir.Props{needs("pos", mlir.Int64)},
		traits: pureIntrinsic, overloads: "res srcvec",
		format:  "$srcvec `[` $pos `]` attr-dict `:` type($res) `from` type($srcvec)",
		example: "%part = $op %v[0] : vector<4xf32> from vector<[4]xf32>",
	}.op("vector.extract", "takes a run of lanes.")
	Interleave2Def = intrinsicShape{
		operands: operandsOf(AnyVector, "vec1 vec2"), result: AnyType, traits: mlir.Traits{mlir.Pure, mlir.SameTypeOf("vec1", "vec2")},
		overloads: "res",
		example:   `%r = "$op"(%a, %b) : (vector<2xi32>, vector<2xi32>) -> vector<4xi32>`,
	}.op("vector.interleave2", "takes lanes from two vectors in turn.")
	Deinterleave2Def = intrinsicShape{
		operands: operandsOf(AnyVector, "vec"), result: AnyType, traits: pureIntrinsic, overloads: "vec",
		example: `%r = "$op"(%v) : (vector<4xi32>) -> !llvm.struct<(vector<2xi32>, vector<2xi32>)>`,
	}.op("vector.deinterleave2", "splits a vector into its even and its odd lanes.")
)

var (
	laneMask      = mlir.Field{Name: "mask", Is: maskVector}
	laneValues    = mlir.Field{Name: "value", Is: AnyVector}
	lanePointers  = mlir.Field{Name: "ptrs", Is: VectorOf(PtrDef)}
	dataPointer   = mlir.Field{Name: "data", Is: PtrDef}
	laneAlignment = needs("alignment", mlir.Int32)
)

// The accesses to the lanes that a mask selects. In a load, the others come from pass_thru.
var (
	MaskedLoadDef = intrinsicShape{
		operands: mlir.Fields{dataPointer, laneMask, {Name: "pass_thru", Is: AnyVector, Optional: true}}, result: AnyVector,
		props: mlir.Props{laneAlignment, {Name: "nontemporal", Is: mlir.Unit}}, args: "data mask pass_thru",
		overloads: "res data", aligned: "data",
		format:  functionalFormat,
		example: "%v = $op %p, %mask, %old {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>",
	}.op("masked.load", "loads some lanes of a vector.")
	MaskedStoreDef = intrinsicShape{
		operands: mlir.Fields{laneValues, dataPointer, laneMask}, props: mlir.Props{laneAlignment},
		args: "value data mask", overloads: "value data", aligned: "data",
		format:  "$value `,` $data `,` $mask attr-dict `:` type($value) `,` type($mask) `into` qualified(type($data))",
		example: "$op %v, %p, %mask {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr",
	}.op("masked.store", "stores some lanes of a vector.")
	MaskedGatherDef = intrinsicShape{
		operands: mlir.Fields{lanePointers, laneMask, {Name: "pass_thru", Is: AnyVector, Variadic: true}}, result: AnyVector,
		props: mlir.Props{laneAlignment}, args: "ptrs mask pass_thru", overloads: "res ptrs", aligned: "ptrs",
		format:  functionalFormat,
		example: "%v = $op %ptrs, %mask, %old {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xf32>) -> vector<4xf32>",
	}.op("masked.gather", "loads some lanes, each from an address of its own.")
	MaskedScatterDef = intrinsicShape{
		operands: mlir.Fields{laneValues, lanePointers, laneMask}, props: mlir.Props{laneAlignment},
		args: "value ptrs mask", overloads: "value ptrs", aligned: "ptrs",
		format:  "$value `,` $ptrs `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($ptrs)",
		example: "$op %v, %ptrs, %mask {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>",
	}.op("masked.scatter", "stores some lanes, each at an address of its own.")
	MaskedExpandLoadDef = intrinsicShape{
		operands: mlir.Fields{{Name: "ptr", Is: PtrDef}, laneMask, {Name: "passthru", Is: AnyVector}}, result: AnyType,
		props: argAttrProps, overloads: "res",
		example: `%v = "$op"(%p, %mask, %old) : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>`,
	}.op("masked.expandload", "loads consecutive elements into some lanes.")
	MaskedCompressStoreDef = intrinsicShape{
		operands: mlir.Fields{laneValues, {Name: "ptr", Is: PtrDef}, laneMask}, props: argAttrProps, overloads: "value",
		example: `"$op"(%v, %p, %mask) : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()`,
	}.op("masked.compressstore", "stores some lanes as consecutive elements.")
)

var (
	columnStride = mlir.Field{Name: "stride", Is: mlir.AnySignlessInteger}
	matrixSize   = mlir.Props{needs("rows", mlir.Int32), needs("columns", mlir.Int32)}
	matrixAccess = append(mlir.Props{needs("isVolatile", mlir.Bool)}, matrixSize...)
)

// The intrinsics on matrices, which are vectors that hold one column after another.
var (
	MatrixLoadDef = intrinsicShape{
		operands: mlir.Fields{dataPointer, columnStride}, result: AnyVector, props: matrixAccess, overloads: "res stride",
		format:  "$data `,` `<` `stride` `=` $stride `>` attr-dict `:` type($res) `from` qualified(type($data)) `stride` type($stride)",
		example: "%m = $op %p, <stride = %n> {columns = 2 : i32, isVolatile = false, rows = 3 : i32} : vector<6xf32> from !llvm.ptr stride i64",
	}.op("matrix.column.major.load", "loads a matrix whose columns start a stride apart.")
	MatrixStoreDef = intrinsicShape{
		operands: mlir.Fields{{Name: "matrix", Is: AnyVector}, dataPointer, columnStride}, props: matrixAccess, overloads: "matrix stride",
		format: "$matrix `,` $data `,` `<` `stride` `=` $stride `>` attr-dict `:` type($matrix) `to` " +
			"qualified(type($data)) `stride` type($stride)",
		example: "$op %m, %p, <stride = %n> {columns = 2 : i32, isVolatile = false, rows = 3 : i32} : vector<6xf32> to !llvm.ptr stride i64",
	}.op("matrix.column.major.store", "stores a matrix with its columns starting a stride apart.")
	MatrixMultiplyDef = intrinsicShape{
		operands: operandsOf(AnyVector, "lhs rhs"), result: AnyVector, overloads: "res lhs rhs",
		props:  mlir.Props{needs("lhs_rows", mlir.Int32), needs("lhs_columns", mlir.Int32), needs("rhs_columns", mlir.Int32)},
		format: "$lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type($res)",
		example: "%m = $op %a, %b {lhs_columns = 2 : i32, lhs_rows = 3 : i32, rhs_columns = 1 : i32} : " +
			"(vector<6xf32>, vector<2xf32>) -> vector<3xf32>",
	}.op("matrix.multiply", "multiplies two matrices.")
	MatrixTransposeDef = intrinsicShape{
		operands: operandsOf(AnyVector, "matrix"), result: AnyVector, props: matrixSize, overloads: "res",
		format:  "$matrix attr-dict `:` type($matrix) `into` type($res)",
		example: "%t = $op %m {columns = 2 : i32, rows = 3 : i32} : vector<6xf32> into vector<6xf32>",
	}.op("matrix.transpose", "swaps the rows and columns of a matrix.")
)
