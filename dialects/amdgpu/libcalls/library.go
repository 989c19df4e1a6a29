package libcalls

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// A library finds and declares the functions of the OpenCL library in modules.
type library struct {
	prelink  bool
	symbols  mlir.Symbols
	builtins map[string]*builtin // by symbol; nil for one that no pattern knows
}

// A builtin is a function on floats whose parameters are right for its name.
type builtin struct {
	Builtin
	name     string // without the prefix
	prefixed bool
	// typ is that of the function, in the context where it was last needed.
	typ *llvm.FuncType
}

func (b *builtin) fits(callee *llvm.FuncOp) bool {
	if callee.FunctionType() != b.typ {
		b.typ = b.funcType(callee.Op().Context())
	}
	return callee.FunctionType() == b.typ
}

func newLibrary(prelink bool) *library {
	return &library{prelink: prelink, builtins: map[string]*builtin{}}
}

// laterParams gives the parameters after the first, for the functions that have any: x for the first one's type,
// s for that or its scalar, n for as many ints, k for those or one, and p for a pointer to x.
var laterParams = map[string]string{
	"pow": "x", "powr": "x", "copysign": "x", "divide": "x", "fmin": "s", "fmax": "s", "fma": "xx", "mad": "xx",
	"pown": "n", "rootn": "n", "ldexp": "k", "sincos": "p",
}

func recognize(symbol string) *builtin {
	parsed, ok := Demangle(symbol)
	if !ok {
		return nil
	}
	b := &builtin{Builtin: parsed, name: strings.TrimPrefix(strings.TrimPrefix(parsed.Name, "native_"), "half_")}
	b.prefixed = b.name != b.Name
	x, kinds := b.Params[0], laterParams[b.name]
	if x.Pointer || x.Elem == mlir.I32 || len(b.Params) != 1+len(kinds) {
		return nil
	}
	for i, p := range b.Params[1:] {
		allowed := map[byte][]Param{
			'x': {x}, 's': {x, {Elem: x.Elem}}, 'n': {ints(x)}, 'k': {ints(x), {Elem: mlir.I32}}, 'p': {pointerTo(x, p.Space)},
		}
		if !slices.Contains(allowed[kinds[i]], p) {
			return nil
		}
	}
	return b
}

func ints(like Param) Param { return Param{Elem: mlir.I32, Lanes: like.Lanes} }

func pointerTo(p Param, space int) Param {
	p.Pointer, p.Space = true, space
	return p
}

// funcType returns the type of a function whose result is like its first parameter.
func (b Builtin) funcType(ctx *mlir.Context) *llvm.FuncType {
	inputs := make([]mlir.Type, len(b.Params))
	for i, p := range b.Params {
		inputs[i] = p.Type(ctx)
	}
	return llvm.NewFuncType(ctx, inputs[0], inputs, false)
}

// A call is a call of a builtin that may be rewritten.
type call struct {
	*builtin
	lib            *library
	op             *llvm.CallOp
	caller, callee *llvm.FuncOp
	args           []*mlir.Value
	flags          llvm.FastMath
}

// pattern returns a pattern on the calls of builtins.
func (lib *library) pattern(name string, rule func(*rewrite.Rewriter, *call)) *rewrite.Pattern {
	return rewrite.On(name, func(r *rewrite.Rewriter, op *llvm.CallOp) {
		if c, whyNot := lib.match(op); c != nil {
			rule(r, c)
		} else {
			r.Decline(whyNot)
		}
	})
}

func (lib *library) match(op *llvm.CallOp) (c *call, whyNot string) {
	symbol, _ := op.Callee()
	b, known := lib.builtins[symbol]
	if !known {
		b = recognize(symbol)
		lib.builtins[symbol] = b
	}
	if b == nil {
		return nil, "the callee is not a function on floats of the OpenCL library"
	}
	callee := lib.function(op.Op(), symbol)
	caller, inFunction := mlir.Enclosing[*llvm.FuncOp](op)
	switch {
	case callee == nil || !inFunction || !b.fits(callee):
		return nil, "the callee's type does not fit its name"
	case isNoBuiltin(op, callee):
		return nil, "the call is nobuiltin"
	case op.TailCallKind() == llvm.MustTail || len(op.OpBundleOperands()) > 0:
		return nil, "the call is musttail or has operand bundles"
	}
	return &call{b, lib, op, caller, callee, op.CallArgs(), op.FastmathFlags()}, ""
}

