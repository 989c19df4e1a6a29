package llvm

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// Call builds the op llvm.call, with the type and calling convention of its callee. See [CallOp].
func Call(b mlir.Creator, callee *FuncOp, args []*mlir.Value, options ...mlir.Option) *CallOp {
	return CallSymbol(b, callee.FunctionType(), callee.SymName(), args, append([]mlir.Option{callee.CConv()}, options...)...)
}

// CallSymbol is [Call] for a callee of which only the type and the name are at hand.
func CallSymbol(b mlir.Creator, t *FuncType, callee string, args []*mlir.Value, options ...mlir.Option) *CallOp {
	return (*CallOp)(b.Create(CallDef, callParts(t, b.Context().SymbolRefAttr(callee), args, nil), options...))
}

// CallIndirect is [Call] through a pointer to a function of type t.
func CallIndirect(b mlir.Creator, t *FuncType, callee *mlir.Value, args []*mlir.Value, options ...mlir.Option) *CallOp {
	return (*CallOp)(b.Create(CallDef, callParts(t, nil, append([]*mlir.Value{callee}, args...), nil), options...))
}

// callParts follows the order of calleeProps.
func callParts(t *FuncType, callee mlir.Attribute, operands ...[]*mlir.Value) mlir.Parts {
	props := []mlir.Attribute{callee, nil, nil, t.Context().IntsAttr(mlir.I32)}
	if t.Variadic() {
		props[1] = t
	}
	return mlir.Parts{OperandGroups: operands, Results: t.Results(), Props: props, Exact: true}
}

// CallIntrinsic builds the op llvm.call_intrinsic. A nil result type means no result. See [CallIntrinsicOp].
func CallIntrinsic(b mlir.Creator, result mlir.Type, name string, args []*mlir.Value, options ...mlir.Option) *CallIntrinsicOp {
	return (*CallIntrinsicOp)(b.Create(CallIntrinsicDef, mlir.Parts{
		OperandGroups: [][]*mlir.Value{args, nil},
		Results:       resultList(result),
		Props:         []mlir.Attribute{b.Context().StringAttr(name), nil, b.Context().IntsAttr(mlir.I32)},
		Exact:         true,
	}, options...))
}

// A callSite is a call or an invoke. Their definitions start with the same fields.
type callSite struct{ *mlir.Op }

func (c callSite) callee() *mlir.SymbolRefAttr { return mlir.Cast[*mlir.SymbolRefAttr](c.PropAt(0)) }

func (c callSite) varargType() *FuncType { return mlir.Cast[*FuncType](c.PropAt(1)) }

func (c callSite) target() mlir.FoldResult {
	if name := c.callee(); name != nil {
		return name
	}
	return mlir.First(c.OperandGroup(0))
}

func (c callSite) args() []*mlir.Value {
	operands := c.OperandGroup(0)
	if c.callee() == nil && len(operands) > 0 {
		return operands[1:]
	}
	return operands
}

func (c callSite) calleeType() *FuncType {
	if t := c.varargType(); t != nil {
		return t
	}
	var result mlir.Type
	if len(c.Results()) > 0 {
		result = c.Result(0).Type()
	}
	return NewFuncType(c.Context(), result, mlir.TypesOf(c.args()), false)
}

func (c callSite) verify() error {
	if pointer := mlir.First(c.OperandGroup(0)); c.callee() == nil && (pointer == nil || !is[*PtrType](pointer.Type())) {
		return errors.New("needs a callee, or a pointer to one as its first operand")
	}
	t := c.varargType()
	if t == nil {
		return nil
	}
	if !t.Variadic() {
		return fmt.Errorf("has the var_callee_type %s, which is not variadic", mlir.Brief(t))
	}
	return c.verifyAgainst(t)
}

func (c callSite) verifyAgainst(t *FuncType) error {
	args, inputs := c.args(), t.Inputs()
	if len(args) < len(inputs) || len(args) > len(inputs) && !t.Variadic() {
		return fmt.Errorf("passes %d arguments to a callee of type %s", len(args), mlir.Brief(t))
	}
	for i, want := range inputs {
		if got := args[i].Type(); got != want {
			return fmt.Errorf("passes %s as argument %d, but the callee takes %s", mlir.Brief(got), i, mlir.Brief(want))
		}
	}
	if !mlir.HaveTypes(c.Results(), t.Results()) {
		return fmt.Errorf("has the results (%s), but the callee returns %s", mlir.TypeList(mlir.TypesOf(c.Results())), mlir.Brief(t.Result()))
	}
	return nil
}

// CallTarget returns the callee's name, or the pointer that is called.
func (op *CallOp) CallTarget() mlir.FoldResult { return callSite{op.Op()}.target() }

// CallArgs returns the arguments, without the pointer that an indirect call calls.
func (op *CallOp) CallArgs() []*mlir.Value { return callSite{op.Op()}.args() }

// CalleeType returns the type that the call takes its callee to have.
func (op *CallOp) CalleeType() *FuncType { return callSite{op.Op()}.calleeType() }

// Verify checks the bundles, the pointer of an indirect call and the type of a variadic one.
func (op *CallOp) Verify() error {
	return cmp.Or(verifyBundles(op.OpBundleSizes(), op.OpBundleTags()), callSite{op.Op()}.verify())
}

// VerifySymbols checks a direct call against its callee.
func (op *CallOp) VerifySymbols(symbols *mlir.Symbols) error {
	call := callSite{op.Op()}
	name := call.callee()
	if name == nil {
		return nil
	}
	callee := symbols.Resolve(op, name)
	if callee == nil {
		return fmt.Errorf("calls %s, which is not defined", name)
	}
	var declared mlir.Type
	switch callee := callee.View().(type) {
	case *FuncOp:
		if err := op.verifyLocated(callee); err != nil {
			return err
		}
		declared = callee.FunctionType()
	case *IFuncOp:
		declared = callee.IFuncType()
	case *AliasOp:
		declared = callee.AliasType()
	default:
		if callee.Def() == nil {
			return nil
		}
	}
	t, ok := declared.(*FuncType)
	switch {
	case !ok:
		return fmt.Errorf("calls %s, which is not an LLVM function", name)
	case t.Variadic() && call.varargType() == nil:
		return errors.New("calls a variadic function, and so needs 'vararg(type)'")
	}
	return call.verifyAgainst(t)
}

// verifyLocated holds LLVM's rule that a call it could inline has a place to put in the debug info.
func (op *CallOp) verifyLocated(callee *FuncOp) error {
	if op.Op().Loc().Kind() != mlir.UnknownLoc || callee.Body().Empty() || callee.Subprogram() == nil {
		return nil
	}
	if caller, ok := mlir.Enclosing[*FuncOp](op); ok && caller.Subprogram() != nil {
		return errors.New("needs a location, since caller and callee both have debug info")
	}
	return nil
}

// Verify checks the intrinsic's name and the bundles.
func (op *CallIntrinsicOp) Verify() error {
	if !strings.HasPrefix(op.Intrin(), "llvm.") {
		return errors.New("needs the name of an intrinsic, which starts with 'llvm.'")
	}
	return verifyBundles(op.OpBundleSizes(), op.OpBundleTags())
}

// Verify checks the tail kind.
func (op *InlineAsmOp) Verify() error {
	if op.TailCallKind() == MustTail {
		return errors.New("cannot be 'musttail'")
	}
	return nil
}
