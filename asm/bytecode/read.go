package bytecode

import (
	"context"
	"fmt"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/internal/parallel"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

// Read reads and verifies the contents of a file of bytecode, whose name goes into messages. Unless the file holds
// one module, its ops are put into a new one. An error is an [mlir.Diagnostics], and gives the offset of any damage.
//
// Large constants are not copied, so data stays in memory as long as they do.
func Read(ctx *mlir.Context, name, data string) (*mlir.Op, error) {
	return read(ctx, name, data, asm.ParseOptions{})
}

// Load is [Read] for bytecode, and parses any other contents as text. Of the options, NoVerify, NoImplicitModule
// and Context apply to both.
func Load(ctx *mlir.Context, name, contents string, options asm.ParseOptions) (*mlir.Op, error) {
	if asm.IsBytecode(contents) {
		return read(ctx, name, contents, options)
	}
	return options.Parse(ctx, name, contents)
}

func read(ctx *mlir.Context, name, data string, options asm.ParseOptions) (*mlir.Op, error) {
	if options.Context == nil {
		options.Context = ctx.Cancellation(nil)
	}
	f := &file{ctx: ctx, loc: ctx.FileLoc(name, 0, 0), data: data}
	root, err := f.read(options.Context, options.NoImplicitModule)
	if err == nil && !options.NoVerify {
		err = verify.OpContext(options.Context, root)
	}
	if err != nil {
		return nil, err
	}
	return root, nil
}

// A file holds the tables that ops refer to. Nothing changes them once the ops are being read.
type file struct {
	ctx     *mlir.Context
	loc     mlir.Location
	poller  cancel.Poller
	data    string
	version uint64

	// digests has those that the producer lists for the ops whose names are yet to be read.
	digests string

	strings      []string
	dialects     []string
	opNames      []opName
	attrs, types table
	properties   []cursor
	// resources has those of dialects, with nil for any that is not builtin.
	resources []*mlir.Resource
	opaque    []mlir.OpaqueResource
	texts     asm.AttrParser
	reserved  int64
}

type opName struct {
	info *mlir.OpInfo
	// layout is nil if the properties are one attribute, as the writer did not know the op.
	layout *layout
	// changed says that the writer had another layout.
	changed bool
}

func (f *file) read(governing context.Context, asItIs bool) (root *mlir.Op, err error) {
	defer func() {
		if recovered := recover(); recovered != nil {
			root, err = nil, f.errorOf(recovered)
		}
	}()
	f.poller = cancel.On(governing)
	sections := f.sections()
	f.readStrings(sections[stringSection])
	f.readDialects(sections[dialectSection])
	f.readResources(sections[resourceSizeSection], sections[resourceSection])
	f.indexProperties(sections[propertySection])
	d := f.newDecoder()
	d.readTables(sections[attrSizeSection], sections[attrSection])
	root = f.root(d.topLevel(sections[irSection]), asItIs)
	if len(f.opaque) > 0 {
		root.SetOpaqueResources(f.opaque)
	}
	return root, nil
}

func (f *file) errorOf(recovered any) error {
	if cause := cancel.Cause(recovered); cause != nil {
		return cause
	}
	recovered = parallel.Caught(recovered).Value
	if bad, ok := recovered.(fault); ok {
		return mlir.Diagnostics{mlir.Errorf(f.loc, "bytecode at offset %d: %s", bad.offset, bad.message)}
	}
	return mlir.Diagnostics{mlir.Errorf(f.loc, "cannot read this bytecode: %v", recovered)} // a hook's fault, but bad input set it off
}

// sections reads the header, and returns the sections by kind. One that is absent has no data.
func (f *file) sections() (all [numSections]cursor) {
	if !asm.IsBytecode(f.data) {
		failAt(0, "the file does not start with the magic number %q", magic)
	}
	c := cursor{f.data, len(magic), len(f.data)}
	if f.version = c.uint(); f.version > Newest {
		failAt(len(magic), "the format has version %d, and gomlir reads up to version %d", f.version, Newest)
	}
	writer, _, _ := strings.Cut(f.data[c.at:], "\x00")
	c.take(uint64(len(writer) + 1))
	writer, digests, hasDigests := strings.Cut(writer, " ")
	f.texts.OwnDistinct = writer != producer
	if hasDigests && writer == producer {
		f.digests = digests + " "
	}
	for c.left() > 0 {
		start := c.at
		kind, body := c.section()
		if all[kind].data != "" {
			failAt(start, "there is a second section of %s", sectionNames[kind])
		}
		all[kind] = body
	}
	for kind, body := range all {
		if body.data == "" && (kind <= irSection || kind == propertySection && f.version >= propertiesSince) {
			c.failf("the file ends without a section of %s", sectionNames[kind])
		}
	}
	return all
}

// readStrings reads the lengths, which come last string first, and cuts the strings from the section's end.
func (f *file) readStrings(c cursor) {
	f.strings = make([]string, c.count())
	for i := len(f.strings) - 1; i >= 0; i-- {
		size := c.count()
		if size == 0 {
			c.failf("a string lacks its final zero byte")
		}
		c.end -= size
		f.strings[i] = f.data[c.end : c.end+size-1]
	}
	c.expectEnd("the lengths of the strings")
}

func (f *file) stringAt(c *cursor, i uint64) string { return *element(c, f.strings, i, "string") }
func (f *file) dialect(c *cursor) *string           { return element(c, f.dialects, c.uint(), "dialect") }

// flaggedSince reads a number that has a flag from the given version on.
func (f *file) flaggedSince(c *cursor, version uint64) (n uint64, flag bool) {
	if f.version < version {
		return c.uint(), false
	}
	return c.flagged()
}

func (f *file) readDialects(c cursor) {
	for range c.count() {
		i, hasVersion := f.flaggedSince(&c, dialectVersionsSince)
		name := f.stringAt(&c, i)
		if hasVersion {
			c.sectionOf(dialectVersionSection)
			f.ctx.Report(warning(f.loc, "the file gives a version for the dialect %s, which is not looked at or kept", quoted(name)))
		}
		f.dialects = append(f.dialects, name)
	}
	if f.version >= optionalArgLocsSince {
		c.uint() // the number of names
	}
	for c.left() > 0 {
		dialect := *f.dialect(&c)
		for range c.count() {
			i, wasRegistered := f.flaggedSince(&c, propertiesSince)
			name := opName{info: f.opNamed(&c, dialect, f.stringAt(&c, i))}
			digest, rest, listed := strings.Cut(f.digests, " ")
			f.digests = rest
			if wasRegistered {
				name.layout = layoutOf(name.info)
				name.changed = listed && digest != name.layout.digest
			}
			f.opNames = append(f.opNames, name)
		}
	}
}

func (f *file) opNamed(c *cursor, dialect, rest string) *mlir.OpInfo {
	if len(dialect)+len(rest) > MaxOpName {
		c.failf("an op's name is more than %d bytes long", MaxOpName)
	}
	name := dialect
	if rest != "" {
		name += "." + rest
	}
	dialect = name[:max(strings.IndexByte(name, '.'), 0)]
	switch d := f.ctx.Dialect(dialect); {
	case name == "" || strings.Contains(name, "\x00"):
		c.failf("an op's name may not be empty or hold a zero byte")
	case d != nil && d.Op(name) == nil && !f.ctx.AllowsUnregistered(dialect):
		c.failf("unknown op %s; if it is from another version of MLIR, try --opaque-dialects=%s", quoted(name), dialect)
	case d == nil:
		f.mustAllow(c, dialect, quoted(name))
	}
	return f.ctx.OpNamed(name)
}

const loadIt = "load the dialect with --dialect-file or --irdl-file"

func (f *file) mustAllow(c *cursor, dialect, user string) {
	if f.ctx.Dialect(dialect) == nil && !f.ctx.AllowsUnregistered(dialect) {
		c.failf("%s is of the unknown dialect %s: %s, or keep it in generic form with --allow-unregistered-dialect",
			user, quoted(dialect), loadIt)
	}
}

// quoted returns a name from the file for a message.
func quoted(name string) string { return fmt.Sprintf("'%.200s'", strings.ToValidUTF8(name, "?")) }

func warning(loc mlir.Location, format string, args ...any) *mlir.Diagnostic {
	d := mlir.Errorf(loc, format, args...)
	d.Severity = mlir.Warning
	return d
}

func (f *file) root(block *mlir.Block, asItIs bool) *mlir.Op {
	only := block.First()
	if only != nil && only == block.Last() && (asItIs || only.Def() == mlir.ModuleDef) {
		only.Detach()
		return only
	}
	if asItIs {
		failAt(len(f.data), "without an implicit module, the file must have exactly one top-level op")
	}
	return mlir.NewBuilder(f.ctx).Create(mlir.ModuleDef, mlir.Parts{Regions: []*mlir.Region{block.Region()}, Loc: f.loc})
}
