package rules_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/rules"
)

func Example() {
	ctx := mlir.NewContext(arith.Dialect, funcs.Dialect)
	file, err := rules.Parse(ctx, "shift.rules", "mul-pow2: arith.muli(x, #c) if is_pow2(c) => arith.shli(x, log2(c))")
	if err != nil {
		log.Fatal(err)
	}
	module, err := asm.Parse(ctx, "in.mlir", `
		func.func @f(%x: i32) -> i32 {
		  %eight = arith.constant 8 : i32
		  %y = arith.muli %eight, %x : i32
		  return %y : i32
		}`)
	if err == nil {
		err = rewrite.Apply(module, file.Patterns(nil)...)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   func.func @f(%arg0: i32) -> i32 {
	//     %c3_i32 = arith.constant 3 : i32
	//     %0 = arith.shli %arg0, %c3_i32 : i32
	//     return %0 : i32
	//   }
	// }
}

func ExampleRule_Match() {
	ctx := mlir.NewContext(arith.Dialect)
	file, err := rules.Parse(ctx, "shift.rules", "mul-pow2: arith.muli(x, #c) if is_pow2(c) => arith.shli(x, log2(c))")
	if err != nil {
		log.Fatal(err)
	}
	rule := file.Rules()[0]
	match, condition, amount := rule.Match(), rule.Conditions()[0], rule.Replacement()[0].Args[1]
	fmt.Println(match.Op.Name(), match.Args, match.Commutes)

	names := map[string]rules.Binding{"c": {Attr: ctx.IntAttr(mlir.I32, 8)}}
	fmt.Println(condition, "is", rule.Eval(condition, names, nil))
	fmt.Println(amount, "is", rule.Eval(amount, names, mlir.I32))
	// Output:
	// arith.muli [x #c] true
	// is_pow2(c) is true
	// log2(c) is 3 : i32
}
