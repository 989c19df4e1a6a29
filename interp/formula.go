package interp

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// A stage is a step of a formula. It names the registers of its arguments and of its result.
type stage struct {
	kernel
	args   []int
	result int
}

// prepareFormula runs a composite op by its expansion, on each element.
func prepareFormula(c *Compiler, op *mlir.Op) Step {
	formula, err := opcode.Expand(op, c.numberType(mlir.Index))
	if err != nil {
		c.Failf(Unsupported, "has no semantics for the interpreter: %v", err)
	}
	registers, operands := make([]Value, len(op.Operands())), make([]int, len(op.Operands()))
	for i := range operands {
		operands[i] = i
	}
	var program []stage
	results := opcode.Run(formula, operands, func(t *opcode.Term, args []int) int {
		registers = append(registers, Value{})
		register := len(registers) - 1
		if t.Constant != nil {
			registers[register] = c.Constant(t.Constant, t.Type)
		} else {
			program = append(program, stage{c.kernel(t.Operation, t.Type, t.ArgTypes()...), args, register})
		}
		return register
	})
	steps := make([]Step, len(results))
	for i, result := range results {
		steps[i] = c.Lanes(op.Result(i), op.Operands(), withFlags(op, op.Result(i), runner(neededFor(program, result), registers, result)))
	}
	if len(steps) == 1 {
		return steps[0]
	}
	return func(f *Frame) {
		for _, step := range steps {
			step(f)
		}
	}
}

// neededFor returns the stages that a register depends on.
func neededFor(program []stage, register int) (needed []stage) {
	live := map[int]bool{register: true}
	for _, each := range slices.Backward(program) {
		if live[each.result] {
			needed = append(needed, each)
			for _, arg := range each.args {
				live[arg] = true
			}
		}
	}
	slices.Reverse(needed)
	return needed
}

type elementFunc = func(f *Frame, args []Value) Value

func runner(program []stage, registers []Value, result int) elementFunc {
	args := make([]Value, 0, 3)
	return func(f *Frame, operands []Value) Value {
		copy(registers, operands)
		for i := range program {
			args = args[:0]
			for _, register := range program[i].args {
				args = append(args, registers[register])
			}
			registers[program[i].result] = program[i].apply(f, args)
		}
		return registers[result]
	}
}

// withFlags makes a result poison if it or an operand is what the op's own flags forbid, whichever flags its steps have.
func withFlags(op *mlir.Op, result *mlir.Value, compute elementFunc) elementFunc {
	flags := opcode.FlagsOf(op)
	if flags&(opcode.NoNaNs|opcode.NoInfs) == 0 {
		return compute
	}
	return func(f *Frame, args []Value) Value {
		for i, arg := range args {
			if isForbidden(flags, arg, op.Operand(i).Type()) {
				return Poison
			}
		}
		if v := compute(f, args); !isForbidden(flags, v, result.Type()) {
			return v
		}
		return Poison
	}
}

func isForbidden(flags opcode.Flags, v Value, t mlir.Type) bool {
	switch t := mlir.ElemType(t).(type) {
	case *mlir.FloatType:
		return v.IsPoison() || flags.Forbid(v.Float(t.Format()))
	case *mlir.ComplexType:
		return isForbidden(flags, v.Elem(0), t.Elem()) || isForbidden(flags, v.Elem(1), t.Elem())
	}
	return false
}
