package loops

import "github.com/gomlir/gomlir/mlir"

// A Structured loop is an op with regions that may run many times. Its view
// implements the interface, or [mlir.Implement] adds it.
type Structured interface {
	mlir.OpLike
	// LoopRegions returns the regions that repeat.
	LoopRegions() []*mlir.Region
}

// A Counted loop runs its body once for each combination of its counters' values.
type Counted interface {
	Structured
	// Counters returns one counter for each dimension of the loop.
	Counters() []Counter
}

// A Counter goes from Start up to, but not including, End, by a positive Step.
// Each of the three is a [*mlir.Value], an [*mlir.IntegerAttr], or nil if it is neither.
type Counter struct {
	// Var is the block argument that holds the counter.
	Var              *mlir.Value
	Start, End, Step mlir.FoldResult
	// Unsigned says that Var is compared with End as an unsigned number.
	Unsigned bool
}
