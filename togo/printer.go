package togo

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/togo/internal/tidy"
)

// A Printer writes one Go file. Its methods that take a format accept, for %s, also a *mlir.Value, an [Expr] or an
// [mlir.Type], and slices of the first two, which they separate by commas. They leave at an error by a panic that
// [Options.Print] catches.
type Printer struct {
	options Options
	module  *mlir.Op
	layout  *mlir.DataLayout
	poller  cancel.Poller
	symbols mlir.Symbols
	types   map[mlir.Type]Type
	values  mlir.Table[*mlir.Value, []Expr]
	notes   map[*mlir.Value]Expr
	found   map[any]bool
	scope

	// op is the op being printed, and fn the function that it is in.
	op *mlir.Op
	fn *function
}

func newPrinter(o Options, module *mlir.Op) *Printer {
	return &Printer{
		options: o, module: module, op: module, layout: mlir.DataLayoutOf(module), poller: cancel.Of(module),
		types: map[mlir.Type]Type{}, notes: map[*mlir.Value]Expr{}, found: map[any]bool{}, scope: newScope(),
	}
}

// An Expr is a Go operand without effects: a name, a literal, or any text that could stand before a selector.
type Expr struct {
	Text string
	// Const is the value, if that is a known integer or float.
	Const mlir.Attribute
}

func (e Expr) String() string { return e.Text }

// Int returns the value of an integer constant.
func (e Expr) Int() (int64, bool) {
	n, ok := e.Const.(*mlir.IntegerAttr)
	if !ok || !n.Value().IsInt64() {
		return 0, false
	}
	return n.Value().Int64(), true
}

// Context returns the context of the module.
func (p *Printer) Context() *mlir.Context { return p.module.Context() }

// Module returns the module being printed.
func (p *Printer) Module() *mlir.Op { return p.module }

// ModuleHas reports whether a test holds for some op of the module. It looks only once for each key.
func (p *Printer) ModuleHas(key any, test func(op *mlir.Op) bool) bool {
	if _, known := p.found[key]; !known {
		p.found[key] = slices.ContainsFunc(slices.Collect(p.module.Walk()), test)
	}
	return p.found[key]
}

// Layout returns the data layout of the module.
func (p *Printer) Layout() *mlir.DataLayout { return p.layout }

// Failf ends the printing with an error at the current op.
func (p *Printer) Failf(format string, args ...any) {
	panic(failure{p.op.Errorf("cannot be printed as Go: %s", fmt.Sprintf(format, args...))})
}

// Sprintf returns Go text.
func (p *Printer) Sprintf(format string, args ...any) string {
	args = slices.Clone(args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case *mlir.Value:
			args[i] = p.Value(arg)
		case []*mlir.Value:
			args[i] = commas(arg, func(v *mlir.Value) string { return p.Value(v).Text })
		case []Expr:
			args[i] = commas(arg, Expr.String)
		case mlir.Type:
			args[i] = p.Type(arg).Name
		}
	}
	return fmt.Sprintf(format, args...)
}

func commas[T any](list []T, text func(T) string) string {
	return strings.Join(lists.Map(list, text), ", ")
}

// Exprf returns Go text as an operand.
func (p *Printer) Exprf(format string, args ...any) Expr {
	return Expr{Text: p.Sprintf(format, args...)}
}

// Linef writes a statement, or a line that opens or closes one. Each variable that it declares needs a [Printer.Local].
func (p *Printer) Linef(format string, args ...any) {
	if p.fn == nil {
		p.Failf("it is not in a function")
	}
	position, _ := p.op.Loc().Position()
	if p.options.NoLines {
		position = mlir.Position{}
	}
	text := p.Sprintf(format, args...)
	p.fn.out.lines = append(p.fn.out.lines, line{Line: tidy.Line{Text: text, File: position.File, Number: position.Line}})
}

// Temp evaluates an expression into a new variable. If the current op has no effect but reading, the evaluation may
// move to where the variable is used, or go if it is not.
func (p *Printer) Temp(format string, args ...any) Expr {
	name := p.Local("v")
	p.define(name, p.Sprintf(format, args...), mlir.IsRemovable(p.op))
	return Expr{Text: name}
}

// Pure is [Printer.Temp] for an expression that has no effect but reading, whatever the op.
func (p *Printer) Pure(format string, args ...any) Expr {
	name := p.Local("v")
	p.define(name, p.Sprintf(format, args...), true)
	return Expr{Text: name}
}

func (p *Printer) define(name, text string, quiet bool) {
	p.Linef("%s := %s", name, text)
	p.fn.locals[name].Quiet = quiet
}

// Var declares a variable that may be assigned to, and returns it.
func (p *Printer) Var(hint string, initial Expr) Expr {
	name := p.Local(hint)
	p.define(name, initial.Text, true)
	return Expr{Text: name}
}

// Dynamic returns x, in a variable if it is a constant. Go refuses to compile some operations on constants,
// such as a division by zero or a negative index, even where they never run.
func (p *Printer) Dynamic(x Expr) Expr {
	if x.Const == nil {
		return x
	}
	return p.Var("v", x)
}

// Let evaluates an expression of v's Go type, and makes that the value of v.
func (p *Printer) Let(v *mlir.Value, format string, args ...any) {
	p.bindWhole(v, p.Temp(format, args...))
}

