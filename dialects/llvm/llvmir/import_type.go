package llvmir

import (
	"strconv"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/mlir"
)

// namedStructs makes the identified structs, so that no name depends on which goroutine comes first.
func (c *converter) namedStructs() {
	c.structs = map[*ll.Type]mlir.Type{}
	taken := map[mlir.Type]bool{}
	suffixes := map[string]int{}
	var define func(t *ll.Type)
	define = func(t *ll.Type) {
		if t == nil || t.ID < len(c.types) && c.types[t.ID] != nil {
			return
		}
		define(t.Elem)
		for _, member := range t.Elems {
			define(member)
		}
		stem := t.Name.Text
		if t.Name.Numbered {
			stem = ""
		}
		// A context may already hold another struct of this name, from another module.
		for name := stem; t.IsIdentified() && c.structs[t] == nil; name = stem + "." + strconv.Itoa(suffixes[stem]) {
			s := llvm.NamedStructType(c.ctx, name)
			if !taken[s] && (t.Opaque && s.SetOpaque() || !t.Opaque && s.SetBody(t.Packed, c.typeList(t.Elems)...)) {
				c.structs[t], taken[s] = s, true
			} else {
				suffixes[stem]++
			}
		}
		c.typ(t)
	}
	for _, t := range c.module.Structs() {
		define(t)
	}
}

func (c *converter) typ(t *ll.Type) mlir.Type {
	if t.ID < len(c.types) && c.types[t.ID] != nil {
		return c.types[t.ID]
	}
	c.poller.Poll()
	converted := c.newType(t)
	c.types = append(c.types, make([]mlir.Type, max(0, t.ID+1-len(c.types)))...)
	c.types[t.ID] = converted
	return converted
}

// resultType returns nil for void.
func (c *converter) resultType(t *ll.Type) mlir.Type {
	if t.Kind == ll.Void {
		return nil
	}
	return c.typ(t)
}

func (c *converter) typeList(list []*ll.Type) []mlir.Type {
	types := make([]mlir.Type, len(list))
	for i, t := range list {
		types[i] = c.typ(t)
	}
	return types
}

var (
	floatTypeOfKind = [...]*mlir.FloatType{
		ll.Half: mlir.F16, ll.BFloat: mlir.BF16, ll.Float: mlir.F32, ll.Double: mlir.F64, ll.X86FP80: mlir.F80, ll.FP128: mlir.F128,
	}
	typeDefOfKind = map[ll.TypeKind]*mlir.TypeDef{
		ll.Void: llvm.VoidDef, ll.PPCFP128: llvm.PPCFP128Def, ll.Label: llvm.LabelDef,
		ll.Metadata: llvm.MetadataTypeDef, ll.Token: llvm.TokenDef, ll.X86AMX: llvm.X86AMXDef,
	}
)

func (c *converter) newType(t *ll.Type) mlir.Type {
	switch t.Kind {
	case ll.Integer:
		return c.ctx.IntType(int(t.N))
	case ll.Pointer:
		return llvm.NewPtrType(c.ctx, int64(t.N))
	case ll.Array:
		return llvm.NewArrayType(c.ctx, int64(t.N), c.typ(t.Elem))
	case ll.Vector:
		return c.ctx.ScalableVectorType([]int64{int64(t.N)}, []bool{t.Scalable}, c.typ(t.Elem))
	case ll.Struct:
		if t.IsIdentified() {
			return c.structs[t]
		}
		if t.Packed {
			return llvm.NewPackedStructType(c.ctx, c.typeList(t.Elems)...)
		}
		return llvm.NewStructType(c.ctx, c.typeList(t.Elems)...)
	case ll.Func:
		return llvm.NewFuncType(c.ctx, c.typ(t.Elem), c.typeList(t.Elems), t.Variadic)
	case ll.Target:
		ints := make([]int64, len(t.Ints))
		for i, n := range t.Ints {
			ints[i] = int64(n)
		}
		return llvm.NewTargetType(c.ctx, t.Name.Text, c.typeList(t.Elems), ints)
	}
	if def := typeDefOfKind[t.Kind]; def != nil {
		return c.ctx.DefinedType(def)
	}
	return floatTypeOfKind[t.Kind]
}

func (c *converter) layoutOf(t *ll.Type, pos ll.Pos) mlir.TypeLayout {
	layout, ok := c.layout.Of(c.typ(t))
	if !ok {
		ll.Fail(pos, "the alignment of %v is not known, so it must be stated", t)
	}
	return layout
}
