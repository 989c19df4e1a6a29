package reduce

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// An editor changes one candidate, and finds values for the uses that this leaves without one.
type editor struct {
	root     *mlir.Op
	b        *mlir.Builder
	standIns map[standInKey]*mlir.Value
}

type standInKey struct {
	region *mlir.Region
	typ    mlir.Type
}

// A stand-in is a cast from nothing, which gives a value of any type in any dialect.
func isStandIn(op *mlir.Op) bool {
	return op.Def() == mlir.UnrealizedCastDef && len(op.Operands()) == 0
}

// scopeOf returns the outermost region around b whose values are visible in it.
func scopeOf(b *mlir.Block) *mlir.Region {
	region := b.Region()
	for op := region.Parent(); !op.MightHave(mlir.IsolatedFromAbove) && op.Parent() != nil; op = region.Parent() {
		region = op.ParentRegion()
	}
	return region
}

// valueFor returns a value of type t that is visible in b: an argument of the function, or else a stand-in.
func (e *editor) valueFor(t mlir.Type, b *mlir.Block) *mlir.Value {
	key := standInKey{scopeOf(b), t}
	if i := slices.IndexFunc(key.region.Args(), func(arg *mlir.Value) bool { return arg.Type() == t }); i >= 0 {
		return key.region.Args()[i]
	}
	if v := e.standIns[key]; v != nil && !v.Op().Erased() && v.Op().Block() == key.region.Entry() {
		return v
	}
	if e.standIns == nil {
		e.standIns = map[standInKey]*mlir.Value{}
	}
	e.standIns[key] = mlir.UnrealizedCast(e.b.At(mlir.AtStart(key.region.Entry())), []mlir.Type{t}).Outputs()[0]
	return e.standIns[key]
}

// erase removes ops, none of which is in another. Substitute is asked for the results that are still used.
func (e *editor) erase(ops []*mlir.Op, substitute func(*mlir.Value) *mlir.Value) {
	for _, op := range ops {
		op.DropReferences()
	}
	for _, op := range ops {
		for _, v := range op.Results() {
			if !v.Unused() {
				v.ReplaceUses(substitute(v))
			}
		}
	}
	for _, op := range ops {
		op.Erase()
	}
}

func (e *editor) anyValue(v *mlir.Value) *mlir.Value { return e.valueFor(v.Type(), v.Block()) }

// eraseUnreachable removes the blocks of the regions that cannot run.
func (e *editor) eraseUnreachable(regions []*mlir.Region) {
	r := rewrite.NewRewriter(e.root.Context())
	for _, region := range slices.Compact(regions) {
		if !region.Parent().Erased() {
			r.EraseUnreachable(region)
		}
	}
}
