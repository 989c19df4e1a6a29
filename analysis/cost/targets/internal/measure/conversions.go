package main

import (
	"fmt"
	"slices"
	"strings"
)

// A conversion has its costs for 1, 2, 4, 8 and 16 lanes.
type conversion struct {
	code     string
	from, to element
	costs    []int
}

// signedForm leads to the conversion that the model falls back on.
var signedForm = map[string]string{"ZExt": "SExt", "FPToUI": "FPToSI", "UIToFP": "SIToFP"}

func allConversions() (list []conversion) {
	integers := append([]element{truth}, ints...)
	add := func(codes string, sources, results []element, exists func(from, to int) bool) {
		for code := range strings.FieldsSeq(codes) {
			for _, from := range sources {
				for _, to := range results {
					if exists(from.bits, to.bits) {
						list = append(list, conversion{code, from, to, make([]int, 5)})
					}
				}
			}
		}
	}
	narrows, widens := func(from, to int) bool { return from > to }, func(from, to int) bool { return from < to }
	always := func(int, int) bool { return true }
	add("Trunc", integers, integers, narrows)
	add("SExt ZExt", integers, integers, widens)
	add("FPTrunc", floats, floats, narrows)
	add("FPExt", floats, floats, widens)
	add("FPToSI FPToUI", floats, ints, always)
	add("SIToFP UIToFP", ints, floats, always)
	return list
}

// conversionRows returns the entries of the table of conversions, without what the model can work out.
func conversionRows() string {
	list := allConversions()
	var probes []probe
	for _, c := range list {
		for i := range c.costs {
			instruction := fmt.Sprintf("%s %s %%a to %s", strings.ToLower(c.code), c.from.times(1<<i), c.to.times(1<<i))
			probes = append(probes, probe{c.from, 1 << i, instruction, &c.costs[i]})
		}
	}
	measure("throughput", probes)
	var text strings.Builder
	for _, c := range list {
		asSigned := slices.ContainsFunc(list, func(s conversion) bool {
			return s.code == signedForm[c.code] && s.from == c.from && s.to == c.to && slices.Equal(s.costs, c.costs)
		})
		if !asSigned {
			fmt.Fprintf(&text, "{opcode.%s, %d, %d}: %s,\n", c.code, c.from.bits, c.to.bits, literal(c.needed()))
		}
	}
	return text.String()
}

// needed leaves out the last costs, as far as castX86 gets them from the costs before.
func (c conversion) needed() []int {
	const ymmBits = 256
	if c.code == "FPTrunc" && c.from.bits == 64 && c.to.bits == 16 {
		return c.costs[:2] // more lanes take a call each
	}
	last := len(c.costs) - 1
	for ; last > 0; last-- {
		halves := 2 * c.costs[last-1]
		if min(c.from.bits, c.to.bits)<<last <= ymmBits {
			halves++
		}
		if c.costs[last] != halves {
			break
		}
	}
	return c.costs[:last+1]
}
