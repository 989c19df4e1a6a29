package views

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// A conversion is how a property or parameter appears in Go. In unbox, $a stands for the attribute; in
// box, $v stands for the Go value and $ctx for the context.
type conversion struct {
	goType, unbox, box string
	scalar             bool   // the Go type has no value that means "absent"
	present            string // if set, the test that $v is not empty
}

func (c conversion) unboxed(attr string) string { return strings.ReplaceAll(c.unbox, "$a", attr) }

func (c conversion) boxed(ctx, value string) string {
	return strings.NewReplacer("$ctx", ctx, "$v", value).Replace(c.box)
}

var asAttribute = conversion{goType: "mlir.Attribute", unbox: "$a", box: "$v"}

func asPointer(goType string) conversion {
	return conversion{goType: "*" + goType, unbox: "mlir.Cast[*" + goType + "]($a)", box: "mlir.OrNil($v)"}
}

// convert returns the conversion for a kind of attribute. The Go expression constraint has that kind.
func (f *file) convert(kind mlir.AttrKind, constraint string) conversion {
	switch kind.Storage {
	case mlir.UnitStorage:
		return conversion{goType: "bool", unbox: "$a != nil", box: "mlir.UnitIf($v)"}
	case mlir.BoolStorage:
		return conversion{"bool", "mlir.BoolValue($a)", "mlir.BoolAttr($v)", true, ""}
	case mlir.IntStorage:
		return conversion{"int64", "mlir.IntValue($a)", "$ctx.IntAttr(" + typeExpr(kind, constraint, "") + ", $v)", true, ""}
	case mlir.FloatStorage:
		return conversion{
			"float64", "mlir.FloatValue($a)", "$ctx.FloatAttr(" + typeExpr(kind, constraint, ".(*mlir.FloatType)") + ", $v)", true, "",
		}
	case mlir.StringStorage, mlir.SymbolNameStorage:
		return conversion{"string", "mlir.StringValue($a)", "$ctx.StringAttr($v)", true, `$v != ""`}
	case mlir.SymbolRefStorage:
		return conversion{"string", "mlir.StringValue($a)", "$ctx.SymbolRefAttr($v)", true, `$v != ""`}
	case mlir.IntsStorage:
		return conversion{
			"[]int64", "mlir.IntsValue($a)", "$ctx.IntsAttr(" + typeExpr(kind, constraint, ".(*mlir.IntegerType)") + ", $v...)",
			false, "len($v) > 0",
		}
	case mlir.EnumStorage:
		if enum, ok := f.viewOf(kind.Enum); ok {
			return conversion{enum, enum + "(mlir.EnumValue($a))", "$ctx.EnumAttr(" + constraint + ", uint64($v))", true, ""}
		}
		return conversion{"uint64", "mlir.EnumValue($a)", "$ctx.EnumAttr(" + constraint + ", $v)", true, ""}
	case mlir.DefinedStorage:
		if attr, ok := f.viewOf(kind.Def); ok {
			return asPointer(attr)
		}
	case mlir.TypeStorage:
		return f.convertType(kind.Types)
	case mlir.ListStorage:
		return convertList(f.convert(kind.Elem.Kind(), constraint+".Kind().Elem"))
	case mlir.AnyStorage:
		if t := reflect.TypeOf(kind.Zero); t != nil && t.Kind() == reflect.Pointer && t.Elem().PkgPath() == modulePath+"/mlir" {
			return asPointer("mlir." + t.Elem().Name())
		}
	}
	return asAttribute
}

func (f *file) convertType(types mlir.TypeConstraint) conversion {
	switch types {
	case mlir.AnyFunction:
		return asPointer("mlir.FunctionType")
	case mlir.AnyMemRef, mlir.AnyRankedMemRef:
		return asPointer("mlir.MemRefType")
	case mlir.AnyTensor, mlir.AnyRankedTensor:
		return asPointer("mlir.TensorType")
	case mlir.AnyVector:
		return asPointer("mlir.VectorType")
	}
	if def, ok := types.(*mlir.TypeDef); ok {
		if name, ok := f.viewOf(def); ok {
			return asPointer(name)
		}
	}
	return conversion{goType: "mlir.Type", unbox: "mlir.Cast[mlir.Type]($a)", box: "$v"}
}

func convertList(elem conversion) conversion {
	list := conversion{goType: "[]" + elem.goType, present: "len($v) > 0"}
	if elem.goType == "mlir.Type" {
		list.unbox, list.box = "mlir.TypesValue($a)", "$ctx.TypesAttr($v...)"
		return list
	}
	unbox, isCall := strings.CutSuffix(elem.unbox, "($a)")
	if !isCall {
		unbox = fmt.Sprintf("func(elem mlir.Attribute) %s { return %s }", elem.goType, elem.unboxed("elem"))
	}
	list.unbox = "mlir.ListValue($a, " + unbox + ")"
	list.box = fmt.Sprintf("mlir.ListAttr($ctx, $v, func(elem %s) mlir.Attribute { return %s })", elem.goType, elem.boxed("$ctx", "elem"))
	return list
}

// typeExpr returns an expression for kind.Type: its name in package mlir if it is a common one.
func typeExpr(kind mlir.AttrKind, constraint, assertion string) string {
	switch name := kind.Type.String(); name {
	case "i1", "i8", "i16", "i32", "i64", "f32", "f64", "index":
		return "mlir." + camel([]string{name})
	}
	return constraint + ".Kind().Type" + assertion
}

// viewOf returns the name of a definition's generated type, if it has one.
func (f *file) viewOf(def mlir.Definition) (string, bool) {
	v := f.vars[def]
	if v == nil {
		return "", false
	}
	return f.qualify(v.ImportPath, v.Package, viewName(v.Name, def)), true
}

// mayBeAbsent reports whether reading p can give nothing.
func mayBeAbsent(p *mlir.Prop) bool { return p.Optional && !p.HasDefault() }

// writeGetter writes the method that converts the attribute expression attr, which holds p.
func (v *view) writeGetter(p *mlir.Prop, c conversion, noun, attr string) {
	name, what := v.accessor(p.Name), "the "+noun+" "+p.Name
	switch {
	case p.Kind().Storage == mlir.UnitStorage:
		v.method(name, what, "reports whether "+what+" is present.", "() bool", "return "+c.unboxed(attr))
	case mayBeAbsent(p) && c.scalar:
		v.method(name, what, "returns "+what+", and whether it is present.", "() ("+c.goType+", bool)",
			"attr := "+attr, "return "+c.unboxed("attr")+", attr != nil")
	case mayBeAbsent(p):
		v.method(name, what, "returns "+what+", or nil if it is absent.", "() "+c.goType, "return "+c.unboxed(attr))
	default:
		v.method(name, what, "returns "+what+".", "() "+c.goType, "return "+c.unboxed(attr))
	}
}
