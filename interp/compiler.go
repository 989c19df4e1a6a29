package interp

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/internal/viewhook"
	"github.com/gomlir/gomlir/mlir"
)

// A Step runs one op. A nil Step does nothing.
type Step func(f *Frame)

type semantics func(c *Compiler, op *mlir.Op) Step

// Define attaches semantics to the ops of the view T, or to those of the given definitions, for
// which T may also be *mlir.Op or an interface. Prepare runs once for each op, and returns what runs each time.
//
// The step of a terminator with successors calls [Frame.Jump]; any other terminator leaves its region.
// The step of a function runs on entry.
func Define[T any](r *mlir.Registry, prepare func(c *Compiler, op T) Step, defs ...*mlir.OpDef) {
	for _, def := range viewhook.Defs[T](defs) {
		mlir.Attach(r, def, semantics(func(c *Compiler, op *mlir.Op) Step { return prepare(c, viewhook.Of[T](op)) }))
	}
}

// Supports reports whether op has semantics. It may still meet a type or a callee that has none.
func Supports(op *mlir.Op) bool { return semanticsOf(op) != nil }

func semanticsOf(op *mlir.Op) semantics {
	switch prepare, ok := mlir.Attached[semantics](op.Info()); {
	case ok:
		return prepare
	case op.Has(mlir.ConstantLike):
		return prepareConstant
	case opcode.IsComposite(op):
		return prepareFormula
	case opcode.Declared(op).Code != "":
		return func(c *Compiler, op *mlir.Op) Step { return c.computeOnly(op, opcode.Declared(op)) }
	case opcode.KeepsBits(op):
		return func(c *Compiler, op *mlir.Op) Step { return c.computeOnly(op, opcode.Operation{Code: opcode.Bitcast}) }
	case op.Has(mlir.ReturnLike):
		return func(*Compiler, *mlir.Op) Step { return nil }
	case mlir.Is[mlir.Call](op) && len(op.Successors()) == 0:
		return prepareCall
	}
	return nil
}

// missingSemantics returns a hint if no op of a dialect has been given any, since the context then most likely lacks a plugin.
func missingSemantics(info *mlir.OpInfo) string {
	if info.Def() == nil {
		return ""
	}
	for each := range info.Dialect().Ops() {
		if _, ok := mlir.Attached[semantics](each); ok {
			return ""
		}
	}
	return ": give the context its dialect's eval.Plugin, or give the op an opcode or use interp.Define"
}

func prepareConstant(c *Compiler, op *mlir.Op) Step {
	result := op.Result(0)
	return c.Fix(result, c.Constant(mlir.ConstantOf(result), result.Type()))
}

// code is a function or a global's initializer, ready to run.
type code struct {
	owner *mlir.Op
	ops   []*mlir.Op
	// slots is what a frame starts with.
	slots []Value
}

func (c *code) name() string {
	name, _ := mlir.SymbolNameOf(c.owner)
	return "@" + name
}

// A Compiler prepares the ops of one function. Its methods that fail do not return,
// and the op then fails when it is reached.
type Compiler struct {
	// frame stands at the op being prepared.
	frame  Frame
	code   *code
	slots  map[*mlir.Value]Slot
	blocks map[*mlir.Block]*block
	open   map[*mlir.Region]bool
	// shortcut is that of the op being prepared.
	shortcut shortcut
}

func newCompiler(m *Machine, owner *mlir.Op) *Compiler {
	code := &code{owner: owner, ops: []*mlir.Op{owner}}
	return &Compiler{
		frame: Frame{machine: m, code: code, thread: new(thread)}, code: code,
		slots: map[*mlir.Value]Slot{}, blocks: map[*mlir.Block]*block{}, open: map[*mlir.Region]bool{},
	}
}

// Machine returns the machine that the function is prepared for.
func (c *Compiler) Machine() *Machine { return c.frame.machine }

// Failf stops preparing the current op.
func (c *Compiler) Failf(fault Fault, format string, args ...any) {
	c.frame.Failf(fault, format, args...)
}

// Slot returns the slot of a value.
func (c *Compiler) Slot(v *mlir.Value) Slot {
	s, ok := c.slots[v]
	if !ok {
		s = Slot(len(c.code.slots))
		c.slots[v], c.code.slots = s, append(c.code.slots, Value{})
	}
	return s
}

// Slots returns the slot of each value.
func (c *Compiler) Slots(values []*mlir.Value) []Slot {
	slots := make([]Slot, len(values))
	for i, v := range values {
		slots[i] = c.Slot(v)
	}
	return slots
}

// Fix gives a result the same value in every call, and returns the nil step.
func (c *Compiler) Fix(result *mlir.Value, v Value) Step {
	s := c.Slot(result)
	c.code.slots[s] = v
	return nil
}

// Width returns the number of bits in a scalar type, or in an element of a shaped one.
func (c *Compiler) Width(t mlir.Type) int { return c.frame.width(mlir.ElemType(t)) }

// Codec is [Frame.Codec].
func (c *Compiler) Codec(t mlir.Type) *Codec { return c.frame.Codec(t) }

// Constant is [Frame.Constant].
func (c *Compiler) Constant(a mlir.Attribute, t mlir.Type) Value { return c.frame.Constant(a, t) }

// Symbol returns the op that a name means at the current op.
func (c *Compiler) Symbol(name string) *mlir.Op {
	symbol := c.resolve(c.frame.Op(), c.frame.Op().Context().SymbolRefAttr(name))
	if symbol == nil {
		c.Failf(Unsupported, "refers to @%s, which is not defined", name)
	}
	return symbol
}

// resolve also serves the ops that a semantics has built apart from the module, which see the symbols of the function being prepared.
func (c *Compiler) resolve(from mlir.OpLike, ref *mlir.SymbolRefAttr) *mlir.Op {
	if symbol := c.Machine().symbols.Resolve(from, ref); symbol != nil || c.Machine().root.Contains(from.Op()) {
		return symbol
	}
	return c.Machine().symbols.Resolve(c.code.owner, ref)
}

// prepare prepares the op at a position of code.ops.
func (c *Compiler) prepare(pc int32) instruction {
	defer func(outerPC int32, outer shortcut) { c.frame.pc, c.shortcut = outerPC, outer }(c.frame.pc, c.shortcut)
	c.frame.pc, c.shortcut = pc, shortcut{}
	var step Step
	err := func() (err error) {
		defer catch(&err)
		prepare := semanticsOf(c.frame.Op())
		if prepare == nil {
			c.Failf(Unsupported, "has no semantics for the interpreter%s", missingSemantics(c.frame.Op().Info()))
		}
		step = prepare(c, c.frame.Op())
		return nil
	}()
	if failure, ok := errors.AsType[*Error](err); ok {
		return instruction{pc: pc, step: func(f *Frame) {
			d := *failure.Diagnostic
			d.Notes = slices.Clone(d.Notes)
			f.unwind(failure.Fault, &d)
		}}
	}
	return instruction{shortcut: c.shortcut, step: step, pc: pc}
}
