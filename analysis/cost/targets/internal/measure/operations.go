package main

import (
	"fmt"
	"math/bits"
	"strings"
)

// A family is some operations that are measured alike.
type family struct {
	// names has each operation's opcode, and after a colon LLVM's name if that is not the same in lower case.
	names string
	// In instruction, OP stands for that name, TYPE for the operands' type, MASK for the condition's and SEVEN for a constant.
	instruction string
	// The operations have instructions for these elements, in these registers.
	elements  []element
	registers []int
}

// The columns of a row.
const (
	scalar = iota
	xmm
	ymm
)

const (
	operator = "OP TYPE %a, %b"
	bySeven  = "OP TYPE %a, SEVEN"
	unary    = "call TYPE @llvm.OP(TYPE %a)"
	binary   = "call TYPE @llvm.OP(TYPE %a, TYPE %b)"
	flagged  = "call TYPE @llvm.OP(TYPE %a, i1 false)"
	choice   = "select MASK %if, TYPE %a, TYPE %b"
)

var all = []int{scalar, xmm, ymm}

var families = []family{
	{"Add And Mul Shl LShr AShr", operator, ints, all},
	{"Shl LShr AShr", bySeven, ints, all},
	{"SDiv UDiv SRem URem", bySeven, ints[:3], []int{xmm, ymm}},
	{"ICmp", "icmp eq TYPE %a, %b", ints, all},
	{"Select", choice, ints, all},
	{"Abs", flagged, ints, all},
	{"SMin UMin SAddSat:sadd.sat UAddSat:uadd.sat SSubSat:ssub.sat USubSat:usub.sat", binary, ints, all},
	{"CtPop", unary, ints, all},
	{"Ctlz Cttz", flagged, ints, all},
	{"BitReverse", unary, ints, all},
	{"BSwap", unary, ints[1:], all},
	{"FShl", "call TYPE @llvm.fshl(TYPE %a, TYPE %b, TYPE %c)", ints, []int{scalar}},
	{"FAdd FMul FDiv", operator, floats, all},
	{"FNeg", "fneg TYPE %a", floats, all},
	{"FCmp", "fcmp olt TYPE %a, %b", floats, all},
	{"floatSelect", choice, floats, all},
	{"FAbs", unary, floats, all},
	{"CopySign", binary, floats, all},
	{"Sqrt Floor Round", unary, floats[1:], all},
	{"MinNum Minimum", binary, floats[1:], all},
}

// operationRows returns the entries of the table for a kind of cost.
func operationRows(kind string) string {
	var forms []string
	var rows []*[4][3]int
	var probes []probe
	for _, f := range families {
		for name := range strings.FieldsSeq(f.names) {
			code, op, renamed := strings.Cut(name, ":")
			if !renamed {
				op = strings.ToLower(code)
			}
			if code != "floatSelect" {
				code = "opcode." + code
			}
			row := new([4][3]int)
			forms, rows = append(forms, fmt.Sprintf("{%s, %t}", code, f.instruction == bySeven)), append(rows, row)
			probes = append(probes, f.probes(op, row)...)
		}
	}
	measure(kind, probes)
	var text strings.Builder
	for i, row := range rows {
		fmt.Fprintf(&text, "%s: %s,\n", forms[i], literal(*row))
	}
	return text.String()
}

func (f family) probes(op string, row *[4][3]int) (probes []probe) {
	for _, e := range f.elements {
		for _, register := range f.registers {
			lanes, seven := 1, "7"
			if register != scalar {
				lanes, seven = register*128/e.bits, "splat ("+e.name+" 7)"
			}
			fill := strings.NewReplacer("OP", op, "TYPE", e.times(lanes), "MASK", truth.times(lanes), "SEVEN", seven)
			probes = append(probes, probe{e, lanes, fill.Replace(f.instruction), &row[bits.Len(uint(e.bits/16))][register]})
		}
	}
	return probes
}
