package coretogo

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/togo"
)

// MemRef prints the memref dialect. Buffers are slices, which the garbage collector frees.
var MemRef mlir.Plugin = &mlir.Extension{Dialect: memref.Dialect, Attach: func(r *mlir.Registry) {
	togo.Define(r, allocate, memref.AllocDef, memref.AllocaDef)
	togo.Define(r, realloc)
	togo.Define(r, dealloc)
	togo.Define(r, global)
	togo.Define(r, func(p *togo.Printer, op *memref.GetGlobalOp) { p.Let(op.Result(), "%s", p.Symbol(p.Lookup(op.Name()))) })
	togo.Define(r, func(p *togo.Printer, op *memref.LoadOp) {
		p.Let(op.Result(), "%s", p.Element(op.Memref(), op.Indices()))
	})
	togo.Define(r, func(p *togo.Printer, op *memref.StoreOp) {
		p.Linef("%s = %s", p.Element(op.Memref(), op.Indices()), op.Value())
	})
	togo.Define(r, copyElements)
	togo.Define(r, atomicRMW)
	togo.Define(r, genericAtomicRMW)
	togo.Define(r, inlineRegion, memref.AllocaScopeDef)
	togo.Define(r, func(*togo.Printer, *mlir.Op) {}, memref.PrefetchDef)
	defineViews(r)
}}

// sizesOf returns the sizes of a type, given the dynamic ones.
func sizesOf(p *togo.Printer, t *mlir.MemRefType, dynamic []*mlir.Value) (sizes []togo.Expr) {
	for _, size := range t.Shape() {
		if size == mlir.Dynamic {
			sizes, dynamic = append(sizes, p.Value(dynamic[0])), dynamic[1:]
		} else {
			sizes = append(sizes, p.Index(size))
		}
	}
	return sizes
}

func product(p *togo.Printer, sizes []togo.Expr) togo.Expr {
	n := p.Index(1)
	for _, size := range sizes {
		n = p.Times(n, size)
	}
	return n
}

func allocate(p *togo.Printer, op *mlir.Op) {
	t := shaped.MemRefOf(op.Result(0))
	p.Type(t)
	m := togo.MemRef{Offset: p.Index(0), Sizes: sizesOf(p, t, op.OperandGroup(0))}
	length := product(p, m.Sizes)
	if !t.IdentityLayout() {
		strides, offset, _ := t.Strides()
		if offset < 0 || slices.ContainsFunc(strides, func(n int64) bool { return n < 0 }) {
			p.Failf("its strides or offset are dynamic or negative")
		}
		m.Offset, length = p.Index(offset), p.Index(offset+1)
		for i, stride := range strides {
			m.Strides = append(m.Strides, p.Index(stride))
			last := p.Apply(opcode.SMax, mlir.Index, p.Plus(m.Sizes[i], p.Index(-1)), p.Index(0))
			length = p.Plus(length, p.Times(last, m.Strides[i]))
		}
	}
	m.Data = p.Pure("make([]%s, %s)", t.Elem(), p.Subscript(length))
	if t.IdentityLayout() && t.Rank() == 1 {
		p.Bind(op.Result(0), m.Data)
		return
	}
	p.BindMemRef(op.Result(0), m)
}

func realloc(p *togo.Printer, op *memref.ReallocOp) {
	t := shaped.MemRefOf(op.Result())
	p.Let(op.Result(), "make([]%s, %s)", t.Elem(), p.Subscript(sizesOf(p, t, mlir.Maybe(op.Size()))[0]))
	old := p.MemRef(op.Source())
	p.Linef("copy(%s, %s[:%s])", op.Result(), old.Data, old.Sizes[0])
}

// dealloc has nothing to do, unless the buffer may have been pinned for its address.
func dealloc(p *togo.Printer, op *memref.DeallocOp) {
	if p.ModuleHas(pinsKey{}, pins) {
		p.Linef("%s(%s)", p.Support("unpin"), dataOf(p, op.Memref()))
	}
}

type pinsKey struct{}

// pins reports whether op gives the address of a buffer to more than comparisons.
func pins(op *mlir.Op) bool {
	if op.Def() == mlir.UnrealizedCastDef {
		return slices.ContainsFunc(mlir.TypesOf(op.Operands()), mlir.AnyMemRef.Accepts)
	}
	if op.Def() == memref.ExtractAlignedPointerAsIndexDef {
		for user := range op.Result(0).Users() {
			if opcode.Of(user).Code != opcode.ICmp {
				return true
			}
		}
	}
	return false
}

func dataOf(p *togo.Printer, v *mlir.Value) togo.Expr {
	if shaped.MemRefOf(v).Ranked() {
		return p.Parts(v)[0]
	}
	return p.Exprf("%s.Data", v)
}

func global(p *togo.Printer, op *memref.GlobalOp) {
	t := mlir.Cast[*mlir.MemRefType](op.Type())
	if !t.IdentityLayout() {
		p.Failf("it has a layout")
	}
	name := ""
	if mlir.VisibilityOf(op) != mlir.Public {
		name = p.Symbol(op)
	}
	p.Declare(name, p.Sprintf("%svar %s = %s", p.Describe(op), p.Symbol(op), initialSlice(p, t, op.InitialValue())))
}

