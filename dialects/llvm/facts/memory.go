package facts

import (
	"github.com/gomlir/gomlir/analysis/alias"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

func attachMemory(r *mlir.Registry) {
	mlir.Attach(r, llvm.Dialect, alias.Restrict("llvm.noalias"))
	mlir.Implement(r, llvm.AddressOfDef, func(op *mlir.Op) alias.Global { return addressOf{op} })
	for _, def := range []*mlir.OpDef{llvm.BitcastDef, llvm.AddrSpaceCastDef, llvm.LaunderInvariantGroupDef, llvm.StripInvariantGroupDef} {
		mlir.Implement(r, def, func(op *mlir.Op) mlir.ViewLike { return sameAddress{op} })
		mlir.Implement(r, def, func(op *mlir.Op) alias.OffsetView { return sameAddress{op} })
	}
	for _, def := range []*mlir.OpDef{
		llvm.ICmpDef, llvm.LifetimeStartDef, llvm.LifetimeEndDef, llvm.InvariantStartDef, llvm.InvariantEndDef,
		llvm.DbgDeclareDef, llvm.DbgValueDef, llvm.PrefetchDef, llvm.MaskedLoadDef,
	} {
		mlir.Implement(r, def, func(*mlir.Op) alias.Borrower { return borrower(func(int) bool { return true }) })
	}
	for _, def := range []*mlir.OpDef{llvm.AtomicRMWDef, llvm.CmpXchgDef} {
		mlir.Implement(r, def, func(*mlir.Op) alias.Borrower { return borrower(func(i int) bool { return i == 0 }) })
	}
	mlir.Implement(r, llvm.CallDef, func(op *mlir.Op) alias.Borrower {
		return borrower(func(i int) bool {
			if op.Prop("callee") == nil {
				i--
			}
			return i >= 0 && mlir.ArgAttrs(op, i).Get("llvm.nocapture") != nil
		})
	})
}

type borrower func(operand int) bool

func (b borrower) Borrows(i int) bool { return b(i) }

type addressOf struct{ op *mlir.Op }

// GlobalObject gives up on an alias, which is another name for something.
func (a addressOf) GlobalObject(symbols *mlir.Symbols) *mlir.Op {
	if found := symbols.Lookup(a.op, (*llvm.AddressOfOp)(a.op).GlobalName()); mlir.Is[*llvm.GlobalOp](found) {
		return found
	}
	return nil
}

type sameAddress struct{ op *mlir.Op }

func (s sameAddress) Op() *mlir.Op                            { return s.op }
func (s sameAddress) ViewSource() *mlir.Value                 { return s.op.Operand(0) }
func (sameAddress) ViewOffset(*mlir.DataLayout) (int64, bool) { return 0, true }
