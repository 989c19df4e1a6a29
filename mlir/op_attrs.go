package mlir

// Prop returns the named property, its default if it is absent and has one, or nil.
func (op *Op) Prop(name string) Attribute {
	if op.info.def == nil {
		dict, _ := op.OpaqueProps().(*DictAttr)
		return dict.Get(name)
	}
	if i := op.info.PropIndex(name); i >= 0 {
		return op.PropAt(i)
	}
	return nil
}

// PropAt is [Op.Prop] by position in [OpInfo.Props].
func (op *Op) PropAt(i int) Attribute {
	if a := op.props()[i]; a != nil {
		return a
	}
	return op.info.defaults[i]
}

// Props returns the stored properties of a registered op, in the order of
// [OpInfo.Props] and with nil for absent ones.
func (op *Op) Props() []Attribute {
	if op.info.def == nil {
		return nil
	}
	return op.props()
}

// SetProp sets the named property, or with nil clears it. It panics if the op is
// registered and has no such property.
func (op *Op) SetProp(name string, value Attribute) {
	if op.info.def == nil {
		dict, _ := op.OpaqueProps().(*DictAttr)
		if dict = op.Context().DictWith(dict, name, value); dict.Len() == 0 {
			dict = nil
		}
		op.storeProp(0, OrNil(dict))
		return
	}
	op.SetPropAt(op.info.mustPropIndex(name), value)
}

// SetPropAt is [Op.SetProp] by position in [OpInfo.Props].
func (op *Op) SetPropAt(i int, value Attribute) {
	op.live()
	if value == nil {
		value = op.info.initial[i]
	}
	op.storeProp(i, value)
}

// OpaqueProps returns what stands between the angle brackets of an unregistered
// op, usually a dictionary, or nil.
func (op *Op) OpaqueProps() Attribute {
	if op.info.def != nil {
		return nil
	}
	return op.props()[0]
}

// Attrs returns the op's discardable attributes. The result is nil, which acts
// as an empty dictionary, if there are none.
func (op *Op) Attrs() *DictAttr { return op.attrs }

// SetAttrs replaces the op's discardable attributes.
func (op *Op) SetAttrs(attrs *DictAttr) {
	op.live()
	if attrs.Len() == 0 {
		attrs = nil
	}
	op.attrs = attrs
}

// Attr returns the property or else the discardable attribute of that name, or nil.
func (op *Op) Attr(name string) Attribute {
	if a := op.Prop(name); a != nil {
		return a
	}
	return op.attrs.Get(name)
}

// SetAttr sets the property of that name if the op has one, and otherwise a
// discardable attribute. A nil value removes it.
func (op *Op) SetAttr(name string, value Attribute) {
	if op.info.PropIndex(name) >= 0 || op.info.def == nil && op.Prop(name) != nil {
		op.SetProp(name, value)
		return
	}
	op.SetAttrs(op.Context().DictWith(op.attrs, name, value))
}

// AppendProps appends the stored properties of a registered op to list, sorted by name.
func (op *Op) AppendProps(list []NamedAttr) []NamedAttr {
	for _, i := range op.info.sortedProps {
		if a := op.props()[i]; a != nil {
			list = append(list, NamedAttr{op.info.props[i].Name, a})
		}
	}
	return list
}

// RewriteAttrs passes each property and discardable attribute of the op through f.
func (op *Op) RewriteAttrs(f func(Attribute) Attribute) {
	for i, a := range op.props() {
		if a != nil {
			op.storeProp(i, f(a))
		}
	}
	if op.attrs != nil {
		op.attrs = op.Context().mapChildren(op.attrs, f).(*DictAttr)
	}
}
