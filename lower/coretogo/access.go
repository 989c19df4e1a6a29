package coretogo

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/togo"
)

func defineAccesses(r *mlir.Registry) {
	togo.Define(r, typeCast)
	togo.Define(r, func(p *togo.Printer, op *vector.LoadOp) {
		access{Printer: p, base: op.Base(), indices: op.Indices()}.read(op.Result(), nil)
	})
	togo.Define(r, func(p *togo.Printer, op *vector.StoreOp) {
		access{Printer: p, base: op.Base(), indices: op.Indices()}.write(op.ValueToStore())
	})
	togo.Define(r, func(p *togo.Printer, op *vector.MaskedLoadOp) { maskedAccess(p, op).read(op.Result(), op.PassThru()) })
	togo.Define(r, func(p *togo.Printer, op *vector.ExpandLoadOp) { maskedAccess(p, op).read(op.Result(), op.PassThru()) })
	togo.Define(r, func(p *togo.Printer, op *vector.MaskedStoreOp) { maskedAccess(p, op).write(op.ValueToStore()) })
	togo.Define(r, func(p *togo.Printer, op *vector.CompressStoreOp) { maskedAccess(p, op).write(op.ValueToStore()) })
	togo.Define(r, func(p *togo.Printer, op *vector.GatherOp) {
		a := access{Printer: p, base: op.Base(), indices: op.Offsets(), mask: p.Parts(op.Mask()), distances: op.Indices()}
		a.under(outerMask(p, op)).read(op.Result(), op.PassThru())
	})
	togo.Define(r, func(p *togo.Printer, op *vector.ScatterOp) {
		access{Printer: p, base: op.Base(), indices: op.Offsets(), mask: p.Parts(op.Mask()), distances: op.Indices()}.write(op.ValueToStore())
	})
	togo.Define(r, func(p *togo.Printer, op *vector.TransferReadOp) {
		transferAccess(p, op).read(op.Vector(), op.Padding())
	})
	togo.Define(r, func(p *togo.Printer, op *vector.TransferWriteOp) { transferAccess(p, op).write(op.ValueToStore()) })
}

func typeCast(p *togo.Printer, op *vector.TypeCastOp) {
	m := p.MemRef(op.Memref())
	p.Let(op.Result(), "%s[%s](%s[%s:])", p.Support("viewAs"), shaped.ElemOf(op.Result()), m.Data, m.Offset)
}

// An access says where the lanes of a vector are in a memref.
type access struct {
	*togo.Printer
	base    *mlir.Value
	indices []*mlir.Value
	// mask, if set, enables lanes. With packed, those lie next to each other.
	mask   []togo.Expr
	packed bool
	// distances, if set, has how many elements after the first each lane is.
	distances *mlir.Value
	// order, if set, maps the memref's dimensions to the vector's. Where inBounds is false, lanes may lie outside.
	order    *mlir.AffineMapAttr
	inBounds []bool
}

type maskedOp interface {
	mlir.View
	Base() *mlir.Value
	Indices() []*mlir.Value
	Mask() *mlir.Value
}

func maskedAccess(p *togo.Printer, op maskedOp) access {
	packed := op.Def() == vector.ExpandLoadDef || op.Def() == vector.CompressStoreDef
	return access{Printer: p, base: op.Base(), indices: op.Indices(), mask: p.Parts(mlir.Maybe(op.Mask())...), packed: packed}
}

func transferAccess(p *togo.Printer, op interface {
	maskedOp
	PermutationMap() *mlir.AffineMapAttr
	InBounds() []bool
},
) access {
	a := maskedAccess(p, op).under(outerMask(p, op))
	a.order, a.inBounds = op.PermutationMap(), op.InBounds()
	return a
}

// under returns the access with one more mask, which may be nil.
func (a access) under(mask []togo.Expr) access {
	for i := range min(len(mask), len(a.mask)) {
		mask[i] = both(a.Printer, mask[i], a.mask[i])
	}
	if mask != nil {
		a.mask = mask
	}
	return a
}

// read gives the lanes that are not enabled those of others, or the one that it is.
func (a access) read(result, others *mlir.Value) {
	t := shaped.ElemOf(a.base)
	n := a.NumParts(t)
	lanes, fallback := a.Zero(result.Type()), a.Parts(mlir.Maybe(others)...)
	a.each(result, func(i int, enabled togo.Expr, element func() togo.Expr) {
		parts := lanes[i*n:][:n]
		if enabled.Text == "true" {
			copy(parts, a.Split(t, a.Pure("%s", element())))
			return
		}
		for k := range parts {
			parts[k] = a.Var("v", fallback[(i*n+k)%len(fallback)])
		}
		a.when(enabled, func() { a.AssignParts(parts, a.Split(t, a.Pure("%s", element()))) })
	})
	a.Bind(result, lanes...)
}

