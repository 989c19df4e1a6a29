package coretogo

import (
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/togo"
)

// Enzyme prints the stacks and cells of the enzyme dialect. A stack is a slice from a pool, so that a function which is
// called again and again soon allocates nothing.
var Enzyme mlir.Plugin = &mlir.Extension{Dialect: enzyme.Dialect, Attach: func(r *mlir.Registry) {
	togo.DefineType(r, enzyme.CacheDef, func(p *togo.Printer, t mlir.Type) togo.Type {
		return togo.Type{Name: p.Sprintf("*[]%s", stored(t))}
	})
	togo.DefineType(r, enzyme.GradientDef, func(p *togo.Printer, t mlir.Type) togo.Type {
		return togo.Type{Name: p.Sprintf("*%s", stored(t))}
	})
	togo.Define(r, initStorage)
	togo.Define(r, freeStorage)
	togo.Define(r, push)
	togo.Define(r, pop)
	togo.Define(r, func(p *togo.Printer, op *enzyme.GetOp) { p.Let(op.Value(), "%s", contents(p, op.Gradient())) })
	togo.Define(r, func(p *togo.Printer, op *enzyme.SetOp) { p.Linef("%s = %s", contents(p, op.Gradient()), op.Value()) })
	togo.Define(r, func(p *togo.Printer, op *mlir.Op) { bindAll(p, op.Results(), op.Operands()) }, enzyme.IgnoreDerivativesDef)
}}

func stored(t mlir.Type) mlir.Type { return mlir.TypeOfAttr(mlir.Cast[mlir.Defined](t).Param(0)) }

// isLocal reports whether a stack or cell can be a plain variable, which Go may keep in registers.
func isLocal(storage *mlir.Value) bool {
	if !mlir.Is[*enzyme.InitOp](storage) {
		return false
	}
	for use := range storage.Uses() {
		switch use.User().Def() {
		case enzyme.PushDef, enzyme.PopDef, enzyme.GetDef, enzyme.SetDef, enzyme.FreeDef:
			if use.Index() == 0 {
				continue
			}
		}
		return false
	}
	return true
}

// contents returns the slice of a stack or the value of a cell, to read or to assign to.
func contents(p *togo.Printer, storage *mlir.Value) togo.Expr {
	if variable, ok := p.Note(storage); ok {
		return variable
	}
	return p.Exprf("(*%s)", storage)
}

// poolOf returns the pool for the stacks of a key.
func poolOf(p *togo.Printer, key any, elem mlir.Type) string {
	return p.Once(key, "tapes", func(name string) string { return p.Sprintf("var %s %s[%s]", name, p.Support("tapePool"), elem) })
}

type poolKey struct{ elem string }

func initStorage(p *togo.Printer, op *enzyme.InitOp) {
	storage, elem := op.Storage(), stored(op.Storage().Type())
	isCell, local := enzyme.GradientDef.Accepts(storage.Type()), isLocal(storage)
	switch {
	case isCell && local:
		p.SetNote(storage, p.Shared(storage, func() togo.Expr { return p.Var("cell", p.Exprf("*new(%s)", elem)) }))
		p.Bind(storage, p.Zero(storage.Type())...)
	case isCell:
		p.Let(storage, "new(%s)", elem)
	case local:
		// Each has its own pool, so that it gets back a slice of the size that it needs.
		pool := poolOf(p, storage, elem)
		tape := p.Shared(storage, func() togo.Expr {
			home := p.Var("home", p.Exprf("%s.get()", pool))
			tape := p.Var("tape", p.Exprf("*%s", home))
			p.AtExit(func() { p.Linef("*%s = %s\n%s.put(%[1]s)", home, tape, pool) })
			return tape
		})
		p.SetNote(storage, tape)
		p.Bind(storage, p.Zero(storage.Type())...)
	case op.Heap():
		p.Let(storage, "%s.get()", poolOf(p, poolKey{p.Type(elem).Name}, elem))
	case op.Op().Block().IsEntry() && mlir.Is[mlir.Function](op.Op().Parent()):
		pool := poolOf(p, storage, elem)
		p.AtStart(func() { p.Let(storage, "%s.get()", pool) })
		p.AtExit(func() { p.Linef("%s.put(%s)", pool, storage) })
	default:
		p.Let(storage, "new([]%s)", elem)
	}
}

func freeStorage(p *togo.Printer, op *enzyme.FreeOp) {
	storage, elem := op.Storage(), stored(op.Storage().Type())
	if _, local := p.Note(storage); !local && enzyme.CacheDef.Accepts(storage.Type()) {
		p.Linef("%s.put(%s)", poolOf(p, poolKey{p.Type(elem).Name}, elem), storage)
	}
}

func push(p *togo.Printer, op *enzyme.PushOp) {
	p.Linef("%s = append(%[1]s, %s)", contents(p, op.Cache()), op.Value())
}

func pop(p *togo.Printer, op *enzyme.PopOp) {
	tape := contents(p, op.Cache())
	p.Let(op.Value(), "%s[len(%[1]s)-1]", tape)
	p.Linef("%s = %[1]s[:len(%[1]s)-1]", tape)
}
