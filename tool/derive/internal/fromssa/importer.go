// Package fromssa imports functions of Go, in the SSA form of golang.org/x/tools, into the dialect go.
//
// A value becomes its leaves: the numbers and references that it is made of. Calls that can pass no derivative stay Go.
// A call of a function value or through an interface becomes a test for each callee that it may have.
package fromssa

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/derive/internal/source"
)

// An Entry asks for a function that takes and returns what one of Go does, as [Speller.ToIR] passes it.
type Entry struct {
	Func *types.Func
	// Order is how often it will be differentiated.
	Order int
	// Shadowed has the types of the parameters that come with a shadow.
	Shadowed []types.Type
}

// EntryPlace names the location of the ops in an entry, which is that of its function.
const EntryPlace = "entry"

// An Import is a module, with the declarations that its text needs.
type Import struct {
	*Speller
	Module *mlir.Op
	// Entries has a function for each entry that was asked for.
	Entries []*funcs.FuncOp
}

// A library is what is known of a program, however much of it is imported.
type library struct {
	*source.Program
	ssa *ssa.Program
	// stubs declares what is yet to be generated.
	stubs *ast.File
	marks map[*types.Func]*source.Marked
	rules map[*types.Func]*ssa.Function
	// givenInterfaces says that a parameter with a shadow may lead to an interface.
	givenInterfaces bool
	// refused has the reason for each function that cannot be imported.
	refused map[*ssa.Function]*mlir.Diagnostic
	// habits and ownHabits are those of functions, with and without their callees.
	habits, ownHabits map[*ssa.Function]habits
	mentions          map[*ssa.Function][]*ssa.Function
}

// An importer makes one attempt at a module.
type importer struct {
	*library
	*Speller
	dynamics
	symbols   *mlir.SymbolTable
	functions map[variant]*funcs.FuncOp
	queue     []func()
	// linked has the names that stand for the variables which other packages do not export.
	linked map[*ssa.Global]string
	// retry says that a function was refused after a call of it was built.
	retry  bool
	faults mlir.Diagnostics
}

// A variant is a function as it is imported for derivatives up to an order. At order 0 it passes none.
type variant struct {
	fn    *ssa.Function
	order int
}

// Run imports some functions of a program's root, which was last checked with the file stubs.
func Run(p *source.Program, stubs *ast.File, entries []Entry) (*Import, error) {
	l, err := newLibrary(p, stubs)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		for _, t := range entry.Shadowed {
			reachable(t, new(typeutil.Map), func(t types.Type) { l.givenInterfaces = l.givenInterfaces || is[*types.Interface](t) })
		}
	}
	for {
		module := mlir.NewModule(mlir.NewBuilder(p.IR)).Op()
		im := &importer{
			library: l, Speller: NewSpeller(p), dynamics: newDynamics(), symbols: mlir.NewSymbolTable(module),
			functions: map[variant]*funcs.FuncOp{}, linked: map[*ssa.Global]string{},
		}
		made := &Import{Speller: im.Speller, Module: module}
		for _, entry := range entries {
			fn := l.ssa.FuncValue(entry.Func)
			if fault := l.refused[fn]; fault != nil && !slices.Contains(im.faults, fault) {
				im.faults = append(im.faults, fault)
			}
			made.Entries = append(made.Entries, im.entry(fn, entry.Order))
		}
		im.finish()
		switch {
		case im.retry:
		case im.faults != nil:
			return nil, im.faults
		default:
			return made, nil
		}
	}
}

func newLibrary(p *source.Program, stubs *ast.File) (*library, error) {
	l := &library{
		Program: p, ssa: ssa.NewProgram(p.Fset, ssa.InstantiateGenerics|ssa.BuildSerially), stubs: stubs,
		marks: map[*types.Func]*source.Marked{}, rules: map[*types.Func]*ssa.Function{},
		refused: map[*ssa.Function]*mlir.Diagnostic{},
		habits:  map[*ssa.Function]habits{}, ownHabits: map[*ssa.Function]habits{}, mentions: map[*ssa.Function][]*ssa.Function{},
	}
	l.ssa.CreatePackage(types.Unsafe, nil, nil, true)
	for _, pkg := range l.packages() {
		files := pkg.Files
		if pkg == p.Root {
			files = append(slices.Clone(files), stubs)
		}
		l.ssa.CreatePackage(pkg.Types, files, pkg.Info, true)
		marked, faults := p.Marks(pkg)
		if faults != nil {
			return nil, faults
		}
		for _, each := range marked {
			l.marks[each.Func] = each
			if each.Rule != nil {
				rule, fault := l.ruleOf(each)
				if fault != nil {
					return nil, fault
				}
				l.rules[each.Func] = rule
			}
		}
	}
	l.ssa.Package(p.Root.Types).Build()
	return l, nil
}

func (l *library) packages() []*source.Package { return append(slices.Clone(l.Loaded), l.Root) }

// hasBody builds a function, and reports whether there is Go for it.
func (l *library) hasBody(fn *ssa.Function) bool {
	if fn.Pkg != nil {
		fn.Pkg.Build()
	}
	return len(fn.Blocks) > 0 && (fn.Pos() < l.stubs.FileStart || fn.Pos() > l.stubs.FileEnd)
}

