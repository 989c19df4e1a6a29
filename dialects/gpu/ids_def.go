package gpu

import "github.com/gomlir/gomlir/mlir"

// DimensionDef defines #gpu.dim.
var DimensionDef = keywords("dim", "is an axis of the grid.", "x", "y", "z")

// The positions and sizes along one axis.
var (
	ThreadIDDef         = perAxis("thread_id", "gives the position of the work-item in its block.")
	BlockIDDef          = perAxis("block_id", "gives the position of the block in the grid.")
	GlobalIDDef         = perAxis("global_id", "gives the position of the work-item in the grid.")
	ClusterIDDef        = perAxis("cluster_id", "gives the position of the cluster in the grid.")
	ClusterBlockIDDef   = perAxis("cluster_block_id", "gives the position of the block in its cluster.")
	BlockDimDef         = perAxis("block_dim", "gives the number of work-items in a block.")
	GridDimDef          = perAxis("grid_dim", "gives the number of blocks in the grid.")
	ClusterDimDef       = perAxis("cluster_dim", "gives the number of clusters in the grid.")
	ClusterDimBlocksDef = perAxis("cluster_dim_blocks", "gives the number of blocks in a cluster.")
)

// The positions and sizes of subgroups.
var (
	LaneIDDef       = query("lane_id", "gives the position of the work-item in its subgroup.", "", "")
	SubgroupIDDef   = query("subgroup_id", "gives the position of the subgroup in its block.", " : index", typeSyntax)
	NumSubgroupsDef = query("num_subgroups", "gives the number of subgroups in a block.", " : index", typeSyntax)
	SubgroupSizeDef = query("subgroup_size", "gives the number of work-items in a subgroup.", " : index", typeSyntax)
)

const typeSyntax = " `:` type($result)"

// keywords defines an enum attribute that is written as a bare keyword.
func keywords(name, doc string, cases ...string) *mlir.EnumDef {
	return &mlir.EnumDef{Doc: doc, Attr: "gpu." + name, Cases: mlir.Numbered(cases...), Type: mlir.I32, Format: "$value"}
}

func query(name, doc, example, syntax string) *mlir.OpDef {
	return &mlir.OpDef{
		Name:    "gpu." + name,
		Doc:     doc,
		Example: "%r = gpu." + name + example,
		Props:   mlir.Props{{Name: "upper_bound", Is: mlir.IntOf(mlir.Index), Optional: true}},
		Results: mlir.Fields{{Name: "result", Is: mlir.Index}},
		Traits:  mlir.Traits{mlir.Pure},
		Format:  "(`upper_bound` $upper_bound^)? attr-dict" + syntax,
	}
}

func perAxis(name, doc string) *mlir.OpDef {
	def := query(name, doc, " x", "")
	def.Props = append(mlir.Props{{Name: "dimension", Is: DimensionDef}}, def.Props...)
	def.Format = "$dimension " + def.Format
	return def
}
