package discover

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// A speller writes terms. It names variables in the order in which they come. A rule is proved only for the types of its
// terms, so the text must settle each: it states a type unless the ops imply it.
type speller struct {
	strings.Builder
	named []uint32
}

const variableNames = "xyzwuv"

func (t *term) String() string {
	var s speller
	s.term(t, new(false))
	return s.String()
}

func ruleText(from, to *term, bothWays bool) string {
	var s speller
	s.term(from, new(false))
	if bothWays {
		s.WriteString(" <=> ")
	} else {
		s.WriteString(" => ")
	}
	s.term(to, new(true))
	return s.String()
}

// term is given whether the type is settled yet, which it shares with all terms that must have the same.
func (s *speller) term(t *term, settled *bool) {
	stateType := false
	switch {
	case t.operator != nil:
		s.op(t, settled)
		stateType = t.operator.isCast()
	case t.isConstant() && t.typ == mlir.I1:
		fmt.Fprint(s, t.constant == 1)
	case t.isConstant():
		fmt.Fprint(s, t.number().Int64())
	default:
		if !slices.Contains(s.named, t.variables) {
			s.named, stateType = append(s.named, t.variables), !*settled
		}
		s.WriteByte(variableNames[slices.Index(s.named, t.variables)])
		*settled = true
	}
	if stateType && t.operator != nil {
		s.WriteString(" ")
	}
	if stateType {
		s.WriteString(": " + t.typ.String())
		*settled = true
	}
}

func (s *speller) op(t *term, settled *bool) {
	o, args := t.operator, t.args
	s.WriteString(o.info.Name() + o.props + "(")
	if o.code == opcode.Select {
		// The choice is between scalars, so the condition is an i1.
		s.term(args[0], new(true))
		s.WriteString(", ")
		args = args[1:]
	}
	hasOwnType := o.isCast() || o.code == opcode.ICmp
	if hasOwnType {
		settled = new(false)
	}
	for i, arg := range args {
		if i > 0 {
			s.WriteString(", ")
		}
		s.term(arg, settled)
		// No variable can give its type to constants that stand alone.
		isAlone := !slices.ContainsFunc(args, func(t *term) bool { return !t.isConstant() })
		if i == 0 && isAlone && arg.typ != mlir.I1 {
			s.WriteString(" : " + arg.typ.String())
			*settled = true
		}
	}
	s.WriteString(")")
}
