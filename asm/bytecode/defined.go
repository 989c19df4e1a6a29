package bytecode

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// Encodings lists the types and attributes that a dialect stores in binary; its others are stored as text. Attach it to
// the dialect with [mlir.Attach].
type Encodings []Encoding

// An Encoding stores a type or attribute as a code and then its parameters, in order:
//
//	integer or bare enum   a number; if Optional, with a flag that says whether it is there
//	bool                   a byte
//	string                 a reference to a string
//	type                   a reference to a type
//	list or integer array  a length and the elements; if Optional, after a byte that says whether there are any
//	anything else          a reference to an attribute; if Optional, with a flag, and so for an Optional bool, string or type
type Encoding struct {
	// Def is a [*mlir.TypeDef] or [*mlir.AttrDef].
	Def mlir.Definition
	// Code tells it from the dialect's other types, or other attributes.
	Code uint64
	// Omit is how many of the last parameters are not stored. An instance that sets one of them is stored as text.
	Omit int
}

// A scalarForm is a way to store a value in place.
type scalarForm uint8

const (
	notScalar scalarForm = iota
	numberForm
	boolForm
	stringForm
)

func scalarFormOf(p *mlir.Prop) scalarForm {
	switch kind := p.Kind(); kind.Storage {
	case mlir.IntStorage, mlir.EnumStorage:
		if kind.Type != nil && mlir.BitWidth(kind.Type) <= 64 {
			return numberForm
		}
	case mlir.BoolStorage:
		return boolForm
	case mlir.StringStorage:
		return stringForm
	}
	return notScalar
}

func (d *decoder) scalar(p *mlir.Prop, form scalarForm) mlir.Attribute {
	switch form {
	case numberForm:
		return d.ctx.IntAttr(p.Kind().Type, int64(d.uint()))
	case boolForm:
		return mlir.BoolAttr(d.bool())
	}
	return d.ctx.StringAttr(d.string())
}

func (e *encoder) scalar(a mlir.Attribute, form scalarForm) {
	switch form {
	case numberForm:
		e.uint(mlir.EnumValue(a))
	case boolForm:
		e.bool(mlir.BoolValue(a))
	default:
		e.string(mlir.StringValue(a))
	}
}

func (d *decoder) defined(name string, isType bool) mlir.Attribute {
	what := "an attribute"
	if isType {
		what = "a type"
	}
	var encodings Encodings
	dialect := d.ctx.Dialect(name)
	if dialect != nil {
		encodings, _ = mlir.Attached[Encodings](dialect)
	}
	if encodings == nil {
		d.failf("this is %s of the dialect %s in that dialect's own encoding, which is not known here: have the file written as text",
			what, quoted(name))
	}
	code := d.uint()
	for _, each := range encodings {
		switch def := each.Def.(type) {
		case *mlir.TypeDef:
			if each.Code == code && isType {
				return d.instance(dialect.Type(def.Name), each.Omit)
			}
		case *mlir.AttrDef:
			if each.Code == code && !isType {
				return d.instance(dialect.Attr(def.Name), each.Omit)
			}
		}
	}
	d.failf("this is %s of the dialect %s with the unknown code %d", what, name, code)
	return nil
}

func (d *decoder) instance(info *mlir.AttrInfo, omit int) mlir.Attribute {
	var room [16]mlir.Attribute
	params, defs := room[:0], info.Params()
	for i := range len(defs) - omit {
		params = append(params, d.param(&defs[i]))
	}
	return info.Make(params...)
}

func isList(kind mlir.AttrKind) bool {
	return kind.Storage == mlir.ListStorage || kind.Storage == mlir.IntsStorage
}

func mayBeAbsent(p *mlir.Prop) bool { return p.Optional || p.Kind().Storage == mlir.UnitStorage }

func (d *decoder) param(p *mlir.Prop) mlir.Attribute {
	switch kind, form, optional := p.Kind(), scalarFormOf(p), mayBeAbsent(p); {
	case isList(kind):
		return d.list(kind, optional)
	case optional && form == numberForm:
		if n, present := d.flagged(); present {
			return d.ctx.IntAttr(kind.Type, int64(n))
		}
		return nil
	case optional:
		return d.optionalAttr()
	case form != notScalar:
		return d.scalar(p, form)
	case kind.Storage == mlir.TypeStorage:
		return d.typ()
	}
	return d.attr()
}

// In MLIR's optional lists, numbers have no sign and attributes have a flag.
func (d *decoder) list(kind mlir.AttrKind, optional bool) mlir.Attribute {
	if optional && !d.bool() {
		return nil
	}
	if kind.Storage == mlir.IntsStorage {
		read := d.int
		if optional {
			read = func() int64 { return int64(d.uint()) }
		}
		return d.ctx.IntsAttr(kind.Type.(*mlir.IntegerType), listOf(&d.cursor, read)...)
	}
	read := d.attr
	if optional {
		read = d.optionalAttr
	}
	elems := listOf(&d.cursor, read)
	if slices.Contains(elems, nil) {
		d.failf("an element of a list is absent")
	}
	return d.ctx.ArrayAttr(elems...)
}

// encodingOf returns how a is stored, unless that is as text.
func encodingOf(a mlir.Defined) (Encoding, bool) {
	info := a.Info()
	encodings, _ := mlir.Attached[Encodings](info.Dialect())
	i := slices.IndexFunc(encodings, func(each Encoding) bool {
		return each.Def == mlir.Definition(info.AttrDef()) || each.Def == mlir.Definition(info.TypeDef())
	})
	if i < 0 || mlir.VerifyAttr(a) != nil {
		return Encoding{}, false
	}
	if t, ok := a.(interface {
		Bound() ([]mlir.Attribute, bool)
	}); ok {
		if _, bound := t.Bound(); bound {
			return Encoding{}, false
		}
	}
	for j, param := range a.Params() {
		omitted := j >= len(a.Params())-encodings[i].Omit
		lacksRoomForFlag := info.Params()[j].Optional && mlir.EnumValue(param)>>63 != 0 && scalarFormOf(&info.Params()[j]) == numberForm
		if omitted && param != info.Default(j) || lacksRoomForFlag {
			return Encoding{}, false
		}
	}
	return encodings[i], true
}

// defined writes a, and reports false instead if it has no encoding.
func (e *encoder) defined(a mlir.Defined) bool {
	encoding, ok := encodingOf(a)
	if ok {
		e.uint(encoding.Code)
		defs := a.Info().Params()
		for i := range len(defs) - encoding.Omit {
			e.param(&defs[i], a.Param(i))
		}
	}
	return ok
}

func (e *encoder) param(p *mlir.Prop, a mlir.Attribute) {
	switch kind, form, optional := p.Kind(), scalarFormOf(p), mayBeAbsent(p); {
	case isList(kind):
		e.list(a, optional)
	case optional && form == numberForm:
		e.uint(flagged(mlir.EnumValue(a), a != nil))
	case optional:
		e.optionalAttr(a)
	case form != notScalar:
		e.scalar(a, form)
	case kind.Storage == mlir.TypeStorage:
		e.typ(a.(mlir.Type))
	default:
		e.attr(a)
	}
}

func (e *encoder) list(a mlir.Attribute, optional bool) {
	writeInt, writeAttr := e.int, e.attr
	if optional {
		e.bool(a != nil)
		writeInt, writeAttr = func(n int64) { e.uint(uint64(n)) }, e.optionalAttr
	}
	switch a := a.(type) {
	case *mlir.DenseArrayAttr:
		writeList(e, a.Ints(), writeInt)
	case *mlir.ArrayAttr:
		writeList(e, a.Elems(), writeAttr)
	}
}
