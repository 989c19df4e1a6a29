package schedule

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/linalg/tiling"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/transform"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/rewrite"
)

func tilingSteps() map[string]Action {
	return map[string]Action{
		"structured.tile_using_for":              tileable(tileUsingFor),
		"structured.tile_using_forall":           tileable(tileUsingForall),
		"structured.fuse":                        fuse,
		"structured.fuse_into_containing_op":     fuseInto,
		"structured.split":                       split,
		"structured.scalarize":                   structured(scalarize),
		"structured.tile_reduction_using_for":    structured(tileReduction),
		"structured.tile_reduction_using_forall": structured(tileReductionForall),
		"structured.split_reduction":             structured(splitReduction),
		"structured.multitile_sizes":             structured(multitileSizes),
		"structured.continuous_tile_sizes":       structured(continuousSizes),
	}
}

func structured(f func(s *Step, op linalg.Structured) error) Action { return each("structured op", f) }

func tileable(f func(s *Step, op tiling.Tileable) error) Action {
	return eachOp(func(s *Step, target *mlir.Op) error {
		op, ok := tiling.Of(target)
		if !ok {
			return errors.New("it cannot be tiled")
		}
		return f(s, op)
	})
}

// tile tiles op, and gives the op for a tile and then each loop.
func (s *Step) tile(op tiling.Tileable, options tiling.Options) (tiling.Tiled, error) {
	tiled, err := tiling.Tile(s.Rewriter, op, options)
	s.Give(0, tiled.Op)
	for i, loop := range tiled.Loops {
		s.Give(1+i, loop)
		s.in.covering[loop] = tiled.Once && options.Parallel
	}
	return tiled, err
}

func tileUsingFor(s *Step, op tiling.Tileable) error {
	sizes, err := s.sizes(op.Op(), "static_sizes", 1)
	if err == nil {
		_, err = s.tile(op, tiling.Options{Sizes: sizes, Order: s.numbers("interchange")})
	}
	return err
}

func tileUsingForall(s *Step, op tiling.Tileable) (err error) {
	options := tiling.Options{Parallel: true, Mapping: mlir.Cast[*mlir.ArrayAttr](s.Op.Prop("mapping"))}
	options.Threads = len(s.numbers("static_num_threads"))+len(s.Op.OperandGroup(3)) > 0
	switch packed := slices.Concat(s.Op.OperandGroup(3), s.Op.OperandGroup(4)); {
	case len(packed) > 0:
		options.Sizes, err = s.allSizes(op.Op(), packed[0])
	case options.Threads:
		options.Sizes, err = s.sizes(op.Op(), "static_num_threads", 1)
	default:
		options.Sizes, err = s.sizes(op.Op(), "static_tile_sizes", 2)
	}
	if err == nil {
		_, err = s.tile(op, options)
	}
	return err
}

func fuse(s *Step) error {
	var nests []*mlir.Op
	err := tileable(func(s *Step, op tiling.Tileable) error {
		sizes, sizesErr := s.sizes(op.Op(), "static_tile_sizes", 1)
		order, orderErr := s.constants(op.Op(), "static_tile_interchange", 2)
		if err := cmp.Or(sizesErr, orderErr); err != nil {
			return err
		}
		tiled, err := s.tile(op, tiling.Options{Sizes: sizes, Order: order, Parallel: s.flag("use_forall")})
		tiling.FuseProducers(s.Rewriter, tiled)
		nests = append(nests, tiled.Loops[:min(1, len(tiled.Loops))]...)
		return err
	})(s)
	if err != nil || !s.flag("apply_cleanup") {
		return err
	}
	defer s.in.resume()
	for _, nest := range nests {
		if err := s.drive(nest, rewrite.Driver{}); err != nil {
			return final(err)
		}
	}
	return nil
}

