package enzyme

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/mlir"
)

// RequestOf returns what an autodiff, fwddiff or jacobian op, or one of their region or split forms, asks for.
func RequestOf(x mlir.OpLike) autodiff.Request {
	op := x.Op()
	activities := func(name string) []autodiff.Activity {
		list := []autodiff.Activity{}
		for _, a := range mlir.Cast[*mlir.ArrayAttr](op.Prop(name)).Elems() {
			list = append(list, autodiff.Activity(mlir.EnumValue(a)))
		}
		return list
	}
	r := autodiff.Request{
		Mode: autodiff.Reverse, Args: activities(activity.Name), Results: activities(retActivity.Name),
		Width:      int(min(max(mlir.IntValue(op.Prop(width.Name)), 1), autodiff.MaxWidth+1)),
		StrongZero: mlir.BoolValue(op.Prop(strongZero.Name)), AtomicAdd: mlir.BoolValue(op.Prop(atomicAdd.Name)),
	}
	switch op.Def() {
	case FwdDiffDef, FwdDiffRegionDef:
		r.Mode = autodiff.Forward
	case SplitPrimalDef, SplitReverseDef:
		r.Mode = autodiff.Split
	}
	return r
}

// A port is an input or an output that a request must have.
type port struct {
	typ  mlir.Type
	role string
}

func verifyRequest(op *mlir.Op, args, results []mlir.Type) error {
	r, err := RequestOf(op).Complete(args, results)
	if err != nil {
		return err
	}
	if inputs := op.Operands(); op.Def() == SplitReverseDef && len(inputs) > 0 && mlir.Is[*SplitPrimalOp](inputs[len(inputs)-1]) {
		r.Width = RequestOf(inputs[len(inputs)-1].Op()).Width
	}
	var in, out, seeds, derivatives []port
	wide := func(t mlir.Type, role string, i int) []port {
		return []port{{widened(op.Context(), t, r.Width), fmt.Sprintf(role, i)}}
	}
	for i, t := range args {
		in = append(in, port{t, fmt.Sprintf("argument #%d", i)})
		if r.Args[i].HasShadow() {
			in = append(in, wide(t, "the shadow of argument #%d", i)...)
		} else if r.Args[i].HasAdjoint() {
			derivatives = append(derivatives, wide(t, "the derivative by argument #%d", i)...)
		}
	}
	for i, t := range results {
		if r.Results[i].Needed() {
			out = append(out, port{t, fmt.Sprintf("result #%d", i)})
		}
		if r.Results[i].HasShadow() {
			out = append(out, wide(t, "the tangent of result #%d", i)...)
		} else if r.Results[i].HasAdjoint() {
			seeds = append(seeds, wide(t, "the seed of result #%d", i)...)
		}
	}
	tape := (port{NewTapeType(op.Context()), "the tape"})
	switch op.Def() {
	case SplitPrimalDef:
		out = append(out, tape)
	case SplitReverseDef:
		in, out = append(seeds, tape), derivatives
	case JacobianDef:
		notScalar := func(p port) bool { return !mlir.AnyFloat.Accepts(p.typ) }
		hasShadows := slices.ContainsFunc(r.Args, autodiff.Activity.HasShadow)
		if r.Width > 1 || hasShadows || slices.ContainsFunc(append(seeds, derivatives...), notScalar) {
			return errors.New("takes only const arguments and results, and active ones that are floats, at a width of 1")
		}
		out = slices.Repeat(derivatives, len(seeds))
	default:
		in, out = append(in, seeds...), append(out, derivatives...)
	}
	return errors.Join(verifyPorts("input", op.Operands(), in), verifyPorts("output", op.Results(), out))
}

