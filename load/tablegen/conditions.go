package tablegen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

var (
	isaCode     = lazy(`^isa<([\w:,]+)>\(\$_self\)$`)
	integerCode = lazy(`^\$_self\.is(Signless|Signed|Unsigned|)Integer\((\d{0,7})\)$`)
	floatCode   = lazy(`^\$_self\.is(B?F\d+|TF32)\(\)$`)
	shapeCode   = lazy(`^cast<(?:Shaped|Vector|Tensor|RankedTensor|MemRef)Type>\(\$_self\)\.(.*)$`)
	rankCode    = lazy(`^getRank\(\)(==|!=|>=|<=|>|<)(\d{1,9})$`)
	everyCode   = lazy(`^all_of\(cast<\w+>\(\$_self\)\.getShape\(\),\[\]\(autov\)\{returnv(==|!=|>=|<=|>|<)(\d{1,9});\}\)$`)
)

// condition translates the C++ conditions that upstream's common constraints are made of.
func (l *loader) condition(code string) typeRule {
	if m := isaCode().FindStringSubmatch(code); m != nil {
		var choices []typeRule
		for class := range strings.SplitSeq(m[1], ",") {
			choices = append(choices, l.typeClass(class))
		}
		return anyOf(choices)
	}
	if m := integerCode().FindStringSubmatch(code); m != nil {
		width, _ := strconv.Atoi(m[2])
		return integerRule(strings.ToLower(m[1]), width)
	}
	if m := floatCode().FindStringSubmatch(code); m != nil && mlir.FloatTypeNamed(strings.ToLower(m[1])) != nil {
		return exactly(mlir.FloatTypeNamed(strings.ToLower(m[1])))
	}
	if m := shapeCode().FindStringSubmatch(code); m != nil {
		if t, ok := shapeRule(m[1]); ok {
			return t
		}
	}
	if m := everyCode().FindStringSubmatch(code); m != nil {
		test, summary := comparison(m[1], m[2]), "of sizes "+m[1]+" "+m[2]
		return rule(mlir.ShapeWhere(summary, func(shape []int64) bool {
			return !slices.ContainsFunc(shape, func(n int64) bool { return !test(n) })
		}),
			"mlir.ShapeWhere(%q, func(shape []int64) bool {\nreturn !slices.ContainsFunc(shape, func(n int64) bool { return !(n %s %s) })\n})",
			summary, m[1], m[2])
	}
	switch code {
	case "true":
		return typeRule{}
	case "$_self.isIndex()":
		return exactly(mlir.Index)
	case "$_self.isSignlessIntOrIndex()":
		return anyOf([]typeRule{integerRule("signless", 0), exactly(mlir.Index)})
	}
	return typeRule{unknown: []string{code}}
}

func comparison(operator, number string) func(int64) bool {
	bound, _ := strconv.ParseInt(number, 10, 64)
	less := strings.ContainsAny(operator, "<!")
	equal := strings.Contains(operator, "=") && operator != "!="
	greater := strings.ContainsAny(operator, ">!")
	return func(n int64) bool { return less && n < bound || equal && n == bound || greater && n > bound }
}

func shapeRule(call string) (typeRule, bool) {
	summary, source, test := "ranked", "true", func([]int64) bool { return true }
	switch m := rankCode().FindStringSubmatch(call); {
	case m != nil:
		holds := comparison(m[1], m[2])
		summary, source = "of rank "+strings.TrimPrefix(m[1]+" ", "== ")+m[2], "len(shape) "+m[1]+" "+m[2]
		test = func(shape []int64) bool { return holds(int64(len(shape))) }
	case call == "hasStaticShape()":
		summary, source = "of static shape", "!slices.Contains(shape, mlir.Dynamic)"
		test = func(shape []int64) bool { return !slices.Contains(shape, mlir.Dynamic) }
	case call != "hasRank()":
		return typeRule{}, false
	}
	return rule(mlir.ShapeWhere(summary, test), "mlir.ShapeWhere(%q, func(shape []int64) bool { return %s })", summary, source), true
}

// exactly is the rule for a builtin scalar type that package mlir has a variable for.
func exactly(t interface {
	mlir.Type
	mlir.TypeConstraint
}) typeRule {
	return rule(t, "%s", goType(t))
}

func goType(t mlir.Type) string {
	if _, isFloat := t.(*mlir.FloatType); isFloat || t != mlir.Index && t != mlir.None {
		return "mlir." + strings.ToUpper(t.String())
	}
	return "mlir." + exported(t.String())
}

var signs = map[string]mlir.Signedness{"signless": mlir.Signless, "signed": mlir.Signed, "unsigned": mlir.Unsigned}

