package derivbuild

import (
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
)

// Captured returns the values that a region uses from around it, in the order of their first uses.
func Captured(region *mlir.Region) (values []*mlir.Value) {
	seen := map[*mlir.Value]bool{}
	for op := range region.Walk() {
		for _, v := range op.Operands() {
			if !seen[v] && !region.Contains(v.Region()) {
				seen[v], values = true, append(values, v)
			}
		}
	}
	return values
}

// Outline adds a private function with a copy of a region, which returns where control leaves that.
// It takes the region's arguments, and then the captured values.
func Outline(symbols *mlir.SymbolTable, name string, region *mlir.Region, captured []*mlir.Value, results []mlir.Type) *mlir.Op {
	b := mlir.NewBuilder(symbols.Op().Context())
	b.Loc = region.Entry().Parent().Loc()
	own := len(region.Args())
	params := append(mlir.TypesOf(region.Args()), mlir.TypesOf(captured)...)
	fn := funcs.Func(b, name, b.Context().FunctionType(params, results)).Op()
	mlir.SetVisibility(fn, mlir.Private)
	symbols.Insert(fn)

	var copies mlir.Mapping
	entry := b.AddBlock(fn.Region(0), params...)
	copies.SetAll(captured, entry.Args()[own:])
	b.CloneRegion(region, fn.Region(0), nil, &copies)
	cf.Br(b.At(mlir.AtEnd(entry)), entry.Next(), entry.Args()[:own]...)
	for block := range fn.Region(0).Blocks() {
		if last := block.Last(); len(last.Successors()) == 0 && mlir.IsEffectFree(last) && mlir.HaveTypes(last.Operands(), results) {
			funcs.Return(b.At(mlir.Before(last)), last.Operands())
			last.Erase()
		}
	}
	return fn
}
