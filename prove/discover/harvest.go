package discover

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// An expression is a term that a module has in some places.
type expression struct {
	*term
	count int
	first mlir.Location
}

// A harvest collects the expressions of a module.
type harvest struct {
	operators mlir.Table[*mlir.Op, *operator]
	// infos has the ops that compute integers, as they first come.
	infos  []*mlir.OpInfo
	list   []*expression
	byText map[string]*expression
}

// harvestOf returns the most frequent first, and of those the smallest. One with flags also counts as the same without.
func harvestOf(root *mlir.Op, size int) *harvest {
	h := &harvest{byText: map[string]*expression{}}
	for op := range root.Walk() {
		o := operatorOf(op)
		h.operators.Set(op, o)
		if o != nil && !slices.Contains(h.infos, op.Info()) {
			h.infos = append(h.infos, op.Info())
		}
	}
	for op := range root.Walk() {
		if h.operators.Get(op) == nil {
			continue
		}
		for _, cut := range h.cuts(op, size) {
			t := h.termOf(op.Result(0), cut, map[*mlir.Value]*term{})
			if t.variables == 0 || t.variables>>len(variableNames) != 0 {
				continue
			}
			plain := t.withoutFlags()
			h.add(plain, op)
			if plain.String() != t.String() {
				h.add(t, op)
			}
		}
	}
	slices.SortStableFunc(h.list, func(a, b *expression) int { return cmp.Or(cmp.Compare(b.count, a.count), cmp.Compare(a.size, b.size)) })
	return h
}

func (h *harvest) add(t *term, at *mlir.Op) {
	text := t.String()
	if h.byText[text] == nil {
		h.byText[text] = &expression{term: t, first: at.Loc()}
		h.list = append(h.list, h.byText[text])
	}
	h.byText[text].count++
}

// cuts returns the sets of up to size ops that end in op, and in which each other op is used only once. A rule erases all of one.
func (h *harvest) cuts(op *mlir.Op, size int) [][]*mlir.Op {
	cuts := [][]*mlir.Op{{op}}
	for _, v := range op.Operands() {
		if size == 1 || v.Op() == nil || v.Op() == op || h.operators.Get(v.Op()) == nil || v.OnlyUse() == nil {
			continue
		}
		below := h.cuts(v.Op(), size-1)
		for _, cut := range cuts {
			for _, more := range below {
				if len(cut)+len(more) <= size && !slices.Contains(more, op) {
					cuts = append(cuts, slices.Concat(cut, more))
				}
			}
		}
	}
	return cuts
}

func (h *harvest) termOf(v *mlir.Value, cut []*mlir.Op, variables map[*mlir.Value]*term) *term {
	if i := slices.Index(cut, v.Op()); i >= 0 {
		cut = slices.Delete(slices.Clone(cut), i, i+1)
		var args []*term
		for _, operand := range v.Op().Operands() {
			args = append(args, h.termOf(operand, cut, variables))
		}
		return apply(h.operators.Get(v.Op()), args...)
	}
	if n, ok := mlir.ConstInt(v); ok {
		return constantOf(v.Type(), n.Uint64())
	}
	if variables[v] == nil {
		variables[v] = &term{typ: v.Type(), variables: 1 << len(variables)}
	}
	return variables[v]
}