func fuseInto(s *Step) error {
	producers := distinct(slices.Clone(s.Ops(s.Op.Operand(0))))
	if len(producers) == 0 {
		s.Give(1, s.Ops(s.Op.Operand(1))...)
		return nil
	}
	loop, err := s.only(1)
	if err != nil {
		return err
	}
	s.Give(1, loop)
	isUsed := func(producer *mlir.Op) bool {
		return slices.ContainsFunc(producer.Results(), func(v *mlir.Value) bool {
			return slices.ContainsFunc(slices.Collect(v.Users()), func(user *mlir.Op) bool { return user == loop || loop.Contains(user) })
		})
	}
	// Fusing one producer brings the uses of its own operands into the loop. Later ones go first, so each goes once.
	slices.Reverse(producers)
	for len(producers) > 0 {
		next := max(slices.IndexFunc(producers, isUsed), 0)
		err := s.eachOf(producers[next:next+1], func(producer *mlir.Op) error {
			made, err := tiling.FuseInto(s.Rewriter, producer, loop, tiling.Tiled{Loops: []*mlir.Op{loop}, Once: s.in.covering[loop]})
			s.Give(0, made...)
			return err
		})
		if err != nil {
			return err
		}
		producers = slices.Delete(producers, next, next+1)
	}
	return nil
}

// split gives all first parts, and then all second ones. With multiway it gives the parts of its one target in order.
func split(s *Step) error {
	var rests []*mlir.Op
	err := tileable(func(s *Step, op tiling.Tileable) error {
		sizes, err := s.splitSizes(op.Op())
		rest := op.Op()
		for i := 0; err == nil && rest != nil && i < len(sizes); i++ {
			var first *mlir.Op
			op, _ = tiling.Of(rest)
			first, rest, err = tiling.Split(s.Rewriter, op, int(s.number("dimension")), sizes[i])
			s.Give(0, first)
		}
		rests = append(rests, rest)
		return err
	})(s)
	s.Give(0, rests...)
	return err
}

func (s *Step) splitSizes(target *mlir.Op) (shaped.Indices, error) {
	switch {
	case len(s.Op.Operands()) == 1:
		return shaped.Consts(s.number("static_chunk_sizes")), nil
	case !s.flag("multiway"):
		size, err := s.sizeFor(target, s.Op.Operand(1))
		return shaped.Indices{size}, err
	}
	if _, err := s.only(0); err != nil {
		return nil, err
	}
	return s.allSizes(target, s.Op.Operand(1))
}

func scalarize(s *Step, op linalg.Structured) error {
	sizes := make(shaped.Indices, len(op.Iterators()))
	for loop, n := range linalg.StaticLoopSizes(op) {
		if n == mlir.Dynamic {
			sizes[loop].N = 1
		}
	}
	tiled, err := tiling.Tile(s.Rewriter, op, tiling.Options{Sizes: sizes})
	s.Give(0, tiled.Op)
	return err
}

// givePartial gives the fills, and then the first stage, the second and the outermost loop.
func (s *Step) givePartial(p tiling.Partial) {
	fills := len(s.Op.ResultGroup(0))
	for i := range p.Fills {
		if fills > 0 {
			s.Give(i%fills, p.Fills[i])
		}
	}
	s.Give(fills, p.Op)
	s.Give(fills+1, p.Merges...)
	s.Give(fills+2, p.Loops[0])
}

func tileReduction(s *Step, op linalg.Structured) error {
	p, err := tiling.TileReduction(s.Rewriter, op, tiling.Options{Sizes: shaped.Consts(s.numbers("tile_sizes")...)})
	if err == nil {
		s.givePartial(p)
	}
	return err
}

// tileReductionForall with both threads and sizes tiles the work of each thread again.
func tileReductionForall(s *Step, op linalg.Structured) error {
	threads, sizes := shaped.Consts(s.numbers("num_threads")...), shaped.Consts(s.numbers("tile_sizes")...)
	options := tiling.Options{Sizes: sizes, Parallel: true, Mapping: mlir.Cast[*mlir.ArrayAttr](s.Op.Prop("mapping"))}
	if len(threads) > 0 {
		options.Sizes, options.Threads = threads, true
	}
	p, err := tiling.TileReduction(s.Rewriter, op, options)
	if err != nil {
		return err
	}
	if options.Threads {
		thread, _ := tiling.Of(p.Op)
		tiled, err := tiling.Tile(s.Rewriter, thread, tiling.Options{Sizes: sizes})
		if err != nil {
			return final(s.failureAt(p.Op, err))
		}
		p.Op = tiled.Op
	}
	s.givePartial(p)
	return nil
}

