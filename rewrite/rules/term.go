package rules

import "github.com/gomlir/gomlir/mlir"

// A Form says what a [Term] is.
type Form uint8

// The forms of terms.
const (
	// Op is an op with operands, such as arith.addi(x, 1).
	Op Form = iota
	// Variable is a name for a value or a type, or "_".
	Variable
	// Constant is a name for a constant or for the value of a property, such as #c.
	Constant
	// Rest is a name for the remaining operands of an op, such as rest....
	Rest
	// Literal is a number, truth, type or attribute. An expression of literals alone is one too.
	Literal
	// Call is an operator or a function with arguments, such as a + 1 or log2(c).
	Call
)

// A Term is a part of what a rule matches, tests or builds. It is checked against the definitions of
// its ops, and must not be changed.
type Term struct {
	Form Form
	// Name is that of a variable, or of the function or operator of a [Call].
	Name string
	// Args are the operands of an [Op], or the arguments of a [Call].
	Args []*Term
	// Type is what stands after a colon, or nil.
	Type *Term
	// Alias is the name that stands before an @. Where it is used, it is a [Variable].
	Alias string

	// Op, Props and Result belong to an [Op]. Result is the one that the term stands for, or [AllResults].
	Op     *mlir.OpInfo
	Props  []Property
	Result int
	// Commutes says that the two operands of an op in a pattern match in either order.
	Commutes bool

	text string
	kind kind
	// variable, fixed and function are set for names, literals and calls.
	variable *variable
	fixed    *datum
	function *function
	// attrs constrains a term that is the value of a property.
	attrs mlir.AttrConstraint
	// typeRules is set for a registered op in a replacement.
	typeRules *mlir.TypeRules
}

// AllResults is the [Term.Result] of the op that a rule replaces, and of an op that takes its place.
const AllResults = -1

// A Property is what a rule says of one property or attribute of an op.
type Property struct {
	Name  string
	Value *Term
}

// String returns the term's text, clipped if it is long.
func (t *Term) String() string { return t.text }

// denotes reports whether a [Literal] in a pattern matches a constant.
func (t *Term) denotes(constant mlir.Attribute) bool { return t.fixed.denotes(constant) }

// A Binding is what a name stands for in one match. A value has a Value, a type or a property an Attr, and a constant both.
type Binding struct {
	Value *mlir.Value
	Attr  mlir.Attribute
}

// Eval computes a term of the rule that builds no op: a condition, which gives [mlir.True] or [mlir.False], a type, an
// attribute, or a number, which becomes a constant of the given type. It returns nil if the term has no value.
func (r *Rule) Eval(t *Term, names map[string]Binding, typ mlir.Type) mlir.Attribute {
	s := &state{Rule: r, regs: make([]datum, r.registers)}
	for name, v := range r.variables {
		s.regs[v.register] = datum{value: names[name].Value, attr: names[name].Attr}
	}
	switch d, ok := s.eval(t); {
	case !ok:
		return nil
	case typ == nil:
		return d.attr
	default:
		return d.toConstant(r.ctx, typ)
	}
}

// contains reports whether t or a term inside it passes a test.
func (t *Term) contains(test func(*Term) bool) bool {
	if t == nil {
		return false
	}
	for _, arg := range t.Args {
		if arg.contains(test) {
			return true
		}
	}
	for _, p := range t.Props {
		if p.Value.contains(test) {
			return true
		}
	}
	return test(t) || t.Type.contains(test)
}

// property returns what an op's term says of a property, or nil.
func (t *Term) property(name string) *Term {
	for _, p := range t.Props {
		if p.Name == name {
			return p.Value
		}
	}
	return nil
}

// isMatchedValue reports whether t, in a replacement, is a value that exists already.
func (t *Term) isMatchedValue() bool {
	return t.Form == Variable || t.kind == constantKind && t.Type == nil
}

// isNaN reports whether t is the literal that matches any NaN.
func (t *Term) isNaN() bool { return t.fixed != nil && t.fixed.float != nil && t.fixed.float.IsNaN() }

// fixedType returns the type that t states outright, or nil.
func (t *Term) fixedType() mlir.Type {
	if t.Type == nil || t.Type.fixed == nil {
		return nil
	}
	return t.Type.fixed.attr.(mlir.Type)
}
