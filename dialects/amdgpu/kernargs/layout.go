package kernargs

import (
	"math"
	"math/bits"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A Segment is the layout of a kernel's arguments in memory. All numbers are bytes.
type Segment struct {
	// Args has a place for each argument, used or not.
	Args []Place
	// Size includes the implicit arguments that the runtime appends.
	Size  int64
	Align int64
}

// A Place is where an argument lies in a [Segment]. For a byref argument, that is what it points to.
type Place struct {
	Offset, Size, Align int64
}

// maxSize bounds a segment. Offsets in it are 32-bit.
const maxSize = math.MaxInt32

// Layout returns the segment of a kernel. It depends on the llvm.target_triple and the
// flag amdhsa_code_object_version of the module around it, but not on its data layout.
func Layout(kernel *llvm.FuncOp) (Segment, error) { return systemOf(kernel).layout(kernel) }

// A system is what a module says about the runtime that launches its kernels.
type system struct {
	name              string
	codeObjectVersion int64
}

func systemOf(kernel *llvm.FuncOp) (s system) {
	module := kernel.Op().Parent()
	for op := module; op != nil; op = op.Parent() {
		if triple := op.Attr("llvm.target_triple"); triple != nil {
			if parts := strings.Split(mlir.StringValue(triple), "-"); len(parts) > 2 {
				s.name = parts[2]
			}
			break
		}
	}
	if module == nil {
		return s
	}
	for op := range kernel.Op().Block().Ops() {
		if flags, ok := mlir.As[*llvm.ModuleFlagsOp](op); ok {
			for _, a := range flags.Flags().Elems() {
				if flag, ok := a.(*llvm.ModuleFlagAttr); ok && flag.Key() == "amdhsa_code_object_version" {
					s.codeObjectVersion = mlir.IntValue(flag.Value())
				}
			}
		}
	}
	return s
}

// base returns the room that comes before the first argument.
func (s system) base() int64 {
	if s.name == "amdhsa" || s.name == "amdpal" || s.name == "mesa3d" {
		return 0
	}
	return 36
}

func (s system) layout(kernel *llvm.FuncOp) (Segment, error) {
	segment, end := Segment{Align: minSegmentAlign}, int64(0)
	for i, t := range kernel.FunctionType().Inputs() {
		attrs, stated := mlir.ArgAttrs(kernel, i), int64(0)
		if pointee, ok := attrs.Get("llvm.byref").(mlir.Type); ok {
			t, stated = pointee, mlir.IntValue(attrs.Get("llvm.align"))
		}
		place := placer{}.of(t)
		if stated > 0 && place.Align > 0 {
			place.Align = stated
		}
		if place.Align == 0 || place.Align > maxSize || alignUp(end, place.Align)+place.Size > maxSize {
			return Segment{}, kernel.Op().Errorf("argument %d, of type %s, needs a fixed size that keeps the segment under 2 GiB", i, mlir.Brief(t))
		}
		end = alignUp(end, place.Align)
		place.Offset, end = s.base()+end, end+place.Size
		segment.Args, segment.Align = append(segment.Args, place), max(segment.Align, place.Align)
	}
	implicit, err := s.implicitSize(kernel)
	switch {
	case implicit == 0:
		segment.Size = s.base() + end
	case s.name == "amdhsa":
		segment.Size = alignUp(end, 8) + implicit
	default:
		segment.Size = alignUp(end, 4) + implicit
	}
	segment.Size = alignUp(segment.Size, 4)
	return segment, err
}

func (s system) implicitSize(kernel *llvm.FuncOp) (int64, error) {
	switch stated, ok := llvm.FindAttr(kernel, "amdgpu-implicitarg-num-bytes"); {
	case llvm.HasAttr(kernel, "amdgpu-no-implicitarg-ptr"):
		return 0, nil
	case s.name == "mesa3d":
		return 16, nil
	case ok:
		size, err := strconv.ParseUint(stated, 0, 31)
		if err != nil {
			return 0, kernel.Op().Errorf("amdgpu-implicitarg-num-bytes must be a number of bytes, not %q", stated)
		}
		return int64(size), nil
	case s.codeObjectVersion == 400:
		return 56, nil
	}
	return 256, nil
}

func alignUp(n, align int64) int64 { return (n + align - 1) / align * align }

// pointerBits holds the address spaces whose pointers do not have 64 bits.
var pointerBits = map[int64]int64{2: 32, 3: 32, 5: 32, 6: 32, 7: 160, 8: 128, 9: 192}

// packedBits returns the width of a scalar or of a vector of fixed length.
func packedBits(t mlir.Type) (int64, bool) {
	switch t := t.(type) {
	case *mlir.IntegerType, *mlir.FloatType:
		return int64(mlir.BitWidth(t)), true
	case *llvm.PtrType:
		if width, ok := pointerBits[t.AddressSpace()]; ok {
			return width, true
		}
		return 64, true
	case *mlir.VectorType:
		width, ok := packedBits(t.Elem())
		return width * t.NumElements(), ok && !t.Scalable() && t.NumElements() <= maxSize
	}
	return 0, false
}

// A placer finds sizes and alignments, and remembers those of structs. A type that has none gets an Align of 0.
type placer map[mlir.Type]Place

func (p placer) of(t mlir.Type) Place {
	switch t := t.(type) {
	case *llvm.StructType:
		if _, known := p[t]; !known && !t.Opaque() {
			p[t] = Place{} // in case it contains itself
			p[t] = p.ofFields(t.Elems(), t.Packed())
		}
		return p[t]
	case *llvm.ArrayType:
		if elem := p.of(t.Elem()); elem.Size == 0 || 0 <= t.Len() && t.Len() <= maxSize/elem.Size {
			return Place{Size: t.Len() * elem.Size, Align: elem.Align}
		}
		return Place{}
	}
	width, ok := packedBits(t)
	if !ok || width == 0 || width > maxSize {
		return Place{}
	}
	size := (width + 7) / 8
	align := int64(1) << bits.Len64(uint64(size-1))
	if mlir.IsSignless(t) {
		align = min(align, 8)
	}
	return Place{Size: alignUp(size, align), Align: align}
}

func (p placer) ofFields(fields []mlir.Type, packed bool) Place {
	whole := Place{Align: 1}
	for _, t := range fields {
		field := p.of(t)
		if field.Align == 0 || whole.Size > maxSize {
			return Place{}
		}
		if !packed {
			whole.Size, whole.Align = alignUp(whole.Size, field.Align), max(whole.Align, field.Align)
		}
		whole.Size += field.Size
	}
	whole.Size = alignUp(whole.Size, whole.Align)
	return whole
}
