package transform

import (
	"sync"

	"github.com/gomlir/gomlir/mlir"
)

const sequenceExample = `transform.named_sequence @same(%ops: !transform.any_op {transform.readonly}) -> !transform.any_op {
  transform.yield %ops : !transform.any_op
}`

var failures = mlir.Prop{Name: "failure_propagation_mode", Is: FailuresDef}

// The ops that give a schedule its structure.
var (
	NamedSequenceDef = mlir.FunctionDef(mlir.OpDef{
		Name: "transform.named_sequence", Doc: "defines steps that run in turn. A schedule starts at the one called @__transform_main.",
		Example: sequenceExample,
	})
	YieldDef = &mlir.OpDef{
		Name: "transform.yield", Doc: "ends a sequence, and gives its results.", Example: sequenceExample,
		Operands: mlir.Fields{{Name: "values", Is: AnyHandle, Variadic: true}},
		Traits:   mlir.Traits{mlir.Terminator},
		Format:   "$values attr-dict (`:` type($values)^)?",
	}
	IncludeDef = &mlir.OpDef{
		Name: "transform.include", Doc: "runs a named sequence.",
		Example:  "%r = transform.include @same failures(propagate) (%ops) : (!transform.any_op) -> !transform.any_op",
		Operands: mlir.Fields{{Name: "args", Is: AnyHandle, Variadic: true}},
		Results:  mlir.Fields{{Name: "outputs", Is: AnyHandle, Variadic: true}},
		Props: mlir.Props{
			{Name: "target", Is: mlir.SymbolRef}, failures,
			{Name: mlir.ArgAttrsProp, Is: mlir.ArrayOf(mlir.AnyDictAttr), Optional: true},
			{Name: mlir.ResultAttrsProp, Is: mlir.ArrayOf(mlir.AnyDictAttr), Optional: true},
		},
		Format: "$target `failures` `(` $failure_propagation_mode `)` `(` $args `)` attr-dict `:` functional-type($args, $outputs)",
	}
	SequenceDef = &mlir.OpDef{
		Name: "transform.sequence", Doc: "runs its steps in turn, and may pass over those that do not apply.",
		Example:  "transform.sequence %ops : !transform.any_op failures(suppress) {\n^bb0(%same: !transform.any_op):\n}",
		Operands: mlir.Fields{{Name: "root", Is: Handle, Optional: true}, {Name: "extra_bindings", Is: AnyHandle, Variadic: true}},
		Results:  mlir.Fields{{Name: "outputs", Is: Handle, Variadic: true}},
		Props:    mlir.Props{failures},
		Regions:  mlir.Regions{{Name: "body", Blocks: mlir.OneBlock}},
		Traits:   mlir.Traits{mlir.ImplicitTerminator{Def: YieldDef}},
		Format: "custom<SequenceOperands>($root, type($root), $extra_bindings, type($extra_bindings)) (`->` type($outputs)^)? " +
			"`failures` `(` $failure_propagation_mode `)` attr-dict-with-keyword regions",
		DefaultDialect: "transform",
	}
	ForeachDef = &mlir.OpDef{
		Name: "transform.foreach", Doc: "runs its steps for each op or parameter of some handles, and joins what they yield.",
		Example:  "transform.foreach %ops : !transform.any_op {\n^bb0(%one: !transform.any_op):\n}",
		Operands: mlir.Fields{{Name: "targets", Is: AnyHandle, Variadic: true}},
		Results:  mlir.Fields{{Name: "outputs", Is: AnyHandle, Variadic: true}},
		Props:    mlir.Props{{Name: "with_zip_shortest", Is: mlir.Unit}},
		Regions:  mlir.Regions{{Name: "body", Blocks: mlir.OneBlock}},
		Traits:   mlir.Traits{mlir.ImplicitTerminator{Def: YieldDef}},
		Format:   "$targets oilist(`with_zip_shortest` $with_zip_shortest) `:` type($targets) (`->` type($outputs)^)? $body attr-dict",
	}
)

