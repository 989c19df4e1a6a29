// Package rocdl is the dialect of LLVM's intrinsics for AMD GPUs. Its ops stand
// among those of the llvm dialect, and package export translates them to LLVM IR.
//
// Ops for work-items, lanes, barriers and buffers have builders of their own. The
// families of matrix, conversion and transfer ops go by name: see [Lookup] and [Build].
package rocdl

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen .

// Dialect is the rocdl dialect.
var Dialect = &mlir.Dialect{
	Name:       "rocdl",
	Doc:        "has an op for each of LLVM's intrinsics for AMD GPUs that MLIR's lowerings use.",
	Defs:       definitions,
	Requires:   []*mlir.Dialect{llvm.Dialect},
	VerifyAttr: verifyAttr,
	Attach: func(r *mlir.Registry) {
		mlir.Attach(r, r.Dialect(), rewrite.Unmergeable(nil))
		asm.DefineDirective(r, "ShortPtr", shortType(llvm.PtrDef))
		asm.DefineDirective(r, "ShortStruct", shortType(llvm.StructDef))
	},
}

// shortType writes a type without its name, for a field that accepts only some instances of def.
func shortType(def *mlir.TypeDef) asm.Directive {
	return asm.Directive{
		Parse: func(p *asm.Parser, params []asm.Param) {
			params[0].Types = []mlir.Type{p.AttrOf(mlir.TypeAttrOf(def)).(mlir.Type)}
		},
		Print: func(p *asm.Printer, params []asm.Param) { p.Stripped(params[0].Types[0]) },
	}
}

// The address spaces of AMD GPUs.
const (
	FlatSpace           = 0
	GlobalSpace         = 1
	SharedSpace         = 3 // the local data share, or LDS
	ConstantSpace       = 4
	PrivateSpace        = 5
	FatRawSpace         = 7 // a buffer resource with an offset
	BufferResourceSpace = 8
	FatStructuredSpace  = 9 // a buffer resource with an index and an offset
)

// The attributes of functions.
const (
	KernelAttrName               = "rocdl.kernel"                   // unit
	ReqdWorkGroupSizeAttrName    = "rocdl.reqd_work_group_size"     // array<i32: x, y, z>
	FlatWorkGroupSizeAttrName    = "rocdl.flat_work_group_size"     // "min,max"
	MaxFlatWorkGroupSizeAttrName = "rocdl.max_flat_work_group_size" // integer
	UniformWorkGroupSizeAttrName = "rocdl.uniform_work_group_size"  // bool
	WavesPerEUAttrName           = "rocdl.waves_per_eu"             // integer
	UnsafeFPAtomicsAttrName      = "rocdl.unsafe_fp_atomics"        // bool
)

// The unit attributes of ops that access memory.
const (
	LastUseAttrName             = "rocdl.last_use"
	NoRemoteMemoryAttrName      = "rocdl.no_remote_memory"
	NoFineGrainedMemoryAttrName = "rocdl.no_fine_grained_memory"
	IgnoreDenormalModeAttrName  = "rocdl.ignore_denormal_mode"
)

func verifyAttr(op *mlir.Op, attr mlir.NamedAttr) error {
	if attr.Name == KernelAttrName && op.Def() != llvm.FuncDef && op.Def() != nil {
		return fmt.Errorf("cannot have '%s', which is for an 'llvm.func'", attr.Name)
	}
	return nil
}

// Lookup returns the definition of the op with a name such as "mfma.f32.32x32x1f32",
// or nil. It serves the large families of ops that have no variables of their own.
func Lookup(ctx *mlir.Context, name string) *mlir.OpDef {
	if info := ctx.Dialect(Dialect.Name).Op("rocdl." + name); info != nil {
		return info.Def()
	}
	return nil
}

// Build builds an op of any definition. The result type is nil if the op has no
// result. Options such as [Immediate] give the properties.
func Build(b mlir.Creator, def *mlir.OpDef, result mlir.Type, operands []*mlir.Value, options ...mlir.Option) *mlir.Op {
	return b.Create(def, mlir.Parts{Operands: operands, Results: mlir.Maybe(result)}, options...)
}

// Immediate is the option that sets a property to a number, of whatever width the op wants.
func Immediate(name string, value int64) mlir.Option { return immediateOption{name, value} }

type immediateOption struct {
	name  string
	value int64
}

func (o immediateOption) Apply(p *mlir.Parts) {
	t := mlir.Type(mlir.I32)
	if i := p.Info().PropIndex(o.name); i >= 0 {
		t = p.Info().Props()[i].Kind().Type
	}
	p.SetProp(o.name, p.Context().IntAttr(t, o.value))
}
