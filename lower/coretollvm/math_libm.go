package coretollvm

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/lower/functollvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// ToLibm is convert-math-to-libm. It leaves the ops and types that the C library has no function for.
var ToLibm = &pass.Pass{
	Name: "convert-math-to-libm",
	Doc:  "converts math ops to calls of the C library, with func.call.",
	On:   mlir.ModuleDef.Name,
	Run:  runToLibm,
}

// inLibm reports whether a code is a function of floats that MLIR calls the C library for, which has it under the code's name.
func inLibm(code opcode.Code) bool {
	return code != opcode.CopySign && code.Accepts(mlir.F32, slices.Repeat([]mlir.Type{mlir.F32}, code.Arity())...)
}

// libmNames has the other names. Few C libraries have rsqrt, so that is one over the root.
var libmNames = map[opcode.Code]string{opcode.FTrunc: "trunc", opcode.Rsqrt: "sqrt"}

func runToLibm(r *pass.Run) error {
	for _, needed := range []*mlir.Dialect{funcs.Dialect, vector.Dialect} {
		if r.Op.Context().Dialect(needed.Name) == nil {
			return fmt.Errorf("cannot be lowered in a context without the %s dialect", needed.Name)
		}
	}
	return r.Convert(convert.Conversion{
		Patterns: convert.Plain(rewrite.On("math-to-libm", make(library).call).For(withCode(math.Dialect, inLibm)...)),
		Target:   convert.Target{Legal: []mlir.Definition{arith.Dialect, funcs.Dialect, vector.Dialect, mlir.UnrealizedCastDef}},
	})
}

// A library has the symbol tables in which functions have been looked for.
type library map[*mlir.Op]*mlir.SymbolTable

func (l library) call(r *rewrite.Rewriter, op *mlir.Op) {
	code := opcode.Of(op).Code
	name := cmp.Or(libmNames[code], string(code))
	t, work := op.Result(0).Type(), mlir.Type(mlir.F64)
	lanes, isVector := t.(*mlir.VectorType)
	elem := t
	if isVector && !lanes.Scalable() && lanes.NumElements() <= tollvm.MaxUnrolled {
		elem = lanes.Elem()
	}
	switch narrow := elem == mlir.F16 || elem == mlir.BF16; {
	case elem == mlir.F32 || narrow && op.Def() != math.FMADef: // That must round only once.
		name, work = name+"f", mlir.F32
	case elem != mlir.F64:
		r.Decline("the C library has no such function for " + mlir.Brief(t))
		return
	}
	fn := l.declare(r, op, name, work)
	if fn == nil {
		r.Decline("the name " + name + " is in use for another function")
		return
	}
	if !isVector {
		r.Replace(op, callFor(r, op, fn, slices.Clone(op.Operands())))
		return
	}
	result := arith.ConstantFloat(r, t, 0)
	for position := range rowmajor.Positions(lanes.Shape()) {
		args := make([]*mlir.Value, len(op.Operands()))
		for i, v := range op.Operands() {
			args[i] = vector.Extract(r, v, nil, position)
		}
		result = vector.Insert(r, callFor(r, op, fn, args), result, nil, position)
	}
	r.Replace(op, result)
}

// declare returns the function for op, or nil if its name belongs to a symbol of another type or to the function around op.
func (l library) declare(r *rewrite.Rewriter, op *mlir.Op, name string, t mlir.Type) *funcs.FuncOp {
	owner := mlir.NearestSymbolTable(op)
	if owner == nil {
		return nil
	}
	if l[owner] == nil {
		l[owner] = mlir.NewSymbolTable(owner)
	}
	args, results := slices.Repeat([]mlir.Type{t}, len(op.Operands())), []mlir.Type{t}
	if found := l[owner].Lookup(name); found != nil {
		fn, ok := mlir.As[*funcs.FuncOp](found)
		if !ok || fn.FunctionType() != r.Context().FunctionType(args, results) || tollvm.StandsIn(op, name) {
			return nil
		}
		return fn
	}
	fn := funcs.Declare(r.At(mlir.AtStart(owner.Region(0).Entry())), name, args, results)
	fn.Op().SetAttr(functollvm.ReadNoneAttr, mlir.UnitValue)
	l[owner] = mlir.NewSymbolTable(owner)
	return fn
}

// callFor builds what op gives for scalars, which may be narrower than those of the function.
func callFor(b mlir.Creator, op *mlir.Op, fn *funcs.FuncOp, args []*mlir.Value) *mlir.Value {
	t, work := args[0].Type(), fn.FunctionType().Results()[0]
	if t != work {
		for i, v := range args {
			args[i] = arith.ExtF(b, work, v)
		}
	}
	result := funcs.CallFunc(b, fn, args...)[0]
	if op.Def() == math.RsqrtDef {
		result = arith.DivF(b, arith.ConstantFloat(b, work, 1), result)
	}
	if t != work {
		result = arith.TruncF(b, t, result)
	}
	return result
}
