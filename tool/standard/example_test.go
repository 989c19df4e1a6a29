package standard_test

import (
	"context"
	"os"
	"strings"

	"github.com/gomlir/gomlir/examples/toy"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

func ExampleOpt() {
	opt := standard.Opt("toy-opt", toy.Dialect) // A program would call opt.Main().
	input := strings.NewReader(`func.func @f() -> i32 {
		%one = arith.constant 1 : i32
		%two = toy.add %one, %one : i32
		return %two : i32
	}`)
	opt.Run(context.Background(), tool.Streams{Stdin: input, Stdout: os.Stdout}, "--canonicalize")
	// Output:
	// module {
	//   func.func @f() -> i32 {
	//     %0 = toy.constant 2 : i32
	//     return %0 : i32
	//   }
	// }
}
