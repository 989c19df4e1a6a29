package autodiff

import "github.com/gomlir/gomlir/mlir"

// An Inliner is a [Target] that can inline calls.
type Inliner interface {
	// Inline replaces a call with its callee's body if it can, whatever hints either has, and reports whether it did.
	Inline(call mlir.Call, callee *mlir.Op) bool
}

// maxInlined bounds the calls that are inlined into one function, as each level of calls may double their number.
const maxInlined = 1 << 12

// inlineCallees inlines the calls among some ops of f, which it asks for again until none is left.
// It leaves the callees that are recursive, or have a rule.
func (p *program) inlineCallees(f *function, ops func() []*mlir.Op) {
	recursive := map[*mlir.Op]bool{}
	for before, inlined := -1, 0; before < inlined; {
		before = inlined
		for _, op := range ops() {
			call, callee := p.module.directCall(op)
			if callee == nil || inlined == maxInlined {
				continue
			}
			if _, known := recursive[callee]; !known {
				recursive[callee] = p.module.reachable(p.module.referredTo(callee)...)[callee]
			}
			name, _ := mlir.SymbolNameOf(callee)
			if !recursive[callee] && p.Calls[name] == nil && f.target.Callee(call, name) == nil && f.target.(Inliner).Inline(call, callee) {
				inlined++
			}
		}
	}
}