// LetAll evaluates a call, and makes its results the values of vs.
func (p *Printer) LetAll(vs []*mlir.Value, format string, args ...any) {
	switch len(vs) {
	case 0:
		p.Linef(format, args...)
	case 1:
		p.Let(vs[0], format, args...)
	default:
		wholes := make([]Expr, len(vs))
		for i := range vs {
			wholes[i].Text = p.Local("v")
		}
		p.Linef("%s := %s", wholes, p.Sprintf(format, args...))
		for i, v := range vs {
			p.bindWhole(v, wholes[i])
		}
	}
}

// Bind makes v stand for the given parts, which must not change while it lives. Most types have one: see [Type].
func (p *Printer) Bind(v *mlir.Value, parts ...Expr) {
	if want := len(p.Type(v.Type()).parts()); len(parts) != want {
		p.Failf("a value of type %s has %d parts, not %d", mlir.Brief(v.Type()), want, len(parts))
	}
	if hint := p.valueName(v); hint != "" && p.fn != nil {
		for i, part := range parts {
			if suffixes := p.Type(v.Type()).Suffixes; suffixes != nil {
				p.suggest(part.Text, hint+suffixes[i])
			} else {
				p.suggest(part.Text, hint)
			}
		}
	}
	p.values.Set(v, append([]Expr{}, parts...))
}

// bindWhole is [Printer.Bind] for an operand of v's Go type.
func (p *Printer) bindWhole(v *mlir.Value, whole Expr) {
	if hint := p.valueName(v); hint != "" && p.fn != nil {
		p.suggest(whole.Text, hint)
	}
	p.Bind(v, p.Split(v.Type(), whole)...)
}

// SetNote keeps an operand with a value, for the hooks of the ops that use it.
func (p *Printer) SetNote(v *mlir.Value, note Expr) { p.notes[v] = note }

// Note returns what [Printer.SetNote] kept.
func (p *Printer) Note(v *mlir.Value) (Expr, bool) {
	note, ok := p.notes[v]
	return note, ok
}

// Parts returns the parts of a value. The caller may change the slice.
func (p *Printer) Parts(vs ...*mlir.Value) (parts []Expr) {
	for _, v := range vs {
		own := p.values.Get(v)
		if own == nil {
			p.Failf("it uses a value that has none in Go at this point")
		}
		parts = append(parts, own...)
	}
	return parts
}

// Value returns v as one operand of its Go type.
func (p *Printer) Value(v *mlir.Value) Expr { return p.Join(v.Type(), p.Parts(v)) }

// Variables gives each value variables of its own, for [Printer.Assign]. They start as the initial values, or as zero.
func (p *Printer) Variables(vs []*mlir.Value, initial ...*mlir.Value) {
	for i, v := range vs {
		parts := p.Zero(v.Type())
		if len(initial) > 0 {
			parts = p.Parts(initial[i])
		}
		for k, part := range parts {
			parts[k] = p.Var("v", part)
		}
		p.Bind(v, parts...)
	}
}

// Assign sets the variables of some values to those of others, all at once.
func (p *Printer) Assign(to, from []*mlir.Value) { p.AssignParts(p.Parts(to...), p.Parts(from...)) }

// AssignParts sets variables, all at once.
func (p *Printer) AssignParts(to, from []Expr) {
	var left, right []Expr
	for i := range to {
		if to[i].Text != from[i].Text {
			left, right = append(left, to[i]), append(right, from[i])
		}
	}
	if len(left) > 0 {
		p.Linef("%s = %s", left, right)
	}
}

// Op prints an op in a function.
func (p *Printer) Op(op *mlir.Op) {
	p.poller.Poll()
	outer := p.op
	p.op = op
	if hook, ok := mlir.Attached[opHook](op.Info()); ok {
		hook(p, op)
	} else {
		p.Default(op)
	}
	p.op = outer
}

// Default prints an op as if it had no hook.
func (p *Printer) Default(x mlir.OpLike) {
	op := x.Op()
	call, isCall := mlir.As[mlir.Call](op)
	fn, isFunction := mlir.As[mlir.Function](op)
	switch {
	case opcode.Declared(op).Code != "" || opcode.IsComposite(op):
		p.elementwise(op)
	case isConstant(op):
		p.Bind(op.Result(0), p.Constant(mlir.ConstantOf(op.Result(0)), op.Result(0).Type())...)
	case isCall:
		p.LetAll(op.Results(), "%s(%s)", p.Callee(call), call.CallArgs())
	case isJump(op):
		p.jump()
	case isFunction && p.fn == nil:
		p.Function(fn, false, func(Expr) {})
	case op.Def() == mlir.ModuleDef && p.fn == nil:
		p.symbolsOf(op)
	case op.Def() == mlir.UnrealizedCastDef:
		p.unrealizedCast(op)
	default:
		p.Failf("its dialect does not say how")
	}
}

// Callee returns the function that a call calls.
func (p *Printer) Callee(call mlir.Call) string {
	if ref, ok := call.CallTarget().(*mlir.SymbolRefAttr); ok {
		return p.Symbol(p.Resolve(ref))
	}
	return p.Sprintf("%s", call.CallTarget())
}

// Resolve returns the symbol that the current op refers to.
func (p *Printer) Resolve(ref *mlir.SymbolRefAttr) *mlir.Op {
	symbol := p.symbols.Resolve(p.op, ref)
	if symbol == nil {
		p.Failf("there is no symbol %s", ref)
	}
	return symbol
}

// Lookup is [Printer.Resolve] for a plain name.
func (p *Printer) Lookup(name string) *mlir.Op { return p.Resolve(p.Context().SymbolRefAttr(name)) }
