// Package alias tells which memory a pointer or memref may refer to, whether its
// address gets out, and which ops may touch it.
//
// It learns of allocations from their effects, of views from [mlir.ViewLike], and
// of the rest from the interfaces here. It assumes the worst of any other op.
package alias

import (
	"github.com/gomlir/gomlir/analysis/dataflow"
	"github.com/gomlir/gomlir/mlir"
)

// A Global is an op whose result refers to a global variable.
type Global interface {
	// GlobalObject returns the symbol that alone names the memory, or nil if there is none.
	GlobalObject(symbols *mlir.Symbols) *mlir.Op
}

// An OffsetView is a [mlir.ViewLike] op that may know where its result starts.
type OffsetView interface {
	// ViewOffset returns the distance in bytes from the source to the result.
	ViewOffset(layout *mlir.DataLayout) (int64, bool)
}

// A Borrower is an op that can use an address without keeping it. That is assumed
// of an operand whose field declares effects.
type Borrower interface {
	// Borrows reports whether no copy of operand i outlives the op.
	Borrows(i int) bool
}

// Restrict is attached to a dialect to name an attribute of function arguments: during
// a call, memory that is reached through such an argument is reached in no other way.
type Restrict string

// A Result says how two references are related.
type Result uint8

// The results.
const (
	May  Result = iota // nothing is known
	No                 // they share no memory
	Must               // they start at the same address
)

func (r Result) String() string { return [...]string{"may", "no", "must"}[r] }

// An Info answers questions and remembers what it finds, so it serves only while
// the IR is unchanged. Its zero value is ready. One goroutine may use it at a time.
type Info struct {
	symbols   mlir.Symbols
	linking   dataflow.Linking
	objects   map[*mlir.Value][]*mlir.Value
	captured  map[*mlir.Value]bool
	summaries map[*mlir.Op]mlir.EffectKind
	layouts   map[*mlir.Region]*mlir.DataLayout
}

// Alias relates two references within one run of a function. A value that a loop
// defines stands for one iteration's.
func (in *Info) Alias(a, b *mlir.Value) Result { return in.Overlap(Range{Start: a}, Range{Start: b}) }

// A Range is a number of bytes from an address on. A Size of 0 stands for all that
// can be reached from the address, before it too.
type Range struct {
	Start *mlir.Value
	Size  int64
}

// Overlap is [Info.Alias] for ranges, and so can tell the parts of an object apart.
func (in *Info) Overlap(a, b Range) Result {
	baseA, offsetA := in.Base(a.Start)
	if baseB, offsetB := in.Base(b.Start); baseA == baseB || in.sameGlobal(baseA, baseB) {
		switch {
		case offsetA == offsetB:
			return Must
		case a.Size > 0 && b.Size > 0 && (offsetB-offsetA >= a.Size || offsetA-offsetB >= b.Size):
			return No
		}
		return May
	}
	for _, x := range in.Underlying(a.Start) {
		for _, y := range in.Underlying(b.Start) {
			if x == y || !in.excludes(x, y) && !in.excludes(y, x) {
				return May
			}
		}
	}
	return No
}

// excludes reports whether what is known of the object x keeps it apart from y.
func (in *Info) excludes(x, y *mlir.Value) bool {
	if global := in.global(x); global != nil {
		other := in.global(y)
		return other != nil && other != global
	}
	if !IsAllocation(x) && !isRestricted(x) {
		return false
	}
	return IsAllocation(y) || isParameter(y) || in.global(y) != nil || !isView(y) && !isMerge(y) && !in.Captured(x)
}

func (in *Info) sameGlobal(x, y *mlir.Value) bool {
	global := in.global(x)
	return global != nil && global == in.global(y)
}

func (in *Info) global(v *mlir.Value) *mlir.Op {
	if view, ok := mlir.As[Global](v); ok {
		return view.GlobalObject(&in.symbols)
	}
	return nil
}

func remember[K comparable, V any](known *map[K]V, key K, find func() V) V {
	value, ok := (*known)[key]
	if !ok {
		if *known == nil {
			*known = map[K]V{}
		}
		value = find()
		(*known)[key] = value
	}
	return value
}
