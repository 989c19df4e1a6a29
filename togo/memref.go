package togo

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// A MemRef is a memref taken apart: its element at some indices is Data[Offset + indices·Strides].
// Data is a slice that starts where the buffer does, and whose capacity reaches to its end. The rest are indices.
type MemRef struct {
	Data, Offset   Expr
	Sizes, Strides []Expr
}

// numbers returns the offset, sizes and strides of a ranked type, and which of them a value must hold.
func (p *Printer) numbers(t *mlir.MemRefType) (static []int64, held []int) {
	strides, offset, ok := t.Strides()
	if !ok {
		p.Failf("%s has no strides", mlir.Brief(t))
	}
	static = slices.Concat([]int64{offset}, t.Shape(), strides)
	for i, n := range static {
		isImplied := t.IdentityLayout() && (t.Rank() == 1 || i > t.Rank())
		if n == mlir.Dynamic && !isImplied {
			held = append(held, i)
		}
	}
	return static, held
}

// memRefType gives a plain slice where that and the type say all.
func (p *Printer) memRefType(t *mlir.MemRefType) Type {
	if !t.Ranked() {
		return Type{Name: p.Sprintf("%s[%s]", p.Support("Unranked"), t.Elem())}
	}
	if p.Type(mlir.Index).Name != "int" {
		p.Failf("a memref needs an index of 64 bits")
	}
	slice := p.Sprintf("[]%s", t.Elem())
	_, held := p.numbers(t)
	if t.IdentityLayout() && len(held) == 0 {
		return Type{Name: slice}
	}
	rank := t.Rank()
	generic, fields := p.denseStruct(rank), []string{".Offset"}
	if !t.IdentityLayout() {
		generic = p.stridedStruct(rank)
	}
	for i := range 2 * rank {
		fields = append(fields, [...]string{".Sizes[", ".Strides["}[i/rank]+strconv.Itoa(i%rank)+"]")
	}
	name := p.Sprintf("%s[%s]", generic, t.Elem())
	suffixes := []string{""}
	for _, i := range held {
		suffixes = append(suffixes, strings.NewReplacer(".", "", "s[", "", "]", "").Replace(fields[i]))
	}
	return Type{
		Name: name, Suffixes: suffixes, Parts: append([]string{slice}, slices.Repeat([]string{"int"}, len(held))...),
		Join: func(parts []Expr) Expr {
			m := p.MemRefOf(t, parts)
			if t.IdentityLayout() {
				return p.Exprf("%s{%s, [%d]int{%s}}", name, m.Data, rank, m.Sizes)
			}
			return p.Exprf("%s{%s, %s, [%d]int{%s}, [%[4]d]int{%[6]s}}", name, m.Data, m.Offset, rank, m.Sizes, m.Strides)
		},
		Split: func(whole Expr) []Expr {
			parts := []Expr{p.Pure("%s.Data", whole)}
			for _, i := range held {
				parts = append(parts, p.Pure("%s%s", whole, fields[i]))
			}
			return parts
		},
	}
}

func (p *Printer) denseStruct(rank int) string {
	return p.memRefStruct("MemRef"+strconv.Itoa(rank), "in row-major order", p.Sprintf("Sizes [%d]int", rank))
}

func (p *Printer) stridedStruct(rank int) string {
	return p.memRefStruct("Strided"+strconv.Itoa(rank), "from Offset on, at the given strides",
		p.Sprintf("Offset int\nSizes, Strides [%d]int", rank))
}

func (p *Printer) memRefStruct(hint, order, fields string) string {
	return p.once(hint, func() string { return p.exported(p.options.Prefix + hint) }, func(name string) string {
		return p.Sprintf("// A %s is a buffer whose elements are in Data, %s.\ntype %[1]s[T any] struct {\nData []T\n%[3]s\n}",
			name, order, fields)
	})
}

// MemRef takes a ranked memref apart.
func (p *Printer) MemRef(v *mlir.Value) MemRef {
	return p.MemRefOf(mlir.Cast[*mlir.MemRefType](v.Type()), p.Parts(v))
}

// MemRefOf is [Printer.MemRef] for the parts of a value.
func (p *Printer) MemRefOf(t *mlir.MemRefType, parts []Expr) MemRef {
	if !t.Ranked() {
		p.Failf("%s has no rank", mlir.Brief(t))
	}
	static, held := p.numbers(t)
	numbers, rank := make([]Expr, len(static)), t.Rank()
	for i, n := range static {
		numbers[i] = p.Index(n)
	}
	for k, i := range held {
		numbers[i] = parts[1+k]
	}
	m := MemRef{parts[0], numbers[0], numbers[1 : 1+rank : 1+rank], numbers[1+rank:]}
	if t.IdentityLayout() {
		if rank == 1 && !t.Static() {
			m.Sizes[0] = p.Exprf("len(%s)", m.Data)
		}
		m.Strides = p.rowMajor(m.Sizes)
	}
	return m
}

// rowMajor returns the strides of a buffer without gaps.
func (p *Printer) rowMajor(sizes []Expr) []Expr {
	strides := slices.Repeat([]Expr{p.Index(1)}, len(sizes))
	for i := len(sizes) - 2; i >= 0; i-- {
		strides[i] = p.Times(sizes[i+1], strides[i+1])
	}
	return strides
}

