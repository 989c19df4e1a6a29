package fromssa

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/golang"
	"github.com/gomlir/gomlir/mlir"
)

// dynamics is what the import has learnt of interfaces and function values.
type dynamics struct {
	// wrapped and closures have the types and the functions that the imported code makes such values of.
	wrapped  []types.Type
	closures []*ssa.Function
	// outside has the types of the values that other code may have made. They pass from the first type of each flow to the second.
	outside typeutil.Map
	flows   [][2]types.Type

	dispatchers  []*dispatcher
	environments map[*ssa.Function]types.Type
	makers       map[*ssa.Function]string
	withMethods  typeutil.Map
}

func newDynamics() dynamics {
	return dynamics{environments: map[*ssa.Function]types.Type{}, makers: map[*ssa.Function]string{}}
}

// A dispatcher is a function that calls a function value, or a method of an interface. Its body stands after its last test.
type dispatcher struct {
	*body
	// callee is the type of the value. Method is nil for a function.
	callee    types.Type
	method    *types.Func
	signature *types.Signature
	args      []value
	// at is the first call. The ops have no location, and so get that of each call.
	at mlir.Location
	// cases has the tags that it tests for.
	cases map[string]bool
	// unknown is a function that other code makes values of, and that cannot be told from others.
	unknown *ssa.Function
}

func (im *importer) comesFromOutside(t types.Type) {
	reachable(t, &im.outside, func(t types.Type) {
		if is[*types.Signature](t) {
			im.comesFromOutside(t.Underlying())
		}
	})
}

// mayBeFilled notes that other code may write the memory that a value of type t refers to.
func (im *importer) mayBeFilled(t types.Type) {
	if !is[*types.Signature](t) && !is[*types.Interface](t) {
		im.comesFromOutside(t)
	}
}

func (b *body) dispatch(callee types.Type, method *types.Func, operands []value) value {
	if method == nil {
		callee = callee.Underlying()
	}
	i := slices.IndexFunc(b.dispatchers, func(d *dispatcher) bool {
		return d.order == b.order && d.method == method && types.Identical(d.callee, callee)
	})
	if i < 0 {
		d, name := &dispatcher{callee: callee, method: method, cases: map[string]bool{}}, "call"
		if d.signature, _ = callee.(*types.Signature); method != nil {
			d.signature, name = method.Signature(), "call_"+method.Name()
		}
		inputs := append([]types.Type{callee}, partsOf(d.signature.Params())...)
		d.body = b.define(name, 0, b.order, b.leavesOfAll(inputs), b.leaves(d.signature.Results()))
		d.at, d.args = b.Loc, b.split(inputs, d.op.Body().Args())
		i, b.dispatchers = len(b.dispatchers), append(b.dispatchers, d)
	}
	return funcs.CallFunc(b, b.dispatchers[i].op, slices.Concat(operands...)...)
}

// addCases gives each dispatcher the callees that have come to light, and reports whether there were any.
func (im *importer) addCases() (added bool) {
	known := im.outside.Len()
	for _, flow := range im.flows {
		if im.outside.At(flow[0]) != nil {
			im.comesFromOutside(flow[1])
		}
	}
	for _, d := range im.dispatchers {
		before := len(d.cases)
		if d.method != nil {
			d.addMethodCases()
		} else {
			d.addFunctionCases()
		}
		added = added || len(d.cases) > before
	}
	return added || im.outside.Len() > known
}

// add builds a case, unless there is one with the tag.
func (d *dispatcher) add(tag string, test func() *mlir.Value, call func() value) {
	if d.cases[tag] {
		return
	}
	d.cases[tag] = true
	then, otherwise := d.newBlock(), d.newBlock()
	cf.CondBr(d, test(), cf.To(then), cf.To(otherwise))
	d.enter(then)
	if fault := d.attempt(func() { funcs.Return(d, call()) }); fault != nil && !d.callBlindly(golang.ConductOpaque, fault) {
		d.faults = append(d.faults, mlir.Errorf(d.IR.CallSiteLoc(fault.Loc, d.at), "%s", fault.Message))
	}
	d.enter(otherwise)
}

