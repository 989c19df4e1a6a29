package pdl

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/analysis/graph"
	"github.com/gomlir/gomlir/mlir"
)

func isInRewrite(op *mlir.Op) bool { return op.Parent() != nil && op.Parent().Def() == RewriteDef }

func picksResults(op *mlir.Op) bool { return op.Def() == ResultDef || op.Def() == ResultsDef }

func isUsed(op *mlir.Op) bool {
	for user := range op.Result(0).Users() {
		if !picksResults(user) || isUsed(user) {
			return true
		}
	}
	return false
}

func verifyUsed(op *mlir.Op) error {
	if op.Parent() != nil && op.Parent().Def() == PatternDef && !isUsed(op) {
		return errors.New("is in what a pattern matches, but nothing there can bind it")
	}
	return nil
}

// Verify checks that the value is used.
func (op *OperandOp) Verify() error { return verifyUsed(op.Op()) }

// Verify checks that the values are used.
func (op *OperandsOp) Verify() error { return verifyUsed(op.Op()) }

// Verify checks that the type is given or used.
func (op *TypeOp) Verify() error {
	if op.ConstantType() != nil {
		return nil
	}
	return verifyUsed(op.Op())
}

// Verify checks that the types are given or used.
func (op *TypesOp) Verify() error {
	if op.ConstantTypes() != nil {
		return nil
	}
	return verifyUsed(op.Op())
}

// Verify checks that the attribute is given, or else can be matched.
func (op *AttributeOp) Verify() error {
	switch {
	case op.Value() != nil && op.ValueType() != nil:
		return errors.New("may have a value or a type, but not both")
	case op.Value() != nil:
		return nil
	case isInRewrite(op.Op()):
		return errors.New("needs a value in a rewrite")
	}
	return verifyUsed(op.Op())
}

// Verify checks the attributes, and that an op in a rewrite can be built.
func (op *OperationOp) Verify() error {
	name, named := op.OpName()
	if names, values := len(op.AttributeNames()), len(op.AttributeValues()); names != values {
		return fmt.Errorf("has %d names of attributes, but %d values", names, values)
	}
	switch {
	case !isInRewrite(op.Op()):
		return verifyUsed(op.Op())
	case !named:
		return errors.New("needs the name of an op in a rewrite")
	}
	def := op.Op().Context().OpNamed(name).Def()
	if def == nil || op.Replaced() != nil || len(def.Results) > 0 && infersAll(def) {
		return nil
	}
	if len(op.TypeValues()) == 0 && slices.ContainsFunc(def.Results, func(f mlir.Field) bool { return !f.Variable() }) {
		return fmt.Errorf("needs result types, since '%s' cannot infer them", name)
	}
	if i := slices.IndexFunc(op.TypeValues(), isUnknownType); i >= 0 {
		return fmt.Errorf("needs result type #%d to be given or matched, since '%s' cannot infer it", i, name)
	}
	return nil
}

// AttributeNames returns the name of each of the attributes.
func (op *OperationOp) AttributeNames() []string {
	return mlir.ListValue(op.AttributeValueNames(), mlir.StringValue)
}

// Replaced returns the handle of an earlier op that this one takes the place of, and so has the result types of, or nil.
func (op *OperationOp) Replaced() *mlir.Value {
	for user := range op.Handle().Users() {
		if replace, ok := mlir.As[*ReplaceOp](user); ok && replace.ReplOperation() == op.Handle() {
			if old := replace.OpValue().Op(); old != nil && (old.Block() != op.Op().Block() || old.IsBefore(op.Op())) {
				return replace.OpValue()
			}
		}
	}
	return nil
}

func infersAll(def *mlir.OpDef) bool {
	for i := range def.Results {
		if !def.Infers(i) {
			return false
		}
	}
	return true
}

func isUnknownType(v *mlir.Value) bool {
	op := v.Op()
	if op == nil || op.Def() != TypeDef && op.Def() != TypesDef || op.PropAt(0) != nil {
		return false
	}
	for user := range v.Users() {
		if !isInRewrite(user) && user.Def() != RewriteDef {
			return false
		}
	}
	return true
}

