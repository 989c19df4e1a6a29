package standard

import (
	"github.com/gomlir/gomlir/dialects/affine"
	affinederiv "github.com/gomlir/gomlir/dialects/affine/deriv"
	affineeval "github.com/gomlir/gomlir/dialects/affine/eval"
	affinefacts "github.com/gomlir/gomlir/dialects/affine/facts"
	affinelowering "github.com/gomlir/gomlir/dialects/affine/lowering"
	affinepasses "github.com/gomlir/gomlir/dialects/affine/passes"
	"github.com/gomlir/gomlir/dialects/amdgpu"
	amdgpuderiv "github.com/gomlir/gomlir/dialects/amdgpu/deriv"
	amdgpueval "github.com/gomlir/gomlir/dialects/amdgpu/eval"
	"github.com/gomlir/gomlir/dialects/amdgpu/kernargs"
	"github.com/gomlir/gomlir/dialects/amdgpu/libcalls"
	"github.com/gomlir/gomlir/dialects/arith"
	aritheval "github.com/gomlir/gomlir/dialects/arith/eval"
	arithfacts "github.com/gomlir/gomlir/dialects/arith/facts"
	"github.com/gomlir/gomlir/dialects/arith/unsigned"
	"github.com/gomlir/gomlir/dialects/bufferization"
	bufferizationeval "github.com/gomlir/gomlir/dialects/bufferization/eval"
	"github.com/gomlir/gomlir/dialects/cf"
	cfeval "github.com/gomlir/gomlir/dialects/cf/eval"
	cffacts "github.com/gomlir/gomlir/dialects/cf/facts"
	"github.com/gomlir/gomlir/dialects/chlo"
	"github.com/gomlir/gomlir/dialects/complex"
	complexderiv "github.com/gomlir/gomlir/dialects/complex/deriv"
	complexeval "github.com/gomlir/gomlir/dialects/complex/eval"
	"github.com/gomlir/gomlir/dialects/dlti"
	"github.com/gomlir/gomlir/dialects/enzyme"
	enzymederiv "github.com/gomlir/gomlir/dialects/enzyme/deriv"
	enzymeeval "github.com/gomlir/gomlir/dialects/enzyme/eval"
	"github.com/gomlir/gomlir/dialects/enzyme/tape"
	"github.com/gomlir/gomlir/dialects/funcs"
	funcsderiv "github.com/gomlir/gomlir/dialects/funcs/deriv"
	funcsfacts "github.com/gomlir/gomlir/dialects/funcs/facts"
	"github.com/gomlir/gomlir/dialects/gpu"
	gpuderiv "github.com/gomlir/gomlir/dialects/gpu/deriv"
	gpueval "github.com/gomlir/gomlir/dialects/gpu/eval"
	gpufacts "github.com/gomlir/gomlir/dialects/gpu/facts"
	"github.com/gomlir/gomlir/dialects/index"
	indexeval "github.com/gomlir/gomlir/dialects/index/eval"
	indexfacts "github.com/gomlir/gomlir/dialects/index/facts"
	"github.com/gomlir/gomlir/dialects/linalg"
	linalgderiv "github.com/gomlir/gomlir/dialects/linalg/deriv"
	linalgeval "github.com/gomlir/gomlir/dialects/linalg/eval"
	linalgpasses "github.com/gomlir/gomlir/dialects/linalg/passes"
	"github.com/gomlir/gomlir/dialects/llvm"
	llvmderiv "github.com/gomlir/gomlir/dialects/llvm/deriv"
	llvmeval "github.com/gomlir/gomlir/dialects/llvm/eval"
	llvmfacts "github.com/gomlir/gomlir/dialects/llvm/facts"
	llvmproof "github.com/gomlir/gomlir/dialects/llvm/proof"
	"github.com/gomlir/gomlir/dialects/llvm/reductions"
	llvmslots "github.com/gomlir/gomlir/dialects/llvm/slots"
	"github.com/gomlir/gomlir/dialects/math"
	mathderiv "github.com/gomlir/gomlir/dialects/math/deriv"
	matheval "github.com/gomlir/gomlir/dialects/math/eval"
	mathfacts "github.com/gomlir/gomlir/dialects/math/facts"
	"github.com/gomlir/gomlir/dialects/memref"
	memrefderiv "github.com/gomlir/gomlir/dialects/memref/deriv"
	memrefeval "github.com/gomlir/gomlir/dialects/memref/eval"
	memreffacts "github.com/gomlir/gomlir/dialects/memref/facts"
	memrefslots "github.com/gomlir/gomlir/dialects/memref/slots"
	"github.com/gomlir/gomlir/dialects/pdl"
	pdlpatterns "github.com/gomlir/gomlir/dialects/pdl/patterns"
	"github.com/gomlir/gomlir/dialects/quant"
	"github.com/gomlir/gomlir/dialects/rocdl"
	rocdlexport "github.com/gomlir/gomlir/dialects/rocdl/export"
	rocdlfacts "github.com/gomlir/gomlir/dialects/rocdl/facts"
	"github.com/gomlir/gomlir/dialects/scf"
	scfderiv "github.com/gomlir/gomlir/dialects/scf/deriv"
	scfeval "github.com/gomlir/gomlir/dialects/scf/eval"
	scffacts "github.com/gomlir/gomlir/dialects/scf/facts"
	"github.com/gomlir/gomlir/dialects/scf/peel"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/dialects/tensor"
	tensorderiv "github.com/gomlir/gomlir/dialects/tensor/deriv"
	tensoreval "github.com/gomlir/gomlir/dialects/tensor/eval"
	tensorfacts "github.com/gomlir/gomlir/dialects/tensor/facts"
	"github.com/gomlir/gomlir/dialects/transform"
	"github.com/gomlir/gomlir/dialects/transform/schedule"
	"github.com/gomlir/gomlir/dialects/ub"
	ubeval "github.com/gomlir/gomlir/dialects/ub/eval"
	ubfacts "github.com/gomlir/gomlir/dialects/ub/facts"
	"github.com/gomlir/gomlir/dialects/vector"
	vectoreval "github.com/gomlir/gomlir/dialects/vector/eval"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/lower/amdgputorocdl"
	"github.com/gomlir/gomlir/lower/bufferize"
	"github.com/gomlir/gomlir/lower/buffers"
	"github.com/gomlir/gomlir/lower/complextostandard"
	"github.com/gomlir/gomlir/lower/coretogo"
	"github.com/gomlir/gomlir/lower/coretollvm"
	"github.com/gomlir/gomlir/lower/coretosmt"
	"github.com/gomlir/gomlir/lower/expandmemref"
	"github.com/gomlir/gomlir/lower/functollvm"
	"github.com/gomlir/gomlir/lower/gputorocdl"
	"github.com/gomlir/gomlir/lower/llvmtogo"
	"github.com/gomlir/gomlir/lower/memreftollvm"
	"github.com/gomlir/gomlir/lower/optimize"
	"github.com/gomlir/gomlir/lower/scftocf"
	"github.com/gomlir/gomlir/lower/stablehlotolinalg"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/lower/vectortollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/cleanup"
	"github.com/gomlir/gomlir/pass/inline"
	"github.com/gomlir/gomlir/pass/inspect"
	"github.com/gomlir/gomlir/pass/intrange"
	"github.com/gomlir/gomlir/pass/licm"
	"github.com/gomlir/gomlir/pass/memslot"
	"github.com/gomlir/gomlir/pass/sccp"
	"github.com/gomlir/gomlir/tool"
)

