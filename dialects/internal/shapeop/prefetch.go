package shapeop

import "github.com/gomlir/gomlir/mlir"

// PrefetchProps are the hints of an op that prefetches.
var PrefetchProps = mlir.Props{
	{Name: "isWrite", Is: mlir.Bool},
	{Name: "localityHint", Is: mlir.IntWhere(mlir.Int32, "an i32 from 0 to 3", func(n int64) bool { return n >= 0 && n <= 3 })},
	{Name: "isDataCache", Is: mlir.Bool},
}
