package prove

import (
	"maps"
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove/smt"
)

// A Global describes the memory that a symbol stands for. The two functions share those of one name.
type Global struct {
	Size, Align int64
	ReadOnly    bool
	// Private says that only its own module can use it.
	Private bool
	// Definition is all else that must be the same in both modules, such as the text of the initializer.
	Definition string
	// Contents, unless it is nil, returns the lanes of a global that is ReadOnly: those of one or more values of Type.
	Type     mlir.Type
	Contents func() Value
}

type global struct {
	Global
	name  string
	block *smt.Term
	// bytes is nil if the contents are not known.
	bytes *layer
}

// Global returns the pointer to the memory of a symbol. Unless that has Contents, it may hold anything on entry.
func (e *Encoder) Global(name string, described Global) Lane {
	g := e.globalNamed[name]
	switch {
	case g == nil && len(e.globals) >= firstInput-1:
		e.Failf("is one of over %d globals", len(e.globals))
	case g == nil:
		g = e.addGlobal(name, described)
	case g.Size != described.Size || g.ReadOnly != described.ReadOnly || g.Definition != described.Definition || g.Align > described.Align:
		e.Failf("uses @%s, which the two modules define differently", name)
	case !e.uses[g] && described.ReadOnly && described.Contents != nil:
		// The globals that it points to must be the same too.
		e.uses[g] = true
		described.Contents()
	}
	e.uses[g] = true
	e.facts = e.facts.And(e.base(g.block).And(e.terms.Int(pointerBits, max(described.Align, 1)-1)).IsZero())
	p := Plain(e.terms.Int(pointerBits, 0))
	p.Block = g.block
	return p
}

func (e *Encoder) addGlobal(name string, described Global) *global {
	g := &global{Global: described, name: name, block: e.terms.Int(blockBits, int64(len(e.globals)+1))}
	e.globalNamed[name], e.globals[g.block], e.uses[g] = g, g, true
	size := e.terms.Apply("size", smt.Sort{Width: pointerBits - 1}, g.block)
	e.facts = e.facts.And(size.Eq(size.Int(g.Size))).And(e.terms.Apply("is writable", smt.Sort{}, g.block).Eq(e.terms.Bool(!g.ReadOnly)))
	if g.ReadOnly && g.Contents != nil {
		var data Value
		choices := len(e.choices)
		for elem := range slices.Chunk(g.Contents(), max(e.Lanes(g.Type), 1)) {
			data = append(data, e.bytesOf(elem, g.Type)...)
			for range e.Stride(g.Type) - e.sizeOf(g.Type) {
				data = append(data, e.undefByte())
			}
		}
		start := Lane{Bits: e.terms.Int(pointerBits, 0), Block: g.block}
		// A choice belongs to one function, so contents that have one are left unknown.
		if len(e.choices) == choices {
			g.bytes = writeLayer(e.outsideBytes(e.terms.Int(callBits, 0)), start, data)
		}
	}
	if g.ReadOnly {
		e.Approximate("the prover knows too little of the constant @" + name)
	}
	return g
}

// doubtPrivateGlobals notes a variable that only one function uses, and whose values the rest of its module may limit.
func (s *search) doubtPrivateGlobals() {
	for _, name := range slices.Sorted(maps.Keys(s.globalNamed)) {
		if g := s.globalNamed[name]; g.Private && !g.ReadOnly && s.before.uses[g] != s.after.uses[g] {
			s.before.addDoubt("the prover does not know what the rest of the module does with @" + name)
		}
	}
}
