package apfloat_test

import (
	"fmt"

	"github.com/gomlir/gomlir/mlir/apfloat"
)

func Example() {
	one := apfloat.FromFloat64(apfloat.F32, 1)
	three := apfloat.FromFloat64(apfloat.F32, 3)
	fmt.Println(one.Add(three, apfloat.NearestEven))
	fmt.Println(one.Div(three, apfloat.NearestEven))
	fmt.Println(one.Div(three, apfloat.TowardZero))
	fmt.Println(one.Div(apfloat.F32.Zero(false), apfloat.NearestEven))
	// Output:
	// 4.000000e+00 OK
	// 0.333333343 Inexact
	// 0.333333313 Inexact
	// 0x7F800000 DivideByZero
}

func ExampleParse() {
	for _, f := range []*apfloat.Format{apfloat.F8E4M3FN, apfloat.F16, apfloat.F64} {
		x, _ := apfloat.Parse(f, "3.14159265358979")
		fmt.Println(x, ":", f)
	}
	// Output:
	// 3.250000e+00 : f8E4M3FN
	// 3.140630e+00 : f16
	// 3.14159265358979 : f64
}

func ExampleFloat_Convert() {
	x := apfloat.FromFloat64(apfloat.F32, 1e5)
	fmt.Println(x.Convert(apfloat.BF16, apfloat.NearestEven))
	fmt.Println(x.Convert(apfloat.F16, apfloat.NearestEven))
	// Output:
	// 9.984000e+04 Inexact
	// 0x7C00 Overflow|Inexact
}
