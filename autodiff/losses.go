package autodiff

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff/internal/bitflow"
	"github.com/gomlir/gomlir/mlir"
)

// Bits that depend on the digits of an active float, but have no derivative, are tainted. That is harmless in
// a comparison, an address or a hash. It is an error once they become part of a float that matters.

// A mask is a set of the bits of a value.
type mask = *big.Int

type taint struct {
	bits mask
	// at is the op where the derivative is left behind.
	at *node
	// doubtful says that the bits may never have been a float's. Then only a cast to a float shows that they were.
	doubtful bool
}

// A stain is tainted memory.
type stain struct {
	taint
	place Place
	size  int64
	// integer says that the source program calls it one.
	integer bool
}

func allBits(v *mlir.Value) mask {
	width := bitflow.Width(v.Type())
	if width == 0 {
		width = bitflow.MaxWidth
	}
	ones := new(big.Int).Lsh(big.NewInt(1), uint(width))
	return ones.Sub(ones, big.NewInt(1))
}

type losses struct {
	*cargo
	stains map[*object]*stain
	// edges has those of each op.
	edges map[*node][]edge
	// recorded stands for text and files among the stains.
	recorded *object
}

// findLosses reports each place where a derivative that matters is left behind in an integer.
func (c *cargo) findLosses() {
	l := losses{c, map[*object]*stain{}, map[*node][]edge{}, &object{}}
	for _, step := range c.steps {
		l.edges[step.node] = step.edges
	}
	c.settle(func() {
		for n := range c.everyNode() {
			if n.in.returnsFrom(n.op) {
				l.visit(n)
			}
		}
	})
	for n := range c.everyNode() {
		l.checkSums(n)
	}
}

func (l losses) report(t *taint) {
	switch n := t.at; n.rule.(type) {
	case Load:
		l.failAt(n, "%s reads bits that become an active float, in a way that has no derivative: "+
			"load a float, and use float arithmetic", describe(n.op))
	case Inactive:
		l.refuseRecall(n)
	case Store:
		l.failAt(n, "%s writes the bits of an active float where its derivative cannot follow: store a float", describe(n.op))
	default:
		if mlir.Is[mlir.Call](n.op) {
			l.failAt(n, "%s passes an active float in an integer, which no rule can follow: "+
				"supply the callee's body, or pass floats", describe(n.op))
		} else {
			l.failAt(n, "%s works on the bits of an active float, and so has no derivative: use float arithmetic", describe(n.op))
		}
	}
}

func (l losses) addTaint(v *mlir.Value, t taint) {
	h := l.holder(v)
	if t.bits.Sign() == 0 {
		return
	}
	if old := h.taint; old != nil {
		t.bits = new(big.Int).Or(t.bits, old.bits)
		if t.doubtful || !old.doubtful {
			t.at, t.doubtful = old.at, old.doubtful
		}
		if t.doubtful == old.doubtful && t.bits.Cmp(old.bits) == 0 {
			return
		}
	}
	h.taint, l.changed = &t, true
}

// leftBehind returns the taint of what an op that is not followed makes of v, or nil.
func (l losses) leftBehind(n *node, v *mlir.Value) *taint {
	h := l.holder(v)
	if h.floats != nil && l.of(v).varied && (h.taint == nil || h.taint.doubtful) {
		return &taint{at: n, doubtful: !h.sure}
	}
	return h.taint
}

func (l losses) visit(n *node) {
	if opcode.Of(n.op).Code == opcode.PtrToInt {
		if pun := l.puns[l.of(n.op.Operand(0))]; pun != nil && pun.varied {
			l.spoil(n.op.Result(0), &taint{at: n, doubtful: true})
		}
	}
	if l.isTraced(n) {
		if v := n.op.Result(0); l.isExit(v) {
			l.visitExit(n, v)
		}
		return
	}
	switch rule := n.rule.(type) {
	case Load:
		l.visitLoad(n)
	case Store:
		l.visitStore(n, rule)
	case Copy:
		l.visitCopy(n)
	case Scalar:
		if len(rule) == 0 {
			l.visitOpaque(n)
		}
	case Linear, Control:
		l.visitFlows(n)
	case Inactive:
		l.visitText(n, rule)
	case nil, Custom:
		if rule == nil && (n.callee != nil || hasPlainRegions(n.op) || onlyBranches(n.op) || isExtremum(n.op)) {
			l.visitFlows(n)
		} else {
			l.visitOpaque(n)
		}
	}
}

