package deriv

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A convention is a kind of request in C: a call of a declared function whose name contains it.
type convention string

const (
	reverseCall  convention = "__enzyme_autodiff"
	forwardCall  convention = "__enzyme_fwddiff"
	augmentCall  convention = "__enzyme_augmentfwd"
	backwardCall convention = "__enzyme_reverse"
)

func conventionNamed(name string) convention {
	for _, c := range []convention{reverseCall, forwardCall, augmentCall, backwardCall} {
		if strings.Contains(name, string(c)) {
			return c
		}
	}
	return ""
}

func conventionOf(op *mlir.Op) convention {
	if op.Def() != llvm.CallDef && op.Def() != llvm.InvokeDef {
		return ""
	}
	return conventionNamed(mlir.StringValue(op.Prop("callee")))
}

const widthMarker = "enzyme_width"

var markers = map[string]autodiff.Activity{
	"enzyme_const": autodiff.Const, "enzyme_dup": autodiff.Dup, "enzyme_dupnoneed": autodiff.DupNoNeed, "enzyme_out": autodiff.Active,
}

func isMarker(name string) bool {
	_, ok := markers[name]
	return ok || name == widthMarker
}

// markerOf returns the name of the marker that v is a load of, or "".
func markerOf(v *mlir.Value) string {
	if load, ok := mlir.As[*llvm.LoadOp](v); ok {
		if address, ok := mlir.As[*llvm.AddressOfOp](load.Addr()); ok && isMarker(address.GlobalName()) {
			return address.GlobalName()
		}
	}
	return ""
}

// A cRequest is a request in C, with its arguments sorted out.
type cRequest struct {
	autodiff.Request
	fn *llvm.FuncOp
	// args has what the derivative takes before the seeds, as the call passes it.
	args []*mlir.Value
	// destination is where a large result goes, and tape is what the reverse sweep takes.
	destination, tape *mlir.Value
}

func (a *answerer) readRequest(op *mlir.Op) (*cRequest, error) {
	c, rest, kind := new(cRequest), op.Operands(), conventionOf(op)
	c.Mode = map[convention]autodiff.Mode{reverseCall: autodiff.Reverse, augmentCall: autodiff.Split, backwardCall: autodiff.Split}[kind]
	if mlir.ArgAttrs(op, 0).Get("llvm.sret") != nil {
		c.destination, rest = rest[0], rest[1:]
	}
	if address, ok := mlir.As[*llvm.AddressOfOp](mlir.First(rest)); ok {
		c.fn, _ = mlir.As[*llvm.FuncOp](a.Symbols.Lookup(address.GlobalName()))
	}
	if c.fn == nil {
		return nil, errors.New("needs a function as its first argument, which must be known when the program is compiled")
	}
	if rest = rest[1:]; kind == backwardCall {
		if len(rest) == 0 || !llvm.PtrDef.Accepts(rest[len(rest)-1].Type()) {
			return nil, errors.New("needs the tape as its last argument")
		}
		c.tape, rest = rest[len(rest)-1], rest[:len(rest)-1]
	}
	c.Width = 1
	if i := slices.IndexFunc(rest, func(v *mlir.Value) bool { return markerOf(v) == widthMarker }); i >= 0 {
		width, ok := mlir.ConstInt(mlir.First(rest[i+1:]))
		if !ok || width.Int64() < 1 || width.Int64() > autodiff.MaxWidth {
			return nil, fmt.Errorf("needs a constant between 1 and %d after %s", autodiff.MaxWidth, widthMarker)
		}
		c.Width, rest = int(width.Int64()), slices.Concat(rest[:i], rest[i+2:])
	}
	return c, c.readArgs(rest)
}

func (c *cRequest) readArgs(rest []*mlir.Value) error {
	params, results := c.fn.Signature()
	usual, _ := autodiff.Request{Mode: c.Mode}.Complete(params, results)
	c.Args, c.Results = usual.Args, usual.Results
	for i, t := range params {
		if len(rest) > 0 && markerOf(rest[0]) != "" {
			c.Args[i], rest = markers[markerOf(rest[0])], rest[1:]
		}
		count := 1
		if c.Args[i].HasShadow() {
			count += c.Width
		}
		if len(rest) < count || slices.ContainsFunc(rest[:count], func(v *mlir.Value) bool { return markerOf(v) != "" }) {
			return fmt.Errorf("needs %d values for argument #%d of @%s, which is %s", count, i, c.fn.SymName(), c.Args[i])
		}
		for _, v := range rest[:count] {
			if !convertible(v.Type(), t) {
				return fmt.Errorf("passes %s for argument #%d of @%s, which has type %s", mlir.Brief(v.Type()), i, c.fn.SymName(), mlir.Brief(t))
			}
		}
		c.args, c.Pointees, rest = append(c.args, rest[:count]...), append(c.Pointees, pointee(rest[0])), rest[count:]
		if c.Args[i].HasShadow() && autodiff.KindOf(t) == 0 { // an integer's shadow is a copy
			c.Args[i], c.args = autodiff.Const, c.args[:len(c.args)-c.Width]
		}
	}
	if len(rest) > 0 {
		return fmt.Errorf("has %d more arguments than @%s takes with these activities: %v", len(rest), c.fn.SymName(), c.Args)
	}
	return nil
}

// pointee returns the type of the variable that v is the address of, or nil.
func pointee(v *mlir.Value) mlir.Type {
	if alloca, ok := mlir.As[*llvm.AllocaOp](v); ok && autodiff.KindOf(alloca.ElemType()) != 0 {
		return alloca.ElemType()
	}
	return nil
}

// eraseMarkers removes what is left of the convention, since nothing defines it.
func (a *answerer) eraseMarkers() {
	used := map[string]bool{}
	for op := range a.Symbols.Op().WalkPost() {
		if op.Unused() && len(op.Results()) == 1 && markerOf(op.Result(0)) != "" {
			op.Erase()
		}
	}
	for op := range a.Symbols.Op().Walk() {
		a.run.Poll()
		if address, ok := mlir.As[*llvm.AddressOfOp](op); ok && op.Unused() && isMarker(address.GlobalName()) {
			op.Erase()
			continue
		}
		for ref := range mlir.SymbolRefs(op) {
			used[ref.Root()] = true
		}
	}
	for op := range a.Symbols.Op().Region(0).Ops() {
		name, _ := mlir.SymbolNameOf(op)
		declaration, ok := mlir.As[mlir.Declaration](op)
		if ok && declaration.IsDeclaration() && !used[name] && (isMarker(name) || conventionNamed(name) != "") {
			op.Erase()
		}
	}
}
