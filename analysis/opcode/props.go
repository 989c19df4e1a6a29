package opcode

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
)

// FlagsOf returns the flags in the properties of any op. They are known by the words that MLIR's dialects share:
//
//   - the cases nsw, nuw, nnan, ninf, nsz, arcp, contract, afn and reassoc of an enum of flags;
//   - the properties isExact, isDisjoint, nonNeg, is_zero_poison and is_int_min_poison.
//
// Likewise a predicate is an enum with cases such as slt or oeq, and a rounding mode one with cases such as toward_zero.
func FlagsOf(x mlir.OpLike) Flags { return cachedProps(x.Op().Info(), "").read("", x.Op()).Flags }

// RoundingOf returns the rounding mode in the properties of any op, or else [apfloat.NearestEven].
func RoundingOf(x mlir.OpLike) apfloat.RoundingMode {
	return cachedProps(x.Op().Info(), "").rounding.meaningIn(x.Op())
}

// Apply makes flags the option that gives an op of any dialect those of them that it can hold.
func (f Flags) Apply(p *mlir.Parts) { Operation{Flags: f}.Apply(p) }

// Apply makes an operation the option that gives an op its predicate, its rounding mode and the flags that it can hold.
func (o Operation) Apply(p *mlir.Parts) {
	props, ctx := cachedProps(p.Info(), o.Code), p.Context()
	setEnum := func(prop *mlir.Prop, value uint64) { p.SetProp(prop.Name, ctx.EnumAttr(prop.Is, value)) }
	for _, e := range props.flags {
		var value uint64
		for _, c := range e.cases {
			if o.Flags&c.meaning != 0 {
				value |= c.value
			}
		}
		switch {
		case e.storage == mlir.BoolStorage:
			p.SetProp(e.prop.Name, mlir.BoolAttr(value != 0))
		case value == 0:
		case e.storage == mlir.UnitStorage:
			p.SetProp(e.prop.Name, mlir.UnitValue)
		default:
			setEnum(e.prop, value)
		}
	}
	if value, ok := props.predicate.valueOf(o.Predicate); ok && o.Code != "" {
		setEnum(props.predicate.prop, value)
	}
	if value, ok := props.rounding.valueOf(o.Rounding); ok && o.Rounding != apfloat.NearestEven {
		setEnum(props.rounding.prop, value)
	}
}

// props says which of a definition's properties hold the details of an operation.
type props struct {
	flags     []*encoding[Flags]
	predicate *encoding[Predicate]
	rounding  *encoding[apfloat.RoundingMode]
}

// An encoding says what the values of one property mean.
type encoding[T comparable] struct {
	prop    *mlir.Prop
	index   int
	storage mlir.Storage
	cases   []encoded[T]
}

type encoded[T comparable] struct {
	value   uint64
	meaning T
}

func cachedProps(info *mlir.OpInfo, code Code) *props {
	if s, ok := info.Semantics().(*semantics); ok {
		return &s.props
	}
	return new(propsOf(info, code))
}

func propsOf(info *mlir.OpInfo, code Code) (found props) {
	for i := range info.Props() {
		prop := &info.Props()[i]
		switch kind := prop.Kind(); {
		case kind.Enum == nil:
			if flag, ok := flagProps(prop.Name); ok && (kind.Storage == mlir.UnitStorage || kind.Storage == mlir.BoolStorage) {
				found.flags = append(found.flags, &encoding[Flags]{prop, i, kind.Storage, []encoded[Flags]{{1, flag}}})
			}
		case kind.Enum.Flags:
			if e := enumEncoding(prop, i, flagCases); e != nil {
				found.flags = append(found.flags, e)
			}
		case code == ICmp:
			found.predicate = cmp.Or(found.predicate, enumEncoding(prop, i, intPredicates))
		case code == FCmp:
			found.predicate = cmp.Or(found.predicate, enumEncoding(prop, i, floatPredicates))
		default:
			found.rounding = cmp.Or(found.rounding, enumEncoding(prop, i, roundings))
		}
	}
	return found
}

