package checker

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
)

// These ops state a rule's conditions and computed constants, in any context and for integers of any width.
var (
	constantDef = logicOp("constant", "gives a number.", mlir.Props{{Name: "value", Is: mlir.AnyAttr}}, mlir.ConstantLike)
	computeDef  = logicOp("compute", "computes an opcode.",
		mlir.Props{{Name: "code", Is: mlir.AnyAttr}, {Name: "predicate", Is: mlir.AnyAttr}})
	isPoisonDef = logicOp("is_poison", "tells whether a number is poison.", nil)
	elementsDef = logicOp("elements", "gives the elements of a vector or tensor.", nil)
	splatDef    = logicOp("splat", "fills a vector or tensor with a number.", nil)
)

func logicOp(name, doc string, props mlir.Props, traits ...mlir.Trait) *mlir.OpDef {
	return &mlir.OpDef{
		Name: "checker." + name, Doc: doc, Props: props, Traits: append(mlir.Traits{mlir.NoEffects}, traits...),
		Operands: mlir.Fields{{Name: "args", Variadic: true}},
		Results:  mlir.Fields{{Name: "results", Variadic: true}},
	}
}

type constantOp mlir.Op

func (c *constantOp) Op() *mlir.Op                          { return (*mlir.Op)(c) }
func (*constantOp) Def() *mlir.OpDef                        { return constantDef }
func (c *constantOp) Fold([]mlir.Attribute) mlir.FoldResult { return c.Op().Attr("value") }

func attachLogic(r *mlir.Registry) {
	opcode.Define(r, func(op *mlir.Op) opcode.Operation {
		predicate, _ := mlir.ConstInt(op.Attr("predicate"))
		return opcode.Operation{Code: opcode.Code(mlir.StringValue(op.Attr("code"))), Predicate: opcode.Predicate(predicate.Uint64())}
	}, computeDef)

	interp.Define(r, func(c *interp.Compiler, op *mlir.Op) interp.Step {
		return c.Elementwise(op, func(_ *interp.Frame, x []interp.Value) interp.Value { return interp.Bool(x[0].IsPoison()) })
	}, isPoisonDef)
	prove.Define(r, func(e *prove.Encoder, op *mlir.Op) {
		poison := e.Get(op.Operand(0))[0].Poison
		e.Set(op.Result(0), prove.Value{prove.Plain(poison.Ite(e.Terms().Int(1, 1), e.Terms().Int(1, 0)))})
	}, isPoisonDef)

	interp.Define(r, func(c *interp.Compiler, op *mlir.Op) interp.Step {
		shaped, results := c.Slot(op.Operand(0)), c.Slots(op.Results())
		return func(f *interp.Frame) {
			for i, result := range results {
				f.Set(result, f.Get(shaped).Elem(i))
			}
		}
	}, elementsDef)
	prove.Define(r, func(e *prove.Encoder, op *mlir.Op) {
		e.SetAll(op.Results(), slices.Collect(slices.Chunk(e.Get(op.Operand(0)), 1)))
	}, elementsDef)

	interp.Define(r, func(c *interp.Compiler, op *mlir.Op) interp.Step {
		return c.Elementwise(op, func(_ *interp.Frame, x []interp.Value) interp.Value { return x[0] })
	}, splatDef)
	prove.Define(r, func(e *prove.Encoder, op *mlir.Op) {
		e.Set(op.Result(0), slices.Repeat(e.Get(op.Operand(0)), e.Lanes(op.Result(0).Type())))
	}, splatDef)
}

// logic builds those ops for a [rules.Supposition].
type logic struct{}

func build(b *mlir.Builder, def *mlir.OpDef, t mlir.Type, args []*mlir.Value, options ...mlir.Option) *mlir.Value {
	return b.Create(def, mlir.Parts{Operands: args, Results: []mlir.Type{t}}, options...).Result(0)
}

func (logic) Constant(b *mlir.Builder, a mlir.Attribute) *mlir.Value {
	return build(b, constantDef, mlir.TypeOfAttr(a), nil, mlir.With("value", a))
}

func (logic) Compute(b *mlir.Builder, o opcode.Operation, t mlir.Type, args ...*mlir.Value) *mlir.Value {
	code, predicate := b.Context().StringAttr(string(o.Code)), b.Context().IntAttr(mlir.I32, int64(o.Predicate))
	return build(b, computeDef, t, args, mlir.With("code", code), mlir.With("predicate", predicate))
}

func (logic) IsPoison(b *mlir.Builder, scalar *mlir.Value) *mlir.Value {
	return build(b, isPoisonDef, mlir.I1, []*mlir.Value{scalar})
}

func (logic) Elements(b *mlir.Builder, shaped *mlir.Value) []*mlir.Value {
	t := shaped.Type().(mlir.ShapedType)
	results := slices.Repeat([]mlir.Type{t.Elem()}, int(t.NumElements()))
	return b.Create(elementsDef, mlir.Parts{Operands: []*mlir.Value{shaped}, Results: results}).Results()
}

func (logic) Splat(b *mlir.Builder, scalar *mlir.Value, t mlir.Type) *mlir.Value {
	return build(b, splatDef, t, []*mlir.Value{scalar})
}
