// Package dlti is the dialect of data layouts and target information. It has attributes only.
//
// [mlir.DataLayoutOf] answers questions of size and alignment from a [SpecAttr], and [Query] looks up any other fact.
package dlti

import (
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen

// Dialect is the dlti dialect.
var Dialect = &mlir.Dialect{
	Name:       "dlti",
	Doc:        "describes data layouts and targets.",
	Defs:       definitions,
	VerifyAttr: verifyAttr,
}

// The names under which an op holds this dialect's attributes.
const (
	SpecName   = "dlti.dl_spec"
	mapName    = "dlti.map"
	systemName = "dlti.target_system_spec"
)

// The string keys of a [SpecAttr].
const (
	endianness               = "dlti.endianness"
	manglingMode             = "dlti.mangling_mode"
	defaultMemorySpace       = "dlti.default_memory_space"
	allocaMemorySpace        = "dlti.alloca_memory_space"
	ProgramMemorySpace       = "dlti.program_memory_space"
	globalMemorySpace        = "dlti.global_memory_space"
	stackAlignment           = "dlti.stack_alignment"
	FunctionPointerAlignment = "dlti.function_pointer_alignment"
	legalIntWidths           = "dlti.legal_int_widths"
)

func verifyAttr(op *mlir.Op, attr mlir.NamedAttr) error {
	for _, def := range []*mlir.AttrDef{SpecDef, MapDef, SystemDef} {
		if attr.Name != def.Name {
			continue
		}
		if !def.AcceptsAttr(attr.Value) {
			return fmt.Errorf("attribute '%s' must be a #%[1]s, not %s", attr.Name, mlir.Brief(attr.Value))
		}
		if spec, ok := attr.Value.(*SpecAttr); ok && mlir.Is[*mlir.ModuleOp](op) {
			return spec.verifyOn(op)
		}
		return nil
	}
	return fmt.Errorf("has the attribute '%s', but dlti knows only %s, %s and %s", attr.Name, SpecName, mapName, systemName)
}
