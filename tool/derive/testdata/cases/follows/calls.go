package follows

import (
	"container/heap"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"sync"

	"cases/solids"
)

type accumulator struct{ total float64 }

func (a *accumulator) add(v float64) { a.total = a.total*v + 1 }

func compose(f, g func(float64) float64) func(float64) float64 {
	return func(v float64) float64 { return f(g(v)) }
}

//gomlir:grad x
//gomlir:tangent x
func Closures(x []float64) float64 {
	var a accumulator
	f, add := math.Sin, a.add
	for _, v := range x {
		f = compose(f, func(u float64) float64 { return u*v + a.total/4 })
		add(v)
	}
	return f(x[0]) + a.total
}

func pairs(x []float64) iter.Seq2[float64, float64] {
	return func(yield func(float64, float64) bool) {
		for i := 1; i < len(x) && yield(x[i-1], x[i]); i++ {
		}
	}
}

//gomlir:grad x
//gomlir:tangent x
func Iterators(x []float64) (sum float64) {
	for a, b := range pairs(x) {
		if sum += a * b * b; sum > 100 {
			return 0
		}
	}
	return sum * slices.Max(slices.Collect(slices.Values(x)))
}

//gomlir:grad x
//gomlir:tangent x
func Defers(x []float64) (result float64) {
	var lock sync.Mutex
	lock.Lock()
	defer lock.Unlock()
	for _, v := range x {
		defer func(u float64) { result = math.Sin(result*u) + v }(v * v)
	}
	return x[0]
}

type queue []float64

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i] < q[j] }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(v any)        { *q = append(*q, v.(float64)) }

func (q *queue) Pop() any {
	v := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return v
}

//gomlir:grad x
//gomlir:tangent x
func Heap(x []float64) float64 {
	q := new(queue)
	for _, v := range x {
		heap.Push(q, v)
	}
	least := heap.Pop(q).(float64)
	return least * least * heap.Pop(q).(float64)
}

//gomlir:grad x
//gomlir:tangent x
func Sorts(x []float64) float64 {
	sorted, points := slices.Clone(x), make([]struct{ key, weight float64 }, len(x))
	for i, v := range x {
		points[i].key, points[i].weight = v*v, x[(i+1)%len(x)]
	}
	slices.Sort(sorted)
	rand.New(rand.NewPCG(5, 6)).Shuffle(len(sorted), func(i, j int) { sorted[i], sorted[j] = sorted[j], sorted[i] })
	sort.Slice(points, func(i, j int) bool { return points[i].key < points[j].key })
	return sorted[1] * points[0].weight * points[2].key
}

var given = []solids.Solid{solids.Ball(0.5), solids.Cube(2)}

//gomlir:grad x
//gomlir:tangent x
func Foreign(x []float64) float64 {
	var stack solids.Stack
	sum := 0.0
	for i, s := range append([]solids.Solid{solids.Ball(x[0]), solids.Cube(x[1])}, given...) {
		stack.Add(x[i])
		sum += s.Volume(x[i+1])
	}
	return sum * stack.Weigh()
}

var activations = map[string]func(float64) float64{
	"tanh":   math.Tanh,
	"square": func(v float64) float64 { return v * v },
}

//gomlir:grad x
//gomlir:tangent x
func Tables(x []float64) float64 { return activations["tanh"](x[0]) * activations["square"](x[1]) }

//gomlir:grad x
//gomlir:tangent x
func TypeSwitch(x []float64) (sum float64) {
	for _, item := range []any{x[0], x[1:], 3, "abc", accumulator{x[2]}, &accumulator{x[3]}, nil} {
		switch item := item.(type) {
		case float64:
			sum += item * item
		case []float64:
			sum *= item[0]
		case int:
			sum += float64(item)
		case string:
			for i, r := range item {
				sum += float64(i) * float64(r) / 100
			}
		case accumulator:
			sum *= item.total
		case interface{ add(float64) }:
			item.add(sum)
			sum += item.(*accumulator).total
		}
	}
	return sum
}

var (
	errNegative = errors.New("negative")
	lastLine    string
)

func root(v float64) (float64, error) {
	if v < 0 {
		return 0, fmt.Errorf("the root of %g: %w", v, errNegative)
	}
	return math.Sqrt(v), nil
}

//gomlir:grad x
//gomlir:tangent x
func Prints(x []float64) (sum float64) {
	noise := rand.New(rand.NewPCG(1, 2))
	for _, v := range x {
		if r, err := root(v); err == nil {
			sum += r * noise.Float64()
		} else if !errors.Is(err, errNegative) {
			panic(err.Error())
		}
		lastLine = fmt.Sprintf("%.2f", sum)
	}
	return sum
}
