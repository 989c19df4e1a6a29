package bytecode

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/internal/plumbing"
	"github.com/gomlir/gomlir/mlir"
)

// NativeProps names the properties that an op's definition in C++ keeps as plain values and not as attributes. Attach it to
// the op with [mlir.Attach]. They may be integers, bare enums, strings or flags.
type NativeProps struct {
	// Names are in the order of the definition in C++.
	Names []string
	// Promises says that the op computes the same without them, as with flags that rule out overflow. Versions before 5
	// then drop them, with a warning, as MLIR cannot read them there. Otherwise those versions hold them as attributes.
	Promises bool
}

// A layout lists positions among an op's properties, in the order in which they are stored.
type layout struct {
	// attrs are sorted by name. Segment sizes are among them before version 6, and come last from then on.
	attrs    []storedProp
	natives  []int
	segments []segmentSizes
	promises bool
	// digest stands for all that reading the properties depends on. It is empty for an op that has none.
	digest string
}

type storedProp struct {
	index                int
	required, isSegments bool
}

type segmentSizes struct{ index, fields int }

func layoutOf(info *mlir.OpInfo) *layout {
	return plumbing.Memo(info, func() *layout {
		native, _ := mlir.Attached[NativeProps](info)
		l, props := &layout{promises: native.Promises}, info.Props()
		for _, name := range native.Names {
			if i := info.PropIndex(name); i >= 0 {
				l.natives = append(l.natives, i)
			}
		}
		for i := range props {
			isSegments := i >= len(info.Def().Props)
			if isSegments && props[i].Name == mlir.OperandSegmentSizes {
				l.segments = append(l.segments, segmentSizes{i, len(info.Def().Operands)})
			} else if isSegments {
				l.segments = append(l.segments, segmentSizes{i, len(info.Def().Results)})
			}
			if !slices.Contains(l.natives, i) {
				l.attrs = append(l.attrs, storedProp{i, props[i].Required(), isSegments})
			}
		}
		slices.SortFunc(l.attrs, func(a, b storedProp) int { return strings.Compare(props[a.index].Name, props[b.index].Name) })
		l.digest = l.digestOf(props)
		return l
	})
}

func (l *layout) digestOf(props []mlir.Prop) string {
	if len(props) == 0 {
		return ""
	}
	var text []byte
	for _, p := range l.attrs {
		text = fmt.Appendf(text, "%s %t,", props[p.index].Name, p.required)
	}
	for _, i := range l.natives {
		text = fmt.Appendf(text, "native %s %t,", props[i].Name, props[i].Optional)
	}
	for _, s := range l.segments {
		text = fmt.Appendf(text, "%d segments,", s.fields)
	}
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE(text)), 36)
}

func (f *file) indexProperties(c cursor) {
	if c.left() > 0 {
		f.properties = listOf(&c, func() cursor { return c.take(c.uint()) })
		c.expectEnd("the properties")
	}
}

// A knownProps is a list of properties as it was last read.
type knownProps struct {
	number uint64
	name   *opName
	props  []mlir.Attribute
	cost   cost
}

// props reads the number of an op's list of properties, and puts them into the parts.
func (d *decoder) props(name *opName) {
	if d.version < propertiesSince {
		d.failf("version %d of the format has no properties", d.version)
	}
	number := d.uint()
	body := element(&d.cursor, d.properties, number, "list of properties")
	if d.recentProps == nil {
		d.recentProps = make([]knownProps, min(len(d.properties), 1<<10))
	}
	known := &d.recentProps[uint32(number)%uint32(len(d.recentProps))]
	if known.name == name && known.number == number {
		d.parts.Props = append(d.parts.Props, known.props...)
	} else {
		outer := d.cost
		d.cost = cost{}
		d.propList(name, *body)
		*known = knownProps{number, name, append(known.props[:0], d.parts.Props...), d.cost}
		d.cost = outer
	}
	d.cost.add(known.cost)
}

