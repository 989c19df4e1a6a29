package pass_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

var level = pass.Int("level", 1, "the number to mark with")

var mark = &pass.Pass{
	Name:    "mark",
	Doc:     "marks each function.",
	On:      "func.func",
	Options: pass.Options{level},
	Run: func(r *pass.Run) error {
		r.Op.SetAttr("demo.level", r.Op.Context().IntAttr(mlir.I8, int64(level.Get(r))))
		return nil
	},
}

func Example() {
	module, err := asm.Parse(mlir.NewContext(funcs.Dialect), "in.mlir", "func.func private @f()")
	if err == nil {
		err = pass.Apply(module, mark.With(level.Is(3)))
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   func.func private @f() attributes {demo.level = 3 : i8}
	// }
}

func ExampleSet_Parse() {
	fmt.Println(pass.Set{mark}.Parse("func.func( mark{level=0x10} )"))
	fmt.Println(pass.Set{mark}.Parse("func.func(mark{levels=2})"))
	// Output:
	// func.func(mark{level=16}) <nil>
	//  pass 'mark' has no option 'levels'; did you mean level?
}
