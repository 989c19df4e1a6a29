package vector_test

import (
	"fmt"

	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	b := mlir.NewBuilder(mlir.NewContext(vector.Dialect))
	module := mlir.NewModule(b)
	b.Point = mlir.AtEnd(module.Body())

	lanes := vector.Step(b, b.Context().VectorType([]int64{4}, mlir.Index))
	vector.Reduction(b, lanes, nil, vector.KindAdd)

	fmt.Println(module.Op())
	// Output:
	// module {
	//   %0 = vector.step : vector<4xindex>
	//   %1 = vector.reduction <add>, %0 : vector<4xindex> into index
	// }
}
