package deriv

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/internal/cabi"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// An override is a rule that holds only where its function is still called.
type override struct {
	fn     *llvm.FuncOp
	source *mlir.Op
	modes  []autodiff.Mode
}

// Enter refuses rules whose calls the optimiser may have removed, since the derivative would then go through what it left.
func (t *target) Enter(op *mlir.Op, mode autodiff.Mode) (*mlir.Op, error) {
	fn := (*llvm.FuncOp)(op)
	if t.registered[fn.SymName()] != nil || fn.Body().Empty() && !fn.FunctionType().Variadic() {
		return t.standInFor(standIn{fn, false}).Op(), errors.Join(t.faults...)
	}
	errs := slices.Clone(t.faults)
	for _, o := range t.overrides {
		if fate := t.fateOf(o.fn); fate != "" && slices.Contains(o.modes, mode) {
			d := mlir.Errorf(o.fn.Op().Loc(), "the rule for @%s comes too late, as the compiler may have %s", o.fn.SymName(), fate)
			if o.source != o.fn.Op() {
				_ = d.Notef(o.source.Loc(), "it is registered here")
			}
			errs = append(errs, d)
		}
	}
	return op, errors.Join(errs...)
}

// fateOf says what may have happened to the calls of a function that has a rule, and how to prevent that.
// It returns "" if they are all there.
func (t *target) fateOf(fn *llvm.FuncOp) string {
	const keep = ": define it with ENZYME_KEEP from 'gomlir header', or with __attribute__((noinline, optnone))"
	_, inactive := t.registered[fn.SymName()].(autodiff.Inactive)
	replaceable := fn.Linkage() == llvm.LinkageWeak || fn.Linkage() == llvm.LinkageLinkonce
	switch {
	case fn.Body().Empty() || replaceable || inactive && !t.passesFloats(fn) || !fn.AlwaysInline() && !t.isOptimised():
		return ""
	case !inactive && returnsConstant(fn):
		return "put the constant that it returns in the place of its calls: define it with __attribute__((weak))"
	case fn.OptimizeNone():
		return ""
	case !fn.NoInline() && !callsItself(fn):
		return "inlined it" + keep
	case returnsArgument(fn):
		return "put the argument that it returns in the place of its calls" + keep
	case !inactive && doesNothing(fn):
		return "removed its calls, which do nothing" + keep
	}
	return ""
}

// isOptimised goes by a mark that every level of optimisation leaves on the functions whose address is not taken.
func (t *target) isOptimised() bool {
	for op := range t.symbols.Op().Region(0).Ops() {
		if fn, ok := mlir.As[*llvm.FuncOp](op); ok {
			if unnamed, _ := fn.UnnamedAddr(); unnamed == llvm.UnnamedAddrLocal {
				return true
			}
		}
	}
	return false
}

func callsItself(fn *llvm.FuncOp) bool {
	for call := range mlir.All[*llvm.CallOp](fn) {
		if name, _ := call.Callee(); name == fn.SymName() {
			return true
		}
	}
	return false
}

func returnsConstant(fn *llvm.FuncOp) bool {
	var results []*mlir.Value
	for ret := range mlir.All[*llvm.ReturnOp](fn) {
		results = append(results, ret.Op().Operands()...)
	}
	return len(results) == 1 && autodiff.KindOf(results[0].Type()) != 0 &&
		(mlir.ConstantOf(results[0]) != nil || mlir.Is[*llvm.AddressOfOp](results[0]))
}

func returnsArgument(fn *llvm.FuncOp) bool {
	return slices.ContainsFunc(fn.Args(), func(arg *mlir.Value) bool {
		return mlir.ArgAttrs(fn.Op(), arg.Index()).Get("llvm.returned") != nil && autodiff.KindOf(arg.Type()) != 0
	})
}

func doesNothing(fn *llvm.FuncOp) bool {
	for op := range fn.Body().Walk() {
		if !slices.Contains(staleOps, op.Def()) && (op.Def() != llvm.ReturnDef || len(op.Operands()) > 0) {
			return false
		}
	}
	return true
}

// passesFloats reports whether a float that fn gets may reach one that it gives, as it does not in a logger or a random generator.
func (t *target) passesFloats(fn *llvm.FuncOp) bool {
	mayBeFloat := func(v *mlir.Value) bool { return autodiff.KindOf(v.Type()) != 0 }
	mayBeBits := func(v *mlir.Value) bool {
		return mayBeFloat(v) || mlir.Is[*llvm.LoadOp](v) || mlir.Is[*llvm.BitcastOp](v) || v.IsArg() && mlir.BitWidth(v.Type()) >= 64
	}
	gets, gives := slices.ContainsFunc(fn.Args(), mayBeFloat), false
	for op := range fn.Body().Walk() {
		switch def := op.Def(); {
		case def == llvm.LoadDef:
			gets = gets || mayBeFloat(op.Result(0))
		case def == llvm.StoreDef || def == llvm.ReturnDef && len(op.Operands()) > 0:
			gives = gives || mayBeBits(op.Operand(0))
		case def == llvm.CallDef && t.libraryName(op) != "": // if that is active and has no rule, it is reported
		case def == llvm.AllocaDef || slices.Contains(staleOps, def) || def != llvm.InvokeDef && op.Has(mlir.Terminator):
		case !mlir.IsEffectFree(op):
			return true
		}
	}
	return gets && gives
}

// A standIn is a function that only calls another.
type standIn struct {
	callee   *llvm.FuncOp
	inactive bool
}

// Inactive returns a function that calls fn, and through which no derivative flows.
func Inactive(m *autodiff.Module, fn *llvm.FuncOp) *llvm.FuncOp {
	return targetOf(m).standInFor(standIn{fn, true})
}

func (t *target) standInFor(key standIn) *llvm.FuncOp {
	if made := t.standIns[key]; made != nil {
		return made
	}
	b, like := mlir.NewBuilder(t.ctx), key.callee.Op()
	b.Loc = plainLoc(t.ctx, like.Loc())
	fn := llvm.Func(b, key.callee.SymName()+".call", key.callee.FunctionType(), llvm.LinkageInternal)
	for _, prop := range []string{mlir.ArgAttrsProp, "target_cpu", "target_features"} {
		fn.Op().SetProp(prop, like.Prop(prop))
	}
	t.symbols.Insert(fn)
	b.Point = mlir.AtEnd(b.AddBlock(fn.Body(), fn.FunctionType().Inputs()...))
	llvm.Return(b, cabi.Call(b, key.callee, fn.Args()).Op().Results()...)
	t.standIns[key] = fn
	if key.inactive {
		t.registered[fn.SymName()] = autodiff.Inactive{Writes: true}
	}
	return fn
}
