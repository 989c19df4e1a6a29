package buffers

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

// The options of [ToOutParams].
var (
	markResults  = pass.Bool("add-result-attr", false, "give the new arguments the attribute bufferize.result")
	hoistStatic  = pass.Bool("hoist-static-allocs", false, "compute a result of static shape in the argument, without a copy")
	hoistDynamic = pass.Bool("hoist-dynamic-allocs", false, "do so too for a result whose sizes are arguments")
	alsoPublic   = pass.Bool("modify-public-functions", false, "change public functions too")
)

// ToOutParams is buffer-results-to-out-params.
var ToOutParams = &pass.Pass{
	Name:    "buffer-results-to-out-params",
	Doc:     "has the callers of a function allocate the new buffers that it returns, and pass them as further arguments.",
	On:      mlir.ModuleDef.Name,
	Options: pass.Options{markResults, hoistStatic, hoistDynamic, alsoPublic},
	Run: func(r *pass.Run) error {
		p := planFor(r.Op)
		eligible := slices.DeleteFunc(slices.Clone(p.functions), func(fn *funcs.FuncOp) bool {
			return p.mayLend(fn, nil) || p.named[fn.Op()] || !alsoPublic.Get(r) && !p.isInternal(fn, r.Op)
		})
		for _, fn := range eligible {
			toOutParams(r, fn, p.calls[fn])
		}
		return nil
	},
}

// An outParam is an argument that takes the place of a result.
type outParam struct {
	t *mlir.MemRefType
	// sizes has the argument that gives each dynamic size.
	sizes     []int
	alignment mlir.Attribute
}

func toOutParams(r *pass.Run, fn *funcs.FuncOp, calls []*funcs.CallOp) {
	args, results := fn.Signature()
	b, attrs, params := mlir.NewBuilder(r.Op.Context()), attrsOf(fn, len(args), mlir.ArgAttrs), map[int]outParam{}
	for i, t := range results {
		if param, ok := addOutParam(r, b, fn, i, t); ok {
			params[i], args = param, append(slices.Clip(args), t)
			attrs = append(attrs, mlir.ResultAttrs(fn, i))
			if last := &attrs[len(attrs)-1]; markResults.Get(r) {
				*last = b.Context().DictWith(*last, "bufferize.result", mlir.UnitIf(true))
			}
		}
	}
	if len(params) == 0 {
		return
	}
	fn.SetSignature(args, results)
	setAttrs(fn, "arg_attrs", attrs)
	dropResults(b, fn, calls, func(i int) bool { return params[i].t != nil }, func(call *funcs.CallOp, i int) *mlir.Value {
		buffer := memref.Alloc(b, plain(b.Context(), params[i].t), lists.Pick(call.Args(), params[i].sizes)...)
		buffer.Op().SetProp("alignment", params[i].alignment)
		buffer = memref.CastTo(b, params[i].t, buffer)
		call.Op().SetOperands(append(slices.Clone(call.Args()), buffer)...)
		return buffer
	})
}

// addOutParam has the body of fn put result i in a new argument, if callers can allocate that.
func addOutParam(r *pass.Run, b *mlir.Builder, fn *funcs.FuncOp, i int, result mlir.Type) (outParam, bool) {
	t, ok := result.(*mlir.MemRefType)
	returns, entry := returnsOf(fn), fn.Body().Entry()
	if !ok || !t.Ranked() || len(returns) == 0 || !bufferization.Forgets(plain(b.Context(), t), t) {
		return outParam{}, false
	}
	param, v := outParam{t: t}, returns[0].Operand(i)
	direct := len(returns) == 1 && mlir.Is[*memref.AllocOp](v) && v.Block() == entry && t.IdentityLayout() &&
		(t.Static() && hoistStatic.Get(r) || !t.Static() && hoistDynamic.Get(r)) &&
		!slices.ContainsFunc(v.Op().Operands(), func(size *mlir.Value) bool { return !size.IsArg() })
	switch {
	case direct:
		param.sizes = lists.Map(v.Op().Operands(), (*mlir.Value).Index)
		param.alignment = v.Op().Prop("alignment")
		v.ReplaceUses(entry.AddArg(t, v.Loc()))
		v.Op().Erase()
	case t.Static():
		if isAllocation(v) {
			param.alignment = v.Op().Prop("alignment")
		}
		out := entry.AddArg(t, v.Loc())
		for _, ret := range returns {
			b.StandAt(ret)
			memref.Copy(b, ret.Operand(i), out)
			memref.Dealloc(b, baseOf(b, rootOf(ret.Operand(i))))
		}
	}
	return param, direct || t.Static()
}

