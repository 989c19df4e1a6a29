package mlirtest

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/alias"
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/dataflow"
	"github.com/gomlir/gomlir/analysis/dependence"
	"github.com/gomlir/gomlir/analysis/known"
	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/analysis/ranges"
	"github.com/gomlir/gomlir/analysis/shuffle"
	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/dlti"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/linalg/tiling"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/constfold"
	"github.com/gomlir/gomlir/pass/memslot"
	"github.com/gomlir/gomlir/rewrite/rules"
)

// The interfaces that gomlir asks views and traits for. A method that has the name of one of their methods but
// does not help to implement it would be ignored.
var (
	opHooks = []reflect.Type{
		reflect.TypeFor[mlir.Verifier](), reflect.TypeFor[mlir.RegionVerifier](), reflect.TypeFor[mlir.SymbolVerifier](),
		reflect.TypeFor[mlir.Folder](), reflect.TypeFor[mlir.BranchFolder](), reflect.TypeFor[mlir.RegionBranch](),
		reflect.TypeFor[mlir.Function](), reflect.TypeFor[mlir.Call](), reflect.TypeFor[mlir.Declaration](),
		reflect.TypeFor[mlir.ViewLike](), reflect.TypeFor[mlir.Effectful](), reflect.TypeFor[mlir.Speculator](),
		reflect.TypeFor[opSyntax](), reflect.TypeFor[asm.ResultNamer](), reflect.TypeFor[asm.ArgNamer](),
		reflect.TypeFor[alias.Global](), reflect.TypeFor[alias.OffsetView](), reflect.TypeFor[alias.Borrower](),
		reflect.TypeFor[dataflow.Interposable](), reflect.TypeFor[dataflow.Interposer](), reflect.TypeFor[dataflow.Copier](),
		reflect.TypeFor[loops.Structured](), reflect.TypeFor[loops.Counted](),
		reflect.TypeFor[cost.Priced](), reflect.TypeFor[known.Classifier](), reflect.TypeFor[ranges.Inferrer](),
		reflect.TypeFor[rules.Source](), reflect.TypeFor[shuffle.Masked](), reflect.TypeFor[uniformity.Source](),
		reflect.TypeFor[memslot.Promotable](), reflect.TypeFor[memslot.Access](), reflect.TypeFor[memslot.Observer](),
		reflect.TypeFor[memslot.Splittable](), reflect.TypeFor[memslot.PartAccess](), reflect.TypeFor[memslot.Bounded](),
		reflect.TypeFor[memslot.Marker](), reflect.TypeFor[memslot.Detachable](), reflect.TypeFor[memslot.Carrier](),
		reflect.TypeFor[affine.Access](), reflect.TypeFor[scf.ParallelUpdate](), reflect.TypeFor[vector.Maskable](),
		reflect.TypeFor[dependence.Formula](), reflect.TypeFor[shaped.DestinationPassing](),
		reflect.TypeFor[tiling.Tileable](), reflect.TypeFor[tiling.Positioned](), reflect.TypeFor[rules.Governor](),
	}
	attrHooks = []reflect.Type{
		reflect.TypeFor[mlir.Verifier](), reflect.TypeFor[attrSyntax](), reflect.TypeFor[mlir.Aliased](),
		reflect.TypeFor[mlir.SizedType](), reflect.TypeFor[mlir.LayoutSpec](), reflect.TypeFor[mlir.MemRefLayout](),
		reflect.TypeFor[mlir.TypedAttr](), reflect.TypeFor[constfold.Poison](), reflect.TypeFor[cost.Address](),
		reflect.TypeFor[dlti.LayoutKey](), reflect.TypeFor[scf.DeviceMapping](), reflect.TypeFor[scf.DeviceMask](),
		reflect.TypeFor[gpu.Target](), reflect.TypeFor[gpu.OffloadingHandler](),
	}
	traitHooks = []reflect.Type{reflect.TypeFor[mlir.TraitFolder]()}
)

type opSyntax interface {
	Parse(*asm.Parser)
	Print(*asm.Printer)
}

type attrSyntax interface {
	Parse(*asm.Parser) mlir.Attribute
	Print(*asm.Printer)
}

