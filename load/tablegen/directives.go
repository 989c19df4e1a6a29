package tablegen

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// A sharedDirective is one that recurs in upstream's dialects. It stands in only for a call whose arguments suit it,
// since any dialect may give the same name another meaning.
type sharedDirective struct {
	name     string
	upstream []string
	params   []paramTest
	// named adds the name of the first argument as a last one.
	named bool
	asm.Directive
}

// sharedPrefix keeps their names apart from a dialect's own.
const sharedPrefix = "Shared"

var sharedDirectives = []sharedDirective{
	{"ScalableIndexList", []string{indexListName}, []paramTest{isOperands, isI64s, isBools}, false, asm.ScalableList()},
	{"OptionalIndexList", []string{"OptionalDynamicIndexList"}, []paramTest{isOperands, isI64s}, false,
		asm.Directive{Parse: parseOptionalList, Print: printOptionalList}},
	{"DimensionList", []string{"DimensionList"}, []paramTest{isI64s}, false, asm.Directive{Parse: parseDimensions, Print: printDimensions}},
	{"SwitchCases", []string{"SwitchCases"}, []paramTest{isI64s, isRegions}, false, asm.Directive{Parse: parseCases, Print: printCases}},
	{"SemiFunctionType", []string{"SemiFunctionType"}, []paramTest{isType, isType}, false, semiFunctionType},
	{"SemiFunctionType", []string{"SemiFunctionType"}, []paramTest{isType, isType, isText}, false, semiFunctionType},
	{"EnumKeyword", []string{"ClauseAttr"}, []paramTest{isEnum}, true, asm.Directive{Parse: parseKeyword, Print: printKeyword}},
	{"TypeAndInitialValue", []string{"EmitCGlobalOpTypeAndInitialValue", "EmitCFieldOpTypeAndInitialValue"},
		[]paramTest{isTypeProp, isProp}, false, asm.Directive{Parse: parseInitialValue, Print: printInitialValue}},
}

// DefineDirectives makes the built-in directives available to a dialect. The code of [Set.GoSource] calls it.
func DefineDirectives(r *mlir.Registry) {
	for _, d := range sharedDirectives {
		asm.DefineDirective(r, sharedPrefix+d.name, d.Directive)
	}
}

func isShared(name string) bool {
	return slices.ContainsFunc(sharedDirectives, func(d sharedDirective) bool { return sharedPrefix+d.name == name })
}

// A paramTest reports whether an argument in an op's format suits a directive.
type paramTest func(op *mlir.OpDef, arg string) bool

func isType(_ *mlir.OpDef, arg string) bool { return strings.HasPrefix(arg, "type(") }
func isText(_ *mlir.OpDef, arg string) bool { return strings.HasPrefix(arg, `"`) }

func isOperands(op *mlir.OpDef, arg string) bool {
	return slices.ContainsFunc(op.Operands, func(f mlir.Field) bool { return "$"+f.Name == arg && f.Variadic })
}

func isRegions(op *mlir.OpDef, arg string) bool {
	return slices.ContainsFunc(op.Regions, func(r mlir.RegionField) bool { return "$"+r.Name == arg && r.Variadic })
}

func hasProp(op *mlir.OpDef, arg string, test func(mlir.AttrKind) bool) bool {
	return slices.ContainsFunc(op.Props, func(p mlir.Prop) bool { return "$"+p.Name == arg && test(p.Kind()) })
}

func isProp(op *mlir.OpDef, arg string) bool {
	return hasProp(op, arg, func(mlir.AttrKind) bool { return true })
}

func isEnum(op *mlir.OpDef, arg string) bool {
	return hasProp(op, arg, func(k mlir.AttrKind) bool { return k.Enum != nil })
}

func isTypeProp(op *mlir.OpDef, arg string) bool {
	return hasProp(op, arg, func(k mlir.AttrKind) bool { return k.Storage == mlir.TypeStorage })
}

func isI64s(op *mlir.OpDef, arg string) bool {
	return hasProp(op, arg, func(k mlir.AttrKind) bool { return k.Storage == mlir.IntsStorage && k.Type == mlir.Type(mlir.I64) })
}