// integerRule takes "" for any sign and 0 for any width.
func integerRule(sign string, width int) typeRule {
	switch {
	case sign == "signless" && intTypes[int64(width)] != nil:
		return exactly(intTypes[int64(width)])
	case sign == "signless" && width == 0:
		return rule(mlir.AnySignlessInteger, "mlir.AnySignlessInteger")
	}
	summary, source := strings.TrimSpace(sign+" integer"), "ok"
	if sign != "" {
		source += " && n.Signedness() == mlir." + exported(sign)
	}
	if width != 0 {
		summary, source = fmt.Sprintf("%d-bit %s", width, summary), fmt.Sprintf("%s && n.Width() == %d", source, width)
	}
	return rule(mlir.TypeWhere(summary, func(t mlir.Type) bool {
		n, ok := t.(*mlir.IntegerType)
		return ok && (sign == "" || n.Signedness() == signs[sign]) && (width == 0 || n.Width() == width)
	}), "mlir.TypeWhere(%q, func(t mlir.Type) bool {\nn, ok := t.(*mlir.IntegerType)\nreturn %s\n})", summary, source)
}

// typeClass is the rule for the types of a C++ class.
func (l *loader) typeClass(class string) typeRule {
	if e := l.class(class); e != nil && e.typ != nil {
		return rule(e.typ, "%s", l.goRef(e, "mlir.AnyType"))
	}
	float := strings.NewReplacer("BFloat", "bf", "FloatTF", "tf", "Float", "f").Replace(strings.TrimSuffix(class, "Type"))
	if t := mlir.FloatTypeNamed(float); t != nil {
		return exactly(t)
	}
	if t, ok := builtinTypeClass(class); ok {
		return t
	}
	if strings.HasPrefix(class, "quant::") {
		return rule(mlir.TypeWhere("a quantized type", func(t mlir.Type) bool { return strings.HasPrefix(t.String(), "!quant") }),
			`mlir.TypeWhere("a quantized type", func(t mlir.Type) bool { return strings.HasPrefix(t.String(), "!quant") })`)
	}
	return typeRule{unknown: []string{"isa<" + class + ">"}}
}

func vectorRule(scalable bool) typeRule {
	summary := "a " + when(scalable, "scalable") + when(!scalable, "fixed") + " vector"
	return rule(mlir.TypeWhere(summary, func(t mlir.Type) bool {
		v, ok := t.(*mlir.VectorType)
		return ok && v.Scalable() == scalable
	}), "mlir.TypeWhere(%q, func(t mlir.Type) bool {\nv, ok := t.(*mlir.VectorType)\nreturn ok && %sv.Scalable()\n})",
		summary, when(!scalable, "!"))
}

func builtinTypeClass(class string) (typeRule, bool) {
	t, ok := map[string]typeRule{
		"Type":               {},
		"IndexType":          exactly(mlir.Index),
		"NoneType":           exactly(mlir.None),
		"IntegerType":        rule(mlir.AnyInteger, "mlir.AnyInteger"),
		"FloatType":          rule(mlir.AnyFloat, "mlir.AnyFloat"),
		"ComplexType":        rule(mlir.AnyComplex, "mlir.AnyComplex"),
		"FunctionType":       rule(mlir.AnyFunction, "mlir.AnyFunction"),
		"ShapedType":         rule(mlir.AnyShaped, "mlir.AnyShaped"),
		"VectorType":         rule(mlir.AnyVector, "mlir.AnyVector"),
		"TensorType":         rule(mlir.AnyTensor, "mlir.AnyTensor"),
		"RankedTensorType":   rule(mlir.AnyRankedTensor, "mlir.AnyRankedTensor"),
		"BaseMemRefType":     rule(mlir.AnyMemRef, "mlir.AnyMemRef"),
		"MemRefType":         rule(mlir.AnyRankedMemRef, "mlir.AnyRankedMemRef"),
		"FixedVectorType":    vectorRule(false),
		"ScalableVectorType": vectorRule(true),
		"UnrankedTensorType": rule(mlir.AllOf(mlir.AnyTensor, mlir.Not(mlir.AnyRankedTensor)),
			"mlir.AllOf(mlir.AnyTensor, mlir.Not(mlir.AnyRankedTensor))"),
		"UnrankedMemRefType": rule(mlir.AllOf(mlir.AnyMemRef, mlir.Not(mlir.AnyRankedMemRef)),
			"mlir.AllOf(mlir.AnyMemRef, mlir.Not(mlir.AnyRankedMemRef))"),
	}[class]
	return t, ok
}