// checkHooks finds the methods that are named like hooks, but that gomlir would never call.
func checkHooks(defs *mlir.Definitions) (faults []error) {
	for e := range defs.AllOps() {
		for _, trait := range e.Def.Traits {
			faults = append(faults, methodSet{owner: e.Def.Name, of: reflect.TypeOf(trait)}.check(traitHooks)...)
		}
		if e.View != nil {
			view := methodSet{e.Def.Name, reflect.TypeOf(e.View(nil)), fieldNames(e.Def), e.Def.Format}
			faults = append(faults, view.check(opHooks)...)
		}
	}
	checkDefined := func(name string, alloc func() mlir.Defined, params mlir.Props, format string) {
		if alloc != nil {
			faults = append(faults, methodSet{name, reflect.TypeOf(alloc()), propNames(params), format}.check(attrHooks)...)
		}
	}
	for _, e := range defs.Types {
		checkDefined(e.Def.Name, e.New, e.Def.Params, e.Def.Format)
	}
	for _, e := range defs.Attrs {
		checkDefined(e.Def.Name, e.New, e.Def.Params, e.Def.Format)
	}
	return faults
}

func propNames(props mlir.Props) (names []string) {
	for _, p := range props {
		names = append(names, p.Name)
	}
	return names
}

func fieldNames(def *mlir.OpDef) []string {
	names := propNames(def.Props)
	for _, f := range slices.Concat(def.Operands, def.Results) {
		names = append(names, f.Name)
	}
	for _, r := range def.Regions {
		names = append(names, r.Name)
	}
	for _, s := range def.Successors {
		names = append(names, s.Name)
	}
	return names
}

// A methodSet is that of a view or a trait, with what its definition says.
type methodSet struct {
	owner  string
	of     reflect.Type
	fields []string
	format string
}

func (s methodSet) check(hooks []reflect.Type) (faults []error) {
	if s.of == nil {
		return nil
	}
	for method := range s.of.Methods() {
		if problem := s.problem(method, hooks); problem != "" {
			faults = append(faults, fmt.Errorf("%s: the method %s of %s is never called: %s", s.owner, method.Name, s.of, problem))
		}
	}
	return faults
}

func (s methodSet) problem(method reflect.Method, hooks []reflect.Type) string {
	if (method.Name == "Parse" || method.Name == "Print") && s.format != "" {
		return "the definition has a Format"
	}
	if s.isGiven(method.Name) {
		return ""
	}
	problem := ""
	for _, hook := range hooks {
		want, found := hook.MethodByName(method.Name)
		switch {
		case !found:
		case s.of.Implements(hook):
			return ""
		case problem != "":
		case signature(method.Type, 1) != signature(want.Type, 0):
			problem = fmt.Sprintf("it must be %s%s, not %[1]s%[3]s", method.Name, signature(want.Type, 0), signature(method.Type, 1))
		default:
			problem = s.missing(hook)
		}
	}
	return problem
}

// isGiven reports whether every view or trait has the method, or it is the accessor of a field.
func (s methodSet) isGiven(method string) bool {
	if method == "Op" || method == "String" || method == "Verify" && s.of.Implements(reflect.TypeFor[mlir.Trait]()) {
		return true
	}
	if slices.Contains([]string{"Verify", "Fold", "Parse", "Print", "Alias"}, method) {
		return false // The generator gives such an accessor another name.
	}
	return slices.ContainsFunc(s.fields, func(field string) bool {
		field = strings.ReplaceAll(field, "_", "")
		return strings.EqualFold(field, method) || strings.EqualFold("set"+field, method)
	})
}

// missing names a method of hook that is absent. One that has the wrong signature is reported for itself.
func (s methodSet) missing(hook reflect.Type) string {
	for want := range hook.Methods() {
		if _, found := s.of.MethodByName(want.Name); !found && want.IsExported() {
			return "it needs " + want.Name + signature(want.Type, 0) + " beside it"
		}
	}
	return ""
}

// signature returns the parameters of a function from the given one on, and its results.
func signature(fn reflect.Type, first int) string {
	plain := reflect.FuncOf(slices.Collect(fn.Ins())[first:], slices.Collect(fn.Outs()), fn.IsVariadic())
	return strings.TrimPrefix(plain.String(), "func")
}
