package parallel_test

import (
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/internal/parallel"
)

func TestEachDoesEveryJobOnce(t *testing.T) {
	for _, workers := range []int{0, 1, 3, 200} {
		counts := make([]int, 100)
		parallel.Each(workers, len(counts), func(worker, job int) {
			assert.Less(t, worker, max(workers, 1))
			counts[job]++
		})
		assert.Equal(t, slices.Repeat([]int{1}, len(counts)), counts)
	}
}

func TestInOrderStaysWithinItsLeadAndStops(t *testing.T) {
	const ahead, last = 5, 300
	var finished atomic.Int64
	squares := make([]int, 1000)
	parallel.InOrder(4, len(squares), ahead, func(_, job int) {
		assert.Less(t, int64(job), finished.Load()+ahead)
		squares[job] = job * job
	}, func(job int) bool {
		assert.Equal(t, job*job, squares[job])
		assert.Equal(t, int64(job+1), finished.Add(1))
		return job < last
	})
	assert.Equal(t, int64(last+1), finished.Load())
	assert.Zero(t, squares[last+ahead])
}

func TestThePanicOfTheEarliestJobReachesTheCaller(t *testing.T) {
	for name, run := range map[string]func(do func(worker, job int)){
		"Each":    func(do func(worker, job int)) { parallel.Each(4, 100, do) },
		"InOrder": func(do func(worker, job int)) { parallel.InOrder(4, 100, 8, do, func(int) bool { return true }) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() { assert.Equal(t, 20, parallel.Caught(recover()).Value) }()
			laterPanicked := make(chan struct{})
			run(func(_, job int) {
				switch job {
				case 20:
					<-laterPanicked
					panic(job)
				case 21:
					defer close(laterPanicked)
					panic(job)
				}
			})
		})
	}
}
