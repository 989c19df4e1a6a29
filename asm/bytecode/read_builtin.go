package bytecode

import (
	"encoding/binary"
	"strings"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// simpleTypes are those that are nothing but a code.
var simpleTypes = [...]mlir.Type{
	indexCode: mlir.Index, noneCode: mlir.None,
	bf16Code: mlir.BF16, f16Code: mlir.F16, f32Code: mlir.F32, f64Code: mlir.F64, f80Code: mlir.F80, f128Code: mlir.F128,
}

func (d *decoder) builtinType() mlir.Type {
	code := d.uint()
	var extra mlir.Attribute // a memory space or an encoding
	if code == memRefInSpaceCode || code == unrankedMemRefInSpaceCode || code == encodedTensorCode {
		extra = d.attr()
	}
	switch code {
	case integerTypeCode:
		n := d.uint()
		if n>>2 > mlir.MaxIntWidth || n&3 > uint64(mlir.Unsigned) {
			d.failf("there is no integer type of width %d and signedness %d", n>>2, n&3)
		}
		return d.ctx.IntTypeOf(int(n>>2), mlir.Signedness(n&3))
	case functionCode:
		return d.ctx.FunctionType(listOf(&d.cursor, d.typ), listOf(&d.cursor, d.typ))
	case complexCode:
		return d.ctx.ComplexType(d.typ())
	case tupleCode:
		return d.ctx.TupleType(listOf(&d.cursor, d.typ)...)
	case memRefCode, memRefInSpaceCode:
		return d.ctx.MemRefType(d.ints(), d.typ(), d.attr(), extra)
	case unrankedMemRefCode, unrankedMemRefInSpaceCode:
		return d.ctx.UnrankedMemRefType(d.typ(), extra)
	case tensorCode, encodedTensorCode:
		return d.ctx.TensorType(d.ints(), d.typ(), extra)
	case unrankedTensorCode:
		return d.ctx.UnrankedTensorType(d.typ())
	case vectorCode:
		return d.ctx.VectorType(d.ints(), d.typ())
	case scalableVectorCode:
		scalable, shape := listOf(&d.cursor, d.bool), d.ints()
		if len(scalable) != len(shape) {
			d.failf("a vector has %d dimensions, but says of %d whether they are scalable", len(shape), len(scalable))
		}
		return d.ctx.ScalableVectorType(shape, scalable, d.typ())
	}
	if code >= uint64(len(simpleTypes)) {
		d.failf("no builtin type has the code %d", code)
	}
	return simpleTypes[code]
}

func (d *decoder) ints() []int64 { return listOf(&d.cursor, d.int) }

func (d *decoder) builtinAttr() mlir.Attribute {
	switch code := d.uint(); code {
	case arrayCode:
		return d.ctx.ArrayAttr(listOf(&d.cursor, d.attr)...)
	case dictCode:
		return d.dict()
	case stringCode:
		return d.ctx.StringAttr(d.string())
	case typedStringCode:
		return d.ctx.TypedStringAttr(d.string(), d.typ())
	case flatSymbolCode:
		return d.ctx.SymbolRefAttr(d.name())
	case symbolCode:
		nested := func() string { return as[*mlir.SymbolRefAttr](d, d.attr(), "a reference to a symbol").Root() }
		return d.ctx.SymbolRefAttr(d.name(), listOf(&d.cursor, nested)...)
	case typeCode:
		return d.typ()
	case unitCode:
		return mlir.UnitValue
	case integerCode:
		t := d.typ()
		if !isInteger(t) {
			d.failf("an integer cannot have the type %s", mlir.Brief(t))
		}
		return d.ctx.WideIntAttr(t, d.bits(mlir.BitWidth(t)))
	case floatCode:
		t := as[*mlir.FloatType](d, d.typ(), "a float type")
		return d.ctx.ExactFloatAttr(apfloat.FromBits(t.Format(), d.bits(t.Width())))
	case distinctCode:
		return d.ctx.NewDistinct(d.attr())
	case denseArrayCode:
		return d.denseArray()
	case resourceCode, denseCode, denseStringsCode, sparseCode:
		return d.elements(code)
	default:
		return d.builtinLocation(code)
	}
}

func isInteger(t mlir.Type) bool {
	_, ok := t.(*mlir.IntegerType)
	return ok || t == mlir.Type(mlir.Index)
}

func (d *decoder) dict() *mlir.DictAttr {
	entries := listOf(&d.cursor, func() mlir.NamedAttr { return mlir.NamedAttr{Name: d.name(), Value: d.attr()} })
	dict := d.ctx.DictAttr(entries...)
	if dict.Len() < len(entries) || dict.Get("") != nil {
		d.failf("a dictionary has an empty name, or one name twice")
	}
	return dict
}

// bits reads an integer of a known width: one byte, one word, or a list of words.
func (d *decoder) bits(width int) apint.Int {
	switch {
	case width <= 8:
		return apint.NewUnsigned(width, uint64(d.byte()))
	case width <= 64:
		return apint.New(width, d.int())
	}
	size := (width + 7) / 8
	d.reserve(&d.cursor, size)
	var data []byte
	for range d.count() {
		data = binary.LittleEndian.AppendUint64(data, uint64(d.int()))
	}
	data = append(data, make([]byte, max(0, size-len(data)))...)
	return apint.FromBytes(width, string(data[:size]))
}

func (d *decoder) builtinLocation(code uint64) mlir.Location {
	switch code {
	case unknownLocCode:
		return mlir.Location{}
	case callSiteCode:
		return d.ctx.CallSiteLoc(d.location(), d.location())
	case nameLocCode:
		return d.ctx.NameLoc(d.name(), d.location())
	case fusedCode, fusedWithMetadataCode:
		parts := listOf(&d.cursor, d.location)
		var metadata mlir.Attribute
		if code == fusedWithMetadataCode {
			metadata = d.attr()
		}
		return d.fused(metadata, parts)
	case positionCode:
		return d.ctx.FileLoc(d.name(), int(d.uint()), int(d.uint()))
	case rangeCode:
		return d.sourceRange()
	}
	d.failf("no builtin attribute has the code %d", code)
	return mlir.Location{}
}

// fused charges for the parts of parts, which a fused location takes over.
func (d *decoder) fused(metadata mlir.Attribute, parts []mlir.Location) mlir.Location {
	for _, part := range parts {
		if part.Kind() == mlir.FusedLoc && part.Metadata() == metadata {
			d.reserve(&d.cursor, 16*len(part.Children()))
		}
	}
	return d.ctx.FusedLoc(metadata, parts...)
}

// sourceRange reads a file and up to four numbers: a line, a column, and then an end column or an end line and column.
func (d *decoder) sourceRange() mlir.Location {
	name, count := d.name(), d.uint()
	var n [4]int
	if count > uint64(len(n)) {
		d.failf("a range of source text cannot have %d numbers", count)
	}
	for i := range count {
		n[i] = int(uint32(d.uint()))
	}
	switch count {
	case 3:
		return d.ctx.RangeLoc(name, n[0], n[1], n[0], n[2])
	case 4:
		return d.ctx.RangeLoc(name, n[0], n[1], n[2], n[3])
	}
	return d.ctx.FileLoc(name, n[0], n[1])
}

func (d *decoder) denseArray() mlir.Attribute {
	elem, count := d.typ(), d.uint()
	data := d.bytes(d.uint())
	width, size := mlir.BitWidth(elem), mlir.PackedSize(elem)
	if elem == mlir.Type(mlir.Index) || width == 0 || width%8 != 0 && width != 1 {
		d.failf("an array cannot have elements of %s", mlir.Brief(elem))
	}
	if len(data)%size != 0 || uint64(len(data)/size) != count || width == 1 && strings.Trim(data, "\x00\x01") != "" {
		d.failf("%d bytes are not %d elements of %s", len(data), count, elem)
	}
	return d.ctx.DenseArrayAttr(elem, []byte(data))
}

func (d *decoder) elements(code uint64) mlir.Attribute {
	t := as[mlir.ShapedType](d, d.typ(), "a vector, tensor or memref")
	if code == resourceCode {
		resource := *element(&d.cursor, d.resources, d.uint(), "resource")
		if resource == nil {
			d.failf("the resource is not one of the builtin dialect")
		}
		return d.ctx.ResourceAttr(t, resource)
	}
	_, isComplex := t.Elem().(*mlir.ComplexType)
	numeric := isComplex || isInteger(t.Elem()) || mlir.BitWidth(t.Elem()) > 0
	if !t.Static() || code != sparseCode && numeric != (code == denseCode) {
		d.failf("these elements cannot have the type %s", mlir.Brief(t))
	}
	switch code {
	case denseCode:
		return d.dense(t)
	case sparseCode:
		return d.sparse(t)
	}
	count := uint64(1)
	if isSplat := d.uint() != 0; !isSplat {
		count = uint64(t.NumElements())
	}
	var texts []string
	for range d.fitting(count) {
		texts = append(texts, d.string())
	}
	return d.ctx.DenseStrings(t, texts...)
}

func (d *decoder) dense(t mlir.ShapedType) mlir.Attribute {
	raw := kept(d.bytes(d.uint()))
	if raw == "" && isInteger(t.Elem()) && mlir.BitWidth(t.Elem()) == 0 {
		raw = "\x00"
	}
	a, err := d.ctx.DenseRaw(t, raw)
	if err != nil {
		d.failf("%v", err)
	}
	return a
}

// kept returns a blob to hold on to. A small one is copied, so that it does not keep the whole file in memory.
func kept(blob string) string {
	const smallestShared = 4 << 10
	if len(blob) < smallestShared {
		return strings.Clone(blob)
	}
	return blob
}

func (d *decoder) sparse(t mlir.ShapedType) mlir.Attribute {
	indices, values := as[*mlir.DenseAttr](d, d.attr(), "dense indices"), as[mlir.ElementsAttr](d, d.attr(), "dense values")
	switch values.(type) {
	case *mlir.SparseAttr, *mlir.ResourceAttr:
		d.failf("expected dense values, found %s", mlir.Brief(values))
	}
	if !isInteger(indices.Shaped().Elem()) || values.Shaped().Elem() != t.Elem() {
		d.failf("the indices or the values do not suit %s", mlir.Brief(t))
	}
	d.reserve(&d.cursor, indices.Len()) // Each is checked, though a splat stores just one.
	return d.ctx.SparseAttr(t, indices, values)
}