func (a access) write(value *mlir.Value) {
	t, lanes := shaped.ElemOf(a.base), a.Parts(value)
	n := a.NumParts(t)
	a.each(value, func(i int, enabled togo.Expr, element func() togo.Expr) {
		a.when(enabled, func() { a.Linef("%s = %s", element(), a.Join(t, lanes[i*n:][:n])) })
	})
}

func (a access) when(condition togo.Expr, then func()) {
	switch condition.Text {
	case "false":
	case "true":
		then()
	default:
		a.Linef("if %s {", condition)
		then()
		a.Linef("}")
	}
}

// dims returns the memref's dimension for each of a vector's, or -1 where that is broadcast.
func (a access) dims(shape []int64) []int64 {
	dims := make([]int64, len(shape))
	for i := range dims {
		if a.order == nil {
			dims[i] = int64(len(a.indices) - len(shape) + i)
			if dims[i] < 0 && shape[i] > 1 && a.distances == nil {
				a.Failf("its vector has a higher rank than its memref")
			}
		} else if dim, ok := a.order.Map().Results[i].AsDim(); ok {
			dims[i] = int64(dim)
		} else {
			dims[i] = -1
		}
	}
	return dims
}

// each visits each element of the memref that a vector has, with the condition under which it is touched.
func (a access) each(v *mlir.Value, visit func(i int, enabled togo.Expr, element func() togo.Expr)) {
	if !mlir.AnyMemRef.Accepts(a.base.Type()) {
		a.Failf("it works on a tensor")
	}
	shape, inner := shapeOf(a.Printer, v), shaped.ElemOf(a.base)
	if t, ok := inner.(*mlir.VectorType); ok && t.Rank() <= len(shape) && slices.Equal(t.Shape(), shape[len(shape)-t.Rank():]) {
		shape, inner = shape[:len(shape)-t.Rank()], t.Elem()
	}
	if inner != shaped.ElemOf(v) {
		a.Failf("it moves elements that are not those of its memref")
	}
	m, dims, indices := a.MemRef(a.base), a.dims(shape), a.Parts(a.indices...)
	first, count, window, i := a.Position(m, indices), a.Index(0), togo.Expr{}, 0
	for position := range rowmajor.Positions(shape) {
		enabled, distance := a.enabled(m, shape, dims, position), a.Index(0)
		for k, dim := range dims {
			if dim >= 0 {
				distance = a.Plus(distance, a.Times(a.Index(position[k]), m.Strides[dim]))
			}
		}
		switch last := len(shape) - 1; {
		case a.packed:
			distance, count = count, a.Plus(count, a.Convert(opcode.ZExt, enabled, mlir.I1, mlir.Index))
		case a.distances != nil:
			t := shaped.ElemOf(a.distances)
			distance = a.Convert(extension(t), a.Parts(a.distances)[i], t, mlir.Index)
			if len(indices) > 0 {
				distance = a.Times(distance, m.Strides[len(indices)-1])
			}
		case last >= 0 && position[last] == 0 && a.isWholeRow(m, dims):
			// One check of bounds serves the row.
			start := a.Subscript(a.Plus(first, distance))
			window = a.Temp("%s[%s : %s : %[3]s]", m.Data, start, a.Subscript(a.Plus(start, a.Index(shape[last]))))
		}
		visit(i, enabled, func() togo.Expr {
			if window.Text != "" {
				return a.Exprf("%s[%d]", window, position[len(position)-1])
			}
			return a.Exprf("%s[%s]", m.Data, a.Subscript(a.Plus(first, distance)))
		})
		i++
	}
}

// isWholeRow reports whether the lanes along the vector's last dimension are all touched, and next to each other.
func (a access) isWholeRow(m togo.MemRef, dims []int64) bool {
	dim := dims[len(dims)-1]
	return a.mask == nil && !slices.Contains(a.inBounds, false) && dim >= 0 && m.Strides[dim].Text == "1"
}

func (a access) enabled(m togo.MemRef, shape, dims, position []int64) togo.Expr {
	enabled := a.Int(mlir.I1, 1)
	if a.mask != nil {
		// The mask of a transfer is in the order of memory.
		var order []int64
		for k, dim := range dims {
			if dim >= 0 || a.order == nil {
				order = append(order, int64(k))
			}
		}
		slices.SortStableFunc(order, func(j, k int64) int { return int(dims[j] - dims[k]) })
		enabled = a.mask[laneAt(shape, order, position)]
	}
	for k, dim := range dims {
		if a.order != nil && dim >= 0 && !a.inBounds[k] {
			index := a.Plus(a.Value(a.indices[dim]), a.Index(position[k]))
			enabled = both(a.Printer, enabled, a.Compare(opcode.Less, mlir.Index, index, m.Sizes[dim]))
		}
	}
	return enabled
}
