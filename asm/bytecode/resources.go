package bytecode

import (
	"encoding/binary"
	"encoding/hex"
	"math/bits"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/internal/plumbing"
	"github.com/gomlir/gomlir/mlir"
)

// The kinds of resource.
const (
	blobResource = iota
	boolResource
	stringResource
)

// In text, a blob starts with its alignment in this many bytes.
const alignmentSize = 4

func (f *file) readResources(sizes, data cursor) {
	if sizes.data == "" {
		return
	}
	f.texts.Resources = map[string]*mlir.Resource{}
	for range sizes.count() {
		f.resourceGroup(mlir.OpaqueResource{External: true, Owner: f.stringAt(&sizes, sizes.uint())}, &sizes, &data)
	}
	for sizes.left() > 0 {
		owner := *f.dialect(&sizes)
		f.mustAllow(&sizes, owner, "a resource")
		f.resourceGroup(mlir.OpaqueResource{Owner: owner}, &sizes, &data)
	}
}

func (f *file) resourceGroup(group mlir.OpaqueResource, sizes, data *cursor) {
	if !plumbing.IsKeyword(group.Owner) {
		sizes.failf("%s cannot be the owner of a resource", quoted(group.Owner))
	}
	group.Owner = strings.Clone(group.Owner)
	for range sizes.count() {
		key := f.stringAt(sizes, sizes.uint())
		body, kind := data.take(sizes.uint()), sizes.byte()
		f.reserve(sizes, len(key))
		var resource *mlir.Resource
		switch builtin := !group.External && group.Owner == mlir.Builtin.Name; {
		case kind > stringResource || builtin && kind != blobResource:
			sizes.failf("the resource %s cannot be of kind %d", quoted(key), kind)
		case builtin:
			resource = f.ctx.NewResource(key)
			f.texts.Resources[resource.Name()] = resource
			if body.left() > 0 { // Otherwise it is only declared.
				resource.Align, resource.Data = body.blob()
			}
		case body.left() > 0:
			group.Key, group.Value = strings.Clone(key), f.resourceText(&body, kind)
			f.opaque = append(f.opaque, group)
		}
		body.expectEnd("a resource")
		if !group.External {
			f.resources = append(f.resources, resource)
		}
	}
}

func (c *cursor) blob() (align uint32, data string) {
	alignment, size := c.alignment(), c.uint()
	c.skipPadding(alignment)
	return uint32(alignment), kept(c.bytes(size))
}

// resourceText reads a resource of another tool or dialect, and returns it as text has it.
func (f *file) resourceText(c *cursor, kind byte) string {
	var w mlir.Writer
	switch kind {
	case boolResource:
		return strconv.FormatBool(c.bool())
	case stringResource:
		text := f.stringAt(c, c.uint())
		f.reserve(c, len(text))
		w.Quoted(text)
	default:
		align, data := c.blob()
		w.Text(`"0x`)
		w.Buf = plumbing.AppendHex(w.Buf, string(binary.LittleEndian.AppendUint32(nil, align)))
		w.Buf = plumbing.AppendHex(w.Buf, data)
		w.Text(`"`)
	}
	return string(w.Buf)
}

// A resourceWriter fills the two sections of resources.
type resourceWriter struct {
	*encoder
	sizes []byte
	data  pieces
}

// resourceSections returns the sizes and the data of the resources that attributes have mentioned, and of the root's opaque ones.
func (e *encoder) resourceSections(opaque []mlir.OpaqueResource) (sizes []byte, data pieces) {
	w := &resourceWriter{encoder: e}
	external, ofDialects := groupsOf(opaque, true), groupsOf(opaque, false)
	w.sizes = appendCount(w.sizes, len(external))
	for _, group := range external {
		w.opaqueGroup(e.stringNumber(group[0].Owner), group)
	}
	// Attributes count resources from the first of a dialect, so the builtin ones must come first.
	if resources, names := e.texts.Resources(); len(resources) > 0 {
		w.sizes = appendCount(appendUint(w.sizes, builtinDialect), len(resources))
		for _, r := range resources {
			start := w.data.size()
			if r.Align != 0 {
				w.blob(r.Align, r.Data)
			}
			w.entry(names[r], start, blobResource)
		}
	}
	for _, group := range ofDialects {
		w.opaqueGroup(e.dialectNumber(group[0].Owner), group)
	}
	return w.sizes, w.data
}

func groupsOf(entries []mlir.OpaqueResource, external bool) (groups [][]mlir.OpaqueResource) {
	positions := map[string]int{}
	for _, entry := range entries {
		if entry.External != external {
			continue
		}
		i, ok := positions[entry.Owner]
		if !ok {
			i, groups = len(groups), append(groups, nil)
			positions[entry.Owner] = i
		}
		groups[i] = append(groups[i], entry)
	}
	return groups
}

func (w *resourceWriter) entry(key string, start int, kind byte) {
	w.sizes = append(appendCount(appendUint(w.sizes, w.stringNumber(key)), w.data.size()-start), kind)
}

func (w *resourceWriter) blob(align uint32, data string) {
	if bits.OnesCount32(align) != 1 || align > MaxAlignment {
		w.failf("has a resource whose alignment, %d, is not a power of two up to %d", align, MaxAlignment)
	}
	w.data.last = appendCount(appendUint(w.data.last, uint64(align)), len(data))
	w.data.pad(int(align))
	w.data.add(data)
}

func (w *resourceWriter) opaqueGroup(owner uint64, group []mlir.OpaqueResource) {
	w.sizes = appendCount(appendUint(w.sizes, owner), len(group))
	for _, entry := range group {
		start := w.data.size()
		w.entry(entry.Key, start, w.opaqueValue(entry.Value))
	}
}

// opaqueValue writes what resourceText returns, and gives its kind.
func (w *resourceWriter) opaqueValue(text string) byte {
	if text == "true" || text == "false" {
		w.data.last = append(w.data.last, bit(text == "true"))
		return boolResource
	}
	if !strings.HasPrefix(text, `"`) {
		w.failf("has a resource that is not a string, true or false")
	}
	text = lex.Unquote(text)
	if digits, ok := strings.CutPrefix(text, "0x"); ok {
		data, err := hex.DecodeString(digits)
		if err == nil && len(data) >= alignmentSize && bits.OnesCount32(binary.LittleEndian.Uint32(data)) == 1 {
			w.blob(binary.LittleEndian.Uint32(data), string(data[alignmentSize:]))
			return blobResource
		}
	}
	w.data.last = appendUint(w.data.last, w.stringNumber(text))
	return stringResource
}