// Verify checks the type of all results.
func (op *ResultsOp) Verify() error {
	if _, one := op.Index(); !one && !valueRange.Accepts(op.Val().Type()) {
		return fmt.Errorf("gives !pdl.range<value> when it has no index, not %s", op.Val().Type())
	}
	return nil
}

// Verify checks that the parts are of the range's kind.
func (op *RangeOp) Verify() error {
	want := elementOf(op.Result().Type())
	for _, v := range op.Arguments() {
		if elementOf(v.Type()) != want {
			return fmt.Errorf("cannot have %s in a range of %s", v.Type(), want)
		}
	}
	return nil
}

// Verify checks that there is only one replacement.
func (op *ReplaceOp) Verify() error {
	if op.ReplOperation() != nil && len(op.ReplValues()) > 0 {
		return errors.New("may have an op or values to replace with, but not both")
	}
	return nil
}

// Verify checks that the constraint is about something, and gives no op.
func (op *ApplyNativeConstraintOp) Verify() error {
	switch {
	case len(op.Args()) == 0:
		return errors.New("needs an argument")
	case slices.ContainsFunc(mlir.TypesOf(op.Results()), OperationTypeDef.Accepts):
		return errors.New("cannot give an op")
	}
	return nil
}

// Verify checks that the rewrite takes or gives something.
func (op *ApplyNativeRewriteOp) Verify() error {
	if len(op.Args())+len(op.Results()) == 0 {
		return errors.New("needs an argument or a result")
	}
	return nil
}

// VerifyRegions checks that the rewrite is either native or has a body.
func (op *RewriteOp) VerifyRegions() error {
	switch _, native := op.Name(); {
	case native && !op.BodyRegion().Empty():
		return errors.New("may name a native rewrite or have a body, but not both")
	case !native && op.BodyRegion().Empty():
		return errors.New("needs the name of a native rewrite, or a body")
	case !native && len(op.ExternalArgs()) > 0:
		return errors.New("has arguments, but no native rewrite to give them to")
	}
	return nil
}

// Rewrite returns the op that ends a valid pattern.
func (op *PatternOp) Rewrite() *RewriteOp {
	rewrite, _ := mlir.As[*RewriteOp](op.BodyRegion().Entry().Last())
	return rewrite
}

// VerifyRegions checks that the pattern has only ops of PDL, ends with a rewrite, and matches ops that are connected.
func (op *PatternOp) VerifyRegions() error {
	body := op.BodyRegion().Entry()
	if body.Empty() || body.Last().Def() != RewriteDef {
		return errors.New("must end with 'pdl.rewrite'")
	}
	for inner := range body.Walk() {
		if inner.Info().Dialect() != op.Op().Info().Dialect() {
			return op.Op().Errorf("may hold only ops of PDL").Notef(inner.Loc(), "this is '%s'", inner.Name())
		}
	}
	search := graph.Search[*mlir.Op]{Successors: neighbours}
	matchesOp, started := false, false
	for inner := range body.Ops() {
		matchesOp = matchesOp || inner.Def() == OperationDef
		switch {
		case !isPartOfShape(inner) || !isUsedByRewrite(inner):
		case !started:
			started = true
			search.Visit(inner)
		case !search.Visited(inner):
			return op.Op().Errorf("must match ops that are connected").Notef(inner.Loc(), "this stands apart")
		}
	}
	if !matchesOp {
		return errors.New("must match at least one op")
	}
	return nil
}

func isPartOfShape(op *mlir.Op) bool {
	return op != nil && !isInRewrite(op) && (picksResults(op) || op.Def() == OperationDef || op.Def() == OperandDef || op.Def() == OperandsDef)
}

func isUsedByRewrite(op *mlir.Op) bool {
	for user := range op.Result(0).Users() {
		if user.Def() == RewriteDef || isInRewrite(user) {
			return true
		}
	}
	return false
}

// neighbours returns the ops that stand for the operands and the users of what op stands for.
func neighbours(op *mlir.Op) (list []*mlir.Op) {
	for _, v := range op.Operands() {
		list = append(list, v.Op())
	}
	list = slices.AppendSeq(list, op.Result(0).Users())
	return slices.DeleteFunc(list, func(op *mlir.Op) bool { return !isPartOfShape(op) })
}
