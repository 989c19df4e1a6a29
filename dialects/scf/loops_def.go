package scf

import "github.com/gomlir/gomlir/mlir"

var (
	counter = mlir.AnyOf(mlir.AnySignlessInteger, mlir.Index)
	outputs = mlir.Fields{{Name: "outputs", Variadic: true}}
	oneBody = mlir.Regions{{Name: "body", Blocks: mlir.OneBlock}}
)

// ForDef defines [ForOp].
var ForDef = &mlir.OpDef{
	Name: "scf.for",
	Doc: "runs its body for each step from a lower bound up to, but not including, an upper bound. " +
		"What one iteration yields is passed to the next, and what the last yields is the result.",
	Example: "%power = scf.for %i = %lb to %ub step %step iter_args(%p = %one) -> (f32) {\n" +
		"  %next = arith.mulf %p, %x : f32\n  scf.yield %next : f32\n}",
	Operands: mlir.Fields{
		{Name: "lowerBound", Is: counter}, {Name: "upperBound", Is: counter}, {Name: "step", Is: counter},
		{Name: "inits", Variadic: true},
	},
	Results: outputs,
	Props:   mlir.Props{{Name: "unsignedCmp", Is: mlir.Unit}},
	Regions: oneBody,
	Traits: mlir.Traits{
		mlir.SameTypeOf("lowerBound", "upperBound", "step"),
		mlir.ImplicitTerminator{Def: YieldDef}, mlir.RecursiveEffects, mlir.AllocationScope,
	},
}

// WhileDef defines [WhileOp].
var WhileDef = &mlir.OpDef{
	Name: "scf.while",
	Doc: "runs its first region, then while the condition that ends it holds, its second and its first again. " +
		"Each region passes values to the other, and the first one's last values are the result.",
	Example: "%r = scf.while (%i = %start) : (i32) -> i32 {\n" +
		"  %more = arith.cmpi slt, %i, %end : i32\n  scf.condition(%more) %i : i32\n" +
		"} do {\n^bb0(%j: i32):\n  %twice = arith.addi %j, %j : i32\n  scf.yield %twice : i32\n}",
	Operands: mlir.Fields{{Name: "inits", Variadic: true}},
	Results:  outputs,
	Regions:  mlir.Regions{{Name: "before", Blocks: mlir.OneBlock}, {Name: "after", Blocks: mlir.OneBlock}},
	Traits:   mlir.Traits{mlir.RecursiveEffects},
}

// ConditionDef defines [ConditionOp].
var ConditionDef = &mlir.OpDef{
	Name: "scf.condition",
	Doc: "ends the first region of scf.while. It passes values to the second region if its condition " +
		"holds, and otherwise out of the loop.",
	Example:  "%r = scf.while : () -> f32 {\n  scf.condition(%more) %x : f32\n} do {\n^bb0(%y: f32):\n  scf.yield\n}",
	Operands: mlir.Fields{{Name: "condition", Is: mlir.I1}, {Name: "args", Variadic: true}},
	Traits:   mlir.Traits{mlir.HasParent("scf.while"), mlir.NoEffects, mlir.Terminator},
	Format:   "`(` $condition `)` attr-dict ($args^ `:` type($args))?",
}

func indices(name string) mlir.Field { return mlir.Field{Name: name, Is: mlir.Index, Variadic: true} }

const sumExample = "%sum = scf.parallel (%i) = (%lb) to (%ub) step (%step) init (%zero) -> f32 {\n" +
	"  scf.reduce(%x : f32) {\n  ^bb0(%a: f32, %b: f32):\n    %s = arith.addf %a, %b : f32\n    scf.reduce.return %s : f32\n  }\n}"

// ParallelDef defines [ParallelOp].
var ParallelDef = &mlir.OpDef{
	Name:     "scf.parallel",
	Doc:      "runs its body for each point of a box of indices, in any order or all at once. Its results are reductions over the iterations.",
	Example:  sumExample,
	Operands: mlir.Fields{indices("lowerBounds"), indices("upperBounds"), indices("steps"), {Name: "inits", Variadic: true}},
	Results:  outputs,
	Regions:  oneBody,
	Traits:   mlir.Traits{mlir.ImplicitTerminator{Def: ReduceDef}, mlir.RecursiveEffects, mlir.AllocationScope},
}

