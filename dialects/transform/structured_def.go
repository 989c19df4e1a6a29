package transform

import (
	"sync"

	"github.com/gomlir/gomlir/mlir"
)

const semiFunction = " attr-dict `:` functional-type($target, $transformed)"

// structuredDefsOf returns the definitions of steps that consume structured ops.
func structuredDefsOf(rows ...row) []*mlir.OpDef {
	for i := range rows {
		rows[i].name, rows[i].consumes = "structured."+rows[i].name, true
	}
	return defsOf(rows...)
}

// replacing is the row of a step that gives one op for each.
func replacing(name, doc string, props ...mlir.Prop) row {
	return row{name: name, doc: doc, example: "%ops : (!op) -> !op", results: "transformed", props: props, format: "$target" + semiFunction}
}

func scalable() mlir.Prop {
	return mlir.Prop{Name: "scalable_sizes", Is: mlir.IntsOf(mlir.I1), Optional: true, Default: "[]"}
}

func mapping() mlir.Prop { return optional("mapping", mlir.AnyArrayAttr) }

// tilingDefs are the steps that cut loops.
var tilingDefs = sync.OnceValue(func() []*mlir.OpDef {
	const fourOps = " : (!op) -> (!op, !op, !op, !op)"
	const reductionDims = "$target (`reduction_dims` `=` $reduction_dims^)? `by` "
	packed := func(name string) mlir.Field { return mlir.Field{Name: name, Is: AnyHandle, Optional: true} }
	return structuredDefsOf(
		row{
			name: "tile_using_for", doc: "cuts loops into tiles, with an scf.for for each size that is not 0.",
			example: "%ops tile_sizes [4, 0, 8] interchange = [2, 0, 1] : (!op) -> (!op, !op, !op)", results: "tiled_linalg_op loops...",
			operands: mlir.Fields{handles("dynamic_sizes")}, props: mlir.Props{dense("static_sizes"), dense("interchange"), scalable()},
			format: "$target `tile_sizes` custom<ScalableList>($dynamic_sizes, $static_sizes, $scalable_sizes) " +
				"(`interchange` `=` $interchange^)?" + functional,
		},
		row{
			name: "tile_using_forall", doc: "cuts parallel loops into tiles of some sizes, or into at most so many, in one scf.forall.",
			example: "%ops num_threads [2, 4] : (!op) -> (!op, !op)", results: "tiled_op forall_op",
			operands: mlir.Fields{handles("num_threads"), handles("tile_sizes"), packed("packed_num_threads"), packed("packed_tile_sizes")},
			props:    mlir.Props{dense("static_num_threads"), dense("static_tile_sizes"), mapping()},
			format: "$target oilist(`num_threads` custom<PackedList>($packed_num_threads, $num_threads, $static_num_threads) | " +
				"`tile_sizes` custom<PackedList>($packed_tile_sizes, $tile_sizes, $static_tile_sizes)) (`(` `mapping` `=` $mapping^ `)`)?" + functional,
		},
		row{
			name: "fuse", doc: "tiles ops, and computes in the loops the tiles of the ops that give their operands.",
			example: "%ops tile_sizes [4, 8] : (!op) -> (!op, !op, !op)", results: "transformed loops...",
			operands: mlir.Fields{handles("tile_sizes"), handles("tile_interchange")},
			props:    mlir.Props{dense("static_tile_sizes"), dense("static_tile_interchange"), flag("apply_cleanup"), flag("use_forall")},
			format: "$target oilist(`tile_sizes` custom<DynamicIndexList>($tile_sizes, $static_tile_sizes) | " +
				"`interchange` custom<DynamicIndexList>($tile_interchange, $static_tile_interchange))" + functional,
		},
		row{
			name: "fuse_into_containing_op", doc: "computes in a loop what that uses of the results of some ops.",
			example: "%ops into %loop : (!op, !op) -> (!op, !op)", results: "fused_op new_containing_op",
			operands: mlir.Fields{{Name: "containing_op", Is: Handle}}, format: "$target `into` $containing_op" + functional,
		},
		row{
			name: "tile_reduction_using_for", doc: "tiles a reduction, with a partial result for each step of a tile.",
			example: "%ops by tile_sizes = [0, 8]" + fourOps, results: "fill_op... split_op combining_op for_op",
			props:  mlir.Props{list("reduction_dims", mlir.Int64), list("tile_sizes", mlir.Int64)},
			format: reductionDims + "`tile_sizes` `=` $tile_sizes" + functional,
		},
		row{
			name: "tile_reduction_using_forall", doc: "tiles a reduction in an scf.forall, with a partial result for each tile.",
			example: "%ops by num_threads = [0, 4]" + fourOps, results: "fill_op... split_op combining_op forall_op",
			props: mlir.Props{
				list("reduction_dims", mlir.Int64), {Name: "num_threads", Is: mlir.I64Array, Default: "[]"},
				{Name: "tile_sizes", Is: mlir.I64Array, Default: "[]"}, mapping(),
			},
			format: reductionDims + "(`num_threads` `=` $num_threads^)? (`tile_sizes` `=` $tile_sizes^)? (`mapping` `=` $mapping^)?" + functional,
		},
		row{
			name: "split_reduction", doc: "makes a reduction one with partial results, and one that combines those.",
			example: "%ops {split_factor = 4}" + fourOps, results: "init_or_alloc_op fill_op split_linalg_op combining_linalg_op",
			format: "$target" + functional,
			props: mlir.Props{
				integer("split_factor", "0"), integer("insert_split_dimension", "0"), flag("inner_parallel"), flag("use_scaling_algorithm"),
				flag("use_alloc"),
			},
		},
		row{
			name: "split", doc: "cuts a loop in two, or with multiway into pieces of several sizes, with an op for each.",
			example: "%ops after 4 {dimension = 0} : !op", results: "split_list",
			operands: mlir.Fields{packed("dynamic_chunk_sizes")},
			props:    mlir.Props{{Name: "dimension", Is: mlir.Int64}, {Name: "static_chunk_sizes", Is: mlir.Int64}, flag("multiway")},
		},
		replacing("scalarize", "tiles each loop of dynamic size by 1."),
	)
})