// DropEquivalentResults is drop-equivalent-buffer-results.
var DropEquivalentResults = &pass.Pass{
	Name: "drop-equivalent-buffer-results",
	Doc:  "removes each result of a private function that is always one of its memref arguments.",
	On:   mlir.ModuleDef.Name,
	Run: func(r *pass.Run) error {
		f, b := flowsIn(r.Op), mlir.NewBuilder(r.Op.Context())
		for _, fn := range f.functions {
			same := returnedArguments(fn)
			if len(same) > 0 && f.isInternal(fn, r.Op) {
				dropResults(b, fn, f.calls[fn], func(i int) bool { return same[i] != nil }, func(call *funcs.CallOp, i int) *mlir.Value {
					return memref.CastTo(b, call.Outputs()[i].Type(), call.Args()[same[i].Index()])
				})
			}
		}
		return nil
	},
}

// returnedArguments returns the argument that each result always is, where there is one.
func returnedArguments(fn *funcs.FuncOp) map[int]*mlir.Value {
	same := map[int]*mlir.Value{}
	for n, ret := range returnsOf(fn) {
		for i, v := range ret.Operands() {
			if cast, ok := mlir.As[*memref.CastOp](v); ok {
				v = cast.Source()
			}
			if n == 0 && isBuffer(v) && v.IsArg() && v.Block() == fn.Body().Entry() {
				same[i] = v
			} else if same[i] != v {
				delete(same, i)
			}
		}
	}
	return same
}

// dropResults removes some results of a function. The uses of each at a call get what instead builds before that.
func dropResults(b *mlir.Builder, fn *funcs.FuncOp, calls []*funcs.CallOp, drop func(i int) bool,
	instead func(call *funcs.CallOp, i int) *mlir.Value,
) {
	args, results := fn.Signature()
	dropped := make([]bool, len(results))
	for i := range dropped {
		dropped[i] = drop(i)
	}
	attrs, kept := attrsOf(fn, len(results), mlir.ResultAttrs), shaped.Kept(results, dropped)
	fn.SetSignature(args, kept)
	setAttrs(fn, "res_attrs", shaped.Kept(attrs, dropped))
	for _, ret := range returnsOf(fn) {
		ret.SetOperands(shaped.Kept(ret.Operands(), dropped)...)
	}
	for _, call := range calls {
		b.StandAt(call)
		for i, v := range call.Outputs() {
			if dropped[i] {
				v.ReplaceUses(instead(call, i))
			}
		}
		shorter := funcs.Call(b, kept, call.Args(), call.Callee(), mlir.With("no_inline", call.Op().Prop("no_inline")))
		shorter.Op().SetAttrs(call.Op().Attrs())
		for i, v := range shaped.Kept(call.Outputs(), dropped) {
			v.ReplaceUses(shorter.Outputs()[i])
		}
		call.Op().Erase()
	}
}

// attrsOf lists the attributes of the n arguments or results of a function.
func attrsOf(fn mlir.OpLike, n int, at func(mlir.OpLike, int) *mlir.DictAttr) []*mlir.DictAttr {
	attrs := make([]*mlir.DictAttr, n)
	for i := range attrs {
		attrs[i] = at(fn, i)
	}
	return attrs
}

func setAttrs(fn mlir.OpLike, prop string, attrs []*mlir.DictAttr) {
	fn.Op().SetProp(prop, fn.Op().Context().DictsAttr(attrs))
}