func (l losses) visitExit(n *node, v *mlir.Value) {
	arrive := func(t taint) {
		if l.isBits(v) {
			l.addTaint(v, t)
		} else if l.of(v).useful && slices.ContainsFunc(bitflow.FloatsOf(v.Type()), func(f bitflow.Float) bool { return f.IsHit(t.bits) }) {
			l.report(&t)
		}
	}
	l.linksOf(l.holder(v), func(root *mlir.Value, bits mask) {
		if _, sure := l.floatsIn(root); l.of(root).varied {
			arrive(taint{bits, l.lastBitOp(n), !sure})
		}
	})
	for _, root := range l.tracer.Roots(v) {
		if t := l.holder(root).taint; t != nil {
			arrive(taint{l.tracer.Reach(v, root, t.bits), t.at, t.doubtful})
		}
	}
}

// lastBitOp returns the op of an expression that a message should point at, which is no mere cast.
func (l losses) lastBitOp(n *node) *node {
	for opcode.Of(n.op).Code == opcode.Bitcast && l.tracer.Traces(n.op.Operand(0)) {
		n = l.nodes[n.op.Operand(0).Op()]
	}
	return n
}

// visitFlows serves the ops that pass values on.
func (l losses) visitFlows(n *node) {
	if l.converts(n.op) {
		l.visitConversion(n, l.holder(n.op.Operand(0)).taint)
		return
	}
	for _, f := range n.flows {
		from, to := l.holders[f.from], l.holders[f.to]
		if from == nil || to == nil || from.taint == nil && from.floats == nil {
			continue
		}
		i := slices.IndexFunc(l.edges[n], func(e edge) bool { return e.from == from && e.to == to })
		offset, size, isPart := l.partOf(n)
		switch t := from.taint; {
		case isPart && len(n.op.Operands()) == 1 && !l.mayCarry(to.value) && bitflow.Width(to.value.Type()) > 0:
			continue
		case t == nil:
		case isPart && len(n.op.Operands()) == 1:
			part := new(big.Int).Rsh(t.bits, uint(offset))
			l.addTaint(to.value, taint{part.And(part, allBits(to.value)), t.at, t.doubtful})
		case isPart && from.value != n.op.Operand(0) && offset+size <= bitflow.MaxWidth:
			l.addTaint(to.value, taint{new(big.Int).Lsh(t.bits, uint(offset)), t.at, t.doubtful})
		case from.value.Type() == to.value.Type() && (i < 0 || !l.edges[n][i].anyLane):
			l.addTaint(to.value, *t)
		case KindOf(from.value.Type()) != Pointer || KindOf(to.value.Type()) != Pointer:
			l.spoil(to.value, t)
		}
		torn := i < 0 || slices.ContainsFunc(from.floats, func(f bitflow.Float) bool {
			_, whole := l.edges[n][i].forward(f)
			return !whole
		})
		if torn && from.floats != nil && l.of(from.value).varied && (!isPart || len(n.op.Operands()) != 1) {
			l.spoil(to.value, &taint{at: n, doubtful: !from.sure})
		}
	}
}

// spoil taints all of v, or reports the taint if v is a float that matters.
func (l losses) spoil(v *mlir.Value, t *taint) {
	switch {
	case t == nil || bitflow.Width(v.Type()) > 0 && mlir.BitWidth(mlir.ElemType(v.Type())) == 1:
	case KindOf(v.Type())&Real == 0 || l.isBits(v) || bitflow.Width(v.Type()) == 0:
		l.addTaint(v, taint{allBits(v), t.at, t.doubtful})
	case l.of(v).useful:
		l.report(t)
	}
}

func (l losses) visitConversion(n *node, t *taint) {
	if t != nil && !t.doubtful {
		l.spoil(n.op.Result(0), t)
	}
}

