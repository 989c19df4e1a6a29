package togo

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// jump writes the current op as a branch to its first successor.
func (p *Printer) jump() { p.edge(p.op, 0, p.flow().at) }

func (p *Printer) flow() *flow {
	if p.fn.flow == nil || p.fn.flow.nodes[p.op.Block()] == nil {
		p.Failf("it is not at the end of a block that may branch")
	}
	return p.fn.flow
}

// Branch writes the current op as a branch to its first successor if a condition holds, and else to its second.
func (p *Printer) Branch(condition Expr) {
	f, branch := p.flow(), p.op
	at, first, second := f.at, 0, 1
	if f.effort(branch.Successor(1), at) < f.effort(branch.Successor(0), at) {
		first, second = 1, 0
		if at.sealed {
			condition = p.Exprf("!%s", condition)
		} else {
			condition = p.Not(condition)
		}
	}
	inner := place{next: at.next}
	if f.depth >= maxElse {
		inner.next = nil
	}
	f.depth++
	p.Linef("if %s {", condition)
	p.edge(branch, first, inner)
	if fell := f.fell; fell || at.sealed && f.nodes[branch.Successor(second)].inline && f.depth <= maxElse {
		p.Linef("} else {")
		p.edge(branch, second, place{next: at.next})
		p.Linef("}")
		f.depth--
		f.fell = f.fell || fell
		return
	}
	p.Linef("}")
	f.depth--
	p.edge(branch, second, at)
}

// effort orders the arms of a branch. The shorter goes into the if statement, and a jump is shorter than none.
func (f *flow) effort(to *mlir.Block, at place) int {
	switch n := f.nodes[to]; {
	case n == at.next:
		return 1
	case n.inline && !slices.Contains(f.open, n):
		return 1 + n.weight
	}
	return 0
}

// Switch writes the current op as a branch to the successor that follows its first by the position of the first case
// that equals flag, or else to its first. The cases are constants.
func (p *Printer) Switch(flag *mlir.Value, cases []Expr) {
	f, branch := p.flow(), p.op
	at, fell := place{next: f.at.next}, false
	f.open = append(f.open, nil)
	format := "case %s:"
	if p.Width(flag.Type()) > 64 {
		p.Linef("switch {")
		format = p.Sprintf("case %s.compare(%%s) == 0:", flag)
	} else {
		p.Linef("switch %s {", flag)
	}
	seen := map[string]bool{}
	for i, value := range cases {
		if !seen[value.Text] {
			seen[value.Text] = true
			p.Linef(format, value)
			p.edge(branch, i+1, at)
			fell = fell || f.fell
		}
	}
	p.Linef("default:")
	p.edge(branch, 0, at)
	p.Linef("}")
	f.open, f.fell = f.open[:len(f.open)-1], f.fell || fell
}

func (p *Printer) edge(branch *mlir.Op, i int, at place) {
	f := p.fn.flow
	to := f.nodes[branch.Successor(i)]
	args, ok := branch.SuccessorArgs(i)
	if !ok || len(args) != len(to.block.Args()) {
		p.Failf("it does not say what it passes to its successors")
	}
	if !to.inline || slices.Contains(f.open, to) {
		p.Assign(to.block.Args(), args)
		p.transfer(to, at)
		return
	}
	p.braced(at, func(at place) {
		if to.heads() || slices.ContainsFunc(to.block.Args(), func(v *mlir.Value) bool { return f.homes[v] != nil }) {
			p.declareArgs(to, args)
		} else {
			for k, arg := range to.block.Args() {
				p.Bind(arg, p.Parts(args[k])...)
			}
		}
		p.node(to, at)
	})
}

// transfer writes the plainest statement that leads to a block, which may be none.
func (p *Printer) transfer(to *node, at place) {
	f := p.fn.flow
	f.fell = to == at.next
	if f.fell {
		return
	}
	for i, loop := range slices.Backward(f.open) {
		if loop == nil || loop != to && loop.after != to {
			continue
		}
		statement := "break"
		if loop == to {
			statement = "continue"
		}
		if i < len(f.open)-1 {
			statement += " " + loop.loopLabel
		}
		p.Linef("%s", statement)
		return
	}
	p.Linef("goto %s", to.label)
}
