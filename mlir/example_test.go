package mlir_test

import (
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	ctx := mlir.NewContext()
	b := mlir.NewBuilder(ctx)
	module := mlir.NewModule(b)
	b.Point = mlir.AtEnd(module.Body())

	first := mlir.UnrealizedCast(b, []mlir.Type{mlir.I32})
	second := mlir.UnrealizedCast(b, []mlir.Type{mlir.F32}, first.Outputs()...)

	for cast := range mlir.All[*mlir.UnrealizedCastOp](module) {
		fmt.Println(cast.Outputs()[0].Type(), "unused:", cast.Op().Unused())
	}
	second.Op().Erase()
	fmt.Println("now unused:", first.Op().Unused())
	// Output:
	// i32 unused: false
	// f32 unused: true
	// now unused: true
}

func ExampleOpDef() {
	add := &mlir.OpDef{
		Name:     "calc.add",
		Operands: mlir.Fields{{Name: "lhs", Is: mlir.AnyInteger}, {Name: "rhs", Is: mlir.AnyInteger}},
		Results:  mlir.Fields{{Name: "sum", Is: mlir.AnyInteger}},
		Traits:   mlir.Traits{mlir.Pure, mlir.SameTypes},
	}
	ctx := mlir.NewContext(&mlir.Dialect{Name: "calc", Defs: &mlir.Definitions{Ops: []mlir.OpEntry{{Def: add}}}})

	block := ctx.NewBlock(mlir.I8, mlir.I8)
	op := mlir.NewBuilder(ctx).At(mlir.AtEnd(block)).Create(add, mlir.Parts{Operands: block.Args()})
	fmt.Println(op.Result(0).Type(), mlir.IsDead(op))
	// Output: i8 true
}

func ExampleContext_Replacer() {
	ctx := mlir.NewContext()
	widen := ctx.Replacer(func(a mlir.Attribute) mlir.Attribute {
		if a == mlir.F32 {
			return mlir.F64
		}
		return nil
	})
	fmt.Println(widen(ctx.TupleType(mlir.I1, ctx.VectorType([]int64{4}, mlir.F32))))
	// Output: tuple<i1, vector<4xf64>>
}

func ExampleDataLayout() {
	ctx := mlir.NewContext()
	layout, _ := mlir.NewDataLayout().Of(ctx.VectorType([]int64{3}, mlir.F32))
	fmt.Println(layout.Size(), layout.Align)
	// Output: 12 16
}
