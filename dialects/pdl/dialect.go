// Package pdl is the dialect in which MLIR describes rewrite patterns as IR. Package patterns under it runs them.
package pdl

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen

// Dialect is the pdl dialect.
var Dialect = &mlir.Dialect{
	Name: "pdl",
	Doc:  "describes rewrite patterns, which --rules and --saturate can apply.",
	Defs: definitions,
	Attach: func(r *mlir.Registry) {
		asm.DefineDirective(r, "NamedAttributes", asm.Directive{Parse: parseNamedAttributes, Print: printNamedAttributes})
		asm.DefineDirective(r, "ResultsType", asm.Directive{Parse: parseResultsType, Print: printResultsType})
		asm.DefineDirective(r, "RangeType", asm.Directive{Parse: parseRangeType, Print: printRangeType})
	},
}
