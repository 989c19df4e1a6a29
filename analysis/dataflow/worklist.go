package dataflow

import (
	"container/heap"

	"github.com/gomlir/gomlir/mlir"
)

// A worklist gives out the ops that wait in the order of their text. It sweeps over all ops once,
// and keeps a heap only of those that are added behind the sweep.
type worklist struct {
	ops     []*mlir.Op
	places  mlir.Table[*mlir.Op, int32]
	waiting []bool
	swept   int32
	behind  placeHeap
}

func (w *worklist) list(root *mlir.Op) {
	for op := range root.Walk() {
		w.places.Set(op, int32(len(w.ops)))
		w.ops = append(w.ops, op)
	}
	w.waiting = make([]bool, len(w.ops))
}

func (w *worklist) add(op *mlir.Op) {
	place := w.places.Get(op)
	if !w.waiting[place] && place < w.swept {
		heap.Push(&w.behind, place)
	}
	w.waiting[place] = true
}

// take returns nil if no op waits.
func (w *worklist) take() *mlir.Op {
	var place int32
	if len(w.behind) > 0 {
		place = w.behind[0]
		heap.Pop(&w.behind)
	} else {
		for int(w.swept) < len(w.ops) && !w.waiting[w.swept] {
			w.swept++
		}
		if int(w.swept) == len(w.ops) {
			return nil
		}
		place = w.swept
		w.swept++
	}
	w.waiting[place] = false
	return w.ops[place]
}

type placeHeap []int32

func (h placeHeap) Len() int           { return len(h) }
func (h placeHeap) Less(i, j int) bool { return h[i] < h[j] }
func (h placeHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *placeHeap) Push(place any)    { *h = append(*h, place.(int32)) }

// Pop returns nothing, since take has read the place already.
func (h *placeHeap) Pop() any {
	*h = (*h)[:len(*h)-1]
	return nil
}
