package deriv

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// No exception passes through a derivative. A call that throws leaves the exception in a variable of the thread, and returns. Its
// caller tests that variable, and so handlers and destructors are ordinary code, which is differentiated. If the exception gets
// to the root, that runs to its end as for any return, which frees all that it holds, and then throws the exception again.

var _ autodiff.Unwinder = (*target)(nil)

// The marks on calls.
const (
	// catches is on a call whose exception goes into the variable, unless it becomes a call of a derivative, which does that itself.
	catches = "autodiff.catches"
	// doomed is on a call after which the root cannot return, so that nobody will read the derivative.
	doomed = "autodiff.doomed"
	// leaves is on the call that takes the exception which the root throws again.
	leaves = "autodiff.leaves"
)

// thrown is the variable, and starts the names of the functions that use it.
const thrown = "thrown"

// ReturnOnThrow leaves an invoke only where an exception of another language is caught.
func (t *target) ReturnOnThrow(op *mlir.Op, root bool) error {
	fn := (*llvm.FuncOp)(op)
	if root {
		t.throwers = t.findThrowers(fn)
	}
	t.throwers.lookAt(fn)
	u := unwinder{throwers: t.throwers, trace: t.throwers.trace(fn), b: mlir.NewBuilder(t.ctx), fn: fn}
	u.b.Loc = plainLoc(t.ctx, op.Loc())
	if u.escapes {
		u.exit = u.addExit(root)
	}
	live := map[*mlir.Block]bool{}
	for _, block := range u.live {
		live[block] = true
	}
	for _, block := range slices.Collect(fn.Body().Blocks()) {
		for _, inner := range slices.Backward(slices.Collect(block.Ops())) {
			u.b.Point, u.b.Loc = mlir.Before(inner), plainLoc(t.ctx, inner.Loc())
			if isCall(inner) {
				if err := u.lowerCall(inner, !u.returning[block] && !u.guarded[fn.SymName()] && block != u.exit); err != nil {
					return err
				}
			} else if live[block] && !u.foreign {
				u.lowerHandler(inner)
			}
		}
	}
	return nil
}

// An unwinder works on one function.
type unwinder struct {
	*throwers
	trace
	b  *mlir.Builder
	fn *llvm.FuncOp
	// exit returns while an exception is in the variable.
	exit *mlir.Block
}

func (u unwinder) addExit(root bool) *mlir.Block {
	exit := u.b.AddBlock(u.fn.Body())
	b := u.b.At(mlir.AtEnd(exit))
	if root {
		u.takeThrown(b).Op().SetAttr(leaves, mlir.UnitValue)
	}
	if result := u.fn.FunctionType().Result(); result != u.packed(nil) {
		llvm.Return(b, llvm.Zero(b, result))
	} else {
		llvm.Return(b)
	}
	return exit
}

func (u unwinder) lowerCall(op *mlir.Op, isDoomed bool) error {
	b, name, throws := u.b, mlir.StringValue(op.Prop("callee")), u.throws[op]
	invoke, isInvoke := mlir.As[*llvm.InvokeOp](op)
	handled := isInvoke && u.returning[invoke.UnwindDest()]
	if _, custom := u.registered[name].(autodiff.Custom); custom && throws && (handled || u.guarded[u.fn.SymName()]) {
		return op.Errorf("calls @%s, which has a custom rule, in a try block: declare it noexcept, or catch around the request", name)
	}
	if handled && u.foreign {
		return nil
	}
	if isInvoke {
		op = u.callInstead(b, invoke, throws)
	} else if throws {
		rest := op.Block().Split(op.Next())
		b.Point = mlir.AtEnd(op.Block())
		llvm.CondBr(b, u.hasThrown(b), llvm.To(u.exit), llvm.To(rest))
	}
	if throws {
		op.SetAttr(catches, mlir.UnitValue)
	}
	if isDoomed && (u.escapes || len(u.throws) > 0) {
		op.SetAttr(doomed, mlir.UnitValue)
		if name == "__cxa_allocate_exception" && len(op.Results()) == 1 {
			u.makeText(b.At(mlir.After(op)), op.Result(0))
		}
	}
	return nil
}

// callInstead replaces an invoke with a call and a branch, which tests the variable if the call may throw.
func (t *target) callInstead(b *mlir.Builder, invoke *llvm.InvokeOp, throws bool) *mlir.Op {
	parts := mlir.Parts{OperandGroups: [][]*mlir.Value{invoke.CalleeOperands(), nil}, Results: mlir.TypesOf(invoke.Op().Results())}
	call := b.Create(llvm.CallDef, parts, mlir.With("op_bundle_sizes", t.ctx.IntsAttr(mlir.I32)))
	copyCallSite(call, invoke.Op())
	if throws {
		unwind := llvm.To(invoke.UnwindDest(), invoke.UnwindDestOperands()...)
		normal := llvm.To(invoke.NormalDest(), invoke.NormalDestOperands()...)
		llvm.CondBr(b, t.hasThrown(b), unwind, normal)
	} else {
		llvm.Br(b, invoke.NormalDest(), invoke.NormalDestOperands()...)
	}
	replace(invoke.Op(), call.Results()...)
	return call
}

