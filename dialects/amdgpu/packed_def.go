package amdgpu

import (
	"errors"

	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

var (
	fp8Word   = rowOf(anyFP8, 4)
	smallWord = mlir.AnyOf(rowOf(ocpFP8, 4), rowOf(mlir.F4E2M1FN, 8))

	keepsExisting = mlir.NewTrait("KeepsExistingType", func(op *mlir.Op) error {
		if existing := mlir.First(op.OperandGroup(len(op.Def().Operands) - 1)); existing != nil && existing.Type() != op.Result(0).Type() {
			return errors.New("needs its existing values to have the type of its result")
		}
		return nil
	})
)

const (
	intoFormat     = "`into` ($existing^):(`undef`)? "
	existingFormat = " `to` type($res) (`into` type($existing)^)?"
)

// The conversions of floats of 8 bits and fewer, which are packed in words.
var (
	ExtPackedFP8Def = &mlir.OpDef{
		Name:     "amdgpu.ext_packed_fp8",
		Doc:      "widens one of up to four 8-bit floats, or one of their two pairs.",
		Example:  "%x = amdgpu.ext_packed_fp8 %v[2] : vector<4xf8E4M3FN> to f32",
		Operands: mlir.Fields{{Name: "source", Is: mlir.AnyOf(anyFP8, vectorOf(anyFP8, 1, 2, 3, 4))}},
		Results:  mlir.Fields{{Name: "res", Is: mlir.AnyOf(mlir.F32, rowOf(mlir.F32, 2))}},
		Props:    mlir.Props{among("index", lists.Iota(4)...)},
		Traits:   pure,
		Format:   "attr-dict $source `[` $index `]` `:` type($source) `to` type($res)",
	}
	ScaledExtPackedDef = &mlir.OpDef{
		Name:    "amdgpu.scaled_ext_packed",
		Doc:     "widens one pair among the small floats of a word, and multiplies it by a scale.",
		Example: "%x = amdgpu.scaled_ext_packed %v[1], %scale : vector<8xf4E2M1FN> to vector<2xf16>",
		Operands: mlir.Fields{
			{Name: "source", Is: mlir.AnyOf(vectorOf(ocpFP8, 1, 2, 3, 4), vectorOf(mlir.F4E2M1FN, lists.Iota(9)[1:]...))},
			{Name: "scale", Is: mlir.F32},
		},
		Results: mlir.Fields{{Name: "res", Is: rowOf(wideLane, 2)}},
		Props:   mlir.Props{among("index", lists.Iota(8)...)},
		Traits:  pure,
		Format:  "attr-dict $source `[` $index `]` `,` $scale `:` type($source) `to` type($res)",
	}
	ScaledExtPackedMatrixDef = &mlir.OpDef{
		Name: "amdgpu.scaled_ext_packed_matrix",
		Doc:  "widens a lane's part of a matrix of small floats. Each block of a row has a scale, which some lane holds.",
		Example: "%x = amdgpu.scaled_ext_packed_matrix %v scale(%s) blockSize(32) firstScaleLane(16) firstScaleByte(2) " +
			": vector<8xf4E2M1FN>, vector<4xf8E8M0FNU> -> vector<8xf16>",
		Operands: mlir.Fields{
			{Name: "source", Is: mlir.AnyOf(rowOf(mlir.AnyOf(mlir.F4E2M1FN, ocpFP8), 8), rowOf(anyFP6, 16))}, {
				Name: "scale", Is: rowOf(mlir.F8E8M0FNU, 4),
			},
		},
		Results: mlir.Fields{{Name: "res", Is: rowOf(wideLane, 8, 16)}},
		Props:   mlir.Props{among("blockSize", 16, 32), among("firstScaleLane", 0, 16), among("firstScaleByte", lists.Iota(4)...)},
		Traits:  mlir.Traits{gpu.Convergent},
		Format: "attr-dict $source `scale` `(` $scale `)` `blockSize` `(` $blockSize `)` `firstScaleLane` `(` $firstScaleLane `)` " +
			"`firstScaleByte` `(` $firstScaleByte `)` `:` type($source) `,` type($scale) `->` type($res)",
	}
	PackedTrunc2xFP8Def = &mlir.OpDef{
		Name:    "amdgpu.packed_trunc_2xfp8",
		Doc:     "rounds two floats to 8 bits, into one half of four.",
		Example: "%v = amdgpu.packed_trunc_2xfp8 %x, %y into undef[word 1] : f32 to vector<4xf8E5M2>",
		Operands: mlir.Fields{
			{Name: "sourceA", Is: mlir.F32}, {Name: "sourceB", Is: mlir.F32, Optional: true}, {Name: "existing", Is: fp8Word, Optional: true},
		},
		Results: mlir.Fields{{Name: "res", Is: fp8Word}},
		Props:   mlir.Props{among("wordIndex", 0, 1)},
		Traits:  mlir.Traits{mlir.Pure, keepsExisting},
		Format:  "attr-dict $sourceA `,` ($sourceB^):(`undef`)? " + intoFormat + "`[` `word` $wordIndex `]` `:` type($sourceA)" + existingFormat,
	}
	PackedScaledTruncDef = &mlir.OpDef{
		Name:    "amdgpu.packed_scaled_trunc",
		Doc:     "divides a pair of floats by a scale and rounds it, into one pair among the small floats of a word.",
		Example: "%w = amdgpu.packed_scaled_trunc %x into %v[1], %scale : vector<2xf32> to vector<4xf8E5M2> into vector<4xf8E5M2>",
		Operands: mlir.Fields{
			{Name: "source", Is: vectorOf(wideLane, 1, 2)}, {Name: "scale", Is: mlir.F32}, {Name: "existing", Is: smallWord, Optional: true},
		},
		Results: mlir.Fields{{Name: "res", Is: smallWord}},
		Props:   mlir.Props{among("index", lists.Iota(8)...)},
		Traits:  mlir.Traits{mlir.Pure, keepsExisting},
		Format:  "attr-dict $source " + intoFormat + "`[` $index `]` `,` $scale `:` type($source)" + existingFormat,
	}
	PackedStochRoundFP8Def = &mlir.OpDef{
		Name:    "amdgpu.packed_stoch_round_fp8",
		Doc:     "rounds a float to 8 bits, up or down at random by a seed, into one of four.",
		Example: "%v = amdgpu.packed_stoch_round_fp8 %x + %seed into undef[2] : f32 to vector<4xf8E4M3FN>",
		Operands: mlir.Fields{
			{Name: "source", Is: mlir.F32}, {Name: "seed", Is: mlir.I32}, {Name: "existing", Is: fp8Word, Optional: true},
		},
		Results: mlir.Fields{{Name: "res", Is: fp8Word}},
		Props:   mlir.Props{among("storeIndex", lists.Iota(4)...)},
		Traits:  mlir.Traits{mlir.Pure, keepsExisting},
		Format:  "attr-dict $source `+` $seed " + intoFormat + "`[` $storeIndex `]` `:` type($source)" + existingFormat,
	}
)
