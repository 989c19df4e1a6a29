package bytecode

import (
	"encoding/binary"
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/mlir/apint"
)

// builtinType writes t, and reports false instead if it has no code.
func (e *encoder) builtinType(t mlir.Type) bool {
	switch t := t.(type) {
	case *mlir.IntegerType:
		e.uint(integerTypeCode)
		e.uint(uint64(t.Width())<<2 | uint64(t.Signedness()))
	case *mlir.FunctionType:
		e.uint(functionCode)
		writeList(e, t.Inputs(), e.typ)
		writeList(e, t.Results(), e.typ)
	case *mlir.ComplexType:
		e.uint(complexCode)
		e.typ(t.Elem())
	case *mlir.TupleType:
		e.uint(tupleCode)
		writeList(e, t.Elems(), e.typ)
	case *mlir.VectorType:
		if t.Scalable() {
			e.uint(scalableVectorCode)
			writeList(e, t.ScalableDims(), e.bool)
		} else {
			e.uint(vectorCode)
		}
		e.shapeAndElem(t)
	case *mlir.TensorType:
		if t.Ranked() {
			e.codeWith(t.Encoding(), encodedTensorCode, tensorCode)
		} else {
			e.uint(unrankedTensorCode)
		}
		e.shapeAndElem(t)
	case *mlir.MemRefType:
		e.memRef(t)
	default:
		code := slices.Index(simpleTypes[:], t)
		if code < 0 {
			return false
		}
		e.uint(uint64(code))
	}
	return true
}

// codeWith writes one code and then a, or another if a is nil.
func (e *encoder) codeWith(a mlir.Attribute, with, without uint64) {
	if a == nil {
		e.uint(without)
		return
	}
	e.uint(with)
	e.attr(a)
}

func (e *encoder) shapeAndElem(t mlir.ShapedType) {
	if t.Ranked() {
		writeList(e, t.Shape(), e.int)
	}
	e.typ(t.Elem())
}

func (e *encoder) memRef(t *mlir.MemRefType) {
	if !t.Ranked() {
		e.codeWith(t.Space(), unrankedMemRefInSpaceCode, unrankedMemRefCode)
		e.shapeAndElem(t)
		return
	}
	e.codeWith(t.Space(), memRefInSpaceCode, memRefCode)
	e.shapeAndElem(t)
	if t.Layout() != nil {
		e.attr(t.Layout())
	} else {
		e.attr(e.ctx.AffineMapAttr(affinemap.Identity(t.Rank())))
	}
}

// builtinAttr writes a up to the blob that it ends with, and reports false instead if it is stored as text. A distinct
// attribute is, though it has a code, since the texts of others may need the same one.
func (e *encoder) builtinAttr(a mlir.Attribute) (blob string, encoded bool) {
	switch a := a.(type) {
	case *mlir.ArrayAttr:
		e.uint(arrayCode)
		writeList(e, a.Elems(), e.attr)
	case *mlir.DictAttr:
		e.uint(dictCode)
		writeList(e, a.Entries(), func(entry mlir.NamedAttr) {
			e.name(entry.Name)
			e.attr(entry.Value)
		})
	case *mlir.StringAttr:
		e.stringAttr(a)
	case *mlir.SymbolRefAttr:
		e.symbolRef(a)
	case *mlir.UnitAttr:
		e.uint(unitCode)
	case *mlir.IntegerAttr:
		e.uint(integerCode)
		e.typ(a.Type())
		e.bits(a.Value())
	case *mlir.FloatAttr:
		e.uint(floatCode)
		e.typ(a.Type())
		e.bits(a.Value().Bits())
	case mlir.Location:
		e.builtinLocation(a)
	case *mlir.DenseArrayAttr:
		return e.denseArray(a), true
	case mlir.ElementsAttr:
		return e.elements(a), true
	default:
		return "", false
	}
	return "", true
}

func (e *encoder) stringAttr(a *mlir.StringAttr) {
	if a.Type() == mlir.Type(mlir.None) {
		e.uint(stringCode)
		e.string(a.Text())
		return
	}
	e.uint(typedStringCode)
	e.string(a.Text())
	e.typ(a.Type())
}