func initialSlice(p *togo.Printer, t *mlir.MemRefType, value mlir.Attribute) string {
	elements, ok := value.(mlir.ElementsAttr)
	if !ok || strings.Trim(p.Dense(elements).Bytes(), "\x00") == "" {
		return p.Sprintf("make([]%s, %d)", t.Elem(), t.NumElements())
	}
	dense := p.Dense(elements)
	element := func(i int) togo.Expr { return p.Join(t.Elem(), p.Constant(dense.At(p.Context(), i), t.Elem())) }
	if dense.IsSplat() {
		return p.Sprintf("%s[%s](%d, %s)", p.Support("filled"), t.Elem(), t.NumElements(), element(0))
	}
	const perLine = 8
	var text strings.Builder
	name := p.Type(t.Elem()).Name
	for i := range dense.Len() {
		if i%perLine == 0 {
			text.WriteString("\n")
		}
		literal := element(i).Text
		// A plain number needs no conversion here.
		if inner, ok := strings.CutPrefix(strings.TrimPrefix(literal, name), "("); ok && !strings.Contains(inner, "(") {
			literal = strings.TrimSuffix(inner, ")")
		}
		text.WriteString(literal + ", ")
	}
	return "[]" + name + "{" + text.String() + "\n}"
}

// clearsRow writes a loop that only stores zeros next to each other as a call of clear, and reports whether op is one.
func clearsRow(p *togo.Printer, op *scf.ForOp) bool {
	body := op.Body().Entry()
	store, ok := mlir.As[*memref.StoreOp](body.First())
	if !ok || store.Op().Next() != body.Last() || len(op.Inits()) > 0 || !mlir.IsInt(op.Step(), 1) || op.UnsignedCmp() {
		return false
	}
	indices := store.Indices()
	last := len(indices) - 1
	if last < 0 || slices.Index(indices, op.Counter()) != last || store.Value() == op.Counter() {
		return false
	}
	m := p.MemRef(store.Memref())
	if bits, known := p.Value(store.Value()).Bits(); !known || !bits.IsZero() || m.Strides[last].Text != "1" {
		return false
	}
	p.Linef("if %s {", p.Compare(opcode.Less, mlir.Index, p.Value(op.LowerBound()), p.Value(op.UpperBound())))
	start := p.Position(m, append(p.Parts(indices[:last]...), p.Value(op.LowerBound())))
	count := p.Apply(opcode.Sub, mlir.Index, p.Value(op.UpperBound()), p.Value(op.LowerBound()))
	p.Linef("clear(%s[%s:][:%s])\n}", m.Data, p.Subscript(start), p.Subscript(count))
	return true
}

func copyElements(p *togo.Printer, op *memref.CopyOp) {
	source, target := shaped.MemRefOf(op.Source()), shaped.MemRefOf(op.Target())
	if !source.Ranked() || !target.Ranked() {
		p.Linef("%s(%s, %s)", p.Support("copyBuffer"), p.Unranked(op.Target()), p.Unranked(op.Source()))
		return
	}
	from, to := p.MemRef(op.Source()), p.MemRef(op.Target())
	if source.IdentityLayout() && target.IdentityLayout() {
		n := product(p, from.Sizes)
		p.Linef("copy(%s[:%s], %s[:%[2]s])", to.Data, n, from.Data)
		return
	}
	p.Linef("if %s(%s, %s) {", p.Support("mayOverlap"), to.Data, from.Data)
	p.Linef("%s(%s, %s)", p.Support("copyBuffer"), p.UnrankedOf(target.Elem(), to), p.UnrankedOf(source.Elem(), from))
	p.Linef("} else {")
	copyNest(p, to, from, nil)
	p.Linef("}")
}

func copyNest(p *togo.Printer, to, from togo.MemRef, indices []togo.Expr) {
	dim := len(indices)
	switch {
	case dim == len(from.Sizes):
		p.Linef("%s[%s] = %s[%s]", to.Data, p.Subscript(p.Position(to, indices)), from.Data, p.Subscript(p.Position(from, indices)))
	case dim == len(from.Sizes)-1 && from.Strides[dim].Text == "1" && to.Strides[dim].Text == "1":
		p.Linef("if %s > 0 {", p.Dynamic(from.Sizes[dim]))
		p.Linef("copy(%s[%s:][:%s], %s[%s:][:%[3]s])",
			to.Data, p.Subscript(p.Position(to, indices)), from.Sizes[dim], from.Data, p.Subscript(p.Position(from, indices)))
		p.Linef("}")
	default:
		p.Repeat(from.Sizes[dim], func(i togo.Expr) { copyNest(p, to, from, append(indices, i)) })
	}
}

// atomically gives update the old value of an element and a pointer to it. The bounds are checked before the lock is taken.
func atomically(p *togo.Printer, result, buffer *mlir.Value, indices []*mlir.Value, update func(pointer togo.Expr)) {
	pointer := p.Temp("&%s", p.Element(buffer, indices))
	p.Linef("%s.Lock()", p.Support("atomics"))
	p.Let(result, "*%s", pointer)
	update(pointer)
	p.Linef("%s.Unlock()", p.Support("atomics"))
}

func atomicRMW(p *togo.Printer, op *memref.AtomicRMWOp) {
	atomically(p, op.Result(), op.Memref(), op.Indices(), func(pointer togo.Expr) {
		value := p.Value(op.Value())
		if code := op.Kind().Code(); code != "" {
			value = p.Apply(code, op.Value().Type(), p.Value(op.Result()), value)
		}
		p.Linef("*%s = %s", pointer, value)
	})
}

func genericAtomicRMW(p *togo.Printer, op *memref.GenericAtomicRMWOp) {
	atomically(p, op.Result(), op.Memref(), op.Indices(), func(pointer togo.Expr) {
		p.Bind(op.Body().Args()[0], p.Parts(op.Result())...)
		p.Region(op.Body(), func(yield *mlir.Op) { p.Linef("*%s = %s", pointer, yield.Operand(0)) })
	})
}
