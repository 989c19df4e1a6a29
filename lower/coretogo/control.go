// Package coretogo tells package togo how to print the built-in dialects that are neither LLVM's nor lowered first.
package coretogo

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/togo"
)

// UB prints the ub dialect.
var UB mlir.Plugin = &mlir.Extension{Dialect: ub.Dialect, Attach: func(r *mlir.Registry) {
	togo.Define(r, func(p *togo.Printer, op *ub.PoisonOp) { p.Bind(op.Result(), p.Zero(op.Result().Type())...) })
	togo.Define(r, func(p *togo.Printer, _ *mlir.Op) { p.Linef(`panic("unreachable")`) }, ub.UnreachableDef)
}}

// Arith prints the full products of the arith dialect faster than their expansions do. Its other ops need nothing.
var Arith mlir.Plugin = &mlir.Extension{Dialect: arith.Dialect, Attach: func(r *mlir.Registry) {
	togo.Define(r, fullProduct, arith.MulSIExtendedDef, arith.MulUIExtendedDef)
}}

func fullProduct(p *togo.Printer, op *mlir.Op) {
	t, high := mlir.ElemType(op.Result(0).Type()), "highProduct"
	if p.Width(t) != 64 {
		p.Default(op)
		return
	}
	if op.Def() == arith.MulUIExtendedDef {
		high = "highProductUnsigned"
	}
	p.Lanewise(op, func(args [][]togo.Expr) [][]togo.Expr {
		x, y := args[0][0], args[1][0]
		return [][]togo.Expr{{p.Apply(opcode.Mul, t, x, y)}, {p.Pure("%s(%s, %s)", p.Support(high), x, y)}}
	})
}

// Func prints the func dialect.
var Func mlir.Plugin = &mlir.Extension{Dialect: funcs.Dialect, Attach: func(r *mlir.Registry) {
	togo.Define(r, func(p *togo.Printer, op *funcs.ReturnOp) { p.Return(op.Values()...) })
	togo.Define(r, func(p *togo.Printer, op *funcs.ConstantOp) { p.Let(op.F(), "%s", p.Symbol(p.Lookup(op.Value()))) })
}}

// CF prints the cf dialect.
var CF mlir.Plugin = &mlir.Extension{Dialect: cf.Dialect, Attach: func(r *mlir.Registry) {
	togo.Define(r, func(p *togo.Printer, op *cf.CondBrOp) { p.Branch(p.Value(op.Condition())) })
	togo.Define(r, func(p *togo.Printer, op *cf.AssertOp) {
		p.Linef("if %s {\npanic(%q)\n}", p.Not(p.Value(op.Condition())), op.Msg())
	})
	togo.Define(r, func(p *togo.Printer, op *cf.SwitchOp) {
		var cases []togo.Expr
		for _, each := range op.Cases() {
			cases = append(cases, p.Bits(op.Flag().Type(), each.Value))
		}
		p.Switch(op.Flag(), cases)
	})
}}