// visitOpaque serves the ops that have no rule for bits.
func (l losses) visitOpaque(n *node) {
	op, code := n.op, opcode.Of(n.op).Code
	var worst *taint
	for _, v := range n.operands {
		if t := l.leftBehind(n, v); t != nil && KindOf(v.Type()) != Pointer && (worst == nil || worst.doubtful) {
			worst = t
		}
	}
	if worst == nil || worst.doubtful {
		worst = cmp.Or(l.stainSeenBy(n), worst)
	}
	switch {
	case code == opcode.Ctlz: // it finds an exponent
		return
	case code == opcode.SIToFP || code == opcode.UIToFP:
		l.visitConversion(n, worst)
		return
	case worst != nil && !worst.doubtful && !mlir.IsEffectFree(op) && l.mayWrite(n):
		for _, o := range l.reach(n.operands) {
			if o.useful {
				l.report(worst)
			}
			l.addStain(o, stain{taint: *worst, place: anywhere, size: 1})
		}
	}
	for _, v := range op.Results() {
		if KindOf(v.Type()) != 0 {
			if worst != nil && !worst.doubtful && KindOf(v.Type()) != Pointer {
				l.spoil(v, worst)
			}
			continue
		}
		l.spoil(v, worst)
		if code == opcode.ICmp || code == opcode.FCmp || !l.takesActiveFloats(n) {
			continue
		}
		// A whole number has no derivative, unless it is the bits of a float after all.
		l.spoil(v, &taint{at: n, doubtful: true})
	}
}

// stainSeenBy returns a sure taint in the memory that an op without a rule for bits may read, or nil.
func (l losses) stainSeenBy(n *node) *taint {
	if custom, _ := n.rule.(Custom); len(l.stains) == 0 || !n.touchesMemory || custom.Arrays != nil {
		return nil
	}
	for _, o := range l.reach(n.operands) {
		if s := l.stains[o]; s != nil && !s.doubtful {
			return &s.taint
		}
	}
	return nil
}

func (l losses) takesActiveFloats(n *node) bool {
	return slices.ContainsFunc(n.operands, func(v *mlir.Value) bool { return KindOf(v.Type())&Real != 0 && l.of(v).varied }) ||
		n.touchesMemory && slices.ContainsFunc(l.reach(n.operands), func(o *object) bool { return o.varied })
}

// memoryOf returns the memory that a load or a store touches, and how many bytes of it. Typed memory is all one place.
func (l losses) memoryOf(n *node) (refs []ref, v *mlir.Value, size int64) {
	bytes, refs, v := l.access(n)
	if bytes != nil {
		return refs, v, bytes.Layout(v.Type()).Size
	}
	refs = slices.Clone(refs)
	for i := range refs {
		refs[i].at = anywhere
	}
	return refs, v, 1
}

func (l losses) visitLoad(n *node) {
	refs, v, size := l.memoryOf(n)
	if KindOf(v.Type())&Real != 0 && !l.isBits(v) {
		return
	}
	for _, r := range refs {
		if s := l.stains[r.object]; s != nil && s.place.overlaps(s.size, r.at, size) {
			l.spoil(v, &s.taint)
		}
	}
	_, declared := l.declaredKind(n)
	// Nothing says what these bytes of the caller's are, or they are taken for an integer that lies among floats.
	// In typed memory, an op that is not understood may have written them.
	bytes, _, _ := l.access(n)
	if !declared && l.holder(v).floats == nil && KindOf(v.Type()) == 0 && slices.ContainsFunc(refs, func(r ref) bool { return r.varied }) &&
		(bytes == nil || slices.ContainsFunc(refs, isCallers) || l.visibleAt(n) != nil) {
		l.spoil(v, &taint{at: n, doubtful: true})
	}
}

