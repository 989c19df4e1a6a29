package rocdl

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

var register = shape{
	result: llvm.AnyType, props: mlir.Props{{Name: "range", Is: llvm.ConstantRangeDef, Optional: true}}, traits: pure,
	format: "(`range` $range^)?" + resultFormat, example: "range <i32, 0, 64> : i32",
}

// The ops that say where a work-item is. Each may state the range of its result.
var (
	WorkitemIDXDef   = register.op("workitem.id.x", "is the work-item's position in its workgroup, along x.")
	WorkitemIDYDef   = register.op("workitem.id.y", "is the work-item's position in its workgroup, along y.")
	WorkitemIDZDef   = register.op("workitem.id.z", "is the work-item's position in its workgroup, along z.")
	WorkgroupIDXDef  = register.op("workgroup.id.x", "is the workgroup's position in the grid, along x.")
	WorkgroupIDYDef  = register.op("workgroup.id.y", "is the workgroup's position in the grid, along y.")
	WorkgroupIDZDef  = register.op("workgroup.id.z", "is the workgroup's position in the grid, along z.")
	ClusterIDXDef    = register.op("cluster.id.x", "is the position of the workgroup's cluster in the grid, along x.")
	ClusterIDYDef    = register.op("cluster.id.y", "is the position of the workgroup's cluster in the grid, along y.")
	ClusterIDZDef    = register.op("cluster.id.z", "is the position of the workgroup's cluster in the grid, along z.")
	WavefrontSizeDef = register.op("wavefrontsize", "is the number of lanes in a wavefront.")

	WorkgroupDimXDef = libraryQuery("workgroup.dim.x", "is the number of work-items in a workgroup, along x.")
	WorkgroupDimYDef = libraryQuery("workgroup.dim.y", "is the number of work-items in a workgroup, along y.")
	WorkgroupDimZDef = libraryQuery("workgroup.dim.z", "is the number of work-items in a workgroup, along z.")
	GridDimXDef      = libraryQuery("grid.dim.x", "is the number of workgroups in the grid, along x.")
	GridDimYDef      = libraryQuery("grid.dim.y", "is the number of workgroups in the grid, along y.")
	GridDimZDef      = libraryQuery("grid.dim.z", "is the number of workgroups in the grid, along z.")
)

// libraryQuery describes an op that calls the device library, and so no intrinsic.
func libraryQuery(name, doc string) *mlir.OpDef {
	def := register.op(name, doc)
	def.Traits, def.Example = pure, "%r = "+def.Name+" range <i32, 1, 65> : i64"
	return def
}
