// Package gputorocdl lowers the code in a gpu.module to the LLVM and rocdl dialects.
//
// Elementary functions, printf, and the sizes of blocks and grids that are not known become
// calls of ROCm's device libraries, ocml and ockl, which must be linked in.
package gputorocdl

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/amdgpu"
	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/dialects/rocdl/export"
	"github.com/gomlir/gomlir/lower/amdgputorocdl"
	"github.com/gomlir/gomlir/lower/functollvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Plugin has the dialects that [Pass] makes ops of, and lowers those that it must.
var Plugin mlir.Plugin = mlir.Plugins{gpu.Dialect, export.Plugin, math.Dialect, functollvm.Plugin, amdgputorocdl.Plugin}

// dataLayout is LLVM's data layout for AMD GPUs.
const dataLayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32" +
	"-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32" +
	"-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"

// A Runtime is what the kernels are launched by, which decides how they print.
type Runtime uint8

// The runtimes.
const (
	UnknownRuntime Runtime = iota
	HIP
	OpenCL
)

// RuntimeOption is the option of [Pass] without which gpu.printf is not lowered.
var RuntimeOption = pass.Enum("runtime", UnknownRuntime, "the runtime that gpu.printf is lowered for", "unknown", "HIP", "OpenCL")

// Pass is convert-gpu-to-rocdl.
var Pass = &pass.Pass{
	Name:    "convert-gpu-to-rocdl",
	Doc:     "converts the code in each gpu.module, of every dialect that convert-to-llvm knows, for AMD GPUs.",
	On:      gpu.ModuleDef.Name,
	Options: pass.Options{chipset.Option, tollvm.IndexWidth, functollvm.BarePointers, RuntimeOption},
	Run:     run,
}

func run(r *pass.Run) error {
	version, err := chipset.KnownOf(r)
	if err != nil {
		return err
	}
	ctx := r.Op.Context()
	if ctx.Dialect(rocdl.Dialect.Name) == nil || ctx.Dialect(funcs.Dialect.Name) == nil {
		return errors.New("cannot be lowered in a context without gputorocdl.Plugin")
	}
	if r.Op.Attr(llvm.DataLayoutAttrName) == nil {
		r.Op.SetAttr(llvm.DataLayoutAttrName, ctx.StringAttr(dataLayout))
	}
	types := tollvm.NewTypes(r.Op)
	types.IndexWidth, types.BarePointers = cmp.Or(tollvm.IndexWidth.Get(r), types.IndexWidth), functollvm.BarePointers.Get(r)
	types.AddressSpace, types.MathNames = amdgputorocdl.AddressSpace, ocmlNames

	patterns := slices.Concat(funcPatterns, mathPatterns(), repairPatterns(), idPatterns(), collectivePatterns(version),
		printPatterns(RuntimeOption.Get(r)), []*convert.Pattern{lowerAssert}, amdgputorocdl.Patterns(version))
	target := convert.Target{
		Check: func(op *mlir.Op) convert.Legality { return legality(op, version) },
		Legal: []mlir.Definition{rocdl.Dialect}, Illegal: []mlir.Definition{amdgpu.Dialect},
	}
	if err := types.RunAll(r, target, patterns...); err != nil {
		return err
	}
	if err := finish(r.Op, version); err != nil || !version.Known() {
		return err
	}
	return checkModule(r.Op, version)
}

// finish marks the functions, repairs the address spaces, and fails if a gpu op is left.
func finish(module *mlir.Op, chip chipset.Version) error {
	b := mlir.NewBuilder(module.Context())
	for op := range module.Region(0).Walk() {
		switch {
		case op.Def() == llvm.FuncDef && gpu.IsKernel(op):
			markKernel(op)
		case op.Def() == llvm.FuncDef:
			markConvergent(op)
		case strings.HasPrefix(op.Name(), "gpu."):
			return op.Errorf("has no lowering to the rocdl dialect%s", hints[op.Def()])
		default:
			repairPointers(b, op, chip)
		}
	}
	return nil
}

var hints = map[*mlir.OpDef]string{
	gpu.FuncDef:           " with these arguments and buffers",
	gpu.PrintfDef:         " without the option runtime=HIP or runtime=OpenCL, or for values of over 64 bits",
	gpu.AllReduceDef:      " unless it is uniform and names its reduction",
	gpu.SubgroupReduceDef: " unless it is uniform and its clusters fit a wavefront",
}
