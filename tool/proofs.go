package tool

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/parallel"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
)

// ProveModules prints a verdict for each function that a module defines, against the one of the same name in another, and
// fails unless all are proved. It leaves out a private function that is gone.
func (c *Call) ProveModules(ctx context.Context, p *prove.Prover, before, after *mlir.Op) error {
	queries := appendQueries(nil, "", before, after)
	if len(queries) == 0 {
		return mlir.Errorf(before.Loc(), "there is no function with a body, so there is nothing to prove")
	}
	workers := runtime.GOMAXPROCS(0)
	if p.Emit != nil {
		workers = 1 // The questions must come in order.
	}
	var failure error
	verdicts := make([]prove.Verdict, len(queries))
	c.Progress("proving " + queries[0].Name)
	parallel.InOrder(workers, len(queries), len(queries), func(_, i int) { verdicts[i] = verdictOn(ctx, p, queries[i]) }, func(i int) bool {
		if ctx.Err() != nil {
			failure = context.Cause(ctx)
			return false
		}
		if verdicts[i].Outcome != prove.Proved {
			failure = ErrReported
		}
		fmt.Fprintln(c.Stdout, oneLine(verdictLine(queries[i].Name, verdicts[i])))
		c.Progress(fmt.Sprintf("%d of %d functions are done", i+1, len(queries)))
		return true
	})
	return failure
}

func verdictLine(name string, v prove.Verdict) string {
	switch {
	case v.Outcome == prove.Proved:
		return "proved " + name
	case v.Outcome == prove.Unknown:
		return "unknown " + name + ": " + v.Reason
	case v.Example.Replayed:
		return "WRONG " + name + ": " + v.Example.String()
	}
	return "WRONG " + name + ": " + v.Example.String() + " (by a choice or a promise that the interpreter cannot show)"
}

// oneLine keeps a name in a reason from starting a line that looks like a verdict.
func oneLine(text string) string { return strings.ReplaceAll(printable(text), "\n", " ") }

func verdictOn(ctx context.Context, p *prove.Prover, q prove.Query) prove.Verdict {
	if q.After == nil {
		return prove.Verdict{Reason: "the second file has no such function"}
	}
	return p.Check(ctx, q)
}

// appendQueries pairs the functions of two symbol tables, of which the second may be nil.
func appendQueries(queries []prove.Query, scope string, before, after *mlir.Op) []prove.Query {
	var others *mlir.SymbolTable
	if after != nil && after.Has(mlir.HasSymbolTable) {
		others = mlir.NewSymbolTable(after)
	}
	unnamed := unnamedTables(after)
	for op := range before.Region(0).Ops() {
		q := prove.Query{Name: scope}
		var other *mlir.Op
		name, isNamed := mlir.SymbolNameOf(op)
		if isNamed {
			q.Name += when(q.Name != "", "::") + op.Context().SymbolRefAttr(name).String()
		}
		switch {
		case isNamed && others != nil:
			other = others.Lookup(name)
		case op.Has(mlir.HasSymbolTable) && len(unnamed) > 0:
			other, unnamed = unnamed[0], unnamed[1:]
		}
		fn, isFunction := mlir.As[mlir.Function](op)
		switch {
		case op.Has(mlir.HasSymbolTable):
			queries = appendQueries(queries, q.Name, op, other)
		case !isFunction || op.Region(0).Empty() || other == nil && op.IsInternal(before):
		default:
			q.Before = fn
			q.After, _ = mlir.As[mlir.Function](other)
			queries = append(queries, q)
		}
	}
	return queries
}

func unnamedTables(table *mlir.Op) []*mlir.Op {
	if table == nil || !table.Has(mlir.HasSymbolTable) {
		return nil
	}
	return slices.DeleteFunc(slices.Collect(table.Region(0).Ops()), func(op *mlir.Op) bool {
		_, isNamed := mlir.SymbolNameOf(op)
		return isNamed || !op.Has(mlir.HasSymbolTable)
	})
}
