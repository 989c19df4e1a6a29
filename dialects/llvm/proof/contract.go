package proof

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
	"github.com/gomlir/gomlir/prove/smt"
)

func words(text string) func(string) bool {
	list := strings.Fields(text)
	return func(word string) bool { return slices.Contains(list, word) }
}

var (
	// isConstraint knows the attributes that constrain applies, and isConvention those that only say how a value is passed.
	isConstraint = words("noundef nonnull align range nofpclass dereferenceable dereferenceable_or_null")
	isConvention = words("signext zeroext noext inreg")
	// isHint knows the attributes of a function or call that do not change what it computes.
	isHint = words(`alwaysinline cold hot inlinehint minsize nobuiltin noduplicate noinline nomerge nonlazybind noredzone optnone optsize
		ssp sspreq sspstrong uwtable min-legal-vector-width no-trapping-math stack-protector-buffer-size no-builtins probe-stack
		target-cpu target-features tune-cpu frame-pointer`)
	isAboutCalls = words("mustprogress nocallback nofree norecurse nosync nounwind willreturn")
	isBeyond     = words("null_pointer_is_valid returns_twice strictfp denormal-fp-math denormal-fp-math-f32 denormal_fpenv naked")
)

// constrain applies the attributes that make a value poison or undefined behaviour.
func constrain(e *prove.Encoder, attrs *mlir.DictAttr, v prove.Value, t mlir.Type) prove.Value {
	spoil := func(name string, broken func(l prove.Lane, a mlir.Attribute) *smt.Term) {
		if a := attrs.Get(name); a != nil {
			v = v.Map(func(l prove.Lane) prove.Lane { return l.PoisonIf(e.Subtle(l.Poison.Not().And(broken(l, a)))) })
		}
	}
	pointer := func(l prove.Lane) prove.Lane {
		if l.Block == nil || mlir.AnyMemRef.Accepts(t) {
			e.Failf("has an attribute of pointers on %s", t)
		}
		return l
	}
	spoil("llvm.nonnull", func(l prove.Lane, _ mlir.Attribute) *smt.Term { return e.IsNull(pointer(l)) })
	spoil("llvm.align", func(l prove.Lane, a mlir.Attribute) *smt.Term { return e.IsAligned(pointer(l), mlir.IntValue(a)).Not() })
	spoil("llvm.nofpclass", func(l prove.Lane, a mlir.Attribute) *smt.Term { return isOfClass(e, l.Bits, t, mlir.IntValue(a)) })
	spoil("llvm.range", func(l prove.Lane, a mlir.Attribute) *smt.Term {
		bounds, ok := a.(*llvm.ConstantRangeAttr)
		if !ok || bounds.Lower().Value().Width() != l.Bits.Width() {
			e.Failf("has a range that does not fit %s", t)
		}
		lower, upper := e.Terms().Const(bounds.Lower().Value()), e.Terms().Const(bounds.Upper().Value())
		return l.Bits.Sub(lower).Less(upper.Sub(lower), false).Not()
	})
	always, unlessNull := attrs.Get("llvm.dereferenceable"), attrs.Get("llvm.dereferenceable_or_null")
	if cmp.Or(attrs.Get("llvm.noundef"), always, unlessNull) == nil {
		return v
	}
	v, spoilt := e.Inspect(v)
	if always != nil {
		spoilt = spoilt.Or(e.CanRead(pointer(v[0]), mlir.IntValue(always)).Not())
	}
	if unlessNull != nil {
		spoilt = spoilt.Or(e.CanRead(pointer(v[0]), mlir.IntValue(unlessNull)).Or(e.IsNull(v[0])).Not())
	}
	e.UndefinedIf(e.Subtle(spoilt))
	return v
}

// A contract is what the attributes of a function or a call say.
type contract struct {
	*prove.Encoder
	*prove.Invocation
	argTypes, resultTypes []mlir.Type
	results               []prove.Value
}

