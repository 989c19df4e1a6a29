package native

import (
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

// A call has what goes to a program and what comes back: words of 64 bits, and texts after their lengths.
type call struct {
	machine        *interp.Machine
	function       mlir.Function
	args           []interp.Value
	request, reply []byte
}

func (c *call) putWords(words ...int64) {
	for _, n := range words {
		c.request = binary.LittleEndian.AppendUint64(c.request, uint64(n))
	}
}

func (c *call) putText(text []byte) {
	c.putWords(int64(len(text)))
	c.request = append(c.request, text...)
}

func (c *call) word() int64 {
	n := binary.LittleEndian.Uint64(c.reply)
	c.reply = c.reply[8:]
	return int64(n)
}

func (c *call) text() string {
	n := c.word()
	text := string(c.reply[:n])
	c.reply = c.reply[n:]
	return text
}

// members returns the types of the parts of an aggregate that is no buffer.
func members(t mlir.Type) ([]mlir.Type, bool) {
	switch t := t.(type) {
	case *mlir.VectorType:
		return slices.Repeat([]mlir.Type{t.Elem()}, int(t.NumElements())), true
	case *mlir.ComplexType:
		return []mlir.Type{t.Elem(), t.Elem()}, true
	case *llvm.ArrayType:
		return slices.Repeat([]mlir.Type{t.Elem()}, int(t.Len())), true
	case *llvm.StructType:
		return t.Elems(), true
	}
	return nil, false
}

func isBuffer(t mlir.Type) bool { return mlir.AnyMemRef.Accepts(t) || mlir.AnyTensor.Accepts(t) }

// isData reports whether a value means the same in another process.
func isData(t mlir.Type, pointers bool) bool {
	if parts, ok := members(t); ok {
		return !slices.ContainsFunc(parts, func(t mlir.Type) bool { return !isData(t, pointers) })
	}
	return t == mlir.Index || mlir.AnyInteger.Accepts(t) || mlir.AnyFloat.Accepts(t) || pointers && llvm.PtrDef.Accepts(t)
}

// checkSignature refuses what cannot go from one process to another.
func checkSignature(fn mlir.Function) error {
	params, results := fn.Signature()
	for i, t := range slices.Concat(params, results) {
		isResult := i >= len(params)
		if isBuffer(t) && !isData(mlir.ElemType(t), false) || !isBuffer(t) && !llvm.PtrDef.Accepts(t) && !isData(t, isResult) {
			return fn.Op().Errorf("cannot be run natively, as a %s cannot go to or come from another process", mlir.Brief(t))
		}
	}
	return nil
}

func (c *call) encode(args []any) error {
	params, _ := c.function.Signature()
	if len(args) != len(params) {
		return c.function.Op().Errorf("takes %d arguments, not %d", len(params), len(args))
	}
	c.args = make([]interp.Value, len(args))
	for i, t := range params {
		if texts, ok := args[i].([]string); ok && llvm.PtrDef.Accepts(t) {
			c.putText(make([]byte, 8*len(texts)+8))
			c.putWords(0, int64(len(texts)))
			for _, text := range texts {
				c.putText([]byte(text))
			}
			continue
		}
		var err error
		if c.args[i], err = c.machine.Value(t, args[i]); err != nil {
			return err
		}
		c.putArgument(c.machine.Typed(t, c.args[i]))
	}
	return nil
}

func (c *call) putArgument(x interp.Typed) {
	switch memory := x.Value.Allocation(); {
	case isBuffer(x.Type):
		sizes := x.Shape()
		offset, strides := int64(0), rowmajor.Strides(sizes)
		if m, ok := interp.Unbox[*interp.MemRef](x.Value); ok {
			offset, strides = m.Offset, m.Strides
		}
		c.putWords(int64(len(sizes)), offset)
		for i := range sizes {
			c.putWords(sizes[i], strides[i])
		}
		c.put(x)
	case !llvm.PtrDef.Accepts(x.Type):
		c.put(x)
	case memory == nil || memory.Size() == 0:
		c.putWords(0, int64(x.Value.Bits()))
	default:
		c.putText(memory.Bytes())
		c.putWords(int64(x.Value.Bits()-memory.Pointer().Bits()), 0)
	}
}

func (c *call) width(t mlir.Type) int {
	layout, _ := c.machine.Layout().Of(t)
	if mlir.AnyInteger.Accepts(t) || mlir.AnyFloat.Accepts(t) {
		return mlir.BitWidth(t)
	}
	return int(layout.Bits)
}

func (c *call) put(x interp.Typed) {
	elems, isAggregate := x.Elems()
	switch {
	case isAggregate:
		for _, elem := range elems {
			c.put(elem)
		}
	case c.width(x.Type) > 64:
		c.putText(x.Value.WideInt(c.width(x.Type)).AppendDecimal(nil, true))
	case mlir.AnyFloat.Accepts(x.Type):
		c.putWords(int64(x.Value.Bits()))
	default:
		c.putWords(x.Int())
	}
}

// decode returns the results, and stores what the function left in the memory of its arguments.
func (c *call) decode() (results []interp.Typed, err error) {
	params, returned := c.function.Signature()
	err = c.machine.Do(func(f *interp.Frame) {
		for _, t := range returned {
			results = append(results, c.machine.Typed(t, c.result(f, t)))
		}
		for i, t := range params {
			if m, ok := interp.Unbox[*interp.MemRef](c.args[i]); ok {
				_, elems := c.buffer(f, t)
				m.Store(f, f.Codec(mlir.ElemType(t)), interp.Aggregate(elems...))
			} else if llvm.PtrDef.Accepts(t) {
				if data, memory := c.text(), c.args[i].Allocation(); memory != nil && data != string(memory.Bytes()) {
					copy(f.Overwrite(memory.Pointer(), memory.Size()), data)
				}
			}
		}
	})
	return results, err
}

func (c *call) result(f *interp.Frame, t mlir.Type) interp.Value {
	if !isBuffer(t) {
		return c.value(t)
	}
	sizes, elems := c.buffer(f, t)
	if mlir.AnyTensor.Accepts(t) {
		return interp.Tensor(sizes, elems)
	}
	m := f.NewMemRef(c.function.Op().Context().MemRefType(sizes, mlir.ElemType(t), nil, nil), sizes, interp.Heap, 0)
	m.Store(f, f.Codec(mlir.ElemType(t)), interp.Aggregate(elems...))
	return interp.Box(m)
}

func (c *call) buffer(f *interp.Frame, t mlir.Type) (sizes []int64, elems []interp.Value) {
	sizes = make([]int64, c.word())
	for i := range sizes {
		sizes[i] = c.word()
	}
	elems = f.NewElems(sizes...)
	for i := range elems {
		elems[i] = c.value(mlir.ElemType(t))
	}
	return sizes, elems
}

func (c *call) value(t mlir.Type) interp.Value {
	if parts, ok := members(t); ok {
		return interp.Aggregate(lists.Map(parts, c.value)...)
	}
	width := c.width(t)
	if width <= 64 {
		return interp.Int(width, c.word())
	}
	n, _ := new(big.Int).SetString(c.text(), 10)
	return interp.WideInt(apint.FromBig(width, n))
}
