// Package targets holds the built-in machines of the cost model. Their figures are
// those of LLVM 22, which are not all true to the hardware.
package targets

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/cost"
)

// All returns the built-in targets.
func All() []cost.Target { return []cost.Target{GFX90A(), GFX1100(), X86V3()} }

// Find returns the target of a name, among the built-in ones and some more.
func Find(name string, more ...cost.Target) (*cost.Target, error) {
	var names []string
	for _, t := range slices.Concat(more, All()) {
		if t.Name == name {
			return &t, nil
		}
		names = append(names, t.Name)
	}
	return nil, fmt.Errorf("unknown target %q; the targets are %s", name, strings.Join(names, ", "))
}

var plain = cost.Default()

// eachRegister splits a shuffle into one for each register of its result, and adds up
// their costs. It hands price the number of registers that each reads, and a mask that
// numbers those in the order of their first use.
func eachRegister(q cost.Shuffle, lanes int, price func(mask []int64, sources int) cost.Cost) (total cost.Cost) {
	n, width := int64(q.Type.Lanes), int64(lanes)
	perSource := (n + width - 1) / width
	for chunk := range slices.Chunk(q.Mask, lanes) {
		var sources []int64
		mask, moved := slices.Repeat([]int64{-1}, lanes), false
		for i, index := range chunk {
			if index < 0 {
				continue
			}
			register, lane := index/n*perSource+index%n/width, index%n%width
			if !slices.Contains(sources, register) {
				sources = append(sources, register)
			}
			mask[i], moved = int64(slices.Index(sources, register))*width+lane, moved || lane != int64(i)
		}
		if moved || len(sources) > 1 {
			total += price(mask, len(sources))
		}
	}
	return total
}

func when(condition bool, c cost.Cost) cost.Cost {
	if condition {
		return c
	}
	return 0
}

func partsOf(width, each int) int { return (width + each - 1) / each }