// BindMemRef makes m the value of a memref, whose type may know some of m's numbers.
func (p *Printer) BindMemRef(v *mlir.Value, m MemRef) {
	p.Bind(v, p.MemRefParts(mlir.Cast[*mlir.MemRefType](v.Type()), m)...)
}

// MemRefParts returns the parts of m as a value of type t.
func (p *Printer) MemRefParts(t *mlir.MemRefType, m MemRef) []Expr {
	if !t.Ranked() {
		return []Expr{p.Pure("%s", p.UnrankedOf(t.Elem(), m))}
	}
	_, held := p.numbers(t)
	numbers, parts := slices.Concat([]Expr{m.Offset}, m.Sizes, m.Strides), []Expr{m.Data}
	if t.IdentityLayout() && t.Rank() == 1 && !t.Static() && m.Sizes[0].Text != "len("+m.Data.Text+")" {
		parts[0] = p.Pure("%s[:%s]", m.Data, p.Subscript(m.Sizes[0]))
	}
	for _, i := range held {
		parts = append(parts, numbers[i])
	}
	return parts
}

// Unranked returns a memref of any type as an Unranked of the library [Printer.Support].
func (p *Printer) Unranked(v *mlir.Value) Expr {
	t := mlir.Cast[*mlir.MemRefType](v.Type())
	if !t.Ranked() {
		return p.Value(v)
	}
	return p.UnrankedOf(t.Elem(), p.MemRef(v))
}

// UnrankedOf is [Printer.Unranked] for a memref that is taken apart.
func (p *Printer) UnrankedOf(elem mlir.Type, m MemRef) Expr {
	return p.Exprf("%s[%s]{%s, %s, []int{%s}, []int{%s}}", p.Support("Unranked"), elem, m.Data, m.Offset, m.Sizes, m.Strides)
}

// Ranked takes a variable apart that holds an Unranked of a known rank.
func (p *Printer) Ranked(whole Expr, rank int) MemRef {
	m := MemRef{Data: p.Pure("%s.Data", whole), Offset: p.Pure("%s.Offset", whole)}
	for i := range rank {
		m.Sizes, m.Strides = append(m.Sizes, p.Pure("%s.Sizes[%d]", whole, i)), append(m.Strides, p.Pure("%s.Strides[%d]", whole, i))
	}
	return m
}

// NeedPlainMemory fails unless Go lays out the elements of a slice as the data layout does, so that their bytes may be shared.
func (p *Printer) NeedPlainMemory(elem mlir.Type) {
	lanes, width := p.NumParts(elem), 0
	if scalar := scalarOf(elem); isNumber(scalar) || lanes == 1 && p.Type(scalar).Name == p.Support("Pointer") {
		width = p.Width(scalar)
	}
	if !slices.Contains([]int{8, 16, 32, 64}, width) && elem != mlir.I1 || lanes&(lanes-1) != 0 {
		p.Failf("Go does not lay out elements of type %s as others do", mlir.Brief(elem))
	}
}

// Index returns a constant of the type index.
func (p *Printer) Index(n int64) Expr { return p.Int(mlir.Index, n) }

// Subscript returns an index that Go accepts in brackets, which a negative constant is not.
func (p *Printer) Subscript(i Expr) Expr {
	if n, _ := i.Int(); n < 0 {
		return p.Dynamic(i)
	}
	return i
}

// Plus adds indices.
func (p *Printer) Plus(x, y Expr) Expr { return p.Apply(opcode.Add, mlir.Index, x, y) }

// Times multiplies indices.
func (p *Printer) Times(x, y Expr) Expr { return p.Apply(opcode.Mul, mlir.Index, x, y) }

// Position returns where in m.Data the element at some indices is. Those left out at the end are zero.
func (p *Printer) Position(m MemRef, indices []Expr) Expr {
	position := m.Offset
	for i, index := range indices {
		position = p.Plus(position, p.Times(index, m.Strides[i]))
	}
	return position
}

// Element returns the element of a memref at some indices, to read or to assign to. In a loop that stays
// in one row, it is an element of that row, which costs no product and often no check of bounds.
func (p *Printer) Element(memref *mlir.Value, indices []*mlir.Value) Expr {
	if loop := p.fn.loop; loop != nil && p.op.Block() == loop.counter.Block() && slices.Contains(indices, loop.counter) {
		loop.isSubscript = true
	}
	if row, ok := p.row(memref, indices); ok {
		return p.Exprf("%s[%s]", row, p.Subscript(p.Value(indices[len(indices)-1])))
	}
	m := p.MemRef(memref)
	return p.Exprf("%s[%s]", m.Data, p.Subscript(p.Position(m, p.Parts(indices...))))
}

func (p *Printer) row(memref *mlir.Value, indices []*mlir.Value) (row Expr, ok bool) {
	t, last := mlir.Cast[*mlir.MemRefType](memref.Type()), len(indices)-1
	if strides, _, _ := t.Strides(); last < 0 || last == 0 && t.IdentityLayout() && !t.Static() || len(strides) == 0 || strides[last] != 1 {
		return Expr{}, false
	}
	return p.hoist("row", append([]*mlir.Value{memref}, indices[:last]...), func() Expr {
		m := p.MemRef(memref)
		start := p.Position(m, p.Parts(indices[:last]...))
		if start.Text == "0" {
			return p.Exprf("%s[:%s]", m.Data, p.Subscript(m.Sizes[last]))
		}
		return p.Exprf("%s[%s:][:%s]", m.Data, p.Subscript(start), p.Subscript(m.Sizes[last]))
	})
}
