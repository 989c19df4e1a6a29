package convention

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/internal/cabi"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// registerBytes is how much of a small struct each of the function's parameters takes.
const registerBytes = 8

// An operand builds an argument for the function that answers a request.
type operand func(b *mlir.Builder) *mlir.Value

// A queue is the words of a request that are yet to be read.
type queue []word

// run returns the number of parameters that the values before the next marker would fill, if all were parts of small structs.
func (q queue) run() (n int) {
	for _, w := range q {
		switch {
		case w.marker == "" && w.copied != nil:
			n += 2
		case w.marker == "" && w.partial:
			n++
		default:
			return n
		}
	}
	return n
}

// An argument is one argument of the source program, which clang may have spread over two parameters.
type argument struct {
	fn     *llvm.FuncOp
	layout cabi.Layout
	// first is the position of the first of its parameters, and types has their types.
	first int
	types []mlir.Type
	// marker is the one that says what part it has, and stride is the value that follows some such markers.
	marker marker
	stride *mlir.Value
	// referenced is the size that follows enzyme_byref, or 0.
	referenced int64
}

// readMarkers takes the markers before an argument, of which those in allowed say what part it has.
func (a *argument) readMarkers(q *queue, allowed ...marker) error {
	for ; len(*q) > 0 && (*q)[0].marker != ""; *q = (*q)[1:] {
		switch w := (*q)[0]; {
		case w.marker == notOverwritten: // only a hint: the analysis finds out what the function overwrites
		case w.marker == byReference:
			if a.referenced = mlir.IntValue(mlir.ConstantOf(w.value)); a.referenced != a.layout.Size(a.types[0]) {
				return fmt.Errorf("needs the constant %d after %s, which is the size of %s", a.layout.Size(a.types[0]), w.marker, a)
			}
		case !slices.Contains(allowed, w.marker):
			return fmt.Errorf("cannot have %s before %s", w.marker, a)
		case a.marker != "" && a.marker != constMarker: // an empty struct leaves only its marker
			return fmt.Errorf("has both %s and %s before %s", a.marker, w.marker, a)
		default:
			a.marker, a.stride = w.marker, nil
			if operands[w.marker] != nil {
				a.stride = w.value
			}
		}
	}
	return nil
}

func (a *argument) String() string {
	return fmt.Sprintf("argument #%d of @%s", a.first, a.fn.SymName())
}

// copied returns the type of a large struct that the function takes by value, or nil.
func (a *argument) copied() mlir.Type { return cabi.Pointee(a.fn, a.first, cabi.ByValue) }

// widen adds the next parameter to a if both hold one struct, of which q has a number of copies in a row.
// It reports false if they may as well be two structs.
func (a *argument) widen(q queue, copies int) (certain bool) {
	params, _ := a.fn.Signature()
	if len(q) == 0 || a.first+1 == len(params) || a.copied() != nil || a.layout.Size(a.types[0]) != registerBytes {
		return true
	}
	both := params[a.first : a.first+2]
	switch {
	case q[0].copied != nil && a.layout.Size(q[0].copied) > registerBytes:
		a.types = both
	case q[0].partial && q.run() >= 2*copies && q[1].value.Type() == both[1]:
		a.types = both
		return a.marker != "" || copies == 1 || both[0] != both[1]
	}
	return true
}

var errTooFew = errors.New("too few values")

// take reads one copy of the argument: the primal, or a shadow.
func (a *argument) take(q *queue) (parts []operand, err error) {
	for len(parts) < len(a.types) {
		if len(*q) == 0 || (*q)[0].marker != "" {
			return nil, errTooFew
		}
		w, t := (*q)[0], a.types[len(parts)]
		*q = (*q)[1:]
		switch from := w.value.Type(); {
		case a.referenced > 0 && llvm.PtrDef.Accepts(from):
			parts, a.referenced = append(parts, a.loaded(w.value, 0, t)), 0
		case w.copied != nil && a.copied() != nil && a.layout.Size(w.copied) == a.layout.Size(a.copied()):
			parts = append(parts, a.duplicated(w))
		case w.copied != nil && len(parts) == 0 && a.fitsRegisters(w.copied): // the call ran out of registers
			for i, t := range a.types {
				parts = append(parts, a.loaded(w.value, int64(i)*registerBytes, t))
			}
		case w.copied != nil:
			return nil, fmt.Errorf("passes %s by value for %s, which has type %s", mlir.Brief(w.copied), a, mlir.Brief(t))
		case cabi.Convertible(from, t):
			parts = append(parts, func(b *mlir.Builder) *mlir.Value { return cabi.Convert(b, w.value, t) })
		case w.partial && mlir.AnyInteger.Accepts(from) && autodiff.KindOf(t) != 0 && a.layout.Size(from) == a.layout.Size(t):
			parts = append(parts, func(b *mlir.Builder) *mlir.Value { return fromBits(b, w.value, t) })
		default:
			return nil, fmt.Errorf("passes %s for %s, which has type %s", mlir.Brief(from), a, mlir.Brief(t))
		}
	}
	return parts, nil
}

func (a *argument) fitsRegisters(t mlir.Type) bool {
	last := len(a.types) - 1
	needed := int64(last)*registerBytes + a.layout.Size(a.types[last])
	return a.copied() == nil && needed <= a.layout.Size(t) && a.layout.Size(t) <= int64(len(a.types))*registerBytes
}

func fromBits(b *mlir.Builder, v *mlir.Value, t mlir.Type) *mlir.Value {
	if llvm.PtrDef.Accepts(t) {
		return llvm.IntToPtr(b, t, v)
	}
	return llvm.Bitcast(b, t, v)
}

func (a *argument) loaded(address *mlir.Value, offset int64, t mlir.Type) operand {
	return func(b *mlir.Builder) *mlir.Value {
		return a.layout.Load(b, t, address, cabi.Field{Offset: offset, Type: t})
	}
}

// duplicated makes the copy that passing by value stands for. The original may be constant, or be where the result goes.
func (a *argument) duplicated(w word) operand {
	return func(b *mlir.Builder) *mlir.Value {
		own := cabi.Temporary(b, w.copied)
		llvm.Memcpy(b, own, w.value, llvm.ConstantInt(b, mlir.I64, a.layout.Size(w.copied)), false)
		return own
	}
}

// takeLanes reads a copy of the argument for each lane. With a stride, there is one pointer, to the first.
func (a *argument) takeLanes(q *queue, lanes int) ([][]operand, error) {
	if a.stride != nil && (len(a.types) > 1 || !llvm.PtrDef.Accepts(a.types[0])) {
		return nil, fmt.Errorf("has %s before %s, which is no pointer", a.marker, a)
	}
	copies := make([][]operand, lanes)
	for lane := range copies {
		if a.stride != nil && lane > 0 {
			copies[lane] = []operand{func(b *mlir.Builder) *mlir.Value {
				distance := llvm.Mul(b, cabi.Convert(b, a.stride, mlir.I64), llvm.ConstantInt(b, mlir.I64, int64(lane)))
				return llvm.GEP(b, mlir.I8, copies[0][0](b), distance)
			}}
			continue
		}
		var err error
		if copies[lane], err = a.take(q); err != nil {
			return nil, err
		}
	}
	return copies, nil
}

// valuesFor returns how many values stand for a number of lanes.
func (a *argument) valuesFor(lanes int) int {
	if a.stride != nil {
		return 1
	}
	return lanes
}