// sizeDefs are the steps that compute the sizes of tiles.
var sizeDefs = sync.OnceValue(func() []*mlir.OpDef {
	sizes := func(name, doc, results string, props ...mlir.Prop) *mlir.OpDef {
		def := row{
			name: "structured." + name, doc: doc, example: "%ops {dimension = 0, target_size = 8} : (!op) -> !transform.param<i64>",
			results: results, props: append(mlir.Props{{Name: "dimension", Is: mlir.Int64}, {Name: "target_size", Is: mlir.Int64}}, props...),
		}.def()
		var names []string
		for i := range def.Results {
			def.Results[i].Is, names = AnyHandle, append(names, def.Results[i].Name)
		}
		def.Traits = append(def.Traits, mlir.SameTypeOf(names...))
		def.Format = "$target attr-dict `:` functional-type($target, $" + names[0] + ")"
		return def
	}
	return []*mlir.OpDef{
		sizes("multitile_sizes", "gives two sizes of tiles that cover a loop without a remainder, and the step at which the second takes over.",
			"low_size high_size split_point", integer("divisor", "1")),
		sizes("continuous_tile_sizes", "gives a size and falling powers of two that cover a loop, and the steps that each covers.",
			"tile_sizes chunk_sizes"),
	}
})

// layoutDefs are the steps that change how operands lie in memory.
var layoutDefs = sync.OnceValue(func() []*mlir.OpDef {
	values := list("padding_values", mlir.AnyAttr)
	return structuredDefsOf(
		row{
			name: "pad", doc: "pads operands, so that loops of bounded size become static, or their sizes multiples of some numbers.",
			example: "%ops pad_to_multiple_of [8] {padding_dimensions = [0]} : (!op) -> (!op, !op, !op)", results: "padded pad copy",
			operands: mlir.Fields{handles("pad_to_multiple_of")},
			props: mlir.Props{
				values, list("padding_dimensions", mlir.Int64), dense("static_pad_to_multiple_of"), list("nofold_flags", mlir.Int64),
				list("transpose_paddings", mlir.AnyArrayAttr),
				{Name: "copy_back_op", Is: mlir.String, Default: `"bufferization.materialize_in_destination"`}, flag("use_prescribed_tensor_shapes"),
			},
			format: "$target (`pad_to_multiple_of` custom<DynamicIndexList>($pad_to_multiple_of, $static_pad_to_multiple_of)^)? " +
				"(`use_prescribed_tensor_shapes` $use_prescribed_tensor_shapes^)?" + functional,
		},
		row{
			name: "pad_tiling_interface", doc: "pads operands, so that loops have at least some sizes, or multiples of them.",
			example: "%ops to padding_sizes [8, 0] pad_to_multiple_of : (!op) -> (!op, !op)", results: "padded pad",
			operands: mlir.Fields{handles("padding_sizes")}, props: mlir.Props{values, dense("static_padding_sizes"), flag("pad_to_multiple_of")},
			format: "$target `to` (`padding_sizes` custom<DynamicIndexList>($padding_sizes, $static_padding_sizes)^)? " +
				"(`pad_to_multiple_of` $pad_to_multiple_of^)?" + functional,
		},
		row{
			name: "pack", doc: "lays out operands in tiles, and adds a loop within the tiles for each size that is not 0.",
			example: "%ops packed_sizes = [4, 8, 0] : (!op) -> !op", results: "packed_op",
			operands: mlir.Fields{{Name: "packed_sizes", Is: Handle, Variadic: true}},
			props:    mlir.Props{{Name: "static_packed_sizes", Is: mlir.I64Array, Default: "[]"}},
			format:   "$target `packed_sizes` `=` custom<DynamicIndexList>($packed_sizes, $static_packed_sizes)" + functional,
		},
		row{
			name: "pack_transpose", doc: "reorders the dimensions of a packed operand, given its linalg.pack or linalg.unpack.",
			example: "%pack with_compute_op(%user) inner_perm = [1, 0] : (!op, !op) -> (!op, !op, !op)", results: "packed_op pack_op un_pack_op",
			operands: mlir.Fields{{Name: "user", Is: Handle}}, props: mlir.Props{dense("outer_perm"), dense("inner_perm")},
			format: "$target `with_compute_op` `(` $user `)` (`outer_perm` `=` $outer_perm^)? (`inner_perm` `=` $inner_perm^)?" + functional,
		},
		row{
			name: "lower_pack", doc: "turns a linalg.pack into a padding, a reshape and a transposition.",
			results: "pad_op expand_shape_op transpose_op",
			example: `%ops : (!transform.op<"linalg.pack">)
  -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)`,
			props: mlir.Props{boolean("lowerPadLikeWithInsertSlice", "true")}, format: "$target" + functional,
		},
		row{
			name: "lower_unpack", doc: "turns a linalg.unpack into a transposition, a reshape and a slice.",
			results: "empty_op transpose_op collapse_shape_op extract_slice_op",
			example: `%ops : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">,
  !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)`,
			props: mlir.Props{boolean("lowerUnpadLikeWithExtractSlice", "true")}, format: "$target" + functional,
		},
		replacing("promote", "copies the parts of memrefs that an op works on to buffers of their own.",
			list("operands_to_promote", mlir.Int64), list("use_full_tile_buffers", mlir.Bool), flag("use_full_tiles_by_default"),
			flag("use_original_subview_size"), flag("use_alloca"), optional("memory_space", mlir.AnyAttr), mapping(),
			optional("alignment", mlir.Int64)),
	)
})

