package gpu

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// Parse reads the IDs and sizes of each level, the options, the buffers and the region.
func (*LaunchOp) Parse(p *asm.Parser) {
	token, dependencies := parseAsync(p)
	p.AddResults(token...)
	p.AddOperands(p.ResolveAll(dependencies, NewTokenType(p.Context()))...)

	args := make([]asm.Arg, threads.sizes+axes)
	var clusterSizes [axes][]*mlir.Value
	if p.At(clusters.keyword) {
		args = make([]asm.Arg, clusters.sizes+axes)
		clusterSizes = clusters.parse(p, args)
	}
	for _, sizes := range [][axes][]*mlir.Value{blocks.parse(p, args), threads.parse(p, args), clusterSizes} {
		for _, size := range sizes {
			p.AddOperands(size...)
		}
	}
	var sharedBytes []asm.Operand
	if p.Accept("dynamic_shared_memory_size") {
		sharedBytes = append(sharedBytes, p.Operand())
	}
	p.AddOperands(p.ResolveAll(sharedBytes, mlir.I32)...)
	for _, prop := range LaunchDef.Props {
		if p.Accept(prop.Name) {
			p.Expect("(")
			p.SetAttr(prop.Name, p.Context().SymbolRefAttr(p.Symbol()))
			p.Expect(")")
		}
	}
	p.AddRegion(p.Region(append(args, parseBuffers(p)...)...))
	p.AttrDict()
}

// parse reads "blocks(%x, %y, %z) in (%a = %m, %b = %n, %c = %o)" into args, and returns the three operand fields.
func (l level) parse(p *asm.Parser, args []asm.Arg) (fields [axes][]*mlir.Value) {
	loc := p.Loc()
	p.Expect(l.keyword)
	var ids []asm.Arg
	p.List("(", ")", func() { ids = append(ids, p.Arg()) })
	p.Expect("in")
	sizes, values := p.Assignments()
	if len(ids) != axes || len(sizes) != axes {
		p.FailAt(loc, "'%s' takes three IDs and three sizes", l.keyword)
	}
	for i := range axes {
		ids[i].Type, sizes[i].Type = mlir.Index, mlir.Index
		args[l.ids+i], args[l.sizes+i] = ids[i], sizes[i]
		fields[i] = p.ResolveAll(values[i:i+1], mlir.Index)
	}
	return fields
}

// Print writes what Parse reads.
func (op *LaunchOp) Print(p *asm.Printer) {
	if op.AsyncToken() != nil || len(op.AsyncDependencies()) > 0 {
		p.Text(" ")
		printAsync(p, op.AsyncToken() != nil, op.AsyncDependencies())
	}
	if op.ClusterSizeX() != nil {
		clusters.print(p, op)
	}
	blocks.print(p, op)
	threads.print(p, op)
	if sharedBytes := op.DynamicSharedMemorySize(); sharedBytes != nil {
		p.Text(" dynamic_shared_memory_size ")
		p.Value(sharedBytes)
	}
	for i, prop := range LaunchDef.Props {
		if symbol := op.Op().PropAt(i); symbol != nil {
			p.Text(" " + prop.Name + "(")
			p.Attr(symbol)
			p.Text(")")
		}
	}
	printBuffers(p, op.firstBuffer())
	p.Body()
	p.AttrDict("module", "function", WorkgroupCountAttrName)
}

func (l level) print(p *asm.Printer, op *LaunchOp) {
	args := op.Body().Args()
	p.Text(" " + l.keyword + "(")
	p.Values(args[l.ids : l.ids+axes])
	p.Text(") in (")
	for i := range axes {
		p.Comma(i)
		p.Value(args[l.sizes+i])
		p.Text(" = ")
		p.Values(op.Op().OperandGroup(l.field + i))
	}
	p.Text(")")
}

// sizeTypeDirective is the type of all sizes of a gpu.launch_func, unless that is index.
var sizeTypeDirective = asm.Directive{
	Parse: func(p *asm.Parser, params []asm.Param) {
		params[0].Types = []mlir.Type{mlir.Index}
		if p.Accept(":") {
			params[0].Types[0] = p.Type()
		}
		if len(params[1].Operands) > 0 {
			for i := range axes {
				params[2+i].Types = params[0].Types
			}
		}
	},
	Print: func(p *asm.Printer, params []asm.Param) {
		if t := params[0].Types[0]; t != mlir.Index {
			p.Text(": ")
			p.Type(t)
		}
	},
}

// kernelOperandsDirective is "args(%a : i32, %b : f32)", or nothing.
var kernelOperandsDirective = asm.Directive{
	Parse: func(p *asm.Parser, params []asm.Param) {
		if p.Accept("args") {
			p.List("(", ")", func() {
				params[0].Operands = append(params[0].Operands, p.Operand())
				params[1].Types = append(params[1].Types, p.ColonType())
			})
		}
	},
	Print: func(p *asm.Printer, params []asm.Param) {
		if len(params[0].Values) == 0 {
			return
		}
		p.Text("args(")
		for i, v := range params[0].Values {
			p.Comma(i)
			p.Value(v)
			p.Text(" : ")
			p.Type(v.Type())
		}
		p.Text(")")
	},
}
