package bytecode

import (
	"fmt"
	"math/bits"
	"strings"
)

// A fault is the panic that carries an error in a file to the entry point.
type fault struct {
	offset  int
	message string
}

// A cursor reads a stretch of a file. Its offsets are those of the whole file.
type cursor struct {
	data    string
	at, end int
}

func failAt(offset int, format string, args ...any) {
	panic(fault{offset, fmt.Sprintf(format, args...)})
}

func (c *cursor) failf(format string, args ...any) { failAt(c.at, format, args...) }

func (c *cursor) left() int { return c.end - c.at }

func (c *cursor) expectEnd(what string) {
	if c.left() > 0 {
		c.failf("%d bytes are left over after %s", c.left(), what)
	}
}

// take returns a cursor for the next n bytes, and passes over them.
func (c *cursor) take(n uint64) cursor {
	if n > uint64(c.left()) {
		c.failf("the data is cut short: %d bytes are needed, and %d are left", n, c.left())
	}
	c.at += int(n)
	return cursor{c.data, c.at - int(n), c.at}
}

func (c *cursor) bytes(n uint64) string {
	part := c.take(n)
	return c.data[part.at:part.end]
}

func (c *cursor) byte() byte {
	if c.at == c.end {
		c.take(1)
	}
	c.at++
	return c.data[c.at-1]
}

func (c *cursor) bool() bool { return c.byte() != 0 }

// uint reads what appendUint writes.
func (c *cursor) uint() uint64 {
	if s := c.data[c.at:]; len(s) >= 8 {
		word := uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
			uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
		if size := bits.TrailingZeros64(word) + 1; size <= 8 && size <= c.left() {
			c.at += size
			return word << ((64 - 8*size) & 63) >> ((64 - 7*size) & 63)
		}
	}
	return c.uintByBytes()
}

func (c *cursor) uintByBytes() (n uint64) {
	first := c.byte()
	more := bits.TrailingZeros8(first)
	for i, b := range []byte(c.bytes(uint64(more))) {
		n |= uint64(b) << (8 * i)
	}
	if more == 8 {
		return n
	}
	return (n<<8 | uint64(first)) >> (more + 1)
}

// int reads a number whose sign is in its lowest bit.
func (c *cursor) int() int64 {
	n := c.uint()
	return int64(n>>1) ^ -int64(n&1)
}

func (c *cursor) flagged() (n uint64, flag bool) {
	n = c.uint()
	return n >> 1, n&1 != 0
}

// count reads the length of a list whose elements follow, each in a byte or more.
func (c *cursor) count() int { return c.fitting(c.uint()) }

func (c *cursor) fitting(count uint64) int {
	if count > uint64(c.left()) {
		c.failf("a list of %d elements cannot fit in the %d bytes that are left", count, c.left())
	}
	return int(count)
}

// listOf reads a length and then that many elements.
func listOf[T any](c *cursor, read func() T) []T {
	var list []T
	for range c.count() {
		list = append(list, read())
	}
	return list
}

// element returns entry i of a list, whose number c has just read.
func element[T any](c *cursor, list []T, i uint64, what string) *T {
	if i >= uint64(len(list)) {
		c.missing(what, i, len(list))
	}
	return &list[i]
}

func (c *cursor) missing(what string, i uint64, count int) {
	c.failf("there is no %s #%d, as there are only %d", what, i, count)
}

func (c *cursor) alignment() int {
	align := c.uint()
	if bits.OnesCount64(align) != 1 || align > MaxAlignment {
		c.failf("the alignment %d is not a power of two up to %d", align, MaxAlignment)
	}
	return int(align)
}

func (c *cursor) skipPadding(align int) {
	n := paddingAt(c.at, align)
	if strings.Count(c.bytes(uint64(n)), padding) != n {
		c.failf("the padding before this is damaged")
	}
}

func (c *cursor) section() (kind int, body cursor) {
	header, size := c.byte(), c.uint()
	kind = int(header &^ alignedSection)
	if kind >= numSections {
		c.failf("there is no kind of section with the number %d", kind)
	}
	if header&alignedSection != 0 {
		c.skipPadding(c.alignment())
	}
	return kind, c.take(size)
}

func (c *cursor) sectionOf(want int) cursor {
	start := c.at
	kind, body := c.section()
	if kind != want {
		failAt(start, "expected a section of %s, found one of %s", sectionNames[want], sectionNames[kind])
	}
	return body
}
