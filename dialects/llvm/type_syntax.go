package llvm

import (
	"strconv"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// typePrefix is the dialect's name, which its types lack inside each other.
const typePrefix = "llvm"

// Parse reads <4 x ptr>.
func (*ArrayType) Parse(p *asm.Parser) mlir.Attribute {
	p.Expect("<")
	length := p.AttrOf(ArrayDef.Params[0].Is)
	p.Expect("x")
	elem := p.TypeIn(typePrefix)
	p.Expect(">")
	return p.Context().DefinedType(ArrayDef, length, elem)
}

// Print writes what [ArrayType.Parse] reads.
func (t *ArrayType) Print(p *asm.Printer) {
	p.Text("<")
	p.Buf = strconv.AppendUint(p.Buf, uint64(t.Len()), 10)
	p.Text(" x ")
	p.TypeIn(typePrefix, t.Elem())
	p.Text(">")
}

// Parse reads <i32 (ptr, ...)>.
func (*FuncType) Parse(p *asm.Parser) mlir.Attribute {
	p.Expect("<")
	result, variadic := p.TypeIn(typePrefix), false
	var inputs []mlir.Type
	p.List("(", ")", func() {
		if variadic {
			p.Failf("'...' must come after all arguments")
		}
		if variadic = p.Accept("..."); !variadic {
			inputs = append(inputs, p.TypeIn(typePrefix))
		}
	})
	p.Expect(">")
	return NewFuncType(p.Context(), result, inputs, variadic)
}

// Print writes what [FuncType.Parse] reads.
func (t *FuncType) Print(p *asm.Printer) {
	p.Text("<")
	p.TypeIn(typePrefix, t.Result())
	p.Text(" (")
	printNestedTypes(p, t.Inputs())
	if t.Variadic() {
		p.Comma(len(t.Inputs()))
		p.Text("...")
	}
	p.Text(")>")
}

func printNestedTypes(p *asm.Printer, types []mlir.Type) {
	for i, t := range types {
		p.Comma(i)
		p.TypeIn(typePrefix, t)
	}
}

// Parse reads <(i32, ptr)>, <"name", packed (i32)>, <"name", opaque>, and inside a struct its own <"name">.
func (*StructType) Parse(p *asm.Parser) mlir.Attribute {
	p.Expect("<")
	if !p.AtString() {
		fields, packed := parseStructBody(p)
		p.Expect(">")
		return literalStruct(p.Context(), fields, packed)
	}
	loc, t := p.Loc(), NamedStructType(p.Context(), p.Quoted())
	if !p.Enter(t) {
		if !p.Accept(">") {
			p.FailAt(loc, "the name %s is that of an enclosing struct", t.Param(0))
		}
		return t
	}
	if p.At(">") {
		p.FailAt(loc, "a struct may be written without its fields only inside itself")
	}
	p.Expect(",")
	var agrees bool
	if p.Accept("opaque") {
		agrees = t.SetOpaque()
	} else {
		fields, packed := parseStructBody(p)
		agrees = t.SetBody(packed, fields...)
	}
	if !agrees {
		p.FailAt(loc, "the struct %s already has other fields", t.Param(0))
	}
	p.Leave()
	p.Expect(">")
	return t
}

func parseStructBody(p *asm.Parser) (fields []mlir.Type, packed bool) {
	packed = p.Accept("packed")
	p.List("(", ")", func() { fields = append(fields, p.TypeIn(typePrefix)) })
	return fields, packed
}

// Print writes what [StructType.Parse] reads.
func (t *StructType) Print(p *asm.Printer) {
	p.Text("<")
	defer p.Text(">")
	if t.Named() {
		p.Quoted(t.Name())
		if !p.Enter(t) {
			return
		}
		defer p.Leave()
		p.Text(", ")
	}
	if t.Opaque() {
		p.Text("opaque")
		return
	}
	if t.Packed() {
		p.Text("packed ")
	}
	p.Text("(")
	printNestedTypes(p, t.Elems())
	p.Text(")")
}

// Parse reads <"name", types, integers>.
func (*TargetType) Parse(p *asm.Parser) mlir.Attribute {
	p.Expect("<")
	name := p.Quoted()
	var types []mlir.Type
	var ints []int64
	for p.Accept(",") {
		if ints != nil || p.AtNumber() {
			ints = append(ints, mlir.IntValue(p.AttrOf(uint32Attr)))
		} else {
			types = append(types, p.TypeIn(typePrefix))
		}
	}
	p.Expect(">")
	return NewTargetType(p.Context(), name, types, ints)
}

// Print writes what [TargetType.Parse] reads.
func (t *TargetType) Print(p *asm.Printer) {
	p.Text("<")
	p.Quoted(t.Name())
	for _, param := range t.Types() {
		p.Text(", ")
		p.Type(param)
	}
	for _, n := range t.Ints() {
		p.Text(", ")
		p.Int(n)
	}
	p.Text(">")
}

// Parse reads <i32, 0, 64>.
func (*ConstantRangeAttr) Parse(p *asm.Parser) mlir.Attribute {
	p.Expect("<")
	loc := p.Loc()
	t, ok := p.Type().(*mlir.IntegerType)
	if !ok {
		p.FailAt(loc, "expected an integer type")
	}
	t = p.Context().IntType(t.Width())
	p.Expect(",")
	lower := parseWrapping(p, t)
	p.Expect(",")
	upper := parseWrapping(p, t)
	p.Expect(">")
	return NewConstantRangeAttr(p.Context(), lower, upper)
}

// parseWrapping reads an integer, and keeps the bits that fit in t.
func parseWrapping(p *asm.Parser, t *mlir.IntegerType) *mlir.IntegerAttr {
	wide := p.AttrOf(mlir.IntOf(p.Context().IntType(max(t.Width(), 64)))).(*mlir.IntegerAttr)
	return p.Context().WideIntAttr(t, resize(wide.Value(), t.Width()))
}

// Print writes what [ConstantRangeAttr.Parse] reads.
func (a *ConstantRangeAttr) Print(p *asm.Printer) {
	p.Text("<i")
	p.Int(int64(a.Lower().Value().Width()))
	for _, bound := range []*mlir.IntegerAttr{a.Lower(), a.Upper()} {
		p.Text(", ")
		p.Buf = bound.Value().AppendDecimal(p.Buf, true)
	}
	p.Text(">")
}
