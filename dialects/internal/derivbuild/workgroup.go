package derivbuild

import (
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/mlir"
)

// IsWorkgroup reports whether t is a memref that the work-items of a block share, by the space's name or by its usual number.
func IsWorkgroup(t mlir.Type) bool {
	const number = 3
	m, ok := t.(*mlir.MemRefType)
	if !ok || m.Space() == nil {
		return false
	}
	if gpu.AddressSpaceDef.AcceptsAttr(m.Space()) {
		return gpu.AddressSpace(mlir.EnumValue(m.Space())) == gpu.AddressSpaceWorkgroup
	}
	return mlir.IntValue(m.Space()) == number
}
