package amdgputorocdl

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/gomlir/gomlir/dialects/amdgpu"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
)

// The fields of the first word of a descriptor's second group, after the workgroup mask.
const (
	elementSizeShift = 16
	barrierBit       = 18
	iterateBit       = 19
	padBit           = 20
	earlyTimeoutBit  = 21
	padIntervalShift = 22
	padAmountShift   = 25
)

const (
	strideBits = 48
	half       = 16
)

// A descriptor is being built for one op. The hardware counts dimensions from the innermost.
type descriptor struct {
	packer
	op, in               amdgpu.DMADescriptor
	sizes, strides, tile shaped.Indices
}

func (l lowering) dmaDescriptor(op, in amdgpu.DMADescriptor) error {
	if err := l.needTensorMover(); err != nil {
		return err
	}
	if barrier := op.AtomicBarrierAddress(); barrier != nil {
		if err := checkIndices(barrier, op.AtomicBarrierIndices()); err != nil {
			return err
		}
	}
	sizes, strides, tile := amdgpu.DMAShape(in)
	gather, _ := mlir.As[*amdgpu.MakeGatherDMADescriptorOp](in)
	if op.GlobalIncrement() != nil && (gather != nil || len(sizes) > 3) {
		return errors.New("only a transfer of up to 3 dimensions, without indices, can iterate")
	}
	err := cmp.Or(checkWidth("size", sizes, 32), checkWidth("stride", strides, strideBits), checkWidth("tile size", tile, half))
	if err != nil {
		return err
	}
	d := descriptor{l.newPacker(8), op, in, sizes, strides, tile}
	groups := []*mlir.Value{in.Base(), d.secondGroup(gather)}
	switch {
	case gather != nil:
		groups = append(groups, d.indexGroup(gather.Indices(), 0), d.indexGroup(gather.Indices(), 1))
	case len(sizes) > 2 || op.GlobalIncrement() != nil:
		groups = append(groups, d.thirdGroup(), d.fourthGroup())
	default:
		groups = append(groups, llvm.Zero(l, l.row(4, mlir.I32)), llvm.Zero(l, l.row(4, mlir.I32)))
	}
	result := llvm.Poison(l, l.Type(op.Op().Result(0).Type()))
	for i, group := range groups {
		result = llvm.InsertValue(l, result, group, int64(i))
	}
	return l.replace(op, result)
}

// checkWidth returns an error if a static entry would spill into the next field.
func checkWidth(what string, list shaped.Indices, width int) error {
	for _, entry := range list {
		if entry.Value == nil && entry.Static()>>width != 0 {
			return fmt.Errorf("a %s of %d does not fit its %d bits", what, entry.Static(), width)
		}
	}
	return nil
}

// entry builds the entry of a list for a dimension, or returns nil if the tensor lacks that.
func (d descriptor) entry(list shaped.Indices, dim int, t mlir.Type) *mlir.Value {
	if dim >= len(list) {
		return nil
	}
	entry := list[len(list)-1-dim]
	if entry.Value == nil {
		return llvm.ConstantInt(d, t, entry.Static())
	}
	return tollvm.Resize(d, t, entry.Value, false)
}

func (d descriptor) size(dim int) *mlir.Value { return d.entry(d.sizes, dim, mlir.I32) }

func (d descriptor) tileSize(dim int) *mlir.Value { return d.entry(d.tile, dim, mlir.I32) }

// stride builds the distance between the rows that end with a dimension.
func (d descriptor) stride(dim int) *mlir.Value {
	stride := d.entry(d.strides, dim+1, mlir.I64)
	if stride == nil {
		return nil
	}
	return llvm.And(d, d.i64(1<<strideBits-1), stride)
}

