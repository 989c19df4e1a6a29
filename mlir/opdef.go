package mlir

// An OpDef describes an operation once, as data. Shared code reads it to parse,
// print, verify, build and document the op. Nothing writes to an OpDef, so one
// value serves every context.
type OpDef struct {
	// Name is the op's full name, such as "toy.add".
	Name string
	// Doc completes a sentence that starts with the op's name.
	Doc string
	// Example is a use of the op in custom syntax. It may use values that it
	// does not define.
	Example string

	Operands   Fields
	Results    Fields
	Props      Props
	Regions    Regions
	Successors Successors
	Traits     Traits

	// Format is the op's syntax, in MLIR's assembly format language. Without
	// one, the op uses its view's Parse and Print methods, or the generic form.
	Format string
	// DefaultDialect is the dialect whose prefix ops may omit in this op's regions.
	DefaultDialect string
}

// Fields lists an op's operands or its results.
type Fields []Field

// A Field is a named group of operands or results. It holds exactly one value
// unless it is Optional or Variadic.
//
// An op with several fields of variable length records their lengths in the
// property operandSegmentSizes or resultSegmentSizes, which its definition does
// not list. See also [EqualVariadics].
type Field struct {
	Name string
	// Is constrains each value's type. Nil accepts every type.
	Is       TypeConstraint
	Optional bool
	Variadic bool
	// Segments makes a Variadic operand field a list of lists. It names the
	// [I32Array] property, listed in Props, that holds their lengths.
	Segments string
	// Effects says what the op does to the memory that each value refers to.
	Effects EffectKind
}

// Variable reports whether the field may hold other than one value.
func (f *Field) Variable() bool { return f.Optional || f.Variadic }

// Props lists an op's properties, or the parameters of a type or attribute.
type Props []Prop

// The properties that gomlir itself knows.
const (
	// The name and visibility of a [Symbol].
	SymbolNameProp       = "sym_name"
	SymbolVisibilityProp = "sym_visibility"
	// The type of a [FunctionLike] op.
	FunctionTypeProp = "function_type"
	// A dictionary for each argument and result of a [Function] or [Call].
	ArgAttrsProp    = "arg_attrs"
	ResultAttrsProp = "res_attrs"
	// The lengths of an op's operand and result fields.
	OperandSegmentSizes = "operandSegmentSizes"
	ResultSegmentSizes  = "resultSegmentSizes"
)

// A Prop is a named attribute that belongs to a definition.
type Prop struct {
	Name string
	// Is constrains the attribute, and decides its syntax in formats and its Go
	// type in views. Nil accepts every attribute.
	Is AttrConstraint
	// Optional lets the attribute be absent. [Unit] implies it.
	Optional bool
	// Default is the value when none is given: a number, true or false, an enum
	// keyword, a quoted string, or numbers in square brackets. Formats leave it
	// out. An op stores its default unless the property is also Optional.
	Default string
	// MakeDefault supplies a default that Default cannot spell.
	MakeDefault func(*Context) Attribute
}

// HasDefault reports whether the property has a default value.
func (p *Prop) HasDefault() bool { return p.Default != "" || p.MakeDefault != nil }

// Required reports whether whoever builds the op, type or attribute must give a value.
func (p *Prop) Required() bool {
	return !p.Optional && !p.HasDefault() && p.Kind().Storage != UnitStorage
}

// Kind returns how the property is stored.
func (p *Prop) Kind() AttrKind {
	if p.Is == nil {
		return AttrKind{}
	}
	return p.Is.Kind()
}

// Regions lists an op's regions.
type Regions []RegionField

// A RegionField is a named region, or with Variadic any number of them. Only the
// last may be Variadic.
type RegionField struct {
	Name     string
	Blocks   BlockCount
	Variadic bool
}

// BlockCount constrains the number of blocks in a region.
type BlockCount uint8

// The block counts.
const (
	AnyBlocks BlockCount = iota
	OneBlock
	AtMostOneBlock
	AtLeastOneBlock
)

// Successors lists the blocks that a terminator may go to.
type Successors []SuccessorField

// A SuccessorField is a named successor, or with Variadic any number of them.
// Only the last may be Variadic.
type SuccessorField struct {
	Name     string
	Variadic bool
	// Args names the operand field that is passed to the block's arguments; for
	// a Variadic successor that field has Segments. Naming it makes the op a
	// branch that the verifier checks and passes may edit: see [Op.SuccessorArgs].
	Args string
}