// copyCallSite gives a call what another says of how it calls. Either may be an invoke.
func copyCallSite(to, from *mlir.Op) {
	for _, name := range []string{"callee", "var_callee_type", "CConv", mlir.ArgAttrsProp, mlir.ResultAttrsProp} {
		to.SetProp(name, from.Prop(name))
	}
	to.SetAttrs(from.Attrs())
}

func (u unwinder) lowerHandler(op *mlir.Op) {
	switch b := u.b; op.Def() {
	case llvm.LandingpadDef:
		exception := u.takeThrown(b)
		replace(op, aggregate(b, op.Result(0).Type(), exception, u.match(exception, op.Operands())))
	case llvm.EHTypeIDForDef:
		if typeInfo, ok := mlir.As[*llvm.AddressOfOp](op.Operand(0)); ok {
			replace(op, llvm.ConstantInt(b, mlir.I32, u.numberOf(typeInfo.GlobalName())))
		}
	case llvm.ResumeDef:
		u.setThrown(b, llvm.ExtractValue(b, op.Operand(0), 0))
		llvm.Br(b, u.exit)
		op.Erase()
	}
}

// numberOf returns what match gives for the exceptions of a type.
func (w *throwers) numberOf(typeInfo string) int64 {
	if !slices.Contains(w.caught, typeInfo) {
		w.caught = append(w.caught, typeInfo)
	}
	return int64(slices.Index(w.caught, typeInfo)) + 1
}

// match builds the number of the first of some clauses whose type an exception has, or zero. It throws the exception to find out.
func (u unwinder) match(exception *mlir.Value, clauses []*mlir.Value) *mlir.Value {
	var names []string
	var numbers []int64
	for _, clause := range clauses {
		if typeInfo, ok := mlir.As[*llvm.AddressOfOp](clause); ok {
			names, numbers = append(names, typeInfo.GlobalName()), append(numbers, u.numberOf(typeInfo.GlobalName()))
		} else if clause.Type() == u.ptr { // it catches all
			break
		}
	}
	if names == nil {
		return llvm.Zero(u.b, mlir.I32)
	}
	job := thrown + "_match_" + digest(fmt.Sprint(names, numbers))
	return u.callHelper(u.b, job, mlir.I32, []*mlir.Value{exception}, func(b *mlir.Builder, args []*mlir.Value) *mlir.Value {
		var types []*mlir.Value
		for _, name := range names {
			types = append(types, llvm.AddressOf(b, u.ptr, name))
		}
		call := u.callNamed(b, resumeOrThrow, mlir.I32, args[0])
		llvm.Unreachable(b)
		selector, number := llvm.ExtractValue(b, u.land(b, call, types), 1), llvm.Zero(b, mlir.I32)
		for i, typeInfo := range types {
			number = llvm.Select(b, same(b, selector, llvm.EHTypeIDFor(b, mlir.I32, typeInfo)), llvm.ConstantInt(b, mlir.I32, numbers[i]), number)
		}
		return number
	})
}

// land makes an invoke of a call, and leaves b in its landing pad, which catches some types and then all others.
func (t *target) land(b *mlir.Builder, op *mlir.Op, types []*mlir.Value) (exception *mlir.Value) {
	call, region := (*llvm.CallOp)(op), op.ParentRegion()
	t.declare(cxxPersonality, llvm.NewFuncType(t.ctx, mlir.I32, nil, true))
	region.Parent().SetProp("personality", t.ctx.SymbolRefAttr(cxxPersonality))
	rest, pad := op.Block().Split(op.Next()), b.AddBlock(region)
	b.Point = mlir.Before(op)
	clauses := append(slices.Clone(types), llvm.Zero(b, t.ptr))
	invoke := llvm.Invoke(b, call.CalleeType(), call.CallTarget(), call.CallArgs(), llvm.To(rest), llvm.To(pad)).Op()
	copyCallSite(invoke, op)
	replace(op, invoke.Results()...)
	b.Point = mlir.AtEnd(pad)
	return llvm.Landingpad(b, llvm.NewStructType(t.ctx, t.ptr, mlir.I32), clauses)
}

