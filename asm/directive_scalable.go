package asm

import "github.com/gomlir/gomlir/mlir"

// ScalableList is a directive for lists such as [%n, [4]], in which a size that counts in vector lengths has brackets of its own.
// It takes the operands, an array of i64 with [mlir.Dynamic] for each of those, and an array of i1 that marks the scalable sizes.
func ScalableList() Directive { return Directive{Parse: parseScalableList, Print: printScalableList} }

func parseScalableList(p *Parser, params []Param) {
	var ints, flags []int64
	p.List("[", "]", func() {
		n, scalable := mlir.Dynamic, p.Accept("[")
		if p.AtOperand() {
			params[0].Operands = append(params[0].Operands, p.Operand())
		} else {
			n = p.Int()
		}
		ints, flags = append(ints, n), append(flags, 0)
		if scalable {
			p.Expect("]")
			flags[len(flags)-1] = 1
		}
	})
	params[1].Attr, params[2].Attr = p.Context().IntsAttr(mlir.I64, ints...), p.Context().IntsAttr(mlir.I1, flags...)
}

func printScalableList(p *Printer, params []Param) {
	values, flags := params[0].Values, mlir.IntsValue(params[2].Attr)
	p.Text("[")
	for i, n := range mlir.IntsValue(params[1].Attr) {
		p.Comma(i)
		open, closing := "", ""
		if i < len(flags) && flags[i] != 0 {
			open, closing = "[", "]"
		}
		p.MixedList(open, closing, values, []int64{n})
		if n == mlir.Dynamic && len(values) > 0 {
			values = values[1:]
		}
	}
	p.Text("]")
}
