package deriv

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// The target is the [autodiff.Bytes] of loads, stores and atomic additions.

func isOrdered(op *mlir.Op) bool {
	return op.Prop("volatile_") != nil || mlir.EnumValue(op.Prop("ordering")) != 0
}

func (t *target) loadRule(op *mlir.Op) autodiff.Rule {
	return autodiff.Load{Memory: t, Volatile: isOrdered(op)}
}

func (t *target) storeRule(op *mlir.Op) autodiff.Rule {
	return autodiff.Store{Memory: t, Ref: 1, Volatile: isOrdered(op)}
}

func (t *target) atomicRule(op *mlir.Op) autodiff.Rule {
	if isExchange(op) {
		return autodiff.Inactive{}
	}
	kind := (*llvm.AtomicRMWOp)(op).BinOp()
	if kind == llvm.RMWFAdd || autodiff.KindOf(op.Result(0).Type()) == 0 {
		return autodiff.Store{Memory: t, Value: 1, Adds: true}
	}
	return nil
}

// accessed returns the address and the type of what an op loads or stores.
func accessed(op *mlir.Op) (*mlir.Value, mlir.Type) {
	if op.Def() == llvm.StoreDef {
		return op.Operand(1), op.Operand(0).Type()
	}
	return op.Operand(0), op.Result(0).Type()
}

// like returns what an access of type t to a shadow keeps of the original. A shadow is aligned only as its
// scalars are, and is written even where the original never is.
func (t *target) like(s *autodiff.Sweep, op *mlir.Op, typ mlir.Type) []mlir.Option {
	var options []mlir.Option
	if align := op.Prop("alignment"); align != nil || mlir.AnyVector.Accepts(typ) {
		most := max(t.sizeOf(mlir.ElemType(typ)), 1)
		if align == nil {
			align = t.ctx.IntAttr(mlir.I64, most&-most)
		}
		options = append(options, llvm.Align(min(mlir.IntValue(align), most&-most, mallocAlignment)))
	}
	tags := mlir.Cast[*mlir.ArrayAttr](op.Prop("tbaa")).Elems()
	immutable := slices.ContainsFunc(tags, func(tag mlir.Attribute) bool { return mlir.Cast[*llvm.TBAATagAttr](tag).Constant() })
	if primal, own := accessed(op); own == typ && !immutable && !s.Mix().Mixed() && !s.MayBeAside(primal) {
		options = append(options, mlir.With("tbaa", op.Prop("tbaa")))
	}
	return options
}

// A shadowAccess is something to do to the shadow of what an op loads or stores.
type shadowAccess struct {
	job string
	// typ is what lies in the shadow, and result is the same or nil.
	typ, result mlir.Type
	// value may be nil.
	value *mlir.Value
	// careful says that the job needs a mixer.
	careful bool
	do      func(m mixer, at spot, value *mlir.Value, options []mlir.Option) *mlir.Value
}

func (t *target) mixerFor(s *autodiff.Sweep, refs ...*mlir.Value) mixer {
	m := mixer{target: t, b: s.Builder, mix: s.Mix(), atomic: s.Request().AtomicAdd}
	if m.mix.Addresses = m.mix.Addresses && len(m.mix.Floats) > 0; t.hosted() && slices.ContainsFunc(refs, s.Tagged) {
		m.types = t.table(s, typeTable)
	}
	return m
}

