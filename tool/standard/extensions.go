package standard

import (
	arithcosts "github.com/gomlir/gomlir/dialects/arith/costs"
	arithfacts "github.com/gomlir/gomlir/dialects/arith/facts"
	cfcosts "github.com/gomlir/gomlir/dialects/cf/costs"
	"github.com/gomlir/gomlir/dialects/enzyme/deriv"
	funcscosts "github.com/gomlir/gomlir/dialects/funcs/costs"
	gpucosts "github.com/gomlir/gomlir/dialects/gpu/costs"
	indexcosts "github.com/gomlir/gomlir/dialects/index/costs"
	indexfacts "github.com/gomlir/gomlir/dialects/index/facts"
	llvmcosts "github.com/gomlir/gomlir/dialects/llvm/costs"
	llvmfacts "github.com/gomlir/gomlir/dialects/llvm/facts"
	llvmslots "github.com/gomlir/gomlir/dialects/llvm/slots"
	mathcosts "github.com/gomlir/gomlir/dialects/math/costs"
	mathfacts "github.com/gomlir/gomlir/dialects/math/facts"
	memrefcosts "github.com/gomlir/gomlir/dialects/memref/costs"
	memreffacts "github.com/gomlir/gomlir/dialects/memref/facts"
	memrefslots "github.com/gomlir/gomlir/dialects/memref/slots"
	rocdlcosts "github.com/gomlir/gomlir/dialects/rocdl/costs"
	rocdlexport "github.com/gomlir/gomlir/dialects/rocdl/export"
	scfcosts "github.com/gomlir/gomlir/dialects/scf/costs"
	ubcosts "github.com/gomlir/gomlir/dialects/ub/costs"
	"github.com/gomlir/gomlir/lower/amdgputorocdl"
	"github.com/gomlir/gomlir/lower/arithtollvm"
	"github.com/gomlir/gomlir/lower/cftollvm"
	"github.com/gomlir/gomlir/lower/complextollvm"
	"github.com/gomlir/gomlir/lower/functollvm"
	"github.com/gomlir/gomlir/lower/indextollvm"
	"github.com/gomlir/gomlir/lower/mathtollvm"
	"github.com/gomlir/gomlir/lower/memreftollvm"
	"github.com/gomlir/gomlir/lower/ubtollvm"
	"github.com/gomlir/gomlir/lower/vectortollvm"
	"github.com/gomlir/gomlir/mlir"
)

// extensions attach lowerings, semantics, derivatives and costs to the dialects.
func extensions() mlir.Plugins {
	return mlir.Plugins{
		amdgputorocdl.Plugin,
		vectortollvm.Plugin,
		arithtollvm.Plugin,
		complextollvm.Plugin,
		indextollvm.Plugin,
		mathtollvm.Plugin,
		ubtollvm.Plugin,
		cftollvm.Plugin,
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
		arithcosts.Plugin,
		cfcosts.Plugin,
		funcscosts.Plugin,
		gpucosts.Plugin,
		indexcosts.Plugin,
		llvmcosts.Plugin,
		mathcosts.Plugin,
		memrefcosts.Plugin,
		scfcosts.Plugin,
		ubcosts.Plugin,
		rocdlcosts.Plugin,
	}
}
