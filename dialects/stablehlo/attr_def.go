package stablehlo

import "github.com/gomlir/gomlir/mlir"

// The types.
var (
	TokenDef  = &mlir.TypeDef{Name: "stablehlo.token", Doc: "holds nothing, and orders the ops that pass it on.", Example: "!stablehlo.token"}
	FutureDef = &mlir.TypeDef{
		Name: "stablehlo.future", Doc: "stands for results that are still being computed.", Example: "!stablehlo.future<tensor<2xf32>>",
		Params: mlir.Props{{Name: "types", Is: mlir.ListOf(mlir.AnyTypeAttr)}},
	}
)

// The enums.
var (
	DirectionDef   = enum("comparison_direction", "says what a comparison asks.", "EQ", "NE", "GE", "GT", "LE", "LT")
	OrderDef       = enum("comparison_type", "says how values are compared.", "NOTYPE", "FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED")
	PrecisionDef   = enum("precision", "trades the accuracy of a product for speed on accelerators.", "DEFAULT", "HIGH", "HIGHEST")
	FourierDef     = enum("fft_type", "says which Fourier transform is taken.", "FFT", "IFFT", "RFFT", "IRFFT")
	TransposingDef = enum("transpose", "says how a triangular matrix is read.", "TRANSPOSE_INVALID", "NO_TRANSPOSE", "TRANSPOSE", "ADJOINT")
	GeneratorDef   = enum("rng_algorithm", "names a generator of random bits.", "DEFAULT", "THREE_FRY", "PHILOX")

	DistributionDef = &mlir.EnumDef{
		Doc: "names a distribution of random numbers.", Attr: "stablehlo.rng_distribution", Format: "$value", Type: mlir.I32,
		Cases: mlir.EnumCases{{Name: "UNIFORM", Value: 1}, {Name: "NORMAL", Value: 2}},
	}
	AccuracyModeDef = &mlir.EnumDef{
		Doc: "says how accurate a function must be.", Attr: "stablehlo.result_accuracy_mode", Type: mlir.I32,
		Cases: mlir.Numbered("DEFAULT", "HIGHEST", "TOLERANCE"),
	}
)

func enum(name, doc string, cases ...string) *mlir.EnumDef {
	return &mlir.EnumDef{Doc: doc, Attr: "stablehlo." + name, Format: "$value", Type: mlir.I32, Cases: mlir.Numbered(cases...)}
}

// The attributes that give dimensions their roles.
var (
	DotDimsDef = &mlir.AttrDef{
		Name: "stablehlo.dot", Doc: "pairs the dimensions that a product keeps, and those that it sums over.",
		Example: "#stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>",
		Params:  dimLists("lhs_batching_dimensions", "rhs_batching_dimensions", "lhs_contracting_dimensions", "rhs_contracting_dimensions"),
	}
	GatherDimsDef = &mlir.AttrDef{
		Name: "stablehlo.gather", Doc: "says how the indices of a gather pick slices.",
		Example: "#stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>",
		Params: append(dimLists("offset_dims", "collapsed_slice_dims", "operand_batching_dims", "start_indices_batching_dims", "start_index_map"),
			vectorDim),
	}
	ScatterDimsDef = &mlir.AttrDef{
		Name: "stablehlo.scatter", Doc: "says where the indices of a scatter put windows.",
		Example: "#stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>",
		Params: append(dimLists("update_window_dims", "inserted_window_dims", "input_batching_dims", "scatter_indices_batching_dims",
			"scatter_dims_to_operand_dims"), vectorDim),
	}
	ConvDimsDef = &mlir.AttrDef{
		Name: "stablehlo.conv", Doc: "gives the layouts of the input, the kernel and the result of a convolution.",
		Example: "#stablehlo.conv<[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]>",
		Params: mlir.Props{
			number("input_batch_dimension"), number("input_feature_dimension"), list("input_spatial_dimensions"),
			number("kernel_input_feature_dimension"), number("kernel_output_feature_dimension"), list("kernel_spatial_dimensions"),
			number("output_batch_dimension"), number("output_feature_dimension"), list("output_spatial_dimensions"),
		},
	}
)

var vectorDim = mlir.Prop{Name: "index_vector_dim", Is: mlir.Int64, Default: "0"}

func dimLists(names ...string) (params mlir.Props) {
	for _, name := range names {
		params = append(params, mlir.Prop{Name: name, Is: mlir.I64Array, Default: "[]"})
	}
	return params
}

// The other attributes.
var (
	DotAlgorithmDef = &mlir.AttrDef{
		Name: "stablehlo.dot_algorithm", Doc: "gives the least precision that a product may work in.",
		Example: "#stablehlo.dot_algorithm<lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, " +
			"lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false>",
		Params: mlir.Props{
			{Name: "lhs_precision_type", Is: mlir.TypeAttrOf(mlir.AnyFloat)}, {Name: "rhs_precision_type", Is: mlir.TypeAttrOf(mlir.AnyFloat)},
			{Name: "accumulation_type", Is: mlir.TypeAttrOf(mlir.AnyFloat)},
			{Name: "lhs_component_count", Is: positive}, {Name: "rhs_component_count", Is: positive},
			{Name: "num_primitive_operations", Is: positive}, {Name: "allow_imprecise_accumulation", Is: mlir.Bool},
		},
		Format: "`<` struct(params) `>`",
	}
	AccuracyDef = &mlir.AttrDef{
		Name: "stablehlo.result_accuracy", Doc: "bounds the error of a function.",
		Example: "#stablehlo.result_accuracy<ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>",
		Params: mlir.Props{
			{Name: "atol", Is: mlir.FloatOf(mlir.F64), Default: "0"}, {Name: "rtol", Is: mlir.FloatOf(mlir.F64), Default: "0"},
			{Name: "ulps", Is: mlir.Int64, Default: "0"}, {Name: "mode", Is: AccuracyModeDef},
		},
	}
	ChannelDef = &mlir.AttrDef{
		Name: "stablehlo.channel_handle", Doc: "numbers a channel, and says whether it leads to a device (1), to the host (2) or from it (3).",
		Example: "#stablehlo.channel_handle<handle = 1, type = 2>",
		Params:  mlir.Props{number("handle"), number("type")},
		Format:  "`<` struct(params) `>`",
	}
	AliasDef = &mlir.AttrDef{
		Name: "stablehlo.output_operand_alias", Doc: "says that a result of a custom call shares the memory of an operand.",
		Example: "#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 1, operand_tuple_indices = []>",
		Params:  mlir.Props{list("output_tuple_indices"), number("operand_index"), list("operand_tuple_indices")},
	}
	BoundsDef = &mlir.AttrDef{
		Name: "stablehlo.bounds", Doc: "is the encoding that gives the greatest size of each dynamic dimension of a tensor.",
		Example: "#stablehlo.bounds<8, ?>", Params: mlir.Props{list("bounds")},
	}
	TypeExtensionsDef = &mlir.AttrDef{
		Name: "stablehlo.type_extensions", Doc: "is an older spelling, with <bounds = [8, ?]>, which reads as #stablehlo.bounds.",
	}
)
