package checker

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// difference says how a run differs from an earlier one that was defined, or returns "" if it may stand for that.
func (l latitude) difference(in input, before, after *outcome) string {
	if !l.compares(in) {
		return ""
	}
	if was, is := ending(before), ending(after); was != is {
		return fmt.Sprintf("the code %s before, but after it %s", was, is)
	}
	// The message of a failed assertion becomes output when it is lowered.
	aborts := before.stop != nil && before.stop.Fault == interp.Aborted
	if before.output != after.output && (!aborts || !strings.HasPrefix(after.output, before.output)) {
		return fmt.Sprintf("the output is %q before, but %q after", clip(before.output), clip(after.output))
	}
	for i := range max(len(before.seen), len(after.seen)) {
		if was, is := before.event(i), after.event(i); was != is {
			return fmt.Sprintf("there is %s before, but %s after", was, is)
		}
		if text := l.observed(before.seen[i], after.seen[i]); text != "" {
			return text
		}
	}
	for _, was := range before.memrefs {
		i := slices.IndexFunc(after.memrefs, func(o observation) bool { return o.what == was.what })
		if i < 0 {
			return was.what + " is freed after, but not before"
		}
		if text := l.observed(was, after.memrefs[i]); text != "" {
			return text
		}
	}
	for _, was := range before.buffers {
		i := slices.IndexFunc(after.buffers, func(b buffer) bool { return b.what == was.what })
		if i >= 0 && l == (latitude{}) {
			if at := differingByte(was.memory, after.buffers[i].memory, before.machine, after.machine); at >= 0 {
				return fmt.Sprintf("byte %d of %s is %s before, but %s after", at, was.what, byteText(was.memory, at),
					byteText(after.buffers[i].memory, at))
			}
		}
	}
	return ""
}

func ending(o *outcome) string {
	switch {
	case o.stop == nil:
		return "returns"
	case o.stop.Fault == interp.Aborted:
		return "aborts"
	case o.stop.Fault == interp.Exited:
		return fmt.Sprintf("exits with status %d", o.stop.Status)
	}
	return "fails: " + o.stop.Diagnostic.Message
}

func (o *outcome) event(i int) string {
	if i < len(o.seen) {
		return o.seen[i].what
	}
	return "nothing more"
}

func (l latitude) observed(was, is observation) string {
	for i, solid := range was.solid {
		if solid && i < len(is.cells) && is.cells[i].Value.IsPoison() {
			return was.what + " is some value before, but poison after"
		}
	}
	if len(was.cells) == 1 && (was.cells[0].Value.IsPoison() || mlir.AnyMemRef.Accepts(was.cells[0].Type)) {
		return "" // It is poison as a whole, or a memref that cannot be read.
	}
	if !slices.Equal(was.shape, is.shape) || len(was.cells) != len(is.cells) {
		return fmt.Sprintf("%s is %s of shape %v before, but %s of shape %v after", was.what, was, was.shape, is, is.shape)
	}
	for i, cell := range was.cells {
		if is.cells[i].Refines(cell) || l.allows(cell, is.cells[i], was.partner(i)) {
			continue
		}
		what := was.what
		if len(was.cells) > 1 {
			what = fmt.Sprintf("element %d of %s", i, what)
		}
		return fmt.Sprintf("%s is %s before, but %s after", what, cell, is.cells[i])
	}
	return ""
}

// partner returns the cell that makes a complex number with cell i, if the cells are such parts.
func (o observation) partner(i int) interp.Typed { return o.cells[min(i^1, len(o.cells)-1)] }

func (o observation) String() string {
	const most = 8
	var texts []string
	for _, cell := range o.cells[:min(len(o.cells), most)] {
		texts = append(texts, cell.String())
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

// differingByte returns the offset of the first byte that does not refine the old one, or -1. Memory has no
// types, so words that are addresses in both, or NaNs in both, count as equal.
func differingByte(was, is *interp.Allocation, old, fresh *interp.Machine) int {
	a, b := was.Bytes(), is.Bytes()
	for i := range min(len(a), len(b)) {
		if was.IsPoison(int64(i)) || a[i] == b[i] && !is.IsPoison(int64(i)) {
			continue
		}
		isNaN := func(x float64) bool { return math.IsNaN(x) && !is.IsPoison(int64(i)) }
		x, y := word(a, i, 8), word(b, i, 8)
		switch {
		case old.PointerAt(x).Allocation() != nil && fresh.PointerAt(y).Allocation() != nil:
		case isNaN(math.Float64frombits(x)) && isNaN(math.Float64frombits(y)):
		case isNaN(float64(math.Float32frombits(uint32(word(a, i, 4))))) && isNaN(float64(math.Float32frombits(uint32(word(b, i, 4))))):
		default:
			return i
		}
	}
	return -1
}

// word returns the aligned word of the given size that holds byte i.
func word(data []byte, i, size int) uint64 {
	var room [8]byte
	copy(room[:size], data[i/size*size:])
	return binary.LittleEndian.Uint64(room[:])
}

func byteText(a *interp.Allocation, i int) string {
	if a.IsPoison(int64(i)) {
		return "poison"
	}
	return fmt.Sprintf("%#02x", a.Bytes()[i])
}
