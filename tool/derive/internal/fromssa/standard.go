package fromssa

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/golang"
	"github.com/gomlir/gomlir/dialects/golang/deriv"
	"github.com/gomlir/gomlir/mlir"
)

// conductOf returns what a function without a body may do.
func (im *importer) conductOf(fn *ssa.Function) golang.Conduct {
	object := fn.Object()
	if object == nil {
		return golang.ConductOpaque
	}
	path, name := object.Pkg().Path(), object.Name()
	params, results := paramTypes(fn), partsOf(fn.Signature.Results())
	standard := im.IsStandard(object.Pkg())
	in := func(paths ...string) bool { return standard && slices.Contains(paths, path) }
	switch {
	case in("strconv") && strings.HasPrefix(name, "Parse"), in("math") && strings.HasSuffix(name, "frombits"):
		return golang.ConductParses
	case in("math", "log/slog") && slices.ContainsFunc(results, IsFloat) && slices.ContainsFunc(params, im.HasFloats):
		return golang.ConductOpaque
	case in("fmt") && !strings.Contains(name, "can"), in("log", "log/slog") && (name != "Any" || fn.Signature.Recv() == nil),
		in("errors") && slices.Contains([]string{"New", "Is", "Join"}, name),
		in("strconv") && strings.HasPrefix(name, "Format"), in("math") && (name == "Float64bits" || name == "Float32bits"):
		return golang.ConductPrints
	case in("math", "math/bits", "time", "runtime", "math/rand", "math/rand/v2") && !slices.ContainsFunc(params, is[*types.Signature]):
		if slices.ContainsFunc(params, is[*types.Slice]) {
			return golang.ConductWrites
		}
		return golang.ConductQuiet
	case in("sync") && strings.HasSuffix(name, "Unlock"): // other goroutines may then change what the reverse sweep would read again
		return golang.ConductWrites
	case in("sync") && strings.HasSuffix(name, "Lock"):
		return golang.ConductQuiet
	case in("os", "bufio", "strings", "bytes", "context", "regexp") && fn.Signature.Recv() != nil:
		params = params[1:] // those have interfaces, but no floats
	}
	isError := func(t types.Type) bool { return t == types.Universe.Lookup("error").Type() }
	if slices.ContainsFunc(append(slices.DeleteFunc(results, isError), params...), im.HasFloats) {
		return golang.ConductOpaque
	}
	if standard && !slices.ContainsFunc(paramTypes(fn), func(t types.Type) bool { return !is[*types.Basic](t) }) {
		return golang.ConductQuiet
	}
	return golang.ConductWrites
}

// callModel builds what a function of the standard library does, and reports whether it is one that has a model here.
func (b *body) callModel(fn *ssa.Function, args []value) (results value, ok bool) {
	object := declared(fn)
	if object == nil || !b.IsStandard(object.Pkg()) {
		return nil, false
	}
	switch name := object.FullName(); {
	case object.Pkg().Path() == "math":
		results = b.mathFunction(object.Name(), slices.Concat(args...))
		return results, results != nil
	case name == "slices.Sort" && IsFloat(fn.TypeArgs()[1]):
		b.permute(fn.TypeArgs()[1], args[0][0], "gomlirOrder($0, gomlirAscending($0), «sort».Sort)")
	case name == "maps.Clone":
		return value{b.cloneMap(fn.TypeArgs()[0], args[0][0])}, true
	case object.Name() == "Shuffle" && strings.HasPrefix(object.Pkg().Path(), "math/rand"):
		b.shuffle(fn, args)
	case name == "(*sync.Pool).Put": // a pool may drop what it is given
	case name == "(*sync.Pool).Get":
		pool := elemOf(fn.Signature.Recv().Type())
		_, index, _ := types.LookupFieldOrMethod(pool, true, nil, "New")
		t := members(pool)[index[0]]
		b.comesFromOutside(t)
		create := b.load(t, b.field(pool, args[0][0], index[0]))
		return b.either(b.isNil(create[0]),
			func() value { return b.zero(fn.Signature.Results().At(0).Type()) },
			func() value { return b.dispatch(t, nil, []value{create}) }), true
	default:
		return nil, false
	}
	return nil, true
}

// sameAsCodes lists the functions of package math that are an opcode of the same name.
const sameAsCodes = " Acos Acosh Asin Asinh Atan Atan2 Atanh Cbrt Ceil Copysign Cos Cosh Erf Erfc Exp Exp2 Expm1 FMA Floor Log Log10 " +
	"Log1p Log2 Pow Round Sin Sinh Sqrt Tan Tanh "

