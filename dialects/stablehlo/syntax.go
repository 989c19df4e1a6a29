package stablehlo

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

func attachSyntax(r *mlir.Registry) {
	asm.DefineDirective(r, "OneType", shortTypes(1, func(_ *mlir.Context, written []mlir.Type, _ int) mlir.Type { return written[0] }))
	asm.DefineDirective(r, "SelectType", shortTypes(2, func(_ *mlir.Context, written []mlir.Type, i int) mlir.Type {
		return written[min(i, 1)]
	}))
	asm.DefineDirective(r, "ComplexType", shortTypes(1, func(ctx *mlir.Context, written []mlir.Type, i int) mlir.Type {
		if i == 2 {
			return written[0]
		}
		return ctx.WithElem(written[0], partOf(mlir.ElemType(written[0])))
	}))
	asm.DefineDirective(r, "TupleType", asm.Directive{Parse: parseTupleType, Print: printTupleType})
	asm.DefineDirective(r, "FloatFormat", asm.Directive{Parse: parseFloatFormat, Print: printFloatFormat})
	asm.DefineDirective(r, "Leading", asm.Directive{Parse: parseLeading, Print: printLeading})
	asm.DefineDirective(r, "Ranges", asm.Directive{Parse: parseRanges, Print: printRanges})
	asm.DefineDirective(r, "DotDims", asm.Directive{Parse: parseDotDims, Print: printDotDims})
	asm.DefineDirective(r, "Precision", asm.Directive{Parse: parsePrecision, Print: printPrecision})
	asm.DefineDirective(r, "Window", asm.Directive{Parse: parseWindow, Print: printWindow})
	asm.DefineDirective(r, "ConvDims", asm.Directive{
		Parse: func(p *asm.Parser, params []asm.Param) { params[0].Attr = parseLayouts(p) },
		Print: func(p *asm.Printer, params []asm.Param) { params[0].Attr.(*ConvDimsAttr).printLayouts(p) },
	})
	for def, syntax := range map[*mlir.OpDef]asm.OpSyntax{
		ConstantDef:            {Parse: parseConstant, Print: printConstant, Spells: hasTypeOfValue},
		AfterAllDef:            {Parse: parseAfterAll, Print: printAfterAll},
		OptimizationBarrierDef: {Parse: parseBarrier, Print: printBarrier, Spells: keepsTypes},
		WhileDef:               {Parse: parseWhile, Print: printWhile, Spells: keepsTypes},
		ReduceDef:              {Parse: parseReduce, Print: printReduce},
	} {
		mlir.Attach(r, def, syntax)
	}
}

// shortTypes is the directive for the types of each operand and then the result. If typeOf gives them all back from
// the result's, after the first operand's if n is 2, then just those are written, and otherwise a function type.
func shortTypes(n int, typeOf func(ctx *mlir.Context, written []mlir.Type, i int) mlir.Type) asm.Directive {
	return asm.Directive{
		Parse: func(p *asm.Parser, params []asm.Param) {
			loc, written := p.Loc(), []mlir.Type{p.Type()}
			var types []mlir.Type
			if fn, ok := written[0].(*mlir.FunctionType); ok {
				if len(fn.Inputs()) != len(params)-1 || len(fn.Results()) != 1 {
					p.FailAt(loc, "expected the types of %d operands and one result", len(params)-1)
				}
				types = slices.Concat(fn.Inputs(), fn.Results())
			} else {
				if n == 2 {
					p.Expect(",")
					written = append(written, p.Type())
				}
				types = make([]mlir.Type, len(params))
				for i := range types {
					types[i] = typeOf(p.Context(), written, i)
				}
			}
			for i := range params {
				params[i].Types = types[i : i+1]
			}
		},
		Print: func(p *asm.Printer, params []asm.Param) {
			written := []mlir.Type{params[0].Types[0], params[len(params)-1].Types[0]}[2-n:]
			for i, param := range params {
				if param.Types[0] != typeOf(p.Op().Context(), written, i) {
					p.FunctionalTypeOf(p.Op().Operands(), p.Op().Results())
					return
				}
			}
			p.Types(written)
		},
	}
}

