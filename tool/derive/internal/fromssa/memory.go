package fromssa

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/gomlir/gomlir/dialects/golang"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/derive/internal/source"
)

// recast returns a pointer as another type. Unless Go allows that conversion, it goes by way of package unsafe.
func (b *body) recast(pointer *mlir.Value, to mlir.Type, allowed bool) *mlir.Value {
	switch {
	case pointer.Type() == to:
		return pointer
	case allowed:
		return golang.View(b, to, pointer, nil, "("+golang.Spell(to)+")($0)", 0)
	}
	return golang.View(b, to, pointer, nil, "("+golang.Spell(to)+")(«unsafe».Pointer($0))", 0)
}

// recastAll returns a value as another type with the same underlying one.
func (b *body) recastAll(from, to types.Type, v value) (leaves value) {
	for i, t := range b.leaves(to) {
		switch {
		case v[i].Type() == t:
			leaves = append(leaves, v[i])
		case strings.HasPrefix(golang.Spell(t), "*"):
			leaves = append(leaves, b.recast(v[i], t, is[*types.Pointer](to) && b.Nameable(from.Underlying()) && b.Nameable(to.Underlying())))
		case is[*types.Chan](to):
			leaves = append(leaves, b.eval(t, "("+golang.Spell(t)+")($0)", v[i]))
		default:
			panic(refusal("a conversion that changes the tags of fields"))
		}
	}
	return leaves
}

func (b *body) global(variable *ssa.Global) *mlir.Value {
	t, object := elemOf(variable.Type()), variable.Object()
	b.comesFromOutside(t)
	name := b.qualified(object)
	if name == "" || !b.Nameable(t) {
		name = b.link(variable)
	}
	return golang.Global(b, b.pointerTo(t), name)
}

// link returns a name for a variable that the generated file cannot name, or whose type it cannot.
func (b *body) link(variable *ssa.Global) string {
	t, object := elemOf(variable.Type()), variable.Object()
	if name := b.qualified(object); name != "" {
		return "*(*" + b.Spell(t) + ")(«unsafe».Pointer(&" + name + "))"
	}
	if b.IsStandard(object.Pkg()) {
		panic(refusal("the variable " + variable.String()))
	}
	if b.linked[variable] == "" {
		name, path := b.declare(object.Name()), object.Pkg().Path()
		last := strings.LastIndex(path, "/") + 1
		symbol := path[:last] + strings.ReplaceAll(path[last:], ".", "%2e") + "." + object.Name()
		b.Decls[name] = fmt.Sprintf("var _ «unsafe».Pointer\n\n//go:linkname %s %s\nvar %[1]s %[3]s\n", name, symbol, b.Spell(t))
		b.linked[variable] = name
	}
	return b.linked[variable]
}

// field returns the address of a field of a struct of type t.
func (b *body) field(t types.Type, base *mlir.Value, i int) *mlir.Value {
	fields := slices.Collect(t.Underlying().(*types.Struct).Fields())
	if b.Nameable(t) && (!b.visible(fields[i]) || !b.Nameable(fields[i].Type())) {
		base = b.recast(base, golang.NewRefType(b.Context(), "*"+b.mirror(t), b.HasFloats(t)), false)
	}
	if fields[i].Name() == "_" {
		return golang.New(b, b.pointerTo(fields[i].Type()))
	}
	return golang.Field(b, b.pointerTo(fields[i].Type()), base, fields[i].Name(), source.Sizes.Offsetsof(fields)[i])
}

// plainArray returns a pointer to an array of type t as one to its underlying type.
func (b *body) plainArray(t types.Type, pointer *mlir.Value) *mlir.Value {
	return b.recast(pointer, b.pointerTo(t.Underlying()), !b.needsCast(t))
}

func strideOf(elem types.Type) int64 { return max(sizeOf(elem), 1) }

// element returns the address of an element of a slice or of a plain array.
func (b *body) element(elem types.Type, base, position *mlir.Value) *mlir.Value {
	return golang.Index(b, b.pointerTo(elem), base, position, strideOf(elem))
}

// member returns the address of one of an aggregate's [members].
func (b *body) member(t types.Type, base *mlir.Value, i int) *mlir.Value {
	switch {
	case isComplex(t):
		return b.element(partOf(t), b.recast(base, b.pointerTo(types.NewArray(partOf(t), 2)), false), b.int(int64(i)))
	case is[*types.Array](t):
		return b.element(elemOf(t), b.plainArray(t, base), b.int(int64(i)))
	}
	return b.field(t, base, i)
}

