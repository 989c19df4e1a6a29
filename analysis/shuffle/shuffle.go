// Package shuffle classifies the masks of vector shuffles.
//
// A mask picks from two sources of n lanes each. Index n+i is lane i of the second,
// and a negative index is poison, which fits any pattern.
package shuffle

import "slices"

// Masked is the view of an op that shuffles its two operands.
type Masked interface {
	Mask() []int64
}

// A Kind is a pattern of mask.
type Kind uint8

// The kinds, in the order in which they are tried, with examples for n = 4.
const (
	ExtractSubvector Kind = iota // 2 3
	Concatenate                  // 0 1 2 3 4 5 6 7
	Identity                     // 0 1 2 3
	Reverse                      // 3 2 1 0
	Select                       // 0 5 2 7
	Transpose                    // 0 4 2 6
	Broadcast                    // 0 0 0 0
	PermuteOne                   // 2 0 3 1
	InsertSubvector              // 0 1 4 5
	Splice                       // 1 2 3 4
	PermuteTwo                   // 6 0 3 5
)

func (k Kind) String() string {
	return [...]string{
		"extract subvector", "concatenate", "identity", "reverse", "select", "transpose",
		"broadcast", "permute one source", "insert subvector", "splice", "permute two sources",
	}[k]
}

// A Pattern is what [Classify] finds.
type Pattern struct {
	Kind Kind
	// Start is the lane at which a subvector or a splice starts, and Len the length of a subvector.
	Start, Len int
}

// Classify returns the first kind that fits a mask over sources of n lanes.
func Classify(mask []int64, n int) Pattern {
	m := picks{mask, n}
	same := len(mask) == n
	single := m.all(func(_, index int) bool { return index < n }) || m.all(func(_, index int) bool { return index >= n })
	start, consecutive := m.run()
	switch {
	case len(mask) < n && single && consecutive && start%n+len(mask) <= n:
		return Pattern{ExtractSubvector, start % n, len(mask)}
	case len(mask) == 2*n && !single && consecutive && start == 0:
		return Pattern{Kind: Concatenate}
	case same && single && consecutive && start%n == 0:
		return Pattern{Kind: Identity}
	case same && single && m.all(func(i, index int) bool { return index%n == n-1-i }):
		return Pattern{Kind: Reverse}
	case same && !single && m.all(func(i, index int) bool { return index%n == i }):
		return Pattern{Kind: Select}
	case same && !single && n%2 == 0 && (m.transposes(0) || m.transposes(1)):
		return Pattern{Kind: Transpose}
	case single && m.all(func(_, index int) bool { return index%n == 0 }):
		return Pattern{Kind: Broadcast}
	case single:
		return Pattern{Kind: PermuteOne}
	}
	for _, base := range []int{0, n} {
		if p, ok := m.inserts(base); ok && same {
			return p
		}
	}
	if same && consecutive && start < n {
		return Pattern{Kind: Splice, Start: start}
	}
	return Pattern{Kind: PermuteTwo}
}

type picks struct {
	mask []int64
	n    int
}

func (m picks) all(fits func(i, index int) bool) bool {
	for i, index := range m.mask {
		if index >= 0 && !fits(i, int(index)) {
			return false
		}
	}
	return true
}

// run reports whether the indices count up from some start.
func (m picks) run() (start int, ok bool) {
	if first := slices.IndexFunc(m.mask, func(index int64) bool { return index >= 0 }); first >= 0 {
		start = int(m.mask[first]) - first
	}
	return start, start >= 0 && m.all(func(i, index int) bool { return index == start+i })
}

func (m picks) transposes(odd int) bool {
	return m.all(func(i, index int) bool { return index == i&^1+odd+i%2*m.n })
}

// inserts reports whether the source whose lanes start at base stays in place, but for a run of the other.
func (m picks) inserts(base int) (Pattern, bool) {
	other, start, end := m.n-base, -1, 0
	for i, index := range m.mask {
		if lane := int(index) - other; index >= 0 && 0 <= lane && lane < m.n {
			start, end = i-lane, i+1
		}
	}
	return Pattern{InsertSubvector, start, end - start}, start >= 0 && m.all(func(i, index int) bool {
		if start <= i && i < end {
			return index == other+i-start
		}
		return index == base+i
	})
}
