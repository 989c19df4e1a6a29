package gputorocdl

import (
	"github.com/gomlir/gomlir/analysis/graph"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/mlir"
)

// A demand is the memory that a function needs for itself, and the symbols that it uses.
type demand struct {
	stack int64
	uses  []*mlir.Op
}

// sizes returns an error for a function whose frame, or a kernel whose shared memory, is more than the chip has.
func (c *checker) sizes(module *mlir.Op) error {
	layout, demands := mlir.DataLayoutOf(module), map[*mlir.Op]demand{}
	for fn := range mlir.All[*llvm.FuncOp](module) {
		d := c.demandOf(fn, layout)
		if d.stack >= c.chip.StackBytes() {
			return fn.Op().Errorf("needs %d bytes of private memory, and %s has %d", d.stack, c.chip, c.chip.StackBytes())
		}
		demands[fn.Op()] = d
	}
	for fn := range mlir.All[*llvm.FuncOp](module) {
		if !isKernel(fn.Op()) {
			continue
		}
		if shared := sharedBytes(fn.Op(), demands, layout); shared > c.chip.SharedBytes() {
			return fn.Op().Errorf("needs %d bytes of shared memory, and %s has %d", shared, c.chip, c.chip.SharedBytes())
		}
	}
	return nil
}

// bytesOf stops at a size that no chip has, so that sums cannot overflow.
func bytesOf(layout *mlir.DataLayout, t mlir.Type, count int64) int64 {
	const enough = 1 << 30
	each, _ := layout.Of(t)
	return min(min(each.Stride(), enough)*min(count, enough), enough)
}

func (c *checker) demandOf(fn *llvm.FuncOp, layout *mlir.DataLayout) (d demand) {
	for op := range fn.Body().Walk() {
		if op.Def() == llvm.AllocaDef && op.Block().IsEntry() {
			alloca := (*llvm.AllocaOp)(op)
			count, _ := mlir.ConstInt(alloca.ArraySize())
			d.stack += bytesOf(layout, alloca.ElemType(), max(count.Int64(), 0))
		}
		if op.Def() != llvm.AddressOfDef && op.Def() != llvm.CallDef {
			continue
		}
		for ref := range mlir.SymbolRefs(op) {
			if symbol := c.symbols.Resolve(op, ref); symbol != nil {
				d.uses = append(d.uses, symbol)
			}
		}
	}
	return d
}

// sharedBytes adds up the globals in shared memory that a kernel and its callees use.
func sharedBytes(kernel *mlir.Op, demands map[*mlir.Op]demand, layout *mlir.DataLayout) (total int64) {
	search := graph.Search[*mlir.Op]{Successors: func(symbol *mlir.Op) []*mlir.Op { return demands[symbol].uses }}
	for symbol := range search.Preorder(kernel) {
		if global, ok := mlir.As[*llvm.GlobalOp](symbol); ok && global.AddrSpace() == rocdl.SharedSpace {
			total += bytesOf(layout, global.GlobalType(), 1)
		}
	}
	return total
}