// cell returns a pointer through which a leaf of type t is read and written.
func (b *body) cell(t types.Type, pointer *mlir.Value) *mlir.Value {
	if b.needsCast(t) {
		return b.recast(pointer, b.pointerTo(t.Underlying()), false)
	}
	return pointer
}

func (b *body) load(t types.Type, pointer *mlir.Value) (leaves value) {
	switch {
	case b.isLarge(t):
		snapshot := b.zero(t)
		b.copyArray(t, snapshot[0], b.plainArray(t, pointer))
		return snapshot
	case isAggregate(t):
		leaves = make(value, 0, len(b.leaves(t)))
		for i, member := range members(t) {
			if len(b.leaves(member)) > 0 {
				leaves = append(leaves, b.load(member, b.member(t, pointer, i))...)
			}
		}
		return leaves
	}
	return value{golang.Load(b, b.irType(t), b.cell(t, pointer))}
}

func (b *body) store(t types.Type, pointer *mlir.Value, v value) {
	switch {
	case b.isLarge(t):
		b.copyArray(t, b.plainArray(t, pointer), v[0])
	case isAggregate(t):
		list := members(t)
		for i, part := range b.split(list, v) {
			if len(part) > 0 {
				b.store(list[i], b.member(t, pointer, i), part)
			}
		}
	default:
		b.checkStorable(t)
		golang.Store(b, b.cell(t, pointer), b.passed(v[0]), nil)
	}
}

func (b *body) checkStorable(t types.Type) {
	if is[*types.Interface](t) && !b.Nameable(t) && (!b.Nameable(t.Underlying()) || !b.isLocal(t)) {
		panic(refusal("an assignment to the interface " + t.String() + ", which this package cannot name"))
	}
}

// isLocal reports whether a function declares t, so that only its code sees variables of that type.
func (b *body) isLocal(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Parent() != named.Obj().Pkg().Scope()
}

// move copies a variable to another, which is the same or does not overlap it.
func (b *body) move(t types.Type, to, from *mlir.Value) {
	if b.isLarge(t) {
		b.copyArray(t, b.plainArray(t, to), b.plainArray(t, from))
		return
	}
	b.store(t, to, b.load(t, from))
}

func (b *body) copyArray(t types.Type, to, from *mlir.Value) {
	array := t.Underlying().(*types.Array)
	b.repeat(b.int(array.Len()), func(i *mlir.Value) {
		b.move(array.Elem(), b.element(array.Elem(), to, i), b.element(array.Elem(), from, i))
	})
}

// spill returns the address of a new variable with a value.
func (b *body) spill(t types.Type, v value) *mlir.Value {
	variable := golang.New(b, b.pointerTo(t))
	b.store(t, variable, v)
	return variable
}

// pack returns a value as it passes between IR and Go, and unpack is its inverse.
func (b *body) pack(t types.Type, v value) *mlir.Value {
	if isAggregate(t) {
		return b.spill(t, v)
	}
	return v[0]
}

func (b *body) unpack(t types.Type, packed *mlir.Value) value {
	if isAggregate(t) {
		return b.load(t, packed)
	}
	return value{packed}
}

func (b *body) index(in *ssa.Index) value {
	t, array := in.X.Type(), b.get(in.X)
	if isString(t) {
		return value{b.eval(mlir.I8, "int8(gomlirValue($0)[$1])", array[0], b.count(in.Index))}
	}
	if !b.isLarge(t) {
		if known, ok := in.Index.(*ssa.Const); ok {
			return b.split(members(t), array)[known.Int64()]
		}
		array = value{b.spill(t.Underlying(), array)}
	}
	return b.load(in.Type(), b.element(in.Type(), array[0], b.count(in.Index)))
}

func (b *body) slice(in *ssa.Slice) *mlir.Value {
	base, text := b.one(in.X), "$0["
	var bounds value
	for i, bound := range []ssa.Value{in.Low, in.High, in.Max} {
		if i == 1 || i == 2 && bound != nil {
			text += ":"
		}
		if bound != nil {
			bounds = append(bounds, b.count(bound))
			text += fmt.Sprint("$", len(bounds))
		}
	}
	switch t := in.X.Type(); {
	case isString(t):
		return b.eval(base.Type(), "gomlirValue($0)"+text[len("$0"):]+"]", append(value{base}, bounds...)...)
	case is[*types.Pointer](t):
		base = b.plainArray(elemOf(t), base)
	}
	return golang.View(b, b.irType(in.Type()), base, bounds, text+"]", strideOf(elemOf(in.Type())))
}
