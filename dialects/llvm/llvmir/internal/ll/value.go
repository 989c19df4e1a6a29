package ll

import (
	"encoding/binary"
	"slices"
	"strings"
)

// A ValueKind says which sort of value a [Value] is.
type ValueKind uint8

// The kinds of value. All but Local and MetadataValue are constants.
const (
	Local         ValueKind = iota // a parameter, a result or a block
	MetadataValue                  // Meta, as an argument of a call
	Number                         // Bits or Data
	Zero                           // null, or an aggregate of zeros
	Undef
	Poison
	None
	Bytes              // an array of i8 in Data
	Aggregate          // Elems
	Splat              // Elems[0] in every lane
	Expression         // Expr
	Address            // of Global
	BlockAddress       // of the block Label in Global
	DSOLocalEquivalent // of Global, whose address is Elems[0]
	NoCFI              // of Global
	PtrAuth            // Elems
)

// A Value is an operand. Equal constants from one reader are the same pointer,
// and have the one form that LLVM would give them: an aggregate of zeros is a
// Zero however it was written.
type Value struct {
	Kind    ValueKind
	defined bool
	Pos     Pos // of the first mention
	// ID is dense among the locals of a body, or among the constants of a reader.
	ID   int
	Type *Type
	// Bits holds a Number of up to 64 bits, zero-extended. Data holds a wider
	// one, least significant byte first.
	Bits   uint64
	Data   string
	Elems  []*Value
	Global *Global
	Expr   *Instr
	Meta   *Operand
	block  *Block
}

// IsConstant reports whether v is a constant.
func (v *Value) IsConstant() bool { return v.Kind >= Number }

// IsInt reports whether v is an integer constant of at most 64 bits.
func (v *Value) IsInt() bool { return v.Kind == Number && v.Type.Kind == Integer && v.Type.N <= 64 }

// Int returns the sign-extended value of a constant for which IsInt holds.
func (v *Value) Int() int64 {
	shift := 64 - v.Type.N
	return int64(v.Bits<<shift) >> shift
}

// isZero reports whether v is a constant with no bit set.
func (v *Value) isZero() bool {
	return v.Kind == Zero || v.Kind == Number && v.Bits == 0 && allZero(v.Data)
}

func allZero(data string) bool { return strings.TrimLeft(data, "\x00") == "" }

// Label returns the name of a Local, or of the block that a BlockAddress points to.
func (v *Value) Label() Name { return Name{v.Data, v.Bits != 0} }

// Operands returns the constants that the constant v is made of.
func (v *Value) Operands() []*Value {
	if v.Kind == Expression {
		return v.Expr.Args
	}
	return v.Elems
}

type scalarKey struct {
	typeAndKind uint64
	bits        uint64
}

// scalar interns a constant that one word describes.
func (p *parser) scalar(kind ValueKind, t *Type, bits uint64) *Value {
	key := scalarKey{uint64(t.ID)<<8 | uint64(kind), bits}
	v := p.scalars[key]
	if v == nil {
		v = p.newConstant(Value{Kind: kind, Type: t, Bits: bits})
		p.scalars[key] = v
	}
	return v
}

// composite interns any other constant. It keeps no reference to v.Elems.
func (p *parser) composite(v Value) *Value {
	key := append(p.keyScratch[:0], byte(v.Kind))
	add := func(n int) { key = binary.AppendUvarint(key, uint64(n)) }
	add(v.Type.ID)
	add(int(v.Bits))
	if v.Global != nil {
		add(v.Global.id)
	}
	if e := v.Expr; e != nil {
		add(int(e.Op))
		add(int(e.Flags))
		if e.Elem != nil {
			add(e.Elem.ID)
		}
	}
	for _, operand := range v.Operands() {
		add(operand.ID)
	}
	key = append(key, v.Data...)
	p.keyScratch = key
	found := p.composites[string(key)]
	if found == nil {
		v.Elems = slices.Clone(v.Elems)
		found = p.newConstant(v)
		p.composites[string(key)] = found
	}
	return found
}

func (p *parser) newConstant(v Value) *Value {
	out := p.constants.next()
	*out = v
	out.ID, out.Pos = len(p.scalars)+len(p.composites), p.pos
	return out
}

func (p *parser) zero(t *Type) *Value {
	switch bits := t.Bits(); {
	case bits > 64:
		return p.wideNumber(t, make([]byte, (bits+7)/8))
	case bits > 0:
		return p.scalar(Number, t, 0)
	}
	return p.scalar(Zero, t, 0)
}

func (p *parser) typedValue() *Value { return p.value(p.valueType()) }

// value reads a value of type t.
func (p *parser) value(t *Type) *Value {
	switch {
	case t.Kind == Metadata:
		operand := p.operand()
		return &Value{Kind: MetadataValue, Type: t, Meta: &operand}
	case p.kind == tokLocal && p.body != nil:
		return p.body.use(t)
	}
	return p.constant(t)
}

// valueOf reads a type, which must be t, and a value.
func (p *parser) valueOf(t *Type) *Value {
	p.wantType(t)
	return p.value(t)
}

func (p *parser) wantType(t *Type) {
	pos := p.pos
	if found := p.typ(); found != t {
		Fail(pos, "expected the type %v, found %v", t, found)
	}
}

func (p *parser) typedConstant() *Value { return p.constant(p.valueType()) }
