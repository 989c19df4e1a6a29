package alias

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/dataflow"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// searchLimit bounds the values that one search for underlying objects looks at.
const searchLimit = 256

// Underlying returns the values that v may be derived from by views, selects,
// branches and the edges of regions. After 256 steps it stops, and returns the
// values that it has come to. The slice belongs to the Info.
func (in *Info) Underlying(v *mlir.Value) []*mlir.Value {
	return remember(&in.objects, v, func() (objects []*mlir.Value) {
		queue, seen := []*mlir.Value{v}, map[*mlir.Value]bool{v: true}
		for i := 0; i < len(queue); i++ {
			from, derived := origins(queue[i])
			if !derived || i >= searchLimit {
				objects = append(objects, queue[i])
				continue
			}
			for _, each := range from {
				if !seen[each] {
					queue, seen[each] = append(queue, each), true
				}
			}
		}
		return slices.Clip(objects)
	})
}

// origins returns the values that v is directly derived from, if it is.
func origins(v *mlir.Value) (from []*mlir.Value, derived bool) {
	if view, ok := mlir.As[mlir.ViewLike](v); ok && v.Index() == 0 {
		return []*mlir.Value{view.ViewSource()}, true
	}
	if opcode.Of(v).Code == opcode.Select {
		return v.Op().Operands()[1:], true
	}
	sources, derived := dataflow.Sources(v)
	for _, use := range sources {
		from = append(from, use.Value())
	}
	return from, derived
}

func isView(v *mlir.Value) bool { return v.Index() == 0 && mlir.Is[mlir.ViewLike](v) }

func isMerge(v *mlir.Value) bool {
	_, derived := origins(v)
	return derived
}

// Base returns the value from which v lies a constant number of bytes, and that number.
func (in *Info) Base(v *mlir.Value) (base *mlir.Value, offset int64) {
	const farthest = 1 << 48 // keeps sums from overflowing
	for range searchLimit {
		view, ok := mlir.As[OffsetView](v)
		if !ok || !isView(v) {
			break
		}
		step, ok := view.ViewOffset(remember(&in.layouts, v.Region(), func() *mlir.DataLayout { return mlir.DataLayoutOf(v) }))
		if !ok || step > farthest || step < -farthest {
			break
		}
		from, _ := origins(v)
		v, offset = from[0], offset+step
	}
	return v, offset
}

// IsAllocation reports whether v refers to memory that its op has just allocated.
func IsAllocation(v *mlir.Value) bool {
	if v.IsArg() {
		return false
	}
	effects, _ := mlir.AppendEffects(nil, v.Op())
	return slices.ContainsFunc(effects, func(e mlir.Effect) bool { return e.Value == v && e.Kind&mlir.Allocates != 0 })
}

func isParameter(v *mlir.Value) bool {
	return v.IsArg() && v.Block().IsEntry() && mlir.Is[mlir.Function](v.Block().Parent())
}

func isRestricted(v *mlir.Value) bool {
	return isParameter(v) && slices.ContainsFunc(mlir.ArgAttrs(v.Block().Parent(), v.Index()).Entries(), func(attr mlir.NamedAttr) bool {
		prefix, _, _ := strings.Cut(attr.Name, ".")
		dialect := v.Context().Dialect(prefix)
		return dialect != nil && slices.Contains(slices.Collect(mlir.AllAttached[Restrict](dialect)), Restrict(attr.Name))
	})
}

// Captured reports whether the address in v may get anywhere that [Info.Underlying]
// cannot trace it back from: into memory, a call, an integer, or out of the function.
func (in *Info) Captured(v *mlir.Value) bool {
	return remember(&in.captured, v, func() bool {
		queue, seen := []*mlir.Value{v}, map[*mlir.Value]bool{v: true}
		for i := 0; i < len(queue); i++ {
			for use := range queue[i].Uses() {
				derived, captured := follow(use)
				if captured {
					return true
				}
				for _, each := range derived {
					if !seen[each] {
						queue, seen[each] = append(queue, each), true
					}
				}
			}
		}
		return false
	})
}

func follow(use *mlir.Use) (derived []*mlir.Value, captured bool) {
	op := use.User()
	if view, ok := mlir.As[mlir.ViewLike](op); ok && view.ViewSource() == use.Value() || opcode.Of(op).Code == opcode.Select {
		return op.Results()[:1], false
	}
	if targets := dataflow.Targets(use); len(targets) > 0 {
		return targets, slices.ContainsFunc(targets, func(v *mlir.Value) bool { return !isMerge(v) })
	}
	return nil, !borrows(op, use.Index())
}

func borrows(op *mlir.Op, operand int) bool {
	if view, ok := mlir.As[Borrower](op); ok {
		return view.Borrows(operand)
	}
	if def := op.Def(); def != nil {
		for i := range def.Operands {
			if start, end := op.OperandRange(i); start <= operand && operand < end {
				return def.Operands[i].Effects != 0
			}
		}
	}
	return false
}
