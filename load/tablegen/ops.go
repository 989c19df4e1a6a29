package tablegen

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// declareOps declares the ops in the order of their definitions.
func (l *loader) declareOps(d *dump) {
	ops := d.all("Op")
	slices.SortStableFunc(ops, func(a, b *record) int {
		return cmp.Or(cmp.Compare(a.place().File, b.place().File), cmp.Compare(a.place().Line, b.place().Line))
	})
	for _, r := range ops {
		name := r.ref("opDialect").text("name") + "." + r.text("opName")
		_, class, prefixed := strings.Cut(r.name, "_")
		if !prefixed {
			class = r.name
		}
		if e := l.declare(name, r, r.code("cppNamespace")+"::"+class); e != nil {
			if owner := l.dialectOf(r.ref("opDialect")); owner != nil {
				e.op = &mlir.OpDef{Name: name, Doc: sentence(r.text("summary"))}
				l.adopt(owner, e, class, "Op")
			}
		}
	}
}

var defaultDialect = lazy(`getDefaultDialect\(\)\s*\{\s*return\s*"(\w+)"`)

func (l *loader) defineOp(e *entity) {
	r, op := e.record, e.op
	op.Format = opFormat(r.text("assemblyFormat"))
	if m := defaultDialect().FindStringSubmatch(r.text("extraClassDeclaration") + r.text("extraClassDefinition")); m != nil {
		op.DefaultDialect = m[1]
	}
	verifies := l.hooks.Verifiers[op.Name] != nil
	for _, code := range []struct {
		flag, what string
		inGo       bool
	}{
		{"hasCustomAssemblyFormat", "its syntax", l.hooks.hasSyntax(op)},
		{"hasVerifier", "its verifier", verifies}, {"hasRegionVerifier", "its verifier", verifies},
		{"hasFolder", "its folder", l.hooks.Folds[op.Name] != nil},
		{"hasCanonicalizer", "its patterns", false}, {"hasCanonicalizeMethod", "its patterns", false},
	} {
		if r.flag(code.flag) && !code.inGo {
			e.gap(code.what)
		}
	}
	for i, arg := range r.dag("arguments") {
		if constraint, _ := undecorated(arg.record); constraint.is("TypeConstraint") {
			op.Operands = append(op.Operands, l.field("Operands", arg, "operand"+strconv.Itoa(i)))
		} else {
			l.prop(arg.name, constraint)
		}
	}
	for i, arg := range r.dag("results") {
		op.Results = append(op.Results, l.field("Results", arg, "result"+strconv.Itoa(i)))
	}
	traits := l.flatTraits(nil, r.refs("traits"))
	for i, arg := range r.dag("regions") {
		l.region(cmp.Or(arg.name, "region"+strconv.Itoa(i)), arg.record, traits)
	}
	for i, arg := range r.dag("successors") {
		s := mlir.SuccessorField{Name: cmp.Or(arg.name, "successor"+strconv.Itoa(i)), Variadic: arg.record.is("VariadicSuccessor")}
		op.Successors = append(op.Successors, s)
		e.add("Successors", "{Name: %q%s}", s.Name, when(s.Variadic, ", Variadic: true"))
	}
	l.traits(traits)
}

func (e *entity) add(list, format string, args ...any) {
	e.source[list] = append(e.source[list], fmt.Sprintf(format, args...))
}

// undecorated takes apart Arg<constraint, "summary", [effects]>.
func undecorated(r *record) (constraint *record, effects []*record) {
	if r.is("OpVariable") {
		return r.ref("constraint"), r.refs("decorators")
	}
	return r, nil
}

func (l *loader) field(list string, arg argument, unnamed string) mlir.Field {
	r, decorators := undecorated(arg.record)
	f := mlir.Field{
		Name: cmp.Or(arg.name, unnamed), Optional: r.is("Optional"), Variadic: r.is("Variadic"), Segments: r.text("segmentAttrName"),
	}
	t := l.withImpliedType(l.fieldRule(r, f.Name), r, f.Name)
	var effects string
	f.Is = t.is
	f.Effects, effects = effectsOf(decorators)
	l.current.add(list, "{Name: %q%s%s%s%s%s}", f.Name, when(t.is != nil, ", Is: "+t.source), when(f.Optional, ", Optional: true"),
		when(f.Variadic, ", Variadic: true"), when(f.Segments != "", ", Segments: "+strconv.Quote(f.Segments)),
		when(effects != "", ", Effects: "+effects))
	return f
}

