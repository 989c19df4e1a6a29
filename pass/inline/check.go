package inline

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/dataflow"
	"github.com/gomlir/gomlir/mlir"
)

// check returns the reason for which inlining would be wrong or impossible, or nil.
func (s *Site) check() error {
	for _, check := range [...]func(*Site) error{checkPlace, checkTypes, checkOps, checkRules} {
		if err := check(s); err != nil {
			return err
		}
	}
	return nil
}

var errNoBody = errors.New("the callee has no body")

func checkPlace(s *Site) error {
	call, body := s.Call.Op(), s.Callee.Op().Region(0)
	switch {
	case body.Empty():
		return errNoBody
	case call.Has(mlir.Terminator):
		return errors.New("the call ends its block")
	case call.Parent() == nil:
		return errors.New("the call is in no op")
	case s.Callee.Op().Contains(call):
		return errRecursive
	}
	for _, op := range [...]*mlir.Op{call, call.Parent(), s.Callee.Op()} {
		if rulesOf(op) == nil {
			return lacksRules(op)
		}
	}
	callee := s.Callee.Op()
	linking := Fact(s, cmp.Or(callee.Parent(), callee), func(*mlir.Op) *dataflow.Linking { return new(dataflow.Linking) })
	if linking.Interposable(callee) {
		return errors.New("the linker may replace the callee")
	}
	switch {
	case isStraight(body.Entry(), body.HasOneBlock()):
	case rulesOf(s.Callee).Branch == nil:
		return errors.New("the callee needs branches, and the inline.Rules of its dialect have no Branch")
	case !takesBlocks(call.ParentRegion()):
		return fmt.Errorf("the callee needs branches, and '%s' cannot have more blocks", call.Parent().Name())
	}
	return nil
}

func lacksRules(op *mlir.Op) error {
	return fmt.Errorf("the dialect of '%s' has no inline.Rules", op.Name())
}

// isStraight reports whether a body that starts with entry needs no block of its own.
func isStraight(entry *mlir.Block, alone bool) bool { return alone && isReturn(entry.Last()) }

func isReturn(op *mlir.Op) bool { return op != nil && op.Has(mlir.ReturnLike) }

func takesBlocks(region *mlir.Region) bool {
	op := region.Parent()
	fields := op.Def().Regions
	limit := fields[min(region.Index(), len(fields)-1)].Blocks
	_, implicit := mlir.TraitOf[mlir.ImplicitTerminator](op)
	return limit != mlir.OneBlock && limit != mlir.AtMostOneBlock && !implicit && !op.Has(mlir.NoTerminator) && !op.Has(mlir.GraphRegions)
}

func checkTypes(s *Site) error {
	args, params, results := s.Call.CallArgs(), s.Callee.Op().Region(0).Args(), s.Call.Op().Results()
	if len(args) != len(params) {
		return fmt.Errorf("the call has %d arguments, but the callee takes %d", len(args), len(params))
	}
	for i, arg := range args {
		if from, to := arg.Type(), params[i].Type(); !s.canCast(from, to) {
			return fmt.Errorf("argument %d is %s, and the call's dialect has no Cast to %s", i, mlir.Brief(from), mlir.Brief(to))
		}
	}
	for _, types := range Fact(s, s.Callee, summarize).returned {
		if len(types) != len(results) {
			return fmt.Errorf("the call has %d results, but the callee returns %d", len(results), len(types))
		}
		for i, from := range types {
			if to := results[i].Type(); !s.canCast(from, to) {
				return fmt.Errorf("result %d is %s, and the call's dialect has no Cast to %s", i, mlir.Brief(from), mlir.Brief(to))
			}
		}
	}
	return nil
}

func (s *Site) canCast(from, to mlir.Type) bool {
	cast := rulesOf(s.Call).Cast
	if from == to || cast == nil {
		return from == to
	}
	ctx := s.Call.Op().Context()
	trial := ctx.NewBlock(from)
	return cast(mlir.NewBuilder(ctx).At(mlir.AtEnd(trial)), trial.Arg(0), to) != nil
}