func keepContract(e *prove.Encoder, call *prove.Invocation) []prove.Value {
	c := &contract{Encoder: e, Invocation: call}
	if site, ok := mlir.As[*llvm.CallOp](c.Op); ok {
		c.argTypes, c.resultTypes = mlir.TypesOf(site.CallArgs()), mlir.TypesOf(c.Op.Results())
		c.checkCall(site)
	} else {
		c.argTypes, c.resultTypes = c.Callee.Signature()
	}
	c.noteConvention()
	for _, name := range []string{"denormal_fp_math", "denormal_fp_math_f32"} {
		if mode := mlir.StringValue(c.Op.Prop(name)); mode != "" && mode != "ieee" && mode != "ieee,ieee" {
			e.Failf("treats subnormal floats in a way that the prover cannot follow")
		}
	}
	for i, t := range c.argTypes {
		c.Args[i] = constrain(e, mlir.ArgAttrs(c.Op, i), c.Args[i], t)
		if ranges := mlir.ArgAttrs(c.Op, i).Get("llvm.initializes"); ranges != nil && c.forgets(argument(i), ranges) {
			c.forget(c.Args[i][0], mlir.IntsValue(ranges))
		}
	}
	effects, hasEffects := c.Op.Prop("memory_effects").(*llvm.MemoryEffectsAttr)
	touchesNothing := hasEffects && effects.Other()|effects.ArgMem()|effects.InaccessibleMem()|effects.ErrnoMem() == llvm.ModRefNone &&
		effects.TargetMem0()|effects.TargetMem1() == llvm.ModRefNone
	c.IsPure = c.IsPure || touchesNothing && c.Op.Prop("no_unwind") != nil && c.Op.Prop("will_return") != nil

	c.results = call.Run()
	if hasEffects && !c.keeps(effects) {
		e.PromiseOf(c.Claim("the memory effects"), effects, nil)
	}
	c.checkFunctionAttrs()
	for i := range c.argTypes {
		c.checkParamAttrs(argument(i), mlir.ArgAttrs(c.Op, i), c.Args[i])
	}
	results := slices.Clone(c.results)
	for i, v := range results {
		results[i] = constrain(e, mlir.ResultAttrs(c.Op, i), v, c.resultTypes[i])
		c.checkParamAttrs("the result", mlir.ResultAttrs(c.Op, i), v)
	}
	return results
}

// noteConvention leaves out a function that only its own module can call.
func (c *contract) noteConvention() {
	if callee, ok := mlir.As[*llvm.FuncOp](c.Callee); ok && slices.Contains(local, callee.Linkage()) {
		return
	}
	var cconv llvm.CConv
	if fn, ok := mlir.As[*llvm.FuncOp](c.Op); ok {
		cconv = fn.CConv()
	} else if site, ok := mlir.As[*llvm.CallOp](c.Op); ok {
		cconv = site.CConv()
	}
	parts := []string{cconv.String()}
	add := func(what string, attrs *mlir.DictAttr) {
		for _, attr := range attrs.Entries() {
			if isConvention(strings.TrimPrefix(attr.Name, "llvm.")) {
				parts = append(parts, attr.Name+" on "+what)
			}
		}
	}
	for i := range c.argTypes {
		add(argument(i), mlir.ArgAttrs(c.Op, i))
	}
	for i := range c.resultTypes {
		add("the result", mlir.ResultAttrs(c.Op, i))
	}
	c.Convention(strings.Join(parts, ", "))
}

var local = []llvm.Linkage{llvm.LinkagePrivate, llvm.LinkageInternal}

func argument(i int) string { return fmt.Sprintf("argument #%d", i) }

// forgets reports whether a promise to initialize memory is new. It is then checked by making that memory poison first.
func (c *contract) forgets(what string, ranges mlir.Attribute) bool {
	return !c.MayPromise(c.Claim("initializes on "+what), ranges)
}

func (c *contract) forget(p prove.Lane, bounds []int64) {
	c.Approximate("the prover takes memory that the function promises to initialize as poison")
	for pair := range slices.Chunk(bounds, 2) {
		start := p
		start.Bits = p.Bits.Add(p.Bits.Int(pair[0]))
		c.Fill(start, c.Poison(mlir.I8)[0], pair[1]-pair[0])
	}
}

// capturesOnly reports whether no more of a pointer is compared or returned than the text of a captures attribute allows.
func (c *contract) capturesOnly(allowed string, v prove.Value) bool {
	anywhere, returned, isApart := strings.Cut(strings.ReplaceAll(allowed, ",", " "), "ret:")
	if !isApart {
		returned = anywhere
	}
	has, returns := words(anywhere), words(returned)
	return (has("address") || !c.Compares.MayDeriveFrom(v) && (has("address_is_null") || !c.Tests.MayDeriveFrom(v))) &&
		(returns("address") && returns("provenance") || !c.Returns.MayDeriveFrom(v))
}

