package interp

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A Function is a function of the module, which is prepared when it is first called.
type Function struct {
	op              mlir.Function
	params, results []mlir.Type
	code            *code
	entry           Step
	body            *Region
}

// Op returns the function's op.
func (fn *Function) Op() mlir.Function { return fn.op }

func (fn *Function) isMain() bool {
	name, _ := mlir.SymbolNameOf(fn.op)
	return name == "main"
}

func (m *Machine) function(op mlir.Function) *Function {
	fn := m.functions[op.Op()]
	if fn == nil {
		fn = &Function{op: op}
		fn.params, fn.results = op.Signature()
		m.functions[op.Op()] = fn
	}
	return fn
}

func (fn *Function) prepare(caller *Frame) {
	c := newCompiler(caller.machine, fn.op.Op())
	if fn.body = c.Region(fn.op.Op().Region(0)); fn.body != nil && Supports(fn.op.Op()) {
		fn.entry = c.prepare(0).step
	}
	fn.code = c.code
	caller.initializeGlobals()
}

// Callee returns the function that a pointer or a value of function type refers to.
func (f *Frame) Callee(v Value) *Function {
	a := v.Allocation()
	if a == nil || a.function == nil || v.bits != a.address {
		f.Failf(Undefined, "calls something that is not a function")
	}
	return a.function
}

// Call calls a function and returns its results. It may use f.Gather.
func (f *Frame) Call(fn *Function, args ...Value) []Value {
	results := slices.Clone(f.call(fn, args))
	if f.code == nil && fn.isMain() {
		f.runExitHandlers()
	}
	return results
}

// call returns a slice that is valid until the next call.
func (f *Frame) call(fn *Function, args []Value) []Value {
	if fn.code == nil {
		fn.prepare(f)
	}
	if len(args) < len(fn.params) {
		f.Failf(Undefined, "passes %d arguments to %s, which takes %d", len(args), fn.code.name(), len(fn.params))
	}
	if fn.body == nil {
		return f.callExternal(fn, args)
	}
	callee, stack := f.push(fn.code), len(f.thread.stack)
	callee.Scatter(fn.body.Args[:len(fn.params)], args) // The entry step sets any further arguments.
	callee.extra = append(callee.extra[:0], args[len(fn.params):]...)
	if fn.entry != nil {
		fn.entry(callee)
	}
	results := callee.Gather(fn.body.Run(callee))
	if len(results) != len(fn.results) {
		callee.Failf(Undefined, "ends with %d of its %d results", len(results), len(fn.results))
	}
	f.ReleaseStack(stack)
	f.pop(callee)
	return results
}

// push returns a frame for code. A thread keeps the frame of each depth for the next call.
func (f *Frame) push(code *code) *Frame {
	t, limits := f.thread, &f.machine.Limits
	if t.depth >= limits.Depth {
		f.Failf(OverLimit, "goes over the limit of %d calls in progress", limits.Depth)
	}
	t.slots += int64(len(code.slots))
	if t.slots*valueSize > limits.Memory {
		f.Failf(OverLimit, "needs frames that go over the limit of %d bytes", limits.Memory)
	}
	if t.depth == len(t.frames) {
		t.frames = append(t.frames, &Frame{machine: f.machine, thread: t})
	}
	callee := t.frames[t.depth]
	t.depth++
	callee.code, callee.caller, callee.pc = code, f, 0
	callee.slots = append(callee.slots[:0], code.slots...)
	return callee
}

func (f *Frame) pop(callee *Frame) {
	f.thread.depth--
	f.thread.slots -= int64(len(callee.slots))
}

func prepareCall(c *Compiler, op *mlir.Op) Step {
	call, _ := mlir.As[mlir.Call](op)
	return c.Call(call, nil)
}

// Call returns the step of a call. Adapt, unless it is nil, may change the arguments once the callee is known.
func (c *Compiler) Call(op mlir.Call, adapt func(f *Frame, callee *Function, args []Value) []Value) Step {
	callee := c.callee(op)
	args, results := c.Slots(op.CallArgs()), c.Slots(op.Op().Results())
	return func(f *Frame) {
		fn := callee(f)
		values := f.Gather(args)
		if adapt != nil {
			values = adapt(f, fn, values)
		}
		f.Scatter(results, f.call(fn, values))
	}
}

func (c *Compiler) callee(op mlir.Call) func(*Frame) *Function {
	if target, indirect := op.CallTarget().(*mlir.Value); indirect {
		slot := c.Slot(target)
		var checked *Function
		return func(f *Frame) *Function {
			if fn := f.Callee(f.Decide(slot)); fn != checked {
				f.checkSignature(op, fn)
				checked = fn
			}
			return checked
		}
	}
	ref, _ := op.CallTarget().(*mlir.SymbolRefAttr)
	target, ok := mlir.As[mlir.Function](c.resolve(op, ref))
	if !ok {
		c.Failf(Unsupported, "calls %s, which is not a function", ref)
	}
	fn := c.Machine().function(target)
	c.frame.checkSignature(op, fn)
	return func(*Frame) *Function { return fn }
}

// checkSignature lets a call pass more arguments than the callee names, and ignore all its results.
func (f *Frame) checkSignature(call mlir.Call, fn *Function) {
	args, results := call.CallArgs(), call.Op().Results()
	if !mlir.HaveTypes(args[:min(len(args), len(fn.params))], fn.params) || len(results) > 0 && !mlir.HaveTypes(results, fn.results) {
		name, _ := mlir.SymbolNameOf(fn.op)
		f.Failf(Undefined, "calls @%s, whose type is (%s) -> (%s)", name, mlir.TypeList(fn.params), mlir.TypeList(fn.results))
	}
}
