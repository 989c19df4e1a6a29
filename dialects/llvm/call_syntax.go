package llvm

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// parseKeywordProp reads one of an enum's keywords, if it is next, into a property.
func parseKeywordProp(p *asm.Parser, name string, enum *mlir.EnumDef) {
	if value, ok := p.OptionalEnum(enum); ok {
		p.SetAttr(name, p.Context().EnumAttr(enum, value))
	}
}

// printKeyword writes a space and the keyword of an enum, unless that is case 0.
func printKeyword[E interface {
	~uint64
	fmt.Stringer
}](p *asm.Printer, value E) {
	if value != 0 {
		p.Text(" ")
		p.Text(value.String())
	}
}

// parseCallee reads "@f(%args)" or "%pointer(%args)". It returns the operands, the pointer first.
func parseCallee(p *asm.Parser) (operands []asm.Operand, indirect bool) {
	if p.AtOperand() {
		return append([]asm.Operand{p.Operand()}, p.OperandsIn("(", ")")...), true
	}
	p.SetAttr("callee", p.Context().SymbolRefAttr(p.Symbol()))
	return p.OperandsIn("(", ")"), false
}

func (c callSite) printCallee(p *asm.Printer) {
	p.Text(" ")
	if name := c.callee(); name != nil {
		p.Symbol(name.Root())
	} else {
		p.Value(c.Operand(0))
	}
	printArgs(p, c.args())
}

func printArgs(p *asm.Printer, args []*mlir.Value) {
	p.Text("(")
	p.Values(args)
	p.Text(")")
}

// parseCallEnd reads all that follows a call's arguments and successors. It gives
// the op its results, and returns its callee operands and those of its bundles.
func parseCallEnd(p *asm.Parser, operands []asm.Operand, indirect bool) (callee, bundles []*mlir.Value) {
	if p.OpInfo().Def() != CallIntrinsicDef && p.Accept("vararg") {
		p.Expect("(")
		p.SetAttr("var_callee_type", p.Type())
		p.Expect(")")
	}
	bundles = parseBundles(p)
	p.AttrDict()
	p.Expect(":")
	var pointer []mlir.Type
	if indirect {
		pointer = append(pointer, p.Type())
		p.Expect(",")
	}
	loc, s := p.Loc(), p.Signature(false)
	if s.Args != nil || len(s.Results) > 1 || len(s.Results) == 1 && is[*VoidType](s.Results[0]) {
		p.FailAt(loc, "expected a function type with no result, or one that is not void")
	}
	if indirect {
		s.Inputs = append(pointer, s.Inputs...)
	}
	p.AddResults(s.Results...)
	return p.ResolveEach(operands, s.Inputs), bundles
}

// inlineCallProps are written in a call's own syntax. The last is left out only where it is the default.
var inlineCallProps = []string{
	"callee", "intrin", "var_callee_type", "CConv", "TailCallKind", "op_bundle_sizes", "op_bundle_tags",
	mlir.ArgAttrsProp, mlir.ResultAttrsProp, "fastmathFlags",
}

func printCallEnd(p *asm.Printer, args []*mlir.Value, vararg *FuncType, fastMath FastMath) {
	if vararg != nil {
		p.Text(" vararg(")
		p.Type(vararg)
		p.Text(")")
	}
	printBundles(p, " ")
	inline := inlineCallProps
	if fastMath != FastMathNone {
		inline = inline[:len(inline)-1]
	}
	if op := p.Op(); op.Attrs() != nil { // one may have the name of a property that only other calls have
		inline = slices.DeleteFunc(slices.Clone(inline), func(name string) bool { return op.Info().PropIndex(name) < 0 })
	}
	p.AttrDict(inline...)
	p.Text(" : ")
	if operands := p.Op().OperandGroup(0); len(operands) > len(args) {
		p.Type(operands[0].Type())
		p.Text(", ")
	}
	p.CallSignature(mlir.TypesOf(args), mlir.TypesOf(p.Op().Results()))
}

