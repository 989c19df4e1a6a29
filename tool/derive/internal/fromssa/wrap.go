package fromssa

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/gomlir/gomlir/dialects/golang"
	"github.com/gomlir/gomlir/mlir"
)

// Interfaces and function values stay what they are in Go, so that they can be stored anywhere and be given to any code.

var (
	boxed = mlir.With("boxed", mlir.UnitValue)
)

// isBoxed reports whether an interface holds a value of type t by way of memory, where adjoints can be added.
func isBoxed(t types.Type) bool { return isAggregate(t) || IsFloat(t) }

// wrap converts a value of type t to an interface.
func (b *body) wrap(t, to types.Type, v value) *mlir.Value {
	t = types.Default(t)
	if !slices.ContainsFunc(b.wrapped, func(known types.Type) bool { return types.Identical(known, t) }) {
		b.wrapped = append(b.wrapped, t)
	}
	if !b.Nameable(t) {
		if !b.Nameable(to.Underlying()) {
			panic(refusal("the conversion of " + t.String() + " to " + to.String() + ", whose methods this package cannot name"))
		}
		b.addMethods(t)
	}
	if isBoxed(t) {
		return golang.Wrap(b, b.irType(to), value{b.spill(t, v)}, b.Spell(t), "any(*$0)", boxed)
	}
	return golang.Wrap(b, b.irType(to), v, b.Spell(t), "any("+b.FromIR(t, "$0")+")")
}

// addMethods gives the mirror of a type, or of what it points to, the methods that it can have.
func (b *body) addMethods(t types.Type) {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if _, named := types.Unalias(t).(*types.Named); !named || is[*types.Interface](t) || b.withMethods.Set(t, true) != nil {
		return
	}
	name, onValues := b.mirror(t), b.ssa.MethodSets.MethodSet(t)
	for method := range b.ssa.MethodSets.MethodSet(types.NewPointer(t)).Methods() {
		object := method.Obj()
		if own := onValues.Lookup(object.Pkg(), object.Name()); own != nil {
			method = own
		}
		if b.visible(object) && b.Nameable(object.Type()) {
			fn := b.ssa.MethodValue(method)
			adapter := b.adapter(fn, b.ToIR(method.Recv(), "gomlirReceiver"))
			b.Decls[name] += fmt.Sprintf("\nfunc (gomlirReceiver %s) %s%s\n", b.Spell(method.Recv()), object.Name(), adapter)
		}
	}
}

// adapter returns the signature and the body of a function of Go that calls fn in IR, with first as the first argument if it is set.
func (im *importer) adapter(fn *ssa.Function, first string) string {
	param := func(i int) string { return fmt.Sprint("gomlirParam", i) }
	var args, names, results []string
	if first != "" {
		args = append(args, first)
	}
	for i, t := range partsOf(fn.Signature.Params()) {
		args = append(args, im.ToIR(t, param(i)))
	}
	for i, t := range partsOf(fn.Signature.Results()) {
		names = append(names, fmt.Sprint("gomlirResult", i))
		results = append(results, im.FromIR(t, names[i]))
	}
	body := im.entry(fn, 0).SymName() + "(" + strings.Join(args, ", ") + ")"
	if names != nil {
		body = strings.Join(names, ", ") + " := " + body + "\nreturn " + strings.Join(results, ", ")
	}
	return im.spellSignature(fn.Signature, param) + " {\n" + body + "\n}"
}

// adopted returns the Go for an interface, in which a value of the type t has become one of its mirror.
func (b *body) adopted(t types.Type) string {
	base := types.Unalias(t)
	if pointer, ok := base.(*types.Pointer); ok {
		base = types.Unalias(pointer.Elem())
	}
	named, ok := base.(*types.Named)
	if !ok || b.Nameable(t) || b.isLocal(named) || named.TypeArgs().Len() > 0 {
		return "$0"
	}
	name := types.TypeString(t, (*types.Package).Name)
	return fmt.Sprintf("gomlirAdopt[%s]($0, %s, %s)", b.Spell(t), golang.Quote(named.Obj().Pkg().Path()), golang.Quote(name))
}

func (b *body) holds(t types.Type, wrapper *mlir.Value) *mlir.Value {
	return golang.Holds(b, wrapper, b.Spell(t), "gomlirIs["+b.Spell(t)+"]("+b.adopted(t)+")")
}

