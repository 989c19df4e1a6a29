package bytecode

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// Reading lists the uses of a value from the last in the file to the first. A file says where they belong only for
// values whose uses were in another order.

// A useOrder gives the position in a value's list of each of its uses, taken from the last in the file to the first.
type useOrder struct {
	index  uint64 // among the op's results or the block's arguments
	value  *mlir.Value
	offset int
	// With pairs, positions has a position and then the use for it, and leaves out uses that stay where they are.
	positions []uint64
	pairs     bool
}

// readUseOrders reads the orders of some of n values.
func (d *decoder) readUseOrders(n int) []useOrder {
	count := 1
	if n > 1 {
		count = d.count()
	}
	var orders []useOrder
	for range count {
		order := useOrder{offset: d.at}
		if n > 1 {
			order.index = d.uint()
		}
		length, pairs := d.flagged()
		if order.index >= uint64(n) || len(orders) >= n || pairs && length%2 != 0 {
			failAt(order.offset, "this is no order of the uses of a value")
		}
		for range d.fitting(length) {
			order.positions = append(order.positions, d.uint())
		}
		order.pairs = pairs
		orders = append(orders, order)
	}
	return orders
}

func (d *decoder) useOrders(values []*mlir.Value) {
	d.keepUseOrders(d.readUseOrders(len(values)), values)
}

func (d *decoder) keepUseOrders(orders []useOrder, values []*mlir.Value) {
	seen := map[uint64]bool{}
	for _, order := range orders {
		if seen[order.index] {
			failAt(order.offset, "the uses of a value are given two orders")
		}
		seen[order.index], order.value = true, values[order.index]
		d.orders = append(d.orders, order)
	}
}

func (d *decoder) applyUseOrders() {
	for _, order := range d.orders {
		uses := slices.Collect(order.value.Uses())
		if len(uses) < 2 {
			continue
		}
		ordered, ok := order.arrange(uses)
		if !ok {
			failAt(order.offset, "this is no order of the %d uses of a value", len(uses))
		}
		setUses(order.value, ordered)
	}
	d.orders = d.orders[:0]
}

func (o *useOrder) arrange(uses []*mlir.Use) ([]*mlir.Use, bool) {
	n, positions := uint64(len(uses)), o.positions
	if o.pairs {
		positions = make([]uint64, n)
		for i := range n {
			positions[i] = i
		}
		for pair := range slices.Chunk(o.positions, 2) {
			if pair[1] >= n {
				return nil, false
			}
			positions[pair[1]] = pair[0]
		}
	}
	if len(positions) != len(uses) {
		return nil, false
	}
	ordered := make([]*mlir.Use, n)
	for i, position := range positions {
		if position >= n || ordered[position] != nil {
			return nil, false
		}
		ordered[position] = uses[i]
	}
	return ordered, true
}

// setUses makes uses the first of v's, in that order.
func setUses(v *mlir.Value, uses []*mlir.Use) {
	for _, use := range slices.Backward(uses) {
		use.Set(v)
	}
}

// rank orders uses as the file has them. It is 0 for a use by an op that is not in the file.
func (d *drafter) rank(use *mlir.Use) uint64 {
	if number := d.opNumbers.Get(use.User()); number != 0 {
		return uint64(number)<<32 | uint64(use.Index())
	}
	return 0
}

func (d *drafter) inFileOrder(v *mlir.Value) bool {
	if v.OnlyUse() != nil {
		return true
	}
	previous := ^uint64(0)
	for use := range v.Uses() {
		if rank := d.rank(use); rank > previous {
			return false
		} else if rank != 0 {
			previous = rank
		}
	}
	return true
}

// useOrders writes the orders of those values that need one, and reports whether any did.
func (d *drafter) useOrders(values []*mlir.Value) bool {
	if d.version < useOrdersSince {
		return false
	}
	var shuffled []*mlir.Value
	for _, v := range values {
		if !d.inFileOrder(v) {
			shuffled = append(shuffled, v)
		}
	}
	if len(shuffled) > 0 && len(values) > 1 {
		d.bytes = appendCount(d.bytes, len(shuffled))
	}
	for _, v := range shuffled {
		if len(values) > 1 {
			d.bytes = appendCount(d.bytes, v.Index())
		}
		d.useOrder(v)
	}
	return len(shuffled) > 0
}

// useOrder never writes pairs, which MLIR 22 reads as the inverse of the order that it writes them for.
func (d *drafter) useOrder(v *mlir.Value) {
	type placed struct{ rank, position uint64 }
	var uses []placed
	for use := range v.Uses() {
		if rank := d.rank(use); rank != 0 {
			uses = append(uses, placed{rank, uint64(len(uses))})
		}
	}
	slices.SortFunc(uses, func(a, b placed) int { return cmp.Compare(b.rank, a.rank) })
	d.bytes = appendUint(d.bytes, flagged(uint64(len(uses)), false))
	for _, use := range uses {
		d.bytes = appendUint(d.bytes, use.position)
	}
}
