package llvm

import "github.com/gomlir/gomlir/mlir"

var (
	weightsProp = mlir.Prop{Name: "branch_weights", Is: mlir.I32Array, Optional: true}
	loopProp    = mlir.Prop{Name: "loop_annotation", Is: LoopAnnotationDef, Optional: true}

	denseInts = mlir.AttrWhere(mlir.AnyDenseAttr, "dense integers", func(a mlir.Attribute) bool {
		return mlir.AnyInteger.Accepts(a.(*mlir.DenseAttr).Shaped().Elem())
	})
)

// The ops that end a block.
var (
	BrDef = &mlir.OpDef{
		Name:       "llvm.br",
		Doc:        "goes to a block.",
		Example:    "llvm.br ^next(%x : i32)",
		Operands:   mlir.Fields{{Name: "destOperands", Is: AnyType, Variadic: true}},
		Props:      mlir.Props{loopProp},
		Successors: mlir.Successors{{Name: "dest", Args: "destOperands"}},
		Traits:     mlir.Traits{mlir.Terminator, mlir.Pure},
		Format:     "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict",
	}
	CondBrDef = &mlir.OpDef{
		Name:    "llvm.cond_br",
		Doc:     "goes to one of two blocks, by a condition.",
		Example: "llvm.cond_br %c weights([9, 1]), ^then(%x : i32), ^else",
		Operands: mlir.Fields{
			{Name: "condition", Is: mlir.I1},
			{Name: "trueDestOperands", Is: AnyType, Variadic: true}, {Name: "falseDestOperands", Is: AnyType, Variadic: true},
		},
		Props:      mlir.Props{weightsProp, loopProp},
		Successors: mlir.Successors{{Name: "trueDest", Args: "trueDestOperands"}, {Name: "falseDest", Args: "falseDestOperands"}},
		Traits:     mlir.Traits{mlir.Terminator, mlir.Pure},
		Format: "$condition (`weights` `(` $branch_weights^ `)`)? `,` " +
			"$trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,` " +
			"$falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict",
	}
	SwitchDef = &mlir.OpDef{
		Name:    "llvm.switch",
		Doc:     "goes to the block of the case that equals an integer, or else to a default block.",
		Example: "llvm.switch %n : i32, ^other [\n  0: ^zero(%x : f32),\n  -1: ^minus\n]",
		Operands: mlir.Fields{
			{Name: "value", Is: mlir.AnySignlessInteger}, {Name: "defaultOperands", Variadic: true},
			{Name: "caseOperands", Variadic: true, Segments: "case_operand_segments"},
		},
		Props: mlir.Props{{Name: "case_values", Is: denseInts, Optional: true}, {Name: "case_operand_segments", Is: mlir.I32Array}, weightsProp},
		Successors: mlir.Successors{
			{Name: "defaultDestination", Args: "defaultOperands"}, {Name: "caseDestinations", Variadic: true, Args: "caseOperands"},
		},
		Traits: mlir.Traits{mlir.Terminator, mlir.Pure},
	}
	IndirectBrDef = &mlir.OpDef{
		Name:       "llvm.indirectbr",
		Doc:        "goes to the block, among those it lists, whose address it is given.",
		Example:    "llvm.indirectbr %address : !llvm.ptr, [\n^first(%x : i32),\n^second\n]",
		Operands:   mlir.Fields{{Name: "addr", Is: PtrDef}, {Name: "succOperands", Variadic: true, Segments: "indbr_operand_segments"}},
		Props:      mlir.Props{{Name: "indbr_operand_segments", Is: mlir.I32Array}},
		Successors: mlir.Successors{{Name: "successors", Variadic: true, Args: "succOperands"}},
		Traits:     mlir.Traits{mlir.Terminator, mlir.Pure},
	}
	ReturnDef = &mlir.OpDef{
		Name:     "llvm.return",
		Doc:      "ends a function or an initializer, with its result if it has one.",
		Example:  "llvm.return %x : i32",
		Operands: mlir.Fields{{Name: "arg", Is: AnyType, Optional: true}},
		Traits:   mlir.Traits{mlir.Terminator, mlir.ReturnLike, mlir.Pure},
		Format:   "attr-dict ($arg^ `:` type($arg))?",
	}
	UnreachableDef = &mlir.OpDef{
		Name:    "llvm.unreachable",
		Doc:     "marks a place that control never gets to.",
		Example: "llvm.unreachable",
		Traits:  mlir.Traits{mlir.Terminator},
		Format:  "attr-dict",
	}
)