func (d *dispatcher) isOpen() bool { return d.outside.At(d.callee) != nil }

func (d *dispatcher) addMethodCases() {
	candidates := slices.Clone(d.wrapped)
	if d.isOpen() && d.matters() {
		candidates = append(candidates, d.declaredTypes()...)
	}
	for i, t := range candidates {
		if !types.Implements(t, d.callee.Underlying().(*types.Interface)) {
			continue
		}
		if i >= len(d.wrapped) {
			d.comesFromOutside(t)
		}
		wrapper := d.args[0][0]
		d.add(d.Spell(t), func() *mlir.Value { return d.holds(t, wrapper) }, func() value {
			fn := d.ssa.LookupMethod(t, d.method.Pkg(), d.method.Name())
			return d.callStatic(fn, append([]value{d.unwrap(t, wrapper)}, d.args[1:]...))
		})
	}
}

// matters reports whether the call may matter to a derivative. Those of error and fmt.Stringer only describe.
func (d *dispatcher) matters() bool {
	return d.method == nil || d.method.Name() != "Error" && d.method.Name() != "String" || d.signature.Params().Len() > 0 ||
		d.signature.Results().Len() != 1 || !isString(d.signature.Results().At(0).Type())
}

// declaredTypes returns the types that are declared outside the standard library, the pointers to them, and the instances
// of generic types that the root names.
func (l *library) declaredTypes() (list []types.Type) {
	add := func(t types.Type) {
		if named, ok := t.(*types.Named); ok && !is[*types.Interface](t) && named.TypeParams().Len() == named.TypeArgs().Len() && isGround(t) {
			list = append(list, t, types.NewPointer(t))
		}
	}
	for _, pkg := range l.packages() {
		for _, name := range pkg.Types.Scope().Names() {
			if object, ok := pkg.Types.Scope().Lookup(name).(*types.TypeName); ok && !pkg.Standard {
				add(object.Type())
			}
		}
	}
	instances := l.Root.Info.Instances
	for _, name := range slices.SortedFunc(maps.Keys(instances), func(a, b *ast.Ident) int { return int(a.Pos() - b.Pos()) }) {
		add(instances[name].Type)
	}
	return list
}

// isGround reports whether no type parameter is part of t.
func isGround(t types.Type) bool {
	_, isParam := types.Unalias(t).(*types.TypeParam)
	return !isParam && !slices.ContainsFunc(partsOf(t), func(part types.Type) bool { return !isGround(part) })
}

func (d *dispatcher) addFunctionCases() {
	f := d.args[0][0]
	fits := func(fn *ssa.Function) bool { return types.Identical(fn.Signature, d.signature) }
	addKnown := func(fn *ssa.Function) {
		d.add(fmt.Sprintf("%p", fn), func() *mlir.Value { return d.isClosure(fn, f) }, func() value { return d.callClosure(fn, f, d.args[1:]) })
	}
	for _, fn := range d.closures {
		if fits(fn) {
			addKnown(fn)
		}
	}
	if !d.isOpen() {
		return
	}
	values := slices.DeleteFunc(d.functionValues(), func(fn *ssa.Function) bool { return !fits(fn) })
	for _, fn := range values {
		at := d.Fset.Position(fn.Pos())
		sharesLine := slices.ContainsFunc(values, func(other *ssa.Function) bool {
			return other != fn && d.Fset.Position(other.Pos()).Line == at.Line && d.Fset.Position(other.Pos()).Filename == at.Filename
		})
		switch {
		case d.nameOf(fn) != "":
			addKnown(fn)
		case len(fn.FreeVars) == 0 && fn.Parent() != nil && len(fn.TypeArgs()) == 0 && !sharesLine:
			text := fmt.Sprintf("gomlirLiteral($0, %s, %d)", golang.Quote("/"+filepath.Base(at.Filename)), at.Line)
			d.add(text, func() *mlir.Value { return d.eval(mlir.I1, text, f) }, func() value { return d.callStatic(fn, d.args[1:]) })
		case !slices.Contains(d.closures, fn):
			d.unknown = fn
		}
	}
}

