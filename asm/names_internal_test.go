package asm

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestEachNameKeepsASlotOfItsOwn(t *testing.T) {
	var table nameTable[bool]
	random, want := rand.New(rand.NewPCG(1, 2)), map[string]int32{}
	stems := []string{"", "arg", "v", "v0", "0", "a_1b", "1234567"}
	for range 20_000 {
		name := fmt.Sprint("%", stems[random.IntN(len(stems))], random.IntN(1<<random.IntN(11)))
		if _, seen := want[name]; !seen {
			want[name] = int32(len(want))
		}
		require.Equal(t, want[name], table.slot(name, "arg"), name)
	}
}
