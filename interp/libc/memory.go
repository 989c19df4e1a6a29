package libc

import (
	"github.com/gomlir/gomlir/interp"
)

var memoryFunctions = map[string]function{
	"malloc":         {1, malloc},
	"calloc":         {2, func(c call) interp.Value { return c.allocate(c.Product(c.size(0), c.size(1)), 0) }},
	"aligned_alloc":  {2, func(c call) interp.Value { return c.allocate(c.size(1), c.size(0)) }},
	"posix_memalign": {3, posixMemalign},
	"realloc":        {2, realloc},
	"free":           {1, free},

	"malloc_usable_size": {1, usableSize}, "malloc_size": {1, usableSize}, "_msize": {1, usableSize},

	// C++'s operators new and delete.
	"_Znwm": {1, malloc}, "_Znam": {1, malloc},
	"_ZdlPv": {1, free}, "_ZdaPv": {1, free}, "_ZdlPvm": {1, free}, "_ZdaPvm": {1, free},

	"memcpy":  {3, memmove},
	"memmove": {3, memmove},
	"memset": {3, func(c call) interp.Value {
		c.Fill(c.args[0], c.args[1], c.size(2))
		return c.args[0]
	}},
	"memcmp": {3, memcmp},
	"bcmp":   {3, memcmp},
	"memchr": {3, memchr},
}

func (c call) allocate(size, align int64) interp.Value {
	return c.Allocate(interp.Request{Storage: interp.Heap, Size: size, Align: align, PointerWidth: c.resultWidth()})
}

func malloc(c call) interp.Value { return c.Uninitialized(c.allocate(c.size(0), 0)) }

func posixMemalign(c call) interp.Value {
	align := c.size(1)
	if align < c.Codec(c.paramType(0)).Size || align&(align-1) != 0 {
		return c.integer(invalidArgument)
	}
	c.allocateInto(c.size(2), align)
	return interp.Value{}
}

// allocateInto returns new memory, and stores its address through the first argument.
func (c call) allocateInto(size, align int64) interp.Value {
	pointer := c.Codec(c.paramType(0))
	address := c.Allocate(interp.Request{Storage: interp.Heap, Size: size, Align: align, PointerWidth: 8 * int(pointer.Size)})
	pointer.Store(c.Frame, c.args[0], address)
	return address
}

func realloc(c call) interp.Value {
	if c.size(1) == 0 && c.args[0].Bits() != 0 {
		return free(c)
	}
	grown := c.allocate(c.size(1), 0)
	if old := c.args[0].Allocation(); old != nil {
		c.Copy(grown, old.Pointer(), min(old.Size(), c.size(1)))
	}
	free(c)
	return grown
}

func usableSize(c call) interp.Value {
	if a := c.args[0].Allocation(); a != nil {
		return c.integer(a.Size())
	}
	return c.integer(0)
}

func free(c call) interp.Value {
	if c.args[0] != (interp.Value{}) {
		c.Free(c.args[0])
	}
	return interp.Value{}
}

func memmove(c call) interp.Value {
	c.Copy(c.args[0], c.args[1], c.size(2))
	return c.args[0]
}

func memcmp(c call) interp.Value {
	return c.compare(c.Read(c.args[0], c.size(2)), c.Read(c.args[1], c.size(2)))
}

// compare returns the difference of the first bytes that differ. A zero follows the shorter text.
func (c call) compare(x, y []byte) interp.Value {
	at := func(text []byte, i int) int64 {
		if i < len(text) {
			return int64(text[i])
		}
		return 0
	}
	i := 0
	for i < min(len(x), len(y)) && x[i] == y[i] {
		i++
	}
	return c.integer(at(x, i) - at(y, i))
}

// memchr reads no further than the byte that it finds.
func memchr(c call) interp.Value {
	for i := range c.size(2) {
		if p := c.args[0].Offset(i); c.Read(p, 1)[0] == byte(c.args[1].Bits()) {
			return p
		}
	}
	return interp.Value{}
}
