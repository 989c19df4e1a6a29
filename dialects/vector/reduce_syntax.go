package vector

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

var contractProps = []string{"indexing_maps", "iterator_types", "kind"}

// Parse reads the properties, the operands, and "lhs, rhs into result".
func (*ContractOp) Parse(p *asm.Parser) {
	loc := p.Loc()
	props, ok := p.Attr().(*mlir.DictAttr)
	if !ok {
		p.FailAt(loc, "expected a dictionary with indexing_maps and iterator_types")
	}
	for _, entry := range props.Entries() {
		if names, ok := entry.Value.(*mlir.ArrayAttr); ok && entry.Name == "iterator_types" {
			entry.Value = mlir.ListAttr(p.Context(), names.Elems(), func(name mlir.Attribute) mlir.Attribute {
				if iterator, ok := IteratorDef.Lookup(mlir.StringValue(name)); ok {
					return Iterator(iterator).Attr(p.Context())
				}
				return name
			})
		}
		p.SetAttr(entry.Name, entry.Value)
	}
	operands := p.Operands()
	p.AttrDict()
	lhs := p.ColonType()
	p.Expect(",")
	rhs := p.Types()[0] // MLIR ignores any further types.
	p.Expect("into")
	result := p.Type()
	p.AddOperands(p.ResolveEach(operands, []mlir.Type{lhs, rhs, result})...)
	p.AddResults(result)
}

// Print writes what Parse reads.
func (op *ContractOp) Print(p *asm.Printer) {
	p.Text(" {indexing_maps = ")
	p.Attr(op.Op().Prop("indexing_maps"))
	p.Text(", iterator_types = [")
	for i, iterator := range op.IteratorTypes() {
		p.Comma(i)
		p.Quoted(iterator.String())
	}
	p.Text("], kind = ")
	p.Attr(op.Op().Prop("kind"))
	p.Text("} ")
	p.Values(op.Op().Operands())
	p.AttrDict(contractProps...)
	p.Text(" : ")
	p.TypesOf(op.Op().Operands()[:2])
	p.Text(" into ")
	p.Type(op.Result().Type())
}

// Parse reads the operands and the types of the first two, from which that of the result follows.
func (*OuterProductOp) Parse(p *asm.Parser) {
	operands := p.Operands()
	p.AttrDict()
	lhs := p.ColonType()
	p.Expect(",")
	rhs := p.Type()
	if !row.Accepts(lhs) {
		p.FailAt(p.OpLoc(), "'vector.outerproduct' needs a vector of rank 1 on the left, not %s", mlir.Brief(lhs))
	}
	result := outerProductOf(p.Context(), lhs, rhs)
	types := []mlir.Type{lhs, rhs}
	if len(operands) > len(types) {
		types = append(types, result)
	}
	p.AddOperands(p.ResolveEach(operands, types)...)
	p.AddResults(result)
}

// Print writes what Parse reads.
func (op *OuterProductOp) Print(p *asm.Printer) {
	p.Text(" ")
	p.Values(op.Op().Operands())
	if op.Acc() == nil && op.Kind() == KindAdd {
		p.AttrDict("kind")
	} else {
		p.AttrDict()
	}
	p.Text(" : ")
	p.TypesOf(op.Op().Operands()[:2])
}
