package opcode

import (
	"fmt"
	"sync"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/constfold"
)

// A Vocabulary builds operations as the ops of some dialects, which is the inverse of [Of].
type Vocabulary struct {
	dialects []*mlir.Dialect
	defs     func() map[Code][]*mlir.OpDef
}

// In returns the vocabulary of the ops that have a code among their traits. The first dialect makes the constants.
func In(dialects ...*mlir.Dialect) *Vocabulary {
	return &Vocabulary{dialects, sync.OnceValue(func() map[Code][]*mlir.OpDef {
		defs := map[Code][]*mlir.OpDef{}
		for _, dialect := range dialects {
			for entry := range dialect.Defs.AllOps() {
				if code := CodeOf(entry.Def); code != "" {
					defs[code] = append(defs[code], entry.Def)
				}
			}
		}
		return defs
	})}
}

// Def returns the op that computes a code for a result and a first operand of the given types, or nil.
func (v *Vocabulary) Def(code Code, result, first mlir.Type) *mlir.OpDef {
	if code == Trunc && (mlir.ElemType(result) == mlir.Index || mlir.ElemType(first) == mlir.Index) {
		code = ZExt
	}
	defs := v.defs()[code]
	if len(defs) == 0 {
		return nil
	}
	allows := func(field mlir.Field, t mlir.Type) bool { return field.Is == nil || field.Is.Accepts(t) }
	for _, def := range defs[:len(defs)-1] {
		if allows(def.Results[0], result) && allows(def.Operands[0], first) {
			return def
		}
	}
	return defs[len(defs)-1]
}

// Build builds an operation with a result of type t. It returns nil, and builds nothing, if no op computes its code.
func (v *Vocabulary) Build(b mlir.Creator, o Operation, t mlir.Type, args ...*mlir.Value) *mlir.Value {
	def := v.Def(o.Code, t, args[0].Type())
	if def == nil {
		return nil
	}
	return b.Create(def, mlir.Parts{Operands: args, Results: []mlir.Type{t}}, o).Result(0)
}

// Expand builds the [Formula] of op, and returns its results. After an error it has built nothing.
func (v *Vocabulary) Expand(b *mlir.Builder, op *mlir.Op) ([]*mlir.Value, error) {
	formula, err := Expand(op, mlir.Index)
	if err != nil {
		return nil, err
	}
	ctx := b.Context()
	shaped := func(t *Term) mlir.Type { return ctx.WithElem(op.Result(0).Type(), t.Type) }
	for _, t := range formula.Steps {
		switch {
		case t.Constant != nil && constfold.Splat(ctx, shaped(t), t.Constant) == nil:
			return nil, fmt.Errorf("its expansion needs a constant of type %s", mlir.Brief(shaped(t)))
		case t.Constant == nil && v.Def(t.Operation.Code, shaped(t), shaped(t.Args[0])) == nil:
			return nil, fmt.Errorf("its expansion needs an op that computes '%s'", t.Operation.Code)
		}
	}
	return Run(formula, op.Operands(), func(t *Term, args []*mlir.Value) *mlir.Value {
		if t.Constant != nil {
			return v.dialects[0].Materialize(b, constfold.Splat(ctx, shaped(t), t.Constant), shaped(t)).Result(0)
		}
		return v.Build(b, t.Operation, shaped(t), args...)
	}), nil
}