func verifyPorts(what string, values []*mlir.Value, want []port) error {
	var wanted string
	for i, p := range want {
		if p.typ == nil {
			return fmt.Errorf("cannot have a width above 1, as %s has no type with a leading dimension", p.role)
		}
		if i < len(values) && values[i].Type() != p.typ {
			return fmt.Errorf("expects %s #%d to be %s, of type %s, but it has type %s",
				what, i, p.role, mlir.Brief(p.typ), mlir.Brief(values[i].Type()))
		}
		wanted += fmt.Sprintf(", %s: %s", p.role, mlir.Brief(p.typ))
	}
	if len(values) != len(want) {
		return fmt.Errorf("has %d %ss, but its activities call for %d (%s)", len(values), what, len(want), wanted[min(2, len(wanted)):])
	}
	return nil
}

// verifyCallee checks op against the signature of its function, unless that is an unregistered op.
func verifyCallee(op *mlir.Op, symbols *mlir.Symbols, check func(op *mlir.Op, args, results []mlir.Type) error) error {
	name := mlir.StringValue(op.Prop(fn.Name))
	callee := symbols.Lookup(op, name)
	if callee != nil && callee.Def() == nil {
		return nil
	}
	function, ok := mlir.As[mlir.Function](callee)
	if !ok {
		return fmt.Errorf("refers to @%s, which is no function", name)
	}
	args, results := function.Signature()
	return check(op, args, results)
}

// Yields returns the ops that return from the region of a request.
func Yields(body *mlir.Region) (yields []*mlir.Op) {
	for b := range body.Blocks() {
		if mlir.Is[*YieldOp](b.Last()) {
			yields = append(yields, b.Last())
		}
	}
	return yields
}

func verifyRegionRequest(op *mlir.Op) error {
	yields := Yields(op.Region(0))
	if len(yields) == 0 {
		return errors.New("needs an enzyme.yield in its region")
	}
	results := mlir.TypesOf(yields[0].Operands())
	if slices.ContainsFunc(yields, func(y *mlir.Op) bool { return !mlir.HaveTypes(y.Operands(), results) }) {
		return errors.New("needs the same types in each enzyme.yield")
	}
	return verifyRequest(op, mlir.TypesOf(op.Region(0).Args()), results)
}

// VerifySymbols checks the inputs and outputs against the function and the activities.
func (op *AutoDiffOp) VerifySymbols(symbols *mlir.Symbols) error {
	return verifyCallee(op.Op(), symbols, verifyRequest)
}

// VerifySymbols checks the inputs and outputs against the function and the activities.
func (op *FwdDiffOp) VerifySymbols(symbols *mlir.Symbols) error {
	return verifyCallee(op.Op(), symbols, verifyRequest)
}

// VerifySymbols checks the inputs and outputs against the function and the activities.
func (op *JacobianOp) VerifySymbols(symbols *mlir.Symbols) error {
	return verifyCallee(op.Op(), symbols, verifyRequest)
}

// VerifySymbols checks the inputs and outputs against the function and the activities.
func (op *SplitPrimalOp) VerifySymbols(symbols *mlir.Symbols) error {
	return verifyCallee(op.Op(), symbols, verifyRequest)
}

// VerifySymbols checks the inputs and outputs against the function and the activities.
func (op *SplitReverseOp) VerifySymbols(symbols *mlir.Symbols) error {
	return verifyCallee(op.Op(), symbols, verifyRequest)
}

// VerifyRegions checks the inputs and outputs against the region and the activities.
func (op *AutoDiffRegionOp) VerifyRegions() error { return verifyRegionRequest(op.Op()) }

// VerifyRegions checks the inputs and outputs against the region and the activities.
func (op *FwdDiffRegionOp) VerifyRegions() error { return verifyRegionRequest(op.Op()) }

// Verify refuses memory, whose derivatives would still be reached through the operand.
func (op *IgnoreDerivativesOp) Verify() error {
	if autodiff.KindOf(op.Input().Type()) == autodiff.Pointer {
		return errors.New("takes a value, not memory: apply it to what is loaded")
	}
	return nil
}
