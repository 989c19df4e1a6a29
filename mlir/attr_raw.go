package mlir

import "fmt"

// DenseRaw returns the constant of type t whose elements, or whose one repeated element, are in raw as files
// hold them: see [DenseAttr.Raw]. The attribute may keep raw without copying it.
func (c *Context) DenseRaw(t ShapedType, raw string) (*DenseAttr, error) {
	n, size, length := t.NumElements(), int64(PackedSize(t.Elem())), int64(len(raw))
	switch bits := isBit(t.Elem()); {
	case !bits && (length == size || length%size == 0 && length/size == n):
		return c.DenseBytes(t, withoutPadding(raw, t.Elem())), nil
	case bits && length == 1 && (raw[0] == 0 || raw[0] == 0xFF):
		return c.DenseBytes(t, string([]byte{raw[0] & 1})), nil
	case bits && length == (n+7)/8:
		data := make([]byte, n)
		for i := range data {
			data[i] = raw[i/8] >> (i % 8) & 1
		}
		return c.DenseBytes(t, string(data)), nil
	}
	return nil, fmt.Errorf("%d bytes are not %d elements of %s", length, n, Brief(t.Elem()))
}

// Raw returns the elements as hexadecimal text and bytecode hold them. That is [DenseAttr.Bytes], except that
// integers of one bit are packed eight to a byte, and a splat of them fills its byte.
func (a *DenseAttr) Raw() string {
	if !isBit(a.elem) {
		return a.data
	}
	if a.IsSplat() {
		return string([]byte{-(a.data[0] & 1)})
	}
	bits := make([]byte, (len(a.data)+7)/8)
	for i := range len(a.data) {
		bits[i/8] |= a.data[i] & 1 << (i % 8)
	}
	return string(bits)
}

func isBit(t Type) bool { return is[*IntegerType](t) && BitWidth(t) == 1 }

// withoutPadding zeroes the bits above each number's width, so that equal constants have equal bytes.
func withoutPadding(packed string, elem Type) string {
	if c, ok := elem.(*ComplexType); ok {
		elem = c.Elem()
	}
	width, size := BitWidth(elem), PackedSize(elem)
	if width == 8*size {
		return packed
	}
	data := []byte(packed)
	for i := size - 1; i < len(data); i += size {
		data[i] &= 1<<(width%8) - 1
	}
	return string(data)
}
