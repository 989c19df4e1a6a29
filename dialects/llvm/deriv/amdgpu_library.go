package deriv

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/internal/devicelib"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// deviceMath is [autodiff.MathRule] with the names that only devices have.
func deviceMath(name string) autodiff.Rule {
	if name == "rsqrt" {
		return autodiff.Unary(func(d, x, y autodiff.Num) autodiff.Num { return d.Mul(y).Div(x).Scale(-0.5) })
	}
	if rule, ok := autodiff.MathRule(cmp.Or(map[string]string{"mad": "fma", "powr": "pow"}[name], name)); ok {
		return rule
	}
	return nil
}

// deviceLibraryRule serves OpenCL's built-in functions, and those of ocml and ockl, whether or not they are linked in yet.
func (t *target) deviceLibraryRule(op *mlir.Op, symbol string) autodiff.Rule {
	name := devicelib.PlainName(symbol)
	if strings.HasPrefix(symbol, "_Z") && t.libraryName(op) == "" { // a function of C++ with such a name is the user's own
		return nil
	}
	switch {
	case name == "barrier" || name == "work_group_barrier" || name == "sub_group_barrier":
		return autodiff.Sync{Reverse: func(s *autodiff.Sweep, op *mlir.Op) func() {
			const localAndGlobalFence = 3
			return func() { s.Clone(op, nil).SetOperand(0, i32(s.Builder, localAndGlobalFence)) }
		}}
	case strings.HasPrefix(name, "get_") && len(op.Results()) == 1 && autodiff.KindOf(op.Result(0).Type()) == 0 && len(op.Operands()) < 2:
		return autodiff.Inactive{}
	}
	if rule, ok := deviceMath(name).(autodiff.Scalar); ok && rule.Fits(op) {
		return rule
	}
	return nil
}

// ocmlNames has the functions of derivatives that AMDGPU's backend cannot compile for every type.
var ocmlNames = map[opcode.Code]string{
	opcode.Exp: "exp", opcode.Log: "log", opcode.Sin: "sin", opcode.Cos: "cos", opcode.Pow: "pow", opcode.PowI: "pown",
	opcode.Tan: "tan", opcode.Sinh: "sinh", opcode.Cosh: "cosh", opcode.Tanh: "tanh", opcode.Atan: "atan",
}

// Compute calls ocml for an elementary function, except where the chip has an instruction and the module does without that library.
func (k kernelTarget) Compute(b *mlir.Builder, op opcode.Operation, typ mlir.Type, args ...*mlir.Value) *mlir.Value {
	name, elem := ocmlNames[op.Code], mlir.ElemType(typ)
	instruction := elem != mlir.F64 && slices.Contains([]string{"exp", "log", "sin", "cos"}, name)
	if name == "" || !k.isAMDGPU() || elem != mlir.F16 && elem != mlir.F32 && elem != mlir.F64 || instruction && !k.usesDeviceMath() {
		return k.target.Compute(b, op, typ, args...)
	}
	row, ok := typ.(*mlir.VectorType)
	if !ok {
		return k.callNamed(b, "__ocml_"+name+"_"+typ.String(), typ, args...).Result(0)
	}
	result := llvm.Poison(b, typ)
	for i := range row.NumElements() {
		lanes := slices.Clone(args)
		for j, v := range args {
			if mlir.AnyVector.Accepts(v.Type()) {
				lanes[j] = llvm.ExtractElement(b, v, i64(b, i))
			}
		}
		result = llvm.InsertElement(b, result, k.Compute(b, op, elem, lanes...), i64(b, i))
	}
	return result
}

func (t *target) usesDeviceMath() bool {
	type library struct{ used bool }
	return autodiff.Shared(t.module, func() *library {
		for fn := range mlir.All[*llvm.FuncOp](t.symbols.Op()) {
			if deviceMath(devicelib.PlainName(fn.SymName())) != nil {
				return &library{true}
			}
		}
		return &library{}
	}).used
}