func (c *contract) checkCall(site *llvm.CallOp) {
	if hasBundles(c.Op) {
		c.Failf("has bundles, which the prover cannot follow")
	}
	if c.Callee != nil {
		callee, ok := mlir.As[*llvm.FuncOp](c.Callee)
		if !ok || callee.CConv() != site.CConv() || !callee.Body().Empty() && slices.Contains(interposable, callee.Linkage()) {
			c.Failf("calls a function of another convention, or one that the linker may replace")
		}
	}
	if flags := opcode.FlagsOf(site); flags != 0 {
		c.PromiseOf(c.Claim("the fast-math flags"), c.Op.Prop("fastmathFlags"), nil)
	}
	isOnStack := func(v prove.Value) bool { return slices.ContainsFunc(v, c.MayBeOnStack) }
	kind := site.TailCallKind().String()
	if (kind == "tail" || kind == "musttail") && (c.SharesStack() || slices.ContainsFunc(c.Args, isOnStack)) {
		c.Promise(c.Claim("the mark tail"))
	}
	promiseMetadata(c.Encoder, c.Op, nil)
}

// keeps reports whether the code is sure to have no more than the given effects.
func (c *contract) keeps(effects *llvm.MemoryEffectsAttr) bool {
	allows := func(kind llvm.ModRef, blocks prove.Blocks) bool {
		onArgs, elsewhere := effects.ArgMem()&kind != 0, effects.Other()&kind != 0
		return (onArgs || !slices.ContainsFunc(c.Args, blocks.MayDeriveFrom) && len(c.Captures) == 0 || len(blocks) == 0) &&
			(elsewhere || blocks.Within(c.Args...))
	}
	return !c.Calls && !c.Frees && allows(llvm.ModRefRead, c.Reads) && allows(llvm.ModRefWrite, c.Writes)
}

func (c *contract) checkFunctionAttrs() {
	for _, name := range []string{"no_unwind", "will_return"} {
		// A call in a function that makes the promise adds nothing.
		caller, isCalled := mlir.Enclosing[*llvm.FuncOp](c.Op)
		if c.Op.Prop(name) != nil && c.Calls && (!isCalled || caller.Op().Prop(name) == nil) {
			c.PromiseOfCalls(c.Claim(name))
		}
	}
	for _, name := range []string{"no_infs_fp_math", "no_nans_fp_math", "no_signed_zeros_fp_math"} {
		if mlir.BoolValue(c.Op.Prop(name)) {
			c.Promise(c.Claim(name))
		}
	}
	if mlir.StringValue(c.Op.Prop("fp_contract")) == "fast" {
		c.Promise(c.Claim("fp_contract"))
	}
	for _, entry := range llvm.Passthrough(c.Op) {
		switch name, value := llvm.SplitAttr(entry); {
		case isBeyond(name):
			c.Failf("has the attribute %s, which the prover cannot follow", name)
		case isHint(name) || strings.HasPrefix(name, "no-builtin-"):
		case name == "noreturn":
			c.UndefinedIf(c.Subtle(c.Terms().Bool(true)))
		case isAboutCalls(name) && !c.Calls && (name != "norecurse" || !c.Recurses) && (name != "nofree" || !c.Frees):
		case isAboutCalls(name):
			c.PromiseOfCalls(c.Claim(name))
		default:
			c.Promise(c.Claim(strings.TrimSuffix(name+"="+value, "=")))
		}
	}
}

// checkParamAttrs notes each promise about an argument or a result that is neither in the terms nor sure to hold.
func (c *contract) checkParamAttrs(what string, attrs *mlir.DictAttr, v prove.Value) {
	isKept := !c.Captures.MayDeriveFrom(v)
	isRead, isWritten := c.Reads.MayDeriveFrom(v), c.Writes.MayDeriveFrom(v)
	for _, attr := range attrs.Entries() {
		switch name := strings.TrimPrefix(attr.Name, "llvm."); {
		case isConstraint(name) || isConvention(name):
		case name == "byval" || name == "inalloca" || name == "preallocated":
			c.Failf("passes memory by value, which the prover cannot follow")
		case name == "returned" && (c.results == nil || len(c.results) == 1 && slices.Equal(c.results[0], v)):
		case name == "nocapture" && isKept && c.capturesOnly("none", v):
		case name == "captures" && isKept && c.capturesOnly(mlir.StringValue(attr.Value), v):
		case name == "initializes" && c.forgets(what, attr.Value):
		case name == "nofree" && !c.Calls && !c.Frees:
		case isKept && (name == "readnone" && !isRead && !isWritten || name == "readonly" && !isWritten || name == "writeonly" && !isRead):
		default:
			c.PromiseOf(c.Claim(name+" on "+what), attr.Value, nil)
		}
	}
}