// functionValues returns the functions that the root uses as values, or that what it calls does outside the standard library.
func (im *importer) functionValues() (values []*ssa.Function) {
	var work []*ssa.Function
	seen := map[*ssa.Function]bool{}
	visit := func(fn *ssa.Function) {
		if fn != nil && !seen[fn] && (fn.Object() == nil || !im.IsStandard(fn.Object().Pkg())) &&
			(fn.Pkg == nil || !im.IsStandard(fn.Pkg.Pkg)) && fn.TypeParams().Len() == len(fn.TypeArgs()) && im.hasBody(fn) {
			seen[fn], work = true, append(work, fn)
		}
	}
	root := im.ssa.Package(im.Root.Types)
	visit(root.Func("init"))
	for _, file := range im.Root.Files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok {
				visit(im.ssa.FuncValue(im.Root.Info.Defs[fn.Name].(*types.Func)))
			}
		}
	}
	for ; len(work) > 0; work = work[1:] {
		for _, block := range work[0].Blocks {
			for _, instruction := range block.Instrs {
				call, isCall := instruction.(ssa.CallInstruction)
				for _, operand := range instruction.Operands(nil) {
					fn, ok := (*operand).(*ssa.Function)
					visit(fn)
					if ok && (!isCall || operand != &call.Common().Value) && !slices.Contains(values, fn) {
						values = append(values, fn)
					}
				}
			}
		}
	}
	return values
}

// closeDispatchers builds what each does with a value that passes none of its tests.
func (im *importer) closeDispatchers() {
	for _, d := range im.dispatchers {
		what := "a function"
		if d.method != nil {
			what = "the method " + d.method.Name() + " of a type"
		}
		fault := mlir.Errorf(mlir.Location{}, "a derivative cannot follow the call of %s that this package does not know", what)
		if d.unknown != nil {
			fault = mlir.Errorf(mlir.Location{}, "a derivative cannot follow this call, which may go to the closure at %s: "+
				"make that within the function, or pass an interface", place(d.Locate(d.unknown.Pos())))
		}
		called := false
		switch {
		case !d.isOpen():
			fault.Message = "a nil function or interface is called"
		case !d.matters():
			called = d.callBlindly(golang.ConductPrints, fault)
		case !slices.ContainsFunc(partsOf(d.signature.Params()), d.HasFloats):
			called = d.callBlindly(golang.ConductGuessed, fault)
		case d.unknown != nil || len(d.cases) == 0:
			if called = d.callBlindly(golang.ConductOpaque, fault); !called {
				d.faults = append(d.faults, mlir.Errorf(d.at, "%s", fault.Message))
			}
		case d.order == 0:
			called = d.callBlindly(golang.ConductWrites, fault)
		}
		if !called {
			d.stop(place(d.at) + ": " + fault.Message)
		}
	}
}

func place(loc mlir.Location) string {
	at, _ := loc.Position()
	return fmt.Sprintf("%s:%d", at.File, at.Line)
}

// callBlindly leaves the call to Go and returns its results, if the generated file can make it.
func (d *dispatcher) callBlindly(conduct golang.Conduct, fault *mlir.Diagnostic) bool {
	if !d.Nameable(d.callee) || !d.Nameable(d.signature) || d.method != nil && !d.visible(d.method) {
		return false
	}
	if d.order == 0 {
		conduct = golang.ConductWrites
	}
	selector := ""
	if d.method != nil {
		selector = "." + d.method.Name()
	}
	return nil == d.attempt(func() {
		funcs.Return(d, d.native(native{
			conduct: conduct, why: fault.Message, at: fault.Loc,
			params: append([]types.Type{d.callee}, partsOf(d.signature.Params())...), results: partsOf(d.signature.Results()),
			text: func(args []string) string { return args[0] + selector + arguments(d.signature, args[1:]) },
		}, d.args))
	})
}
