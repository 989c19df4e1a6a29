package autodiff

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// rebuiltCalls has the functions of the maths library that derivatives use too, and that each [Target] can thus compute.
var rebuiltCalls = []opcode.Code{opcode.Sqrt, opcode.Exp, opcode.Log, opcode.Sin, opcode.Cos, opcode.Tanh}

// codeOf returns what op computes, even if it does so by a call of the maths library.
func (p *plan) codeOf(op *mlir.Op) opcode.Code { return p.p.codeOf(p.f, op) }

func (p *program) codeOf(f *function, op *mlir.Op) opcode.Code {
	call, isCall := mlir.As[mlir.Call](op)
	if !isCall {
		return opcode.Of(op).Code
	}
	n := p.nodes[op]
	ref, direct := call.CallTarget().(*mlir.SymbolRefAttr)
	if n == nil || !direct || !n.isArithmetic() || len(op.Operands()) != 1 || p.Calls[ref.Root()] != nil {
		return ""
	}
	if f.target.Callee(call, ref.Root()) != nil { // the program has its own rule
		return ""
	}
	suffix, known := map[mlir.Type]string{mlir.F32: "f", mlir.F64: ""}[op.Result(0).Type()]
	if name, ok := strings.CutSuffix(ref.Root(), suffix); known && ok && slices.Contains(rebuiltCalls, opcode.Code(name)) {
		return opcode.Code(name)
	}
	return ""
}

// withoutErrno replaces the copy of a call of the maths library with an op that has no effects.
// A compiler can then share it with the derivative's own, and compute a sine and a cosine at once.
func (p *plan) withoutErrno(op, clone *mlir.Op) *mlir.Op {
	code := p.codeOf(op)
	if !mlir.Is[mlir.Call](op) || code == "" {
		return clone
	}
	b := p.f.builderAt(mlir.Before(clone), clone.Loc())
	v := p.f.target.Compute(b, opcode.Operation{Code: code}, clone.Result(0).Type(), clone.Operand(0))
	if v == nil {
		return clone
	}
	clone.Result(0).ReplaceUses(v)
	clone.Erase()
	return v.Op()
}

// shareResults has the reverse sweep use what the program computes anyway, such as the cosine beside a sine.
func (p *plan) shareResults() {
	type call struct {
		code     opcode.Code
		argument *mlir.Value
		in       *mlir.Block
	}
	computed := map[call]*mlir.Value{}
	for _, n := range p.f.nodes {
		p.p.poller.Poll()
		if isScalar(n) && len(n.op.Operands()) == 1 && slices.Contains(rebuiltCalls, p.codeOf(n.op)) {
			computed[call{p.codeOf(n.op), n.op.Operand(0), n.op.Block()}] = n.op.Result(0)
		}
	}
	for _, op := range p.reverseOps() {
		if seg := p.segmentOf[op]; seg != nil && len(op.Operands()) == 1 {
			if v := computed[call{opcode.Of(op).Code, op.Operand(0), seg.forward}]; v != nil {
				op.Result(0).ReplaceUses(v)
			}
		}
	}
}