func splitReduction(s *Step, op linalg.Structured) error {
	at := int(s.number("insert_split_dimension"))
	p, err := tiling.SplitReduction(s.Rewriter, op, s.number("split_factor"), at, s.flag("inner_parallel"))
	for _, fill := range p.Fills {
		s.Give(0, fill.Operand(1).Op())
	}
	s.Give(1, p.Fills...)
	s.Give(2, p.Op)
	s.Give(3, p.Merges...)
	return err
}

// loopToCover returns the size of the loop that the step computes sizes for, which must be static for parameters.
func (s *Step) loopToCover(op linalg.Structured) (shaped.Index, error) {
	loop, sizes := s.number("dimension"), linalg.StaticLoopSizes(op)
	switch size := s.number("target_size"); {
	case loop < 0 || loop >= int64(len(sizes)):
		return shaped.Index{}, fmt.Errorf("it has no loop %d", loop)
	case size <= 0 || size > tiling.MaxSize:
		return shaped.Index{}, fmt.Errorf("%d is no size of a tile", size)
	case sizes[loop] == mlir.Dynamic && transform.Param.Accepts(s.Op.Result(0).Type()):
		return shaped.Index{}, errors.New("a parameter cannot hold the sizes for a dynamic loop")
	}
	return linalg.LoopSizes(s, op)[loop], nil
}

// giveSize gives the value of an expression, as a parameter or as the op that computes it.
func (s *Step) giveSize(i int, e affinemap.Expr, symbols ...shaped.Index) {
	value := affine.Compute(s, e, symbols...)
	if transform.Param.Accepts(s.Op.Result(i).Type()) {
		s.GiveParams(i, s.Context().IntAttr(mlir.I64, value.N))
	} else if v := arith.IndexValue(s, value); v.IsArg() {
		s.Give(i, affine.Apply(s, affine.Dims(v)).Op())
	} else {
		s.Give(i, v.Op())
	}
}

// multitileSizes deals out the loop's steps, in units of the divisor, to as few tiles as the target size allows.
// Some tiles then have one unit more than the others.
func multitileSizes(s *Step, op linalg.Structured) error {
	size, err := s.loopToCover(op)
	divisor := s.number("divisor")
	switch {
	case err != nil:
		return err
	case divisor <= 0 || divisor > tiling.MaxSize || size.Value == nil && size.N%divisor != 0:
		return fmt.Errorf("the loop cannot be covered in units of %d", divisor)
	}
	unit := affinemap.Const(divisor)
	units := affinemap.Symbol(0).FloorDiv(unit)
	tiles := units.CeilDiv(affinemap.Const((s.number("target_size") + divisor - 1) / divisor))
	count := affine.Compute(s, tiles, size)
	if count.N = max(count.N, 1); count.Value != nil {
		count = shaped.Index{Value: arith.MaxSI(s, count.Value, arith.ConstantIndex(s, 1))}
	}
	tiles = affinemap.Symbol(1)
	low := units.FloorDiv(tiles).Mul(unit)
	s.giveSize(0, low, size, count)
	s.giveSize(1, low.Add(unit), size, count)
	s.giveSize(2, low.Mul(tiles.Sub(units.Mod(tiles))), size, count)
	return nil
}

func continuousSizes(s *Step, op linalg.Structured) error {
	size, err := s.loopToCover(op)
	if err != nil {
		return err
	}
	left := affinemap.Symbol(0)
	for tile := s.number("target_size"); tile > 0; tile = int64(1) << bits.Len64(uint64(tile-1)) >> 1 {
		rest := left.Mod(affinemap.Const(tile))
		chunk := left.Sub(rest)
		if steps, _ := chunk.Eval(nil, []int64{size.N}); steps > 0 || size.Value != nil {
			s.giveSize(0, affinemap.Const(tile), size)
			s.giveSize(1, chunk, size)
		}
		left = rest
	}
	return nil
}
