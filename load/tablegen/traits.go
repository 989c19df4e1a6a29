package tablegen

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

// flatTraits appends the traits, with lists spelt out and with those that they depend on.
func (l *loader) flatTraits(flat, traits []*record) []*record {
	for _, t := range traits {
		if l.enter() {
			flat = l.flatTraits(flat, append(t.refs("traits"), t.refs("dependentTraits")...))
			if !t.is("TraitList") && !slices.Contains(flat, t) {
				flat = append(flat, t)
			}
			l.leave()
		}
	}
	return flat
}

func traitName(r *record) string {
	return strings.TrimPrefix(strings.TrimSuffix(r.code("trait"), "::Trait"), "OpTrait::")
}

func hasTrait(traits []*record, name string) bool {
	return slices.ContainsFunc(traits, func(t *record) bool { return traitName(t) == name })
}

// plainTraits gives the trait for each C++ name. Its String is its name in package mlir.
var plainTraits = map[string]mlir.Trait{
	"IsCommutative": mlir.Commutative, "IsIdempotent": mlir.Idempotent, "IsInvolution": mlir.Involution,
	"IsTerminator": mlir.Terminator, "ReturnLike": mlir.ReturnLike, "NoTerminator": mlir.NoTerminator,
	"IsIsolatedFromAbove": mlir.IsolatedFromAbove, "NoRegionArguments": mlir.NoRegionArgs, "HasOnlyGraphRegion": mlir.GraphRegions,
	"AutomaticAllocationScope": mlir.AllocationScope, "AffineScope": mlir.AffineScope, "SymbolTable": mlir.HasSymbolTable,
	"SameOperandsAndResultType": mlir.SameTypes, "SameTypeOperands": mlir.SameOperandTypes,
	"SameOperandsAndResultShape": mlir.SameShapes, "SameOperandsShape": mlir.SameOperandShapes,
	"SameOperandsAndResultElementType": mlir.SameElemTypes, "SameOperandsElementType": mlir.SameOperandElemTypes,
	"Elementwise": mlir.Elementwise, "AttrSizedOperandSegments": mlir.SegmentedOperands,
	"SameVariadicOperandSize": mlir.EqualVariadics, "SameVariadicResultSize": mlir.EqualVariadics,
	"HasRecursiveMemoryEffects": mlir.RecursiveEffects, "AlwaysSpeculatableImplTrait": mlir.Speculatable,
	"RecursivelySpeculatableImplTrait": mlir.RecursivelySpeculatable,
}

// impliedTraits need no translation: the definition says the same in another way, or they only mark.
var impliedTraits = []string{
	"SingleBlock", "AttrSizedResultSegments", "ConditionallySpeculatable", "RegionKindInterface",
	"Scalarizable", "Vectorizable", "Tensorizable", "MemRefsNormalizable", "InferTypeOpAdaptor", "InferShapedTypeOpAdaptor",
}

func (l *loader) addTrait(t mlir.Trait, format string, args ...any) {
	if source := fmt.Sprintf(format, args...); !slices.Contains(l.current.source["Traits"], source) {
		l.current.op.Traits = append(l.current.op.Traits, t)
		l.current.add("Traits", "%s", source)
	}
}

func (l *loader) addPlain(t mlir.Trait) { l.addTrait(t, "mlir.%v", t) }

func (l *loader) traits(traits []*record) {
	var missing []string
	for _, r := range traits {
		if name := traitName(r); plainTraits[name] != nil {
			l.addPlain(plainTraits[name])
		} else if !slices.Contains(impliedTraits, name) && !l.trait(r, name) {
			missing = lists.AppendNew(missing, cmp.Or(name, strconv.Quote(r.text("summary"))))
		}
	}
	if missing != nil {
		l.gap("the traits and interfaces %s", strings.Join(missing, ", "))
	}
	results := l.current.record.dag("results")
	if len(results) > 1 && !hasTrait(traits, "OpAsmOpInterface") &&
		!slices.ContainsFunc(results, func(a argument) bool { return a.name == "" }) {
		l.addPlain(mlir.NamedResults)
	}
}

var parameterized = lazy(`^(HasParent|SingleBlockImplicitTerminator)<(.*)>::Impl$`)

// trait translates a trait that has parameters or depends on the op, and reports whether it could.
func (l *loader) trait(r *record, name string) bool {
	op := l.current.op
	switch m := parameterized().FindStringSubmatch(name); {
	case r.is("MemoryEffects"):
		if kind, source := effectsOf(r.refs("effects")); kind != 0 {
			l.addTrait(mlir.Effect{Kind: kind}, "mlir.Effect{Kind: %s}", source)
		} else if !slices.ContainsFunc(slices.Concat(op.Operands, op.Results), func(f mlir.Field) bool { return f.Effects != 0 }) {
			l.addPlain(mlir.NoEffects)
		}
	case name == "ConstantLike" && len(op.Props) == 1 && op.Props[0].Name == "value" && len(op.Results) == 1:
		l.addPlain(mlir.ConstantLike)
	case name == "SymbolOpInterface":
		if slices.ContainsFunc(op.Props, func(p mlir.Prop) bool { return p.Name == mlir.SymbolNameProp && !p.Optional }) && op.Results == nil {
			l.addPlain(mlir.Symbol)
		} else if op.Results == nil {
			l.addPlain(mlir.OptionalSymbol)
		}
	case r.is("AllTypesMatch"):
		return l.sameType(field[[]string](r, "values")...)
	case r.is("TypesMatchWith"):
		return l.relation(r)
	case m != nil && m[1] == "HasParent":
		return l.hasParent(strings.Split(m[2], ","))
	case m != nil:
		e := l.class(m[2])
		if e == nil || e.op == nil || e.dialect != l.current.dialect || e == l.current {
			return false
		}
		l.addTrait(mlir.ImplicitTerminator{Def: e.op}, "mlir.ImplicitTerminator{Def: %s}", e.goName)
	default:
		return false
	}
	return true
}

func quoteAll(names []string) string {
	return strings.Join(lists.Map(names, strconv.Quote), ", ")
}

func (l *loader) hasParent(classes []string) bool {
	var names []string
	for _, class := range classes {
		e := l.class(class)
		if e == nil {
			return false
		}
		names = append(names, e.key)
	}
	l.addTrait(mlir.HasParent(names...), "mlir.HasParent(%s)", quoteAll(names))
	return true
}

func (l *loader) sameType(names ...string) bool {
	l.addTrait(mlir.SameTypeOf(names...), "mlir.SameTypeOf(%s)", quoteAll(names))
	return true
}
