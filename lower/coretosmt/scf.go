package coretosmt

import (
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
	"github.com/gomlir/gomlir/prove/smt"
)

// SCF gives the scf dialect its meaning. Parallel loops have none.
var SCF mlir.Plugin = &mlir.Extension{Dialect: scf.Dialect, Attach: func(r *mlir.Registry) {
	prove.Define(r, func(e *prove.Encoder, op *scf.IfOp) { choose(e, op.Op(), e.Decide(op.Condition()).Bit(0)) })
	prove.Define(r, indexSwitch)
	prove.Define(r, forLoop)
	prove.Define(r, whileLoop)
	prove.Define(r, runInline, scf.ExecuteRegionDef)
	prove.Define(r, prove.Nothing, scf.ConditionDef)
}}

func indexSwitch(e *prove.Encoder, op *scf.IndexSwitchOp) {
	flag := e.Decide(op.Flag())
	var from func(i int) []prove.Value
	from = func(i int) []prove.Value {
		if i == len(op.Cases()) {
			return e.Run(op.Default())
		}
		matches := flag.SExt(64).Eq(e.Terms().Int(64, op.Cases()[i]))
		return e.If(matches, func() []prove.Value { return e.Run(op.CaseRegions()[i]) }, func() []prove.Value { return from(i + 1) })
	}
	e.SetAll(op.Outputs(), from(0))
}

func forLoop(e *prove.Encoder, op *scf.ForOp) {
	operands := op.Op().Operands()
	countUp(e, op.Op(), e.Decide(operands[0]), e.Decide(operands[1]), e.Decide(operands[2]), !op.Counters()[0].Unsigned, op.Inits())
}

func whileLoop(e *prove.Encoder, op *scf.WhileOp) {
	test := func(carried []prove.Value) (*smt.Term, []prove.Value) {
		passed := e.Run(op.Before(), carried...)
		if passed == nil {
			return nil, nil
		}
		return e.Settle(passed[0])[0].Bits.Bit(0), passed[1:]
	}
	body := func(passed []prove.Value) []prove.Value { return e.Run(op.After(), passed...) }
	e.SetAll(op.Outputs(), e.While(e.GetAll(op.Inits()), test, body))
}
