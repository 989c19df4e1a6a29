package llvmir

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// constantAttr returns the attribute that spells v, or nil if it takes ops.
func (c *converter) constantAttr(v *ll.Value) mlir.Attribute {
	switch v.Kind {
	case ll.Number:
		if v.Type.Kind != ll.PPCFP128 {
			return c.number(v)
		}
	case ll.Bytes:
		return c.ctx.StringAttr(v.Data)
	case ll.Zero, ll.Splat, ll.Aggregate:
		t := c.denseType(v.Type)
		if t == nil {
			return nil
		}
		size := mlir.PackedSize(t.Elem())
		if v.Kind == ll.Zero {
			return c.ctx.DenseBytes(t, string(make([]byte, size)))
		}
		if v.Kind == ll.Splat {
			v = v.Elems[0]
		}
		if data, ok := appendNumbers(nil, v, size); ok {
			return c.ctx.DenseBytes(t, string(data))
		}
	}
	return nil
}

func (c *converter) number(v *ll.Value) mlir.Attribute {
	bits := apint.NewUnsigned(min(v.Type.Bits(), 64), v.Bits)
	if v.Type.Bits() > 64 {
		bits = apint.FromBytes(v.Type.Bits(), v.Data)
	}
	if t, ok := c.typ(v.Type).(*mlir.FloatType); ok {
		return c.ctx.ExactFloatAttr(apfloat.FromBits(t.Format(), bits))
	}
	return c.ctx.WideIntAttr(c.typ(v.Type), bits)
}

// denseType returns the type of dense elements for nested arrays or a vector of numbers, or nil.
func (c *converter) denseType(t *ll.Type) mlir.ShapedType {
	var shape []int64
	count := uint64(1)
	for ; t.Kind == ll.Array; t = t.Elem {
		if t.N > math.MaxInt64/count {
			return nil
		}
		shape, count = append(shape, int64(t.N)), count*max(t.N, 1)
	}
	switch scalar := t.Scalar(); {
	case scalar.Bits() == 0 || scalar.Kind == ll.PPCFP128:
		return nil
	case t.Kind != ll.Vector:
		return c.ctx.TensorType(shape, c.typ(t), nil)
	case shape == nil:
		return c.typ(t).(mlir.ShapedType)
	case t.Scalable || slices.Contains(shape, 0) || t.N > math.MaxInt64/count:
		return nil
	}
	return c.ctx.VectorType(append(shape, int64(t.N)), c.typ(t.Elem))
}

// appendNumbers packs the numbers of v, each in size bytes. It reports false if v holds anything else.
func appendNumbers(data []byte, v *ll.Value, size int) ([]byte, bool) {
	ok := true
	switch {
	case v.Kind == ll.Number && v.Data == "":
		data = binary.LittleEndian.AppendUint64(data, v.Bits)[:len(data)+size]
	case v.Kind == ll.Number:
		data = append(append(data, v.Data...), make([]byte, size-len(v.Data))...)
	case v.Kind == ll.Bytes:
		data = append(data, v.Data...)
	case v.Kind == ll.Aggregate, v.Kind == ll.Splat && v.Type.N <= maxExpandedLanes:
		for i := 0; ok && i < int(v.Type.N); i++ {
			data, ok = appendNumbers(data, v.Elems[min(i, len(v.Elems)-1)], size)
		}
	default:
		ok = false
	}
	return data, ok
}

// shuffleMask returns the lanes that the constant v names, with -1 for poison.
func (c *converter) shuffleMask(v *ll.Value, pos ll.Pos) mlir.Attribute {
	if v.Type.N > maxExpandedLanes {
		ll.Fail(pos, "a vector that is written lane by lane is limited to %d lanes", maxExpandedLanes)
	}
	mask := make([]int64, v.Type.N)
	for i := range mask {
		lane := v
		if v.Kind == ll.Aggregate || v.Kind == ll.Splat {
			lane = v.Elems[min(i, len(v.Elems)-1)]
		}
		switch lane.Kind {
		case ll.Zero:
		case ll.Number:
			mask[i] = lane.Int()
		case ll.Undef, ll.Poison:
			mask[i] = -1
		default:
			ll.Fail(pos, "the mask of a shuffle must be constant numbers")
		}
	}
	return c.ctx.IntsAttr(mlir.I32, mask...)
}
