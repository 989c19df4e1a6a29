package autodiff

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// A Target builds the ops that derivatives are made of, for one kind of function.
//
// It will gain no methods. What more a target can do is told by further interfaces, such as [Bytes].
type Target interface {
	// Constant builds a number of type t. With zero, t may be any type.
	Constant(b *mlir.Builder, t mlir.Type, value float64) *mlir.Value
	// Compute builds an operation with a result of type t, or returns nil if it cannot.
	// It must know the codes that the rules of this package use.
	Compute(b *mlir.Builder, op opcode.Operation, t mlir.Type, args ...*mlir.Value) *mlir.Value

	// Func builds a function without a body, for the same machine as the function like.
	Func(b *mlir.Builder, like *mlir.Op, name string, params []Param, results []mlir.Type) *mlir.Op
	// Call calls a function that Func built with those results.
	Call(b *mlir.Builder, fn *mlir.Op, args []*mlir.Value, results []mlir.Type) []*mlir.Value
	Return(b *mlir.Builder, values []*mlir.Value)
	// Branch must build an op whose definition names its successor's arguments.
	Branch(b *mlir.Builder, to *mlir.Block, args ...*mlir.Value)
	CondBranch(b *mlir.Builder, condition *mlir.Value, then, otherwise *mlir.Block)

	// Cell builds a cell, which holds one value, at the start of a function.
	Cell(b *mlir.Builder, t mlir.Type) *mlir.Value
	Get(b *mlir.Builder, cell *mlir.Value, t mlir.Type) *mlir.Value
	Set(b *mlir.Builder, cell, value *mlir.Value)

	// StackType returns the type of a stack of t. The tape is made of stacks.
	StackType(t mlir.Type) mlir.Type
	// Stack builds an empty stack of t at the start of a function.
	Stack(b *mlir.Builder, t mlir.Type) *mlir.Value
	// Reserve comes before a run of at most count pushes, and Trim after the pops that undo it.
	Reserve(b *mlir.Builder, stack *mlir.Value, t mlir.Type, count *mlir.Value)
	Push(b *mlir.Builder, stack, value *mlir.Value)
	Pop(b *mlir.Builder, stack *mlir.Value, t mlir.Type) *mlir.Value
	Trim(b *mlir.Builder, stack *mlir.Value)

	// Prepare simplifies a private copy of a function before it is analysed. It may
	// change the copy in any way that keeps its signature and what it does.
	Prepare(fn *mlir.Op) error
	// Callee returns the rule for a direct call, or nil to go by the callee's body or name.
	Callee(call mlir.Call, name string) Rule
	// Finish tidies a new function.
	Finish(fn *mlir.Op) error
}

// An Unwinder is a [Target] whose functions may be left by an exception.
type Unwinder interface {
	// ReturnOnThrow has a copy return in that case, so that the derivative frees what it holds. It comes
	// before Prepare, and first for the root of a request, whose derivative must then throw the exception.
	ReturnOnThrow(fn *mlir.Op, root bool) error
}

// DefineTarget lets the functions of a definition be differentiated. A module makes its target once.
func DefineTarget(r *mlir.Registry, def *mlir.OpDef, newTarget func(*Module) Target) {
	mlir.Attach(r, def, targetFunc(newTarget))
}

type targetFunc func(*Module) Target

// A Param is a parameter of a new function.
type Param struct {
	Type mlir.Type
	// Of is the position of the original's argument that this is, or is a shadow of, or else -1.
	Of     int
	Shadow bool
	// Stack says that this is a stack of the tape, which the function reaches in no other way.
	Stack bool
}

// A Module is a symbol table that derivatives are added to. It serves any number of
// requests, as long as symbols come and go only through its table.
type Module struct {
	Symbols *mlir.SymbolTable
	targets map[*mlir.OpInfo]Target
	shared  []any
}

// Shared returns the module's one *T, which build makes the first time. A target and its rules share state this way.
func Shared[T any](m *Module, build func() *T) *T {
	for _, each := range m.shared {
		if found, ok := each.(*T); ok {
			return found
		}
	}
	made := build()
	m.shared = append(m.shared, made)
	return made
}

// NewModule returns the module for the nearest symbol table at or around op.
func NewModule(op mlir.OpLike) (*Module, error) {
	table := mlir.NearestSymbolTable(op)
	if table == nil {
		return nil, mlir.Diagnostics{op.Op().Errorf("must be in a module to be differentiated")}
	}
	return &Module{Symbols: mlir.NewSymbolTable(table), targets: map[*mlir.OpInfo]Target{}}, nil
}

// Target returns the target for a function, or nil if its kind of op has none.
func (m *Module) Target(fn mlir.OpLike) Target {
	info := fn.Op().Info()
	if newTarget, ok := mlir.Attached[targetFunc](info); ok && m.targets[info] == nil {
		m.targets[info] = newTarget(m)
	}
	return m.targets[info]
}
