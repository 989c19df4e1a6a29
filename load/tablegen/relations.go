package tablegen

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

var (
	selfCode      = lazy(`^(\$_self|cast<\w+>\(\$_self\))$`)
	parameterCode = lazy(`^cast<([\w:]+)>\((.*)\)\.get(\w+)\(\)$`)
	wrapperCode   = lazy(`^([\w:]+)::get\((?:\$_ctxt,|\$_self\.getContext\(\),)?(.*)\)$`)
)

// relation translates the usual ways in which one type follows from another.
func (l *loader) relation(r *record) bool {
	from, to, code := r.text("lhs"), r.text("rhs"), r.code("transformer")
	switch {
	case r.is("RangedTypesMatchWith"):
		return false
	case selfCode().MatchString(code):
		return l.sameType(from, to)
	case elementOfShaped().MatchString(code) || code == "getElementTypeOrSelf($_self)":
		l.addTrait(mlir.ElemOf(from, to), "mlir.ElemOf(%q, %q)", from, to)
		return true
	case code == "getI1SameShape($_self)":
		l.addTrait(mlir.BoolShapeOf(from, to), "mlir.BoolShapeOf(%q, %q)", from, to)
		return true
	}
	derive, source := l.derivation(code, 0)
	if derive == nil {
		return false
	}
	summary := "the type that follows from '" + from + "'"
	l.addTrait(&mlir.Relation{From: from, To: to, Summary: summary, Derive: derive},
		"&mlir.Relation{From: %q, To: %q, Summary: %q, Derive: func(ctx *mlir.Context, t mlir.Type) mlir.Type {\n%sreturn t\n}}",
		from, to, summary, source)
	return true
}

// derivation translates C++ that takes parameters out of the dialect's types and wraps them in others. The
// source is statements that replace t. The function is nil for any other code.
func (l *loader) derivation(code string, depth int) (derive func(*mlir.Context, mlir.Type) mlir.Type, source string) {
	if selfCode().MatchString(code) {
		return func(_ *mlir.Context, t mlir.Type) mlir.Type { return t }, ""
	}
	m := parameterCode().FindStringSubmatch(code)
	unwraps := m != nil
	if !unwraps {
		m = wrapperCode().FindStringSubmatch(code)
	}
	if m == nil || depth == maxDepth {
		return nil, ""
	}
	e := l.class(m[1])
	inner, source := l.derivation(m[2], depth+1)
	if inner == nil || e == nil || e.typ == nil || e.dialect != l.current.dialect {
		return nil, ""
	}
	i := slices.IndexFunc(e.typ.Params, func(p mlir.Prop) bool {
		return p.Kind().Storage == mlir.TypeStorage && (unwraps && exported(p.Name) == m[3] || !unwraps && len(e.typ.Params) == 1)
	})
	switch {
	case i < 0:
		return nil, ""
	case unwraps:
		source += fmt.Sprintf("if !%s.Accepts(t) {\nreturn nil\n}\nt = mlir.TypeOfAttr(t.(mlir.Defined).Param(%d))\n", e.goName, i)
	default:
		source += fmt.Sprintf("t = ctx.DefinedType(%s, t)\n", e.goName)
	}
	return func(ctx *mlir.Context, t mlir.Type) mlir.Type {
		t = inner(ctx, t)
		if d, ok := t.(mlir.Defined); ok && unwraps && e.typ.Accepts(t) {
			return mlir.TypeOfAttr(d.Param(i))
		} else if t == nil || unwraps {
			return nil
		}
		return ctx.DefinedType(e.typ, t)
	}, source
}
