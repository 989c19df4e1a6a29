package transform

import (
	"sync"

	"github.com/gomlir/gomlir/mlir"
)

// passDefs are the steps that work on all that is in an op.
var passDefs = sync.OnceValue(func() []*mlir.OpDef {
	within := func(name, doc string) row {
		return row{name: name, doc: doc, example: "to %ops : !op", format: "`to` $target" + ofTarget}
	}
	patterns := row{
		name: "apply_patterns", doc: "applies the sets of patterns that its region lists, and folds, to what is in the ops.",
		example: "to %ops {\n  transform.apply_patterns.canonicalization\n} : !op", format: "`to` $target $patterns" + ofTarget,
		props: mlir.Props{flag("apply_cse"), integer("max_iterations", "-1"), integer("max_num_rewrites", "-1")},
	}.def()
	patterns.Regions = mlir.Regions{{Name: "patterns", Blocks: mlir.AtMostOneBlock}}
	patterns.Traits = mlir.Traits{mlir.NoTerminator, mlir.GraphRegions}
	return append(defsOf(
		within("apply_cse", "merges equal ops in the ops."),
		within("apply_dce", "erases what is not needed in the ops."),
		within("apply_licm", "moves out of loops what is the same in each round."),
		row{
			name: "apply_registered_pass", doc: "runs a pass of the tool on the ops.", consumes: true, results: "result",
			example:  `"canonicalize" with options = {"top-down" = false} to %ops : (!op) -> !op`,
			operands: mlir.Fields{{Name: "dynamic_options", Is: Param, Variadic: true}},
			props: mlir.Props{
				{Name: "pass_name", Is: mlir.String},
				{Name: "options", Is: mlir.AnyDictAttr, MakeDefault: func(ctx *mlir.Context) mlir.Attribute { return ctx.DictAttr() }},
			},
			format: "$pass_name (`with` `options` `=` custom<PassOptions>($options, $dynamic_options)^)? `to` $target" + functional,
		},
		row{
			name: "bufferization.one_shot_bufferize", doc: "runs the pass one-shot-bufferize on modules or functions.",
			example: "layout{IdentityLayoutMap} %ops {bufferize_function_boundaries = true} : (!op) -> !op", consumes: true, results: "transformed",
			props: mlir.Props{
				optional("function_boundary_type_conversion",
					choice("is the layout of arguments.", "InferLayoutMap", "IdentityLayoutMap", "FullyDynamicLayoutMap")),
				boolean("allow_return_allocs_from_loops", "false"), boolean("allow_unknown_ops", "false"),
				boolean("bufferize_function_boundaries", "false"), boolean("dump_alias_sets", "false"), boolean("test_analysis_only", "false"),
				boolean("print_conflicts", "false"), boolean("check_parallel_regions", "true"),
				{Name: "memcpy_op", Is: mlir.String, Default: `"memref.copy"`},
			},
			format: "(`layout` `{` $function_boundary_type_conversion^ `}`)? $target" + functional,
		},
	), patterns)
})

// ParamOperandDef defines [ParamOperandAttr].
var ParamOperandDef = &mlir.AttrDef{
	Name: "transform.param_operand", Doc: "stands for an operand in the options of a pass.",
	Example: "#transform.param_operand<index = 0 : i64>",
	Params:  mlir.Props{{Name: "index", Is: mlir.AnyIntegerAttr}}, Format: "`<` `index` `=` $index `>`",
}