// Plugins returns the built-in dialects, with all that is attached to them. It has a row for each: the dialect, then
// its facts, semantics, proofs, derivatives and lowering, then its passes. A dialect may import only those of earlier rows.
func Plugins() mlir.Plugins {
	row := func(plugins ...mlir.Plugin) mlir.Plugins { return plugins }
	inlines := inline.Rules{}.For
	return mlir.Plugins{
		row(mlir.Builtin, tool.Passes(
			cleanup.ReconcileCasts, cleanup.StripDebugInfo, cleanup.SymbolDCE, inline.Pass, inspect.OpGraph, inspect.Uniformity,
			intrange.Pass, licm.Pass, memslot.Mem2Reg, memslot.SROA, sccp.Pass)),
		row(dlti.Dialect),
		row(pdl.Dialect, pdlpatterns.Plugin),
		row(ub.Dialect, ubfacts.Plugin, ubeval.Plugin, coretosmt.UB, coretollvm.UB, coretogo.UB,
			tool.Passes(coretollvm.UBPass)),
		row(arith.Dialect, arithfacts.Plugin, aritheval.Plugin, coretollvm.Arith, coretogo.Arith,
			tool.Passes(coretollvm.ArithPass, coretollvm.ExpandArith, coretollvm.SmallFloats, unsigned.Pass)),
		row(cf.Dialect, cffacts.Plugin, cfeval.Plugin, coretosmt.CF, coretollvm.CF, coretogo.CF,
			tool.Passes(coretollvm.CFPass)),
		row(funcs.Dialect, funcsfacts.Plugin, funcsderiv.Plugin, functollvm.Plugin, coretogo.Func,
			tool.Passes(functollvm.Pass)),
		row(index.Dialect, indexfacts.Plugin, indexeval.Plugin, coretosmt.Index, coretollvm.Index,
			tool.Passes(coretollvm.IndexPass)),
		row(complex.Dialect, inlines(complex.Dialect), complexeval.Plugin, complexderiv.Plugin, complextostandard.Plugin, coretollvm.Complex,
			tool.Passes(complextostandard.Pass, coretollvm.ComplexPass)),
		row(math.Dialect, mathfacts.Plugin, matheval.Plugin, coretosmt.Math, mathderiv.Plugin, coretollvm.Math,
			tool.Passes(coretollvm.MathPass, coretollvm.RemainingMath, coretollvm.ToLibm)),
		row(memref.Dialect, memreffacts.Plugin, memrefslots.Plugin, memrefeval.Plugin, coretosmt.MemRef, memrefderiv.Plugin,
			expandmemref.Plugin, memreftollvm.Plugin, coretogo.MemRef,
			tool.Passes(expandmemref.Copies, expandmemref.Realloc, expandmemref.StridedMetadata, memreftollvm.Pass)),
		row(affine.Dialect, affinefacts.Plugin, affineeval.Plugin, coretosmt.Affine, affinederiv.Plugin, affinelowering.Plugin,
			tool.Passes(affinelowering.Pass), tool.Passes(affinepasses.All...)),
		row(tensor.Dialect, inlines(tensor.Dialect), tensorfacts.Plugin, tensoreval.Plugin, coretosmt.Tensor, tensorderiv.Plugin),
		row(scf.Dialect, scffacts.Plugin, scfeval.Plugin, coretosmt.SCF, scfderiv.Plugin, scftocf.Plugin, coretogo.SCF,
			tool.Passes(peel.Pass, scftocf.Pass)),
		row(vector.Dialect, inlines(vector.Dialect), vectoreval.Plugin, coretosmt.Vector, vectortollvm.Plugin, coretogo.Vector,
			tool.Passes(vectortollvm.Pass, vectortollvm.Prints, vectortollvm.ToSCF)),
		row(bufferization.Dialect, inlines(bufferization.Dialect), bufferizationeval.Plugin, buffers.Plugin, bufferize.Plugin,
			tool.Passes(bufferize.Pass, bufferize.EliminateEmpty, bufferize.EmptyToAlloc), tool.Passes(buffers.Passes...)),
		row(linalg.Dialect, inlines(linalg.Dialect), linalgeval.Plugin, linalgderiv.Plugin, linalgpasses.Plugin, optimize.Plugin,
			tool.Passes(linalgpasses.All...), tool.Passes(optimize.Pass)),
		row(transform.Dialect, schedule.Plugin, schedule.Lowering,
			tool.Passes(schedule.Pass, schedule.Eraser)),
		row(quant.Dialect),
		row(stablehlo.Dialect, chlo.Dialect, inlines(stablehlo.Dialect), stablehlotolinalg.Plugin,
			tool.Passes(stablehlotolinalg.Pass)),
		row(llvm.Dialect, llvmfacts.Plugin, llvmslots.Plugin, llvmeval.Plugin, llvmproof.Plugin, llvmderiv.Plugin, llvmtogo.Plugin,
			tool.Passes(lower.ToLLVM, lower.ForGo, reductions.Pass, tollvm.Pass)),
		row(gpu.Dialect, gpufacts.Plugin, gpueval.Plugin, gpuderiv.Plugin, gputorocdl.Plugin,
			tool.Passes(gputorocdl.Pass, lower.ToAMDGPU)),
		row(rocdl.Dialect, rocdlfacts.Plugin, rocdlexport.Plugin),
		row(amdgpu.Dialect, inlines(amdgpu.Dialect), amdgpueval.Plugin, amdgpuderiv.Plugin, amdgputorocdl.Plugin,
			tool.Passes(amdgputorocdl.Pass, kernargs.Pass, libcalls.Simplify, libcalls.UseNative)),
		row(enzyme.Dialect, enzymeeval.Plugin, enzymederiv.Plugin, tape.Lowering, coretogo.Enzyme,
			tool.Passes(enzymederiv.Pass, enzymederiv.Batch, enzymederiv.SimplifyMath, enzymederiv.Wrap, tape.RemoveUnnecessary, tape.ToMemRef)),
	}
}
