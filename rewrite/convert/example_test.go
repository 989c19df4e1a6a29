package convert_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// This conversion computes in f32 what was computed in f16.
func Example() {
	widen := convert.TypeFunc(func(t mlir.Type) mlir.Type {
		if t == mlir.F16 {
			return mlir.F32
		}
		return t
	})
	widenAdd := convert.On("widen-add", func(r *convert.Rewriter, op, in *arith.AddFOp) {
		r.Replace(op, arith.AddF(r, in.LHS(), in.RHS()))
	})
	conversion := convert.Conversion{
		Types:    widen,
		Target:   convert.Target{Check: func(op *mlir.Op) convert.Legality { return convert.LegalIf(convert.HasLegalTypes(widen, op)) }},
		Patterns: []*convert.Pattern{widenAdd, convert.Retype.For(funcs.FuncDef, funcs.ReturnDef)},
	}
	module, err := asm.Parse(mlir.NewContext(arith.Dialect, funcs.Dialect), "in.mlir", `
		func.func @twice(%x: f16) -> f16 {
		  %y = arith.addf %x, %x : f16
		  return %y : f16
		}`)
	if err == nil {
		err = conversion.Run(context.Background(), module)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   func.func @twice(%arg0: f32) -> f32 {
	//     %0 = arith.addf %arg0, %arg0 : f32
	//     return %0 : f32
	//   }
	// }
}