// Parse reads "fastcc tail @f(%x) vararg(type) [bundles] : (i32) -> i32".
func (*CallOp) Parse(p *asm.Parser) {
	parseKeywordProp(p, "CConv", CConvDef)
	parseKeywordProp(p, "TailCallKind", TailKindDef)
	operands, indirect := parseCallee(p)
	callee, bundles := parseCallEnd(p, operands, indirect)
	p.AddOperands(callee...)
	p.AddOperands(bundles...)
}

// Print writes what [CallOp.Parse] reads.
func (op *CallOp) Print(p *asm.Printer) {
	printKeyword(p, op.CConv())
	printKeyword(p, op.TailCallKind())
	callSite{op.Op()}.printCallee(p)
	printCallEnd(p, op.CallArgs(), op.VarCalleeType(), op.FastmathFlags())
}

// Parse reads "fastcc @f(%x) to ^normal unwind ^caught vararg(type) [bundles] : (i32) -> i32".
func (*InvokeOp) Parse(p *asm.Parser) {
	parseKeywordProp(p, "CConv", CConvDef)
	operands, indirect := parseCallee(p)
	p.Expect("to")
	normal := parseTarget(p)
	p.Expect("unwind")
	unwind := parseTarget(p)
	callee, bundles := parseCallEnd(p, operands, indirect)
	for _, field := range [][]*mlir.Value{callee, normal, unwind, bundles} {
		p.AddOperands(field...)
	}
}

// Print writes what [InvokeOp.Parse] reads.
func (op *InvokeOp) Print(p *asm.Printer) {
	printKeyword(p, op.CConv())
	callSite{op.Op()}.printCallee(p)
	p.Text(" to ")
	printTarget(p, op.NormalDest(), op.NormalDestOperands())
	p.Text(" unwind ")
	printTarget(p, op.UnwindDest(), op.UnwindDestOperands())
	printCallEnd(p, op.CallArgs(), op.VarCalleeType(), FastMathNone)
}

// Parse reads `"llvm.name"(%x) [bundles] : (f32) -> f32`.
func (*CallIntrinsicOp) Parse(p *asm.Parser) {
	p.SetAttr("intrin", p.Context().StringAttr(p.Quoted()))
	args, bundles := parseCallEnd(p, p.OperandsIn("(", ")"), false)
	p.AddOperands(args...)
	p.AddOperands(bundles...)
}

// Print writes what [CallIntrinsicOp.Parse] reads.
func (op *CallIntrinsicOp) Print(p *asm.Printer) {
	p.Text(" ")
	p.Quoted(op.Intrin())
	printArgs(p, op.Args())
	printCallEnd(p, op.Args(), nil, op.FastmathFlags())
}

// Parse reads "cleanup (catch %type : !llvm.ptr) : type".
func (*LandingpadOp) Parse(p *asm.Parser) {
	p.SetAttr("cleanup", mlir.UnitIf(p.Accept("cleanup")))
	var clauses []*mlir.Value
	for p.Accept("(") {
		if !p.Accept("filter") {
			p.Expect("catch")
		}
		clauses = append(clauses, p.Resolve(p.Operand(), p.ColonType()))
		p.Expect(")")
	}
	p.AddOperands(clauses...)
	p.AttrDict()
	p.AddResults(p.ColonType())
}

// Print writes what [LandingpadOp.Parse] reads.
func (op *LandingpadOp) Print(p *asm.Printer) {
	p.Text(" ")
	if op.Cleanup() {
		p.Text("cleanup ")
	}
	for _, clause := range op.Clauses() {
		if is[*ArrayType](clause.Type()) {
			p.Text("(filter ")
		} else {
			p.Text("(catch ")
		}
		p.Value(clause)
		p.Text(" : ")
		p.Type(clause.Type())
		p.Text(") ")
	}
	p.AttrDict("cleanup")
	p.Text(": ")
	p.Type(op.Res().Type())
}
