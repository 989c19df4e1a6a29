package release

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/interp/checker"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/convert"
	"github.com/gomlir/gomlir/rewrite/watch"
)

// The manual passes these values where an interface is wanted. apidiff does not see that across packages, or if the
// interface has unexported methods, so the compiler holds it. The lists are promised as .ci/released/api.txtar is.
var (
	_ = []mlir.Plugin{new(mlir.Dialect), new(mlir.Extension), mlir.Plugins{}}
	_ = []mlir.Definition{new(mlir.OpDef), new(mlir.TypeDef), new(mlir.AttrDef), new(mlir.Dialect)}
	_ = []mlir.TypeConstraint{new(mlir.TypeDef), mlir.I32, mlir.F32, mlir.Index, mlir.None}
	_ = []mlir.AttrConstraint{new(mlir.AttrDef), new(mlir.EnumDef)}
	_ = []mlir.Trait{new(mlir.Relation), mlir.Effect{}, mlir.ImplicitTerminator{}, new(llvm.Intrinsic)}
	_ = []mlir.Creator{new(mlir.Builder), new(rewrite.Rewriter), new(convert.Rewriter), new(autodiff.Sweep)}
	_ = []mlir.OpLike{new(mlir.Op), new(mlir.Value), new(mlir.ModuleOp)}
	_ = []mlir.Option{llvm.InBounds, llvm.Bundle{}}
	_ = []mlir.FoldResult{new(mlir.Value), mlir.Attribute(nil)}
	_ = []mlir.Defined{new(mlir.DefinedType), new(mlir.DefinedAttr)}
	_ = []mlir.Function{new(llvm.FuncOp)}

	_ = []mlir.Type{
		mlir.I32, mlir.F32, mlir.Index, mlir.None, new(mlir.DefinedType), new(mlir.FunctionType), new(mlir.MemRefType),
		new(mlir.TensorType), new(mlir.VectorType), new(llvm.FuncType), new(llvm.PtrType), new(llvm.StructType),
	}
	_ = []mlir.Attribute{
		mlir.Type(nil), new(mlir.AffineMapAttr), new(mlir.ArrayAttr), new(mlir.DefinedAttr), new(mlir.DenseArrayAttr),
		new(mlir.DenseAttr), new(mlir.DictAttr), new(mlir.DistinctAttr), new(mlir.FloatAttr), new(mlir.IntegerAttr),
		new(mlir.IntegerSetAttr), new(mlir.StringAttr), new(mlir.SymbolRefAttr),
	}
	_ = []cost.Query{
		cost.Addressing{}, cost.Arithmetic{}, cost.Call{}, cost.Cast{}, cost.Compare{}, cost.Control{},
		cost.Immediate{}, cost.Intrinsic{}, cost.Lane{}, cost.Memory{}, cost.Reduction{}, cost.Shuffle{},
	}
	_ = []autodiff.Rule{
		autodiff.Allocate{}, autodiff.Control{}, autodiff.Copy{}, autodiff.Custom{}, autodiff.Free{}, autodiff.Global{},
		autodiff.Inactive{}, autodiff.Linear{}, autodiff.Load{}, autodiff.Scalar{}, autodiff.Store{},
	}

	_ = []rewrite.Watcher{new(watch.Limit), new(watch.Stats), new(watch.Trace), new(watch.WhyNot), new(checker.Watcher)}
	_ = []convert.Types{convert.TypeFunc(nil)}
	_ = []pass.Step{new(pass.Pass)}
	_ = []pass.AnyOption{new(pass.Option[int])}
	_ = []pass.AnyAnalysis{pass.Dominance}
	_ = []error{new(interp.Error), new(rewrite.UnsettledError), new(mlir.Diagnostic)}
)

// Generated code calls this.
var _ func(*mlir.DictAttr) mlir.Attribute = mlir.OrNil
