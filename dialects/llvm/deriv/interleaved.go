package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A vectorizer moves records of pointers and floats as vectors of one type, and casts the fields of the other. A shadow
// follows neither cast, so such words are loaded and stored one by one, each with its own type.

// A word is a scalar of 64 bits, or a lane of a vector of them. It has no value if it is undefined.
type word struct {
	value *mlir.Value
	lane  int64
}

// wordCount returns the number of words in a type, or 0 if it has anything else.
func (t *target) wordCount(typ mlir.Type) int64 {
	if elem := mlir.ElemType(typ); elem != t.ptr && elem != mlir.I64 && elem != mlir.F64 {
		return 0
	}
	if vector, ok := typ.(*mlir.VectorType); ok && vector.Scalable() {
		return 0
	}
	return t.sizeOf(typ) / 8
}

// sourceOf follows a word back through casts and shuffles.
func (t *target) sourceOf(w word) word {
	for w.value != nil && w.value.Op() != nil {
		op := w.value.Op()
		x := op.Operands()
		switch op.Def() {
		case llvm.BitcastDef, llvm.PtrToIntDef, llvm.IntToPtrDef:
			if t.wordCount(x[0].Type()) == 0 {
				return w
			}
			w.value = x[0]
		case llvm.ShuffleVectorDef:
			picked, count := (*llvm.ShuffleVectorOp)(op).Mask()[w.lane], t.wordCount(x[0].Type())
			if picked < 0 {
				return word{}
			}
			w = word{x[picked/count], picked % count}
		case llvm.ExtractElementDef, llvm.InsertElementDef:
			index, known := mlir.ConstInt(x[len(x)-1])
			switch {
			case !known || index.Int64() < 0 || index.Int64() >= t.wordCount(x[0].Type()):
				return w
			case op.Def() == llvm.ExtractElementDef:
				w = word{x[0], index.Int64()}
			case index.Int64() == w.lane:
				w = word{x[1], 0}
			default:
				w.value = x[0]
			}
		default:
			return w
		}
	}
	return w
}

// sourcesOf returns the source of each word in v, and reports whether v and they have both pointers and floats among them.
func (t *target) sourcesOf(v *mlir.Value) (sources []word, mixed bool) {
	kinds := autodiff.KindOf(v.Type())
	for lane := range t.wordCount(v.Type()) {
		source := t.sourceOf(word{v, lane})
		if source.value != nil && mlir.ConstantOf(source.value) == nil {
			kinds |= autodiff.KindOf(source.value.Type())
		}
		sources = append(sources, source)
	}
	return sources, sources != nil && kinds == autodiff.Real|autodiff.Pointer
}

// separateLoad loads a pointer that is cast from a loaded float, or the reverse, with its own type.
func (t *target) separateLoad(b *mlir.Builder, op *mlir.Op) {
	if op.Def() != llvm.BitcastDef && op.Def() != llvm.IntToPtrDef || autodiff.KindOf(op.Result(0).Type()) == 0 {
		return
	}
	sources, mixed := t.sourcesOf(op.Result(0))
	if !mixed || !t.reloadAgains(b, op) {
		return
	}
	// The other fields are loaded by themselves too, so that nothing says that the memory has only one type.
	for _, source := range sources {
		for _, user := range slices.Collect(source.value.Users()) {
			if !user.Erased() && (user.Def() == llvm.ShuffleVectorDef || user.Def() == llvm.ExtractElementDef) {
				t.reloadAgains(b.At(mlir.Before(user)), user)
			}
		}
	}
}

// reloadAgains replaces an op with a load for each word of its result, if they all come from loads.
func (t *target) reloadAgains(b *mlir.Builder, op *mlir.Op) bool {
	typ, operands := op.Result(0).Type(), slices.Clone(op.Operands())
	sources, _ := t.sourcesOf(op.Result(0))
	if slices.ContainsFunc(sources, func(w word) bool { return w.value == nil || !mlir.Is[*llvm.LoadOp](w.value) }) {
		return false
	}
	whole := llvm.Zero(b, typ)
	for i, source := range sources {
		part := loadAgain(b, source, mlir.ElemType(typ))
		if mlir.AnyVector.Accepts(typ) {
			whole = llvm.InsertElement(b, whole, part, i64(b, int64(i)))
		} else {
			whole = part
		}
	}
	replace(op, whole)
	eraseUnused(operands...)
	return true
}

// loadAgain loads a word that has been loaded again, with another type.
func loadAgain(b *mlir.Builder, w word, typ mlir.Type) *mlir.Value {
	load := w.value.Op()
	there := b.At(mlir.After(load))
	return llvm.Load(there, typ, llvm.GEP(there, mlir.I64, load.Operand(0), w.lane), llvm.Align(1))
}

// isField reports whether a word comes from a load of several records, whose fields need not all have one type.
func (t *target) isField(w word) bool {
	if w.value == nil || !mlir.Is[*llvm.LoadOp](w.value) || w.value.Type() == mlir.ElemType(w.value.Type()) ||
		t.Declared(w.value.Op()) != nil {
		return false
	}
	return slices.ContainsFunc(slices.Collect(w.value.Users()), func(user *mlir.Op) bool {
		shuffle, ok := mlir.As[*llvm.ShuffleVectorOp](user)
		return ok && len(shuffle.Mask()) > 1 && shuffle.Mask()[0] >= 0 && shuffle.Mask()[1]-shuffle.Mask()[0] > 1 &&
			int64(len(shuffle.Mask())) < t.wordCount(w.value.Type())
	})
}

// separateStore stores words one by one if they are cast between pointers and floats, or may be.
func (t *target) separateStore(b *mlir.Builder, op *mlir.Op) {
	if op.Def() != llvm.StoreDef || mlir.EnumValue(op.Prop("ordering")) != 0 {
		return
	}
	sources, mixed := t.sourcesOf(op.Operand(0))
	if !mixed && !slices.ContainsFunc(sources, t.isField) {
		return
	}
	for i, source := range sources {
		part := source.value
		switch {
		case part == nil:
			continue
		case mlir.Is[*llvm.LoadOp](part): // it is only copied, so neither type need be its own
			part = loadAgain(b, source, mlir.I64)
		case mlir.AnyVector.Accepts(part.Type()):
			part = llvm.ExtractElement(b, part, i64(b, source.lane))
		}
		llvm.Store(b, part, llvm.GEP(b, mlir.I64, op.Operand(1), i), llvm.Align(1), mlir.With("volatile_", op.Prop("volatile_")))
	}
	stored := op.Operand(0)
	op.Erase()
	eraseUnused(stored)
}

// eraseUnused erases the plain loads, and the ops without effects, that only made values which are no longer used.
func eraseUnused(values ...*mlir.Value) {
	for _, v := range values {
		if op := v.Op(); op != nil && !op.Erased() && op.Unused() && (mlir.IsEffectFree(op) || op.Def() == llvm.LoadDef && !isOrdered(op)) {
			operands := slices.Clone(op.Operands())
			op.Erase()
			eraseUnused(operands...)
		}
	}
}
