// Package gpu is the dialect of kernels: defining and launching them, the IDs of their
// work-items, what those do together, and the host's side of device memory.
package gpu

import (
	"fmt"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen

// Dialect is the gpu dialect.
var Dialect = &mlir.Dialect{
	Name:       "gpu",
	Doc:        "has kernels, their launches, and what their work-items do together.",
	Defs:       definitions,
	Requires:   []*mlir.Dialect{arith.Dialect},
	VerifyAttr: verifyAttr,
	Attach:     attach,
}

// The discardable attributes that the dialect reads.
const (
	// KernelAttrName marks a function that can be launched.
	KernelAttrName = "gpu.kernel"
	// ContainerAttrName marks a builtin.module that holds both kernels and their launches.
	ContainerAttrName = "gpu.container_module"
	// WorkgroupCountAttrName holds how many arguments of a gpu.func or gpu.launch are workgroup memory.
	WorkgroupCountAttrName = "workgroup_attributions"
)

func verifyAttr(op *mlir.Op, attr mlir.NamedAttr) error {
	switch attr.Name {
	case "gpu.known_block_size", "gpu.known_grid_size", "gpu.known_cluster_size":
		if !threeSizes.AcceptsAttr(attr.Value) {
			return fmt.Errorf("needs '%s' to be %s", attr.Name, threeSizes.Describe())
		}
	case ContainerAttrName:
		if attr.Value == mlir.UnitValue && !mlir.Is[*mlir.ModuleOp](op) {
			return fmt.Errorf("cannot have '%s', which is for 'builtin.module'", attr.Name)
		}
	}
	return nil
}

func attach(registry *mlir.Registry) {
	mlir.Attach(registry, registry.Dialect(), rewrite.Unmergeable(nil))
	asm.DefineDirective(registry, "AsyncDependencies", asyncDirective)
	asm.DefineDirective(registry, "SizeType", sizeTypeDirective)
	asm.DefineDirective(registry, "KernelOperands", kernelOperandsDirective)
	asm.DefineDirective(registry, "Reduction", reductionDirective)
	asm.DefineDirective(registry, "OffloadingHandler", handlerDirective)
	asm.DefineDirective(registry, "Object", objectDirective)
	rewrite.DefineCanonical(registry, onlyID, repeatedBarrier, idleWait, sizeOfAllocation)
	for _, entry := range definitions.Ops {
		if props := entry.Def.Props; len(props) > 0 && props[0].Is == DimensionDef {
			mlir.Implement(registry, entry.Def, func(op *mlir.Op) asm.ResultNamer { return axisNamer{op} })
		}
	}
}

// An axisNamer names a result as in %thread_id_x.
type axisNamer struct{ op *mlir.Op }

func (n axisNamer) ResultName(int) string {
	return strings.TrimPrefix(n.op.Name(), "gpu.") + "_" + DimensionDef.Text(mlir.EnumValue(n.op.PropAt(0)))
}
