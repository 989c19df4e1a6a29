package rewrite

import "github.com/gomlir/gomlir/mlir"

// Constants keeps one op for each constant, at the start of the outermost region
// that it may stand in. The zero value knows no constants.
type Constants struct {
	ops  map[constantKey]*mlir.Op
	kept mlir.Table[*mlir.Op, bool]
}

type constantKey struct {
	region  *mlir.Region
	dialect *mlir.DialectInfo
	value   mlir.Attribute
	typ     mlir.Type
}

// Unique replaces a constant op with an equal one that c has seen, or else hoists
// it and remembers it. It returns the op that remains, and leaves other ops alone.
func (c *Constants) Unique(r *Rewriter, op *mlir.Op) *mlir.Op {
	if !op.Has(mlir.ConstantLike) || len(op.Results()) != 1 || c.kept.Get(op) {
		return op
	}
	// As it is written: MLIR keeps apart two constants that differ only in the type of their attribute.
	value, ok := mlir.Fold(op, nil).(mlir.Attribute)
	if !ok {
		return op
	}
	key := constantKey{constantsRegion(op.Block()), op.Info().Dialect(), value, op.Result(0).Type()}
	if known := c.ops[key]; known != nil && !known.Erased() {
		r.Replace(op, known.Result(0))
		known.SetLoc(mlir.Location{})
		return known
	}
	if entry := key.region.Entry(); op.Block() != entry || op.Prev() != nil && !c.kept.Get(op.Prev()) {
		r.stepOver(op)
		entry.Insert(op, entry.First())
		op.SetLoc(mlir.Location{})
		// Not touched: the op must keep its turn on the worklist.
		r.edits++
		if r.Listening() {
			r.tell(Event{Kind: Moved, Op: op})
		}
	}
	c.keep(key, op)
	return op
}

// Get returns a constant that is usable in block b, which the dialect of the given
// kind of op builds if c has none. It returns nil if that dialect cannot.
func (c *Constants) Get(r *Rewriter, b *mlir.Block, by *mlir.OpInfo, value mlir.Attribute, t mlir.Type) *mlir.Value {
	key := constantKey{constantsRegion(b), by.Dialect(), value, t}
	if known := c.ops[key]; known != nil && !known.Erased() {
		known.SetLoc(mlir.Location{})
		return known.Result(0)
	}
	at := r.At(mlir.AtStart(key.region.Entry()))
	at.Loc = mlir.Location{}
	v := at.Materialize(by, value, t)
	if v == nil {
		return nil
	}
	own := key
	own.dialect = v.Op().Info().Dialect()
	if known := c.ops[own]; known != nil && !known.Erased() {
		r.Erase(v)
		v = known.Result(0)
	}
	c.keep(own, v.Op())
	c.keep(key, v.Op())
	return v
}

func (c *Constants) forget() {
	const mostKept = 64 // Clearing a map takes as long as it once was large.
	if len(c.ops) > mostKept {
		c.ops = nil
	}
	clear(c.ops)
	c.kept.Clear()
}

func (c *Constants) keep(key constantKey, op *mlir.Op) {
	if c.ops == nil {
		c.ops = map[constantKey]*mlir.Op{}
	}
	c.ops[key] = op
	c.kept.Set(op, true)
}

func constantsRegion(b *mlir.Block) *mlir.Region {
	for {
		parent := b.Parent()
		if parent == nil || parent.ParentRegion() == nil || parent.MightHave(mlir.IsolatedFromAbove) {
			return b.Region()
		}
		b = parent.Block()
	}
}