func checkOps(s *Site) error {
	body := Fact(s, s.Callee, summarize)
	if body.foreign != nil {
		return lacksRules(body.foreign)
	}
	if body.refers && mlir.NearestSymbolTable(s.Call) != mlir.NearestSymbolTable(s.Callee) {
		return errors.New("the callee refers to symbols, which would mean something else in the caller's table")
	}
	for _, op := range body.restricted {
		if !rulesOf(op).Op(op, s.Call) {
			return fmt.Errorf("'%s' may not stand in '%s'", op.Name(), s.Call.Op().Parent().Name())
		}
	}
	return nil
}

func checkRules(s *Site) error {
	s.involved = include(slices.Clone(Fact(s, s.Callee, summarize).rules), rulesOf(s.Call))
	if s.Caller != nil {
		s.involved = include(s.involved, rulesOf(s.Caller))
	}
	for _, rules := range s.involved {
		if rules.Check == nil {
			continue
		}
		if err := rules.Check(s); err != nil {
			return err
		}
	}
	if allows := rulesOf(s.Call).Call; allows != nil && !allows(s.Call, s.Callee) {
		return errors.New("the rules of its dialect forbid it")
	}
	host := s.Call.Op().Parent()
	if allows := rulesOf(host).Into; allows != nil && !allows(s.Call, s.Callee) {
		return fmt.Errorf("the callee's body may not stand in '%s'", host.Name())
	}
	return nil
}

// A summary has what the checks need to know of a callee, whichever call they are about.
type summary struct {
	// rules are those of the dialects of the function, its attributes and its ops.
	rules []*Rules
	// foreign is an op that has no rules and is not pure.
	foreign *mlir.Op
	// restricted are the ops whose dialects have [Rules.Op].
	restricted []*mlir.Op
	// returned has each list of types that a return gives.
	returned [][]mlir.Type
	// refers says that an op refers to a symbol.
	refers bool
	// depth is how deep regions nest in the body.
	depth int
}

func summarize(fn *mlir.Op) *summary {
	s := &summary{rules: []*Rules{rulesOf(fn)}}
	s.addAttrs(fn.Context(), fn.Attrs())
	for i := range fn.Region(0).Args() {
		s.addAttrs(fn.Context(), mlir.ArgAttrs(fn, i))
	}
	for b := range fn.Region(0).Blocks() {
		if last := b.Last(); isReturn(last) {
			gives := func(types []mlir.Type) bool { return mlir.HaveTypes(last.Operands(), types) }
			if !slices.ContainsFunc(s.returned, gives) {
				s.returned = append(s.returned, mlir.TypesOf(last.Operands()))
			}
		}
	}
	s.addOps(fn.Region(0), 0)
	return s
}

func (s *summary) addAttrs(ctx *mlir.Context, attrs *mlir.DictAttr) {
	for _, attr := range attrs.Entries() {
		if dialect, _, qualified := strings.Cut(attr.Name, "."); qualified {
			s.rules = include(s.rules, rulesOfDialect(ctx.Dialect(dialect)))
		} else if value, ok := attr.Value.(mlir.Defined); ok {
			s.rules = include(s.rules, rulesOfDialect(value.Info().Dialect()))
		}
	}
}

func (s *summary) addOps(region *mlir.Region, depth int) {
	s.depth = max(s.depth, depth)
	for op := range region.Ops() {
		rules := rulesOf(op)
		s.rules = include(s.rules, rules)
		s.refers = s.refers || refersToSymbols(op)
		if rules == nil && s.foreign == nil && !op.Has(mlir.NoEffects) {
			s.foreign = op
		} else if rules != nil && rules.Op != nil {
			s.restricted = append(s.restricted, op)
		}
		for _, inner := range op.Regions() {
			s.addOps(inner, depth+1)
		}
	}
}

func include(list []*Rules, rules *Rules) []*Rules {
	if rules == nil || slices.Contains(list, rules) {
		return list
	}
	return append(list, rules)
}

func refersToSymbols(op *mlir.Op) bool {
	for range mlir.SymbolRefs(op) {
		return true
	}
	return false
}
