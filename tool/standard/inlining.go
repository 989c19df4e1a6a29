package standard

import (
	"github.com/gomlir/gomlir/dialects/arith"
	funcsinlining "github.com/gomlir/gomlir/dialects/funcs/inlining"
	"github.com/gomlir/gomlir/dialects/index"
	llvminlining "github.com/gomlir/gomlir/dialects/llvm/inlining"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// inlining lets the inliner move the dialects' ops.
func inlining() mlir.Plugins {
	plugins := mlir.Plugins{funcsinlining.Extension, llvminlining.Extension}
	for _, unrestricted := range []*mlir.Dialect{arith.Dialect, index.Dialect, math.Dialect, memref.Dialect, scf.Dialect, ub.Dialect} {
		plugins = append(plugins, inline.Rules{}.For(unrestricted))
	}
	return plugins
}