func (d *decoder) propList(name *opName, body cursor) {
	outer, info := d.cursor, name.info
	switch {
	case name.layout == nil:
		d.cursor = body
		d.propsFromAttr(info, d.attr())
	case info.Def() == nil:
		d.failf("only the definition of %s can tell what its properties are: %s, or have the file written as text "+
			"or with --emit-bytecode-version=4", quoted(info.Name()), loadIt)
	case name.changed:
		d.failf("%s had other properties when the file was written: read it with that definition, and write it as text "+
			"or with --emit-bytecode-version=4", quoted(info.Name()))
	default:
		d.cursor = body
		d.storedProps(info, name.layout)
	}
	if d.left() > 0 {
		d.failf("%s has more properties than its definition; if it is from another version of MLIR, have the file written "+
			"as text or with --emit-bytecode-version=4", quoted(info.Name()))
	}
	d.cursor = outer
}

// makeProps gives the parts room for all properties of an op.
func (d *decoder) makeProps(info *mlir.OpInfo) []mlir.Attribute {
	if len(d.parts.Props) == 0 {
		d.parts.Props = append(d.parts.Props, make([]mlir.Attribute, len(info.Props()))...)
	}
	return d.parts.Props
}

func (d *decoder) storedProps(info *mlir.OpInfo, l *layout) {
	props := d.makeProps(info)
	for _, p := range l.attrs {
		switch {
		case !p.required:
			props[p.index] = d.optionalAttr()
		case !p.isSegments || d.version < sparseSegmentsSince:
			props[p.index] = d.attr()
		}
	}
	for _, i := range l.natives {
		props[i] = d.native(&info.Props()[i])
	}
	if d.version >= sparseSegmentsSince {
		for _, s := range l.segments {
			props[s.index] = d.segmentSizes(s.fields)
		}
	}
}

// segmentSizes reads a list that is either whole, or only its nonzero entries, each with its position in its low bits.
func (d *decoder) segmentSizes(fields int) mlir.Attribute {
	var room [8]int64
	sizes := append(room[:0], make([]int64, fields)...)
	count, sparse := d.flagged()
	var positionBits uint64
	if sparse && count > 0 {
		positionBits = d.uint()
	}
	for i := range d.fitting(count) {
		position, size := uint64(i), d.uint()
		if sparse {
			position, size = size&(1<<positionBits-1), size>>positionBits
		}
		if position >= uint64(fields) {
			d.missing("group of operands or results", position, fields)
		}
		sizes[position] = int64(size)
	}
	return d.ctx.IntsAttr(mlir.I32, sizes...)
}

// propsFromAttr takes the properties of an op that the file's writer did not know.
func (d *decoder) propsFromAttr(info *mlir.OpInfo, a mlir.Attribute) {
	if info.Def() == nil {
		d.parts.Props = append(d.parts.Props, a)
	} else if rest := d.takeProps(info, as[*mlir.DictAttr](d, a, "a dictionary of properties")); rest.Len() > 0 {
		d.failf("%s has no property %s", quoted(info.Name()), quoted(rest.Entries()[0].Name))
	}
}

type splitKey struct {
	info *mlir.OpInfo
	dict *mlir.DictAttr
}

// A split is a dictionary with the properties of an op taken out of it.
type split struct {
	props []mlir.Attribute // nil if it had none
	rest  *mlir.DictAttr
}

// takeProps moves the entries of dict that are properties to the parts, and returns the others.
func (d *decoder) takeProps(info *mlir.OpInfo, dict *mlir.DictAttr) *mlir.DictAttr {
	s, ok := d.splits[splitKey{info, dict}]
	if !ok {
		if d.splits == nil {
			d.splits = map[splitKey]split{}
		}
		s = splitDict(info, dict)
		d.splits[splitKey{info, dict}] = s
	}
	for i, a := range s.props {
		if a != nil {
			d.makeProps(info)[i] = a
		}
	}
	return s.rest
}

func splitDict(info *mlir.OpInfo, dict *mlir.DictAttr) split {
	props := make([]mlir.Attribute, len(info.Props()))
	var rest []mlir.NamedAttr
	for _, entry := range dict.Entries() {
		if i := info.PropIndex(currentName(entry.Name)); i >= 0 {
			props[i] = entry.Value
		} else {
			rest = append(rest, entry)
		}
	}
	if len(rest) == dict.Len() {
		return split{nil, dict}
	}
	return split{props, info.Context().DictAttr(rest...)}
}

// currentName knows the names that segment sizes had before MLIR 17.
func currentName(prop string) string {
	if kind, ok := strings.CutSuffix(prop, "_segment_sizes"); ok && (kind == "operand" || kind == "result") {
		return kind + "SegmentSizes"
	}
	return prop
}