func (e *encoder) symbolRef(a *mlir.SymbolRefAttr) {
	nested := a.Path()[1:]
	if len(nested) == 0 {
		e.uint(flatSymbolCode)
		e.name(a.Root())
		return
	}
	e.uint(symbolCode)
	e.name(a.Root())
	writeList(e, nested, func(name string) { e.attr(e.ctx.SymbolRefAttr(name)) })
}

func (e *encoder) bits(n apint.Int) {
	switch {
	case n.Width() <= 8:
		e.scratch = append(e.scratch, byte(n.Uint64()))
	case n.Width() <= 64:
		e.int(int64(n.Uint64()))
	default:
		words := max(1, (n.BitLen()+63)/64)
		data := append(n.AppendBytes(nil), make([]byte, 8)...)
		e.uint(uint64(words))
		for i := range words {
			e.int(int64(binary.LittleEndian.Uint64(data[8*i:])))
		}
	}
}

func (e *encoder) builtinLocation(loc mlir.Location) {
	switch parts := loc.Children(); loc.Kind() {
	case mlir.UnknownLoc:
		e.uint(unknownLocCode)
	case mlir.CallSiteLoc:
		e.uint(callSiteCode)
		e.location(parts[0])
		e.location(parts[1])
	case mlir.NameLoc:
		e.uint(nameLocCode)
		e.name(loc.Name())
		e.location(parts[0])
	case mlir.FusedLoc:
		if loc.Metadata() == nil {
			e.uint(fusedCode)
			writeList(e, parts, e.location)
			return
		}
		e.uint(fusedWithMetadataCode)
		writeList(e, parts, e.location)
		e.attr(loc.Metadata())
	case mlir.FileLoc:
		e.sourceRange(loc)
	}
}

func (e *encoder) sourceRange(loc mlir.Location) {
	start, _ := loc.Position()
	end := loc.End()
	if start == end {
		e.uint(positionCode)
		e.name(start.File)
		e.scratch = appendCount(appendCount(e.scratch, start.Line), start.Col)
		return
	}
	numbers := []int{start.Line, start.Col, end.Line, end.Col}
	if start.Line == end.Line {
		numbers = []int{start.Line, start.Col, end.Col}
	}
	e.uint(rangeCode)
	e.name(start.File)
	writeList(e, numbers, func(n int) { e.uint(uint64(n)) })
}

func (e *encoder) denseArray(a *mlir.DenseArrayAttr) (blob string) {
	var data []byte
	for i := range a.Len() {
		data = a.Int(i).AppendBytes(data)
	}
	e.uint(denseArrayCode)
	e.typ(a.Elem())
	e.uint(uint64(a.Len()))
	e.uint(uint64(len(data)))
	return string(data)
}

func (e *encoder) elements(a mlir.ElementsAttr) (blob string) {
	switch a := a.(type) {
	case *mlir.DenseAttr:
		e.uint(denseCode)
		e.typ(a.Type())
		if elem := a.Shaped().Elem(); !isInteger(elem) || mlir.BitWidth(elem) > 0 {
			blob = a.Raw()
		}
		e.uint(uint64(len(blob)))
	case *mlir.DenseStringsAttr:
		e.uint(denseStringsCode)
		e.typ(a.Type())
		e.uint(uint64(bit(len(a.Strings()) == 1)))
		for _, s := range a.Strings() {
			e.string(s)
		}
	case *mlir.SparseAttr:
		e.uint(sparseCode)
		e.typ(a.Type())
		e.attr(a.Indices())
		e.attr(a.Values())
	case *mlir.ResourceAttr:
		e.uint(resourceCode)
		e.typ(a.Type())
		e.uint(e.resourceNumber(a))
	}
	return blob
}

// resourceNumber leaves it to the printer to list and name resources, since texts may mention them too.
func (e *encoder) resourceNumber(a *mlir.ResourceAttr) uint64 {
	e.text(a)
	all, _ := e.texts.Resources()
	for _, r := range all[len(e.resourceNumbers):] {
		e.resourceNumbers[r] = uint64(len(e.resourceNumbers))
	}
	return e.resourceNumbers[a.Resource()]
}
