package llvmir

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/mlir"
)

// The largest alignments of LLVM IR, in bytes.
const (
	maxAlignment      = 1 << 32
	maxStackAlignment = 256
)

func (x *Exporter) checkAlignment(alignment, limit int64) {
	if alignment&(alignment-1) != 0 || alignment <= 0 || alignment > limit {
		x.failf("has the alignment %d, which is not a power of two up to %d", alignment, limit)
	}
}

// isAbstract reports whether t is one of the types that no register or memory holds.
func isAbstract(t mlir.Type) bool {
	switch t.(type) {
	case *llvm.VoidType, *llvm.FuncType, *llvm.LabelType, *llvm.MetadataType, *llvm.TokenType:
		return true
	}
	return false
}

func isScalable(t mlir.Type) bool {
	switch t := t.(type) {
	case *mlir.VectorType:
		return t.Scalable()
	case *llvm.ArrayType:
		return isScalable(t.Elem())
	case *llvm.StructType:
		return !t.ContainsItself() && slices.ContainsFunc(t.Elems(), func(field mlir.Type) bool {
			lanes, ok := field.(*mlir.VectorType)
			return ok && lanes.Scalable()
		})
	}
	return false
}

func (x *Exporter) checkSized(t mlir.Type) {
	switch t.(type) {
	case *mlir.IntegerType, *llvm.PtrType:
		return
	}
	if x.sized[t] {
		return
	}
	x.Type(t) // It refuses a struct that contains itself.
	sized := !isAbstract(t)
	switch t := t.(type) {
	case *llvm.ArrayType:
		x.checkSized(t.Elem())
	case *llvm.StructType:
		sized = !t.Opaque() && (!isScalable(t) || len(slices.Compact(slices.Clone(t.Elems()))) == 1)
		for _, field := range t.Elems() {
			x.checkSized(field)
		}
	case *llvm.TargetType:
		sized = t.InMemory() || t.Name() == "amdgcn.named.barrier"
	}
	if !sized {
		x.failf("needs a type with a size, not %s", mlir.Brief(t))
	}
	x.sized[t] = true
}

func (x *Exporter) checkTargetType(t *llvm.TargetType) {
	want, known := map[string][2]int{"aarch64.svcount": {0, 0}, "riscv.vector.tuple": {1, 1}, "amdgcn.named.barrier": {0, 1}}[t.Name()]
	if known && want != [2]int{len(t.Types()), len(t.Ints())} {
		x.failf("has the type %s, which needs %d types and %d integers in LLVM IR", mlir.Brief(t), want[0], want[1])
	}
}

func (x *Exporter) checkHasValues(t mlir.Type) {
	if record, ok := t.(*llvm.StructType); ok && record.Opaque() {
		x.failf("has a value of the opaque type %s", mlir.Brief(t))
	}
}

func (x *Exporter) checkConstantType(t mlir.Type) {
	if isAbstract(t) && !llvm.TokenDef.Accepts(t) || llvm.X86AMXDef.Accepts(t) {
		x.failf("has a constant of type %s, which LLVM IR lacks", mlir.Brief(t))
	}
}

func (x *Exporter) checkPhi(arg *mlir.Value) {
	if isAbstract(arg.Type()) {
		x.failf("is in a block with an argument of type %s, which a phi cannot have", mlir.Brief(arg.Type()))
	}
}

// sameLanes reports whether two types are both scalars, or vectors of one length.
func (x *Exporter) sameLanes(a, b mlir.Type) bool {
	return x.ctx.WithElem(a, mlir.I1) == x.ctx.WithElem(b, mlir.I1)
}

func (x *Exporter) checkPlain(op *mlir.Op) {
	switch op.Def() {
	case llvm.SelectDef:
		condition, t := op.Operand(0).Type(), op.Result(0).Type()
		x.require(!isAbstract(t) && (condition == mlir.I1 || x.sameLanes(condition, t)),
			"cannot choose these values by this condition in LLVM IR")
	case llvm.ResumeDef:
		x.require(x.fn.op.Op().Prop("personality") != nil, "needs a function with a personality")
	}
}