func (b *body) mathFunction(name string, x value) value {
	code := map[string]opcode.Code{"Abs": opcode.FAbs, "Trunc": opcode.FTrunc, "RoundToEven": opcode.RoundEven}[name]
	if strings.Contains(sameAsCodes, " "+name+" ") {
		code = opcode.Code(strings.ToLower(name))
	}
	switch {
	case code != "":
		return value{b.apply(code, x...)}
	case name == "Sincos":
		return value{b.apply(opcode.Sin, x...), b.apply(opcode.Cos, x...)}
	case name == "Modf":
		whole := b.apply(opcode.FTrunc, x...)
		return value{whole, b.apply(opcode.FSub, x[0], whole)}
	case name == "Frexp":
		exponent := b.eval(mlir.I64, secondOf("Frexp"), x...)
		return value{golang.Math(b, value{x[0], b.apply(opcode.Sub, b.int(0), exponent)}, "Ldexp"), exponent}
	case name == "Lgamma":
		return value{golang.Math(b, x, name), b.eval(mlir.I64, secondOf(name), x...)}
	case deriv.HasRule(name):
		return value{golang.Math(b, x, name)}
	case name == "IsNaN" || name == "Signbit":
		return value{b.eval(mlir.I1, "«math»."+name+"($0)", x...)}
	case name == "IsInf":
		return value{b.eval(mlir.I1, "«math».IsInf($0, int($1))", x...)}
	case name == "Inf" || name == "Pow10":
		return value{b.eval(mlir.F64, "«math»."+name+"(int($0))", x...)}
	}
	return nil
}

func secondOf(function string) string {
	return "func() int64 { _, gomlirSecond := «math»." + function + "($0); return int64(gomlirSecond) }()"
}

// sortSlice builds a call of sort.Slice or sort.SliceStable, and reports whether it is one that it can.
func (b *body) sortSlice(fn *ssa.Function, call *ssa.CallCommon, args []value) bool {
	method := map[string]string{"sort.Slice": "Sort", "sort.SliceStable": "Stable"}[fn.String()]
	if method == "" {
		return false
	}
	wrapped, isKnown := call.Args[0].(*ssa.MakeInterface)
	less, isLiteral := call.Args[1].(*ssa.MakeClosure)
	if !isKnown || !isLiteral || !is[*types.Slice](wrapped.X.Type()) || b.habitsOf(less.Fn.(*ssa.Function))&writes != 0 {
		return false
	}
	t := wrapped.X.Type()
	b.permute(elemOf(t), b.unwrap(t, args[0][0])[0], "gomlirOrder($0, $1, «sort»."+method+")", args[1][0])
	return true
}

// shuffle has package rand list its swaps, and then makes them.
func (b *body) shuffle(fn *ssa.Function, args []value) {
	call, _ := b.nativeCall(fn)
	last, shuffle, position := len(args)-1, call.text, types.Typ[types.Int]
	swap, pair := call.params[last], types.NewArray(position, 2)
	call.conduct, call.params, call.results = golang.ConductQuiet, call.params[:last], []types.Type{types.NewSlice(pair)}
	call.text = func(args []string) string {
		return "gomlirSwaps(func(gomlirSwap func(i, j int)) { " + shuffle(append(args, "gomlirSwap")) + " })"
	}
	swaps := b.native(call, args)[0]
	b.repeat(b.length(swaps), func(i *mlir.Value) {
		positions := b.load(pair, b.element(pair, swaps, i))
		b.dispatch(swap, nil, []value{args[last], positions[:1], positions[1:]})
	})
}

// permute rearranges a slice. The text gives the position that each element comes from.
func (b *body) permute(elem types.Type, slice *mlir.Value, text string, more ...*mlir.Value) {
	position := types.Typ[types.Int]
	order, n := b.observe(b.irType(types.NewSlice(position)), text, append(value{slice}, more...)...), b.length(slice)
	before := golang.Make(b, slice.Type(), value{n, n})
	b.repeat(n, func(i *mlir.Value) { b.move(elem, b.element(elem, before, i), b.element(elem, slice, i)) })
	b.repeat(n, func(i *mlir.Value) {
		b.move(elem, b.element(elem, slice, i), b.element(elem, before, b.load(position, b.element(position, order, i))[0]))
	})
}
