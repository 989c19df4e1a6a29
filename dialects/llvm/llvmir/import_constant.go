package llvmir

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/mlir"
)

// maxExpandedLanes bounds a splat that has to be written out lane by lane.
const maxExpandedLanes = 1 << 16

// A constantPool holds the constants of one region, as ops at the start of its entry block.
type constantPool struct {
	entry  *mlir.Block
	last   *mlir.Op
	values []*mlir.Value // by ID
	used   []int
}

func (p *constantPool) reset(entry *mlir.Block) {
	for _, id := range p.used {
		p.values[id] = nil
	}
	p.entry, p.last, p.used = entry, nil, p.used[:0]
}

func (p *constantPool) lookup(v *ll.Value) *mlir.Value {
	if v.ID < len(p.values) {
		return p.values[v.ID]
	}
	return nil
}

// constant returns the value of a constant, and makes its ops if it is new in this region.
func (c *converter) constant(v *ll.Value) *mlir.Value {
	if known := c.pool.lookup(v); known != nil {
		return known
	}
	point, loc := c.b.Point, c.b.Loc
	c.b.Point = mlir.AtStart(c.pool.entry)
	if c.pool.last != nil {
		c.b.Point = mlir.After(c.pool.last)
	}
	if !c.locateInText {
		c.b.Loc = mlir.Location{}
	}
	value := c.addConstant(v)
	c.b.Point, c.b.Loc = point, loc
	return value
}

func (c *converter) addConstant(v *ll.Value) *mlir.Value {
	p := &c.pool
	if known := p.lookup(v); known != nil {
		return known
	}
	for _, part := range slices.Backward(c.partsOf(v)) {
		c.addConstant(part)
	}
	p.last = c.constantOp(v)
	p.values = append(p.values, make([]*mlir.Value, max(0, v.ID+1-len(p.values)))...)
	p.values[v.ID], p.used = p.last.Result(0), append(p.used, v.ID)
	return p.values[v.ID]
}

// partsOf returns the constants that get ops before v does. To match upstream's text,
// these are what LLVM stores v as, whether or not v's op uses them.
func (c *converter) partsOf(v *ll.Value) []*ll.Value {
	switch t := v.Type; {
	case v.Kind == ll.Zero && t.Kind == ll.Struct:
		parts := make([]*ll.Value, len(t.Elems))
		for i, member := range t.Elems {
			parts[i] = c.zero(member)
		}
		return parts
	case v.Kind == ll.Zero && t.Len() > 0:
		return []*ll.Value{c.zero(t.Elem)}
	case (v.Kind == ll.Aggregate || v.Kind == ll.Splat) && isPlainData(v):
		return nil
	}
	return v.Operands()
}

// isPlainData reports whether LLVM stores the aggregate v as packed numbers.
func isPlainData(v *ll.Value) bool {
	if v.Type.Kind == ll.Struct || v.Type.Scalable || !slices.Contains([]int{8, 16, 32, 64}, v.Type.Elem.Bits()) {
		return false
	}
	return !slices.ContainsFunc(v.Elems, func(elem *ll.Value) bool { return elem.Kind != ll.Number })
}

func (c *converter) constantOp(v *ll.Value) *mlir.Op {
	t := c.typ(v.Type)
	if attr := c.constantAttr(v); attr != nil {
		c.set("value", attr)
		return c.emit(llvm.ConstantDef, t)
	}
	switch v.Kind {
	case ll.Number: // A ppc_fp128 has no attribute, and is the two doubles that it is in memory.
		pair := c.ctx.VectorType([]int64{2}, mlir.F64)
		c.set("value", c.ctx.DenseBytes(pair, v.Data))
		return c.emit(llvm.BitcastDef, t, c.emit(llvm.ConstantDef, pair).Result(0))
	case ll.Zero:
		return c.emit(llvm.ZeroDef, t)
	case ll.Undef:
		return c.emit(llvm.UndefDef, t)
	case ll.Poison:
		return c.emit(llvm.PoisonDef, t)
	case ll.None:
		return c.emit(llvm.NoneTokenDef, t)
	case ll.Address:
		return c.addressOf(v.Global, t)
	case ll.DSOLocalEquivalent:
		c.set("function_name", c.symbolRef(v.Global))
		return c.emit(llvm.DSOLocalEquivalentDef, t)
	case ll.BlockAddress:
		c.set("block_addr", c.ctx.DefinedAttr(llvm.BlockAddressAttrDef, c.symbolRef(v.Global), c.blockTag(v.Global.BlockTags[v.Label()])))
		return c.emit(llvm.BlockAddressDef, t)
	case ll.Expression:
		return c.instruction(v.Expr)
	case ll.Aggregate, ll.Splat:
		return c.aggregate(v)
	case ll.NoCFI:
		unsupported(v.Pos, "'no_cfi'")
	}
	unsupported(v.Pos, "'ptrauth'")
	return nil
}

func (c *converter) addressOf(g *ll.Global, t mlir.Type) *mlir.Op {
	c.set("global_name", c.symbolRef(g))
	return c.emit(llvm.AddressOfDef, t)
}

func (c *converter) blockTag(id int) mlir.Attribute {
	return c.ctx.DefinedAttr(llvm.BlockTagAttrDef, c.ctx.IntAttr(mlir.UI32, int64(id)))
}

// aggregate inserts the members of v one by one.
func (c *converter) aggregate(v *ll.Value) *mlir.Op {
	t := c.typ(v.Type)
	if v.Kind == ll.Splat && (v.Type.Scalable || v.Type.N > maxExpandedLanes) {
		return c.broadcast(v)
	}
	op := c.emit(llvm.UndefDef, t)
	for i := range int64(v.Type.Len()) {
		member := c.pool.lookup(v.Elems[min(int(i), len(v.Elems)-1)])
		if v.Type.Kind == ll.Vector {
			op = c.emit(llvm.InsertElementDef, t, op.Result(0), member, c.laneIndex(i))
		} else {
			c.set("position", c.ctx.IntsAttr(mlir.I64, i))
			op = c.emit(llvm.InsertValueDef, t, op.Result(0), member)
		}
	}
	return op
}

func (c *converter) broadcast(v *ll.Value) *mlir.Op {
	t, mask := c.typ(v.Type), c.shuffleMask(c.zero(v.Type), v.Pos)
	poison := c.emit(llvm.PoisonDef, t).Result(0)
	first := c.emit(llvm.InsertElementDef, t, poison, c.pool.lookup(v.Elems[0]), c.laneIndex(0))
	c.set("mask", mask)
	return c.emit(llvm.ShuffleVectorDef, t, first.Result(0), poison)
}

func (c *converter) laneIndex(i int64) *mlir.Value {
	c.set("value", c.ctx.IntAttr(mlir.I32, i))
	return c.emit(llvm.ConstantDef, mlir.I32).Result(0)
}