func isNoBuiltin(op *llvm.CallOp, callee *llvm.FuncOp) bool {
	return op.Op().Attr("llvm.nobuiltin") != nil || llvm.HasAttr(callee, "nobuiltin")
}

func (lib *library) function(from *mlir.Op, symbol string) *llvm.FuncOp {
	if found := lib.symbols.Lookup(from, symbol); found != nil && found.Def() == llvm.FuncDef {
		return (*llvm.FuncOp)(found)
	}
	return nil
}

// declare returns the function of that name, which it adds to the module if there is none.
func (lib *library) declare(r *rewrite.Rewriter, from *mlir.Op, symbol string, t *llvm.FuncType, options ...mlir.Option) *llvm.FuncOp {
	if known := lib.function(from, symbol); known != nil {
		return known
	}
	table := mlir.NearestSymbolTable(from)
	symbols, body := lib.symbols.Table(table), table.Region(0).Entry()
	fn := llvm.Func(r.At(mlir.Point{Block: body, Before: body.Terminator()}), symbol, t, options...)
	symbols.Insert(fn)
	return fn
}

// A helper is another builtin that a rewrite may call.
type helper struct {
	Builtin
	symbol string
}

// helper reports whether a builtin is available, and otherwise declines.
func (c *call) helper(r *rewrite.Rewriter, name string, params ...Param) (helper, bool) {
	b := Builtin{name, params}
	for _, symbol := range slices.Compact([]string{b.mangle(false), b.mangle(true)}) {
		if c.lib.symbols.Lookup(c.op, symbol) == nil {
			if c.lib.prelink {
				return helper{b, symbol}, true
			}
			continue
		}
		// The library may write one function in terms of another, which must not become a call of itself.
		fn := c.lib.function(c.op.Op(), symbol)
		if fn != nil && fn != c.caller && fn.FunctionType() == b.funcType(r.Context()) &&
			!llvm.HasAttr(fn, "nobuiltin") && (c.lib.prelink || !fn.Body().Empty()) {
			return helper{b, symbol}, true
		}
	}
	r.Decline(name + " is not available")
	return helper{}, false
}

func (c *call) declared(r *rewrite.Rewriter, h helper) *llvm.FuncOp {
	var options []mlir.Option
	if !slices.ContainsFunc(h.Params, func(p Param) bool { return p.Pointer }) {
		read := llvm.ModRefRead.Attr(r.Context())
		effects := r.Context().DefinedAttr(llvm.MemoryEffectsDef, slices.Repeat([]mlir.Attribute{read}, len(llvm.MemoryEffectsDef.Params))...)
		options = append(options, mlir.With("memory_effects", effects), mlir.With("no_unwind", mlir.UnitValue))
	}
	return c.lib.declare(r, c.op.Op(), h.symbol, h.funcType(r.Context()), append(options, c.callee.CConv())...)
}

// invoke builds a call of a helper.
func (c *call) invoke(r *rewrite.Rewriter, h helper, flags llvm.FastMath, args ...*mlir.Value) *mlir.Value {
	fn := c.declared(r, h)
	return llvm.Call(r, fn, args, flags, fn.CConv()).Result()
}

// redirect makes the call one of a helper.
func (c *call) redirect(r *rewrite.Rewriter, h helper) {
	fn := c.declared(r, h)
	r.Modify(c.op, func() {
		c.op.SetCallee(h.symbol)
		c.op.SetCConv(fn.CConv())
	})
}

func (c *call) typ() mlir.Type { return c.args[0].Type() }

func (c *call) elem() *mlir.FloatType { return c.Params[0].Elem.(*mlir.FloatType) }

// is reports whether the callee has one of the names.
func (c *call) is(names ...string) bool { return slices.Contains(names, c.name) }

// has reports whether the call has some flags, and otherwise declines.
func (c *call) has(r *rewrite.Rewriter, flags llvm.FastMath) bool {
	if !c.flags.Has(flags) {
		r.Decline("the call lacks the flags " + (flags &^ c.flags).String())
	}
	return c.flags.Has(flags)
}
