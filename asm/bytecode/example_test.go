package bytecode_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/asm/bytecode"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	ctx := mlir.NewContext(funcs.Dialect)
	module, err := asm.Parse(ctx, "in.mlir", "func.func private @f(i32)")
	if err != nil {
		log.Fatal(err)
	}
	var file strings.Builder
	if err := bytecode.Write(&file, module); err != nil {
		log.Fatal(err)
	}
	back, err := bytecode.Read(ctx, "in.mlirbc", file.String())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(back)
	// Output:
	// module {
	//   func.func private @f(i32)
	// }
}
