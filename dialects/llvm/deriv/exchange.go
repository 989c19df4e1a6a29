package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// An atomic exchange is differentiated as the load and the store that it amounts to. Those are put after it as proxies, which the
// analyses and the rules see in its place, and are taken out of the finished derivative: there the exchange itself does the work.

// proxy marks those loads and stores.
const proxy = "autodiff.proxy"

// combinedBy has the op that gives the new value of each atomic operation that is no addition.
var combinedBy = map[llvm.RMWKind]*mlir.OpDef{
	llvm.RMWFMax: llvm.MaxNumDef, llvm.RMWFMin: llvm.MinNumDef, llvm.RMWFMaximum: llvm.MaximumDef, llvm.RMWFMinimum: llvm.MinimumDef,
	llvm.RMWMax: llvm.SMaxDef, llvm.RMWMin: llvm.SMinDef, llvm.RMWUMax: llvm.UMaxDef, llvm.RMWUMin: llvm.UMinDef,
	llvm.RMWAnd: llvm.AndDef, llvm.RMWOr: llvm.OrDef, llvm.RMWXor: llvm.XorDef, llvm.RMWXchg: nil,
}

// isExchange reports whether op gets proxies.
func isExchange(op *mlir.Op) bool {
	if rmw, ok := mlir.As[*llvm.AtomicRMWOp](op); ok {
		_, listed := combinedBy[rmw.BinOp()]
		return listed
	}
	return op.Def() == llvm.CmpXchgDef
}

func (t *target) addProxies(b *mlir.Builder, op *mlir.Op) {
	if !isExchange(op) {
		return
	}
	ptr, value := op.Operand(0), op.Operand(len(op.Operands())-1)
	marks := []mlir.Option{
		mlir.With(proxy, mlir.UnitValue), mlir.With("volatile_", mlir.UnitValue),
		mlir.With("alignment", op.Prop("alignment")), mlir.With("tbaa", op.Prop("tbaa")),
	}
	b.Point = mlir.After(op)
	old := llvm.Load(b, value.Type(), ptr, marks...)
	if rmw, ok := mlir.As[*llvm.AtomicRMWOp](op); ok {
		op.Result(0).ReplaceUses(old)
		if def := combinedBy[rmw.BinOp()]; def != nil {
			value = b.Create(def, mlir.Parts{Operands: []*mlir.Value{old, value}}).Result(0)
		}
		llvm.Store(b, value, ptr, marks...)
		return
	}
	uses := slices.Collect(op.Result(0).Uses())
	swapped := llvm.ExtractValue(b, op.Result(0), 1)
	if term := addend(op); term != nil {
		// Threads may add at the same time, and the adjoint does not depend on their order.
		added := llvm.Select(b, swapped, term, llvm.ConstantFloat(b, term.Type(), 0))
		llvm.AtomicRMW(b, ptr, added, llvm.RMWFAdd, llvm.Monotonic, mlir.With(proxy, mlir.UnitValue))
	} else {
		llvm.Store(b, llvm.Select(b, swapped, value, old), ptr, marks...)
	}
	for _, use := range uses {
		if extract, ok := mlir.As[*llvm.ExtractValueOp](use.User()); ok {
			replace(extract.Op(), []*mlir.Value{old, swapped}[extract.Position()[0]])
		} else {
			use.Set(aggregate(b, op.Result(0).Type(), old, swapped))
		}
	}
}

func uncast(v *mlir.Value) *mlir.Value {
	for opcode.Of(v).Code == opcode.Bitcast {
		v = v.Op().Operand(0)
	}
	return v
}

// addend returns what a compare-and-swap adds to the float that it expects, if that is what it does.
func addend(exchange *mlir.Op) *mlir.Value {
	expected, sum := uncast(exchange.Operand(1)), uncast(exchange.Operand(2))
	if opcode.Of(sum).Code != opcode.FAdd || !mlir.AnyFloat.Accepts(sum.Type()) {
		return nil
	}
	if i := slices.IndexFunc(sum.Op().Operands(), func(v *mlir.Value) bool { return uncast(v) == expected }); i >= 0 {
		return sum.Op().Operand(1 - i)
	}
	return nil
}

func removeProxies(fn *mlir.Op) {
	b := mlir.NewBuilder(fn.Context())
	var exchange *mlir.Op
	for op := range fn.Walk() {
		switch {
		case op.Attr(proxy) == nil:
			if isExchange(op) {
				exchange = op
			}
		case op.Def() != llvm.LoadDef:
			op.Erase()
		case exchange.Def() == llvm.CmpXchgDef:
			b.Point, b.Loc = mlir.Before(op), op.Loc()
			replace(op, llvm.ExtractValue(b, exchange.Result(0), 0))
		default:
			replace(op, exchange.Result(0))
		}
	}
}
