package bytecode

import (
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// A table is a file's attributes, or its types.
type table struct {
	// A slot is a position in entries. Most attributes are places in a source file, which take no memory once they
	// are read; these have no entry, and their slot is the complement of the offset after their code.
	slots   []int
	entries []entry
	end     int // of the section
	isTypes bool
}

type entry struct {
	value      mlir.Attribute
	cost       cost
	start, end int
	dialect    *string
	// encoded tells a dialect's own encoding from text.
	encoded, started bool
}

// readTables reads all attributes and types, so that goroutines can then share them.
func (d *decoder) readTables(sizes, data cursor) {
	numAttrs, numTypes := sizes.count(), sizes.count()
	d.types.isTypes = true
	d.index(&d.attrs, numAttrs, &sizes, &data)
	d.index(&d.types, numTypes, &sizes, &data)
	sizes.expectEnd("the sizes of the attributes")
	for _, t := range []*table{&d.types, &d.attrs} {
		for i := range t.entries {
			if e := &t.entries[i]; e.value == nil {
				d.decode(t, e)
			}
		}
	}
}

func (f *file) index(t *table, count int, sizes, data *cursor) {
	t.slots, t.end = make([]int, 0, count), data.end
	for len(t.slots) < count {
		dialect, n := f.dialect(sizes), sizes.count()
		if n > count-len(t.slots) {
			sizes.failf("there are more attributes or types than the %d announced", count)
		}
		mayBePosition := !t.isTypes && *dialect == mlir.Builtin.Name
		for range n {
			size, encoded := sizes.flagged()
			if size == 0 {
				sizes.failf("an attribute or type has no bytes")
			}
			body := data.take(size)
			if mayBePosition && encoded && f.data[body.at] == positionCode<<1|1 {
				t.slots = append(t.slots, ^(body.at + 1))
				continue
			}
			t.slots = append(t.slots, len(t.entries))
			t.entries = append(roomy(t.entries, 1), entry{start: body.at, end: body.end, dialect: dialect, encoded: encoded})
		}
	}
}

func (d *decoder) decode(t *table, e *entry) {
	d.poller.Poll()
	outer, outerCost := d.cursor, d.cost
	d.cursor, d.cost = cursor{d.file.data, e.start, e.end}, cost{}
	if e.started {
		d.failf("this attribute or type is a part of itself")
	}
	e.started = true
	d.unfinished++
	d.checkCost(cost{chain: d.unfinished})
	value := d.entryValue(t, e)
	d.unfinished--
	d.expectEnd("an attribute or type")
	d.at = e.start
	d.cost.length, d.cost.depth, d.cost.chain = d.cost.length+int64(min(d.left(), costliestBlob)), d.cost.depth+1, d.cost.chain+1
	d.checkCost(d.cost)
	if asm.AliasName(value) != "" {
		d.aliased += d.cost.length
		d.checkCost(cost{length: d.aliased})
		d.cost.length, d.cost.depth = 0, 0
	}
	e.value, e.cost = value, d.cost
	d.cursor, d.cost = outer, outerCost
}

func (d *decoder) entryValue(t *table, e *entry) (a mlir.Attribute) {
	switch {
	case !e.encoded:
		return d.fromText(t.isTypes)
	case *e.dialect != mlir.Builtin.Name:
		a = d.defined(*e.dialect, t.isTypes)
	case t.isTypes:
		a = d.builtinType()
	default:
		a = d.builtinAttr()
	}
	if err := mlir.VerifyAttr(a); err != nil {
		failAt(e.start, "%v", err)
	}
	return a
}

func (d *decoder) fromText(isType bool) mlir.Attribute {
	start := d.at
	text, ended := strings.CutSuffix(d.bytes(uint64(d.left())), "\x00")
	if !ended {
		d.failf("the text of an attribute or type lacks its final zero byte")
	}
	a, err := d.texts.Parse(d.ctx, text)
	if err != nil {
		d.poller.Poll()
		first := mlir.DiagnosticsOf(err, nil)[0]
		failAt(start+max(first.Loc.End().Col-1, 0), "%s", first.Message)
	}
	if _, ok := a.(mlir.Type); isType && !ok {
		failAt(start, "expected a type, found %s", mlir.Brief(a))
	}
	return a
}

func (d *decoder) valueOf(t *table, slot int) mlir.Attribute {
	e := &t.entries[slot]
	if e.value == nil {
		d.decode(t, e)
	}
	d.cost.add(e.cost)
	return e.value
}

func (d *decoder) attr() mlir.Attribute { return d.attrAt(d.uint()) }

func (d *decoder) attrAt(i uint64) mlir.Attribute {
	slot := *element(&d.cursor, d.attrs.slots, i, "attribute")
	if slot < 0 {
		return d.positionAt(^slot)
	}
	return d.valueOf(&d.attrs, slot)
}

func (d *decoder) optionalAttr() mlir.Attribute {
	if i, present := d.flagged(); present {
		return d.attrAt(i)
	}
	return nil
}

// as returns a, which must be a T.
func as[T mlir.Attribute](d *decoder, a mlir.Attribute, what string) T {
	t, ok := a.(T)
	if !ok {
		d.failf("expected %s, found %s", what, mlir.Brief(a))
	}
	return t
}

func (d *decoder) typ() mlir.Type { return d.typeAt(d.uint()) }

func (d *decoder) typeAt(i uint64) mlir.Type {
	return d.valueOf(&d.types, *element(&d.cursor, d.types.slots, i, "type")).(mlir.Type)
}

func (d *decoder) string() string {
	s := d.stringAt(&d.cursor, d.uint())
	d.cost.length += int64(len(s))
	return s
}

// name reads a reference to a string attribute.
func (d *decoder) name() string { return as[*mlir.StringAttr](d, d.attr(), "a string").Text() }

func (d *decoder) location() mlir.Location {
	slot := *element(&d.cursor, d.attrs.slots, d.uint(), "attribute")
	if slot < 0 {
		return d.positionAt(^slot)
	}
	return as[mlir.Location](d, d.valueOf(&d.attrs, slot), "a location")
}

// A knownFile is the start of the source file that an attribute names.
type knownFile struct {
	name uint64
	loc  mlir.Location
}

func (d *decoder) positionAt(offset int) mlir.Location {
	c := cursor{d.file.data, offset, d.attrs.end}
	name := c.uint()
	known := &d.sources[name%uint64(len(d.sources))]
	if known.name != name || known.loc == (mlir.Location{}) {
		slot := *element(&c, d.attrs.slots, name, "attribute")
		if slot < 0 {
			c.failf("expected the name of a file, found a location")
		}
		before := d.cost // Whether a file is known depends on timing, so it must cost nothing.
		text := as[*mlir.StringAttr](d, d.valueOf(&d.attrs, slot), "the name of a file").Text()
		*known, d.cost = knownFile{name, d.ctx.FileLoc(text, 0, 0)}, before
	}
	line := c.uint()
	return known.loc.At(int(line), int(c.uint()))
}

// roomy returns list with room for n more. It doubles, where append would grow a large list by less and copy it more often.
func roomy[T any](list []T, n int) []T {
	if cap(list)-len(list) >= n {
		return list
	}
	return append(make([]T, 0, 2*len(list)+n), list...)
}
