package coretogo

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/togo"
)

// Vector prints the vector dialect. Each lane is a variable, so that an op which only moves lanes costs nothing.
var Vector mlir.Plugin = &mlir.Extension{Dialect: vector.Dialect, Attach: func(r *mlir.Registry) {
	togo.Define(r, rearrange, vector.BroadcastDef, vector.ShapeCastDef, vector.FromElementsDef, vector.TransposeDef, vector.ShuffleDef,
		vector.ExtractStridedSliceDef, vector.InsertStridedSliceDef, vector.InterleaveDef, vector.DeinterleaveDef)
	togo.Define(r, extract)
	togo.Define(r, insert)
	togo.Define(r, toElements)
	togo.Define(r, step)
	togo.Define(r, bitcast)
	togo.Define(r, fma)
	togo.Define(r, createMask, vector.CreateMaskDef, vector.ConstantMaskDef)
	togo.Define(r, masked)
	togo.Define(r, printValue)
	defineReductions(r)
	defineAccesses(r)
}}

// shapeOf returns the shape of a vector that Go can hold, and nil for a scalar.
func shapeOf(p *togo.Printer, v *mlir.Value) []int64 {
	p.Type(v.Type())
	if t, ok := v.Type().(*mlir.VectorType); ok {
		return t.Shape()
	}
	return nil
}

func rearrange(p *togo.Printer, op vector.Rearrangement) {
	operands := lists.Map(op.Op().Operands(), func(v *mlir.Value) []togo.Expr { return p.Parts(v) })
	for i, result := range op.Op().Results() {
		lanes := p.Zero(result.Type())
		for lane, origin := range op.Origins(i) {
			if origin.Operand != vector.PoisonIndex {
				lanes[lane] = operands[origin.Operand][origin.Element]
			}
		}
		p.Bind(result, lanes...)
	}
}

// firstLane returns the number of the first lane at a position.
func firstLane(p *togo.Printer, whole *mlir.Value, static []int64, dynamic []*mlir.Value) togo.Expr {
	first, strides := p.Index(0), rowmajor.Strides(shapeOf(p, whole))
	for i, index := range numbers(p, shaped.Join(static, dynamic)) {
		first = p.Plus(first, p.Times(index, p.Index(strides[i])))
	}
	return first
}

func extract(p *togo.Printer, op *vector.ExtractOp) {
	first := firstLane(p, op.Source(), op.StaticPosition(), op.DynamicPosition())
	source, lanes := p.Parts(op.Source()), p.Zero(op.Result().Type())
	// Lane i can only be one of those that are i after a multiple of the result's length.
	row := p.Apply(opcode.UDiv, mlir.Index, first, p.Index(int64(len(lanes))))
	for i := range lanes {
		var candidates []togo.Expr
		for k := i; k < len(source); k += len(lanes) {
			candidates = append(candidates, source[k])
		}
		lanes[i] = p.Lane(shaped.ElemOf(op.Source()), candidates, row)
	}
	p.Bind(op.Result(), lanes...)
}

func insert(p *togo.Printer, op *vector.InsertOp) {
	first, part, lanes := firstLane(p, op.Dest(), op.StaticPosition(), op.DynamicPosition()), p.Parts(op.ValueToStore()), p.Parts(op.Dest())
	for start := 0; start+len(part) <= len(lanes); start += len(part) {
		copy(lanes[start:], p.Choose(p.Compare(opcode.Equal, mlir.Index, first, p.Index(int64(start))), part, lanes[start:][:len(part)]))
	}
	p.Bind(op.Result(), lanes...)
}

func toElements(p *togo.Printer, op *vector.ToElementsOp) {
	for i, lane := range p.Parts(op.Source()) {
		p.Bind(op.Elements()[i], lane)
	}
}

func step(p *togo.Printer, op *vector.StepOp) {
	lanes := p.Zero(op.Result().Type())
	for i := range lanes {
		lanes[i] = p.Int(shaped.ElemOf(op.Result()), int64(i))
	}
	p.Bind(op.Result(), lanes...)
}

func bitcast(p *togo.Printer, op *vector.BitcastOp) {
	p.Bind(op.Result(), p.Reinterpret(p.Parts(op.Source()), shaped.ElemOf(op.Source()), shaped.ElemOf(op.Result()))...)
}

func fma(p *togo.Printer, op *vector.FMAOp) {
	p.Lanewise(op.Op(), func(args [][]togo.Expr) [][]togo.Expr {
		return [][]togo.Expr{{p.Apply(opcode.FMA, shaped.ElemOf(op.Result()), slices.Concat(args...)...)}}
	})
}