// handleDefs are the steps that find ops, or that make handles of others.
var handleDefs = sync.OnceValue(func() []*mlir.OpDef {
	const oneToOne = " : (!op) -> !op"
	return append(defsOf(
		row{
			name: "structured.match", doc: "finds the ops in others, and those themselves, by name, interface, attributes or types.",
			example: `ops{["linalg.matmul"]} in %ops` + oneToOne, results: "found",
			props: mlir.Props{
				optional("ops", mlir.ArrayOf(mlir.String)),
				optional("interface", choice("is a kind of op.", "LinalgOp", "TilingInterface", "LoopLikeInterface")),
				optional("op_attrs", mlir.AnyDictAttr), optional("filter_result_type", mlir.AnyTypeAttr),
				optional("filter_operand_types", mlir.ArrayOf(mlir.AnyTypeAttr)),
			},
			format: "(`ops` `{` $ops^ `}`)? (`interface` `{` $interface^ `}`)? (`attributes` $op_attrs^)? " +
				"(`filter_result_type` `=` $filter_result_type^)? (`filter_operand_types` `=` $filter_operand_types^)? `in` $target" + functional,
		},
		row{
			name: "select", doc: "keeps the ops of one name.", example: `"scf.for" in %ops` + oneToOne, results: "result",
			props: mlir.Props{{Name: "op_name", Is: mlir.String}}, format: "$op_name `in` $target" + functional,
		},
		row{
			name: "get_parent_op", doc: "finds, for each op, one that it is in.", example: `%ops {op_name = "scf.for"}` + oneToOne,
			results: "parent", format: "$target" + functional,
			props: mlir.Props{
				flag("isolated_from_above"), flag("allow_empty_results"), optional("op_name", mlir.String), flag("deduplicate"),
				{Name: "nth_parent", Is: positive(), Default: "1"},
			},
		},
		row{
			name: "get_producer_of_operand", doc: "finds, for each op, the one that gives an operand.", example: "%ops[0]" + oneToOne,
			results: "producer", props: mlir.Props{{Name: "operand_number", Is: mlir.Int64}},
			format: "$target `[` $operand_number `]`" + functional,
		},
		row{
			name: "get_consumers_of_result", doc: "finds, for each op, those that use a result.", example: "%ops[0]" + oneToOne,
			results: "consumers", props: mlir.Props{{Name: "result_number", Is: mlir.Int64}},
			format: "$target `[` $result_number `]`" + functional,
		},
		row{
			name: "cast", doc: "gives a handle another type, which its ops must fit.", example: `%ops : !op to !transform.op<"scf.for">`,
			results: "output", format: "$target" + ofTarget + " `to` type($output)",
		},
	), &mlir.OpDef{
		Name: "transform.merge_handles", Doc: "joins handles.", Example: spelledOut("transform.merge_handles deduplicate %a, %b : !op"),
		Operands: mlir.Fields{handles("handles")}, Results: mlir.Fields{{Name: "result", Is: AnyHandle}},
		Props: mlir.Props{flag("deduplicate")}, Traits: mlir.Traits{mlir.SameTypes},
		Format: "(`deduplicate` $deduplicate^)? $handles attr-dict `:` type($result)",
	}, &mlir.OpDef{
		Name: "transform.split_handle", Doc: "gives a handle for each op or parameter of one.",
		Example:  spelledOut("transform.split_handle %ops : (!op) -> (!op, !op)"),
		Operands: mlir.Fields{{Name: "handle", Is: AnyHandle}}, Results: mlir.Fields{handles("parts")},
		Props: mlir.Props{
			boolean("pass_through_empty_handle", "true"), boolean("fail_on_payload_too_small", "true"), optional("overflow_result", mlir.Int64),
		},
		Format: "$handle" + functional,
	}, &mlir.OpDef{
		Name: "transform.replicate", Doc: "repeats the contents of handles, once for each op of another.",
		Example:  spelledOut("transform.replicate num(%ops) %sizes : !op, !transform.param<i64>"),
		Operands: mlir.Fields{{Name: "pattern", Is: Handle}, handles("handles")}, Results: mlir.Fields{handles("replicated")},
		Traits: mlir.Traits{mlir.InferredBy(func(p *mlir.Parts) ([]mlir.Type, error) { return mlir.TypesOf(p.OperandGroup(1)), nil })},
		Format: "`num` `(` $pattern `)` $handles attr-dict `:` type($pattern) `,` type($handles)",
	}, &mlir.OpDef{
		Name: "transform.num_associations", Doc: "counts what a handle stands for.",
		Example:  spelledOut("transform.num_associations %ops : (!op) -> !transform.param<i64>"),
		Operands: mlir.Fields{{Name: "handle", Is: AnyHandle}}, Results: mlir.Fields{{Name: "num", Is: Param}}, Format: "$handle" + functional,
	}, &mlir.OpDef{
		Name: "transform.param.constant", Doc: "gives a parameter.", Example: "transform.param.constant 4 : i64 -> !transform.param<i64>",
		Results: mlir.Fields{{Name: "param", Is: Param}}, Props: mlir.Props{{Name: "value"}}, Format: "$value attr-dict `->` type($param)",
	})
})

// reportDefs are the steps that show or mark ops.
var reportDefs = sync.OnceValue(func() []*mlir.OpDef {
	return append(defsOf(
		row{
			name: "debug.emit_remark_at", doc: "reports a remark at each op.", example: `%ops, "here" : !op`,
			props: mlir.Props{{Name: "message", Is: mlir.String}}, format: "$target `,` $message" + ofTarget,
		},
		row{
			name: "annotate", doc: "gives ops an attribute, which is a parameter or else a unit.", example: `%ops "hot" : !op`,
			operands: mlir.Fields{{Name: "param", Is: Param, Optional: true}}, props: mlir.Props{{Name: "name", Is: mlir.String}},
			format: "$target $name attr-dict (`=` $param^)? `:` type($target) (`,` type($param)^)?",
		},
		row{name: "verify", doc: "fails unless the ops are valid.", example: "%ops : !op", format: "$target" + ofTarget},
	), &mlir.OpDef{
		Name: "transform.debug.emit_param_as_remark", Doc: "reports parameters in a remark, at some ops or else at itself.",
		Example:  `transform.debug.emit_param_as_remark %count, "found" : !transform.param<i64>`,
		Operands: mlir.Fields{{Name: "param", Is: Param}, {Name: "anchor", Is: Handle, Optional: true}},
		Props:    mlir.Props{optional("message", mlir.String)},
		Format:   "$param (`,` $message^)? (`at` $anchor^)? attr-dict `:` type($param) (`,` type($anchor)^)?",
	}, &mlir.OpDef{
		Name: "transform.print", Doc: "writes ops, or the whole program, to the log.", Example: spelledOut("transform.print %ops : !op"),
		Operands: mlir.Fields{{Name: "target", Is: Handle, Optional: true}},
		Props:    mlir.Props{optional("name", mlir.String), flag("assume_verified"), flag("use_local_scope"), flag("skip_regions")},
		Format:   "$target attr-dict (`:` type($target)^)?",
	})
})