// enumEncoding returns nil unless the enum has some of the keywords, and if it is not one of flags, no others.
func enumEncoding[T comparable](prop *mlir.Prop, index int, keywords []keyword[T]) *encoding[T] {
	e, enum := &encoding[T]{prop: prop, index: index, storage: mlir.EnumStorage}, prop.Kind().Enum
	for _, c := range enum.Cases {
		if i := slices.IndexFunc(keywords, func(k keyword[T]) bool { return k.name == c.Name }); i >= 0 {
			e.cases = append(e.cases, encoded[T]{c.Value, keywords[i].meaning})
		} else if !enum.Flags {
			return nil
		}
	}
	if e.cases == nil {
		return nil
	}
	return e
}

func (p *props) read(code Code, op *mlir.Op) Operation {
	o := Operation{Code: code, Predicate: p.predicate.meaningIn(op), Rounding: p.rounding.meaningIn(op)}
	for _, e := range p.flags {
		stored := op.PropAt(e.index)
		value := mlir.EnumValue(stored)
		if e.storage == mlir.UnitStorage && stored != nil {
			value = 1
		}
		for i := 0; value != 0 && i < len(e.cases); i++ {
			if value&e.cases[i].value != 0 {
				o.Flags |= e.cases[i].meaning
			}
		}
	}
	return o
}

func (e *encoding[T]) meaningIn(op *mlir.Op) (meaning T) {
	if e == nil || op.PropAt(e.index) == nil {
		return meaning
	}
	value := mlir.EnumValue(op.PropAt(e.index))
	for _, c := range e.cases {
		if c.value == value {
			return c.meaning
		}
	}
	return meaning
}

func (e *encoding[T]) valueOf(meaning T) (uint64, bool) {
	for i := 0; e != nil && i < len(e.cases); i++ {
		if e.cases[i].meaning == meaning {
			return e.cases[i].value, true
		}
	}
	return 0, false
}

func flagProps(name string) (Flags, bool) {
	switch name {
	case "isExact":
		return Exact, true
	case "isDisjoint":
		return Disjoint, true
	case "nonNeg":
		return NonNegative, true
	case "is_zero_poison", "is_int_min_poison":
		return NoEdgeCase, true
	}
	return 0, false
}

type keyword[T comparable] struct {
	name    string
	meaning T
}

var (
	flagCases = []keyword[Flags]{
		{"nsw", NoSignedWrap}, {"nuw", NoUnsignedWrap}, {"nnan", NoNaNs}, {"ninf", NoInfs}, {"nsz", NoSignedZeros},
		{"arcp", AllowReciprocal}, {"contract", AllowContract}, {"afn", Approximate}, {"reassoc", Reassociate},
	}
	intPredicates = []keyword[Predicate]{
		{"eq", Equal}, {"ne", Less | Greater}, {"slt", Less}, {"sle", Less | Equal}, {"sgt", Greater}, {"sge", Greater | Equal},
		{"ult", Unsigned | Less}, {"ule", Unsigned | Less | Equal}, {"ugt", Unsigned | Greater}, {"uge", Unsigned | Greater | Equal},
	}
	floatPredicates = []keyword[Predicate]{
		{"false", 0}, {"_false", 0}, {"true", Unordered | ordered}, {"_true", Unordered | ordered}, {"ord", ordered}, {"uno", Unordered},
		{"oeq", Equal}, {"one", Less | Greater}, {"olt", Less}, {"ole", Less | Equal}, {"ogt", Greater}, {"oge", Greater | Equal},
		{"ueq", Unordered | Equal}, {"une", Unordered | Less | Greater}, {"ult", Unordered | Less}, {"ule", Unordered | Less | Equal},
		{"ugt", Unordered | Greater}, {"uge", Unordered | Greater | Equal},
	}
	roundings = []keyword[apfloat.RoundingMode]{
		{"to_nearest_even", apfloat.NearestEven}, {"to_nearest_away", apfloat.NearestAway}, {"toward_zero", apfloat.TowardZero},
		{"upward", apfloat.TowardPositive}, {"downward", apfloat.TowardNegative},
	}
)

const ordered = Less | Equal | Greater
