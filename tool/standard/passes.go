package standard

import (
	"github.com/gomlir/gomlir/dialects/amdgpu/kernargs"
	"github.com/gomlir/gomlir/dialects/amdgpu/libcalls"
	"github.com/gomlir/gomlir/dialects/llvm/reductions"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/lower/amdgputorocdl"
	"github.com/gomlir/gomlir/lower/arithtollvm"
	"github.com/gomlir/gomlir/lower/cftollvm"
	"github.com/gomlir/gomlir/lower/complextollvm"
	"github.com/gomlir/gomlir/lower/complextostandard"
	"github.com/gomlir/gomlir/lower/expandmemref"
	"github.com/gomlir/gomlir/lower/functollvm"
	"github.com/gomlir/gomlir/lower/gputorocdl"
	"github.com/gomlir/gomlir/lower/indextollvm"
	"github.com/gomlir/gomlir/lower/loweraffine"
	"github.com/gomlir/gomlir/lower/mathtollvm"
	"github.com/gomlir/gomlir/lower/memreftollvm"
	"github.com/gomlir/gomlir/lower/scftocf"
	"github.com/gomlir/gomlir/lower/tensortollvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/lower/ubtollvm"
	"github.com/gomlir/gomlir/lower/vectortollvm"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/inline"
	"github.com/gomlir/gomlir/pass/licm"
	"github.com/gomlir/gomlir/pass/memslot"
	"github.com/gomlir/gomlir/pass/opgraph"
	"github.com/gomlir/gomlir/pass/printuniformity"
	"github.com/gomlir/gomlir/pass/reconcile"
	"github.com/gomlir/gomlir/pass/sccp"
	"github.com/gomlir/gomlir/pass/stripdebug"
	"github.com/gomlir/gomlir/pass/symboldce"
)

// passes lists the passes and named pipelines beyond those of tool.New. Each becomes a flag of opt.
func passes() pass.Set {
	return pass.Set{
		amdgputorocdl.Pass,
		gputorocdl.Pass,
		lower.ToAMDGPU,
		vectortollvm.Pass,
		complextostandard.Pass,
		mathtollvm.Rest,
		arithtollvm.Pass,
		complextollvm.Pass,
		indextollvm.Pass,
		mathtollvm.Pass,
		ubtollvm.Pass,
		kernargs.Pass,
		libcalls.Simplify,
		libcalls.UseNative,
		cftollvm.Pass,
		functollvm.Pass,
		scftocf.Pass,
		loweraffine.Pass,
		expandmemref.Realloc,
		expandmemref.StridedMetadata,
		memreftollvm.Pass,
		tensortollvm.Pass,
		tollvm.Pass,
		lower.ToLLVM,
		inline.Pass,
		opgraph.Pass,
		reconcile.Pass,
		stripdebug.Pass,
		symboldce.Pass,
		licm.Pass,
		memslot.Mem2Reg,
		memslot.SROA,
		sccp.Pass,
		reductions.Pass,
		printuniformity.Pass,
	}
}
