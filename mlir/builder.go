package mlir

import (
	"runtime"

	"github.com/gomlir/gomlir/internal/plumbing"
)

// A Creator makes ops: a [*Builder], or a rewriter. Generated builders take one.
type Creator interface {
	Context() *Context
	Create(def *OpDef, parts Parts, options ...Option) *Op
}

// A Point is a place between ops: before an op of a block, or at the block's end
// if Before is nil. The zero Point is nowhere.
type Point struct {
	Block  *Block
	Before *Op
}

// Before returns the point just before op.
func Before(op OpLike) Point { return Point{op.Op().Block(), op.Op()} }

// After returns the point just after op.
func After(op OpLike) Point { return Point{op.Op().Block(), op.Op().Next()} }

// AtStart returns the point before a block's first op.
func AtStart(b *Block) Point { return Point{b, b.first} }

// AtEnd returns the point after a block's last op.
func AtEnd(b *Block) Point { return Point{Block: b} }

// AfterValue returns the first point at which v is defined.
func AfterValue(v *Value) Point {
	if v.IsArg() {
		return AtStart(v.arg().block)
	}
	return After(v.op)
}

// A Builder makes ops and inserts them at a point. It returns no errors: the
// verifier reports mistakes. One goroutine may use it at a time.
type Builder struct {
	// Point is where new ops go. At the zero Point they are left detached.
	Point Point
	// Loc is the location of new ops and block arguments. While it is unknown, each op remembers the line
	// of Go that built it, for messages: see [Op.Origin].
	Loc Location
	// OnInsert, if set, is told of each op that the builder inserts, and of each
	// op nested in one that it clones. A rewriter relies on its own, so wrap that one
	// instead of replacing it.
	OnInsert func(*Op)

	ctx   *Context
	arena *arena
}

// NewBuilder returns a builder that is at no point yet.
func NewBuilder(ctx *Context) *Builder {
	var maker [1]uintptr
	runtime.Callers(2, maker[:])
	return &Builder{ctx: ctx, arena: &arena{callers: callers{maker: maker[0]}}}
}

// Context returns the builder's context.
func (b *Builder) Context() *Context { return b.ctx }

// At returns a builder like b at another point, and leaves b where it is. The
// two must be used by the same goroutine.
func (b *Builder) At(p Point) *Builder {
	moved := *b
	moved.Point = p
	return &moved
}

// StandAt makes new ops go just before op, and take its location.
func (b *Builder) StandAt(op OpLike) { b.Point, b.Loc = Before(op), op.Op().Loc() }

// Create makes and inserts an op of the given definition.
func (b *Builder) Create(def *OpDef, parts Parts, options ...Option) *Op {
	// Options make the address of parts escape, so one copy serves call after call.
	held := b.arena.spareParts
	b.arena.spareParts = nil
	if held == nil {
		held = &Parts{spareProps: new([]Attribute)}
	}
	parts.spareProps = held.spareProps
	*held = parts
	op := b.Build(b.infoOf(def), held, options...)
	b.arena.spareParts = held
	return op
}

func (b *Builder) infoOf(def *OpDef) *OpInfo {
	if last := b.arena.lastInfo; last == nil || last.def != def {
		b.arena.lastInfo = b.ctx.OpInfo(def)
	}
	return b.arena.lastInfo
}

// Build is [Builder.Create] for an op known by its record, which may be of an
// unregistered op: see [Context.OpNamed]. It may write to parts.
func (b *Builder) Build(info *OpInfo, parts *Parts, options ...Option) *Op {
	parts.info = info
	for _, option := range options {
		option.Apply(parts)
	}
	if err := info.Complete(parts); err != nil {
		parts.Results = info.placeholderResults()
	}
	op := b.arena.newOp(info, parts)
	op.loc = b.Loc
	if parts.Loc != (Location{}) {
		op.loc = parts.Loc
	} else if b.Loc == (Location{}) {
		op.loc = b.arena.callers.locate()
	}
	return b.Insert(op)
}

// Insert moves op to the builder's point and returns it.
func (b *Builder) Insert(op *Op) *Op {
	if b.Point.Block != nil {
		b.Point.Block.Insert(op, b.Point.Before)
		if b.OnInsert != nil {
			b.OnInsert(op)
		}
	}
	return op
}

// AddBlock appends a block with arguments of the given types to r. The builder
// stays where it is.
func (b *Builder) AddBlock(r *Region, args ...Type) *Block {
	block := b.arena.newBlock(b.ctx)
	block.args = b.arena.refs.take(len(args))[:0]
	for _, t := range args {
		b.arena.addArg(block, t, b.Loc)
	}
	r.Append(block)
	return block
}

// AddArg is [Block.AddArg], with the builder's memory.
func (b *Builder) AddArg(block *Block, t Type, loc Location) *Value {
	return b.arena.addArg(block, t, loc)
}

// SetPropAt is [Op.SetPropAt], but the op goes on sharing its list of properties with like ops of the builder.
func (b *Builder) SetPropAt(op *Op, i int, value Attribute) {
	var room [32]Attribute
	props := append(room[:0], op.Props()...)
	props[i] = value
	op.setProps(b.arena.props.list(op.info, props))
}

// Rewind is for gomlir's own conversions. It uses again the memory of the ops that b has made, which nothing may refer to.
func (b *Builder) Rewind(plumbing.Key) {
	b.arena.ops.rewind()
	b.arena.refs.rewind()
	b.arena.uses.rewind()
}
