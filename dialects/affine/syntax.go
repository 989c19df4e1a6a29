package affine

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

func attachSyntax(r *mlir.Registry) {
	for _, def := range []*mlir.OpDef{ApplyDef, MinDef, MaxDef} {
		mlir.Attach(r, def, asm.OpSyntax{Parse: parseComputation, Print: printComputation})
	}
	for _, def := range []*mlir.OpDef{LoadDef, StoreDef, VectorLoadDef, VectorStoreDef} {
		mlir.Attach(r, def, asm.OpSyntax{Parse: parseAccess, Print: printAccess})
	}
}

// parseInputs reads "(%i, %j)[%n]", which must be so many dimensions and symbols.
func parseInputs(p *asm.Parser, dims, symbols int) []*mlir.Value {
	loc, operands := p.Loc(), p.OperandsIn("(", ")")
	gotDims := len(operands)
	if p.At("[") {
		operands = append(operands, p.OperandsIn("[", "]")...)
	}
	if gotDims != dims || len(operands) != dims+symbols {
		p.FailAt(loc, "expected %d dimensions and %d symbols, not %d and %d", dims, symbols, gotDims, len(operands)-gotDims)
	}
	return p.ResolveAll(operands, mlir.Index)
}

func (a Applied) printInputs(p *asm.Printer) {
	p.Text("(")
	p.Values(a.dims())
	p.Text(")")
	if a.Map.Symbols > 0 {
		p.Text("[")
		p.Values(a.symbols())
		p.Text("]")
	}
}

// parseApplied reads a map and its operands.
func parseApplied(p *asm.Parser) Applied {
	loc := p.Loc()
	m, ok := p.Attr().(*mlir.AffineMapAttr)
	if !ok {
		p.FailAt(loc, "expected an affine map")
	}
	return applied(m, parseInputs(p, m.Map().Dims, m.Map().Symbols))
}

// give makes a the attribute of that name of the op being read, and its next operands.
func (a Applied) give(p *asm.Parser, name string) {
	p.SetAttr(name, p.Context().AffineMapAttr(a.Map))
	p.AddOperands(a.Operands...)
}

func parseComputation(p *asm.Parser) {
	parseApplied(p).give(p, mapProp.Name)
	p.AttrDict()
}

func printComputation(p *asm.Printer, op *mlir.Op) {
	p.Text(" ")
	p.Attr(op.PropAt(0))
	mapOf(op).printInputs(p)
	p.AttrDict(mapProp.Name)
}

// resolve returns expressions that were read with the values that they mention.
func resolve(p *asm.Parser, exprs []affinemap.Expr, names *asm.AffineOperands) Applied {
	return Applied{
		affinemap.Map{Dims: len(names.Dims), Symbols: len(names.Symbols), Results: exprs},
		p.ResolveAll(slices.Concat(names.Dims, names.Symbols), mlir.Index),
	}
}

func (a Applied) printExprs(p *asm.Printer, open, closing string) {
	p.Text(open)
	for i, e := range a.Map.Results {
		p.Comma(i)
		p.AffineExpr(e, a.dims(), a.symbols())
	}
	p.Text(closing)
}

// A placeText is "%m[%i + 1]", before the type of the memref is known.
type placeText struct {
	memref  asm.Operand
	indices Applied
}

func parsePlace(p *asm.Parser) placeText {
	var names asm.AffineOperands
	var exprs []affinemap.Expr
	memref := p.Operand()
	p.List("[", "]", func() { exprs = append(exprs, p.AffineExpr(&names)) })
	return placeText{memref, resolve(p, exprs, &names)}
}

// give adds the place to the op being read, with its map under the given name.
func (t placeText) give(p *asm.Parser, memref mlir.Type, name string) {
	p.AddOperands(p.Resolve(t.memref, memref))
	t.indices.give(p, name)
}

func parseTypeAfter(p *asm.Parser, token string) mlir.Type {
	p.Expect(token)
	return shapeop.ParseMemRefType(p)
}

func (place Place) print(p *asm.Printer, before string) {
	p.Text(before)
	p.Value(place.Memref)
	place.Indices.printExprs(p, "[", "]")
}

