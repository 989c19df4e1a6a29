package reduce

import (
	"slices"

	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

// moves are tried in turn after ops have been erased at every depth.
var moves = []move{
	{hasSuccessors, leaveEarly},
	{hasSuccessors, following(0)},
	{hasSuccessors, following(1)},
	unwrapping(0),
	unwrapping(1),
	{hasResults, bypass},
	{hasResults, zero},
	{standsIn, toArguments},
	{isFunction, dropResults},
	{hasRegions, dropArguments},
	{takesAnyOperands, dropOperands},
	{hasAttrs, dropAttrs},
}

func hasSuccessors(op *mlir.Op, _ int) bool { return len(op.Successors()) > 0 }
func hasResults(op *mlir.Op, depth int) bool {
	return len(op.Results()) > 0 && len(op.Regions()) == 0 && depth > 0
}
func standsIn(op *mlir.Op, depth int) bool { return isStandIn(op) && depth > 0 }
func isFunction(op *mlir.Op, _ int) bool   { return mlir.Is[mlir.Function](op) }
func hasRegions(op *mlir.Op, _ int) bool   { return len(op.Regions()) > 0 }
func hasAttrs(op *mlir.Op, _ int) bool     { return op.Attrs() != nil }

func takesAnyOperands(op *mlir.Op, _ int) bool {
	return len(op.Operands()) > 0 && op.Def() == nil && len(op.Successors()) == 0
}

// erasing is the move that erases ops at one depth, and with symbols the ops that refer to them.
// Terminators are listed, but stay, so that the depths below them are reached.
func erasing(depth int) move {
	return move{func(_ *mlir.Op, at int) bool { return at == depth }, func(e *editor, ops []*mlir.Op) {
		ops = slices.DeleteFunc(ops, func(op *mlir.Op) bool { return op.Has(mlir.Terminator) || len(op.Successors()) > 0 })
		gone := map[string]bool{}
		for _, op := range ops {
			if name, ok := mlir.SymbolNameOf(op); ok {
				gone[name] = true
			}
		}
		e.erase(ops, e.anyValue)
		if len(gone) == 0 {
			return
		}
		var symbols mlir.Symbols
		for op := range e.root.Walk() {
			for ref := range mlir.SymbolRefs(op) {
				if gone[ref.Root()] && op != e.root && !mlir.IsSymbol(op) && !op.Has(mlir.Terminator) && symbols.Resolve(op, ref) == nil {
					e.erase([]*mlir.Op{op}, e.anyValue)
					break
				}
			}
		}
	}}
}

// bypass erases ops, and gives their users an operand of theirs instead.
func bypass(e *editor, ops []*mlir.Op) {
	for _, op := range ops {
		e.erase([]*mlir.Op{op}, func(v *mlir.Value) *mlir.Value {
			if i := slices.IndexFunc(op.Operands(), func(w *mlir.Value) bool { return w.Type() == v.Type() && w.Op() != op }); i >= 0 {
				return op.Operand(i)
			}
			return e.anyValue(v)
		})
	}
}

// zero replaces ops by constants, for a test that cannot take stand-ins.
func zero(e *editor, ops []*mlir.Op) {
	ctx := e.root.Context()
	e.erase(ops, func(v *mlir.Value) *mlir.Value {
		var value mlir.Attribute
		switch t := v.Type().(type) {
		case *mlir.IntegerType, *mlir.IndexType:
			value = ctx.IntAttr(t, 0)
		case *mlir.FloatType:
			value = ctx.FloatAttr(t, 0)
		default:
			return e.anyValue(v)
		}
		b := e.b.At(mlir.Before(v))
		if constant := b.Materialize(v.Op().Info(), value, v.Type()); constant != nil {
			return constant
		}
		if constant := b.MaterializeAny(value, v.Type()); constant != nil {
			return constant
		}
		return e.anyValue(v)
	})
}

// toArguments makes stand-ins arguments of their functions.
func toArguments(e *editor, ops []*mlir.Op) {
	for _, op := range ops {
		if fn, ok := mlir.As[mlir.Function](op.Parent()); ok && op.Block().IsEntry() {
			entry := op.Block()
			e.erase([]*mlir.Op{op}, func(v *mlir.Value) *mlir.Value { return entry.AddArg(v.Type(), op.Loc()) })
			fitSignature(fn)
		}
	}
}

// fitSignature gives a function the argument types of its body.
func fitSignature(fn mlir.Function) {
	args, results := fn.Signature()
	if body := fn.Op().Region(0); !mlir.HaveTypes(body.Args(), args) {
		fn.SetSignature(mlir.TypesOf(body.Args()), results)
		fn.Op().SetAttr(mlir.ArgAttrsProp, nil)
	}
}

func dropResults(_ *editor, ops []*mlir.Op) {
	for _, op := range ops {
		fn, _ := mlir.As[mlir.Function](op)
		args, _ := fn.Signature()
		fn.SetSignature(args, nil)
		op.SetAttr(mlir.ResultAttrsProp, nil)
		for b := range op.Region(0).Blocks() {
			if last := b.Last(); last != nil && last.Has(mlir.ReturnLike) {
				last.SetOperands()
			}
		}
	}
}

// dropArguments erases the unused arguments of functions, and of blocks that are no entries.
func dropArguments(_ *editor, ops []*mlir.Op) {
	for _, op := range ops {
		fn, isFunction := mlir.As[mlir.Function](op)
		for _, region := range op.Regions() {
			for b := range region.Blocks() {
				if !b.IsEntry() || isFunction || op.Def() == nil {
					dropUnused(b)
				}
			}
		}
		if isFunction && !op.Region(0).Empty() {
			fitSignature(fn)
		}
	}
}

func dropUnused(b *mlir.Block) {
	unused := lists.Map(b.Args(), (*mlir.Value).Unused)
	for edge := range b.Edges() {
		if passed, ok := edge.Branch().SuccessorArgs(edge.Index()); ok && len(passed) == len(unused) {
			var kept []*mlir.Value
			for i, v := range passed {
				if !unused[i] {
					kept = append(kept, v)
				}
			}
			edge.Branch().SetSuccessorArgs(edge.Index(), kept...)
		}
	}
	b.EraseArgs(func(arg *mlir.Value) bool { return unused[arg.Index()] })
}

func dropOperands(_ *editor, ops []*mlir.Op) {
	for _, op := range ops {
		op.SetOperands()
	}
}

func dropAttrs(_ *editor, ops []*mlir.Op) {
	for _, op := range ops {
		op.SetAttrs(nil)
	}
}
