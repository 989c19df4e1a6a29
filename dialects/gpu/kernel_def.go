package gpu

import (
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

// AddressSpaceDef defines #gpu.address_space.
var AddressSpaceDef = &mlir.EnumDef{
	Doc:   "says which work-items share a memref: all, those of a block, or none.",
	Attr:  "gpu.address_space",
	Cases: mlir.EnumCases{{Name: "global", Value: 1}, {Name: "workgroup", Value: 2}, {Name: "private", Value: 3}},
	Type:  mlir.I32,
}

// ModuleDef defines gpu.module.
var ModuleDef = &mlir.OpDef{
	Name:    "gpu.module",
	Doc:     "holds code for a device.",
	Example: "gpu.module @kernels {\n}",
	Props: mlir.Props{
		symbolName,
		{Name: "targets", Is: mlir.AttrWhere(mlir.ArrayOf(anyTarget), "an array of one or more targets", notEmpty), Optional: true},
		offloadingHandler,
	},
	Regions: mlir.Regions{{Name: "bodyRegion", Blocks: mlir.OneBlock}},
	Traits:  mlir.Traits{mlir.IsolatedFromAbove, mlir.NoRegionArgs, mlir.HasSymbolTable, mlir.Symbol, mlir.GraphRegions, mlir.NoTerminator},
	Format:  "$sym_name (`<` $offloadingHandler^ `>`)? ($targets^)? attr-dict-with-keyword $bodyRegion",
}

// FuncDef defines gpu.func.
var FuncDef = &mlir.OpDef{
	Name:    "gpu.func",
	Doc:     "is a function that runs on a device. After its arguments, its body has buffers in workgroup and in private memory.",
	Example: funcExample,
	Props: mlir.Props{
		{Name: "function_type", Is: mlir.TypeAttrOf(mlir.AnyFunction)},
		dicts(mlir.ArgAttrsProp), dicts(mlir.ResultAttrsProp), dicts("workgroup_attrib_attrs"), dicts("private_attrib_attrs"),
		{Name: "known_block_size", Is: threeSizes, Optional: true},
		{Name: "known_grid_size", Is: threeSizes, Optional: true},
		{Name: "known_cluster_size", Is: threeSizes, Optional: true},
	},
	Regions: mlir.Regions{{Name: "body", Blocks: mlir.AtLeastOneBlock}},
	Traits: mlir.Traits{
		mlir.HasParent("gpu.module"), mlir.Symbol, mlir.IsolatedFromAbove, mlir.AllocationScope, mlir.AffineScope, verify.ExtraEntryArgs,
	},
}

// ReturnDef defines gpu.return.
var ReturnDef = &mlir.OpDef{
	Name:     "gpu.return",
	Doc:      "ends a gpu.func, and gives its results.",
	Example:  funcExample,
	Operands: yielded,
	Traits:   mlir.Traits{mlir.HasParent("gpu.func"), mlir.Pure, mlir.Terminator},
	Format:   yieldSyntax,
}

// LaunchFuncDef defines gpu.launch_func.
var LaunchFuncDef = &mlir.OpDef{
	Name: "gpu.launch_func",
	Doc:  "runs a kernel once for each work-item of a grid.",
	Example: `module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @kernel(%x: index) kernel {
      gpu.return
    }
  }
  %n = arith.constant 8 : index
  gpu.launch_func @kernels::@kernel blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index)
}`,
	Operands: append(launchOperands(mlir.AnyOf(mlir.Index, mlir.I32, mlir.I64)),
		mlir.Field{Name: "kernelOperands", Variadic: true}, mlir.Field{Name: "asyncObject", Optional: true}),
	Props:   mlir.Props{{Name: "kernel", Is: mlir.SymbolRef}},
	Results: mlir.Fields{asyncToken},
	Traits:  mlir.Traits{mlir.SameTypeOf("gridSizeX", "gridSizeY", "gridSizeZ", "blockSizeX", "blockSizeY", "blockSizeZ")},
	Format: asyncSyntax + "(`<` $asyncObject^ `:` type($asyncObject) `>`)? $kernel " +
		"(`clusters` `in` ` ` `(` $clusterSizeX^ `,` $clusterSizeY `,` $clusterSizeZ `)`)? " +
		"`blocks` `in` ` ` `(` $gridSizeX `,` $gridSizeY `,` $gridSizeZ `)` " +
		"`threads` `in` ` ` `(` $blockSizeX `,` $blockSizeY `,` $blockSizeZ `)` " +
		"custom<SizeType>(type($gridSizeX), ref($clusterSizeX), type($clusterSizeX), type($clusterSizeY), type($clusterSizeZ)) " +
		"(`dynamic_shared_memory_size` $dynamicSharedMemorySize^)? custom<KernelOperands>($kernelOperands, type($kernelOperands)) attr-dict",
}

// LaunchDef defines gpu.launch.
var LaunchDef = &mlir.OpDef{
	Name:     "gpu.launch",
	Doc:      "runs its region once for each work-item of a grid. The region's arguments are IDs, then sizes, then buffers.",
	Example:  launchExample,
	Operands: launchOperands(mlir.Index),
	Props:    mlir.Props{{Name: "module", Is: mlir.FlatSymbolRef, Optional: true}, {Name: "function", Is: mlir.FlatSymbolRef, Optional: true}},
	Results:  mlir.Fields{asyncToken},
	Regions:  mlir.Regions{{Name: "body", Blocks: mlir.AtLeastOneBlock}},
	Traits:   mlir.Traits{mlir.AffineScope, mlir.AllocationScope, mlir.RecursiveEffects},
}

// TerminatorDef defines gpu.terminator.
var TerminatorDef = &mlir.OpDef{
	Name:    "gpu.terminator",
	Doc:     "ends a work-item of a gpu.launch.",
	Example: launchExample,
	Traits:  mlir.Traits{mlir.HasParent("gpu.launch"), mlir.Pure, mlir.Terminator},
	Format:  "attr-dict",
}

// DynamicSharedMemoryDef defines gpu.dynamic_shared_memory.
var DynamicSharedMemoryDef = &mlir.OpDef{
	Name:    "gpu.dynamic_shared_memory",
	Doc:     "gives the workgroup memory whose size the launch chose.",
	Example: "%bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>",
	Results: mlir.Fields{{Name: "result", Is: mlir.ShapedOf(mlir.AnyRankedMemRef, mlir.I8)}},
	Traits:  mlir.Traits{mlir.Pure},
	Format:  "attr-dict" + typeSyntax,
}

// PrintfDef defines gpu.printf.
var PrintfDef = &mlir.OpDef{
	Name:     "gpu.printf",
	Doc:      "prints from a device, as C's printf does.",
	Example:  `gpu.printf "%d", %n : i32`,
	Operands: mlir.Fields{{Name: "args", Is: mlir.AnyOf(mlir.AnyInteger, mlir.Index, mlir.AnyFloat), Variadic: true}},
	Props:    mlir.Props{{Name: "format", Is: mlir.String}},
	Traits:   mlir.Traits{mlir.Effect{Kind: mlir.Writes}},
	Format:   "$format attr-dict (`,` $args^ `:` type($args))?",
}

const (
	yieldSyntax = "attr-dict ($values^ `:` type($values))?"

	funcExample = `gpu.module @kernels {
  gpu.func @kernel(%x: f32) workgroup(%shared : memref<8xf32, #gpu.address_space<workgroup>>) kernel {
    gpu.return
  }
}`
	launchExample = `gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
  gpu.terminator
}`
)

var (
	symbolName = mlir.Prop{Name: mlir.SymbolNameProp, Is: mlir.SymbolName}
	yielded    = mlir.Fields{{Name: "values", Variadic: true}}
	threeSizes = mlir.AttrWhere(mlir.I32Array, "an array<i32> of three sizes", func(a mlir.Attribute) bool {
		return len(mlir.IntsValue(a)) == 3
	})
)

func notEmpty(a mlir.Attribute) bool { return a.(*mlir.ArrayAttr).Len() > 0 }

func dicts(name string) mlir.Prop {
	return mlir.Prop{Name: name, Is: mlir.ArrayOf(mlir.AnyDictAttr), Optional: true}
}

func launchOperands(size mlir.TypeConstraint) mlir.Fields {
	fields := mlir.Fields{asyncDependencies}
	for _, level := range []string{"grid", "block", "cluster"} {
		for _, axis := range []string{"X", "Y", "Z"} {
			fields = append(fields, mlir.Field{Name: level + "Size" + axis, Is: size, Optional: level == "cluster"})
		}
	}
	return append(fields, mlir.Field{Name: "dynamicSharedMemorySize", Is: mlir.I32, Optional: true})
}