func isBools(op *mlir.OpDef, arg string) bool {
	return hasProp(op, arg, func(k mlir.AttrKind) bool { return k.Storage == mlir.IntsStorage && k.Type == mlir.Type(mlir.I1) })
}

func parseOptionalList(p *asm.Parser, params []asm.Param) {
	if p.At("[") {
		values, ints := p.MixedList("[", "]")
		params[0].Operands, params[1].Attr = values, p.Context().IntsAttr(mlir.I64, ints...)
	}
}

func printOptionalList(p *asm.Printer, params []asm.Param) {
	if params[1].Attr != nil {
		p.MixedList("[", "]", params[0].Values, mlir.IntsValue(params[1].Attr))
	}
}

// parseDimensions reads 2x?x3, or [] for none.
func parseDimensions(p *asm.Parser, params []asm.Param) {
	var sizes []int64
	if p.Accept("[") {
		p.Expect("]")
	} else {
		sizes = p.Dimensions()
	}
	params[0].Attr = p.Context().IntsAttr(mlir.I64, sizes...)
}

func printDimensions(p *asm.Printer, params []asm.Param) {
	sizes := mlir.IntsValue(params[0].Attr)
	p.Text(when(len(sizes) == 0, "[]"))
	for i, size := range sizes {
		p.Text(when(i > 0, "x"))
		p.Size(size)
	}
}

func parseCases(p *asm.Parser, params []asm.Param) {
	var values []int64
	for p.Accept("case") {
		values, params[1].Regions = append(values, p.Int()), append(params[1].Regions, p.Region())
	}
	params[0].Attr = p.Context().IntsAttr(mlir.I64, values...)
}

func printCases(p *asm.Printer, params []asm.Param) {
	values := mlir.IntsValue(params[0].Attr)
	if len(values) != len(params[1].Regions) {
		panic("it needs one region for each case") // Only C++ verifies that.
	}
	for i, region := range params[1].Regions {
		p.Newline()
		p.Text("case ")
		p.Int(values[i])
		p.Text(" ")
		p.Region(region, asm.HideArgs)
	}
}

// semiFunctionType is (argument) -> results, or the argument's type alone if there are no results.
var semiFunctionType = asm.Directive{
	Parse: func(p *asm.Parser, params []asm.Param) {
		hasResults := p.Accept("(")
		params[0].Types = []mlir.Type{p.Type()}
		if hasResults {
			p.Expect(")", "->")
			params[1].Types = p.ResultTypes()
		}
	},
	Print: func(p *asm.Printer, params []asm.Param) {
		if len(params[1].Types) == 0 {
			p.Types(params[0].Types)
		} else {
			p.FunctionalType(params[0].Types, params[1].Types)
		}
	},
}

func constraintOf(info *mlir.OpInfo, prop string) mlir.AttrConstraint {
	return info.Props()[info.PropIndex(prop)].Is
}

func parseKeyword(p *asm.Parser, params []asm.Param) {
	is := constraintOf(p.OpInfo(), params[1].Text)
	params[0].Attr = p.Context().EnumAttr(is, p.Enum(is.Kind().Enum))
}

func printKeyword(p *asm.Printer, params []asm.Param) {
	p.Text(constraintOf(p.Op().Info(), params[1].Text).Kind().Enum.Text(mlir.EnumValue(params[0].Attr)))
}

// parseInitialValue reads a type, and perhaps "=" and a value that lacks its type.
func parseInitialValue(p *asm.Parser, params []asm.Param) {
	t := p.Type()
	params[0].Attr = t
	if !p.Accept("=") {
		return
	}
	// An array starts as a tensor. Its type is kept as text, which has the same shape and elements.
	if shape, isArray := strings.CutPrefix(t.String(), "!emitc.array"); isArray {
		if t = TypeFrom("tensor" + shape)(p.Context()); t == nil {
			p.Failf("no tensor has the shape and elements %s", shape)
		}
	}
	params[1].Attr = p.TypedAttr(t)
}

func printInitialValue(p *asm.Printer, params []asm.Param) {
	p.Attr(params[0].Attr)
	if params[1].Attr != nil {
		p.Text(" = ")
		p.ElidedAttr(params[1].Attr, mlir.ElideType)
	}
}