// access does a job on a shadow. If that may be the memory itself, the job is done in the table, or else left undone.
func (t *target) access(s *autodiff.Sweep, op *mlir.Op, shadow *mlir.Value, a shadowAccess) *mlir.Value {
	primal, _ := accessed(op)
	options, m := t.like(s, op, a.typ), mixer{target: t, b: s.Builder}
	if a.careful {
		m = t.mixerFor(s, primal)
	}
	m.atomic = s.Request().AtomicAdd || mlir.EnumValue(op.Prop("ordering")) != 0
	aside, tested := s.MayBeAside(primal), s.MayBeConstant(primal)
	if !a.careful && !tested {
		return a.do(m, spot{shadow, shadow}, a.value, options)
	}
	args := slices.Concat([]*mlir.Value{shadow, primal}, mlir.Maybe(a.value), mlir.Maybe(m.types))
	if aside {
		args = append(args, t.table(s, shadowTable))
	}
	size, align := t.sizeOf(a.typ), mlir.IntValue(op.Prop("alignment"))
	job := a.job + "_" + digest(fmt.Sprint(m, aside, tested, a.careful, align, op.Prop("tbaa"), len(options)))
	return t.callInlined(s.Builder, job, a.result, args, func(b *mlir.Builder, args []*mlir.Value) *mlir.Value {
		at, primal, rest := spot{args[0], args[0]}, args[1], args[2:]
		var value *mlir.Value
		if m.b = b; a.value != nil {
			value, rest = rest[0], rest[1:]
		}
		if m.types != nil {
			m.types, rest = rest[0], rest[1:]
		}
		switch {
		case aside:
			w := window{rest[0], at.ptr, primal, i64(b, size)}
			at.ptr = t.open(b, w)
			if size > align || size&(size-1) != 0 {
				defer t.close(b, w, at.ptr, a.job != "load")
			}
		case tested && a.result != nil:
			returnIf(b, same(b, at.ptr, primal), llvm.Zero(b, a.result))
		case tested:
			returnIf(b, same(b, at.ptr, primal))
		}
		return a.do(m, at, value, options)
	})
}

func (t *target) Load(s *autodiff.Sweep, op *mlir.Op, ref *mlir.Value, typ mlir.Type) *mlir.Value {
	loaded := t.access(s, op, ref, shadowAccess{job: "load", typ: typ, result: typ,
		do: func(m mixer, at spot, _ *mlir.Value, options []mlir.Option) *mlir.Value {
			return llvm.Load(m.b, typ, at.ptr, options...)
		}})
	if autodiff.KindOf(typ) == autodiff.Pointer && (s.MayBeConstant(op.Result(0)) || s.MayBeConstant(op.Operand(0))) {
		return replacePointers(s.Builder, loaded, op.Result(0), func(shadow, primal *mlir.Value) *mlir.Value {
			return llvm.Select(s, isNull(s.Builder, shadow), primal, shadow)
		})
	}
	return loaded
}

// replacePointers returns a shadow with each pointer, or vector of them, replaced.
func replacePointers(b *mlir.Builder, shadow, primal *mlir.Value, replace func(shadow, primal *mlir.Value) *mlir.Value) *mlir.Value {
	count := int64(len(partsOf(shadow.Type())))
	if array, ok := shadow.Type().(*llvm.ArrayType); ok {
		count = array.Len()
	} else if count == 0 {
		return replace(shadow, primal)
	}
	for i := range count {
		if part, _ := llvm.ElemAt(shadow.Type(), i); autodiff.KindOf(part) == autodiff.Pointer {
			shadow = llvm.InsertValue(b, shadow, replacePointers(b, llvm.ExtractValue(b, shadow, i), llvm.ExtractValue(b, primal, i), replace), i)
		}
	}
	return shadow
}

func (t *target) Store(s *autodiff.Sweep, op *mlir.Op, ref, value *mlir.Value) {
	primal, _ := accessed(op)
	a := shadowAccess{job: "store", typ: value.Type(), value: value,
		do: func(m mixer, at spot, value *mlir.Value, options []mlir.Option) *mlir.Value {
			llvm.Store(m.b, value, at.ptr, options...)
			return nil
		}}
	// The reverse sweep stores into the memory itself to undo a store.
	undoes := ref == primal && !s.MayBeAside(primal)
	mixed := s.Request().Mode != autodiff.Forward && s.Mix().Addresses && s.Mix().Mixed() && !undoes
	switch kind := autodiff.KindOf(value.Type()); {
	case kind == autodiff.Pointer && (mixed || s.MayBeAside(primal)):
		a.value = replacePointers(s.Builder, value, op.Operand(0), func(shadow, stored *mlir.Value) *mlir.Value {
			own := llvm.Select(s, same(s.Builder, shadow, stored), llvm.Zero(s, shadow.Type()), shadow)
			if mixed && shadow.Type() == t.ptr {
				t.checkAddress(s, own)
			}
			if s.ReachesCaller(primal) {
				return shadow
			}
			return own
		})
	case kind == 0 && mixed && t.sizeOf(value.Type())%8 == 0:
		a.job, a.careful = "store_address", true
		a.do = func(m mixer, at spot, value *mlir.Value, _ []mlir.Option) *mlir.Value {
			m.eachScalar(at, value, func(at spot, word *mlir.Value) *mlir.Value {
				m.storeAddress(at.ptr, word)
				return nil
			})
			return nil
		}
	}
	t.access(s, op, ref, a)
}

