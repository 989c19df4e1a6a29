package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/enzyme/tape"
	"github.com/gomlir/gomlir/dialects/golang"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/cse"
)

// Simplify turns into values the variables of a function that are only read and written, field by field, and tidies it.
func Simplify(fn *mlir.Op) error {
	// A variable may hold the address of another, which is free once the first is gone.
	for again := true; again; {
		if err := tape.Promote(fn); err != nil {
			return err
		}
		if err := autodiff.Canonicalize(fn); err != nil {
			return err
		}
		again = dropIdleArgs(fn)
		for _, variable := range slices.Collect(mlir.All[*golang.NewOp](fn)) {
			again = split(variable) || again
		}
	}
	if err := pass.Apply(fn, cse.Pass); err != nil {
		return err
	}
	return autodiff.Canonicalize(fn)
}

// dropIdleArgs replaces the arguments of blocks that a loop only hands back to itself, and reports whether there were any.
func dropIdleArgs(fn *mlir.Op) (dropped bool) {
	for block := range fn.Region(0).Blocks() {
		for i, arg := range block.Args() {
			var sources []*mlir.Value
			for edge := range block.Edges() {
				if passed, _ := edge.Branch().SuccessorArgs(edge.Index()); passed[i] != arg && !slices.Contains(sources, passed[i]) {
					sources = append(sources, passed[i])
				}
			}
			if len(sources) == 1 && !arg.Unused() {
				arg.ReplaceUses(sources[0])
				dropped = true
			}
		}
	}
	return dropped
}

// An access is a load or a store, some bytes into a variable.
type access struct {
	op     *mlir.Op
	offset int64
}

// accessesOf lists all that is done with a pointer. It reports false if that is more than loads and stores at known offsets.
func accessesOf(pointer *mlir.Value, offset int64, list *[]access) bool {
	for use := range pointer.Uses() {
		step, known := int64(0), use.Index() == 0
		switch user := use.User().View().(type) {
		case *golang.LoadOp, *golang.StoreOp:
			if !known || guardOf(use.User()) != nil {
				return false
			}
			*list = append(*list, access{use.User(), offset})
			continue
		case *golang.FieldOp:
			step = user.Offset()
		case *golang.IndexOp:
			position, constant := mlir.ConstInt(user.Position())
			known = constant && position.Int64() >= 0 && position.Int64() < golang.ArrayLength(pointer.Type())
			if known {
				step = position.Int64() * user.Stride()
			}
		case *golang.ViewOp:
			known = known && user.Stride() == 0
		default:
			return false
		}
		if !known || !accessesOf(use.User().Result(0), offset+step, list) {
			return false
		}
	}
	return true
}

// split gives each part of a variable a cell of its own if it can, and reports whether it did.
func split(variable *golang.NewOp) bool {
	var accesses []access
	if !accessesOf(variable.Result(), 0, &accesses) || len(accesses) == 0 {
		return false
	}
	b := mlir.NewBuilder(variable.Op().Context())
	cells := map[int64]*mlir.Value{}
	for _, each := range accesses {
		value := mlir.First(each.op.Results())
		if value == nil {
			value = each.op.Operand(1)
		}
		if cells[each.offset] == nil {
			b.Point, b.Loc = mlir.AtStart(variable.Op().ParentRegion().Entry()), variable.Op().Loc()
			cells[each.offset] = enzyme.Init(b, enzyme.NewGradientType(b.Context(), value.Type()))
			b.Point = mlir.Before(variable)
			enzyme.Set(b, cells[each.offset], Zero(b, value.Type()))
		}
		b.Point, b.Loc = mlir.Before(each.op), each.op.Loc()
		if len(each.op.Results()) == 0 {
			enzyme.Set(b, cells[each.offset], value)
		} else {
			value.ReplaceUses(enzyme.Get(b, cells[each.offset]))
		}
		each.op.Erase()
	}
	return true
}

// Zero builds the zero value of a number, or of a type of the dialect go.
func Zero(b *mlir.Builder, t mlir.Type) *mlir.Value {
	switch t.(type) {
	case *mlir.FloatType:
		return arith.ConstantFloat(b, t, 0)
	case *mlir.IntegerType:
		return arith.ConstantInt(b, t, 0)
	}
	return golang.Zero(b, t)
}
