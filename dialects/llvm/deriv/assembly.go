package deriv

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// Libraries such as Eigen use inline assembly to hide a value from the optimiser, and to pin down single instructions.

var (
	asmComment = regexp.MustCompile(`(?m)(#|//).*$`)
	// An asmInstruction has a name, the order of a fused operation's operands, and two or three registers in AT&T's order.
	asmInstruction = regexp.MustCompile(`^v?(max|min|fmadd)(132|213|231)?p[sd]\s+\$\{?(\d)\}?,\s*(?:\$\{?(\d)\}?,\s*)?\$\{?0\}?$`)
)

func instructionsOf(asm *llvm.InlineAsmOp) string {
	return strings.TrimSpace(asmComment.ReplaceAllString(asm.AsmString(), ""))
}

// An asmOperand is one of those that the text of assembly numbers.
type asmOperand struct {
	// value is an input, or the input that an output is tied to. Address is set for an output in memory.
	value, address *mlir.Value
	output         bool
}

func operandsOf(asm *llvm.InlineAsmOp) (operands []asmOperand, ok bool) {
	args := asm.Args()
	for constraint := range strings.SplitSeq(asm.Constraints(), ",") {
		output := strings.HasPrefix(constraint, "=")
		switch {
		case constraint == "" || constraint[0] == '~':
			continue
		case output && !strings.Contains(constraint, "*"):
			operands = append(operands, asmOperand{output: true})
			continue
		case len(args) == 0:
			return nil, false
		case output:
			operands = append(operands, asmOperand{address: args[0], output: true})
		default:
			first, _, _ := strings.Cut(constraint, "|")
			if tied, err := strconv.Atoi(first); err == nil && tied < len(operands) {
				operands[tied].value = args[0]
			}
			operands = append(operands, asmOperand{value: args[0]})
		}
		args = args[1:]
	}
	return operands, true
}

// returnsNothing allows for the result of type void that imported assembly and intrinsics have.
func returnsNothing(op *mlir.Op) bool {
	return len(op.Results()) == 0 || op.Result(0).Type() == llvm.NewVoidType(op.Context())
}

func asmRule(_ *autodiff.Module, asm *llvm.InlineAsmOp) autodiff.Rule {
	if text := instructionsOf(asm); returnsNothing(asm.Op()) &&
		(text == "" || strings.HasPrefix(text, "prefetch") && !strings.ContainsAny(text, ";\n")) {
		return autodiff.Inactive{}
	}
	return nil
}

func expandAssembly(b *mlir.Builder, op *mlir.Op) {
	if call, ok := mlir.As[*llvm.CallIntrinsicOp](op); ok && strings.HasPrefix(call.Intrin(), "llvm.arithmetic.fence") {
		keepOrder(op)
		replace(op, op.Operand(0))
		return
	}
	asm, ok := mlir.As[*llvm.InlineAsmOp](op)
	if !ok {
		return
	}
	operands, ok := operandsOf(asm)
	dialect, _ := asm.AsmDialect()
	switch words := asmInstruction.FindStringSubmatch(instructionsOf(asm)); {
	case !ok || len(operands) == 0 || !operands[0].output:
	case instructionsOf(asm) == "":
		removeBarrier(b, op, operands)
	case words != nil && dialect == 0 && len(op.Results()) == 1:
		expandInstruction(b, op, words[1:], operands)
	}
}

// removeBarrier has the outputs of assembly without instructions be the inputs that they are tied to.
func removeBarrier(b *mlir.Builder, op *mlir.Op, operands []asmOperand) {
	var results []*mlir.Value
	for _, o := range operands {
		if o.output && o.address == nil {
			results = append(results, o.value)
		}
	}
	if slices.Contains(results, nil) || len(results) == 1 && results[0].Type() != op.Result(0).Type() ||
		len(results) > 1 && !mlir.HaveTypes(results, partsOf(op.Result(0).Type())) {
		return
	}
	for _, o := range operands {
		if o.address != nil && o.value != nil {
			llvm.Store(b, o.value, o.address, llvm.Align(1))
		}
	}
	if len(results) > 1 {
		results = []*mlir.Value{aggregate(b, op.Result(0).Type(), results...)}
	}
	keepOrder(op)
	if results == nil {
		op.Erase()
		return
	}
	replace(op, results...)
}

// keepOrder forbids what a barrier that goes was there to prevent: that sums in its block are reordered.
func keepOrder(barrier *mlir.Op) {
	for op := range barrier.Block().Ops() {
		if op.Def() == llvm.FAddDef || op.Def() == llvm.FSubDef {
			op.SetProp("fastmathFlags", nil)
		}
	}
}

func expandInstruction(b *mlir.Builder, op *mlir.Op, words []string, operands []asmOperand) {
	name, order := words[0], words[1]
	// Intel's manual numbers the registers from the destination.
	registers := []*mlir.Value{operands[0].value}
	for _, number := range []string{words[3], words[2]} {
		if i, err := strconv.Atoi(number); err == nil && i < len(operands) {
			registers = append(registers, operands[i].value)
		}
	}
	if name != "fmadd" {
		registers = registers[max(len(registers)-2, 0):]
	}
	if len(registers) != max(len(order), 2) || (name == "fmadd") != (order != "") ||
		slices.ContainsFunc(registers, func(v *mlir.Value) bool { return v == nil || v.Type() != op.Result(0).Type() }) {
		return
	}
	if name == "fmadd" {
		replace(op, llvm.FMA(b, registers[order[0]-'1'], registers[order[1]-'1'], registers[order[2]-'1']))
		return
	}
	first := llvm.FloatOGT
	if name == "min" {
		first = llvm.FloatOLT
	}
	replace(op, llvm.Select(b, llvm.FCmp(b, registers[0], registers[1], first), registers[0], registers[1]))
}
