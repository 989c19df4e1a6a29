package bufferize

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

// A State is what a [Rule] builds with. It stands just before the op that the rule is for.
type State struct {
	*mlir.Builder

	run        *pass.Run
	err        error
	structured *Rule[*mlir.Op]
	symbols    mlir.Symbols
	globals    map[global]string

	count   int
	spans   mlir.Table[*mlir.Op, span]
	tensors mlir.Table[*mlir.Value, *tensorValue]
	// followed marks the blocks of the regions in which branches hand buffers on.
	followed mlir.Table[*mlir.Block, bool]
	// writes has the numbers of the ops that may change memory.
	writes []int

	scope *scope
	// replaced has the ops to erase at the end, when nothing asks about their operands any more.
	replaced []*mlir.Op
	// shared has the blocks that then lose their tensors.
	shared []*mlir.Block
	// entered has the buffer of each value that stays a tensor, and spare the ops that give buffers which may turn out unused.
	entered mlir.Table[*mlir.Value, *mlir.Value]
	spare   []*mlir.Op
}

func newState(ctx *mlir.Context) *State {
	return &State{Builder: mlir.NewBuilder(ctx), structured: structuredRule(), globals: map[global]string{}}
}

// start forgets the function before, but keeps the memory of the tables.
func (s *State) start(r *pass.Run) {
	s.spans.Clear()
	s.tensors.Clear()
	s.entered.Clear()
	*s = State{
		Builder: s.Builder, run: r, structured: s.structured, globals: s.globals, spans: s.spans, tensors: s.tensors, entered: s.entered,
	}
}

// A scope is a block that is being visited.
type scope struct {
	block *mlir.Block
	outer *scope
	// round is the innermost block around that may run many times for each time that its op does.
	round *mlir.Block
	// skipped has the numbers of the later branches of a choice, which do not run if this one does.
	skipped span
	owned   []*storage

	// op is the current op, and copied lists its operands that have got a buffer of their own.
	op     *mlir.Op
	copied []int
}

func (sc *scope) adopt(st *storage) {
	st.owner, st.last = sc, sc.op
	sc.owned = append(sc.owned, st)
}

func (sc *scope) excludes(number int) bool {
	for ; sc != nil; sc = sc.outer {
		if sc.skipped.first <= number && number <= sc.skipped.last {
			return true
		}
	}
	return false
}

// failf keeps the first error, with which the pass ends.
func (s *State) failf(op mlir.OpLike, format string, args ...any) {
	if s.err == nil {
		s.err = op.Op().Errorf(format, args...)
	}
}

func (s *State) wasTensor(v *mlir.Value) bool { return s.tensors.Get(v) != nil }

// Read returns the buffer of a tensor, which the op must not write to. It may have any strides.
func (s *State) Read(v *mlir.Value) *mlir.Value {
	t := s.tensors.Get(v)
	if owner := t.storage.owner; owner != nil {
		t.storage.last = owner.op
	}
	return t.buffer
}

// Update returns a buffer that the op may write to, and makes it that of result, which may be nil. It holds operand i, unless the rule
// ignores that. It is the operand's own buffer if nothing else needs what is in there.
func (s *State) Update(i int, result *mlir.Value) *mlir.Value {
	op, updated := s.scope.op, new(tensorValue)
	if result != nil {
		updated = s.tensors.Get(result)
	}
	old, buffer := s.tensors.Get(op.Operand(i)), s.Read(op.Operand(i))
	inPlace := s.mayOverwrite(i)
	switch spent := s.spentInput(i); {
	case spent != nil && (!inPlace || old.blank && old.window == nil):
		updated.put(spent.placement)
	case inPlace:
		updated.put(old.placement)
	default:
		s.own(updated, s.duplicate(buffer, !old.blank && !s.ruleFor(op).Ignores(op, i)))
		s.scope.copied = append(s.scope.copied, i)
	}
	return updated.buffer
}

// New returns a new buffer for a result, given its dynamic sizes.
func (s *State) New(result *mlir.Value, sizes ...*mlir.Value) *mlir.Value {
	t := s.tensors.Get(result)
	s.own(t, s.allocate(t.typ, sizes))
	return t.buffer
}

// view makes a buffer that shows all the elements of t that of result.
func (s *State) view(result *mlir.Value, t *tensorValue, buffer *mlir.Value) {
	p, viewed := t.placement, s.tensors.Get(result)
	p.buffer, viewed.blank = buffer, t.blank
	viewed.put(p)
}

// temporary returns a copy of v that has the identity layout.
func (s *State) temporary(v *mlir.Value) *tensorValue {
	t := &tensorValue{blank: s.tensors.Get(v).blank}
	s.own(t, s.duplicate(s.Read(v), !t.blank))
	return t
}

func memrefFor(ctx *mlir.Context, t mlir.ShapedType, layout mlir.Attribute) *mlir.MemRefType {
	if !t.Ranked() {
		return ctx.UnrankedMemRefType(t.Elem(), nil)
	}
	return ctx.MemRefType(t.Shape(), t.Elem(), layout, nil)
}

func anyStrides(ctx *mlir.Context, t mlir.ShapedType) *mlir.MemRefType {
	return memrefFor(ctx, t, ctx.StridedAttr(slices.Repeat([]int64{mlir.Dynamic}, t.Rank()), mlir.Dynamic))
}

func (s *State) allocate(t mlir.ShapedType, sizes []*mlir.Value) *mlir.Value {
	buffer := memref.Alloc(s, memrefFor(s.Context(), t, nil), sizes...)
	s.align(buffer.Op())
	return buffer
}

func (s *State) align(op *mlir.Op) {
	if n := bufferAlignment.Get(s.run); n > 0 {
		op.SetProp("alignment", s.Context().IntAttr(mlir.I64, int64(n)))
	}
}

// duplicate allocates a buffer of the same sizes, which nothing frees yet.
func (s *State) duplicate(buffer *mlir.Value, withElements bool) *mlir.Value {
	if !shaped.MemRefOf(buffer).Ranked() {
		s.failf(s.scope.op, `would have to copy a tensor without a rank: if a callee only reads it, say bufferization.access = "read"`)
		return buffer
	}
	twin := s.allocate(shaped.MemRefOf(buffer), linalg.Sizes(s, buffer).Values())
	if withElements {
		memref.Copy(s, buffer, twin)
	}
	return twin
}

func (s *State) cast(buffer *mlir.Value, t mlir.Type) *mlir.Value {
	return memref.CastTo(s, t, buffer)
}

// castAs is cast for a type that users have chosen, which a new buffer may not fit.
func (s *State) castAs(buffer *mlir.Value, t mlir.Type) *mlir.Value {
	if !fits(buffer, t) {
		s.failf(s.scope.op, "needs a buffer of type %s, whose layout or memory space cannot be allocated", mlir.Brief(t))
	}
	return s.cast(buffer, t)
}

// fits reports whether a buffer has the layout and memory space of a type.
func fits(buffer *mlir.Value, t mlir.Type) bool {
	from, to := shaped.MemRefOf(buffer), t.(*mlir.MemRefType)
	return !to.Ranked() && from.Space() == to.Space() ||
		to.Ranked() && bufferization.Forgets(buffer.Context().MemRefType(to.Shape(), from.Elem(), from.Layout(), from.Space()), to)
}
