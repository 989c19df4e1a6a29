package standard

import (
	affineeval "github.com/gomlir/gomlir/dialects/affine/eval"
	amdgpueval "github.com/gomlir/gomlir/dialects/amdgpu/eval"
	aritheval "github.com/gomlir/gomlir/dialects/arith/eval"
	cfeval "github.com/gomlir/gomlir/dialects/cf/eval"
	complexeval "github.com/gomlir/gomlir/dialects/complex/eval"
	enzymeeval "github.com/gomlir/gomlir/dialects/enzyme/eval"
	gpueval "github.com/gomlir/gomlir/dialects/gpu/eval"
	indexeval "github.com/gomlir/gomlir/dialects/index/eval"
	llvmeval "github.com/gomlir/gomlir/dialects/llvm/eval"
	matheval "github.com/gomlir/gomlir/dialects/math/eval"
	memrefeval "github.com/gomlir/gomlir/dialects/memref/eval"
	scfeval "github.com/gomlir/gomlir/dialects/scf/eval"
	tensoreval "github.com/gomlir/gomlir/dialects/tensor/eval"
	ubeval "github.com/gomlir/gomlir/dialects/ub/eval"
	vectoreval "github.com/gomlir/gomlir/dialects/vector/eval"
	"github.com/gomlir/gomlir/mlir"
)

// semantics lets the interpreter run the dialects. The func dialect needs nothing.
func semantics() mlir.Plugins {
	return mlir.Plugins{
		amdgpueval.Plugin,
		aritheval.Plugin,
		cfeval.Plugin,
		enzymeeval.Plugin,
		gpueval.Plugin,
		vectoreval.Plugin,
		indexeval.Plugin,
		llvmeval.Plugin,
		matheval.Plugin,
		memrefeval.Plugin,
		scfeval.Plugin,
		ubeval.Plugin,
		tensoreval.Plugin,
		complexeval.Plugin,
		affineeval.Plugin,
	}
}
