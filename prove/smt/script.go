package smt

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
)

// String returns the sort in SMT-LIB.
func (s Sort) String() string {
	switch {
	case s.Width == 0:
		return "Bool"
	case s.Precision > 0:
		return s.indexed("FloatingPoint")
	}
	return "(_ BitVec " + strconv.Itoa(s.Width) + ")"
}

// A script is the text of a query, in the making.
type script struct {
	declarations bytes.Buffer
	// bindings opens a let for each term. Solvers read those much faster than definitions.
	bindings bytes.Buffer
	depth    int
	// facts defines the bits of floats, and bound has the variables of the quantifier.
	facts, bound []string
	names        map[*Term]string
	functions    map[string]string
	floats       bool
}

// A Question asks for values of the variables that make a formula true.
type Question struct {
	Formula *Term
	// ForAll has variables for all of whose values the formula must be true.
	ForAll []*Term
	// Wanted has the terms whose values to tell. They are no floats, and hold no variable of ForAll.
	Wanted []*Term
}

// Script returns the question in SMT-LIB.
func (q Question) Script() []byte {
	text, _ := q.write()
	return text
}

// write also returns the names by which to ask for the values of the wanted terms.
func (q Question) write() (text []byte, names []string) {
	s := &script{names: map[*Term]string{}, functions: map[string]string{}}
	for _, v := range q.ForAll {
		s.names[v] = "v" + strconv.Itoa(len(s.names))
		s.bound = append(s.bound, fmt.Sprintf("(%s %s)", s.names[v], v.sort))
	}
	for t := range Walk(append([]*Term{q.Formula}, q.Wanted...)...) {
		if s.names[t] == "" {
			s.names[t] = s.define(t)
		}
		s.floats = s.floats || t.sort.Precision > 0
	}
	claims := []string{s.names[q.Formula]}
	for i, t := range q.Wanted {
		name := s.names[t]
		if t.op != Var {
			name = s.declare("w"+strconv.Itoa(i), "", t.sort, "")
			claims = append(claims, fmt.Sprintf("(= %s %s)", name, s.names[t]))
		}
		names = append(names, name)
	}
	all := func(list []string) string { return "(and true " + strings.Join(append(list, "true"), " ") + ")" }
	opening, body := "", all(append(claims, s.facts...))
	if s.bound != nil {
		opening, body = "(forall ("+strings.Join(s.bound, " ")+")\n", "(=> "+all(s.facts)+" "+all(claims)+"))"
	}
	return fmt.Appendf(nil, "(set-option :produce-models true)\n(set-logic %s)\n%s(assert\n%s%s%s%s)\n(check-sat)\n",
		s.logic(), &s.declarations, opening, &s.bindings, body, strings.Repeat(")", s.depth)), names
}

func (s *script) logic() string {
	switch {
	case s.bound != nil || s.floats && len(s.functions) > 0:
		return "ALL"
	case s.floats:
		return "QF_BVFP"
	case len(s.functions) > 0:
		return "QF_UFBV"
	}
	return "QF_BV"
}

// declare keeps the comment, which may be a user's text, on its line.
func (s *script) declare(name, params string, result Sort, comment string) string {
	fmt.Fprintf(&s.declarations, "(declare-fun %s (%s) %s)", name, params, result)
	if comment != "" {
		fmt.Fprintf(&s.declarations, " ; %+.200q", comment)
	}
	s.declarations.WriteByte('\n')
	return name
}

// define returns the text that stands for t.
func (s *script) define(t *Term) string {
	number, head := strconv.Itoa(len(s.names)), string(t.op)
	var args []string
	for _, arg := range t.Args() {
		args = append(args, s.names[arg])
	}
	switch t.op {
	case Const:
		if t.sort.Width == 0 {
			return strconv.FormatBool(t.IsTrue())
		}
		return fmt.Sprintf("(_ bv%s %d)", t.value.AppendDecimal(nil, false), t.sort.Width)
	case Var:
		return s.declare("v"+number, "", t.sort, t.name)
	case Apply:
		head = s.function(t)
	case Extract:
		head = fmt.Sprintf("(_ extract %d %d)", t.index+t.Width()-1, t.index)
	case SExt:
		head = fmt.Sprintf("(_ sign_extend %d)", t.Width()-t.args[0].Width())
	case Unpack:
		head = t.sort.indexed("to_fp")
	case Pack:
		// SMT-LIB has no function from a float to its bits, only the inverse.
		bits := "b" + number
		if s.bound != nil {
			s.bound = append(s.bound, fmt.Sprintf("(%s %s)", bits, t.sort))
		} else {
			s.declare(bits, "", t.sort, "")
		}
		s.facts = append(s.facts, fmt.Sprintf("(= (%s %s) %s)", t.args[0].sort.indexed("to_fp"), bits, args[0]))
		head, args = "ite", []string{"(fp.isNaN " + args[0] + ")", args[1], bits}
	}
	fmt.Fprintf(&s.bindings, "(let ((t%s (%s %s)))\n", number, head, strings.Join(args, " "))
	s.depth++
	return "t" + number
}

func (s *script) function(t *Term) string {
	var sorts []string
	for _, arg := range t.Args() {
		sorts = append(sorts, arg.sort.String())
	}
	params := strings.Join(sorts, " ")
	key := fmt.Sprintf("%q %s %s", t.name, params, t.sort)
	if s.functions[key] == "" {
		s.functions[key] = s.declare("f"+strconv.Itoa(len(s.functions)), params, t.sort, t.name)
	}
	return s.functions[key]
}
