package asm

import "github.com/gomlir/gomlir/mlir"

// A Span is a range of the text, with what the parser made of it. [ParseOptions.Listener] is told of each.
//
// Ops, regions and alias definitions come in the order in which they end. Other spans come no later than the op
// that they are in, except that a use of a value waits for its definition. The IR is not complete until
// parsing returns.
type Span struct {
	Kind SpanKind
	// Defines says that a name is defined here, not used.
	Defines bool
	// Start and End count bytes of the text as [Decode] returns it.
	Start, End int

	// The kind says which of these are set.
	Op     *mlir.Op
	Region *mlir.Region
	Block  *mlir.Block
	Values []*mlir.Value
	Attr   mlir.Attribute
}

// A SpanKind says what a [Span] is.
type SpanKind uint8

const (
	// OpSpan is all the text of Op, from the names of its results to its location.
	OpSpan SpanKind = iota
	// OpNameSpan is the name of Op. The op's own span comes next.
	OpNameSpan
	// UnreadSpan is an op that has an error, or whose syntax is unknown. Op stands in its place.
	UnreadSpan
	// RegionSpan is Region with its braces.
	RegionSpan
	// BlockSpan is the ^label of Block.
	BlockSpan
	// ValueSpan is a %name. A definition has the results or the argument that it names in Values. A use has the
	// one value that it means, or none if that is not defined.
	ValueSpan
	// SymbolSpan is one @name, or the string of a sym_name. A definition has its Op. A use has in Attr the
	// reference up to there, so @a::@b is two spans.
	SymbolSpan
	// AliasSpan is the #name or !name of Attr, which is nil for a location that is defined further on.
	AliasSpan
	// AliasDefinitionSpan is all the text of the definition of an alias for Attr.
	AliasDefinitionSpan
	// AttrSpan is a type or attribute, Attr. Within one of a dialect, only aliases and symbols have spans.
	AttrSpan
)
