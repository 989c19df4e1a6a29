package transform

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/mlir"
)

// VerifyRegions checks the parent, the end of the body, and that no step consumes an argument that is marked as read only.
func (op *NamedSequenceOp) VerifyRegions() error {
	if parent := op.Op().Parent(); parent != nil && parent.Attr(WithNamedSequence) == nil {
		return fmt.Errorf("must be in a module that has the attribute '%s'", WithNamedSequence)
	}
	body := op.Op().Region(0)
	if body.Empty() {
		return nil
	}
	if !body.HasOneBlock() {
		return errors.New("must have one block")
	}
	for i, arg := range body.Args() {
		if !AnyHandle.Accepts(arg.Type()) {
			return fmt.Errorf("takes only handles, not %s", mlir.Brief(arg.Type()))
		}
		if mlir.ArgAttrs(op, i).Get(ReadOnly) == nil {
			continue
		}
		for use := range arg.Uses() {
			if use.Index() == 0 && use.User().Has(Consumes) {
				return use.User().Errorf("consumes argument %d of its sequence, which is marked '%s'", i, ReadOnly)
			}
		}
	}
	return yields(body, op.Op().Prop("function_type").(*mlir.FunctionType).Results())
}

func yields(body *mlir.Region, types []mlir.Type) error {
	last := body.Entry().Last()
	if last == nil || last.Def() != YieldDef {
		return errors.New("must end in transform.yield")
	}
	if !mlir.HaveTypes(last.Operands(), types) {
		return last.Errorf("must yield (%s)", mlir.TypeList(types))
	}
	return nil
}

func takes(body *mlir.Region, values []*mlir.Value) error {
	if !mlir.HaveTypes(body.Args(), mlir.TypesOf(values)) {
		return fmt.Errorf("needs a body that takes (%s)", mlir.TypeList(mlir.TypesOf(values)))
	}
	return nil
}

// VerifyRegions checks the body against the operands and results. Without operands, it takes the whole program.
func (op *SequenceOp) VerifyRegions() error {
	args := op.Body().Args()
	if len(args) == 0 || !Handle.Accepts(args[0].Type()) {
		return errors.New("needs a body whose first argument is a handle to ops")
	}
	if len(op.Op().Operands()) > 0 {
		args = op.Op().Operands()
	}
	return cmp.Or(takes(op.Body(), args), yields(op.Body(), mlir.TypesOf(op.Outputs())))
}

// VerifyRegions checks the body against the operands and results.
func (op *ForeachOp) VerifyRegions() error {
	return cmp.Or(takes(op.Body(), op.Targets()), yields(op.Body(), mlir.TypesOf(op.Outputs())))
}

// VerifySymbols checks that the target is a named sequence that takes and gives such handles.
func (op *IncludeOp) VerifySymbols(symbols *mlir.Symbols) error {
	callee := symbols.Resolve(op, op.Target())
	if callee == nil || callee.Def() != NamedSequenceDef {
		return fmt.Errorf("refers to %s, which is no named sequence", op.Target())
	}
	t := callee.Prop("function_type").(*mlir.FunctionType)
	alike := func(v *mlir.Value, t mlir.Type) bool { return Param.Accepts(v.Type()) == Param.Accepts(t) }
	if !slices.EqualFunc(op.Args(), t.Inputs(), alike) || !slices.EqualFunc(op.Outputs(), t.Results(), alike) {
		return fmt.Errorf("does not fit the type of %s, which is %s", op.Target(), t)
	}
	return nil
}

func verifiers() map[string]mlir.VerifyFunc {
	return map[string]mlir.VerifyFunc{
		"structured.tile_using_for": func(op *mlir.Op) error {
			return cmp.Or(verifyLists(op, "static_sizes"), verifyLoops(op, "static_sizes"))
		},
		"structured.fuse": func(op *mlir.Op) error {
			return cmp.Or(verifyLists(op, "static_tile_sizes", "static_tile_interchange"), verifyLoops(op, "static_tile_sizes"))
		},
		"structured.tile_using_forall":    verifyForall,
		"structured.pad":                  func(op *mlir.Op) error { return verifyLists(op, "static_pad_to_multiple_of") },
		"structured.pad_tiling_interface": func(op *mlir.Op) error { return verifyLists(op, "static_padding_sizes") },
		"structured.pack":                 func(op *mlir.Op) error { return verifyLists(op, "static_packed_sizes") },
		"structured.vectorize":            func(op *mlir.Op) error { return verifyLists(op, "static_vector_sizes") },
		"structured.split":                verifySplit,
		"split_handle":                    verifySplitHandle,
	}
}

// Numbers returns the integers of a property that is an array of either kind, and may be absent.
func Numbers(op *mlir.Op, name string) []int64 {
	switch a := op.Prop(name).(type) {
	case *mlir.DenseArrayAttr:
		return a.Ints()
	case *mlir.ArrayAttr:
		return mlir.ListValue(a, mlir.IntValue)
	}
	return nil
}

// verifyLists checks that the operand groups after the target have a handle for each dynamic entry of the properties.
func verifyLists(op *mlir.Op, names ...string) error {
	for i, name := range names {
		if want, got := shapeop.CountDynamic(Numbers(op, name)), len(op.OperandGroup(1+i)); want != got {
			return fmt.Errorf("has %d handles for the %d dynamic entries of '%s'", got, want, name)
		}
	}
	return nil
}

func verifyLoops(op *mlir.Op, sizes string) error {
	want := len(slices.DeleteFunc(slices.Clone(Numbers(op, sizes)), func(n int64) bool { return n == 0 }))
	if op.Prop("use_forall") != nil {
		want = 1
	}
	if got := len(op.ResultGroup(1)); got != want {
		return fmt.Errorf("makes %d loops, so it needs as many results for them, not %d", want, got)
	}
	return nil
}

func verifyForall(op *mlir.Op) error {
	given := 0
	for _, n := range []int{
		len(Numbers(op, "static_num_threads")), len(Numbers(op, "static_tile_sizes")), len(op.OperandGroup(3)), len(op.OperandGroup(4)),
	} {
		given += min(n, 1)
	}
	if given != 1 {
		return errors.New("needs either 'num_threads' or 'tile_sizes'")
	}
	return verifyLists(op, "static_num_threads", "static_tile_sizes")
}

func verifySplit(op *mlir.Op) error {
	if isDynamic := mlir.IntValue(op.Prop("static_chunk_sizes")) == mlir.Dynamic; isDynamic != (len(op.Operands()) == 2) {
		return errors.New("needs either a number of steps or a handle to some")
	}
	return nil
}

func verifySplitHandle(op *mlir.Op) error {
	if overflow := op.Prop("overflow_result"); overflow != nil && uint64(mlir.IntValue(overflow)) >= uint64(len(op.Results())) {
		return errors.New("has no result at 'overflow_result'")
	}
	if slices.ContainsFunc(op.Results(), func(v *mlir.Value) bool { return Param.Accepts(v.Type()) != Param.Accepts(op.Operand(0).Type()) }) {
		return errors.New("must give the kind of handle that it takes")
	}
	return nil
}
