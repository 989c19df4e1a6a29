package llvm

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

var (
	cconvProp         = mlir.Prop{Name: "CConv", Is: CConvDef, Default: "ccc"}
	memoryEffectsProp = mlir.Prop{Name: "memory_effects", Is: MemoryEffectsDef, Optional: true}

	calleeOperands = mlir.Field{Name: "callee_operands", Is: AnyType, Variadic: true}
	callResult     = mlir.Fields{{Name: "result", Is: AnyType, Optional: true}}
	// calleeProps are the properties that calls and invokes share.
	calleeProps = slices.Concat(mlir.Props{
		{Name: "callee", Is: mlir.FlatSymbolRef, Optional: true},
		{Name: "var_callee_type", Is: mlir.TypeAttrOf(FuncTypeDef), Optional: true},
		cconvProp,
	}, bundleProps, argAttrProps)
)

// The ops that call.
var (
	CallDef = &mlir.OpDef{
		Name: "llvm.call",
		Doc: "calls a function by its name, or else through the pointer that is its first operand. " +
			"A call of a variadic function states that function's type.",
		Example:  `%n = llvm.call tail @printf(%format, %x) vararg(!llvm.func<i32 (ptr, ...)>) ["tag"(%x : f64)] : (!llvm.ptr, f64) -> i32`,
		Operands: mlir.Fields{calleeOperands, bundleOperands},
		Results:  callResult,
		Props: slices.Concat(calleeProps,
			mlir.Props{fastMathProp, {Name: "TailCallKind", Is: TailKindDef, Default: "none"}, memoryEffectsProp},
			unitProps("convergent", "no_unwind", "will_return", "no_inline", "always_inline", "inline_hint"),
			accessMetadataProps),
	}
	CallIntrinsicDef = &mlir.OpDef{
		Name:     "llvm.call_intrinsic",
		Doc:      "calls any intrinsic of LLVM by its name, such as one that has no op.",
		Example:  `%r = llvm.call_intrinsic "llvm.canonicalize.f32"(%x) : (f32) -> f32`,
		Operands: mlir.Fields{{Name: "args", Is: AnyType, Variadic: true}, bundleOperands},
		Results:  callResult,
		Props:    slices.Concat(mlir.Props{{Name: "intrin", Is: mlir.String}, fastMathProp}, bundleProps, argAttrProps),
	}
	InlineAsmDef = &mlir.OpDef{
		Name: "llvm.inline_asm",
		Doc: "runs assembly text, with operands placed as its constraints say. " +
			"It touches memory if it has side effects, a memory operand or clobber, or a pointer.",
		Example:  `%r = llvm.inline_asm has_side_effects "bswap $0", "=r,0" %x : (i32) -> i32`,
		Operands: mlir.Fields{{Name: "args", Is: AnyType, Variadic: true}},
		Results:  mlir.Fields{{Name: "res", Is: AnyType, Optional: true}},
		Props: slices.Concat(mlir.Props{
			{Name: "asm_string", Is: mlir.String}, {Name: "constraints", Is: mlir.String},
			{Name: "tail_call_kind", Is: TailKindDef, Default: "none"},
			{Name: "asm_dialect", Is: AsmDialectDef, Optional: true},
			{Name: "operand_attrs", Is: mlir.AnyArrayAttr, Optional: true},
		}, unitProps("has_side_effects", "is_align_stack")),
		Format: "(`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)? " +
			"(`tail_call_kind` `=` $tail_call_kind^)? (`asm_dialect` `=` $asm_dialect^)? (`operand_attrs` `=` $operand_attrs^)? " +
			"attr-dict $asm_string `,` $constraints operands `:` functional-type(operands, results)",
	}
	CallBrDef = &mlir.OpDef{
		Name: "llvm.callbr",
		Doc: "runs assembly text as llvm.inline_asm does, which then falls through to its first successor or jumps to another. " +
			"It is C's asm goto. Each of the other successors has a constraint \"!i\". MLIR 22 lacks this op.",
		Example: `llvm.callbr has_side_effects "jmp ${1:l}", "r,!i"(%x) to ^next [^taken] : (i32) -> ()`,
		Operands: mlir.Fields{
			{Name: "args", Is: AnyType, Variadic: true}, {Name: "defaultOperands", Is: AnyType, Variadic: true},
			{Name: "indirectOperands", Is: AnyType, Variadic: true, Segments: "indirect_operand_segments"},
		},
		Results: mlir.Fields{{Name: "res", Is: AnyType, Optional: true}},
		Props: slices.Concat(mlir.Props{
			{Name: "asm_string", Is: mlir.String}, {Name: "constraints", Is: mlir.String},
			{Name: "indirect_operand_segments", Is: mlir.I32Array},
			{Name: "asm_dialect", Is: AsmDialectDef, Optional: true},
			{Name: "operand_attrs", Is: mlir.AnyArrayAttr, Optional: true},
			loopProp,
		}, unitProps("has_side_effects", "is_align_stack")),
		Successors: mlir.Successors{
			{Name: "defaultDest", Args: "defaultOperands"}, {Name: "indirectDests", Variadic: true, Args: "indirectOperands"},
		},
		Traits: mlir.Traits{mlir.Terminator},
	}
	VAArgDef = &mlir.OpDef{
		Name:     "llvm.va_arg",
		Doc:      "takes the next value from a list of variadic arguments.",
		Example:  "%x = llvm.va_arg %list : (!llvm.ptr) -> i32",
		Operands: mlir.Fields{{Name: "arg", Is: PtrDef}},
		Results:  anyResult,
		Format:   "$arg attr-dict `:` functional-type($arg, $res)",
	}
)

func unitProps(names ...string) mlir.Props { return optionalProps(mlir.Unit, names...) }

func optionalProps(is mlir.AttrConstraint, names ...string) mlir.Props {
	props := make(mlir.Props, len(names))
	for i, name := range names {
		props[i] = mlir.Prop{Name: name, Is: is, Optional: true}
	}
	return props
}
