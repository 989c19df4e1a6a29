package standard

import (
	arithfacts "github.com/gomlir/gomlir/dialects/arith/facts"
	cffacts "github.com/gomlir/gomlir/dialects/cf/facts"
	"github.com/gomlir/gomlir/dialects/enzyme/deriv"
	funcsfacts "github.com/gomlir/gomlir/dialects/funcs/facts"
	gpufacts "github.com/gomlir/gomlir/dialects/gpu/facts"
	indexfacts "github.com/gomlir/gomlir/dialects/index/facts"
	llvmfacts "github.com/gomlir/gomlir/dialects/llvm/facts"
	llvmslots "github.com/gomlir/gomlir/dialects/llvm/slots"
	mathfacts "github.com/gomlir/gomlir/dialects/math/facts"
	memreffacts "github.com/gomlir/gomlir/dialects/memref/facts"
	memrefslots "github.com/gomlir/gomlir/dialects/memref/slots"
	rocdlexport "github.com/gomlir/gomlir/dialects/rocdl/export"
	rocdlfacts "github.com/gomlir/gomlir/dialects/rocdl/facts"
	scffacts "github.com/gomlir/gomlir/dialects/scf/facts"
	ubfacts "github.com/gomlir/gomlir/dialects/ub/facts"
	"github.com/gomlir/gomlir/lower/amdgputorocdl"
	"github.com/gomlir/gomlir/lower/coretollvm"
	"github.com/gomlir/gomlir/lower/functollvm"
	"github.com/gomlir/gomlir/lower/memreftollvm"
	"github.com/gomlir/gomlir/lower/vectortollvm"
	"github.com/gomlir/gomlir/mlir"
)

// extensions attach lowerings, semantics, derivatives and costs to the dialects.
func extensions() mlir.Plugins {
	return mlir.Plugins{
		amdgputorocdl.Plugin,
		vectortollvm.Plugin,
		coretollvm.Arith,
		coretollvm.Complex,
		coretollvm.Index,
		coretollvm.Math,
		coretollvm.UB,
		coretollvm.CF,
		functollvm.Plugin,
		inlining(),
		semantics(),
		deriv.Plugin,
		arithfacts.Plugin,
		indexfacts.Plugin,
		llvmfacts.Plugin,
		mathfacts.Plugin,
		memreffacts.Plugin,
		memreftollvm.Plugin,
		rocdlexport.Plugin,
		llvmslots.Plugin,
		memrefslots.Plugin,
		cffacts.Plugin,
		funcsfacts.Plugin,
		gpufacts.Plugin,
		scffacts.Plugin,
		ubfacts.Plugin,
		rocdlfacts.Plugin,
	}
}
