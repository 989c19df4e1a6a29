package libc

import (
	"bytes"

	"github.com/gomlir/gomlir/interp"
)

var stringFunctions = map[string]function{
	"strlen":  {1, func(c call) interp.Value { return c.integer(int64(len(c.text(0)))) }},
	"strnlen": {2, func(c call) interp.Value { return c.integer(int64(len(c.ReadString(c.args[0], c.size(1))))) }},
	"strcmp":  {2, func(c call) interp.Value { return c.compare(c.text(0), c.text(1)) }},
	"strncmp": {3, func(c call) interp.Value {
		return c.compare(c.ReadString(c.args[0], c.size(2)), c.ReadString(c.args[1], c.size(2)))
	}},

	"strcpy":  {2, func(c call) interp.Value { return c.put(c.args[0], 0, c.text(1)) }},
	"stpcpy":  {2, func(c call) interp.Value { return c.put(c.args[0], 0, c.text(1)).Offset(int64(len(c.text(0)))) }},
	"strcat":  {2, func(c call) interp.Value { return c.put(c.args[0], len(c.text(0)), c.text(1)) }},
	"strncat": {3, func(c call) interp.Value { return c.put(c.args[0], len(c.text(0)), c.ReadString(c.args[1], c.size(2))) }},
	"strncpy": {3, func(c call) interp.Value {
		text, to := c.ReadString(c.args[1], c.size(2)), c.Overwrite(c.args[0], c.size(2))
		clear(to[copy(to, text):])
		return c.args[0]
	}},
	"strdup":  {1, func(c call) interp.Value { return c.duplicate(c.text(0)) }},
	"strndup": {2, func(c call) interp.Value { return c.duplicate(c.ReadString(c.args[0], c.size(1))) }},

	"strchr": {2, func(c call) interp.Value { return c.found(bytes.IndexByte(c.terminated(0), byte(c.args[1].Bits()))) }},
	"strrchr": {2, func(c call) interp.Value {
		return c.found(bytes.LastIndexByte(c.terminated(0), byte(c.args[1].Bits())))
	}},
	"strstr":  {2, func(c call) interp.Value { return c.found(bytes.Index(c.text(0), c.text(1))) }},
	"strspn":  {2, func(c call) interp.Value { return c.integer(span(c.text(0), c.text(1), true)) }},
	"strcspn": {2, func(c call) interp.Value { return c.integer(span(c.text(0), c.text(1), false)) }},
}

// put writes text and a zero byte at an offset from a pointer, and returns the pointer.
func (c call) put(pointer interp.Value, offset int, text []byte) interp.Value {
	to := c.Overwrite(pointer.Offset(int64(offset)), int64(len(text))+1)
	to[copy(to, text)] = 0
	return pointer
}

func (c call) duplicate(text []byte) interp.Value {
	return c.put(c.allocate(int64(len(text))+1, 0), 0, text)
}

func (c call) terminated(i int) []byte { return c.Read(c.args[i], int64(len(c.text(i)))+1) }

// found returns the pointer to an offset of the first argument, or null for a negative offset.
func (c call) found(offset int) interp.Value {
	if offset < 0 {
		return interp.Value{}
	}
	return c.args[0].Offset(int64(offset))
}

func span(text, set []byte, inside bool) (n int64) {
	var has [256]bool
	for _, b := range set {
		has[b] = true
	}
	for n < int64(len(text)) && has[text[n]] == inside {
		n++
	}
	return n
}
