package bytecode

import "github.com/gomlir/gomlir/mlir"

// A tableWriter gathers a file's attributes, or its types. An entry comes after those that it refers to.
type tableWriter struct {
	count uint64
	data  pieces
	sizes []byte
	// groups are the runs of entries of one dialect.
	groups []group

	// These have one more than the number of each entry; others has the attributes that lack an ID.
	byID   mlir.Table[attrID, uint32]
	others map[mlir.Attribute]uint32
}

type attrID mlir.ID

func (id attrID) ID() mlir.ID { return mlir.ID(id) }

type group struct {
	dialect, count uint64
	start          int // in sizes
}

// add makes an entry of head and then blob, and returns its number.
func (t *tableWriter) add(dialect uint64, encoded bool, head []byte, blob string) uint64 {
	if len(t.groups) == 0 || t.groups[len(t.groups)-1].dialect != dialect {
		t.groups = append(t.groups, group{dialect: dialect, start: len(t.sizes)})
	}
	t.groups[len(t.groups)-1].count++
	t.sizes = appendUint(roomy(t.sizes, 9), flagged(uint64(len(head)+len(blob)), encoded))
	t.data.reserve(len(head))
	t.data.last = append(t.data.last, head...)
	if blob != "" {
		t.data.add(blob)
	}
	t.count++
	return t.count - 1
}

func (t *tableWriter) appendSizes(buf []byte) []byte {
	for i, g := range t.groups {
		end := len(t.sizes)
		if i+1 < len(t.groups) {
			end = t.groups[i+1].start
		}
		buf = append(appendUint(appendUint(buf, g.dialect), g.count), t.sizes[g.start:end]...)
	}
	return buf
}

// number returns the number of a's entry in t, which it makes if there is none.
func (e *encoder) number(t *tableWriter, a mlir.Attribute) uint64 {
	if id := attrID(mlir.AttrID(a)); id != 0 {
		known := t.byID.At(id)
		if *known == 0 {
			*known = uint32(e.entry(t, a)) + 1
		}
		return uint64(*known - 1)
	}
	known := t.others[a]
	if known == 0 {
		known = uint32(e.entry(t, a)) + 1
		if t.others == nil {
			t.others = map[mlir.Attribute]uint32{}
		}
		t.others[a] = known
	}
	return uint64(known - 1)
}

func (e *encoder) entry(t *tableWriter, a mlir.Attribute) uint64 {
	e.poller.Poll()
	start, dialect := len(e.scratch), mlir.Builtin.Name
	var blob string
	var encoded bool
	typ, isType := a.(mlir.Type)
	switch own := a.(type) {
	case mlir.Defined:
		dialect = own.Info().Dialect().Def().Name
	case *mlir.OpaqueType:
		dialect = own.Dialect()
	case *mlir.OpaqueAttr:
		dialect = own.Dialect()
	}
	switch defined, isDefined := a.(mlir.Defined); {
	case isType && t == &e.attrs:
		dialect, encoded = mlir.Builtin.Name, true
		e.uint(typeCode)
		e.typ(typ)
	case isDefined:
		encoded = e.defined(defined)
	case isType:
		encoded = e.builtinType(typ)
	default:
		blob, encoded = e.builtinAttr(a)
	}
	head := e.scratch[start:]
	if !encoded {
		head, blob = e.text(a), "\x00"
	}
	e.scratch = e.scratch[:start]
	return t.add(e.dialectNumber(dialect), encoded, head, blob)
}

func (e *encoder) text(a mlir.Attribute) []byte {
	text, err := e.texts.Text(a)
	if err != nil {
		e.failf("cannot be written: %v", err)
	}
	return text
}

// A positionCache remembers some recent places in source files. Nearly every op has its own, so a table of all would not pay.
type positionCache struct {
	file       mlir.Location // at 0:0
	fileNumber uint64
	recent     [1 << 8]struct {
		loc    mlir.Location
		number uint64
	}
}

func (e *encoder) locationNumber(loc mlir.Location) uint64 {
	if loc.Kind() != mlir.FileLoc {
		return e.number(&e.attrs, loc)
	}
	cache, at := &e.positions, loc.End()
	if loc.At(0, 0) != cache.file {
		if e.ctx.FileLoc(at.File, at.Line, at.Col) != loc {
			return e.number(&e.attrs, loc) // a range
		}
		cache.file, cache.fileNumber = loc.At(0, 0), e.number(&e.attrs, e.ctx.StringAttr(at.File))
	}
	recent := &cache.recent[uint(at.Line*31+at.Col)%uint(len(cache.recent))]
	if recent.loc != loc {
		var room [32]byte
		entry := appendCount(appendCount(appendUint(appendUint(room[:0], positionCode), cache.fileNumber), at.Line), at.Col)
		recent.loc, recent.number = loc, e.attrs.add(builtinDialect, true, entry, "")
	}
	return recent.number
}

// These methods append to the entry or list of properties that is being written.

func (e *encoder) uint(n uint64)              { e.scratch = appendUint(e.scratch, n) }
func (e *encoder) int(n int64)                { e.uint(uint64(n<<1 ^ n>>63)) }
func (e *encoder) bool(b bool)                { e.scratch = append(e.scratch, bit(b)) }
func (e *encoder) string(s string)            { e.uint(e.stringNumber(s)) }
func (e *encoder) name(s string)              { e.attr(e.ctx.StringAttr(s)) }
func (e *encoder) attr(a mlir.Attribute)      { e.uint(e.number(&e.attrs, a)) }
func (e *encoder) typ(t mlir.Type)            { e.uint(e.number(&e.types, t)) }
func (e *encoder) location(loc mlir.Location) { e.uint(e.locationNumber(loc)) }

func (e *encoder) optionalAttr(a mlir.Attribute) {
	if a == nil {
		e.uint(flagged(0, false))
	} else {
		e.uint(flagged(e.number(&e.attrs, a), true))
	}
}

func writeList[T any](e *encoder, list []T, write func(T)) {
	e.uint(uint64(len(list)))
	for _, each := range list {
		write(each)
	}
}
