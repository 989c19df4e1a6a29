package schedule

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/linalg/tiling"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
)

func operandSteps() map[string]Action {
	return map[string]Action{
		"structured.pad":                  structured(pad),
		"structured.pad_tiling_interface": structured(padTo),
		"structured.pack":                 structured(pack),
		"structured.pack_transpose":       transposePack,
		"structured.promote":              structured(promote),
		"structured.lower_pack": each("linalg.pack", func(s *Step, op *linalg.PackOp) error {
			padding, expansion, transposition, err := tiling.LowerPack(s.Rewriter, op)
			s.giveEach(padding, expansion, transposition)
			return err
		}),
		"structured.lower_unpack": each("linalg.unpack", func(s *Step, op *linalg.UnpackOp) error {
			s.giveEach(tiling.LowerUnpack(s.Rewriter, op)...)
			return nil
		}),
	}
}

// giveEach gives each result one op.
func (s *Step) giveEach(ops ...*mlir.Op) {
	for i, op := range ops {
		s.Give(i, op)
	}
}

// padWith pads op with the step's values, and gives the new op and the pads. Where poison is asked for, it takes zeros.
func (s *Step) padWith(op linalg.Structured, p tiling.Padding) (tiling.Padded, error) {
	p.Values = slices.Clone(s.Op.Prop("padding_values").(*mlir.ArrayAttr).Elems())
	for i, value := range p.Values {
		if defined, ok := value.(mlir.Defined); ok && defined.Info().Name() == "ub.poison" {
			p.Values[i] = nil
		}
	}
	padded, err := tiling.Pad(s.Rewriter, op, p)
	s.Give(0, padded.Op)
	s.Give(1, padded.Pads...)
	return padded, err
}

func pad(s *Step, op linalg.Structured) error {
	p, err := s.padding(op)
	if err != nil {
		return err
	}
	var copyBack func(part, init *mlir.Value) *mlir.Value
	switch name := s.text("copy_back_op"); name {
	case "none":
	case linalg.CopyDef.Name:
		copyBack = func(part, init *mlir.Value) *mlir.Value { return linalg.Copy(s.Builder, part, init) }
	case bufferization.MaterializeInDestinationDef.Name:
		copyBack = func(part, init *mlir.Value) *mlir.Value {
			return bufferization.MaterializeInDestination(s, init.Type(), part, init).Result()
		}
	default:
		return fmt.Errorf("it cannot be copied back by '%s'", name)
	}
	inits := slices.Clone(op.Inits())
	padded, err := s.padWith(op, p)
	if err != nil || copyBack == nil {
		return err
	}
	for i, part := range padded.Results {
		s.Point = mlir.AfterValue(part)
		whole := copyBack(part, inits[i])
		s.ReplaceUsesIf(part, whole, func(use *mlir.Use) bool { return use.User() != whole.Op() })
		s.Give(2, whole.Op())
	}
	return nil
}

// padding reads which loops to pad: those that the step lists, or else all.
func (s *Step) padding(op linalg.Structured) (p tiling.Padding, err error) {
	factors, err := s.sizes(op.Op(), "static_pad_to_multiple_of", 1)
	if err != nil {
		return p, err
	}
	loops := s.numbers("padding_dimensions")
	if len(loops) == 0 {
		for loop := range op.Iterators() {
			loops = append(loops, int64(loop))
		}
	}
	if len(factors) > 0 && len(factors) != len(loops) {
		return p, fmt.Errorf("there are %d multiples for %d loops", len(factors), len(loops))
	}
	p = tiling.Padding{Sizes: make(shaped.Indices, len(op.Iterators())), Static: true}
	for i, loop := range loops {
		if loop < 0 || loop >= int64(len(p.Sizes)) {
			return p, fmt.Errorf("it has no loop %d", loop)
		}
		p.Sizes[loop].N = 1
		if len(factors) > 0 {
			_, isBounded := tiling.Bound(op, int(loop))
			p.Sizes[loop], p.Static = factors[i], p.Static && isBounded
		}
	}
	for _, keep := range s.numbers("nofold_flags") {
		p.Keep = append(p.Keep, keep != 0)
	}
	return p, nil
}

func padTo(s *Step, op linalg.Structured) error {
	sizes, err := s.sizes(op.Op(), "static_padding_sizes", 1)
	if err == nil {
		_, err = s.padWith(op, tiling.Padding{Sizes: sizes, AtLeast: !s.flag("pad_to_multiple_of")})
	}
	return err
}

func pack(s *Step, op linalg.Structured) error {
	sizes, err := s.sizes(op.Op(), "static_packed_sizes", 1)
	if err != nil {
		return err
	}
	packed, err := tiling.Pack(s.Rewriter, op, sizes)
	s.Give(0, packed)
	return err
}

func transposePack(s *Step) error {
	user, err := s.only(1)
	if err != nil {
		return err
	}
	if _, err := s.only(0); err != nil {
		return err
	}
	s.in.consume(s.handles[s.Op.Operand(1)])
	return s.Each(func(target *mlir.Op) error {
		if target.Def() == linalg.UnpackDef && target.Operand(0).Op() == user && shaped.InitOf(target.Operand(0)) != nil {
			target = shaped.InitOf(target.Operand(0)).Op()
		}
		if target == nil || target.Def() != linalg.PackDef || !slices.Contains(user.Operands(), target.Result(0)) {
			return errors.New("it does not pack an operand, or unpack a result, of the other op")
		}
		op, packed, unpacked, err := tiling.TransposePack(s.Rewriter, (*linalg.PackOp)(target), s.numbers("outer_perm"), s.numbers("inner_perm"))
		s.giveEach(op, packed, unpacked)
		return err
	})
}

func promote(s *Step, op linalg.Structured) error {
	if s.Op.Prop("mapping") != nil {
		return errors.New("a mapping to the memory of a GPU is not supported")
	}
	wantsFull := s.flag("use_full_tiles_by_default") ||
		slices.Contains(mlir.ListValue(s.Op.Prop("use_full_tile_buffers"), mlir.BoolValue), true)
	if wantsFull && slices.Contains(linalg.StaticLoopSizes(op), mlir.Dynamic) {
		return errors.New("buffers for full tiles are not supported where a tile may be partial: pad or peel first")
	}
	p := tiling.Promotion{Operands: s.numbers("operands_to_promote"), Stack: s.flag("use_alloca"), Space: s.Op.Prop("memory_space")}
	if s.Op.Prop("alignment") != nil {
		p.Alignment = s.number("alignment")
	}
	s.Give(0, op.Op())
	return tiling.Promote(s.Rewriter, op, p)
}