// patternDefs are the ops that name a set of patterns.
var patternDefs = sync.OnceValue(func() []*mlir.OpDef {
	set := func(name, doc, format string, props ...mlir.Prop) *mlir.OpDef {
		name = "transform.apply_patterns." + name
		return &mlir.OpDef{
			Name: name, Doc: "names the patterns that " + doc, Props: props, Format: format + " attr-dict",
			Example: spelledOut("transform.apply_patterns to %ops {\n  " + name + "\n} : !op"),
		}
	}
	const byStrategy = "(`lowering_strategy` `=` $lowering_strategy^)?"
	strategy := func(fallback string, words ...string) mlir.Prop {
		return mlir.Prop{Name: "lowering_strategy", Is: choice("is a way to lower an op.", words...), Default: fallback}
	}
	rank := integer("max_transfer_rank", "1")
	return []*mlir.OpDef{
		set("canonicalization", "the pass canonicalize applies.", ""),
		set("linalg.tiling_canonicalization", "tidy the ops that tiling makes.", ""),
		set("linalg.erase_unnecessary_inputs", "drop the operands that a linalg.generic does not need.", ""),
		set("tensor.fold_tensor_empty", "make a slice or a reshape of an empty tensor an empty tensor.", "",
			boolean("fold_single_use_only", "false")),
		set("vector.reduction_to_contract", "make sums of products contractions.", ""),
		set("vector.transfer_permutation_patterns", "take transpositions and broadcasts out of transfers.", ""),
		set("vector.lower_contraction", "lower vector.contract. Only with the attribute fma do they fuse products and sums.", byStrategy,
			strategy("outerproduct", "dot", "llvmintr", "outerproduct", "parallelarith")),
		set("vector.lower_multi_reduction", "lower vector.multi_reduction.", byStrategy,
			strategy("innerparallel", "innerparallel", "innerreduction")),
		set("vector.lower_transpose", "lower vector.transpose.",
			"oilist(`lowering_strategy` `=` $lowering_strategy | `avx2_lowering_strategy` `=` $avx2_lowering_strategy)",
			strategy("eltwise", "eltwise", "llvmintr", "shuffle_1d", "shuffle_16x16"), boolean("avx2_lowering_strategy", "false")),
		set("vector.lower_transfer", "make transfers loads and stores.", "(`max_transfer_rank` `=` $max_transfer_rank^)?", rank),
		set("vector.transfer_to_scf", "make transfers loops of smaller ones.",
			"oilist(`max_transfer_rank` `=` $max_transfer_rank | `full_unroll` `=` $full_unroll)", rank, boolean("full_unroll", "false")),
		set("vector.lower_outerproduct", "lower vector.outerproduct.", ""),
		set("vector.lower_broadcast", "lower vector.broadcast.", ""),
		set("vector.lower_shape_cast", "lower vector.shape_cast.", ""),
		set("vector.lower_create_mask", "lower vector.create_mask.", ""),
		set("vector.lower_masks", "build masks row by row.", ""),
		set("vector.lower_masked_transfers", "take ops out of vector.mask.", ""),
	}
})

// loopDefs are the steps for loops.
var loopDefs = sync.OnceValue(func() []*mlir.OpDef {
	toFors := func(name, loop string) row {
		return row{
			name: name, doc: "turns an " + loop + " into a nest of scf.for, and gives a handle for each.", example: "%loop : (!op) -> (!op, !op)",
			consumes: true, results: "loops...", format: "$target" + functional,
		}
	}
	return defsOf(
		row{
			name: "loop.unroll", doc: "repeats the body of an scf.for or affine.for.", example: "%loop {factor = 4} : !op",
			consumes: true, props: mlir.Props{{Name: "factor", Is: positive()}}, format: "$target" + ofTarget,
		},
		row{
			name: "loop.peel", doc: "moves the last round of an scf.for, if its step is partial, or the first, into a loop of its own.",
			example: `%loop : (!transform.op<"scf.for">) -> (!op, !op)`, consumes: true, results: "peeled_loop remainder_loop",
			props:  mlir.Props{boolean("peel_front", "false"), boolean("fail_if_already_divisible", "false")},
			format: "$target" + functional,
		},
		row{
			name: "loop.promote_if_one_iteration", doc: "replaces an scf.for of one round with its body.", example: "%loop : !op",
			consumes: true, format: "$target" + ofTarget,
		},
		toFors("loop.forall_to_for", "scf.forall"),
		toFors("loop.parallel_for_to_nested_fors", "scf.parallel"),
	)
})
