package mlir

import (
	"sync/atomic"
	"unsafe"
)

// An arena hands out the parts of ops from slabs, which grow with use so that a
// short-lived builder wastes little.
type arena struct {
	ops      slab[Op]
	values   slab[Value]
	args     slab[argValue]
	refs     slab[*Value]
	uses     slab[Use]
	props    propPool
	controls slab[control]
	regions  slab[Region]
	bodies   slab[*Region]
	blocks   slab[Block]
	targets  slab[*Block]
	edges    slab[Edge]
	blockIDs idRange
	opIDs    idRange
	valueIDs idRange
	// spareParts is nil while an op is being made from it.
	spareParts *Parts
	lastInfo   *OpInfo
	callers    callers
}

const (
	// maxSlabBytes leaves room for the header that the allocator adds before it rounds up.
	maxSlabBytes = 16<<10 - 8
	maxIDRange   = 256
)

type slab[T any] struct {
	// free is the end of latest.
	latest, free []T
}

func (s *slab[T]) take(n int) []T {
	if n == 0 {
		return nil
	}
	if n > len(s.free) {
		var elem T
		size := min(2*len(s.latest)+max(n, 2), int(maxSlabBytes/unsafe.Sizeof(elem)))
		if n > size {
			return make([]T, n)
		}
		s.latest = make([]T, size)
		s.free = s.latest
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

// rewind takes back what the latest slab has handed out.
func (s *slab[T]) rewind() {
	clear(s.latest[:len(s.latest)-len(s.free)])
	s.free = s.latest
}

type idRange struct{ next, end, size uint32 }

func (r *idRange) take(c *Context, counter *atomic.Uint32) uint32 {
	if r.next == r.end {
		r.size = min(2*r.size+2, maxIDRange)
		r.next = c.reserve(counter, r.size)
		r.end = r.next + r.size
	}
	r.next++
	return r.next - 1
}

func (a *arena) newOp(info *OpInfo, parts *Parts) *Op {
	ctx := info.ctx
	op := &a.ops.take(1)[0]
	op.info, op.id = info, a.opIDs.take(ctx, &ctx.opIDs)
	if parts.Attrs.Len() > 0 {
		op.attrs = parts.Attrs
	}
	op.setProps(a.props.list(info, parts.Props))
	refs := a.refs.take(len(parts.Operands) + len(parts.Results))
	op.setValues(refs, a.uses.take(len(parts.Operands)))
	values := a.values.take(len(parts.Results))
	for i, t := range parts.Results {
		v := &values[i]
		v.typ, v.op, v.index, v.id = t, op, int32(i), a.valueIDs.take(ctx, &ctx.valueIDs)
		refs[len(parts.Operands)+i] = v
	}
	op.linkOperands(parts.Operands)

	regions := len(parts.Regions)
	if !parts.Exact {
		regions = max(regions, info.fixedRegions, parts.NumRegions)
	}
	if regions+len(parts.Successors) > 0 {
		op.control = &a.controls.take(1)[0]
		op.control.firstRegion, op.control.numRegions = unsafe.SliceData(a.bodies.take(regions)), uint32(regions)
		for i := range regions {
			r := &a.regions.take(1)[0]
			r.op, r.index = op, i
			if i < len(parts.Regions) && parts.Regions[i] != nil {
				r.TakeBlocks(parts.Regions[i], nil)
			}
			op.control.regions()[i] = r
		}
		op.initSuccessors(parts.Successors, a.targets.take(len(parts.Successors)), a.edges.take(len(parts.Successors)))
	}
	return op
}

func (a *arena) setOperands(op *Op, values []*Value) {
	op.initOperands(values, a.refs.take(len(values)+len(op.results())), a.uses.take(len(values)))
}

// addArg is [Block.AddArg].
func (a *arena) addArg(b *Block, t Type, loc Location) *Value {
	v := a.args.take(1)[0].init(b, t, loc, a.valueIDs.take(b.ctx, &b.ctx.valueIDs))
	v.index = ^int32(len(b.args))
	b.args = append(b.args, v)
	return v
}

func (a *arena) newBlock(c *Context) *Block {
	return a.blocks.take(1)[0].init(c, a.blockIDs.take(c, &c.blockIDs))
}
