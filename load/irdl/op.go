package irdl

import (
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

// A signature is the trait that checks an op against its irdl.operation. As in upstream, the op has no
// properties: its attributes, and the lengths of its fields, are discardable ones.
type signature struct {
	operands, results, attributes []field
	regions                       []region
}

type field struct {
	named
	constraint *constraint
}

type region struct {
	name   string
	blocks int // or 0 for any number
	// args is nil if they may be any.
	args []*constraint
}

func (l *loader) defineOp(def *mlir.OpDef, op *mlir.Op) {
	s := &signature{operands: l.fields(op, operandsDef), results: l.fields(op, resultsDef), attributes: l.fields(op, attributesDef)}
	for _, r := range l.list(op, regionsDef) {
		s.regions = append(s.regions, l.region(r.name, r.value.Op()))
		def.Regions = append(def.Regions, mlir.RegionField{Name: r.name})
	}
	def.Operands, def.Results, def.Traits = publicFields(s.operands, "operands"), publicFields(s.results, "results"), mlir.Traits{s}
	for _, a := range s.attributes {
		def.Doc += fmt.Sprintf(" Its attribute %s is %s.", a.name, a.constraint.summary)
	}
}

func (l *loader) fields(op *mlir.Op, def *mlir.OpDef) (fields []field) {
	for _, each := range l.list(op, def) {
		fields = append(fields, field{each, l.constraint(each.value)})
	}
	return fields
}

func (l *loader) region(name string, op *mlir.Op) region {
	r := region{name: name}
	if op.Def() != regionDef {
		l.fail(op, "defines no region")
		return r
	}
	r.blocks = int(mlir.IntValue(op.Prop("numberOfBlocks")))
	if op.Prop("constrainedArguments") != nil {
		r.args = []*constraint{}
	}
	for _, v := range op.Operands() {
		r.args = append(r.args, l.constraint(v))
	}
	return r
}

func variable(fields []field) (n int) {
	for _, f := range fields {
		if f.count != single {
			n++
		}
	}
	return n
}

// publicFields returns the fields for the definition, or one for all where it would add a property for their lengths.
func publicFields(fields []field, all string) (public mlir.Fields) {
	if variable(fields) > 1 {
		return mlir.Fields{{Name: all, Variadic: true}}
	}
	for _, f := range fields {
		is := mlir.TypeWhere(f.constraint.summary, func(t mlir.Type) bool { return f.constraint.accepts(t) })
		public = append(public, mlir.Field{Name: f.name, Is: is, Optional: f.count == optional, Variadic: f.count == variadic})
	}
	return public
}

// Verify checks all parts of the op together, as they may share constraints.
func (s *signature) Verify(op *mlir.Op) error {
	var m matcher
	for _, f := range s.attributes {
		a := op.Attr(f.name)
		if a == nil {
			return fmt.Errorf("needs the attribute '%s'", f.name)
		}
		if err := m.check(f.constraint, a); err != nil {
			return fmt.Errorf("attribute '%s' %w", f.name, err)
		}
	}
	if err := checkValues(&m, s.operands, op.Operands(), op, mlir.OperandSegmentSizes); err != nil {
		return err
	}
	if err := checkValues(&m, s.results, op.Results(), op, mlir.ResultSegmentSizes); err != nil {
		return err
	}
	for i, r := range s.regions {
		if err := r.check(&m, op.Region(i)); err != nil {
			return fmt.Errorf("region '%s' %w", r.name, err)
		}
	}
	return nil
}

func checkValues(m *matcher, fields []field, values []*mlir.Value, op *mlir.Op, sizesName string) error {
	var sizes []int64
	if variable(fields) > 1 {
		a := op.Attr(sizesName)
		if a == nil || !mlir.I32Array.AcceptsAttr(a) || len(mlir.IntsValue(a)) != len(fields) {
			return fmt.Errorf("needs the attribute '%s', an array<i32> of %d sizes", sizesName, len(fields))
		}
		sizes = mlir.IntsValue(a)
	}
	for i, f := range fields {
		n := 1
		if sizes != nil {
			n = int(sizes[i])
		} else if f.count != single {
			n = len(values) - (len(fields) - i - 1)
		}
		if n < 0 || n > len(values) || f.count == single && n != 1 || f.count == optional && n > 1 {
			return fmt.Errorf("cannot have %d values for '%s'", n, f.name)
		}
		for _, v := range values[:n] {
			if err := m.check(f.constraint, v.Type()); err != nil {
				return fmt.Errorf("'%s' %w", f.name, err)
			}
		}
		values = values[n:]
	}
	if len(values) > 0 {
		return fmt.Errorf("has %d more values than '%s' says", len(values), sizesName)
	}
	return nil
}

func (r region) check(m *matcher, actual *mlir.Region) error {
	blocks := 0
	for range actual.Blocks() {
		blocks++
	}
	if r.blocks != 0 && blocks != r.blocks {
		return fmt.Errorf("must have %d blocks, not %d", r.blocks, blocks)
	}
	if r.args != nil && len(r.args) != len(actual.Args()) {
		return fmt.Errorf("must have %d arguments, not %d", len(r.args), len(actual.Args()))
	}
	for i, c := range r.args {
		if err := m.check(c, actual.Args()[i].Type()); err != nil {
			return fmt.Errorf("argument #%d %w", i, err)
		}
	}
	return nil
}
