package asm

import "github.com/gomlir/gomlir/mlir"

// opByFormat reads an op, works out the types that were not written, and resolves the operands.
func (p *Parser) opByFormat(f *frame, syntax *opSyntax) {
	def, format := f.op.Def(), syntax.format
	f.operands, f.results = resetFields(f.operands, len(def.Operands)+1), resetFields(f.results, len(def.Results)+1)
	p.elements(f, format.elems)
	operands, results := f.operands[:len(def.Operands)], f.results[:len(def.Results)]
	p.spreadOverFields(f, format)
	for i := range format.plan {
		p.applyRule(f, &format.plan[i])
	}
	for i := range operands {
		f.parts.Operands = p.appendResolved(f.parts.Operands, operands[i].names, operands[i].types)
		if !format.allOperands {
			f.sizes = append(f.sizes, int64(len(operands[i].names)))
		}
		if lengths := def.Operands[i].Segments; lengths != "" && p.GivenAttr(lengths) == nil {
			p.SetAttr(lengths, p.ctx.IntsAttr(mlir.I32))
		}
	}
	if format.infersResults {
		return
	}
	var room [4]int64
	sizes := room[:0]
	for i := range results {
		f.parts.Results, sizes = append(f.parts.Results, results[i].types...), append(sizes, int64(len(results[i].types)))
	}
	if syntax.resultSizes >= 0 && !format.allResultTypes {
		f.parts.Props[syntax.resultSizes] = p.ctx.IntsAttr(mlir.I32, sizes...)
	}
}

// spreadOverFields hands each field its share of what was read for all fields.
func (p *Parser) spreadOverFields(f *frame, format *format) {
	def := f.op.Def()
	all := f.operands[len(def.Operands)]
	if format.allOperands {
		p.spread(def.Operands, len(all.names), "operands", func(i, start, end int) {
			f.operands[i].names = append(f.operands[i].names, all.names[start:end]...)
		})
	}
	if format.allOperandTypes {
		total := 0
		for i := range def.Operands {
			field := &f.operands[i]
			total += len(field.names)
			if total <= len(all.types) {
				field.types = append(field.types, all.types[total-len(field.names):total]...)
			}
		}
		if total != len(all.types) {
			p.FailAt(f.loc, "there are %d operands, but %d types for them", total, len(all.types))
		}
	}
	if types := f.results[len(def.Results)].types; format.allResultTypes {
		p.spread(def.Results, len(types), "results", func(i, start, end int) {
			f.results[i].types = append(f.results[i].types, types[start:end]...)
		})
	}
}

// spread divides n things among fields. The first field of variable length gets all that are spare.
func (p *Parser) spread(fields mlir.Fields, n int, what string, give func(field, start, end int)) {
	spare, variable := n, false
	for i := range fields {
		variable = variable || fields[i].Variable()
		if !fields[i].Variable() {
			spare--
		}
	}
	if spare < 0 || spare > 0 && !variable {
		p.FailAt(p.frame.loc, "'%s' op cannot have %d %s", p.frame.op.Name(), n, what)
	}
	start := 0
	for i := range fields {
		size := 1
		if fields[i].Variable() {
			size, spare = spare, 0
		}
		give(i, start, start+size)
		start += size
	}
}

func (p *Parser) applyRule(f *frame, rule *mlir.TypeRule) {
	var from mlir.Type
	if rule.From.Kind == mlir.PropSlot {
		a := f.parts.Props[rule.From.Index]
		if a == nil {
			a = f.op.Default(rule.From.Index)
		}
		from = mlir.TypeOfAttr(a)
	} else if rule.From.Kind != mlir.NoSlot && len(f.slot(rule.From).types) > 0 {
		from = f.slot(rule.From).types[0]
	}
	to, n, fields := f.slot(rule.To), 1, f.op.Def().Results
	if rule.To.Kind == mlir.OperandSlot {
		n, fields = len(to.names), f.op.Def().Operands
	}
	var ok bool
	if to.types, ok = rule.Apply(to.types, p.ctx, from, n); ok {
		return
	}
	name := fields[rule.To.Index].Name
	if from == nil {
		p.FailAt(f.loc, "'%s' op has nothing to take the type of '%s' from", f.op.Name(), name)
	} else {
		p.FailAt(f.loc, "'%s' op cannot derive the type of '%s' from %s", f.op.Name(), name, mlir.Brief(from))
	}
}

func (f *frame) slot(s mlir.Slot) *fieldText {
	if s.Kind == mlir.OperandSlot {
		return &f.operands[s.Index]
	}
	return &f.results[s.Index]
}