// checkAddress stops the program if the address of a shadow would not be told from adjoints.
func (t *target) checkAddress(s *autodiff.Sweep, shadow *mlir.Value) {
	if m := (mixer{target: t, b: s.Builder, mix: s.Mix()}); m.hasNarrow() {
		s.StopIf(llvm.And(s, notNull(s.Builder)(shadow), not(s.Builder, m.isAddress(addressOf(s.Builder, shadow)))),
			"memory that holds both floats and pointers needs addresses above 4 GiB: link with -pie, or keep them apart")
	}
}

func (t *target) needsMixer(s *autodiff.Sweep, op *mlir.Op) bool {
	primal, _ := accessed(op)
	return s.Request().Mode != autodiff.Forward && (s.Mix().Addresses && s.Mix().Mixed() || s.Tagged(primal))
}

func (t *target) Take(s *autodiff.Sweep, op *mlir.Op, ref *mlir.Value, typ mlir.Type) *mlir.Value {
	careful := s.Mix().Addresses && s.Mix().Mixed()
	return t.access(s, op, ref, shadowAccess{job: "take", typ: typ, result: typ, careful: careful,
		do: func(m mixer, at spot, _ *mlir.Value, options []mlir.Option) *mlir.Value {
			if careful {
				return m.eachScalar(at, llvm.Zero(m.b, typ), func(at spot, zero *mlir.Value) *mlir.Value { return m.take(at, zero.Type()) })
			}
			d := llvm.Load(m.b, typ, at.ptr, options...)
			llvm.Store(m.b, t.Constant(m.b, typ, 0), at.ptr, options...)
			return d
		}})
}

func (t *target) Add(s *autodiff.Sweep, op *mlir.Op, ref, value *mlir.Value) {
	typ := value.Type()
	careful := t.needsMixer(s, op) || autodiff.KindOf(typ) == 0
	t.access(s, op, ref, shadowAccess{job: "add", typ: typ, value: value, careful: careful,
		do: func(m mixer, at spot, value *mlir.Value, options []mlir.Option) *mlir.Value {
			if careful {
				m.eachScalar(at, value, func(at spot, d *mlir.Value) *mlir.Value {
					m.add(at, d, nil)
					return nil
				})
			} else if !t.addPlainly(m, at.ptr, value, options) {
				s.Errorf("%s cannot be added to memory atomically", mlir.Brief(typ))
			}
			return nil
		}})
}

// addPlainly adds to a shadow that holds nothing else, and reports whether it can.
func (t *target) addPlainly(m mixer, ptr, value *mlir.Value, options []mlir.Option) bool {
	b := m.b
	if !m.atomic {
		sum := opcode.Operation{Code: opcode.FAdd, Flags: opcode.Reassociate | opcode.AllowContract | opcode.NoSignedZeros}
		llvm.Store(b, t.Compute(b, sum, value.Type(), llvm.Load(b, value.Type(), ptr, options...), value), ptr, options...)
		return true
	}
	switch elem := mlir.ElemType(value.Type()); {
	case !mlir.AnyFloat.Accepts(elem):
		return false
	case elem == value.Type():
		llvm.AtomicRMW(b, ptr, value, llvm.RMWFAdd, llvm.Monotonic, options...)
	default:
		for i, lane := range lanesOf(b, value) {
			llvm.AtomicRMW(b, llvm.GEP(b, elem, ptr, i), lane, llvm.RMWFAdd, llvm.Monotonic)
		}
	}
	return true
}
