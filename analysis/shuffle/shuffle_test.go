package shuffle_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/analysis/shuffle"
)

func ExampleClassify() {
	fmt.Printf("%+v\n", shuffle.Classify([]int64{0, 4, -1, 3}, 4))
	// Output: {Kind:insert subvector Start:1 Len:1}
}

func TestKinds(t *testing.T) {
	for kind, masks := range map[shuffle.Kind][][]int64{
		shuffle.ExtractSubvector: {{2, 3}, {5, 6}, {-1, 1}},
		shuffle.Concatenate:      {{0, 1, 2, 3, 4, 5, 6, 7}, {0, -1, 2, 3, -1, 5, 6, 7}},
		shuffle.Identity:         {{0, 1, 2, 3}, {4, -1, 6, 7}, {-1, -1, -1, -1}},
		shuffle.Reverse:          {{3, 2, 1, 0}, {7, -1, 5, 4}},
		shuffle.Select:           {{0, 5, 2, 7}, {4, 5, 2, 3}},
		shuffle.Transpose:        {{0, 4, 2, 6}, {1, 5, -1, 7}},
		shuffle.Broadcast:        {{0, 0, 0, 0}, {4, 4}},
		shuffle.PermuteOne:       {{2, 0, 3, 1}, {1, 1, 1, 1}, {1, 2, 3, -1}},
		shuffle.InsertSubvector:  {{0, 1, 4, 5}, {4, 0, 1, 7}},
		shuffle.Splice:           {{1, 2, 3, 4}, {3, -1, 5, 6}},
		shuffle.PermuteTwo:       {{6, 0, 3, 5}, {3, 4}},
	} {
		for _, mask := range masks {
			assert.Equal(t, kind.String(), shuffle.Classify(mask, 4).Kind.String(), mask)
		}
	}
}
