package tablegen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

// A typeRule is a constraint on types, and the Go expression that makes it. The zero rule accepts every type.
type typeRule struct {
	is     mlir.TypeConstraint
	source string
	// unknown lists the C++ conditions that were left out, so that the rule accepts too much.
	unknown []string
	// elem is set if the rule is only about the element type.
	elem *typeRule
	// all is set if the rule is that each of these holds.
	all []typeRule
	// owner is the dialect in whose package the source is valid.
	owner *dialect
}

// A sharedRule is a constraint with a name of its own.
type sharedRule struct{ name, source string }

func rule(is mlir.TypeConstraint, format string, args ...any) typeRule {
	return typeRule{is: is, source: fmt.Sprintf(format, args...)}
}

var blanks = lazy(`\s+`)

// typeConstraint translates a TypeConstraint record.
func (l *loader) typeConstraint(r *record) typeRule {
	t := l.predicate(r.ref("predicate"))
	for _, code := range t.unknown {
		l.gap("the condition %s", code)
	}
	return t
}

func (l *loader) predicate(p *record) typeRule {
	if t, done := l.predicates[p]; done && t.owner == l.current.dialect {
		return t
	}
	if p == nil || !l.enter() {
		return typeRule{}
	}
	defer l.leave()
	t := l.share(l.translate(p), p.dump.owners[p])
	t.owner = l.current.dialect
	l.predicates[p] = t
	return t
}

// share gives a composite rule the name and the summary that it has in TableGen.
func (l *loader) share(t typeRule, owner *record) typeRule {
	if owner == nil || !strings.Contains(t.source, "(") {
		return t
	}
	if summary := owner.text("summary"); summary != "" {
		t.is, t.source = mlir.TypeWhere(summary, t.is.Accepts), fmt.Sprintf("mlir.TypeWhere(%q,\n%s.Accepts)", summary, t.source)
	}
	return l.current.dialect.name(t, owner.name)
}

var operatorWords = strings.NewReplacer("==", "", "!=", "not", ">=", "at least", "<=", "at most", ">", "above", "<", "below")

// nameLiteral names a rule that holds a function literal, so that those made from it can be read.
func (l *loader) nameLiteral(t typeRule) typeRule {
	if !strings.Contains(t.source, "func(") {
		return t
	}
	return l.current.dialect.name(t, operatorWords.Replace(t.is.Describe()))
}

// name makes the rule a variable of the dialect's package, unless there is one for it.
func (d *dialect) name(t typeRule, name string) typeRule {
	i := slices.IndexFunc(d.shared, func(s sharedRule) bool { return s.source == t.source })
	if i < 0 {
		i, d.shared = len(d.shared), append(d.shared, sharedRule{d.claim("is"+exported(name), ""), t.source})
	}
	return typeRule{is: t.is, source: d.shared[i].name, unknown: t.unknown}
}

func (l *loader) translate(p *record) typeRule {
	if p.is("CPred") {
		return l.nameLiteral(l.condition(p.code("predExpr")))
	}
	parts := lists.Map(p.refs("children"), l.predicate)
	switch kind := p.ref("kind"); {
	case kind.named("PredCombinerAnd"):
		return allOf(parts)
	case kind.named("PredCombinerOr"):
		return anyOf(parts)
	case len(parts) != 1:
	case kind.named("PredCombinerNot") && parts[0].unknown == nil && parts[0].is != nil:
		return rule(mlir.Not(parts[0].is), "mlir.Not(%s)", parts[0].source)
	case kind.named("PredCombinerNot"):
		return typeRule{unknown: parts[0].unknown}
	case kind.named("PredCombinerSubstLeaves") && p.code("replacement") == "elementType":
		return parts[0] // the Concat around it says whose elements
	case kind.named("PredCombinerSubstLeaves"):
		return about(p.code("replacement"), parts[0])
	case kind.named("PredCombinerConcat") && strings.HasPrefix(p.code("prefix"), "[](TypeelementType)"):
		return about(plainCode(strings.TrimPrefix(p.code("suffix"), ";}")), parts[0])
	}
	return typeRule{unknown: []string{p.text("prefix") + "..." + p.text("suffix")}}
}

var elementOfShaped = lazy(`^cast<(Shaped|Vector|Tensor|RankedTensor|MemRef|BaseMemRef)Type>\(\$_self\)\.getElementType\(\)$`)

// about applies a rule to the part of a type that a C++ expression gives.
func about(part string, t typeRule) typeRule {
	var whole typeRule
	switch {
	case t.is == nil:
	case elementOfShaped().MatchString(part):
		whole = rule(mlir.ShapedOf(mlir.AnyShaped, t.is), "mlir.ShapedOf(mlir.AnyShaped, %s)", t.source)
		whole.elem = &t
	case part == "getElementTypeOrSelf($_self)":
		whole = rule(mlir.AnyOf(t.is, mlir.ShapedOf(mlir.AnyShaped, t.is)), "mlir.AnyOf(%s, mlir.ShapedOf(mlir.AnyShaped, %[1]s))", t.source)
	default:
		return typeRule{unknown: []string{"on " + part}}
	}
	whole.unknown = t.unknown
	return whole
}

func allOf(parts []typeRule) typeRule {
	var unknown []string
	var kept []typeRule
	var flat []typeRule
	for _, t := range parts {
		unknown = lists.AppendNew(unknown, t.unknown...)
		if t.all == nil {
			t.all = []typeRule{t}
		}
		flat = append(flat, t.all...)
	}
	for _, t := range flat {
		switch last := len(kept) - 1; {
		case t.is == nil || slices.ContainsFunc(kept, func(k typeRule) bool { return k.source == t.source }):
		case t.elem != nil && last >= 0:
			kept[last] = rule(mlir.ShapedOf(kept[last].is, t.elem.is), "mlir.ShapedOf(%s, %s)", kept[last].source, t.elem.source)
		default:
			kept = append(kept, t)
		}
	}
	t := combine(kept, unknown, mlir.AllOf, "mlir.AllOf")
	if len(kept) > 1 && t.is != nil {
		t.all = kept
	}
	return t
}

func anyOf(parts []typeRule) typeRule {
	var unknown []string
	var kept []typeRule
	for _, t := range parts {
		unknown = lists.AppendNew(unknown, t.unknown...)
		if !slices.ContainsFunc(kept, func(k typeRule) bool { return k.source == t.source }) {
			kept = append(kept, t)
		}
	}
	if slices.ContainsFunc(kept, func(t typeRule) bool { return t.is == nil }) {
		kept = nil
	}
	return combine(kept, unknown, mlir.AnyOf, "mlir.AnyOf")
}

// longestRule bounds the source of a rule, and with it the time to check one.
const longestRule = 1 << 16

func combine(parts []typeRule, unknown []string, join func(...mlir.TypeConstraint) mlir.TypeConstraint, function string) (t typeRule) {
	var constraints []mlir.TypeConstraint
	var sources []string
	for _, part := range parts {
		t, constraints, sources = part, append(constraints, part.is), append(sources, part.source)
	}
	if len(parts) > 1 {
		t = rule(join(constraints...), "%s(%s)", function, strings.Join(sources, ", "))
	}
	t.unknown = unknown
	if len(t.source) > longestRule {
		return typeRule{unknown: []string{"of too many parts"}}
	}
	return t
}
