package mlir

import (
	"iter"
	"reflect"

	"github.com/gomlir/gomlir/internal/plumbing"
)

// A Registry is a dialect's record while it is being set up. See [Dialect.Attach]
// and [Extension].
type Registry struct {
	dialect *DialectInfo
}

// Dialect returns the dialect that is being set up.
func (r *Registry) Dialect() *Dialect { return r.dialect.def }

// A Definition is an [*OpDef], [*TypeDef], [*AttrDef], [*EnumDef] or [*Dialect].
type Definition interface {
	definitionName() string
}

func (d *OpDef) definitionName() string   { return d.Name }
func (d *TypeDef) definitionName() string { return d.Name }
func (d *AttrDef) definitionName() string { return d.Name }
func (d *EnumDef) definitionName() string { return d.Attr }
func (d *Dialect) definitionName() string { return d.Name }

// A Record is a context's record of a definition: an [*OpInfo], [*AttrInfo] or
// [*DialectInfo].
type Record interface {
	attached() *attachments
}

// attachments holds values of types that this package cannot name. Each value's
// Go type is its key.
type attachments struct {
	values []any
	memos  //nolint:unused // package asm reaches it through plumbing.Memo
}

type memos = plumbing.Memos //nolint:unused // it hides the embedded field

func (a *attachments) attached() *attachments { return a }

// Attach stores value with a definition of the registry's dialect. The type T is
// the key, so a package declares a type for whatever it wants attached. It panics on a
// function that verifies or folds but has no such type, since nothing would call it.
func Attach[T any](r *Registry, def Definition, value T) {
	if t := reflect.TypeFor[T](); isBareHook(t) {
		panic("mlir: the " + t.String() + " attached to '" + def.definitionName() + "' must be a mlir.VerifyFunc or mlir.FoldFunc")
	}
	a := r.record(def).attached()
	a.values = append(a.values, &value)
}

func isBareHook(t reflect.Type) bool {
	if t.Kind() != reflect.Func || t.Name() != "" || t.NumIn() == 0 || t.NumOut() != 1 {
		return false
	}
	if t.NumIn() == 1 {
		return t.Out(0) == reflect.TypeFor[error]() || t.Out(0) == reflect.TypeFor[*Diagnostic]()
	}
	return t.Out(0).Implements(reflect.TypeFor[FoldResult]())
}

func (r *Registry) record(def Definition) Record {
	d := r.dialect
	if def == Definition(d.def) {
		return d
	}
	if info := d.ops[def.definitionName()]; info != nil && def == Definition(info.def) {
		return info
	}
	if info := d.attrsByDef[def]; info != nil {
		return info
	}
	panic("mlir: cannot attach to '" + def.definitionName() + "', which dialect " + d.def.Name + " does not define")
}

// Attached returns the T that was last attached to a record.
func Attached[T any](r Record) (T, bool) { return lastAttached[T](r.attached()) }

func lastAttached[T any](a *attachments) (T, bool) {
	for i := len(a.values) - 1; i >= 0; i-- {
		if value, ok := a.values[i].(*T); ok {
			return *value, true
		}
	}
	var none T
	return none, false
}

// AllAttached yields every T attached to a record, in order.
func AllAttached[T any](r Record) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, each := range r.attached().values {
			if value, ok := each.(*T); ok && !yield(*value) {
				return
			}
		}
	}
}

// A View is a typed view of an op, declared as "type AddOp mlir.Op". Its Def
// method works on a nil pointer.
//
// Hooks are plain methods on a view: see [Verifier], [Folder] and the other
// interfaces of this package.
type View interface {
	OpLike
	Def() *OpDef
}

// View returns the op's typed view, for a type switch. An op that has none, such
// as an unregistered op, is its own view.
func (op *Op) View() View {
	if op.info.view == nil {
		return op
	}
	return op.info.view(op)
}

// As converts an op, or the op that defines a value, to T: either a view such as
// *arith.AddIOp, or an interface that the op's view implements or that was added
// with [Implement]. It reports false for a block argument or a nil op.
func As[T any](x OpLike) (T, bool) {
	var none T
	op := x.Op()
	if op == nil {
		return none, false
	}
	if view, ok := op.View().(T); ok {
		return view, true
	}
	if op.info.extended {
		if adapt, ok := lastAttached[func(*Op) T](&op.info.attachments); ok {
			return adapt(op), true
		}
	}
	return none, false
}

// Is reports whether [As] would succeed.
func Is[T any](x OpLike) bool {
	_, ok := As[T](x)
	return ok
}

// Implement makes ops of a definition implement the interface I from outside
// their view: [As] calls adapt. It also serves a family of ops with one body of code.
func Implement[I any](r *Registry, def *OpDef, adapt func(*Op) I) {
	mustBeInterface[I](def)
	Attach(r, def, adapt)
	r.dialect.ops[def.Name].extended = true
}

// AttrAs converts a type or attribute to T: either its own Go type, or an
// interface that it implements or that was added with [ImplementAttr].
func AttrAs[T any](a Attribute) (T, bool) {
	t, ok := a.(T)
	if d, defined := a.(Defined); !ok && defined {
		if adapt, ok := Attached[func(Defined) T](d.Info()); ok {
			return adapt(d), true
		}
	}
	return t, ok
}

// ImplementAttr is [Implement] for a type or attribute.
func ImplementAttr[I any](r *Registry, def Definition, adapt func(Defined) I) {
	mustBeInterface[I](def)
	Attach(r, def, adapt)
}

// mustBeInterface catches an adapter that returns its own type, for which nothing would ask.
func mustBeInterface[I any](def Definition) {
	if t := reflect.TypeFor[I](); t.Kind() != reflect.Interface {
		panic("mlir: the adapter for '" + def.definitionName() + "' must return the interface that it implements, not " + t.String())
	}
}
