package describe

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// Build is the inverse of describing: it builds an op of a definition with the
// operation's predicate and flags, and returns its result of type t.
func (s *Style) Build(b *mlir.Builder, def *mlir.OpDef, o opcode.Operation, t mlir.Type, args []*mlir.Value) *mlir.Value {
	ctx := b.Context()
	info := ctx.OpInfo(def)
	parts := &mlir.Parts{Operands: args, Results: []mlir.Type{t}, Props: make([]mlir.Attribute, len(info.Props()))}
	set := func(name string, value int) {
		if i := info.PropIndex(name); i >= 0 && info.Props()[i].Kind().Enum != nil {
			parts.Props[i] = ctx.EnumAttr(info.Props()[i].Is, uint64(value))
		}
	}
	setFlags := func(name string, bits []opcode.Flags) {
		value := 0
		for i, flag := range bits {
			if o.Flags&flag != 0 {
				value |= 1 << i
			}
		}
		if value != 0 {
			set(name, value)
		}
	}
	switch o.Code {
	case opcode.ICmp:
		set(s.Predicate, slices.Index(intPredicates[:], o.Predicate))
	case opcode.FCmp:
		set(s.Predicate, slices.Index(floatPredicates[:], o.Predicate))
	}
	setFlags(s.FastMath, s.FastMathBits)
	setFlags(s.Overflow, overflowBits)
	return b.Build(info, parts).Result(0)
}
