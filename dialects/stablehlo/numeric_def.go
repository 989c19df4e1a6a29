package stablehlo

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/mlir"
)

// The ops of linear algebra and of signals. Leading dimensions are a batch.
var (
	CholeskyDef = &mlir.OpDef{
		Name: "stablehlo.cholesky", Doc: "gives the triangular factor of a positive definite matrix, of which it reads that triangle.",
		Example:  "%l = stablehlo.cholesky %a, lower = true : tensor<3x3xf32>",
		Operands: each(tensorOf(inexact), "a"), Props: mlir.Props{flag("lower")}, Results: oneResult,
		Traits: pure(func(s *site) mlir.Type {
			s.square()
			return s.operand(0)
		}),
		Format: "$a (`,` `lower` `=` $lower^)? attr-dict `:` custom<OneType>(type($a), type($result))",
	}
	TriangularSolveDef = &mlir.OpDef{
		Name: "stablehlo.triangular_solve", Doc: "solves a x = b, or on the right side x a = b, for a triangle of a.",
		Example: `%x = "stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = true, transpose_a = #stablehlo<transpose NO_TRANSPOSE>, ` +
			`unit_diagonal = false}> : (tensor<3x3xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>`,
		Operands: each(tensorOf(inexact), "a", "b"), Results: oneResult,
		Props: mlir.Props{
			{Name: "left_side", Is: mlir.Bool}, {Name: "lower", Is: mlir.Bool}, {Name: "unit_diagonal", Is: mlir.Bool},
			{Name: "transpose_a", Is: TransposingDef},
		},
		Traits: pure(solvedType),
	}
	FFTDef = &mlir.OpDef{
		Name: "stablehlo.fft", Doc: "takes the Fourier transform, or its inverse, over the last one to three dimensions.",
		Example:  "%r = stablehlo.fft %x, type = RFFT, length = [8] : (tensor<8xf32>) -> tensor<5xcomplex<f32>>",
		Operands: each(tensorOf(Floating|ComplexNumber), "operand"), Results: oneResult,
		Props:  mlir.Props{{Name: "fft_type", Is: FourierDef}, list("fft_length")},
		Traits: pure(transformedType),
		Format: "$operand `,` `type` `=` $fft_type `,` `length` `=` $fft_length" + signature,
	}
)

// The ops that normalize each feature over all other dimensions.
var (
	BatchNormInferenceDef = batchNorm("inference", "normalizes by a given mean and variance, and then scales and offsets.",
		"(%x, %scale, %offset, %mean, %variance)", "(tensor<4x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<4x2xf32>",
		[]string{"scale", "offset", "mean", "variance"}, "result")
	BatchNormTrainingDef = batchNorm("training", "normalizes by the batch's own mean and variance, which it gives too.",
		"(%x, %scale, %offset)", "(tensor<4x2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<4x2xf32>, tensor<2xf32>, tensor<2xf32>)",
		[]string{"scale", "offset"}, "output", "batch_mean", "batch_var")
	BatchNormGradDef = batchNorm("grad", "gives the gradients of stablehlo.batch_norm_training.", "(%x, %scale, %mean, %variance, %seed)",
		"(tensor<4x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<4x2xf32>) -> (tensor<4x2xf32>, tensor<2xf32>, tensor<2xf32>)",
		[]string{"scale", "mean", "variance", "grad_output"}, "grad_operand", "grad_scale", "grad_offset")
)

func batchNorm(name, doc, args, types string, operands []string, results ...string) *mlir.OpDef {
	name, names, traits := "stablehlo.batch_norm_"+name, "%r", mlir.Traits{mlir.Pure}
	if len(results) > 1 {
		names, traits = "%r:3", append(traits, mlir.NamedResults)
	}
	return &mlir.OpDef{
		Name: name, Doc: doc, Example: names + ` = "` + name + `"` + args + " <{epsilon = 0.001 : f32, feature_index = 1 : i64}> : " + types,
		Operands: each(tensorOf(Floating|Quantized), append([]string{"operand"}, operands...)...), Results: each(anyTensor, results...),
		Props: mlir.Props{{Name: "epsilon", Is: mlir.FloatOf(mlir.F32)}, number("feature_index")},
		Traits: append(traits, inferred(func(s *site) []mlir.Type {
			features := s.typed([]int64{s.shape(0)[s.dim("feature_index", len(s.shape(0)))]}, s.sameElems(s.operands...))
			for i, operand := range operands {
				want := features
				if operand == "grad_output" {
					want = s.operand(0)
				}
				s.need(compatible(s.operand(i+1), want), "'%s' to be %s, not %s", operand, want, s.operand(i+1))
			}
			return []mlir.Type{s.operand(0), features, features}[:len(results)]
		})),
	}
}

