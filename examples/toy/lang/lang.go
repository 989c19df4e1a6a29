// Package lang is a compiler for the Toy language of MLIR's tutorial, from source text to the LLVM dialect.
//
// A program is functions on arrays of f64, whose shapes are known only at each call. [Parse] gives it in the lang dialect,
// and [Stages] has the passes from there on. Command toyc runs them, and prints the program after any stage.
package lang

import (
	affinepasses "github.com/gomlir/gomlir/dialects/affine/passes"
	"github.com/gomlir/gomlir/dialects/funcs"
	linalgpasses "github.com/gomlir/gomlir/dialects/linalg/passes"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/lower/bufferize"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/canonicalize"
	"github.com/gomlir/gomlir/pass/cse"
	"github.com/gomlir/gomlir/pass/inline"
	"github.com/gomlir/gomlir/rewrite"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen

// Dialect is the lang dialect.
var Dialect = &mlir.Dialect{
	Name:        "lang",
	Doc:         "is the Toy language: arrays of f64 whose shapes are inferred, and structs.",
	Defs:        definitions,
	Requires:    []*mlir.Dialect{funcs.Dialect},
	Materialize: materialize,
	Attach: func(r *mlir.Registry) {
		rewrite.DefineCanonical(r, transposeTwice, reshapeTwice)
		attachBufferization(r)
	},
}

// Plugin is all that a context needs beside the standard dialects.
var Plugin mlir.Plugin = mlir.Plugins{Dialect, inline.Rules{}.For(Dialect)}

// A Stage is a step of the compiler.
type Stage struct {
	Name   string
	Passes pass.Pipeline
}

// Stages lists the steps in order. If rows is positive, each running sum is cut into tiles of so many rows.
func Stages(rows int) []Stage {
	return []Stage{
		{"inlined", pass.Pipeline{inline.Pass, canonicalize.Pass}},
		{"shaped", pass.Pipeline{InferShapes, canonicalize.Pass, cse.Pass}},
		{"tensors", pass.Pipeline{ToTensors, Tile.With(Rows.Is(rows))}},
		{"affine", pass.Pipeline{bufferize.Pass, linalgpasses.ToAffineLoops, ToLoops, canonicalize.Pass}},
		{"fused", pass.Pipeline{affinepasses.Fuse, affinepasses.ReplaceScalars, canonicalize.Pass}},
		{"llvm", pass.Pipeline{lower.ToLLVM}},
	}
}
