// Package patterns turns the patterns of the pdl dialect into those of package rewrite.
//
// With [Plugin] in a context, package rules reads a module of pdl.pattern ops as a file of rules. [NativeConstraint] and
// [NativeRewrite] give the functions that such patterns call by name.
package patterns

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/dialects/pdl"
	"github.com/gomlir/gomlir/internal/suggest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/rules"
)

// Plugin makes pdl.pattern a [rules.Source].
var Plugin mlir.Plugin = &mlir.Extension{Dialect: pdl.Dialect, Attach: func(r *mlir.Registry) {
	mlir.Implement(r, pdl.PatternDef, func(op *mlir.Op) rules.Source { return source{(*pdl.PatternOp)(op)} })
}}

type source struct{ op *pdl.PatternOp }

func (s source) Pattern(name string) (*rewrite.Pattern, error) { return New(name, s.op) }

// An Entity is what a value of PDL stands for. The field for its type is set, and a single value or type is a list of one.
type Entity struct {
	Op     *mlir.Op
	Attr   mlir.Attribute
	Values []*mlir.Value
	Types  []mlir.Type
}

func (e Entity) equals(f Entity) bool {
	return e.Op == f.Op && e.Attr == f.Attr && slices.Equal(e.Values, f.Values) && slices.Equal(e.Types, f.Types)
}

// fits reports whether e can be what a value of type t stands for.
func (e Entity) fits(t mlir.Type) bool {
	switch t.(type) {
	case *pdl.OperationType:
		return e.Op != nil
	case *pdl.AttributeType:
		return e.Attr != nil
	case *pdl.ValueType:
		return len(e.Values) == 1 && e.Values[0] != nil
	case *pdl.TypeType:
		return len(e.Types) == 1 && e.Types[0] != nil
	}
	return true
}

type (
	constraintFunc = func(args []Entity) (results []Entity, holds bool)
	rewriteFunc    = func(r *rewrite.Rewriter, args []Entity) (results []Entity)
)

type native[F constraintFunc | rewriteFunc] struct {
	name string
	call F
}

// NativeConstraint returns a plugin with the function that pdl.apply_native_constraint calls by a name. It must not change the IR.
func NativeConstraint(name string, f func(args []Entity) (results []Entity, holds bool)) mlir.Plugin {
	return nativePlugin(native[constraintFunc]{name, f})
}

// NativeRewrite returns a plugin with the function that pdl.apply_native_rewrite and pdl.rewrite call by a name. The latter gives it
// the root first. It must make its edits through the rewriter, which stands before the root.
func NativeRewrite(name string, f func(r *rewrite.Rewriter, args []Entity) (results []Entity)) mlir.Plugin {
	return nativePlugin(native[rewriteFunc]{name, f})
}

func nativePlugin[F constraintFunc | rewriteFunc](n native[F]) mlir.Plugin {
	return &mlir.Extension{Dialect: pdl.Dialect, Attach: func(r *mlir.Registry) { mlir.Attach(r, pdl.Dialect, n) }}
}

func findNative[F constraintFunc | rewriteFunc](op *mlir.Op, kind string) (F, error) {
	name := mlir.StringValue(op.Prop("name"))
	var names []string
	for n := range mlir.AllAttached[native[F]](op.Info().Dialect()) {
		if n.name == name {
			return n.call, nil
		}
		names = append(names, n.name)
	}
	hint := suggest.Hint(name, slices.Values(names))
	if hint == "" {
		hint = "; a tool of your own can give it as a Go function"
	}
	return nil, mlir.Errorf(op.Loc(), "there is no native %s named '%s'%s", kind, name, hint)
}

// A program is a pattern made ready to run.
type program struct {
	op   *pdl.PatternOp
	root *pdl.OperationOp
	// others has the ops to match that the root's operands do not lead to, each found among the users of something earlier.
	others []upward
	// matcher has the ops of the pattern before its rewrite.
	matcher     []*mlir.Op
	constraints map[*mlir.Op]constraintFunc
	rewrites    map[*mlir.Op]rewriteFunc
}

type upward struct {
	op      *pdl.OperationOp
	operand *mlir.Value
}