// unwrap returns the value of an interface that [body.holds] the type t.
func (b *body) unwrap(t types.Type, wrapper *mlir.Value) value {
	text := b.ToIR(t, "gomlirAs["+b.Spell(t)+"]("+b.adopted(t)+")")
	if IsFloat(t) {
		text = "gomlirRef(gomlirAs[" + b.Spell(t) + "](" + b.adopted(t) + "))"
	}
	if isBoxed(t) {
		options := []mlir.Option{boxed}
		if b.givenInterfaces {
			options = append(options, mlir.With("given", mlir.UnitValue))
		}
		return b.load(t, golang.Unwrap(b, b.pointerTo(t), wrapper, b.Spell(t), text, options...))
	}
	return value{golang.Unwrap(b, b.irType(t), wrapper, b.Spell(t), text)}
}

func (b *body) assert(in *ssa.TypeAssert) value {
	t, wrapper := in.AssertedType, b.one(in.X)
	b.flows = append(b.flows, [2]types.Type{in.X.Type(), t})
	var ok *mlir.Value
	inside := func() value { return b.unwrap(t, wrapper) }
	switch {
	case !is[*types.Interface](t):
		ok = b.holds(t, wrapper)
	case b.Nameable(t.Underlying()) || b.Nameable(t):
		ok = b.eval(mlir.I1, "gomlirIs["+b.Spell(t)+"]($0)", wrapper)
		inside = func() value { return value{wrapper} }
	default:
		panic(refusal("an assertion of the interface " + t.String() + ", which this package cannot name"))
	}
	if in.CommaOk {
		return append(b.either(ok, inside, func() value { return b.zero(t) }), ok)
	}
	b.require(ok, "interface conversion: the value is no "+t.String())
	return inside()
}

// environment returns the struct of what a function has captured.
func (im *importer) environment(fn *ssa.Function) types.Type {
	if im.environments[fn] == nil {
		im.environments[fn] = im.newStruct(fn.Name()+"_captured", func(types.Type) (fields []types.Type) {
			for _, captured := range fn.FreeVars {
				fields = append(fields, captured.Type())
			}
			return fields
		})
	}
	return im.environments[fn]
}

// maker returns the name of the function that makes a value of fn, given its environment. That has one code, by which it is known.
func (im *importer) maker(fn *ssa.Function) string {
	if im.makers[fn] == "" {
		name, param, first, nothing := im.declare("make_"+fn.Name()), "", "", ""
		im.makers[fn] = name
		if len(fn.FreeVars) > 0 {
			param, first, nothing = "gomlirEnvironment *"+im.Spell(im.environment(fn)), "gomlirEnvironment", "nil"
		}
		im.Decls[name] = fmt.Sprintf("//go:noinline\nfunc %s(%s) %s {\nreturn func%s\n}\n",
			name, param, im.Spell(fn.Signature), im.adapter(fn, first))
		code := name + "_code"
		// A variable with that value could be part of a cycle of initialization.
		im.Decls[code] = fmt.Sprintf(`var %[1]sCache «sync/atomic».Uintptr

func %[1]s() uintptr {
	if %[1]sCache.Load() == 0 {
		%[1]sCache.Store(gomlirCode(%[2]s(%[3]s)))
	}
	return %[1]sCache.Load()
}
`, code, name, nothing)
	}
	return im.makers[fn]
}

// closure returns a function as a value.
func (b *body) closure(fn *ssa.Function, captured value) *mlir.Value {
	t := b.irType(fn.Signature)
	if !slices.Contains(b.closures, fn) {
		b.closures = append(b.closures, fn)
	}
	if name := b.nameOf(fn); name != "" {
		return golang.Wrap(b, t, nil, name, name)
	}
	if fault := b.refused[fn]; fault != nil {
		panic(fault)
	}
	if len(fn.FreeVars) == 0 {
		return golang.Wrap(b, t, nil, b.maker(fn), b.maker(fn)+"()")
	}
	return golang.Wrap(b, t, value{b.spill(b.environment(fn), captured)}, b.maker(fn), b.maker(fn)+"($0)")
}

// isClosure builds whether a function value is one that [body.closure] makes of fn.
func (b *body) isClosure(fn *ssa.Function, f *mlir.Value) *mlir.Value {
	if name := b.nameOf(fn); name != "" {
		return golang.Holds(b, f, name, "gomlirCode($0) == gomlirCode("+name+")")
	}
	return golang.Holds(b, f, b.maker(fn), "gomlirCode($0) == "+b.maker(fn)+"_code()")
}

func (b *body) callClosure(fn *ssa.Function, f *mlir.Value, args []value) value {
	if len(fn.FreeVars) > 0 {
		t := b.pointerTo(b.environment(fn))
		args = append([]value{{golang.Unwrap(b, t, f, b.maker(fn), "gomlirCaptured["+golang.Spell(t)+"]($0)")}}, args...)
	}
	return b.callStatic(fn, args)
}
