package asm

import "github.com/gomlir/gomlir/mlir"

// Value writes the name of v.
func (p *Printer) Value(v *mlir.Value) {
	if p.collector != nil {
		return
	}
	if member := p.groupName(v); member > 0 {
		p.Text("#")
		p.Int(int64(member - 1))
	}
}

// groupName writes the name that v shares with the results in its group, and
// returns one more than its position there, or 0 if it is alone.
func (p *Printer) groupName(v *mlir.Value) int32 {
	name, hint := p.names.name(v)
	if name == (valueName{}) && p.nameAhead(v.Region()) {
		name, hint = p.names.name(v)
	}
	if name == (valueName{}) {
		p.Text("<<unknown value>>")
		return 0
	}
	p.Buf = append(append(p.Buf, '%'), hint...)
	if name.number > 0 {
		p.Int(int64(name.number - 1))
	}
	return name.member
}

// nameAhead names a region of the op being printed, which may mention the region's arguments before it.
func (p *Printer) nameAhead(r *mlir.Region) bool {
	if r == nil || r.Parent() != p.op || p.names.unique {
		return false
	}
	p.names.nameArgs(r)
	return true
}

func (p *Printer) resultNames(op *mlir.Op) {
	results := op.Results()
	for start := 0; start < len(results); {
		p.Comma(start)
		size := 1
		if p.groupName(results[start]) > 0 {
			for ; start+size < len(results); size++ {
				if name, _ := p.names.name(results[start+size]); name.member <= 1 {
					break
				}
			}
			p.Text(":")
			p.Int(int64(size))
		}
		start += size
	}
}

// Successor writes the name of b.
func (p *Printer) Successor(b *mlir.Block) {
	if p.collector == nil && p.names.kept != nil && b != nil && p.names.kept.labels.Get(b) != "" {
		p.Text(p.names.kept.labels.Get(b))
	} else if p.collector == nil {
		p.blockName(p.names.block(b))
	}
}

func (p *Printer) blockName(number int32) {
	if number == 0 {
		p.Text("^<<unknown block>>")
		return
	}
	p.Text("^bb")
	p.Int(int64(number - 1))
}
