// Package align pairs the equal elements of two sequences, keeping their order.
package align

import "sort"

// None is the partner of an element that has none.
const None = -1

// Pairs returns, for each element of a, the position of its partner in b. Short sequences get as many pairs
// as can be had. Long ones are first cut at elements that occur once in each, so the time stays near linear.
func Pairs[T comparable](a, b []T) []int {
	partner := make([]int, len(a))
	for i := range partner {
		partner[i] = None
	}
	pair(partner, a, b, 0, mostCuts)
	return partner
}

const (
	largestTable = 1 << 16
	mostCuts     = 4 // levels of them
)

// pair fills partner for a. The first element of b has the position offset.
func pair[T comparable](partner []int, a, b []T, offset, cuts int) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		partner[0] = offset
		partner, a, b, offset = partner[1:], a[1:], b[1:], offset+1
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
		partner[len(a)] = offset + len(b)
	}
	switch {
	case len(a) == 0 || len(b) == 0:
	case len(a) <= largestTable/len(b):
		pairAll(partner, a, b, offset)
	default:
		i, j, found := 0, 0, anchors(a, b)
		if found == nil || cuts == 0 {
			pairNearby(partner, a, b, offset)
			return
		}
		for _, at := range found {
			pair(partner[i:], a[i:at.i], b[j:at.j], offset+j, cuts-1)
			partner[at.i], i, j = offset+at.j, at.i+1, at.j+1
		}
		pair(partner[i:], a[i:], b[j:], offset+j, cuts-1)
	}
}

// pairAll finds a longest common subsequence.
func pairAll[T comparable](partner []int, a, b []T, offset int) {
	width := len(b) + 1
	common := make([]uint16, (len(a)+1)*width) // of a[i:] and b[j:]
	for i := len(a) - 1; i >= 0; i-- {
		for j := len(b) - 1; j >= 0; j-- {
			at := i*width + j
			if a[i] == b[j] {
				common[at] = common[at+width+1] + 1
			} else {
				common[at] = max(common[at+width], common[at+1])
			}
		}
	}
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch at := i*width + j; {
		case a[i] == b[j]:
			partner[i] = offset + j
			i, j = i+1, j+1
		case common[at+width] >= common[at+1]:
			i++
		default:
			j++
		}
	}
}

// pairNearby walks both sequences, and after a difference goes on at the nearest equal pair.
func pairNearby[T comparable](partner []int, a, b []T, offset int) {
	const reach = 16
	nearest := func(i, j int) (int, int) {
		for distance := 1; distance < reach; distance++ {
			for k := 0; k <= distance; k++ {
				if x, y := i+k, j+distance-k; x < len(a) && y < len(b) && a[x] == b[y] {
					return x, y
				}
			}
		}
		return i + 1, j + 1
	}
	for i, j := 0, 0; i < len(a) && j < len(b); {
		if a[i] == b[j] {
			partner[i] = offset + j
			i, j = i+1, j+1
		} else {
			i, j = nearest(i, j)
		}
	}
}

type anchor struct {
	i, j     int
	previous *anchor
}

// anchors returns a longest run of the elements that occur once in each sequence and are in the same order.
func anchors[T comparable](a, b []T) []*anchor {
	type occurrences struct{ inA, inB, j int }
	seen := make(map[T]occurrences, len(a))
	for _, x := range a {
		seen[x] = occurrences{inA: seen[x].inA + 1}
	}
	for j, x := range b {
		seen[x] = occurrences{seen[x].inA, seen[x].inB + 1, j}
	}
	var ends []*anchor // ends[n] ends the best run of n+1
	for i, x := range a {
		if o := seen[x]; o.inA == 1 && o.inB == 1 {
			next := &anchor{i: i, j: o.j}
			n := sort.Search(len(ends), func(n int) bool { return ends[n].j > o.j })
			if n > 0 {
				next.previous = ends[n-1]
			}
			if n == len(ends) {
				ends = append(ends, nil)
			}
			ends[n] = next
		}
	}
	for n := len(ends) - 1; n > 0; n-- {
		ends[n-1] = ends[n].previous
	}
	return ends
}