// formDefs are the steps that turn ops into others that do the same.
var formDefs = sync.OnceValue(func() []*mlir.OpDef {
	interchange := replacing("interchange", "reorders the loops of an op, which becomes a linalg.generic.", dense("iterator_interchange"))
	interchange.example = "%ops iterator_interchange = [1, 0] : (!op) -> !op"
	interchange.format = "$target (`iterator_interchange` `=` $iterator_interchange^)?" + semiFunction
	return structuredDefsOf(
		interchange,
		replacing("generalize", "turns structured ops into linalg.generic."),
		replacing("specialize", "turns a linalg.generic into the named op that does the same."),
		replacing("convert_to_loops", "turns structured ops on memrefs into scf.for, and gives those."),
		replacing("decompose_interface", "turns a linalg.softmax into structured ops, and gives the last."),
		replacing("insert_slice_to_copy", "makes a linalg.copy put the source of an insertion into its slice."),
		replacing("linalg_copy_to_memref", "turns a linalg.copy of memrefs into a memref.copy."),
		row{
			name: "vectorize", doc: "turns structured ops into ops on vectors of the given sizes, or of those of their loops.",
			example: "%ops vector_sizes [4, 8] : !op", operands: mlir.Fields{handles("vector_sizes")},
			props: mlir.Props{
				dense("static_vector_sizes"), flag("vectorize_nd_extract"), flag("assume_dynamic_dims_match_vec_sizes"),
				flag("create_named_contraction"), scalable(),
			},
			format: "$target oilist(`vector_sizes` custom<ScalableList>($vector_sizes, $static_vector_sizes, $scalable_sizes))" + ofTarget +
				" (`,` type($vector_sizes)^)?",
		},
		replacing("vectorize_children_and_apply_patterns", "vectorizes each structured op of static shape in the ops that it can, and tidies up.",
			flag("fold_type_extensions_into_contract"), flag("vectorize_padding"), flag("vectorize_nd_extract"), flag("flatten_1d_depthwise_conv"),
			flag("disable_multi_reduction_to_contract_patterns"), flag("disable_transfer_permutation_map_lowering_patterns")),
	)
})
