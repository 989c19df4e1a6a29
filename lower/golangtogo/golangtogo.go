// Package golangtogo prints the dialect go as Go.
package golangtogo

import (
	"embed"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/dialects/golang"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/togo"
)

//go:embed internal/support/*.go
var files embed.FS

var support = &togo.Library{Files: files}

// Plugin tells package togo of the dialect's types and ops.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: golang.Dialect, Attach: func(r *mlir.Registry) {
	spell := func(p *togo.Printer, t mlir.Type) togo.Type { return togo.Type{Name: Expand(p, golang.Spell(t))} }
	togo.DefineType(r, golang.ValueDef, spell)
	togo.DefineType(r, golang.RefDef, spell)
	togo.Define(r, func(p *togo.Printer, op *golang.AcquireOp) {
		p.Let(op.Result(), "%s.Get()", poolOf(p, op.Result().Type()))
	})
	togo.Define(r, func(p *togo.Printer, op *golang.ReleaseOp) {
		p.Linef("%s.Reset()", op.Pooled())
		p.Linef("%s.Put(%s)", poolOf(p, op.Pooled().Type()), op.Pooled())
	})
	togo.Define(r, func(p *togo.Printer, op *mlir.Op) { p.Bind(op.Result(0), p.Value(op.Operand(0))) }, golang.DetachDef, golang.DependDef)
	togo.Define(r, printText,
		golang.ZeroDef, golang.EvalDef, golang.CallDef, golang.PanicDef, golang.MathDef, golang.WrapDef, golang.HoldsDef, golang.UnwrapDef,
		golang.NewDef, golang.MakeDef, golang.GrowDef, golang.GlobalDef, golang.FieldDef, golang.IndexDef, golang.ViewDef, golang.SameDef,
		golang.LoadDef, golang.StoreDef, golang.LookupDef, golang.UpdateDef)
}}

func poolOf(p *togo.Printer, pointer mlir.Type) string {
	return p.Once(pointer, "memory", func(name string) string {
		return Expand(p, "var "+name+" gomlirPool["+golang.SpellElem(pointer)+"]")
	})
}

func printText(p *togo.Printer, op *mlir.Op) {
	operands := make([]togo.Expr, len(op.Operands()))
	for i, v := range op.Operands() {
		operands[i] = p.Value(v)
		if n, isConstant := operands[i].Int(); isRejected(op, i) {
			operands[i] = p.Dynamic(operands[i])
		} else if isConstant && takesSubscripts(op) {
			operands[i] = p.Index(n)
		}
	}
	p.LetAll(op.Results(), "%s", Expand(p, golang.Text(op), operands...))
}

// isRejected reports whether an operand is a constant that Go might not compile there, though the op may never run.
func isRejected(op *mlir.Op, operand int) bool {
	number := func(i int) (int64, bool) {
		n, ok := mlir.ConstInt(op.Operand(i))
		if !ok || op.Operand(i).Type() == mlir.I1 {
			return 0, false
		}
		return n.Int64(), true
	}
	n, isConstant := number(operand)
	if !isConstant || n < 0 {
		return isConstant
	}
	if !takesSubscripts(op) {
		return false
	}
	for i := range operand {
		if before, ok := number(i); ok && before > n {
			return true
		}
	}
	length := golang.ArrayLength(op.Operand(0).Type())
	return length >= 0 && (n > length || n == length && op.Def() == golang.IndexDef)
}

func takesSubscripts(op *mlir.Op) bool {
	return op.Def() == golang.IndexDef || op.Def() == golang.ViewDef || op.Def() == golang.MakeDef
}

// Expand returns the Go for some text of the dialect, and has the file declare and import what that needs.
func Expand(p *togo.Printer, text string, operands ...togo.Expr) string {
	var out strings.Builder
	span := func(chars string) (word string) {
		rest := strings.TrimLeft(text, chars)
		word, text = text[:len(text)-len(rest)], rest
		return word
	}
	const digits, letters = "0123456789", "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
	for text != "" {
		word := span(digits + letters)
		name, isOurs := strings.CutPrefix(word, "gomlir")
		switch {
		case isOurs && support.Has(name):
			out.WriteString(p.Helper(support, name))
		case word != "":
			out.WriteString(word)
		case text[0] == '$':
			text = text[1:]
			i, err := strconv.Atoi(span(digits))
			if err != nil || i >= len(operands) {
				p.Failf("its text has a $ that stands for no operand")
			}
			out.WriteString(operands[i].Text)
		case strings.HasPrefix(text, "«"):
			var path string
			path, text, _ = strings.Cut(strings.TrimPrefix(text, "«"), "»")
			out.WriteString(p.Import(path))
		default:
			out.WriteByte(text[0])
			text = text[1:]
		}
	}
	return out.String()
}
