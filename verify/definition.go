package verify

import (
	"fmt"
	"hash/maphash"

	"github.com/gomlir/gomlir/mlir"
)

// fit checks op, whose properties fit, against its definition. After that its accessors are safe to call.
func (p *plan) fit(op *mlir.Op) error {
	if err := p.operands.fit(op, op.Operands()); err != nil {
		return err
	}
	if err := p.results.fit(op, op.Results()); err != nil {
		return err
	}
	if len(op.Regions()) == 0 && len(op.Successors()) == 0 && len(p.def.Regions) == 0 && len(p.def.Successors) == 0 {
		return nil
	}
	successors := p.def.Successors
	if err := fitCount("successor", len(op.Successors()), len(successors), len(successors) > 0 &&
		successors[len(successors)-1].Variadic); err != nil {
		return err
	}
	if err := p.fitSuccessorLists(op); err != nil {
		return err
	}
	return fitRegions(op.Regions(), p.def.Regions)
}

var propsSeed = maphash.MakeSeed()

func (w *walker) fitProps(op *mlir.Op, p *plan) error {
	props, values := op.Info().Props(), op.Props()
	var passed **mlir.Attribute
	if len(values) > 1 { // like ops share such a list
		passed = &w.fitting[maphash.Comparable(propsSeed, &values[0])%uint64(len(w.fitting))]
		if *passed == &values[0] {
			return nil
		}
	}
	for i, a := range values {
		if a == nil && !p.required[i] {
			continue
		}
		switch prop := &props[i]; {
		case a == nil:
			return fmt.Errorf("needs the property '%s'", prop.Name)
		case prop.Is != nil && !prop.Is.AcceptsAttr(a):
			return fmt.Errorf("property '%s' must be %s, not %s", prop.Name, prop.Is.Describe(), mlir.Brief(a))
		}
	}
	if passed != nil {
		*passed = &values[0]
	}
	return nil
}

func fitCount(noun string, got, fields int, variadic bool) error {
	switch {
	case variadic && got < fields-1:
		return fmt.Errorf("needs at least %s, not %d", count(fields-1, noun), got)
	case !variadic && got != fields:
		return fmt.Errorf("needs %s, not %d", count(fields, noun), got)
	}
	return nil
}

func (p *fieldPlan) fit(op *mlir.Op, values []*mlir.Value) error {
	var sizes []int64
	each := 0
	switch fixed := len(p.fields) - p.variable; {
	case p.sizes >= 0:
		sizes = mlir.IntsValue(op.PropAt(p.sizes))
		if err := p.fitSizes(op.Info().Props()[p.sizes].Name, sizes, len(values)); err != nil {
			return err
		}
	case p.variable == 0 && len(values) != fixed:
		return fitCount(p.noun, len(values), fixed, false)
	case p.variable == 0:
	case len(values) < fixed:
		return fitCount(p.noun, len(values), fixed+1, true)
	case (len(values)-fixed)%p.variable != 0:
		return fmt.Errorf("cannot share %s equally among %d lists", count(len(values)-fixed, p.noun), p.variable)
	default:
		each = (len(values) - fixed) / p.variable
	}
	start := 0
	for i := range p.fields {
		f, n := &p.fields[i], 1
		if sizes != nil {
			n = int(sizes[i])
		} else if f.Variable() {
			n = each
		}
		if n != 1 || f.Segments != "" {
			if err := p.fitLength(op, f, n); err != nil {
				return err
			}
		}
		for j := start; f.Is != nil && j < start+n; j++ {
			if t := values[j].Type(); !f.Is.Accepts(t) {
				return fmt.Errorf("%s #%d ('%s') must be %s, not %s", p.noun, j, f.Name, f.Is.Describe(), mlir.Brief(t))
			}
		}
		start += n
	}
	return nil
}

func (p *fieldPlan) fitSizes(prop string, sizes []int64, values int) error {
	if len(sizes) != len(p.fields) {
		return fmt.Errorf("property '%s' must have %s, not %d", prop, count(len(p.fields), "element"), len(sizes))
	}
	return p.fitSum(prop, sizes, values)
}

func (p *fieldPlan) fitSum(prop string, sizes []int64, values int) error {
	var sum int64
	for _, size := range sizes {
		if size < 0 {
			return fmt.Errorf("property '%s' has the negative size %d", prop, size)
		}
		sum += size
	}
	if sum != int64(values) {
		return fmt.Errorf("property '%s' adds up to %d, but must cover %s", prop, sum, count(values, p.noun))
	}
	return nil
}

func (p *fieldPlan) fitLength(op *mlir.Op, f *mlir.Field, n int) error {
	switch {
	case f.Segments != "":
		return p.fitSum(f.Segments, mlir.IntsValue(op.Prop(f.Segments)), n)
	case f.Optional && n > 1:
		return fmt.Errorf("takes at most one %s for '%s', not %d", p.noun, f.Name, n)
	case !f.Variable():
		return fmt.Errorf("needs one %s for '%s', not %d", p.noun, f.Name, n)
	}
	return nil
}

// fitSuccessorLists checks that a variadic successor has a list of operands for each block.
func (p *plan) fitSuccessorLists(op *mlir.Op) error {
	last := len(p.def.Successors) - 1
	if last < 0 || !p.def.Successors[last].Variadic {
		return nil
	}
	for i := range p.def.Operands {
		if f := &p.def.Operands[i]; f.Name == p.def.Successors[last].Args && f.Segments != "" {
			if lists, blocks := len(mlir.IntsValue(op.Prop(f.Segments))), len(op.Successors())-last; lists != blocks {
				return fmt.Errorf("property '%s' must have an element for each of %s, not %d", f.Segments, count(blocks, "successor"), lists)
			}
		}
	}
	return nil
}

func fitRegions(regions []*mlir.Region, fields mlir.Regions) error {
	if err := fitCount("region", len(regions), len(fields), len(fields) > 0 && fields[len(fields)-1].Variadic); err != nil {
		return err
	}
	for i, r := range regions {
		f, want := fields[min(i, len(fields)-1)], ""
		switch {
		case f.Blocks == mlir.OneBlock && !r.HasOneBlock():
			want = "exactly"
		case f.Blocks == mlir.AtMostOneBlock && !r.Empty() && !r.HasOneBlock():
			want = "at most"
		case f.Blocks == mlir.AtLeastOneBlock && r.Empty():
			want = "at least"
		default:
			continue
		}
		return fmt.Errorf("region #%d ('%s') must have %s one block", i, f.Name, want)
	}
	return nil
}
