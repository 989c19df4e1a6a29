package fromssa

import (
	"fmt"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/golang"
	"github.com/gomlir/gomlir/mlir"
)

func keyOf(t types.Type) types.Type { return t.Underlying().(*types.Map).Key() }

// key returns a value as a key of a map of type t, which has no derivative.
func (b *body) key(t types.Type, v value) *mlir.Value {
	key, packed := keyOf(t), b.pack(keyOf(t), v)
	whole := golang.NewValueType(b.Context(), b.Spell(key))
	refers := false
	for _, leaf := range v {
		refers = refers || golang.RefDef.Accepts(leaf.Type())
	}
	switch {
	case refers: // the map may keep what the key points to
		return golang.Call(b, []mlir.Type{whole}, value{packed}, golang.ConductWrites, b.FromIR(key, "$0")).Outputs()[0]
	case isAggregate(key):
		return b.observe(whole, "*$0", packed)
	case isString(key) && packed.Type() == whole:
		return packed
	}
	return b.eval(whole, b.FromIR(key, "$0"), packed)
}

// eachLeaf visits the leaves of a map's entry, with the Go that selects each.
func (b *body) eachLeaf(t types.Type, path string, visit func(t types.Type, path string)) {
	if b.isLarge(t) || isComplex(t) || b.needsCast(t) {
		panic(refusal("a map whose values hold a " + t.String()))
	}
	if !isAggregate(t) {
		visit(t, path)
		return
	}
	for i, member := range members(t) {
		step := fmt.Sprintf("[%d]", i)
		if fields, ok := t.Underlying().(*types.Struct); ok && len(b.leaves(member)) > 0 {
			if b.Nameable(t) && (!b.visible(fields.Field(i)) || !b.Nameable(member)) {
				panic(refusal("a map whose values have the field " + fields.Field(i).Name() + " of another package: let it hold pointers"))
			}
			step = "." + fields.Field(i).Name()
		}
		b.eachLeaf(member, path+step, visit)
	}
}

func (b *body) lookup(t types.Type, m, key *mlir.Value) (leaves value) {
	b.eachLeaf(elemOf(t), "", func(leaf types.Type, path string) {
		leaves = append(leaves, golang.Lookup(b, b.irType(leaf), m, key, path, b.Spell(leaf)))
	})
	return leaves
}

func (b *body) has(m, key *mlir.Value) *mlir.Value {
	return b.observe(mlir.I1, "gomlirHas($0, $1)", m, key)
}

func (b *body) lookupIn(in *ssa.Lookup) value {
	t, m := in.X.Type(), b.one(in.X)
	key := b.key(t, b.get(in.Index))
	if in.CommaOk {
		return append(b.lookup(t, m, key), b.has(m, key))
	}
	return b.lookup(t, m, key)
}

func (b *body) update(t types.Type, m, key *mlir.Value, v value) {
	if len(v) == 0 {
		golang.Call(b, nil, value{m, key}, golang.ConductQuiet, "$0[$1] = "+b.Spell(elemOf(t))+"{}")
	}
	b.eachLeaf(elemOf(t), "", func(leaf types.Type, path string) {
		b.checkStorable(leaf)
		golang.Update(b, m, key, b.passed(v[0]), nil, path, b.Spell(leaf))
		v = v[1:]
	})
}

// remove first zeroes an entry, which is all that its shadow needs.
func (b *body) remove(t types.Type, m, key *mlir.Value) {
	b.when(b.has(m, key), func() {
		b.update(t, m, key, b.zero(elemOf(t)))
		golang.Call(b, nil, value{m, key}, golang.ConductQuiet, "delete($0, $1)")
	})
}

// keys returns a slice with the keys that a map has now.
func (b *body) keys(t types.Type, m *mlir.Value) *mlir.Value {
	return b.observe(b.irType(types.NewSlice(keyOf(t))), "gomlirKeys($0)", m)
}

