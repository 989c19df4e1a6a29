package checker

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/analysis/graph"
	"github.com/gomlir/gomlir/mlir"
)

const (
	// mostProofOps is the size of the largest function that the prover is asked about as a whole.
	mostProofOps = 400
	// mostCallers bounds the functions that are run in the place of a private one.
	mostCallers = 16
)

// A program is a module as it was and as it is.
type program struct {
	before, after *mlir.Op
	symbols       mlir.Symbols
	// users has, for each name, the symbols of after that refer to it. It is filled on first use.
	users map[string][]*mlir.Op
}

// usersOf returns the symbols that refer to one of a name. A nil stands for an op outside any.
func (p *program) usersOf(symbol *mlir.Op) []*mlir.Op {
	if p.users == nil {
		p.users = map[string][]*mlir.Op{}
		for op := range p.after.Walk() {
			for ref := range mlir.SymbolRefs(op) {
				user := symbolAround(op)
				for _, name := range ref.Path() {
					if list := p.users[name]; len(list) == 0 || list[len(list)-1] != user {
						p.users[name] = append(list, user)
					}
				}
			}
		}
	}
	name, _ := mlir.SymbolNameOf(symbol)
	return p.users[name]
}

// counterpart returns the op in root that has the name and place of a symbol, or nil.
func (p *program) counterpart(root, symbol *mlir.Op) *mlir.Op {
	if symbol.Parent() == nil {
		return root
	}
	name, named := mlir.SymbolNameOf(symbol)
	table := p.counterpart(root, symbol.Parent())
	switch {
	case table == nil || !table.Has(mlir.HasSymbolTable):
		return nil
	case named:
		return p.symbols.Table(table).Lookup(name)
	}
	// Modules without names are told apart by their order.
	isLike := func(op *mlir.Op) bool { return op.Info() == symbol.Info() && !mlir.IsSymbol(op) }
	unlike := func(op *mlir.Op) bool { return !isLike(op) }
	old := slices.DeleteFunc(slices.Collect(table.Region(0).Ops()), unlike)
	live := slices.DeleteFunc(slices.Collect(symbol.ParentRegion().Ops()), unlike)
	if len(old) != len(live) {
		return nil
	}
	return old[slices.Index(live, symbol)]
}

// A wrongError is a counterexample for a whole function.
type wrongError struct {
	function string
	example  error
}

func (e wrongError) Error() string {
	return fmt.Sprintf("changes what %s does: %v", e.function, e.example)
}

func nameOf(op *mlir.Op) string {
	if name, ok := mlir.SymbolNameOf(op); ok {
		return op.Context().SymbolRefAttr(name).String()
	}
	return "'" + op.Name() + "'"
}

func sizeOf(op *mlir.Op) (n int) {
	for range op.Walk() {
		n++
	}
	return n
}

// sitesIn returns those of the ops that are still in fn, and that its branches can reach.
func sitesIn(fn *mlir.Op, ops []*mlir.Op) *sites {
	reachable := map[*mlir.Block]bool{}
	for op := range fn.Walk() {
		for _, region := range op.Regions() {
			if !region.Empty() && (op == fn || reachable[op.Block()]) {
				for b := range graph.Blocks().Preorder(region.Entry()) {
					reachable[b] = true
				}
			}
		}
	}
	s := new(sites)
	for _, op := range ops {
		if op.Erased() || !reachable[op.Block()] {
			continue
		}
		// A run that aborts never gets to the end of its block.
		if isTerminator(op) && len(op.Operands())+len(op.Successors()) == 0 && !op.Has(mlir.ReturnLike) && op.Prev() != nil {
			op = op.Prev()
		}
		s.add(op)
	}
	return s
}

// whole compares two states of a function in a program. The finding is refuted only if the program has changed.
func (j *judge) whole(p *program, t trial) finding {
	fn := t.after.Op()
	t.runs, t.closed = trialRuns, !refersToSymbols(t.before.Op()) && !refersToSymbols(fn)
	t.noProof = t.noProof || sizeOf(fn) > mostProofOps
	f := j.try(t)
	if f.status == proved && fn.Info() == t.before.Op().Info() && !fn.SameHead(t.before.Op()) {
		f.status = tested // A new attribute may promise what neither runs nor the prover look at.
	}
	if f.status != refuted {
		return f
	}
	isCalled := fn.IsInternal(p.after) && slices.ContainsFunc(p.usersOf(fn), func(user *mlir.Op) bool { return user != fn })
	if !isCalled {
		f.why = wrongError{nameOf(fn), f.why}
		return f
	}
	return j.throughCallers(p, t, f)
}

// throughCallers runs the functions that lead to a private one, which differs on an input that it may never be given.
func (j *judge) throughCallers(p *program, t trial, differs finding) finding {
	open := cannot(fmt.Errorf("it differs %w; no caller was seen to pass that", differs.why))
	reach := sitesIn(t.after.Op(), t.sites.ops)
	queue, seen := []*mlir.Op{t.after.Op()}, map[*mlir.Op]bool{t.after.Op(): true}
	complete, callers := true, 0
	for i := 0; i < len(queue) && callers < mostCallers; i++ {
		for _, user := range p.usersOf(queue[i]) {
			if user == nil {
				complete = false
			} else if !seen[user] {
				queue, seen[user] = append(queue, user), true
			}
		}
		if queue[i].IsInternal(p.after) {
			continue
		}
		after, isFunction := mlir.As[mlir.Function](queue[i])
		before, wasFunction := asFunction(p.counterpart(p.before, queue[i]))
		if !isFunction || !wasFunction {
			complete = false
			continue
		}
		callers++
		hints := slices.Concat(differs.numbers, t.hints)
		f := j.try(trial{before: before, after: after, free: t.free, sites: reach, hints: hints, noProof: true, runs: trialRuns})
		if f.status == refuted {
			f.why = wrongError{nameOf(after.Op()), f.why}
			return f
		}
		_, ran := errors.AsType[unreachedError](f.why)
		complete = complete && (ran || f.status == tested)
	}
	if !complete || callers == 0 || callers == mostCallers || differs.subtle || reach.missed() != nil {
		return open
	}
	return finding{status: tested}
}

func asFunction(op *mlir.Op) (mlir.Function, bool) {
	if op == nil {
		return nil, false
	}
	return mlir.As[mlir.Function](op)
}

// symbol checks a part that adds, drops or renames a symbol, or changes one that has no body. It reports false for any other.
func (p *program) symbol(part *part) (finding, bool) {
	before, after := part.before, part.after
	switch {
	case before == nil && after == nil:
		return finding{}, false
	case before == nil:
		return finding{status: proved}, true // It matters only through the code that refers to it.
	case after == nil && !before.IsInternal(p.before) && !isDeclaration(before):
		return cannot(errors.New("it was removed, although it is public")), true
	case after == nil && len(p.usersOf(before)) > 0:
		return cannot(errors.New("it was removed, although it is still referred to")), true
	case after == nil:
		return finding{status: proved}, true
	case !before.IsInternal(p.before) && (nameOf(before) != nameOf(after) || !isDeclaration(before) && after.IsInternal(p.after)):
		return cannot(errors.New("it is no longer public under its name")), true
	case isDeclaration(before) && isDeclaration(after) && nameOf(before) == nameOf(after):
		if before.Info() == after.Info() && !before.SameHead(after) {
			return cannot(errors.New("its declaration has changed")), true
		}
		return finding{status: proved}, true
	}
	return finding{}, false
}

func isDeclaration(op *mlir.Op) bool { return mlir.Is[mlir.Function](op) && op.Region(0).Empty() }