func createMask(p *togo.Printer, op *mlir.Op) {
	shape := shapeOf(p, op.Result(0))
	if len(shape) == 0 {
		shape = []int64{1}
	}
	sizes := append(numbers(p, shaped.Consts(mlir.IntsValue(op.Prop("mask_dim_sizes"))...)), p.Parts(op.Operands()...)...)
	var lanes []togo.Expr
	for position := range rowmajor.Positions(shape) {
		within := p.Int(mlir.I1, 1)
		for i, index := range position {
			within = both(p, within, p.Compare(opcode.Less, mlir.Index, p.Index(index), sizes[i]))
		}
		lanes = append(lanes, within)
	}
	p.Bind(op.Result(0), lanes...)
}

func both(p *togo.Printer, a, b togo.Expr) togo.Expr { return p.Apply(opcode.Mul, mlir.I1, a, b) }

// masked leaves the mask to the op in the region, which asks [outerMask].
func masked(p *togo.Printer, op *vector.MaskOp) {
	p.Region(op.MaskRegion(), func(yield *mlir.Op) { bindAll(p, op.Results(), yield.Operands()) })
	if op.Passthru() == nil {
		return
	}
	lanes, mask, others := p.Parts(op.Results()[0]), p.Parts(op.Mask()), p.Parts(op.Passthru())
	if len(mask) != len(lanes) {
		p.Failf("its mask has another shape than its result")
	}
	for i := range lanes {
		lanes[i] = p.Choose(mask[i], lanes[i:i+1], others[i:i+1])[0]
	}
	p.Bind(op.Results()[0], lanes...)
}

// outerMask returns the lanes of the vector.mask around an op, or nil.
func outerMask(p *togo.Printer, op mlir.OpLike) []togo.Expr {
	if outer, ok := mlir.As[*vector.MaskOp](op.Op().Parent()); ok {
		return p.Parts(outer.Mask())
	}
	return nil
}

func printValue(p *togo.Printer, op *vector.PrintOp) {
	end := [...]string{
		vector.PunctuationNewline: "\n", vector.PunctuationComma: ", ", vector.PunctuationOpen: "( ", vector.PunctuationClose: " )",
	}[op.Punctuation()]
	if text := op.StringLiteral(); text != nil {
		end = text.Text()
	}
	source := op.Source()
	if source == nil {
		p.Linef("%s(%q)", p.Support("printText"), end)
		return
	}
	shape, lanes := shapeOf(p, source), p.Parts(source)
	if len(shape) == 0 && shaped.ElemOf(source) != source.Type() {
		shape = []int64{1}
	}
	format := "%v"
	for _, size := range slices.Backward(shape) {
		format = "( " + strings.Join(slices.Repeat([]string{format}, int(size)), ", ") + " )"
	}
	for i, lane := range lanes {
		lanes[i] = printable(p, shaped.ElemOf(source), lane)
	}
	p.Linef("%s(%q, %s)", p.Support("printValues"), format+strings.ReplaceAll(end, "%", "%%"), lanes)
}

// printable returns a value for which package fmt writes what MLIR's runtime library does for x.
func printable(p *togo.Printer, t mlir.Type, x togo.Expr) togo.Expr {
	switch {
	case mlir.AnyFloat.Accepts(t):
		return p.Pure("%s(%s)", p.Support("shortFloat"), p.Convert(opcode.FPExt, x, t, mlir.F64))
	case t != mlir.Index && !mlir.AnyInteger.Accepts(t):
		p.Failf("it prints what is not a number")
	case t == mlir.Index || p.Width(t) == 1:
		return p.Convert(opcode.ZExt, x, t, p.Context().IntTypeOf(64, mlir.Unsigned))
	case p.Width(t) > 64 && isUnsigned(t):
		return p.Pure("%s.unsigned(%d).number()", x, p.Width(t))
	case p.Width(t) > 64:
		return p.Pure("%s.number()", x)
	}
	return x
}

func isUnsigned(t mlir.Type) bool {
	integer, ok := t.(*mlir.IntegerType)
	return ok && integer.Signedness() == mlir.Unsigned
}

// extension returns the cast that keeps the value of a number of type t in a wider type.
func extension(t mlir.Type) opcode.Code {
	switch {
	case mlir.AnyFloat.Accepts(t):
		return opcode.FPExt
	case isUnsigned(t):
		return opcode.ZExt
	}
	return opcode.SExt
}