func (d descriptor) modeWord() (word *mlir.Value) {
	in, one := d.in, d.small[1]
	if mask := in.WorkgroupMask(); mask != nil {
		word = d.asWords(mask)
	}
	elem := d.op.Base().Type().(interface{ ElementType() mlir.Type }).ElementType()
	word = d.or(word, d.small[bits.TrailingZeros(uint(mlir.BitWidth(elem)/8))], elementSizeShift)
	for i, feature := range []*mlir.Value{in.AtomicBarrierAddress(), in.GlobalIncrement(), in.PadAmount()} {
		if feature != nil {
			word = d.or(word, one, []int64{barrierBit, iterateBit, padBit}[i])
		}
	}
	word = d.or(word, d.word(in.EarlyTimeout()), earlyTimeoutBit)
	if in.PadAmount() != nil {
		word = d.or(word, llvm.Sub(d, llvm.Cttz(d, in.PadInterval(), false), one), padIntervalShift)
		word = d.or(word, llvm.Sub(d, in.PadAmount(), one), padAmountShift)
	}
	return word
}

func (d descriptor) secondGroup(gather *amdgpu.MakeGatherDMADescriptorOp) *mlir.Value {
	var w [8]*mlir.Value
	w[0] = d.modeWord()
	if barrier := d.op.AtomicBarrierAddress(); barrier != nil {
		address := llvm.PtrToInt(d, mlir.I32, d.element(barrier, d.in.AtomicBarrierAddress(), d.in.AtomicBarrierIndices()))
		w[1] = llvm.And(d, llvm.LShr(d, address, d.small[3]), d.i32(math.MaxUint16))
	}
	for dim := range 2 {
		size := d.size(dim)
		w[1+dim] = d.or(w[1+dim], size, half)
		w[2+dim] = d.shifted(size, half)
	}
	w[3] = d.or(w[3], d.tileSize(0), half)
	if gather != nil {
		w[4] = d.i32(shaped.Lanes(gather.Indices().Type()))
	} else {
		w[4] = d.or(d.tileSize(1), d.tileSize(2), half)
	}
	stride := d.stride(0)
	w[5], w[6] = d.word(stride), d.shifted(stride, 32)
	stride = d.stride(1)
	w[6], w[7] = d.or(w[6], d.word(stride), half), d.shifted(stride, half)
	return d.group(w[:]...)
}

// thirdGroup holds the fourth dimension, or in its place how to iterate.
func (d descriptor) thirdGroup() *mlir.Value {
	third := d.size(2)
	if d.in.GlobalIncrement() == nil {
		fourth, stride := d.size(3), d.stride(2)
		return d.group(third, fourth, d.word(stride), d.or(d.shifted(stride, 32), d.tileSize(3), half))
	}
	step := tollvm.Resize(d, mlir.I64, d.in.GlobalIncrement(), false)
	low, high := d.word(step), llvm.And(d, d.shifted(step, 32), d.i32(math.MaxUint16))
	return d.group(third, d.in.LDSIncrement(), low, d.or(high, llvm.Sub(d, d.word(d.in.IterationCount()), d.small[1]), half))
}

func (d descriptor) fourthGroup() *mlir.Value {
	stride := d.stride(3)
	low, high, fifth := d.word(stride), d.shifted(stride, 32), d.size(4)
	return d.group(low, d.or(high, fifth, half), d.or(d.shifted(fifth, half), d.tileSize(4), half), nil)
}

// indexGroup packs the first or the second 128 bits of the indices.
func (d descriptor) indexGroup(indices *mlir.Value, group int64) *mlir.Value {
	width := int64(mlir.BitWidth(shaped.ElemOf(indices)))
	var words []*mlir.Value
	for i := group * 128 / width; i < min((group+1)*128/width, shaped.Lanes(indices.Type())); i++ {
		index := d.word(llvm.ExtractElement(d, indices, d.i32(i)))
		if i*width%32 == 0 {
			words = append(words, index)
		} else {
			words[len(words)-1] = d.or(words[len(words)-1], index, half)
		}
	}
	return d.fill(llvm.Poison(d, d.row(4, mlir.I32)), words)
}