// fieldRule is the constraint of a field. Formats write a type without its name where the constraint is its
// definition, and upstream does where it has the type's C++ class, so this makes the two agree.
func (l *loader) fieldRule(r *record, name string) typeRule {
	t := l.typeConstraint(r)
	_, isDef := t.is.(*mlir.TypeDef)
	written := strings.Contains(strings.ReplaceAll(l.current.op.Format, "qualified(type(", ""), "type($"+name+")")
	switch class := l.class(r.code("cppType")); {
	case !written:
	case class != nil && class.typ != nil && !isDef:
		l.gap("the conditions on %s beyond its class", name)
		return l.typeClass(r.code("cppType"))
	case class == nil && isDef:
		return rule(mlir.AnyOf(t.is), "mlir.AnyOf(%s)", t.source)
	}
	return t
}

var builtWithNumber = lazy(`^\$_builder\.(?:getType<([\w:]+)>|getIntegerType)\((\d{1,6})\)$`)

// withImpliedType lets formats leave out a type that C++ builds from one number, such as a pointer in an address space.
func (l *loader) withImpliedType(t typeRule, r *record, name string) typeRule {
	m := builtWithNumber().FindStringSubmatch(r.code("builderCall"))
	if _, implied := t.is.(mlir.Type); m == nil || implied || strings.Contains(l.current.op.Format, "type($"+name+")") {
		return t
	}
	text := "i" + m[2]
	if class := l.class(m[1]); m[1] != "" && class != nil && class.typ != nil {
		text = "!" + class.typ.Name + "<" + m[2] + ">"
	} else if m[1] != "" {
		return t
	}
	if _, err := asm.ParseType(l.known, text); err != nil {
		return t
	}
	if t.is == nil {
		t = rule(mlir.AnyType, "mlir.AnyType")
	}
	return rule(mlir.Implied(t.is, TypeFrom(text)), "mlir.Implied(%s, tablegen.TypeFrom(%q))", t.source, text)
}

// TypeFrom returns the function that makes the type with the given text, or nil in a context that lacks its dialect.
// The code of [Set.GoSource] calls it.
func TypeFrom(text string) func(*mlir.Context) mlir.Type {
	return func(ctx *mlir.Context) mlir.Type {
		t, _ := asm.ParseType(ctx, text) // The format then says that it lacks a type.
		return t
	}
}

func effectsOf(records []*record) (kind mlir.EffectKind, source string) {
	var names []string
	for _, known := range []struct {
		class, name string
		kind        mlir.EffectKind
	}{{"Read", "Reads", mlir.Reads}, {"Write", "Writes", mlir.Writes}, {"Allocate", "Allocates", mlir.Allocates}, {
		"Free", "Frees", mlir.Frees,
	}} {
		if slices.ContainsFunc(records, func(r *record) bool { return r.code("effect") == "MemoryEffects::"+known.class }) {
			kind, names = kind|known.kind, append(names, "mlir."+known.name)
		}
	}
	return kind, strings.Join(names, " | ")
}

func (l *loader) prop(name string, r *record) {
	translate := l.attrConstraint
	if r.is("Property") {
		translate, l.current.natives = l.propertyConstraint, append(l.current.natives, name)
	}
	a, writable := translate(r)
	p := mlir.Prop{Name: name, Is: a.is}
	p.Optional = (r.flag("isOptional") || r.is("OptionalProp") || r.is("Property") && !writable) && p.Kind().Storage != mlir.UnitStorage
	l.setDefault(&p, r.text("defaultValue"))
	op := l.current.op
	if !writable && (strings.Contains(op.Format, "$"+name) || r.is("Property")) && op.Format != "" {
		op.Format = ""
		l.gap("its syntax, for %s", name)
	}
	op.Props = append(op.Props, p)
	l.current.add("Props", "%s", propSource(p, a.source))
}

func (l *loader) region(name string, r *record, traits []*record) {
	region, blocks := mlir.RegionField{Name: name, Variadic: r.is("VariadicRegion")}, ""
	one, single := r.number("blocks") == 1 || strings.Contains(r.text("summary"), "with 1 blocks"), hasTrait(traits, "SingleBlock")
	switch {
	case r.is("MaxSizedRegion") && r.number("blocks") <= 1 && strings.Contains(r.text("summary"), "at most 1 "), single && !one:
		region.Blocks, blocks = mlir.AtMostOneBlock, "AtMostOneBlock"
	case r.is("MinSizedRegion") && strings.Contains(r.text("summary"), "at least 1 "):
		region.Blocks, blocks = mlir.AtLeastOneBlock, "AtLeastOneBlock"
	case one:
		region.Blocks, blocks = mlir.OneBlock, "OneBlock"
	}
	l.current.op.Regions = append(l.current.op.Regions, region)
	l.current.add("Regions", "{Name: %q%s%s}", name, when(blocks != "", ", Blocks: mlir."+blocks), when(region.Variadic, ", Variadic: true"))
}
