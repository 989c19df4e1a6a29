package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// In forward mode, a shadow is freed when its memory is. The reverse sweep frees a shadow when it comes to its allocation.
// That does not do for memory that the caller may keep, or that the caller made: if the function frees such memory,
// its shadow is freed when the derivative ends.

// findFrees works out which shadows are freed because their memory is.
func (p *program) findFrees() {
	rewired := p.rewiresCaller()
	var work []*object
	for _, o := range p.objects {
		// The caller has no other way to a shadow whose address the function overwrites.
		lost := o.origin == duplicated && o.argument == nil && rewired
		if lost || o.isHeap() && (o.handedOut || p.Mode == Forward) {
			work = append(work, o)
		}
	}
	frees := map[*object][]*facts{}
	for n := range p.accesses() {
		if rule, ok := n.rule.(Free); ok && (rule.Shadow != nil || p.Mode == Forward) {
			freed := p.of(n.op.Operand(rule.Ref))
			for _, r := range freed.refs {
				frees[r.object] = append(frees[r.object], freed)
			}
		}
	}
	done := map[*facts]bool{}
	for ; len(work) > 0; work = work[1:] {
		o := work[0]
		o.freedAlike = o.shadowed && !o.aside && (p.Mode == Forward || !p.KeepAllocations)
		for _, freed := range frees[o] {
			if o.freedAlike && !done[freed] {
				done[freed] = true
				for _, r := range freed.refs {
					if r.isHeap() && !r.freedAlike {
						work = append(work, r.object)
					}
				}
			}
		}
	}
}

// rewiresCaller reports whether the function may overwrite a pointer in the caller's memory.
func (p *program) rewiresCaller() bool {
	for n := range p.accesses() {
		var written []ref
		switch rule := n.rule.(type) {
		case Store:
			if v := n.op.Operand(rule.Value); KindOf(v.Type()) != Real {
				written = p.refs(n.op, rule.Ref)
			}
		case Copy:
			written = p.refs(n.op, rule.To)
		}
		if slices.ContainsFunc(written, func(r ref) bool { return r.origin == duplicated && p.mixAt([]ref{r}, writtenBytes(n)).Addresses }) {
			return true
		}
	}
	return false
}

// writtenBytes returns the length of a store or a copy, or 0 if it is not known.
func writtenBytes(n *node) int64 {
	if rule, ok := n.rule.(Copy); ok {
		return rule.Length
	}
	rule := n.rule.(Store)
	if bytes, ok := rule.Memory.(Bytes); ok {
		return bytes.Layout(n.op.Operand(rule.Value).Type()).Size
	}
	return 0
}

func (s *Sweep) free(op *mlir.Op, rule Free) {
	freed := op.Operand(rule.Ref)
	refs := s.p.of(freed).refs
	if !slices.ContainsFunc(refs, func(r ref) bool { return r.freedAlike }) {
		return
	}
	var spared []*mlir.Value
	if s.MayBeConstant(freed) {
		spared = append(spared, freed)
	}
	for _, r := range refs {
		if arg := r.argument; arg != nil && r.shadowed && !r.aside {
			spared = append(spared, s.perRun(runKey{value: arg}, func() *mlir.Value { return s.p.root().sweep.Shadow(arg) }, nil))
		}
	}
	switch {
	case rule.Shadow != nil:
		rule.Shadow(s, op, s.Shadow(freed), spared)
	case s.p.Mode == Forward && len(spared) == 0:
		shadow := s.Shadow(freed)
		s.Clone(op, nil).SetOperand(rule.Ref, shadow)
	}
}
