package autodiff

import (
	"github.com/gomlir/gomlir/internal/viewhook"
	"github.com/gomlir/gomlir/mlir"
)

// A Rule tells the engine what an op does to derivatives. It is one of [Scalar],
// [Inactive], [Linear], [Custom], [Control], [Load], [Store], [Copy], [Allocate], [Free] and [Global].
//
// Unless it says otherwise, a rule's function is called once for each of the
// request's Width derivatives, and only for an op that is active.
type Rule interface{ isRule() }

// Define gives the ops of some definitions a rule.
func Define(r *mlir.Registry, rule Rule, defs ...*mlir.OpDef) {
	DefineFunc(r, func(*Module, *mlir.Op) Rule { return rule }, defs...)
}

// DefineFunc is [Define] for a rule that depends on the op, such as on a property. Choose returns nil for an
// op that has none. It serves the ops of the view T, or those of the given definitions, for which T may also
// be *mlir.Op or an interface.
func DefineFunc[T any](r *mlir.Registry, choose func(m *Module, op T) Rule, defs ...*mlir.OpDef) {
	for _, def := range viewhook.Defs[T](defs) {
		mlir.Attach(r, def, chooser(func(m *Module, op *mlir.Op) Rule { return choose(m, viewhook.Of[T](op)) }))
	}
}

type chooser func(*Module, *mlir.Op) Rule

// A Scalar is the rule of an op that works element by element: a [Partial] for
// each operand, or nil for one that has no derivative.
type Scalar []Partial

// A Partial returns d times the derivative of an op's result y by one of its operands x.
type Partial func(d Num, x []Num, y Num) Num

// Unary returns the rule of y = f(x).
func Unary(byX func(d, x, y Num) Num) Scalar {
	return Scalar{func(d Num, x []Num, y Num) Num { return byX(d, x[0], y) }}
}

// Binary returns the rule of z = f(x, y).
func Binary(byX, byY func(d, x, y, z Num) Num) Scalar {
	return Scalar{
		func(d Num, x []Num, z Num) Num { return byX(d, x[0], x[1], z) },
		func(d Num, x []Num, z Num) Num { return byY(d, x[0], x[1], z) },
	}
}

// Inactive is the rule of an op through which no derivative flows.
type Inactive struct {
	// Writes says that the op may write memory that the function reads, whatever effects it declares.
	Writes bool
	// KeepsPointers says that what it writes is no pointer.
	KeepsPointers bool
	// Records says what the op may put where a library keeps it, as in text or a file:
	// the floats among its operands, or what the pointers among them refer to.
	Records Kind
	// Recalls says that its results may be made of what was recorded. It is refused if that could lose a derivative.
	Recalls bool
	// ParsesInteger says that its result may be an integer that was recorded, which matters if that was the bits of a float.
	ParsesInteger bool
	// Quotes says that it copies characters between the memory that its pointers refer to. It is refused if those are active floats.
	Quotes bool
}

// Linear is the rule of an op that only selects, moves or sums what its operands hold,
// or that derives one pointer from another.
type Linear struct {
	// Operands lists the operands that hold data. Nil means all that are not integers.
	Operands []int
	// Apply builds the result's shadow. If it is nil, that is the same op on the operands' shadows.
	Apply func(s *Sweep, op *mlir.Op) *mlir.Value
	// Transpose hands the result's adjoint d to the operands, with [Sweep.Accumulate].
	// It is nil for pointers.
	Transpose func(s *Sweep, op *mlir.Op, d *mlir.Value)
	// Offset gives the distance from the first operand to the result. Nil means none.
	Offset func(op *mlir.Op) Place
	// Between may be nil. If that distance is the one from a pointer to another, it returns those that each may be.
	Between func(op *mlir.Op) (starts, ends []*mlir.Value)
}

// Custom is the rule of an op whose derivative is built by hand. The op may read and
// write all the memory that its operands refer to. That memory has shadows, unless
// the request calls it constant, and lives until the reverse sweep is done with it.
type Custom struct {
	// Forward stands after the op and calls [Sweep.SetShadow] for its results.
	Forward func(s *Sweep, op *mlir.Op)
	// Reverse stands after the op and builds what the forward sweep needs. The function
	// that it returns builds the reverse sweep, and may use any value of the forward sweep.
	Reverse func(s *Sweep, op *mlir.Op) (backward func())
	// TakesConstant says that the rule also works on memory without a shadow. See [Sweep.MayBeConstant].
	TakesConstant bool
	// Arrays, unless it is nil, lists all the memory that the op touches. Nothing is then kept for the rule, which
	// must heed [Sweep.MayBeConstant], [Sweep.MayBeAside], [Sweep.MayChange] and [Sweep.Mix].
	Arrays []Array
	// Carries may be nil. It says whether derivatives may come out of the memory that an operand refers to, by
	// [mlir.Reads], and whether they may go into it, by [mlir.Writes].
	Carries func(op *mlir.Op, operand *mlir.Value) mlir.EffectKind
}

// Control is the rule of an [mlir.RegionBranch] in reverse mode; forward mode needs none.
type Control struct {
	// Reverse is as for [Custom], but is called only once. The function that it returns
	// builds control flow that runs backwards, with [Sweep.Block] and [Sweep.Pass].
	Reverse func(s *Sweep, op *mlir.Op) (backward func())
	// Opaque leaves the op's regions as they are, for a rule that differentiates them by other means.
	Opaque bool
}

func (Scalar) isRule()   {}
func (Inactive) isRule() {}
func (Linear) isRule()   {}
func (Custom) isRule()   {}
func (Control) isRule()  {}
