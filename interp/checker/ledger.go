package checker

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// A ledger counts rewrites, and keeps those that wait until their function can be run again, as in a conversion.
type ledger struct {
	tally Tally
	// accounts has those of the current IR by their symbols' full names, and open all with unchecked rewrites.
	accounts map[string]*account
	open     []*account
	// checkpoint is a copy of the IR from before the first rewrite that waits.
	checkpoint *program
	// due has the accounts with waiting rewrites whose functions have changed since they were last tried.
	due []*account
}

// An account is what is known of the rewrites in one symbol.
type account struct {
	name   string
	loc    mlir.Location
	symbol *mlir.Op
	// free is the latitude of all its rewrites.
	free latitude
	// lost counts the rewrites that will stay unchecked, and waiting those that may not. Why explains the first.
	lost, waiting     int
	whyLost, whyWaits error
	// rules are those of the waiting rewrites, and sites the ops that they and later ones have edited.
	rules []string
	sites []*mlir.Op
	// spent counts the ops in the checks of the whole function since a pass last ended.
	spent         int
	isDue, isOpen bool
}

// turnPage starts on other IR.
func (l *ledger) turnPage() {
	for _, a := range l.open {
		a.symbol, a.sites = nil, nil
	}
	l.accounts, l.checkpoint, l.due = map[string]*account{}, nil, nil
}

func (l *ledger) account(symbol *mlir.Op) *account {
	key := nameOf(symbol)
	if table := symbol.Parent(); table != nil {
		key = fmt.Sprint(table.ID(), key)
	}
	if l.accounts[key] == nil {
		l.accounts[key] = &account{name: nameOf(symbol), loc: symbol.Loc()}
	}
	a := l.accounts[key]
	a.symbol = symbol
	if a.waiting > 0 {
		l.makeDue(a)
	}
	return a
}

func (l *ledger) makeDue(a *account) {
	if !a.isDue {
		a.isDue, l.due = true, append(l.due, a)
	}
}

// follow takes in what a later check of the function must know of a change.
func (a *account) follow(p *part) {
	a.free = a.free.or(p.latitude())
	if a.waiting > 0 {
		a.sites = append(a.sites, p.sites()...)
	}
}

// affords reports whether to check the whole function now. Doing so after each rewrite of a large one would take
// quadratic time. A rewrite that is in doubt has a larger budget.
func (a *account) affords(fn *mlir.Op, inDoubt bool) bool {
	const budget, leastCost = 4000, 100
	if a.spent >= budget && (!inDoubt || a.spent >= 16*budget) {
		return false
	}
	a.spent += max(sizeOf(fn), leastCost)
	return true
}

// postpone prepares for checking a part after the pass.
func (l *ledger) postpone(a *account, p *part) {
	if l.checkpoint == nil {
		l.checkpoint = &program{before: mlir.NewBuilder(p.root.Context()).Clone(p.root, nil)}
	}
	if a.waiting == 0 {
		a.sites = append(a.sites, p.sites()...)
	}
	l.makeDue(a)
}

func (l *ledger) enter(e entry, by cause) {
	l.tally.add(e.status, by.count)
	if e.status != unchecked {
		return
	}
	a := l.account(e.symbol)
	if !a.isOpen {
		a.isOpen, l.open = true, append(l.open, a)
	}
	why := fmt.Errorf("after '%s', %w", by.rule, e.why)
	switch {
	case e.waits:
		if a.waiting == 0 {
			a.whyWaits = why
		}
		a.waiting += by.count
		if !slices.Contains(a.rules, by.rule) {
			a.rules = append(a.rules, by.rule)
		}
	case a.lost == 0:
		a.lost, a.whyLost = by.count, why
	default:
		a.lost += by.count
	}
}

func (t *Tally) add(s status, n int) {
	*[...]*int{refuted: &t.Wrong, unchecked: &t.Unchecked, tested: &t.Tested, proved: &t.Proved}[s] += n
}

// retry compares the functions that are due with the checkpoint, and returns an error for the first that is wrong.
func (l *ledger) retry(j *judge, root *mlir.Op, number int) (guilty error) {
	due := l.due
	if len(due) == 0 {
		return nil
	}
	l.due, l.checkpoint.after, l.checkpoint.users = nil, root, nil
	for _, a := range due {
		a.isDue, a.spent = false, 0
		if a.waiting == 0 || a.symbol.Erased() || top(a.symbol) != root {
			continue
		}
		before, wasFunction := asFunction(l.checkpoint.counterpart(l.checkpoint.before, a.symbol))
		after, isFunction := asFunction(a.symbol)
		if !wasFunction || !isFunction {
			continue
		}
		f := j.whole(l.checkpoint, trial{before: before, after: after, free: a.free, sites: sitesIn(a.symbol, a.sites)})
		if f.status == unchecked {
			a.whyWaits = fmt.Errorf("after '%s', %w", a.rules[0], f.why)
			continue
		}
		if wrong, ok := errors.AsType[wrongError](f.why); ok && guilty == nil {
			slices.Sort(a.rules)
			guilty = mlir.Errorf(a.loc, "one of the rewrites up to #%d (%s) %v", number, strings.Join(a.rules, ", "), wrong)
		}
		l.tally.Unchecked -= a.waiting
		l.tally.add(f.status, a.waiting)
		a.waiting, a.rules, a.sites = 0, nil, nil
	}
	return guilty
}

func (l *ledger) warnings() (list mlir.Diagnostics) {
	for _, a := range l.open {
		warn := func(n int, why error) {
			if n > 0 {
				message := fmt.Sprintf("cannot check %d of the rewrites in %s: %v", n, a.name, why)
				list = append(list, &mlir.Diagnostic{Severity: mlir.Warning, Loc: a.loc, Message: message})
			}
		}
		warn(a.lost, a.whyLost)
		warn(a.waiting, a.whyWaits)
	}
	return list
}
