package asm

import (
	"strings"

	"github.com/gomlir/gomlir/internal/plumbing"
	"github.com/gomlir/gomlir/mlir"
)

// Syntax gives String methods the custom syntax of a dialect. Generated code refers to it.
var Syntax mlir.Syntax = stringSyntax{}

type stringSyntax struct{}

func (stringSyntax) OpString(op *mlir.Op) string {
	return strings.TrimSuffix(PrintOptions{LocalScope: true}.String(op), "\n")
}

func (stringSyntax) WriteDefined(w *mlir.Writer, a mlir.Defined) {
	p := &Printer{Writer: *w}
	p.hooks().Defined = p.defined
	p.defined(a)
	*w = p.Writer
	w.Hooks(plumbing.Key{}).Defined = nil
}

// An OpSyntax reads and writes what follows an op's name. Attach one to each
// definition of a family with [mlir.Attach], in place of methods on their views.
type OpSyntax struct {
	Parse func(p *Parser)
	Print func(p *Printer, op *mlir.Op)
	// Spells, if set, reports whether Print can say all that there is to op. If not, op is written in generic form.
	Spells func(op *mlir.Op) bool
}

// A ResultNamer is an op that suggests names for its results.
type ResultNamer interface {
	// ResultName returns the name of result i, without "%". A result with the
	// name "" shares that of the result before it, or gets a number.
	ResultName(i int) string
}

// An ArgNamer is an op that suggests names for the arguments of its regions' blocks.
type ArgNamer interface {
	// ArgName returns the name of arg without "%", or "" for the usual one.
	ArgName(arg *mlir.Value) string
}

// An opSyntax is all that parsing and printing need to know of an op's definition.
type opSyntax struct {
	info   *mlir.OpInfo
	format *format
	hooks  OpSyntax
	err    error
	// shortName is the name without the dialect, if that dialect may be left out.
	dialect, shortName        string
	terminator                *mlir.OpDef
	fixedRegions              int
	operandSizes, resultSizes int
	namesResults              bool
}

type opHooks interface {
	Parse(*Parser)
	Print(*Printer)
}

func opSyntaxOf(info *mlir.OpInfo) *opSyntax {
	return plumbing.Memo(info, func() *opSyntax {
		s := &opSyntax{info: info, operandSizes: info.PropIndex(mlir.OperandSegmentSizes), resultSizes: info.PropIndex(mlir.ResultSegmentSizes)}
		if info.Def() != nil {
			s.define(info.Def())
		}
		return s
	})
}

func (s *opSyntax) define(def *mlir.OpDef) {
	if dialect, rest, _ := strings.Cut(def.Name, "."); !strings.Contains(rest, ".") {
		s.dialect, s.shortName = dialect, rest
	}
	_, byView := s.info.Prototype().(ResultNamer)
	_, attached := mlir.Attached[func(*mlir.Op) ResultNamer](s.info)
	s.namesResults = byView || attached
	for _, trait := range s.info.Traits() {
		if implicit, ok := trait.(mlir.ImplicitTerminator); ok {
			s.terminator = implicit.Def
		}
	}
	for _, r := range def.Regions {
		if !r.Variadic {
			s.fixedRegions++
		}
	}
	if attached, ok := mlir.Attached[OpSyntax](s.info); ok {
		s.hooks = attached
	} else if def.Format != "" {
		s.format, s.err = compileOp(def, directivesOf(s.info.Dialect()))
	} else if view, ok := s.info.Prototype().(opHooks); ok {
		s.hooks = OpSyntax{Parse: view.Parse, Print: func(p *Printer, op *mlir.Op) { op.View().(opHooks).Print(p) }}
	} else if s.info.Has(mlir.FunctionLike) {
		s.hooks = OpSyntax{Parse: parseFunction, Print: printFunction}
	}
}

// A definedSyntax is the syntax of a type or attribute.
type definedSyntax struct {
	format *format
	parser definedHooks
	err    error
}

type definedHooks interface {
	Parse(*Parser) mlir.Attribute
	Print(*Printer)
}

func definedSyntaxOf(info *mlir.AttrInfo) *definedSyntax {
	return plumbing.Memo(info, func() *definedSyntax {
		s := new(definedSyntax)
		var def mlir.Definition = info.AttrDef()
		if info.TypeDef() != nil {
			def = info.TypeDef()
		}
		if s.format, s.err = compileDefined(def, directivesOf(info.Dialect())); s.format == nil {
			s.parser, _ = info.Prototype().(definedHooks)
		}
		return s
	})
}