func (x *Exporter) checkGEP(op *llvm.GEPOp) {
	x.checkSized(op.ElemType())
	want := op.Base().Type()
	for _, index := range op.Op().Operands()[1:] {
		if lanes, ok := index.Type().(*mlir.VectorType); ok {
			x.require(llvm.PtrDef.Accepts(want) || x.sameLanes(want, lanes), "has vectors of different lengths")
			want = x.ctx.WithElem(lanes, mlir.ElemType(want))
		}
	}
	if op.Res().Type() != want {
		x.failf("has a result of type %s, but LLVM IR gives it %s", mlir.Brief(op.Res().Type()), mlir.Brief(want))
	}
}

// writesNothing reports whether op leaves no instruction.
func (x *Exporter) writesNothing(op *mlir.Op) bool {
	switch op.Def() {
	case llvm.BlockTagDef, llvm.DbgValueDef, llvm.DbgDeclareDef, llvm.DbgLabelDef:
		return true
	}
	return len(op.Results()) == 1 && x.constantOf(op.Result(0)) != nil
}

func (x *Exporter) checkLandingpad(op *llvm.LandingpadOp) {
	for before := op.Op().Prev(); before != nil; before = before.Prev() {
		x.require(x.writesNothing(before), "must be the first instruction of its block")
	}
	for _, clause := range op.Clauses() {
		if filter, ok := clause.Type().(*llvm.ArrayType); ok && x.constantOf(clause) != nil {
			x.require(llvm.PtrDef.Accepts(filter.Elem()) || x.isZero(*x.constantOf(clause)), "has a filter that is no array of pointers")
		}
	}
	for edge := range op.Op().Block().Edges() {
		x.require(edge.Branch().Def() == llvm.InvokeDef && edge.Index() == 1, "is in a block that is reached other than by unwinding")
	}
}

// checkInvoke holds that the result is used only where the callee has returned.
func (x *Exporter) checkInvoke(op *llvm.InvokeOp) {
	if op.Result() == nil {
		return
	}
	if x.fn.dominators == nil {
		x.fn.dominators = new(dominance.Info)
	}
	dominators, normal := x.fn.dominators, op.NormalDest()
	returned := true
	for edge := range normal.Edges() {
		bypasses := edge.Branch() != op.Op() && dominators.Reachable(edge.From()) && !dominators.BlockDominates(normal, edge.From())
		returned = returned && !bypasses
	}
	for use := range op.Result().Uses() {
		if user := use.User(); !x.writesNothing(user) && dominators.Reachable(user.Block()) {
			x.require(returned && dominators.BlockDominates(normal, user.Block()),
				"has a result that is used where the callee may not have returned")
		}
	}
}

// passingAttrs lists the attributes that decide how an argument is passed.
var passingAttrs = []string{
	"llvm.sret", "llvm.byval", "llvm.byref", "llvm.inalloca", "llvm.preallocated", "llvm.inreg", "llvm.alignstack",
	"llvm.swiftself", "llvm.swiftasync", "llvm.swifterror",
}

