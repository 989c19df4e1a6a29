package cse

import (
	"sync"

	"github.com/gomlir/gomlir/mlir"
)

var equivalence = mlir.Equivalence{IgnoreLocations: true, Commute: true}

// A table is a stack of ops that finds the latest one equal to another.
type table struct {
	entries []entry
	// buckets holds the number, counted from 1, of the latest entry with such a hash.
	buckets []int
	// floor hides the entries below it.
	floor int
}

// spareTables are empty, and save growing a table for each function.
var spareTables = sync.Pool{New: func() any { return new(table) }}

type entry struct {
	op   *mlir.Op
	hash uint64
	// writes counts the ops before op in its block that may write to memory.
	writes int
	// earlier is what the bucket held before.
	earlier int
}

func (t *table) len() int { return len(t.entries) }

func (t *table) bucket(hash uint64) *int { return &t.buckets[(hash^hash>>32)&uint64(len(t.buckets)-1)] }

func (t *table) find(op *mlir.Op, hash uint64) *entry {
	if len(t.entries) == 0 {
		return nil
	}
	for n := *t.bucket(hash); n > t.floor; n = t.entries[n-1].earlier {
		if e := &t.entries[n-1]; e.hash == hash && equivalence.Equal(e.op, op) {
			return e
		}
	}
	return nil
}

func (t *table) add(e entry) {
	t.entries = append(t.entries, e)
	first := len(t.entries) - 1
	if len(t.entries) > len(t.buckets) {
		t.buckets, first = make([]int, max(32, 4*len(t.buckets))), 0
	}
	for i := first; i < len(t.entries); i++ {
		bucket := t.bucket(t.entries[i].hash)
		t.entries[i].earlier, *bucket = *bucket, i+1
	}
}

func (t *table) truncate(n int) {
	for i := len(t.entries) - 1; i >= n; i-- {
		*t.bucket(t.entries[i].hash) = t.entries[i].earlier
	}
	clear(t.entries[n:])
	t.entries = t.entries[:n]
}