func (b *body) keyAt(t types.Type, keys, i *mlir.Value) *mlir.Value {
	return b.observe(golang.NewValueType(b.Context(), b.Spell(keyOf(t))), "$0[$1]", keys, i)
}

func (b *body) cloneMap(t types.Type, m *mlir.Value) *mlir.Value {
	return b.either(b.isNil(m), func() value { return value{m} }, func() value {
		clone, keys := golang.Make(b, m.Type(), nil), b.keys(t, m)
		b.repeat(b.length(keys), func(i *mlir.Value) {
			key := b.keyAt(t, keys, i)
			b.update(t, clone, key, b.lookup(t, m, key))
		})
		return value{clone}
	})[0]
}

var int64Type = types.Typ[types.Int64]

// startRange returns an iterator: a variable with its position, what it goes over, and the keys of a map.
func (b *body) startRange(in *ssa.Range) value {
	iterator := value{golang.New(b, b.pointerTo(int64Type)), b.one(in.X)}
	if isString(in.X.Type()) {
		return iterator
	}
	return append(iterator, b.keys(in.X.Type(), b.one(in.X)))
}

func (b *body) next(in *ssa.Next) value {
	iterator, wanted := b.get(in.Iter), members(in.Type())
	position := b.load(int64Type, iterator[0])[0]
	var more *mlir.Value
	var parts [2]value
	if in.IsString {
		more = b.compare(opcode.Less, position, b.length(iterator[1]))
		decoded := b.native(native{
			conduct: golang.ConductQuiet,
			params:  []types.Type{types.Typ[types.String], int64Type}, results: []types.Type{types.Typ[types.Rune], types.Typ[types.Int]},
			text: func(args []string) string {
				return "«unicode/utf8».DecodeRuneInString(" + args[0] + "[" + args[1] + ":])"
			},
		}, []value{iterator[1:], {position}})
		b.store(int64Type, iterator[0], value{b.apply(opcode.Add, position, decoded[1])})
		parts = [2]value{{position}, decoded[:1]}
	} else {
		more, parts = b.nextEntry(in, iterator, position)
	}
	result := value{more}
	for i, part := range parts {
		if len(b.leaves(wanted[1+i])) > 0 {
			result = append(result, part...)
		}
	}
	return result
}

func (b *body) nextEntry(in *ssa.Next, iterator value, position *mlir.Value) (more *mlir.Value, parts [2]value) {
	t, m, keys := in.Iter.(*ssa.Range).X.Type(), iterator[1], iterator[2]
	list := []types.Type{keyOf(t), elemOf(t)}
	if members(in.Type())[1] == types.Typ[types.Invalid] {
		list[0] = types.NewStruct(nil, nil)
	} else if b.order > 0 && b.HasFloats(keyOf(t)) {
		panic(refusal("the keys of a map that may hold floats: keep them in a slice"))
	}
	inRange := func(i *mlir.Value) *mlir.Value { return b.compare(opcode.Less, i, b.length(keys)) }
	wasDeleted := func(i value) *mlir.Value {
		return b.either(inRange(i[0]),
			func() value { return value{b.not(b.has(m, b.keyAt(t, keys, i[0])))} },
			func() value { return value{b.truth(false)} })[0]
	}
	position = b.while(value{position}, wasDeleted, func(i value) value { return value{b.apply(opcode.Add, i[0], b.int(1))} })[0]
	b.store(int64Type, iterator[0], value{b.apply(opcode.Add, position, b.int(1))})
	more = inRange(position)
	entry := b.either(more, func() (key value) {
		if len(b.leaves(list[0])) > 0 {
			key = b.load(list[0], b.element(list[0], keys, position))
		}
		return append(key, b.lookup(t, m, b.keyAt(t, keys, position))...)
	}, func() value { return append(b.zero(list[0]), b.zero(list[1])...) })
	return more, [2]value(b.split(list, entry))
}
