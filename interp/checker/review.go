package checker

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/analysis/dataflow"
	"github.com/gomlir/gomlir/mlir"
)

// A review is the checking of one change.
type review struct {
	judge   *judge
	ledger  *ledger
	program program
	// constants has the facts about the mirror, once they are needed.
	constants map[*mlir.Op]*dataflow.Facts[dataflow.Constant]
}

// An entry is what a review has found for one symbol.
type entry struct {
	finding
	symbol *mlir.Op
	// site, if set, is an op that was edited.
	site *mlir.Op
	// waits says that a check of the function after the pass may succeed, where this one did not.
	waits bool
}

var errOutside = errors.New("they are outside any function")

func (r *review) relabeled(op, twin *mlir.Op) entry {
	e := entry{finding: finding{status: proved}, symbol: op}
	if !slices.Equal(mlir.DataLayoutOf(op).Entries(), mlir.DataLayoutOf(twin).Entries()) {
		e.finding = cannot(errors.New("its data layout has changed"))
	}
	return e
}

func (r *review) part(p *part) entry {
	e := entry{symbol: p.live}
	if symbols := slices.Concat(mlir.Maybe(p.after), mlir.Maybe(p.before)); len(symbols) > 0 {
		e.symbol = symbols[0]
	}
	var decided bool
	if e.finding, decided = r.program.symbol(p); decided {
		return e
	}
	before, wasFunction := asFunction(p.before)
	after, isFunction := asFunction(p.after)
	account := r.ledger.account(e.symbol)
	account.follow(p)

	q := &inquiry{part: p, judge: r.judge, pairs: map[pair]finding{}, duplicates: map[pair]bool{}}
	q.isConstant = func(v *mlir.Value) bool { return r.isConstant(p, v) }
	if !p.inFresh[p.after] {
		if e.finding = q.byValues(); e.status >= tested {
			return e
		}
		if isFunction {
			if e.finding = q.byStretch(); e.status >= tested {
				return e
			}
		}
	}
	if !isFunction || !wasFunction {
		e.finding = cannot(errOutside)
		return e
	}

	if ops := slices.Concat(p.fresh, p.rewired); len(ops) > 0 {
		e.site = ops[0]
	}
	e.finding = cannot(errors.New("checking each on the whole function would take too long"))
	if account.affords(p.after, q.doubt != nil) {
		t := trial{before: before, after: after, free: p.latitude(), sites: sitesIn(p.after, p.sites()), hints: q.hints}
		e.finding = r.judge.whole(&r.program, t)
	}
	_, isUnreached := errors.AsType[unreachedError](e.why)
	switch {
	case e.status == refuted, e.status == proved:
	case q.doubt != nil:
		e.finding = cannot(fmt.Errorf("on their own the rewritten ops differ (%w), and nothing shows that the function rules this out",
			q.doubt.why))
	case e.status == unchecked && !isUnreached:
		e.waits = true
		r.ledger.postpone(account, p)
	}
	return e
}

// isConstant asks the analysis that sccp goes by. Only a private function needs its callers for that.
func (r *review) isConstant(p *part, v *mlir.Value) bool {
	scope := p.before
	if scope == nil || scope.IsInternal(p.root) {
		scope = p.root
	}
	known := func(scope *mlir.Op) bool {
		if r.constants[scope] == nil {
			if r.constants == nil {
				r.constants = map[*mlir.Op]*dataflow.Facts[dataflow.Constant]{}
			}
			r.constants[scope] = dataflow.Constants(scope)
		}
		fact, _ := r.constants[scope].Of(v)
		return fact.Value != nil && r.isReplacedBy(p, v, fact.Value)
	}
	return known(scope) || scope != p.root && refersToSymbols(scope) && known(p.root)
}

// isReplacedBy reports whether the first user of a twin that has changed now has the given constant.
func (*review) isReplacedBy(p *part, v *mlir.Value, constant mlir.Attribute) bool {
	for use := range v.Uses() {
		if user := p.origin(use.User()); user != nil && use.Index() < len(user.Operands()) {
			return mlir.ConstantOf(user.Operand(use.Index())) == constant
		}
	}
	return false
}