func (t *target) thrownVariable(b *mlir.Builder) *mlir.Value {
	if t.symbols.Lookup(helperPrefix+thrown) == nil {
		t.zeroGlobal(helperPrefix+thrown, t.ptr, mlir.With("thread_local_", mlir.UnitValue))
	}
	return llvm.ThreadLocalAddress(b, t.ptr, llvm.AddressOf(b, t.ptr, helperPrefix+thrown))
}

func (t *target) hasThrown(b *mlir.Builder) *mlir.Value {
	return t.callInlined(b, thrown+"_test", mlir.I1, nil, func(b *mlir.Builder, _ []*mlir.Value) *mlir.Value {
		return notNull(b)(llvm.Load(b, t.ptr, t.thrownVariable(b)))
	})
}

func (t *target) takeThrown(b *mlir.Builder) *mlir.Value {
	return t.callInlined(b, thrown+"_take", t.ptr, nil, func(b *mlir.Builder, _ []*mlir.Value) *mlir.Value {
		variable := t.thrownVariable(b)
		exception := llvm.Load(b, t.ptr, variable)
		llvm.Store(b, llvm.Zero(b, t.ptr), variable)
		return exception
	})
}

func (t *target) setThrown(b *mlir.Builder, exception *mlir.Value) {
	t.callInlined(b, thrown+"_set", nil, []*mlir.Value{exception}, func(b *mlir.Builder, args []*mlir.Value) *mlir.Value {
		llvm.Store(b, args[0], t.thrownVariable(b))
		return nil
	})
}

// finishUnwinding does what the marks on the calls of a derivative stand for.
func (t *target) finishUnwinding(fn *mlir.Op) {
	b := mlir.NewBuilder(t.ctx)
	var leaving *mlir.Value
	for _, call := range slices.Backward(slices.Collect(mlir.All[*llvm.CallOp](fn))) {
		op := call.Op()
		throws, last := op.Attr(catches) != nil, op.Attr(leaves) != nil
		for _, mark := range []string{catches, doomed, leaves, guessed} {
			op.SetAttr(mark, nil)
		}
		b.Loc = op.Loc()
		if throws {
			t.catchAll(b, op)
		} else if last {
			if leaving == nil {
				b.Point = mlir.AtStart(fn.Region(0).Entry())
				leaving = t.variable(b, llvm.Zero(b, t.ptr)).cell
			}
			llvm.Store(b.At(mlir.After(op)), op.Result(0), leaving)
		}
	}
	for ret := range mlir.All[*llvm.ReturnOp](fn) {
		if leaving != nil {
			b.Point, b.Loc = mlir.Before(ret), ret.Op().Loc()
			t.throwAgain(b, llvm.Load(b, t.ptr, leaving))
		}
	}
}

// catchAll has a call that throws put the exception into the variable, and return zero.
func (t *target) catchAll(b *mlir.Builder, call *mlir.Op) {
	block := call.Block()
	join := block.Split(call.Next())
	var zeros []*mlir.Value
	for _, v := range call.Results() {
		v.ReplaceUses(join.AddArg(v.Type(), b.Loc))
		zeros = append(zeros, llvm.Zero(b.At(mlir.Before(call)), v.Type()))
	}
	llvm.Br(b.At(mlir.AtEnd(block)), join, call.Results()...)
	t.setThrown(b, llvm.ExtractValue(b, t.land(b, call, nil), 0))
	llvm.Br(b, join, zeros...)
}

// throwAgain throws an exception unless it is null. If nothing catches it, the program ends as it would have.
func (t *target) throwAgain(b *mlir.Builder, exception *mlir.Value) {
	t.callHelper(b, thrown+"_again", nil, []*mlir.Value{exception}, func(b *mlir.Builder, args []*mlir.Value) *mlir.Value {
		when(b, notNull(b)(args[0]), func() {
			t.callNamed(b, resumeOrThrow, mlir.I32, args[0])
			t.callNamed(b, "__cxa_begin_catch", t.ptr, args[0])
			t.callNamed(b, "_ZSt9terminatev", nil)
		})
		return nil
	})
}

// exceptionFunction matches the functions that make and throw exceptions. What they write is nothing that the program has read before.
var exceptionFunction = regexp.MustCompile(`^(__cxa_(allocate_exception|throw|rethrow|begin_catch|get_exception_ptr|bad_\w+)$|` +
	`_ZSt\d+__throw_|_ZNK?St\d+(\w+_error|out_of_range|invalid_argument|exception|bad_\w+)([CD][012]|4what)E)`)

// exceptionRule returns the rule of a function of the C++ library that has to do with exceptions, or nil.
func exceptionRule(name string) autodiff.Rule {
	switch {
	case exceptionFunction.MatchString(name):
		return autodiff.Inactive{}
	case name == "__cxa_end_catch" || name == "__cxa_free_exception":
		return autodiff.Inactive{Writes: true, KeepsPointers: true}
	}
	return nil
}
