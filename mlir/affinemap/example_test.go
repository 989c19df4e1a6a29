package affinemap_test

import (
	"fmt"

	"github.com/gomlir/gomlir/mlir/affinemap"
)

func Example() {
	i, j := affinemap.Dim(0), affinemap.Dim(1)
	rowMajor := affinemap.Map{Dims: 2, Results: []affinemap.Expr{i.Mul(affinemap.Const(8)).Add(j)}}
	fmt.Println(rowMajor)
	fmt.Println(rowMajor.Strides([]int64{4, 8}))

	split, _, err := affinemap.ParseMap("(n) -> (n floordiv 8, n mod 8)")
	if err != nil {
		panic(err)
	}
	fmt.Println(split.Eval([]int64{21}))
	fmt.Println(rowMajor.Compose(split))
	fmt.Println(rowMajor.Compose(split).Simplify())
	// Output:
	// (d0, d1) -> (d0 * 8 + d1)
	// [8 1] 0 true
	// [2 5] true
	// (d0) -> ((d0 floordiv 8) * 8 + d0 mod 8)
	// (d0) -> (d0)
}

func ExampleMap_Compose() {
	outer, _, _ := affinemap.ParseMap("(i)[n] -> (i * n)")
	inner, _, _ := affinemap.ParseMap("(i, j)[m] -> (i + j + m)")
	fmt.Println(outer.Compose(inner))
	// Output: (d0, d1)[s0, s1] -> ((d0 + d1 + s1) * s0)
}

func ExampleParseExpr() {
	const src = "symbol(%n) + 2 * %i ], more"
	var dims, symbols []string
	e, n, err := affinemap.ParseExpr(src, func(offset int, symbol bool) (affinemap.Expr, int, error) {
		end := offset + len("%x")
		if symbol {
			symbols = append(symbols, src[offset:end])
			return affinemap.Symbol(len(symbols) - 1), end, nil
		}
		dims = append(dims, src[offset:end])
		return affinemap.Dim(len(dims) - 1), end, nil
	})
	fmt.Printf("%v, before %q, %v\n", e, src[n:], err)

	fmt.Println(string(e.AppendNamed(nil, func(dst []byte, variable affinemap.Expr) []byte {
		if i, ok := variable.AsDim(); ok {
			return append(dst, dims[i]...)
		}
		i, _ := variable.AsSymbol()
		return fmt.Appendf(dst, "symbol(%s)", symbols[i])
	})))
	// Output:
	// d0 * 2 + s0, before " ], more", <nil>
	// %i * 2 + symbol(%n)
}
