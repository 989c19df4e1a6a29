package libc

import (
	"slices"
	"strconv"

	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/interp"
)

// runnerFunctions are those of MLIR's C runner library, which lowered code and upstream's tests call.
var runnerFunctions = map[string]function{
	"printI64":     printer(1, func(c call) string { return strconv.FormatInt(c.args[0].Int(64), 10) }),
	"printU64":     printer(1, func(c call) string { return strconv.FormatUint(c.args[0].Bits(), 10) }),
	"printF32":     printer(1, shortFloat),
	"printF64":     printer(1, shortFloat),
	"printString":  printer(1, func(c call) string { return string(c.text(0)) }),
	"printOpen":    printer(0, func(call) string { return "( " }),
	"printClose":   printer(0, func(call) string { return " )" }),
	"printComma":   printer(0, func(call) string { return ", " }),
	"printNewline": printer(0, func(call) string { return "\n" }),
	"memrefCopy":   {3, memrefCopy},
}

func printer(params int, text func(call) string) function {
	return function{params, func(c call) interp.Value {
		c.Print([]byte(text(c)))
		return interp.Value{}
	}}
}

func shortFloat(c call) string { return conversion{verb: 'g', precision: -1}.float(c.float(0)) }

// memrefCopy is given the size of an element, and pointers to the descriptors of two unranked memrefs.
func memrefCopy(c call) interp.Value {
	size, from, to := c.size(0), c.descriptor(1), c.descriptor(2)
	if !slices.Equal(from.Sizes, to.Sizes) {
		c.Failf(interp.Undefined, "copies from the sizes %v to the sizes %v", from.Sizes, to.Sizes)
	}
	elem := &interp.Codec{Stride: size}
	for at := range rowmajor.Positions(from.Sizes) {
		c.Spend(1)
		c.Copy(to.At(c.Frame, elem, at), from.At(c.Frame, elem, at), size)
	}
	return interp.Value{}
}

func (c call) descriptor(i int) *interp.MemRef {
	number, pointer := c.Codec(c.paramType(0)), c.Codec(c.paramType(i))
	next := c.args[i]
	read := func(codec *interp.Codec) interp.Value {
		next = next.Offset(codec.Stride)
		return codec.Load(c.Frame, next.Offset(-codec.Stride))
	}
	numbers := func(n int64) (list []int64) {
		for range n {
			list = append(list, read(number).Int(8*int(number.Size)))
		}
		return list
	}
	rank := numbers(1)[0]
	next = read(pointer).Offset(pointer.Stride)
	return &interp.MemRef{Base: read(pointer), Offset: numbers(1)[0], Sizes: numbers(rank), Strides: numbers(rank)}
}