func parseTupleType(p *asm.Parser, params []asm.Param) {
	loc := p.Loc()
	switch t := p.Type().(type) {
	case *mlir.TupleType:
		params[0].Types, params[1].Types = t.Elems(), []mlir.Type{t}
	case *mlir.FunctionType:
		params[0].Types, params[1].Types = t.Inputs(), t.Results()
	default:
		p.FailAt(loc, "expected a tuple type")
	}
}

func printTupleType(p *asm.Printer, params []asm.Param) {
	if tuple := params[1].Types[0].(*mlir.TupleType); slices.Equal(tuple.Elems(), params[0].Types) {
		p.Type(tuple)
	} else {
		p.FunctionalType(params[0].Types, params[1].Types)
	}
}

func parseFloatFormat(p *asm.Parser, params []asm.Param) {
	var exponent, mantissa int32
	if _, err := fmt.Sscanf(p.Peek()+"\n", "e%dm%d\n", &exponent, &mantissa); err != nil {
		p.Expected("the bits of an exponent and a mantissa, such as e5m10")
	}
	p.Keyword()
	params[0].Attr, params[1].Attr = p.Context().IntAttr(mlir.I32, int64(exponent)), p.Context().IntAttr(mlir.I32, int64(mantissa))
}

func printFloatFormat(p *asm.Printer, params []asm.Param) {
	p.Text(fmt.Sprintf("e%dm%d", mlir.IntValue(params[0].Attr), mlir.IntValue(params[1].Attr)))
}

// parseLeading reads operands that are each followed by a comma. StableHLO's own printer writes a comma for none, too.
func parseLeading(p *asm.Parser, params []asm.Param) {
	p.Accept(",")
	for p.AtOperand() {
		params[0].Operands = append(params[0].Operands, p.Operand())
		p.Expect(",")
	}
}

func printLeading(p *asm.Printer, params []asm.Param) {
	if len(params[0].Values) > 0 {
		p.Values(params[0].Values)
		p.Text(",")
	}
}

func i64s(ctx *mlir.Context, numbers []int64) mlir.Attribute {
	return ctx.IntsAttr(mlir.I64, numbers...)
}

func parseRanges(p *asm.Parser, params []asm.Param) {
	var starts, limits, strides []int64
	p.List("[", "]", func() {
		starts = append(starts, p.Int())
		p.Expect(":")
		limits, strides = append(limits, p.Int()), append(strides, 1)
		if p.Accept(":") {
			strides[len(strides)-1] = p.Int()
		}
	})
	for i, numbers := range [][]int64{starts, limits, strides} {
		params[i].Attr = i64s(p.Context(), numbers)
	}
}

func printRanges(p *asm.Printer, params []asm.Param) {
	limits, strides := mlir.IntsValue(params[1].Attr), mlir.IntsValue(params[2].Attr)
	p.Text("[")
	for i, start := range mlir.IntsValue(params[0].Attr) {
		p.Comma(i)
		p.Int(start)
		p.Text(":")
		p.Int(limits[i])
		if strides[i] != 1 {
			p.Text(":")
			p.Int(strides[i])
		}
	}
	p.Text("]")
}

func parseDotDims(p *asm.Parser, params []asm.Param) {
	pair := func() (lhs, rhs []int64) {
		p.Expect("=")
		lhs = p.Ints()
		p.Expect("x")
		return lhs, p.Ints()
	}
	var lhsBatch, rhsBatch []int64
	if p.Accept("batching_dims") {
		lhsBatch, rhsBatch = pair()
		p.Expect(",")
	}
	p.Expect("contracting_dims")
	lhs, rhs := pair()
	params[0].Attr = NewDotDimsAttr(p.Context(), lhsBatch, rhsBatch, lhs, rhs)
}