func (l losses) visitStore(n *node, rule Store) {
	refs, v, size := l.memoryOf(n)
	h, t := l.holder(v), l.holder(v).taint
	if t == nil && !l.isBits(v) {
		return
	}
	kind, declared := l.declaredKind(n)
	var seen []sighting
	if l.isBits(v) {
		seen = l.visibleAt(n)
	}
	swapped := slices.ContainsFunc(h.floats, func(f bitflow.Float) bool { return f.Swapped })
	partial := slices.ContainsFunc(h.floats, func(f bitflow.Float) bool { return !l.tracer.IsWhole(f, v.Type()) })
	outside := !declared && slices.ContainsFunc(refs, isCallers)
	useful := slices.ContainsFunc(refs, func(r ref) bool { return r.useful })
	switch {
	case l.moved[n] == nil || partial && seen == nil && !l.isBlindCopy(v):
		t = l.leftBehind(n, v)
	case swapped && l.of(v).varied && useful && (outside || slices.ContainsFunc(seen, func(s sighting) bool { return !s.punned })):
		l.report(&taint{at: n})
	}
	if rule.Adds && t == nil && len(refs) == 1 && refs[0].varied && slices.ContainsFunc(seen, sighting.isSure) {
		t = &taint{at: n}
	}
	if t == nil {
		return
	}
	bits := t.bits
	if bits == nil {
		bits = allBits(v)
	}
	inFloat := slices.ContainsFunc(seen, func(s sighting) bool { return (!t.doubtful || s.isSure()) && !s.punned && s.IsHit(bits) })
	code := opcode.Of(v).Code
	// Doubtful bits are a float's if they are called one, are only rearranged, or go from a call straight into a float.
	evident := kind == Real || code == opcode.Shuffle || code == opcode.BSwap || inFloat && v.Op() == t.at.op && mlir.Is[mlir.Call](v)
	if useful && (inFloat || outside) && (!t.doubtful || evident) {
		l.report(t)
	}
	for _, r := range refs {
		// A word that is taken apart may be put together again. Where no float is stored as one, none can be mistaken for these bits.
		if !t.doubtful || size == 1 && code == opcode.Trunc || r.hasOnlyIntegers() {
			l.addStain(r.object, stain{*t, r.at, size, declared})
		}
	}
	for _, old := range n.op.Results() {
		l.spoil(old, t)
	}
}

// hasOnlyIntegers reports whether the program makes some memory itself, and uses no part of it as a float or a pointer.
func (o *object) hasOnlyIntegers() bool {
	return o.origin <= global && !slices.ContainsFunc(o.types, func(t typeFact) bool { return t.typ != nil && !t.punned })
}

func (l losses) addStain(o *object, s stain) {
	old := l.stains[o]
	if old == nil {
		l.stains[o], l.changed = &s, true
	} else if joined := old.place.join(s.place); joined != old.place || s.size > old.size || old.integer && !s.integer {
		old.place, old.size, old.integer, l.changed = joined, max(old.size, s.size), old.integer && s.integer, true
	}
	if old != nil && old.doubtful && !s.doubtful {
		old.taint, l.changed = s.taint, true
	}
}

func (l losses) visitCopy(n *node) {
	rule := n.rule.(Copy)
	if rule.From < 0 {
		return
	}
	for _, from := range l.refs(n.op, rule.From) {
		s := l.stains[from.object]
		if s == nil || rule.Length > 0 && !s.place.overlaps(s.size, from.at, rule.Length) {
			continue
		}
		for _, to := range l.refs(n.op, rule.To) {
			moved := *s
			moved.place = to.at.Plus(s.place.from(from.at))
			l.addStain(to.object, moved)
			if isCallers(to) && rule.Untyped && !s.integer && !s.doubtful {
				l.report(&s.taint)
			}
		}
	}
}

// checkSums refuses an adjoint that has no type to be summed in. That of a load is checked with the load.
func (l losses) checkSums(n *node) {
	for _, f := range n.flows {
		if h := l.holders[f.to]; h != nil && f.moves&Real != 0 && h.sure && !holdsWords(h.value.Type()) &&
			l.hasAdjoint(h.value) && f.to.carries != nil && KindOf(f.to.carries) == 0 {
			l.failAt(n, "%s passes on only a part of an active float, or floats of several types, which reverse mode does not support",
				describe(n.op))
		}
	}
}
