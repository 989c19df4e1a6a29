package autodiff

import "github.com/gomlir/gomlir/mlir"

// Memory reaches the element that an op loads or stores, but through another
// reference: a shadow. Unless [Sweep.MayBeConstant] is false for the op's own
// reference, the shadow may be that reference, and then it must be left alone
// and read as zero.
type Memory interface {
	Load(s *Sweep, op *mlir.Op, ref *mlir.Value, t mlir.Type) *mlir.Value
	Store(s *Sweep, op *mlir.Op, ref, value *mlir.Value)
	// Take loads an adjoint and clears it.
	Take(s *Sweep, op *mlir.Op, ref *mlir.Value, t mlir.Type) *mlir.Value
	// Add adds to an adjoint.
	Add(s *Sweep, op *mlir.Op, ref, value *mlir.Value)
}

// Bytes is [Memory] without a type of its own, where an integer may carry a float's bits.
type Bytes interface {
	Memory
	// Layout returns how a type lies in memory.
	Layout(t mlir.Type) Layout
	// Declared returns the type that the source program gave to what op touches, or nil.
	Declared(op *mlir.Op) mlir.Type
}

// A Layout is a pattern of bytes that repeats.
type Layout struct {
	Size int64
	// Fields lists the floats and the pointers, in order.
	Fields []Field
}

// A Field is a scalar in a [Layout].
type Field struct {
	Offset, Size int64
	Type         mlir.Type
}

// A Place is a number of bytes that is Offset plus some multiple of Stride.
type Place struct{ Offset, Stride int64 }

// Load is the rule of an op that reads one value.
type Load struct {
	Memory Memory
	// Ref is the position of the operand that refers to the memory.
	Ref int
	// Volatile forbids reading again.
	Volatile bool
	// Consumes is for a stack: each load takes away what one store has put there.
	Consumes bool
}

// Store is the rule of an op that writes one value.
type Store struct {
	Memory Memory
	// Ref and Value are positions of operands.
	Ref, Value int
	// Adds says that the value is added to the memory. A result is what was there before.
	Adds bool
	// Volatile forbids undoing the store.
	Volatile bool
	// Pushes is for a stack: each store puts there what one load that [Load.Consumes] takes away.
	Pushes bool
}

// Copy is the rule of an op that copies or fills a range of memory.
type Copy struct {
	// To and From are positions of operands. From is -1 for a fill.
	To, From int
	// Untyped says that the rule needs [Sweep.Layout], and Length is then the number of bytes, or 0 if it varies.
	Untyped bool
	Length  int64
	// Custom is used if the destination has a shadow.
	Custom
}

// Allocate is the rule of an op whose result refers to new memory.
type Allocate struct {
	// Stack says that the memory goes by itself, and Fixed that it does so only when the function returns.
	Stack, Fixed bool
	// Twin builds zeroed memory of the same size. If lasting is set, that lives until Release.
	Twin    func(s *Sweep, op *mlir.Op, lasting bool) *mlir.Value
	Release func(s *Sweep, op *mlir.Op, ref *mlir.Value)
	// Aside may be nil. It stands in for Twin where the shadow lies in a table, and clears it there. See [Tables].
	Aside func(s *Sweep, op *mlir.Op)
}

// Free is the rule of an op that frees the memory that an operand refers to.
type Free struct {
	Ref int
	// Shadow frees a shadow as the op frees its memory, unless it is one of spared: at once in forward mode, and otherwise
	// when the run ends. If it is nil, the op itself serves, but only in forward mode and where nothing is spared.
	Shadow func(s *Sweep, op *mlir.Op, shadow *mlir.Value, spared []*mlir.Value)
}

// An Exposure says who else may get at a global.
type Exposure uint8

// The exposures.
const (
	// Exposed globals may be behind any pointer that comes from outside.
	Exposed Exposure = iota
	// Linked globals can be named by other modules, but this one keeps their addresses to itself.
	Linked
	// Served globals are used by functions that other modules can call.
	Served
	// Private globals are touched only by name, and never on behalf of other modules.
	Private
)

// Tables is a [Target] that can keep shadows for memory of unknown extent, in a table by address. Such memory
// is its own shadow, and [Memory] and [Copy] look in the table where [Sweep.MayBeAside] says so.
type Tables interface {
	HasTables() bool
}

// A Mirror is a [Target] that can make a shadow for the memory of a constant argument, whose type tells its extent.
type Mirror interface {
	Mirrors(t mlir.Type) bool
	// NewShadow builds zeroed memory of the same shape as v, which lasts until FreeShadow.
	NewShadow(b *mlir.Builder, v *mlir.Value) *mlir.Value
	FreeShadow(b *mlir.Builder, shadow *mlir.Value)
}

// Global is the rule of an op whose result refers to a symbol's memory.
type Global struct {
	// Symbol is the same for all ops that refer to this memory.
	Symbol *mlir.Op
	// Constant says that the memory is never written, and Inactive that it has no derivative.
	Constant, Inactive bool
	Exposure           Exposure
	// Shadow builds a reference to the shadow. It is nil for inactive memory that holds no pointers either.
	// Clear zeroes what that refers to when a run starts, and may be nil if each run has its own: see [Sweep.PerRun].
	Shadow func(s *Sweep, op *mlir.Op) *mlir.Value
	Clear  func(s *Sweep, op *mlir.Op, shadow *mlir.Value)
	// Holds may be nil. It builds whether a pointer with a shadow refers to a part of this memory, or returns nil if it cannot.
	Holds func(s *Sweep, pointer *mlir.Value, part Span) *mlir.Value
}

func (Load) isRule()     {}
func (Store) isRule()    {}
func (Allocate) isRule() {}
func (Free) isRule()     {}
func (Global) isRule()   {}