func (d *decoder) native(p *mlir.Prop) mlir.Attribute {
	if !canBeNative(p) {
		d.failf("%s", unknownNative(p))
	}
	if p.Optional && !d.bool() {
		return nil
	}
	if form := scalarFormOf(p); form != notScalar {
		return d.scalar(p, form)
	}
	return mlir.UnitIf(d.bool())
}

// canBeNative takes a property that is no scalar, and cannot be absent, for a flag.
func canBeNative(p *mlir.Prop) bool {
	return scalarFormOf(p) != notScalar || !p.Optional && !p.Required()
}

func unknownNative(p *mlir.Prop) string {
	return "only C++ knows how the property '" + p.Name + "' is stored"
}

// props returns the number of op's list of properties, if it has one.
func (e *encoder) props(op *mlir.Op, name *namedOp) (number uint64, ok bool) {
	const shortestShared, mostKnown = 2, 1 << 12
	props := op.Props()
	if len(props) < shortestShared {
		if len(props) == 0 && op.OpaqueProps() == nil {
			return 0, false
		}
		return e.propList(op, name.layout), true
	}
	if number, ok = name.lists[&props[0]]; !ok {
		if len(name.lists) == mostKnown {
			clear(name.lists)
		}
		number = e.propList(op, name.layout)
		name.lists[&props[0]] = number
	}
	return number, true
}

func (e *encoder) propList(op *mlir.Op, l *layout) uint64 {
	start := len(e.scratch)
	if a := op.OpaqueProps(); a != nil {
		e.attr(a)
	} else {
		e.storedProps(op, l)
	}
	list := e.scratch[start:]
	number, ok := e.propNumbers[string(list)]
	if !ok {
		number = uint64(len(e.propNumbers))
		e.propNumbers[string(list)] = number
		e.properties = append(appendCount(e.properties, len(list)), list...)
	}
	e.scratch = e.scratch[:start]
	return number
}

func (e *encoder) storedProps(op *mlir.Op, l *layout) {
	props, defs := op.Props(), op.Info().Props()
	for _, p := range l.attrs {
		switch a := props[p.index]; {
		case !p.required:
			e.optionalAttr(a)
		case a == nil:
			e.failf("lacks its property '%s'", defs[p.index].Name)
		case !p.isSegments || e.version < sparseSegmentsSince:
			e.attr(a)
		}
	}
	for _, i := range l.natives {
		e.native(&defs[i], props[i])
	}
	if e.version < sparseSegmentsSince {
		return
	}
	for _, s := range l.segments {
		sizes := mlir.IntsValue(props[s.index])
		if len(sizes) != s.fields {
			e.failf("needs %d numbers in '%s'", s.fields, defs[s.index].Name)
		}
		e.uint(flagged(uint64(len(sizes)), false))
		for _, size := range sizes {
			e.uint(uint64(size))
		}
	}
}

func (e *encoder) native(p *mlir.Prop, a mlir.Attribute) {
	if !canBeNative(p) {
		e.failf("cannot be written: %s", unknownNative(p))
	}
	if p.Optional {
		e.bool(a != nil)
	}
	switch form := scalarFormOf(p); {
	case a == nil && p.Optional:
	case form != notScalar:
		e.scalar(a, form)
	default:
		e.bool(a != nil && a != mlir.Attribute(mlir.False))
	}
}

// allAttrs returns op's attributes together with its properties, for the versions that have none.
func (e *encoder) allAttrs(op *mlir.Op, l *layout) *mlir.DictAttr {
	var room [16]mlir.NamedAttr
	all := op.AppendProps(room[:0])
	if l.promises {
		for _, i := range l.natives {
			name := op.Info().Props()[i].Name
			all = slices.DeleteFunc(all, func(entry mlir.NamedAttr) bool { return entry.Name == name })
			if op.PropAt(i) != op.Info().Default(i) {
				e.warnOfDropping(name)
			}
		}
	}
	if op.OpaqueProps() != nil {
		e.failf("is unregistered and has properties, which bytecode can tell from attributes only from version %d on", propertiesSince)
	}
	if len(all) == 0 {
		return op.Attrs()
	}
	return e.ctx.DictAttr(append(all, op.Attrs().Entries()...)...)
}
