package mlir

import (
	"hash/maphash"
	"math/bits"

	"github.com/gomlir/gomlir/mlir/apint"
)

// node is what every interned attribute starts with.
type node struct {
	sum      uint64
	id       ID   // see AttrID
	indirect bool // see IsPlain
	refers   bool // to a symbol, at any depth
	hasBlob  bool // a resource, at any depth
}

func (n *node) head() node     { return *n }
func (*node) foldResult()      {}
func (n *node) identify(id ID) { n.id = id }

// typeNode is node for a builtin type.
type typeNode struct{ node }

func (*typeNode) isType() {}

// newNode combines seed with the children, which may be nil.
func newNode[A Attribute](seed uint64, children ...A) node {
	n := node{sum: mix(seed, uint64(len(children)))}
	for _, child := range children {
		n.add(child)
	}
	return n
}

func (n *node) add(child Attribute) {
	var h node
	if child != nil {
		h = child.head()
	}
	n.sum = mix(n.sum, h.sum)
	n.indirect, n.refers, n.hasBlob = n.indirect || h.indirect, n.refers || h.refers, n.hasBlob || h.hasBlob
}

// Seeds keep the hashes of different kinds of attribute apart.
const (
	seedInteger uint64 = iota + 1
	seedFloat
	seedIndex
	seedNone
	seedComplex
	seedTuple
	seedFunction
	seedShaped
	seedOpaque
	seedUnit
	seedString
	seedArray
	seedDict
	seedSymbol
	seedDense
	seedSparse
	seedAffine
	seedStrided
	seedDistinct
	seedLocation
)

var stringSeed = maphash.MakeSeed()

func hashString(s string) uint64 { return maphash.String(stringSeed, s) }
func hashBytes(b []byte) uint64  { return maphash.Bytes(stringSeed, b) }

func hashInts(sum uint64, ints []int64) uint64 {
	for _, n := range ints {
		sum = mix(sum, uint64(n))
	}
	return sum
}

// hashInteger gives neighbouring numbers neighbouring slots, since they tend to be made together.
func hashInteger(t Type, v apint.Int) uint64 {
	const neighbours = 8
	if !v.IsInt64() {
		return mix(t.head().sum, v.Hash())
	}
	n := uint64(v.Int64())
	return mix(t.head().sum, n/neighbours) + n%neighbours
}

func mix(a, b uint64) uint64 {
	const odd = 0x9E3779B97F4A7C15
	high, low := bits.Mul64(bits.RotateLeft64(a, 23)*odd+b, odd)
	return high ^ low + 1
}
