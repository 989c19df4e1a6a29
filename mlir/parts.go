package mlir

import "slices"

// Parts is what an op is made from.
type Parts struct {
	// Operands lists all operands. OperandGroups is the alternative with one list
	// for each field, from which segment sizes are recorded.
	Operands      []*Value
	OperandGroups [][]*Value
	// Results lists all result types, or is empty to have them inferred.
	// ResultGroups is the alternative with one list for each field; the list of
	// an inferred field may be nil.
	Results      []Type
	ResultGroups [][]Type
	// Props follows the order of [OpInfo.Props], and may be short or hold nils.
	// An unregistered op has one entry: see [Op.OpaqueProps].
	Props      []Attribute
	Attrs      *DictAttr
	Successors []*Block
	// Regions give their blocks to the op's regions. The op gets at least those
	// of its definition, and at least NumRegions in all.
	Regions    []*Region
	NumRegions int
	// Loc overrides the builder's location.
	Loc Location
	// Exact takes Results and Regions as they are, even if the definition wants more.
	Exact bool

	info     *OpInfo
	inferred [1]Type // room for a lone result
	// spareProps, if set, is memory for a full list of properties.
	spareProps *[]Attribute
}

// Context returns the context of the op being made. Like the other methods of
// Parts, it is for an [Option] or an [InferredBy] function to call.
func (p *Parts) Context() *Context { return p.info.ctx }

// Info returns the record of the op being made.
func (p *Parts) Info() *OpInfo { return p.info }

// Prop returns the named property, its default, or nil.
func (p *Parts) Prop(name string) Attribute { return p.propAt(p.info.mustPropIndex(name)) }

func (p *Parts) propAt(i int) Attribute {
	if i < len(p.Props) && p.Props[i] != nil {
		return p.Props[i]
	}
	return p.info.defaults[i]
}

// SetProp sets the named property. It panics if the op has none.
func (p *Parts) SetProp(name string, value Attribute) {
	p.setPropAt(p.info.mustPropIndex(name), value)
}

func (p *Parts) setPropAt(i int, value Attribute) {
	if n := len(p.info.props); len(p.Props) < n {
		room := p.spareProps
		if room == nil {
			room = new([]Attribute)
		}
		*room = append(append(slices.Grow((*room)[:0], n), p.Props...), make([]Attribute, n-len(p.Props))...)
		p.Props = *room
	}
	p.Props[i] = value
}

// SetEnum sets the first property that holds the given enum and need not be
// given. It panics if the op has none.
func (p *Parts) SetEnum(enum *EnumDef, value uint64) {
	for i := range p.info.props {
		if prop := &p.info.props[i]; prop.Kind().Enum == enum && !prop.Required() {
			p.setPropAt(i, p.Context().EnumAttr(prop.Is, value))
			return
		}
	}
	panic("mlir: '" + p.info.name + "' has no optional property for the option " + enum.Text(value))
}

// OperandGroup returns the operands of the definition's field i.
func (p *Parts) OperandGroup(i int) []*Value {
	if p.info.operands.sizesProp >= len(p.Props) {
		return nil
	}
	start, end := p.info.operands.span(i, len(p.Operands), p.Props)
	return p.Operands[start:end:end]
}

// An Option adjusts an op as it is built. A generated enum's values are options
// that set the op's property of that enum.
type Option interface {
	Apply(*Parts)
}

// With is the option that sets the property of that name if the op has one, and
// otherwise a discardable attribute. A nil value does nothing.
func With(name string, value Attribute) Option { return withAttr{name, value} }

type withAttr NamedAttr

func (a withAttr) Apply(p *Parts) {
	if a.Value == nil {
		return
	}
	if i := p.info.PropIndex(a.Name); i >= 0 {
		p.setPropAt(i, a.Value)
	} else {
		p.Attrs = p.Context().DictWith(p.Attrs, a.Name, a.Value)
	}
}

// Apply makes a location the [Option] that gives an op that location.
func (l Location) Apply(p *Parts) { p.Loc = l }

// Flatten returns the operands of a field that has Segments, and that property.
func Flatten(ctx *Context, lists [][]*Value) ([]*Value, Attribute) {
	return slices.Concat(lists...), groupSizes(ctx, lists)
}

func groupSizes[T any](ctx *Context, groups [][]T) Attribute {
	var room [8]int64
	sizes := room[:0]
	for _, group := range groups {
		sizes = append(sizes, int64(len(group)))
	}
	return ctx.IntsAttr(I32, sizes...)
}

// Complete brings parts to the flat form: it joins groups, records their sizes
// and infers missing result types. Building an op does this too, but has no way
// to say why inference failed.
func (info *OpInfo) Complete(p *Parts) error {
	p.info = info
	if info.def == nil {
		return nil
	}
	if p.OperandGroups != nil {
		if i := info.operands.sizesProp; i >= 0 {
			p.setPropAt(i, groupSizes(info.ctx, p.OperandGroups))
		}
		p.Operands, p.OperandGroups = slices.Concat(p.OperandGroups...), nil
	}
	if p.Exact || len(p.Results) > 0 || len(info.def.Results) == 0 {
		return nil
	}
	return info.inferResults(p)
}

// placeholderResults gives an op whose result types cannot be inferred one result
// for each field that needs one, so that building goes on and verifying fails.
func (info *OpInfo) placeholderResults() []Type {
	return slices.Repeat([]Type{None}, info.results.fields()-info.results.variable())
}
