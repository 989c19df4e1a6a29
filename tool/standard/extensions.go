package standard

import (
	arithfacts "github.com/gomlir/gomlir/dialects/arith/facts"
	indexfacts "github.com/gomlir/gomlir/dialects/index/facts"
	llvmfacts "github.com/gomlir/gomlir/dialects/llvm/facts"
	llvmslots "github.com/gomlir/gomlir/dialects/llvm/slots"
	mathfacts "github.com/gomlir/gomlir/dialects/math/facts"
	memreffacts "github.com/gomlir/gomlir/dialects/memref/facts"
	memrefslots "github.com/gomlir/gomlir/dialects/memref/slots"
	"github.com/gomlir/gomlir/lower/cftollvm"
	"github.com/gomlir/gomlir/lower/functollvm"
	"github.com/gomlir/gomlir/mlir"
)

// extensions attach lowerings, semantics, derivatives and costs to the dialects.
func extensions() mlir.Plugins {
	return mlir.Plugins{
		cftollvm.Plugin,
		functollvm.Plugin,
		inlining(),
		arithfacts.Plugin,
		indexfacts.Plugin,
		llvmfacts.Plugin,
		mathfacts.Plugin,
		memreffacts.Plugin,
		llvmslots.Plugin,
		memrefslots.Plugin,
	}
}