func parseAccess(p *asm.Parser) {
	def := p.OpInfo().Def()
	var stored asm.Operand
	if len(def.Results) == 0 {
		stored = p.Operand()
		p.Expect(",")
	}
	place := parsePlace(p)
	p.AttrDict()
	memref := parseTypeAfter(p, ":")
	t := mlir.ElemType(memref)
	if def == VectorLoadDef || def == VectorStoreDef {
		p.Expect(",")
		t = p.Type()
	}
	if len(def.Results) == 0 {
		p.AddOperands(p.Resolve(stored, t))
	} else {
		p.AddResults(t)
	}
	place.give(p, memref, mapProp.Name)
}

func printAccess(p *asm.Printer, op *mlir.Op) {
	value, before := mlir.First(op.Results()), " "
	if value == nil {
		value, before = op.Operand(0), ", "
		p.Text(" ")
		p.Value(value)
	}
	place := op.View().(Access).Place()
	place.print(p, before)
	p.AttrDict(mapProp.Name)
	shapeop.PrintTypes(p, place.Memref)
	if op.Def() == VectorLoadDef || op.Def() == VectorStoreDef {
		p.Text(", ")
		p.Type(value.Type())
	}
}

// Parse reads the op's syntax.
func (*PrefetchOp) Parse(p *asm.Parser) {
	place := parsePlace(p)
	shapeop.ParseHints(p)
	p.AttrDict()
	place.give(p, parseTypeAfter(p, ":"), mapProp.Name)
}

// Print writes the op's syntax.
func (op *PrefetchOp) Print(p *asm.Printer) {
	op.Place().print(p, " ")
	shapeop.PrintHints(p, mapProp.Name)
	shapeop.PrintTypes(p, op.Memref())
}

// Parse reads the op's syntax.
func (*DMAStartOp) Parse(p *asm.Parser) {
	var places [3]placeText
	for i := range places {
		places[i] = parsePlace(p)
		p.Expect(",")
	}
	var counts []*mlir.Value
	for more := true; more && p.AtOperand(); more = p.Accept(",") {
		counts = append(counts, p.Resolve(p.Operand(), mlir.Index))
	}
	p.AttrDict()
	places[0].give(p, parseTypeAfter(p, ":"), fromMap)
	places[1].give(p, parseTypeAfter(p, ","), toMap)
	places[2].give(p, parseTypeAfter(p, ","), tagMap)
	p.AddOperands(counts...)
}

// Print writes the op's syntax.
func (op *DMAStartOp) Print(p *asm.Printer) {
	t := op.Transfer()
	t.From.print(p, " ")
	t.To.print(p, ", ")
	t.Tag.print(p, ", ")
	shapeop.PrintMore(p, t.Count, t.Stride, t.PerStride)
	p.AttrDict(fromMap, toMap, tagMap)
	shapeop.PrintTypes(p, t.From.Memref, t.To.Memref, t.Tag.Memref)
}

// Parse reads the op's syntax.
func (*DMAWaitOp) Parse(p *asm.Parser) {
	tag := parsePlace(p)
	p.Expect(",")
	count := p.Resolve(p.Operand(), mlir.Index)
	p.AttrDict()
	tag.give(p, parseTypeAfter(p, ":"), tagMap)
	p.AddOperands(count)
}

// Print writes the op's syntax.
func (op *DMAWaitOp) Print(p *asm.Printer) {
	op.TagPlace().print(p, " ")
	shapeop.PrintMore(p, op.Count())
	p.AttrDict(tagMap)
	shapeop.PrintTypes(p, op.Tag())
}

// Parse reads the op's syntax.
func (*LinearizeIndexOp) Parse(p *asm.Parser) {
	p.SetAttr("disjoint", mlir.UnitIf(p.Accept("disjoint")))
	p.AddOperands(p.ResolveAll(p.OperandsIn("[", "]"), mlir.Index)...)
	p.Expect("by")
	bases, static := p.MixedList("(", ")")
	p.AddOperands(p.ResolveAll(bases, mlir.Index)...)
	p.SetAttr(staticBasis.Name, p.Context().IntsAttr(mlir.I64, static...))
	p.AttrDict()
	p.AddResults(p.ColonType())
}

// Print writes the op's syntax.
func (op *LinearizeIndexOp) Print(p *asm.Printer) {
	if op.Disjoint() {
		p.Text(" disjoint")
	}
	p.Text(" [")
	p.Values(op.MultiIndex())
	p.MixedList("] by (", ")", op.DynamicBasis(), op.StaticBasis())
	p.AttrDict(staticBasis.Name, "disjoint")
	shapeop.PrintTypes(p, op.LinearIndex())
}
