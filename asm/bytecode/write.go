package bytecode

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
)

// Write writes op in the [Newest] version of the format. The op is not verified first, and must have no operands,
// results or successors. Nothing is written if it cannot be encoded. Large constants go to w without being copied.
func Write(w io.Writer, op mlir.OpLike) error { return WriteVersion(w, op, Newest) }

// WriteVersion is [Write] in an earlier version, for an earlier MLIR. Versions before 5 have no properties, and
// hold them as attributes. They refuse those of an unregistered op; see also [NativeProps].
func WriteVersion(w io.Writer, op mlir.OpLike, version int) error {
	if version < 0 || version > Newest {
		return fmt.Errorf("the versions of bytecode are 0 to %d, and not %d", Newest, version)
	}
	file, err := newEncoder(op.Op(), version).file()
	if err != nil {
		return err
	}
	return file.writeTo(w)
}

// An encoder numbers strings, names, types and attributes as it meets them.
type encoder struct {
	ctx     *mlir.Context
	version int
	poller  cancel.Poller
	// root is the op of the file, and current the one being written.
	root, current *mlir.Op
	warned        map[string]bool

	strings  numbering[string]
	dialects numbering[string]
	opNames  map[*mlir.OpInfo]*namedOp
	// opNameGroups is the part of the dialect section that lists opNames.
	opNameGroups []byte
	digests      []byte

	attrs, types    tableWriter
	texts           *asm.AttrPrinter
	resourceNumbers map[*mlir.Resource]uint64
	positions       positionCache
	// scratch is a stack of the entries and lists of properties that are being written.
	scratch []byte

	propNumbers map[string]uint64
	properties  []byte

	ir []byte
	// sections has the start of each one in ir that is not yet ended.
	sections []int
}

// builtinDialect is the number of that dialect.
const builtinDialect = 0

func newEncoder(root *mlir.Op, version int) *encoder {
	e := &encoder{
		ctx: root.Context(), version: version, poller: cancel.Of(root), root: root, current: root, texts: asm.NewAttrPrinter(),
		warned: map[string]bool{}, opNames: map[*mlir.OpInfo]*namedOp{}, propNumbers: map[string]uint64{},
		resourceNumbers: map[*mlir.Resource]uint64{},
	}
	e.dialectNumber(mlir.Builtin.Name)
	return e
}

// A numbering gives each key the number of those before it.
type numbering[K comparable] struct {
	keys    []K
	numbers map[K]uint64
}

func (n *numbering[K]) of(key K) uint64 {
	number, ok := n.numbers[key]
	if !ok {
		if n.numbers == nil {
			n.numbers = map[K]uint64{}
		}
		number = uint64(len(n.keys))
		n.numbers[key], n.keys = number, append(n.keys, key)
	}
	return number
}

func (e *encoder) stringNumber(s string) uint64     { return e.strings.of(s) }
func (e *encoder) dialectNumber(name string) uint64 { return e.dialects.of(name) }

// failf ends the writing with an error at the current op.
func (e *encoder) failf(format string, args ...any) { panic(e.current.Errorf(format, args...)) }

func (e *encoder) warnOfDropping(prop string) {
	if !e.warned[prop] {
		e.warned[prop] = true
		e.ctx.Report(warning(e.current.Origin(), "'%s' is dropped from '%s' and all other ops: bytecode holds it only from version %d on",
			prop, e.current.Name(), propertiesSince))
	}
}

func (e *encoder) file() (file *pieces, err error) {
	defer func() {
		recovered := recover()
		if d, ok := recovered.(*mlir.Diagnostic); ok {
			err = mlir.Diagnostics{d}
		} else if cause := cancel.Cause(recovered); cause != nil {
			err = cause
		} else if recovered != nil {
			err = mlir.Diagnostics{e.current.Errorf("cannot be written: %v", recovered)}
		}
	}()
	e.topLevel()
	e.current = e.root
	resourceSizes, resources := e.resourceSections(e.root.OpaqueResources())

	file = &pieces{last: append(appendCount([]byte(magic), e.version), producer+string(e.digests)+"\x00"...)}
	file.section(dialectSection, &pieces{last: e.dialectSection()})
	sizes := appendUint(appendUint(nil, e.attrs.count), e.types.count)
	file.section(attrSizeSection, &pieces{last: e.types.appendSizes(e.attrs.appendSizes(sizes))})
	e.attrs.data.join(&e.types.data)
	file.section(attrSection, &e.attrs.data)
	file.section(irSection, &pieces{last: e.ir})
	file.section(resourceSizeSection, &pieces{last: resourceSizes})
	file.section(resourceSection, &resources)
	file.section(stringSection, e.stringSection())
	if e.version >= propertiesSince {
		file.section(propertySection, &pieces{last: append(appendCount(nil, len(e.propNumbers)), e.properties...)})
	}
	return file, nil
}

// flaggedSince returns n with a flag, if the version has one.
func (e *encoder) flaggedSince(version int, n uint64, flag bool) uint64 {
	if e.version < version {
		return n
	}
	return flagged(n, flag)
}

func (e *encoder) dialectSection() []byte {
	buf := appendCount(nil, len(e.dialects.keys))
	for _, name := range e.dialects.keys {
		buf = appendUint(buf, e.flaggedSince(dialectVersionsSince, e.stringNumber(name), false))
	}
	if e.version >= optionalArgLocsSince {
		buf = appendCount(buf, len(e.opNames))
	}
	return append(buf, e.opNameGroups...)
}

type namedOp struct {
	number uint64
	layout *layout
	// lists has the numbers of lists of properties by their address, since ops share them.
	lists map[*mlir.Attribute]uint64
}

func (e *encoder) named(info *mlir.OpInfo) *namedOp {
	name := e.opNames[info]
	if name != nil {
		return name
	}
	dialect, rest, dotted := strings.Cut(info.Name(), ".")
	if dotted && rest == "" || len(info.Name()) > MaxOpName {
		e.failf("has a name that ends in its first dot, or is more than %d bytes long", MaxOpName)
	}
	name = &namedOp{number: uint64(len(e.opNames)), layout: layoutOf(info), lists: map[*mlir.Attribute]uint64{}}
	e.opNames[info] = name
	if e.version >= propertiesSince {
		e.digests = append(append(e.digests, ' '), name.layout.digest...)
	}
	group := appendUint(appendUint(e.opNameGroups, e.dialectNumber(dialect)), 1)
	e.opNameGroups = appendUint(group, e.flaggedSince(propertiesSince, e.stringNumber(rest), info.Def() != nil))
	return name
}

func (e *encoder) stringSection() *pieces {
	body := &pieces{last: appendCount(nil, len(e.strings.keys))}
	for _, s := range slices.Backward(e.strings.keys) {
		body.last = appendCount(body.last, len(s)+1)
	}
	for _, s := range e.strings.keys {
		body.add(s)
		body.last = append(body.last, 0)
	}
	return body
}