// ReduceDef defines [ReduceOp].
var ReduceDef = &mlir.OpDef{
	Name:     "scf.reduce",
	Doc:      "ends the body of scf.parallel. Each operand goes into one result of the loop, by a region that combines two values.",
	Example:  sumExample,
	Operands: mlir.Fields{{Name: "values", Variadic: true}},
	Regions:  mlir.Regions{{Name: "reductions", Blocks: mlir.OneBlock, Variadic: true}},
	Traits:   mlir.Traits{mlir.Terminator, mlir.HasParent("scf.parallel"), mlir.RecursiveEffects},
	Format:   "(`(` $values^ `:` type($values) `)`)? $reductions attr-dict",
}

// ReduceReturnDef defines [ReduceReturnOp].
var ReduceReturnDef = &mlir.OpDef{
	Name:     "scf.reduce.return",
	Doc:      "ends a region of scf.reduce with the combined value.",
	Example:  sumExample,
	Operands: mlir.Fields{{Name: "value"}},
	Traits:   mlir.Traits{mlir.HasParent("scf.reduce"), mlir.Pure, mlir.Terminator},
	Format:   "$value attr-dict `:` type($value)",
}

// ForallDef defines [ForallOp].
var ForallDef = &mlir.OpDef{
	Name:    "scf.forall",
	Doc:     "runs its body as one thread for each point of a box of indices. The threads fill in shared tensors, which become the results.",
	Example: "scf.forall (%i, %j) in (%n, 4) {\n  %k = arith.addi %i, %j : index\n}",
	Operands: mlir.Fields{
		indices("dynamicLowerBounds"), indices("dynamicUpperBounds"), indices("dynamicSteps"),
		{Name: "inits", Is: mlir.AnyRankedTensor, Variadic: true},
	},
	Results: outputs,
	Props: mlir.Props{
		{Name: "staticLowerBound", Is: mlir.I64Array}, {Name: "staticUpperBound", Is: mlir.I64Array}, {Name: "staticStep", Is: mlir.I64Array},
		{Name: "mapping", Is: mlir.ArrayOf(deviceMapping), Optional: true},
	},
	Regions: oneBody,
	Traits:  mlir.Traits{mlir.ImplicitTerminator{Def: InParallelDef}, mlir.RecursiveEffects, mlir.AllocationScope},
}

// A DeviceMapping is an attribute that assigns a dimension of scf.forall to one of
// the hardware, such as a thread index.
type DeviceMapping interface {
	// MappingID tells the hardware's dimensions apart.
	MappingID() int64
}

// A DeviceMask is an attribute that keeps scf.forall to some of the hardware's units.
type DeviceMask interface {
	// MaxPhysicalIDs returns the number of units that the mask can choose from.
	MaxPhysicalIDs() int64
}

var deviceMapping = mlir.AttrWhere(mlir.AnyAttr, "a mapping to a device", func(a mlir.Attribute) bool {
	_, maps := mlir.AttrAs[DeviceMapping](a)
	_, masks := mlir.AttrAs[DeviceMask](a)
	return maps || masks || mlir.IsOpaque(a)
})

// InParallelDef defines [InParallelOp].
var InParallelDef = &mlir.OpDef{
	Name:    "scf.forall.in_parallel",
	Doc:     "ends the body of scf.forall, and holds the ops that put a thread's part into the shared tensors.",
	Example: "%r = scf.forall (%i) in (4) shared_outs(%out = %t) -> (tensor<4xf32>) {\n  scf.forall.in_parallel {\n  }\n}",
	Regions: oneBody,
	Traits:  mlir.Traits{mlir.Pure, mlir.Terminator, mlir.HasParent("scf.forall"), mlir.NoTerminator, mlir.GraphRegions},
}
