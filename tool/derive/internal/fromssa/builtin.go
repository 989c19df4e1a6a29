package fromssa

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/golang"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/derive/internal/source"
)

func (b *body) builtin(name string, call *ssa.CallCommon, args []value) value {
	var t types.Type
	if len(args) > 0 {
		t = call.Args[0].Type()
	}
	switch name {
	case "len", "cap":
		return value{b.measure(name, t, args[0])}
	case "append":
		return value{b.append(call, args[0][0], b.asSlice(call.Args[1].Type(), args[1]))}
	case "copy":
		to, from := args[0][0], b.asSlice(call.Args[1].Type(), args[1])
		n := b.apply(opcode.SMin, b.length(to), b.length(from))
		b.copy(elemOf(t), to, from, n)
		return value{n}
	case "clear":
		b.clear(t, args[0][0])
	case "delete":
		b.remove(t, args[0][0], b.key(t, args[1]))
	case "min", "max":
		return b.extreme(name, t, args)
	case "real":
		return args[0][:1]
	case "imag":
		return args[0][1:]
	case "complex":
		return slices.Concat(args...)
	case "print", "println":
		b.native(native{
			conduct: golang.ConductPrints, params: typesOf(call.Args),
			text: func(args []string) string { return name + "(" + strings.Join(args, ", ") + ")" },
		}, args)
	case "ssa:wrapnilchk":
		return args[0]
	case "Sizeof":
		return value{b.eval(mlir.I64, "int64(«unsafe».Sizeof(*new("+b.Spell(t)+")))")}
	case "Alignof":
		return value{b.int(source.Sizes.Alignof(t))}
	case "close":
		panic(refusal("a channel"))
	case "ssa:deferstack":
		panic(refusal("a defer statement in a loop over a function"))
	default:
		panic(refusal("the built-in function " + name))
	}
	return nil
}

func typesOf(values []ssa.Value) (list []types.Type) {
	for _, v := range values {
		list = append(list, v.Type())
	}
	return list
}

func (b *body) length(x *mlir.Value) *mlir.Value { return b.eval(mlir.I64, "int64(len($0))", x) }

func (b *body) measure(name string, t types.Type, x value) *mlir.Value {
	if is[*types.Pointer](t) {
		t = elemOf(t)
	}
	switch t := t.Underlying().(type) {
	case *types.Array:
		return b.int(t.Len())
	case *types.Map, *types.Chan:
		return b.observe(mlir.I64, "int64("+name+"($0))", x[0])
	}
	return b.eval(mlir.I64, "int64("+name+"($0))", x[0])
}

func (b *body) asSlice(t types.Type, x value) *mlir.Value {
	if isString(t) {
		return b.convert(t, types.NewSlice(types.Typ[types.Byte]), x)[0]
	}
	return x[0]
}

// copy moves n elements, from the last to the first where they would otherwise overwrite their sources.
func (b *body) copy(elem types.Type, to, from, n *mlir.Value) {
	backwards, last := b.eval(mlir.I1, "gomlirInside($0, $1)", to, from), b.apply(opcode.Sub, n, b.int(1))
	b.repeat(n, func(i *mlir.Value) {
		i = b.apply(opcode.Select, backwards, b.apply(opcode.Sub, last, i), i)
		b.move(elem, b.element(elem, to, i), b.element(elem, from, i))
	})
}

func (b *body) append(call *ssa.CallCommon, slice, more *mlir.Value) *mlir.Value {
	elem := elemOf(call.Args[0].Type())
	listed, count := listedIn(call.Args[1]), b.length(more)
	if listed != nil {
		count = b.int(elemOf(listed.Type()).(*types.Array).Len())
	}
	old := b.length(slice)
	total := b.apply(opcode.Add, old, count)
	longer := b.either(b.compare(opcode.Greater, total, b.eval(mlir.I64, "int64(cap($0))", slice)), func() value {
		grown := golang.Grow(b, slice.Type(), slice, count)
		b.repeat(old, func(i *mlir.Value) { b.move(elem, b.element(elem, grown, i), b.element(elem, slice, i)) })
		return value{grown}
	}, func() value {
		return value{golang.View(b, slice.Type(), slice, value{total}, "$0[:$1]", strideOf(elem))}
	})[0]
	if listed == nil {
		b.copy(elem, golang.View(b, slice.Type(), longer, value{old}, "$0[$1:]", strideOf(elem)), more, count)
		return longer
	}
	// One by one, the elements need no array.
	for i := range elemOf(listed.Type()).(*types.Array).Len() {
		b.move(elem, b.element(elem, longer, b.apply(opcode.Add, old, b.int(i))), b.element(elem, b.one(listed), b.int(i)))
	}
	return longer
}

// listedIn returns the array that holds a call's variadic arguments, or nil.
func listedIn(arg ssa.Value) *ssa.Alloc {
	if slice, ok := arg.(*ssa.Slice); ok {
		if array, ok := slice.X.(*ssa.Alloc); ok && array.Comment == "varargs" {
			return array
		}
	}
	return nil
}

func (b *body) clear(t types.Type, x *mlir.Value) {
	if is[*types.Slice](t) {
		b.repeat(b.length(x), func(i *mlir.Value) { b.store(elemOf(t), b.element(elemOf(t), x, i), b.zero(elemOf(t))) })
		return
	}
	keys := b.keys(t, x)
	b.repeat(b.length(keys), func(i *mlir.Value) { b.remove(t, x, b.keyAt(t, keys, i)) })
}

func (b *body) extreme(name string, t types.Type, args []value) value {
	codes, operator := [3]opcode.Code{opcode.Minimum, opcode.SMin, opcode.UMin}, token.LSS
	if name == "max" {
		codes, operator = [3]opcode.Code{opcode.Maximum, opcode.SMax, opcode.UMax}, token.GTR
	}
	best := args[0]
	for _, next := range args[1:] {
		if isString(t) {
			best = value{b.apply(opcode.Select, b.binary(operator, t, t, next, best)[0], next[0], best[0])}
		} else {
			best = value{b.apply(codeFor(t, codes), best[0], next[0])}
		}
	}
	return best
}
