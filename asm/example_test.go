package asm_test

import (
	"fmt"
	"log"
	"os"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	ctx := mlir.NewContext(mlir.AllowUnregistered)
	module, err := asm.Parse(ctx, "in.mlir", `
		%x = "demo.read"() {order = affine_map<(i, j) -> (j, i)>} : () -> i32
		"demo.write"(%x) : (i32) -> ()`)
	if err != nil {
		log.Fatal(err)
	}
	if err := asm.Print(os.Stdout, module); err != nil {
		log.Fatal(err)
	}
	// Output:
	// #map = affine_map<(d0, d1) -> (d1, d0)>
	// module {
	//   %0 = "demo.read"() {order = #map} : () -> i32
	//   "demo.write"(%0) : (i32) -> ()
	// }
}

func ExampleDefineDirective() {
	def := &mlir.OpDef{
		Name:   "demo.tile",
		Props:  mlir.Props{{Name: "shape", Is: mlir.I64Array}},
		Format: "custom<Shape>($shape) attr-dict",
	}
	shape := asm.Directive{
		Parse: func(p *asm.Parser, params []asm.Param) {
			params[0].Attr = p.Context().IntsAttr(mlir.I64, p.Dimensions()...)
		},
		Print: func(p *asm.Printer, params []asm.Param) {
			for i, size := range mlir.IntsValue(params[0].Attr) {
				p.Text("x"[:min(i, 1)])
				p.Size(size)
			}
		},
	}
	ctx := mlir.NewContext(&mlir.Dialect{
		Name:   "demo",
		Defs:   &mlir.Definitions{Ops: []mlir.OpEntry{{Def: def}}, Syntax: asm.Syntax},
		Attach: func(r *mlir.Registry) { asm.DefineDirective(r, "Shape", shape) },
	})
	op, err := asm.ParseOptions{NoImplicitModule: true}.Parse(ctx, "in.mlir", "demo.tile 4 x ? x 2")
	fmt.Println(op, err)
	// Output: demo.tile 4x?x2 <nil>
}