func printDotDims(p *asm.Printer, params []asm.Param) {
	pair := func(name string, lhs, rhs []int64) {
		p.Text(name + " = ")
		p.Ints(lhs)
		p.Text(" x ")
		p.Ints(rhs)
	}
	dims := params[0].Attr.(*DotDimsAttr)
	if batch := dims.LHSBatchingDimensions(); len(batch) > 0 {
		pair("batching_dims", batch, dims.RHSBatchingDimensions())
		p.Text(", ")
	}
	pair("contracting_dims", dims.LHSContractingDimensions(), dims.RHSContractingDimensions())
}

// parsePrecision reads the optional precisions of a product, and its algorithm if there is a parameter for that.
func parsePrecision(p *asm.Parser, params []asm.Param) {
	if !p.Accept(",") {
		return
	}
	if len(params) == 1 || !p.At("algorithm") {
		p.Expect("precision", "=")
		var chosen []mlir.Attribute
		p.List("[", "]", func() { chosen = append(chosen, p.Context().EnumAttr(PrecisionDef, p.Enum(PrecisionDef))) })
		params[0].Attr = p.Context().ArrayAttr(chosen...)
		if len(params) == 1 || !p.Accept(",") {
			return
		}
	}
	p.Expect("algorithm", "=")
	params[1].Attr = p.AttrOf(DotAlgorithmDef)
}

func printPrecision(p *asm.Printer, params []asm.Param) {
	if params[0].Attr != nil {
		p.Text(", precision = [")
		for i, chosen := range mlir.ListValue(params[0].Attr, mlir.EnumValue) {
			p.Comma(i)
			p.Enum(PrecisionDef, chosen)
		}
		p.Text("]")
	}
	if len(params) > 1 && params[1].Attr != nil {
		p.Text(", algorithm = ")
		p.Stripped(params[1].Attr)
	}
}

// windowKeys names the parameters of the directive Window.
var windowKeys = []string{"stride", "pad", "lhs_dilate", "rhs_dilate", "reverse"}

func parseWindow(p *asm.Parser, params []asm.Param) {
	ctx := p.Context()
	parseEntries(p, "{", "}", windowKeys, func(i int) {
		var numbers []int64
		switch windowKeys[i] {
		case "pad":
			p.List("[", "]", func() {
				loc, pair := p.Loc(), p.Ints()
				if len(pair) != 2 {
					p.FailAt(loc, "expected two numbers, for the padding before and after")
				}
				numbers = append(numbers, pair...)
			})
			params[i].Attr = pairsAttr(ctx, numbers)
		case "reverse":
			p.List("[", "]", func() {
				if p.Accept("true") || p.Accept("1") {
					numbers = append(numbers, 1)
				} else if p.Accept("false") || p.Accept("0") {
					numbers = append(numbers, 0)
				} else {
					p.Expected("true or false")
				}
			})
			params[i].Attr = ctx.IntsAttr(mlir.I1, numbers...)
		default:
			params[i].Attr = i64s(ctx, p.Ints())
		}
	})
}

func pairsAttr(ctx *mlir.Context, numbers []int64) mlir.Attribute {
	return ctx.DenseInts(ctx.TensorType([]int64{int64(len(numbers) / 2), 2}, mlir.I64, nil), numbers...)
}

func printWindow(p *asm.Printer, params []asm.Param) {
	p.Text("{")
	written := 0
	for i, param := range params {
		if param.Attr == nil {
			continue
		}
		p.Comma(written)
		written++
		p.Text(windowKeys[i] + " = [")
		switch a := param.Attr.(type) {
		case *mlir.DenseArrayAttr:
			p.DenseArrayElems(a)
		case *mlir.DenseAttr:
			for row, pair := range slices.Collect(slices.Chunk(a.Ints(), 2)) {
				p.Comma(row)
				p.Ints(pair)
			}
		}
		p.Text("]")
	}
	p.Text("}")
}
