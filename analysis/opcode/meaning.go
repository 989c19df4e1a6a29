package opcode

import (
	"cmp"
	"fmt"

	"github.com/gomlir/gomlir/internal/viewhook"
	"github.com/gomlir/gomlir/mlir"
)

// semantics is what a context knows of the ops of one definition. It has a code, a describe or an expansion.
type semantics struct {
	code      Code
	describe  func(*mlir.Op) Operation
	expansion *expansion

	props props
	// row and shortcuts are those of code.
	row       *row
	shortcuts *shortcuts
	fold      mlir.FoldFunc
}

func (s semantics) boundTo(info *mlir.OpInfo) *semantics {
	s.props, s.row, s.shortcuts, s.fold = propsOf(info, s.code), rows()[s.code], allShortcuts()[s.code], Fold
	if own, ok := mlir.Attached[mlir.FoldFunc](info.Dialect()); ok {
		s.fold = own
	}
	return &s
}

func semanticsOf(op *mlir.Op) *semantics {
	s, _ := op.Info().Semantics().(*semantics)
	return s
}

func (s *semantics) Fold(op *mlir.Op, consts []mlir.Attribute) mlir.FoldResult {
	return s.fold(op, consts)
}

// Semantics makes a code the trait of the ops that compute it. Their predicate, flags and rounding mode are
// those in their properties: see [FlagsOf].
func (code Code) Semantics(info *mlir.OpInfo) mlir.Semantics {
	return semantics{code: code}.boundTo(info)
}

// Verify checks that op has one result and the operands that code takes, and a predicate if it needs one.
func (code Code) Verify(op *mlir.Op) error {
	switch s := semanticsOf(op); {
	case s == nil || s.row == nil:
	case len(op.Operands()) != s.row.arity() || len(op.Results()) != 1:
		return fmt.Errorf("is defined to compute '%s', which has %s and one result", code,
			[...]string{"1 operand", "2 operands", "3 operands"}[s.row.arity()-1])
	case s.props.predicate == nil && (code == ICmp || code == FCmp):
		return fmt.Errorf("is defined to compute '%s', but no property is an enum of its predicates", code)
	}
	return nil
}

// Define says what ops compute from outside their definitions, or where that depends on the op. It serves the ops of
// the view T, or those of the given definitions, for which T may also be *mlir.Op or an interface.
func Define[T any](r *mlir.Registry, describe func(op T) Operation, defs ...*mlir.OpDef) {
	for _, def := range viewhook.Defs[T](defs) {
		mlir.Attach[mlir.Meaning](r, def, described(func(op *mlir.Op) Operation { return describe(viewhook.Of[T](op)) }))
	}
}

type described func(*mlir.Op) Operation

func (d described) Semantics(info *mlir.OpInfo) mlir.Semantics {
	return semantics{describe: d}.boundTo(info)
}

// Of returns what an op computes, or the op that defines a value.
//
// An extension from or to an index is a [Trunc] or a [Bitcast] where the data layout makes it one.
func Of(x mlir.OpLike) Operation {
	op := x.Op()
	if op == nil {
		return Operation{}
	}
	o := Declared(op)
	if o.Code != SExt && o.Code != ZExt || !isIndex(op.Operand(0)) && !isIndex(op.Result(0)) {
		return o
	}
	switch from, to := Width(op.Operand(0)), Width(op.Result(0)); {
	case from > to:
		return Operation{Code: Trunc}
	case from == to:
		return Operation{Code: Bitcast}
	}
	return o
}

// Declared is [Of] for an engine that has its own width of index. Here an extension may also keep or cut its operand.
func Declared(op *mlir.Op) Operation {
	switch s := semanticsOf(op); {
	case s == nil || s.expansion != nil:
		return Operation{}
	case s.describe != nil:
		return s.describe(op)
	default:
		return s.props.read(s.code, op)
	}
}

// CodeOf returns the code among the traits of a definition, or "".
func CodeOf(def *mlir.OpDef) Code { return codeAmong(def.Traits) }

func codeAmong(traits mlir.Traits) (code Code) {
	for _, trait := range traits {
		switch trait := trait.(type) {
		case Code:
			return trait
		case mlir.Traits:
			code = cmp.Or(code, codeAmong(trait))
		}
	}
	return code
}

// KeepsBits reports whether op is an unrealized cast between integers of one width, or between indices and integers of
// theirs, as conversions leave them.
func KeepsBits(op *mlir.Op) bool {
	if op.Def() != mlir.UnrealizedCastDef || len(op.Operands()) != 1 || len(op.Results()) != 1 {
		return false
	}
	index, integer := op.Operand(0), op.Result(0)
	if mlir.AnyInteger.Accepts(index.Type()) && mlir.AnyInteger.Accepts(integer.Type()) {
		return Width(index) == Width(integer)
	}
	if isIndex(integer) {
		index, integer = integer, index
	}
	ctx := op.Context()
	return isIndex(index) && !mlir.AnyMemRef.Accepts(index.Type()) && ctx.WithElem(index.Type(), ctx.IntType(Width(index))) == integer.Type()
}

func isIndex(v *mlir.Value) bool {
	_, ok := mlir.ElemType(v.Type()).(*mlir.IndexType)
	return ok
}

// Width returns the number of bits in v, or in each of its elements. That of an index is what the
// data layout round v says, although a constant of that type always holds 64 bits.
func Width(v *mlir.Value) int {
	elem := mlir.ElemType(v.Type())
	if elem != mlir.Index || v.Block() == nil || v.Block().Parent() == nil {
		return mlir.BitWidth(elem)
	}
	return indexWidthAt(v.Block().Parent())
}

func indexWidthAt(op *mlir.Op) int { return min(mlir.IndexWidthAt(op), mlir.IndexWidth) }
