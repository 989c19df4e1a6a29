package stablehlotolinalg

import (
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

func while(l *lowering, op *stablehlo.WhileOp) []val {
	inits := lists.Map(l.operands(op.Inits()), val.scalar)
	body := func(region *mlir.Region, b *mlir.Builder, carried []*mlir.Value) []*mlir.Value {
		defer l.enter(b)()
		return valuesOf(l.inline(region, like(inits, carried)...))
	}
	return like(inits, scf.BuildWhile(l.Builder, valuesOf(inits),
		func(b *mlir.Builder, carried []*mlir.Value) *mlir.Value { return body(op.Cond(), b, carried)[0] },
		func(b *mlir.Builder, carried []*mlir.Value) []*mlir.Value { return body(op.Body(), b, carried) },
	).Outputs())
}

func choice(l *lowering, op *stablehlo.IfOp) []val {
	return l.operand(op.Pred()).scalar().branch(
		func() []val { return l.inline(op.TrueBranch()) }, func() []val { return l.inline(op.FalseBranch()) })
}

func cases(l *lowering, op *stablehlo.CaseOp) []val {
	last := len(op.Branches()) - 1
	if last == 0 {
		return l.inline(op.Branches()[0])
	}
	index, regions := l.operand(op.Index()).scalar().convert(mlir.Index), make([]*mlir.Region, last+1)
	var results []val
	for i, branch := range op.Branches() {
		region := new(mlir.Region)
		regions[(i+1)%len(regions)] = region // The default comes first.
		leave := l.enter(l.At(mlir.AtEnd(l.AddBlock(region))))
		results = l.inline(branch)
		scf.Yield(l, valuesOf(results))
		leave()
	}
	return like(results, l.Create(scf.IndexSwitchDef, mlir.Parts{
		Operands: []*mlir.Value{index.Value}, Results: mlir.TypesOf(valuesOf(results)), Regions: regions, Exact: true,
	}, mlir.With("cases", l.Context().IntsAttr(mlir.I64, lists.Iota(last)...))).Results())
}

func composite(l *lowering, op *stablehlo.CompositeOp) []val {
	call := funcs.Call(l, mlir.TypesOf(op.Outputs()), lists.Map(op.Inputs(), l.restored), op.Decomposition())
	return lists.Map(call.Outputs(), l.adopt)
}
