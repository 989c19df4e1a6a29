package asm

import "github.com/gomlir/gomlir/mlir"

func (c *collector) op(op *mlir.Op) {
	c.p.options.poller.Poll()
	locations := c.p.options.Locations
	if locations && (op.Prev() == nil || op.Prev().Loc() != op.Loc()) {
		c.deferred = true
		c.visitLoc(op.Loc())
		c.deferred = false
	}
	if !c.addsNothing(op) || locations && len(op.Regions()) > 0 {
		length := len(c.p.Buf)
		c.p.opBody(op)
		c.p.Buf = c.p.Buf[:length]
		return
	}
	for _, r := range op.Regions() {
		c.region(r, 0)
	}
}

// addsNothing reports whether all that the op itself prints is plain or has been found.
func (c *collector) addsNothing(op *mlir.Op) bool {
	for _, a := range op.Props() {
		if a != nil && !mlir.IsPlain(a) && !c.foundAtTop(op, a) {
			return false
		}
	}
	for _, r := range op.Regions() {
		if !havePlainTypes(r.Args()) {
			return false
		}
	}
	return (op.Attrs() == nil || mlir.IsPlain(op.Attrs())) && havePlainTypes(op.Operands()) && havePlainTypes(op.Results())
}

// foundAtTop is false for an op with regions, as only its printer knows in which order they come.
func (c *collector) foundAtTop(op *mlir.Op, a mlir.Attribute) bool {
	if len(op.Regions()) > 0 {
		return false
	}
	if c.scout != nil {
		return c.scout.has(a)
	}
	e := c.find(a)
	return e != nil && !e.deferred
}

func havePlainTypes(values []*mlir.Value) bool {
	for _, v := range values {
		if !mlir.IsPlain(v.Type()) {
			return false
		}
	}
	return true
}

func (c *collector) region(r *mlir.Region, style RegionStyle) {
	for b := r.Entry(); b != nil; b = b.Next() {
		if b != r.Entry() || style&HideArgs == 0 {
			for _, arg := range b.Args() {
				if t := arg.Type(); !mlir.IsPlain(t) {
					c.visit(t)
				}
				c.p.argLoc(arg)
			}
		}
		end := hiddenOp(b, style)
		if r.Parent() == c.root {
			c.rootOps(b.First(), end)
		} else {
			c.ops(b.First(), end)
		}
	}
}

func (c *collector) ops(first, end *mlir.Op) {
	for op := first; op != end; op = op.Next() {
		c.op(op)
	}
}

func (c *collector) genericOp(op *mlir.Op) {
	for _, r := range op.Regions() {
		c.region(r, 0)
	}
	c.p.TypesOf(op.Operands())
	c.p.TypesOf(op.Results())
	c.p.sortedDict("", append(op.AppendProps(nil), op.Attrs().Entries()...))
}