// declared returns what fn, or the generic function that it is an instance of, is in the source. That is nil for a wrapper.
func declared(fn *ssa.Function) *types.Func {
	if fn.Origin() != nil {
		fn = fn.Origin()
	}
	object, _ := fn.Object().(*types.Func)
	if object == nil || fn.Prog.FuncValue(object) != fn {
		return nil
	}
	return object
}

func (l *library) marksOf(fn *ssa.Function) source.Marked {
	if marked := l.marks[declared(fn)]; marked != nil {
		return *marked
	}
	return source.Marked{}
}

// paramTypes returns the types of a function's receiver and parameters.
func paramTypes(fn *ssa.Function) []types.Type {
	params := partsOf(fn.Signature.Params())
	if receiver := fn.Signature.Recv(); receiver != nil {
		return append([]types.Type{receiver.Type()}, params...)
	}
	return params
}

// finish imports all that has been asked for, and all that this leads to.
func (im *importer) finish() {
	for grown := true; grown; grown = im.addCases() || len(im.queue) > 0 {
		for ; len(im.queue) > 0; im.queue = im.queue[1:] {
			im.queue[0]()
		}
	}
	im.closeDispatchers()
}

// A refusal unwinds the import of a function. It names what cannot be followed.
type refusal string

// attempt runs build, and returns the reason if that is refused.
func (b *body) attempt(build func()) (fault *mlir.Diagnostic) {
	defer func() {
		switch reason := recover().(type) {
		case nil:
		case refusal:
			fault = mlir.Errorf(b.Loc, "a derivative cannot follow %s", string(reason))
		case *mlir.Diagnostic:
			fault = &mlir.Diagnostic{Severity: reason.Severity, Loc: b.Context().CallSiteLoc(reason.Loc, b.Loc), Message: reason.Message}
		default:
			panic(reason)
		}
	}()
	build()
	return nil
}

// define adds a function, and returns a body that stands in its first block.
func (im *importer) define(name string, pos token.Pos, order int, params, results []mlir.Type) *body {
	builder := mlir.NewBuilder(im.IR)
	builder.Loc = im.Locate(pos)
	op := funcs.Func(builder, im.declare(name), im.IR.FunctionType(params, results))
	mlir.SetVisibility(op.Op(), mlir.Private)
	im.symbols.Insert(op)
	builder.Point = mlir.AtEnd(builder.AddBlock(op.Body(), params...))
	return &body{Builder: builder, importer: im, op: op, order: order}
}

func (im *importer) leavesOfAll(list []types.Type) (leaves []mlir.Type) {
	for _, t := range list {
		leaves = append(leaves, im.leaves(t)...)
	}
	return leaves
}

// inputTypes returns the types of what a function is given: what it has captured, if anything, and its parameters.
func (im *importer) inputTypes(fn *ssa.Function) []types.Type {
	if len(fn.FreeVars) > 0 {
		return append([]types.Type{types.NewPointer(im.environment(fn))}, paramTypes(fn)...)
	}
	return paramTypes(fn)
}

// function returns the function in IR that takes and returns the leaves of what fn does.
func (im *importer) function(fn *ssa.Function, order int) *funcs.FuncOp {
	key := variant{fn, order}
	if im.functions[key] == nil {
		b := im.define(fn.Name(), fn.Pos(), order, im.leavesOfAll(im.inputTypes(fn)), im.leaves(fn.Signature.Results()))
		im.functions[key] = b.op
		im.queue = append(im.queue, func() {
			if fault := b.attempt(func() { b.importBody(fn) }); fault != nil && im.refused[fn] == nil {
				im.refused[fn], im.retry = fault, true
			}
		})
	}
	return im.functions[key]
}

// entry returns a function through which Go calls fn.
func (im *importer) entry(fn *ssa.Function, order int) *funcs.FuncOp {
	inputs, results := im.inputTypes(fn), partsOf(fn.Signature.Results())
	for _, param := range partsOf(fn.Signature.Params()) {
		im.comesFromOutside(param)
	}
	if order > 0 && fn.Signature.Recv() != nil {
		im.comesFromOutside(inputs[0])
	}
	boundaries := func(list []types.Type) (all []mlir.Type) {
		for _, t := range list {
			all = append(all, im.boundary(t))
		}
		return all
	}
	b := im.define(fmt.Sprint(fn.Name(), "_entry"), fn.Pos(), order, boundaries(inputs), boundaries(results))
	for i, param := range fn.Params {
		b.op.Body().Args()[len(inputs)-len(fn.Params)+i].SetLoc(b.named(param.Name()))
	}
	b.Loc = im.IR.NameLoc(EntryPlace, b.Loc)
	im.queue = append(im.queue, func() {
		fault := b.attempt(func() {
			var args []value
			for i, t := range inputs {
				args = append(args, b.unpack(t, b.op.Body().Args()[i]))
			}
			var outputs []*mlir.Value
			for i, result := range b.split(results, b.callStatic(fn, args)) {
				outputs = append(outputs, b.pack(results[i], result))
			}
			funcs.Return(b, outputs)
		})
		if fault != nil && order > 0 {
			im.faults = append(im.faults, fault)
		} else if fault != nil {
			b.stop(fault.Message)
		}
	})
	return b.op
}