// New returns the pattern for a valid op, which must not change afterwards. Beside what the op says, it erases the ops without effects
// that only the replaced ones needed. The error says what the pattern calls that is not there, or what it uses without matching it.
func New(name string, op *pdl.PatternOp) (*rewrite.Pattern, error) {
	p, err := newProgram(op)
	if err != nil {
		return nil, err
	}
	pattern := rewrite.On(name, p.apply).WithBenefit(int(op.Benefit()))
	if root, ok := p.root.OpName(); ok {
		pattern = pattern.ForName(root)
	}
	return pattern, nil
}

func newProgram(op *pdl.PatternOp) (p *program, err error) {
	p = &program{op: op, constraints: map[*mlir.Op]constraintFunc{}, rewrites: map[*mlir.Op]rewriteFunc{}}
	for inner := range op.BodyRegion().Walk() {
		switch def := inner.Def(); {
		case def == pdl.ApplyNativeConstraintDef:
			p.constraints[inner], err = findNative[constraintFunc](inner, "constraint")
		case def == pdl.ApplyNativeRewriteDef, def == pdl.RewriteDef && inner.Prop("name") != nil:
			p.rewrites[inner], err = findNative[rewriteFunc](inner, "rewrite")
		case def == pdl.PatternDef:
			err = mlir.Errorf(inner.Loc(), "a pattern cannot stand in another")
		case def == pdl.OperationDef && inner.Parent() == op.Op():
			p.root = (*pdl.OperationOp)(inner)
		}
		if err != nil {
			return nil, err
		}
		if inner.Parent() == op.Op() && inner.Def() != pdl.RewriteDef {
			p.matcher = append(p.matcher, inner)
		}
	}
	if len(op.BodyRegion().Args()) > 0 {
		return nil, mlir.Errorf(op.Op().Loc(), "a pattern cannot have arguments")
	}
	if root := op.Rewrite().Root(); root != nil {
		p.root = (*pdl.OperationOp)(root.Op())
	}
	return p, cmp.Or(checkRanges(op), p.findOthers())
}

// maxJoined bounds the values and ranges that a pdl.range stands for. Each can hold the one before it twice.
const maxJoined = 1 << 12

func checkRanges(pattern *pdl.PatternOp) error {
	joined := map[*mlir.Op]int{}
	for each := range mlir.All[*pdl.RangeOp](pattern) {
		op := each.Op()
		for _, v := range op.Operands() {
			joined[op] += 1 + joined[v.Op()]
			if joined[op] > maxJoined {
				return op.Errorf("exceeds the limit of %d parts in a range", maxJoined)
			}
		}
	}
	return nil
}

func (p *program) findOthers() error {
	reached := map[*mlir.Op]bool{}
	var reach func(op *mlir.Op)
	reach = func(op *mlir.Op) {
		if reached[op] || op.Def() == pdl.ApplyNativeConstraintDef {
			return
		}
		reached[op] = true
		for _, v := range op.Operands() {
			reach(v.Op())
		}
	}
	isKnown := func(v *mlir.Value) bool {
		return reached[v.Op()] || picksResults(v.Op()) && reached[v.Op().Operand(0).Op()]
	}
	reach(p.root.Op())
	for progress := true; progress; {
		progress = false
		for _, op := range p.matcher {
			operation, ok := mlir.As[*pdl.OperationOp](op)
			if !ok || reached[op] {
				continue
			}
			if i := slices.IndexFunc(operation.OperandValues(), isKnown); i >= 0 {
				p.others, progress = append(p.others, upward{operation, operation.OperandValues()[i]}), true
				reach(op)
			}
		}
	}
	for _, op := range p.matcher {
		if !reached[op] && !picksResults(op) && op.Def() != pdl.ApplyNativeConstraintDef && given(op) == nil {
			return mlir.Errorf(op.Loc(), "nothing leads to this from the root of the pattern, so it cannot be matched")
		}
	}
	return nil
}

func picksResults(op *mlir.Op) bool { return op.Def() == pdl.ResultDef || op.Def() == pdl.ResultsDef }

// given returns what a pdl.attribute, pdl.type or pdl.types states outright, or nil.
func given(op *mlir.Op) *Entity {
	switch def := op.Def(); {
	case def != pdl.AttributeDef && def != pdl.TypeDef && def != pdl.TypesDef, op.PropAt(0) == nil:
		return nil
	case def == pdl.AttributeDef:
		return &Entity{Attr: op.PropAt(0)}
	case def == pdl.TypeDef:
		return &Entity{Types: []mlir.Type{(*pdl.TypeOp)(op).ConstantType()}}
	}
	return &Entity{Types: mlir.TypesValue(op.PropAt(0))}
}