func (x *Exporter) checkMustTail(op *llvm.CallOp) {
	next := op.Op().Next()
	for x.writesNothing(next) {
		next = next.Next()
	}
	returned := mlir.First(next.Operands())
	passesOn := returned == op.Result() || mlir.Is[*llvm.UndefOp](returned) || mlir.Is[*llvm.PoisonOp](returned)
	x.require(next.Def() == llvm.ReturnDef && passesOn, "is musttail, and so must be followed by the return of its result")
	caller, callee := x.fn.op.FunctionType(), op.CalleeType()
	x.require(op.CConv() == x.extras.cconv && caller.Result() == callee.Result() && caller.Variadic() == callee.Variadic(),
		"is musttail, and so needs the calling convention and the result of its function")
	name, _ := op.Callee()
	if op.CConv() == llvm.CConvTail || op.CConv() == llvm.CConvSwiftTail || strings.HasPrefix(name, "llvm.") {
		return
	}
	x.require(caller == callee, "is musttail, and so needs the type of its function")
	for i := range caller.Inputs() {
		differs := func(name string) bool { return mlir.ArgAttrs(op, i).Get(name) != mlir.ArgAttrs(x.fn.op, i).Get(name) }
		x.require(!slices.ContainsFunc(passingAttrs, differs), "is musttail, and so must pass its arguments as its function gets them")
	}
}

// singleBundles has the tags that a call may have once, and how many operands each takes, or -1 for any number.
var singleBundles = map[string]int{
	"deopt": -1, "gc-transition": -1, "gc-live": -1, "clang.arc.attachedcall": 1, "funclet": 1, "cfguardtarget": 1, "preallocated": 1,
	"kcfi": 1, "convergencectrl": 1, "ptrauth": 2,
}

func (x *Exporter) checkBundle(bundle llvm.Bundle, earlier []llvm.Bundle) {
	if x.op.Def() == llvm.AssumeDef {
		x.checkAssumption(bundle)
	}
	count, single := singleBundles[bundle.Tag]
	repeated := slices.ContainsFunc(earlier, func(other llvm.Bundle) bool { return other.Tag == bundle.Tag })
	if single && (repeated || count >= 0 && count != len(bundle.Operands)) {
		x.failf("has the bundle %q twice, or with the wrong number of operands", bundle.Tag)
	}
}

func (x *Exporter) checkAssumption(bundle llvm.Bundle) {
	condition := x.constantOf(x.op.Operand(0))
	x.require(condition != nil && !x.isZero(*condition), "needs the constant true as its condition to have bundles")
	types := mlir.TypesOf(bundle.Operands)
	valid, takesArgs := ll.AttrKeyword(bundle.Tag)
	switch {
	case bundle.Tag == "ignore":
		valid = true
	case bundle.Tag == "separate_storage":
		valid = len(types) == 2 && llvm.PtrDef.Accepts(types[0]) && llvm.PtrDef.Accepts(types[1])
	case takesArgs:
		notInteger := func(t mlir.Type) bool { return !mlir.IsSignless(t) }
		valid = (len(types) == 2 || len(types) == 3 && bundle.Tag == "align") &&
			llvm.PtrDef.Accepts(types[0]) && !slices.ContainsFunc(types[1:], notInteger)
	case ll.IsParamAttr(bundle.Tag):
		valid = len(types) == 1
	default:
		valid = valid && len(types) <= 1
	}
	if !valid {
		x.failf("has the bundle %q, which is no assumption that LLVM knows with these operands", bundle.Tag)
	}
}

// checkTBAATag holds that the accessed type is found at the offset in the base type.
func (x *Exporter) checkTBAATag(tag *llvm.TBAATagAttr) {
	offset, found := tag.Offset(), false
	for at := tag.BaseType(); at != nil; {
		found = found || at == tag.AccessType() && offset == 0
		members := at.Members()
		inOrder := slices.IsSortedFunc(members, func(a, b *llvm.TBAAMemberAttr) int { return cmp.Compare(a.Offset(), b.Offset()) })
		x.require(inOrder, "has a TBAA type whose members are not in the order of their offsets")
		at = nil
		for _, member := range slices.Backward(members) {
			if member.Offset() <= offset {
				at, offset = mlir.Cast[*llvm.TBAATypeDescAttr](member.Param(0)), offset-member.Offset()
				break
			}
		}
	}
	x.require(found && len(tag.AccessType().Members()) == 1,
		"has a TBAA tag whose accessed type is no scalar at its offset in the base type")
}
