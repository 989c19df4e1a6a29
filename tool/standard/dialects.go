package standard

import (
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/amdgpu"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/dlti"
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/index"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/mlir"
)

func dialects() mlir.Plugins {
	return mlir.Plugins{
		affine.Dialect,
		amdgpu.Dialect,
		arith.Dialect,
		cf.Dialect,
		complex.Dialect,
		dlti.Dialect,
		enzyme.Dialect,
		funcs.Dialect,
		gpu.Dialect,
		index.Dialect,
		llvm.Dialect,
		math.Dialect,
		memref.Dialect,
		rocdl.Dialect,
		scf.Dialect,
		tensor.Dialect,
		ub.Dialect,
		vector.Dialect,
	}
}
