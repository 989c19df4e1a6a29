package follows

import (
	"maps"
	"math"
	"sync"
)

//gomlir:grad x
//gomlir:tangent x
func Overwrites(x []float64) float64 {
	for i := 1; i < len(x); i++ {
		x[i] *= math.Sin(x[i-1])
	}
	copy(x[1:], x)
	sum := x[0] * x[2] * x[len(x)-1]
	x[0] = 3
	return sum
}

//gomlir:grad x
//gomlir:tangent x
func Appends(x []float64) float64 {
	var kept []float64
	for _, v := range x {
		kept = append(kept, v*v, math.Cos(v))
	}
	kept = append(kept[:1], kept[2:]...)
	clear(kept[1:2])
	sum := 0.0
	for i, v := range kept {
		sum += v * kept[(i+3)%len(kept)]
	}
	return sum
}

type grid [5][5]float64

func (g grid) transposed() (t grid) {
	for i := range g {
		for j, v := range g[i] {
			t[j][i] = v
		}
	}
	g[0][0] = 7
	return t
}

//gomlir:grad x
//gomlir:tangent x
func Arrays(x []float64) float64 {
	var g grid
	for i := range 25 {
		g[i/5][i%5] = x[i%len(x)] * x[i/5]
	}
	t, small := g.transposed(), [3]float64(x)
	sum := 0.0
	for i, v := range small {
		small[(i+1)%3] *= v
		sum += t[i][4] * g[0][i] * small[i]
	}
	if t == g {
		return 0
	}
	return sum
}

type node struct {
	value       float64
	left, right *node
}

func (n *node) insert(v float64) *node {
	switch {
	case n == nil:
		return &node{value: v}
	case v < n.value:
		n.left = n.left.insert(v)
	default:
		n.right = n.right.insert(v)
	}
	return n
}

func (n *node) fold() float64 {
	if n == nil {
		return 0.5
	}
	return math.Sin(n.value*n.left.fold()) + n.right.fold()
}

//gomlir:grad x
//gomlir:tangent x
func Tree(x []float64) float64 {
	var root *node
	for _, v := range x {
		root = root.insert(v)
	}
	return root.fold()
}

type entry struct {
	sum   float64
	count int
	seen  []float64
}

//gomlir:grad x
//gomlir:tangent x
func Maps(x []float64) float64 {
	type key struct {
		odd  bool
		name string
	}
	groups, done := map[key]entry{}, map[int]struct{}{}
	for i, v := range x {
		k := key{i%2 == 1, "abc"[i%3:]}
		e := groups[k]
		groups[k], done[i] = entry{e.sum + v*v, e.count + 1, append(e.seen, v)}, struct{}{}
	}
	delete(groups, key{true, "bc"})
	sum := groups[key{}].sum
	for k, e := range maps.Clone(groups) {
		sum += e.sum * e.seen[0] * float64(len(k.name)+e.count+len(done))
	}
	clear(groups)
	return sum + groups[key{false, "abc"}].sum
}

type workspace struct {
	params, cells []float64
	memo          map[int]float64
	total         float64
}

var (
	shared = workspace{cells: make([]float64, 3), memo: map[int]float64{}}
	table  = []float64{1, 2, 3}
)

//gomlir:grad x
//gomlir:tangent x
func Workspace(x []float64) float64 {
	w := &shared
	w.params, w.total = x, 1
	for i := range w.cells {
		w.cells[i] = table[i] * w.params[i] * w.params[i+1]
		w.memo[i] = math.Exp(w.cells[i])
	}
	for i, v := range w.cells {
		w.total += v * w.memo[2-i] * w.total
	}
	return w.total
}

var buffers = sync.Pool{New: func() any { return new([4]float64) }}

//gomlir:grad x
//gomlir:tangent x
func Pooled(x []float64) float64 {
	buffer := buffers.Get().(*[4]float64)
	defer buffers.Put(buffer)
	copy(buffer[:], x)
	return buffer[0] * buffer[3] * buffer[3]
}

//gomlir:grad x
//gomlir:tangent x
func MaybeConstant(x []float64) float64 {
	rows := [][]float64{x, table, x[2:]}
	sum := 1.0
	for _, row := range rows {
		sum *= row[0] + row[1]*row[2]
	}
	return sum
}
