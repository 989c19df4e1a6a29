package irdl

import (
	"reflect"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// classes returns ops of IRDL, one of which accepts each type that c does. It returns nil if that takes irdl.any.
func (x *exporter) classes(c mlir.TypeConstraint) (ops []string) {
	switch c := c.(type) {
	case mlir.Type:
		return []string{"is " + c.String()}
	case *mlir.TypeDef:
		return x.instancesOf(c)
	}
	parts := cover(c)
	switch c {
	case mlir.AnyInteger, mlir.AnySignlessInteger:
		return builtinClasses("!", "integer")
	case mlir.AnyComplex:
		return builtinClasses("!", "complex")
	case mlir.AnyFunction:
		return builtinClasses("!", "function")
	case mlir.AnyVector:
		return builtinClasses("!", "vector")
	case mlir.AnyRankedTensor:
		return builtinClasses("!", "tensor")
	case mlir.AnyRankedMemRef:
		return builtinClasses("!", "memref")
	case mlir.AnyTensor:
		return builtinClasses("!", "tensor", "unranked_tensor")
	case mlir.AnyMemRef:
		return builtinClasses("!", "memref", "unranked_memref")
	case mlir.AnyShaped:
		parts = []mlir.TypeConstraint{mlir.AnyVector, mlir.AnyTensor, mlir.AnyMemRef}
	case mlir.AnyFloat:
		parts = []mlir.TypeConstraint{
			mlir.F16, mlir.BF16, mlir.TF32, mlir.F32, mlir.F64, mlir.F80, mlir.F128, mlir.F4E2M1FN, mlir.F6E2M3FN, mlir.F6E3M2FN,
			mlir.F8E5M2, mlir.F8E4M3, mlir.F8E4M3FN, mlir.F8E5M2FNUZ, mlir.F8E4M3FNUZ, mlir.F8E4M3B11FNUZ, mlir.F8E3M4, mlir.F8E8M0FNU,
		}
	}
	for _, part := range parts {
		own := x.classes(part)
		if own == nil {
			return nil
		}
		ops = append(ops, slices.DeleteFunc(own, func(op string) bool { return slices.Contains(ops, op) })...)
	}
	return ops
}

// cover returns simpler constraints, one of which accepts each type that c does, or nil if it knows none.
func cover(c mlir.TypeConstraint) []mlir.TypeConstraint {
	switch reflect.TypeOf(c) {
	case reflect.TypeOf(mlir.AnyOf()):
		return reflect.ValueOf(c).Convert(reflect.TypeFor[[]mlir.TypeConstraint]()).Interface().([]mlir.TypeConstraint)
	case reflect.TypeOf(mlir.ShapedOf(nil, nil)):
		return []mlir.TypeConstraint{mlir.AnyShaped}
	}
	return nil
}

func builtinClasses(sigil string, names ...string) (ops []string) {
	for _, name := range names {
		ops = append(ops, `base "`+sigil+"builtin."+name+`"`)
	}
	return ops
}

// instancesOf accepts anything for a definition of another dialect, which the reader may not have.
func (x *exporter) instancesOf(def mlir.Definition) []string {
	if name, ok := x.exported[def]; ok {
		return []string{"base " + symbol(x.dialect) + "::" + name}
	}
	return nil
}

// anyOf writes a new variable. Sharing one would say that its uses are equal.
func (x *exporter) anyOf(ops []string) string {
	var values []string
	for _, op := range ops {
		values = append(values, x.value("%s", op))
	}
	switch len(values) {
	case 0:
		return x.value("any")
	case 1:
		return values[0]
	}
	return x.value("any_of(%s)", strings.Join(values, ", "))
}

func (x *exporter) attrConstraint(kind mlir.AttrKind) string {
	var class string
	switch kind.Storage {
	case mlir.TypeStorage:
		return x.anyOf(x.classes(kind.Types))
	case mlir.DefinedStorage:
		return x.anyOf(x.instancesOf(kind.Def))
	case mlir.BoolStorage, mlir.IntStorage:
		class = "integer"
	case mlir.FloatStorage:
		class = "float"
	case mlir.StringStorage, mlir.SymbolNameStorage:
		class = "string"
	case mlir.SymbolRefStorage:
		class = "symbol_ref"
	case mlir.IntsStorage:
		class = "dense_array"
	case mlir.ListStorage:
		class = "array"
	default:
		return x.anyOf(nil)
	}
	return x.anyOf(builtinClasses("#", class))
}
