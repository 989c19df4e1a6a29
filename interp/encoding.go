package interp

import (
	"encoding/binary"
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

func (c *Codec) decode(f *Frame, a *Allocation, offset int64) Value {
	if c.kind == structKind || c.kind == arrayKind {
		elems, plain := f.NewElems(c.len), c.kind == arrayKind && c.parts[0].kind == numberKind && c.parts[0].isWord() && a.poison == nil
		for i := range elems {
			part, at := c.Part(i)
			if plain {
				elems[i].bits = readWord(a.data, uint64(offset+at), int(part.Size))
			} else {
				elems[i] = part.decode(f, a, offset+at)
			}
		}
		return Aggregate(elems...)
	}
	if a.anyPoison(offset, c.Size) {
		return Poison
	}
	v := c.decodeNumber(a.data[offset : offset+c.Size])
	switch c.kind {
	case pointerKind:
		return f.machine.PointerAt(v.bits)
	case packedKind:
		return c.unpack(f, v)
	case boxedKind:
		if boxes := f.machine.memory.boxes; v.bits-1 < uint64(len(boxes)) && boxes[v.bits-1].t == c.t {
			return boxes[v.bits-1].v
		}
		return Poison
	default:
		return v
	}
}

func (c *Codec) numberWidth() int {
	if c.kind == packedKind {
		return int(c.len) * c.parts[0].width
	}
	return c.width
}

func isWordSize(n int) bool { return n == 8 || n == 4 || n == 2 || n == 1 }

// isWord reports whether the values are numbers or pointers that [readWord] reads whole.
func (c *Codec) isWord() bool {
	return (c.kind == numberKind || c.kind == pointerKind) && !c.bigEndian && int64(c.width) == 8*c.Size && isWordSize(int(c.Size))
}

func readWord(data []byte, at uint64, size int) uint64 {
	switch size {
	case 8:
		return binary.LittleEndian.Uint64(data[at : at+8])
	case 4:
		return uint64(binary.LittleEndian.Uint32(data[at : at+4]))
	case 2:
		return uint64(binary.LittleEndian.Uint16(data[at : at+2]))
	}
	return uint64(data[at])
}

func writeWord(data []byte, at uint64, size int, bits uint64) {
	switch size {
	case 8:
		binary.LittleEndian.PutUint64(data[at:at+8], bits)
	case 4:
		binary.LittleEndian.PutUint32(data[at:at+4], uint32(bits))
	case 2:
		binary.LittleEndian.PutUint16(data[at:at+2], uint16(bits))
	default:
		data[at] = byte(bits)
	}
}

func (c *Codec) decodeNumber(data []byte) Value {
	if !c.bigEndian && c.kind != packedKind && c.width == 8*len(data) && isWordSize(len(data)) {
		return Value{bits: readWord(data, 0, len(data))}
	}
	if c.bigEndian {
		data = slices.Clone(data)
		slices.Reverse(data)
	}
	return WideInt(apint.FromBytes(8*len(data), string(data)).Trunc(c.numberWidth()))
}

func (c *Codec) encode(f *Frame, a *Allocation, offset int64, v Value) {
	switch c.kind {
	case structKind, arrayKind:
		c.encodeParts(f, a, offset, v)
		return
	case packedKind:
		v = c.pack(v)
	case boxedKind:
		v = f.box(c.t, v)
	default:
	}
	if a.poison != nil || v.more == poison {
		a.setPoison(offset, c.Size, v.more == poison)
	}
	c.encodeNumber(a.data[offset:offset+c.Size], v)
}

func (c *Codec) encodeParts(f *Frame, a *Allocation, offset int64, v Value) {
	if v == (Value{}) || v.IsPoison() {
		f.Spend(c.Size / 64)
		clear(a.data[offset : offset+c.Size])
		a.setPoison(offset, c.Size, v.IsPoison())
		return
	}
	f.Spend(c.len)
	for i := range c.Len() {
		part, at := c.Part(i)
		part.encode(f, a, offset+at, v.Elem(i))
	}
}

func (c *Codec) encodeNumber(data []byte, v Value) {
	if isWordSize(len(data)) {
		writeWord(data, 0, len(data), v.bits)
	} else {
		copy(data, v.WideInt(c.numberWidth()).AppendBytes(nil))
	}
	if c.bigEndian {
		slices.Reverse(data)
	}
}

// A box is a stored value that has no bytes of its own. Memory holds its position in a list, counted from 1.
type box struct {
	t mlir.Type
	v Value
}

func (f *Frame) box(t mlir.Type, v Value) Value {
	m := &f.machine.memory
	m.inUse += overhead
	if m.inUse > f.machine.Limits.Memory {
		f.Failf(OverLimit, "goes over the limit of %d bytes in use", f.machine.Limits.Memory)
	}
	m.boxes = append(m.boxes, box{t, v})
	return Value{bits: uint64(len(m.boxes))}
}

// lane returns the position of the lowest bit of element i in a packed vector.
func (c *Codec) lane(i int) uint {
	if c.bigEndian {
		i = c.Len() - 1 - i
	}
	return uint(i * c.parts[0].width)
}

func (c *Codec) pack(v Value) Value {
	packed := apint.New(c.numberWidth(), 0)
	for i := range c.Len() {
		if v.Elem(i).IsPoison() {
			return Poison
		}
		packed = packed.Or(v.Elem(i).WideInt(c.parts[0].width).ZExt(packed.Width()).Shl(c.lane(i)))
	}
	return WideInt(packed)
}

func (c *Codec) unpack(f *Frame, v Value) Value {
	packed, elems := v.WideInt(c.numberWidth()), f.NewElems(c.len)
	for i := range elems {
		elems[i] = WideInt(packed.LShr(c.lane(i)).Trunc(c.parts[0].width))
	}
	return Aggregate(elems...)
}
