package opcode

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// Expands returns the trait of a composite op: one whose results are what expand makes of its operands x, element by
// element. It returns a term, or one for each result, or nil if the op's types allow none.
func Expands[R *Term | []*Term](expand func(op *mlir.Op, x []*Term) R) mlir.Trait {
	return &expansion{func(op *mlir.Op, x []*Term) []*Term {
		results := any(expand(op, x))
		if one, ok := results.(*Term); ok {
			return mlir.Maybe(one)
		}
		return results.([]*Term)
	}}
}

type expansion struct {
	expand func(op *mlir.Op, x []*Term) []*Term
}

func (e *expansion) Semantics(info *mlir.OpInfo) mlir.Semantics {
	return semantics{expansion: e}.boundTo(info)
}

func (*expansion) String() string { return "expands to simpler operations" }

func (*expansion) Verify(op *mlir.Op) error {
	if len(op.Operands()) == 0 || len(op.Results()) == 0 {
		return errors.New("is defined by an expansion, and so needs an operand and a result")
	}
	return nil
}

// IsComposite reports whether op has the trait that [Expands] returns.
func IsComposite(op *mlir.Op) bool {
	s := semanticsOf(op)
	return s != nil && s.expansion != nil
}

// A Formula computes the results of an op from its operands, in steps.
type Formula struct {
	// Steps has each operation and constant, after its arguments.
	Steps []*Term

	ctx      *mlir.Context
	operands int
	results  []*Term
	mistake  error
}

// A Term is a scalar in a [Formula]: an operand, a constant, or an operation on other terms. Its methods add steps.
type Term struct {
	Type      mlir.Type
	Constant  mlir.Attribute
	Operation Operation
	Args      []*Term

	formula  *Formula
	position int
}

// Expand returns the formula of a composite op, in which the given type stands for index. The rounding divisions,
// minima and maxima have one too, in simpler codes.
func Expand(op *mlir.Op, index mlir.Type) (*Formula, error) {
	f := &Formula{ctx: op.Context(), operands: len(op.Operands())}
	scalar := func(v *mlir.Value) mlir.Type {
		if whole := op.Result(0).Type(); f.ctx.WithElem(whole, mlir.I1) != f.ctx.WithElem(v.Type(), mlir.I1) {
			f.mistake = errors.New("its operands and results differ in shape")
		}
		if isIndex(v) {
			return index
		}
		return mlir.ElemType(v.Type())
	}
	x := make([]*Term, f.operands)
	for i, v := range op.Operands() {
		x[i] = &Term{Type: scalar(v), formula: f, position: i}
	}
	if IsComposite(op) {
		f.results = semanticsOf(op).expansion.expand(op, x)
	} else if o := Declared(op); o.Code.Accepts(op.Result(0).Type(), mlir.TypesOf(op.Operands())...) {
		f.results = mlir.Maybe(simpler(o, x))
	}
	switch {
	case len(f.results) == 0:
		return nil, errors.New("it has no expansion for its types")
	case !slices.EqualFunc(f.results, op.Results(), func(t *Term, v *mlir.Value) bool { return t != nil && t.Type == scalar(v) }):
		return nil, errors.New("its expansion does not give the types of its results")
	case f.mistake != nil:
		return nil, f.mistake
	}
	return f, nil
}

// Run takes the steps of a formula in order, and returns its results. Step returns what stands for a term, given what stands
// for its arguments: a number, a value of the IR or a cost, for example.
func Run[V any](f *Formula, operands []V, step func(t *Term, args []V) V) []V {
	values := append(make([]V, 0, f.operands+len(f.Steps)), operands...)
	gather := func(terms []*Term) []V {
		list := make([]V, len(terms))
		for i, t := range terms {
			list[i] = values[t.position]
		}
		return list
	}
	for _, t := range f.Steps {
		values = append(values, step(t, gather(t.Args)))
	}
	return gather(f.results)
}

func (f *Formula) add(t *Term) *Term {
	t.formula, t.position = f, f.operands+len(f.Steps)
	f.Steps = append(f.Steps, t)
	return t
}

// ArgTypes returns the types of the term's arguments.
func (x *Term) ArgTypes() []mlir.Type {
	types := make([]mlir.Type, len(x.Args))
	for i, arg := range x.Args {
		types[i] = arg.Type
	}
	return types
}

// Compute returns any operation on x and the other operands, with a result of type t.
func (x *Term) Compute(o Operation, t mlir.Type, others ...*Term) *Term {
	term := &Term{Type: t, Operation: o, Args: append([]*Term{x}, others...)}
	switch types := term.ArgTypes(); {
	case !o.Code.Accepts(t, types...) || o.Code == ExtractLane || o.Code == InsertLane || o.Code == Shuffle:
		x.formula.mistake = fmt.Errorf("its expansion applies '%s' to %v for a result of type %s", o.Code, types, t)
	case o.Code == SCeilDiv || o.Code == UCeilDiv || o.Code == SFloorDiv:
		return simpler(o, term.Args)
	case t == x.Type && (o.Code == SExt || o.Code == ZExt || o.Code == Trunc):
		return x
	}
	return x.formula.add(term)
}

// Apply returns an operation without flags whose result has the type of x, such as x.Apply(opcode.Mul, y).
func (x *Term) Apply(code Code, others ...*Term) *Term {
	return x.Compute(Operation{Code: code}, x.Type, others...)
}

// Convert returns x as type t, by a cast such as [SExt].
func (x *Term) Convert(cast Code, t mlir.Type) *Term { return x.Compute(Operation{Code: cast}, t) }

// Compare returns whether the predicate holds between x and y.
func (x *Term) Compare(p Predicate, y *Term) *Term {
	if mlir.FloatFormat(x.Type) != nil {
		return x.Compute(Operation{Code: FCmp, Predicate: p}, mlir.I1, y)
	}
	return x.Compute(Operation{Code: ICmp, Predicate: p}, mlir.I1, y)
}

// Select returns then where x is true, and elsewhere otherwise.
func (x *Term) Select(then, otherwise *Term) *Term {
	return x.Compute(Operation{Code: Select}, then.Type, then, otherwise)
}

// Int returns a constant of the type of x, which is an integer.
func (x *Term) Int(n int64) *Term {
	if !isOfClass(x.Type, 'i') {
		x.formula.mistake = fmt.Errorf("its expansion asks for an integer of type %s", x.Type)
		return x
	}
	return x.formula.add(&Term{Type: x.Type, Constant: x.formula.ctx.IntAttr(x.Type, n)})
}

// Float returns a constant of the type of x, which is a float.
func (x *Term) Float(c float64) *Term {
	t, ok := x.Type.(*mlir.FloatType)
	if !ok {
		x.formula.mistake = fmt.Errorf("its expansion asks for a float of type %s", x.Type)
		return x
	}
	return x.formula.add(&Term{Type: t, Constant: x.formula.ctx.FloatAttr(t, c)})
}
