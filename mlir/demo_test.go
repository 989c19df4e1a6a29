package mlir_test

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// The demo dialect has one op for each shape of definition.
var (
	constDef = &mlir.OpDef{
		Name:    "demo.const",
		Props:   mlir.Props{{Name: "value"}},
		Results: mlir.Fields{{Name: "result"}},
		Traits:  mlir.Traits{mlir.Pure, mlir.ConstantLike, mlir.SameTypeOf("value", "result")},
	}
	addDef = &mlir.OpDef{
		Name:     "demo.add",
		Operands: mlir.Fields{{Name: "lhs"}, {Name: "rhs"}},
		Results:  mlir.Fields{{Name: "sum"}},
		Traits:   mlir.Traits{mlir.Pure, mlir.Commutative, mlir.SameTypes},
	}
	negDef = &mlir.OpDef{
		Name:     "demo.neg",
		Operands: mlir.Fields{{Name: "x"}},
		Results:  mlir.Fields{{Name: "result"}},
		Traits:   mlir.Traits{mlir.Pure, mlir.Involution, mlir.SameTypes},
	}
	loadDef = &mlir.OpDef{
		Name:     "demo.load",
		Operands: mlir.Fields{{Name: "from", Effects: mlir.Reads}},
		Results:  mlir.Fields{{Name: "result"}},
		Props:    mlir.Props{{Name: "align", Is: mlir.IntOf(mlir.I64), Default: "8"}},
		Traits:   mlir.Traits{mlir.ElemOf("from", "result")},
	}
	clearDef = &mlir.OpDef{Name: "demo.clear", Operands: mlir.Fields{{Name: "to", Effects: mlir.Writes}}}
	allocDef = &mlir.OpDef{Name: "demo.alloc", Results: mlir.Fields{{Name: "memory", Effects: mlir.Allocates}}}
	scopeDef = &mlir.OpDef{
		Name:    "demo.scope",
		Regions: mlir.Regions{{Name: "body"}},
		Traits:  mlir.Traits{mlir.RecursiveEffects, mlir.RecursivelySpeculatable, mlir.NoTerminator},
	}
	switchDef = &mlir.OpDef{
		Name: "demo.switch",
		Operands: mlir.Fields{
			{Name: "on"}, {Name: "otherArgs", Variadic: true}, {Name: "caseArgs", Variadic: true, Segments: "sizes"},
		},
		Props:      mlir.Props{{Name: "sizes", Is: mlir.I32Array}},
		Successors: mlir.Successors{{Name: "other", Args: "otherArgs"}, {Name: "cases", Variadic: true, Args: "caseArgs"}},
		Traits:     mlir.Traits{mlir.Terminator},
	}
	globalDef = &mlir.OpDef{
		Name:   "demo.global",
		Props:  mlir.Props{{Name: mlir.SymbolNameProp, Is: mlir.SymbolName}},
		Traits: mlir.Traits{mlir.Symbol},
	}
	boxDef = &mlir.TypeDef{Name: "demo.box", Params: mlir.Props{{Name: "elem"}, {Name: "count", Is: mlir.IntOf(mlir.I64), Default: "1"}}}

	demo = &mlir.Dialect{Name: "demo", Defs: &mlir.Definitions{
		Ops: []mlir.OpEntry{
			{Def: constDef}, {Def: addDef}, {Def: negDef}, {Def: loadDef}, {Def: clearDef},
			{Def: allocDef}, {Def: scopeDef}, {Def: switchDef}, {Def: globalDef},
		},
		Types: []mlir.TypeEntry{{Def: boxDef}},
	}}
)

// A sketch builds ops of the demo dialect at the end of a module.
type sketch struct {
	*mlir.Builder
	ctx    *mlir.Context
	module *mlir.ModuleOp
}

func newSketch(plugins ...mlir.Plugin) *sketch {
	ctx := mlir.NewContext(demo, mlir.AllowUnregistered, mlir.Plugins(plugins))
	s := &sketch{Builder: mlir.NewBuilder(ctx), ctx: ctx}
	s.module = mlir.NewModule(s)
	s.Point = mlir.AtEnd(s.module.Body())
	return s
}

func (s *sketch) op(def *mlir.OpDef, operands ...*mlir.Value) *mlir.Op {
	return s.Create(def, mlir.Parts{Operands: operands})
}

func (s *sketch) constant(n int64) *mlir.Value {
	return s.Create(constDef, mlir.Parts{}, mlir.With("value", s.ctx.IntAttr(mlir.I32, n))).Result(0)
}

func (s *sketch) add(x, y *mlir.Value) *mlir.Value { return s.op(addDef, x, y).Result(0) }

func (s *sketch) foreign(name string, parts mlir.Parts, options ...mlir.Option) *mlir.Op {
	return s.Build(s.ctx.OpNamed(name), &parts, options...)
}

// inside runs build with the sketch at the end of a block.
func (s *sketch) inside(b *mlir.Block, build func()) {
	saved := s.Point
	s.Point = mlir.AtEnd(b)
	build()
	s.Point = saved
}

func (s *sketch) scope(build func()) *mlir.Op {
	op := s.op(scopeDef)
	s.inside(s.AddBlock(op.Region(0)), build)
	return op
}

func users(v *mlir.Value) []*mlir.Op { return slices.Collect(v.Users()) }