// The ops that give random numbers.
var (
	RngBitGeneratorDef = &mlir.OpDef{
		Name: "stablehlo.rng_bit_generator", Doc: "gives the next state of a generator, and random bits that follow from the first state alone.",
		Example:  "%next, %bits = stablehlo.rng_bit_generator %state, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)",
		Operands: each(tensorOf(integer|Floating), "initial_state"), Props: mlir.Props{{Name: "rng_algorithm", Is: GeneratorDef}},
		Results: each(tensorOf(integer|Floating), "output_state", "output"),
		Traits:  mlir.Traits{mlir.Pure, mlir.NamedResults, checked(func(s *site) { s.gives(s.operand(0), s.result(1)) })},
		Format:  "$initial_state `,` `algorithm` `=` $rng_algorithm" + signature,
	}
	RngDef = &mlir.OpDef{
		Name: "stablehlo.rng", Doc: "gives new random numbers each time: uniform from a up to b, or normal with the mean a and the deviation b.",
		Example:  "%r = stablehlo.rng %a, %b, %shape, distribution = NORMAL : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> tensor<4xf32>",
		Operands: append(each(tensorOf(Boolean|integer|Floating), "a", "b"), each(sizeList, "shape")...),
		Props:    mlir.Props{{Name: "rng_distribution", Is: DistributionDef}}, Results: oneResult,
		Traits: mlir.Traits{checked(func(s *site) {
			s.scalar("'a'", 0)
			s.sameTypes(s.operands[:2]...)
			s.need(KindOf(s.elem(0)) == Floating || s.keyword(DistributionDef, "rng_distribution") != "NORMAL", "floats for a normal distribution")
			s.keepsElem()
			s.shapedBy(2)
		})},
		Format: "$a `,` $b `,` $shape `,` `distribution` `=` $rng_distribution" + signature,
	}
)

func (s *site) keyword(enum *mlir.EnumDef, prop string) string {
	return enum.Text(mlir.EnumValue(s.props.Prop(prop)))
}

// square checks that the first operand is a batch of square matrices.
func (s *site) square() {
	shape := s.shape(0)
	s.need(len(shape) >= 2 && shapeop.Agree(shape[len(shape)-2], shape[len(shape)-1]), "square matrices, not %s", s.operand(0))
}

func solvedType(s *site) mlir.Type {
	s.square()
	s.sameElems(s.operands...)
	s.need(s.keyword(TransposingDef, "transpose_a") != "TRANSPOSE_INVALID", "a valid 'transpose_a'")
	want, free := slices.Clone(s.shape(0)), len(s.shape(0))-2
	if mlir.BoolValue(s.props.Prop("left_side")) {
		free++
	}
	want[free] = mlir.Dynamic
	s.need(compatibleShapes(want, s.shape(1)), "'b' to be %s, not %s", s.typed(want, s.elem(0)), s.operand(1))
	return s.operand(1)
}

func transformedType(s *site) mlir.Type {
	kind, lengths, shape := s.keyword(FourierDef, "fft_type"), s.ints("fft_length"), s.shape(0)
	s.need(len(lengths) >= 1 && len(lengths) <= min(3, len(shape)), "from 1 to 3 lengths, and no more than the rank")
	s.need(slices.Min(lengths) >= 0, "lengths that are not negative")
	part := partOf(s.elem(0))
	s.need(part == mlir.F32 || part == mlir.F64, "numbers made of f32 or f64, not %s", part)
	full := slices.Concat(shape[:len(shape)-len(lengths)], lengths)
	half := slices.Clone(full)
	if last := &half[len(half)-1]; *last > 0 {
		*last = *last/2 + 1
	}
	from, to := s.typed(shape, s.ctx.ComplexType(part)), s.typed(shape, s.ctx.ComplexType(part))
	switch kind {
	case "RFFT":
		from, to = s.typed(full, part), s.typed(half, s.ctx.ComplexType(part))
	case "IRFFT":
		from, to = s.typed(half, s.ctx.ComplexType(part)), s.typed(full, part)
	}
	s.need(compatible(from, s.operand(0)), "%s for this %s, not %s", from, kind, s.operand(0))
	return to
}
