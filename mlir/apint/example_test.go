package apint_test

import (
	"fmt"

	"github.com/gomlir/gomlir/mlir/apint"
)

func Example() {
	x, y := apint.New(8, 100), apint.New(8, 60)
	fmt.Println(x.Add(y), x.Add(y).Uint64())
	fmt.Println(x.SAddOverflow(y))
	fmt.Println(x.SAddSat(y))
	fmt.Println(x.SExt(128).Shl(100))
	// Output:
	// -96 160
	// -96 true
	// 127
	// 126765060022822940149670320537600
}

func ExampleParseUnsigned() {
	fmt.Println(apint.ParseUnsigned("0xFF", 8))
	_, fits := apint.ParseUnsigned("256", 8)
	fmt.Println(fits)
	// Output:
	// -1 true
	// false
}
