package llvm

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

// Invoke builds the op llvm.invoke, of a function of type t. The callee is a
// [*mlir.SymbolRefAttr] or a pointer. See [InvokeOp].
func Invoke(b mlir.Creator, t *FuncType, callee mlir.FoldResult, args []*mlir.Value, normal, unwind Target,
	options ...mlir.Option,
) *InvokeOp {
	if pointer, ok := callee.(*mlir.Value); ok {
		args = append([]*mlir.Value{pointer}, args...)
	}
	name, _ := callee.(mlir.Attribute)
	parts := callParts(t, name, args, normal.Args, unwind.Args, nil)
	parts.Successors = []*mlir.Block{normal.Block, unwind.Block}
	return (*InvokeOp)(b.Create(InvokeDef, parts, options...))
}

// CallTarget returns the callee's name, or the pointer that is called.
func (op *InvokeOp) CallTarget() mlir.FoldResult { return callSite{op.Op()}.target() }

// CallArgs returns the arguments, without the pointer that an indirect invoke calls.
func (op *InvokeOp) CallArgs() []*mlir.Value { return callSite{op.Op()}.args() }

// CalleeType returns the type that the invoke takes its callee to have.
func (op *InvokeOp) CalleeType() *FuncType { return callSite{op.Op()}.calleeType() }

// Verify checks what [CallOp.Verify] does, the weights, and that exceptions arrive at a landing pad.
func (op *InvokeOp) Verify() error {
	if !mlir.Is[*LandingpadOp](op.UnwindDest().First()) {
		return errors.New("must unwind to a block that starts with 'llvm.landingpad'")
	}
	return cmp.Or(verifyBundles(op.OpBundleSizes(), op.OpBundleTags()), callSite{op.Op()}.verify(), verifyWeights(op.Op(), op.BranchWeights()))
}

// Verify checks that the function has a personality, and that each clause is a constant.
func (op *LandingpadOp) Verify() error {
	if fn, ok := mlir.Enclosing[*FuncOp](op); ok && fn.Op().Prop("personality") == nil {
		return errors.New("needs a function with a personality")
	}
	if !op.Cleanup() && len(op.Clauses()) == 0 {
		return errors.New("needs a clause or 'cleanup'")
	}
	for i, clause := range op.Clauses() {
		if is[*ArrayType](clause.Type()) || mlir.Is[*ZeroOp](clause) {
			continue
		}
		if bitcast, ok := mlir.As[*BitcastOp](clause); ok {
			clause = bitcast.Arg()
		}
		if !mlir.Is[*AddressOfOp](clause) {
			return fmt.Errorf("clause %d must be null or the address of a global", i)
		}
	}
	return nil
}
