package fromssa

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/gomlir/gomlir/analysis/graph"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/golang"
	"github.com/gomlir/gomlir/mlir"
)

// deferrals are the defer statements of a function. A record has for each that has run its [pending] flag and its operands.
// If some may run again, each run has a record of its own, and those form a list.
type deferrals struct {
	sites  []*ssa.Defer
	record types.Type
	// variable is the record, or else holds the head of the list.
	variable *mlir.Value
	repeats  bool
}

// pending is the type of a flag that is set from a defer statement until its call.
var pending = types.NewPointer(types.Typ[types.Bool])

// newStruct returns a type that only the generated file has. Its fields are those that the function returns for it.
func (im *importer) newStruct(name string, fields func(self types.Type) []types.Type) types.Type {
	root := im.Root.Types
	named := types.NewNamed(types.NewTypeName(token.NoPos, root, name, nil), nil, nil)
	var list []*types.Var
	for i, t := range fields(named) {
		list = append(list, types.NewField(token.NoPos, root, fmt.Sprint("f", i), t, false))
	}
	named.SetUnderlying(types.NewStruct(list, nil))
	return named
}

func (b *body) planDeferrals(fn *ssa.Function) {
	d := new(deferrals)
	for _, block := range fn.Blocks {
		for _, instruction := range block.Instrs {
			if site, ok := instruction.(*ssa.Defer); ok {
				after := graph.Search[*ssa.BasicBlock]{Successors: func(b *ssa.BasicBlock) []*ssa.BasicBlock { return b.Succs }}
				// Blocks need not be numbered in the order in which they run.
				reachesEarlier := after.Visit(block.Succs...).Visited(block) ||
					slices.ContainsFunc(d.sites, func(other *ssa.Defer) bool { return after.Visited(other.Block()) })
				d.sites, d.repeats = append(d.sites, site), d.repeats || reachesEarlier
			}
		}
	}
	if b.deferred = d; d.sites == nil {
		return
	}
	d.record = b.newStruct("deferred", func(self types.Type) []types.Type {
		fields := []types.Type{types.NewPointer(self)}
		for _, site := range d.sites {
			fields = append(fields, b.newStruct("call", func(types.Type) []types.Type {
				return append([]types.Type{pending}, typesOf(operandsIn(&site.Call))...)
			}))
		}
		return fields
	})
	if d.repeats {
		d.variable = golang.New(b, b.pointerTo(types.NewPointer(d.record)))
	} else {
		d.variable = golang.New(b, b.pointerTo(d.record))
	}
}

func (b *body) postpone(site *ssa.Defer) {
	d, link := b.deferred, types.NewPointer(b.deferred.record)
	if site.DeferStack != nil {
		panic(refusal("a defer statement in a loop over a function"))
	}
	record := d.variable
	if d.repeats {
		record = golang.New(b, b.irType(link))
		b.store(link, b.field(d.record, record, 0), b.load(link, d.variable))
		b.store(link, d.variable, value{record})
	}
	i := 1 + slices.Index(d.sites, site)
	call := append(value{b.observe(b.irType(pending), "gomlirRef(true)")}, slices.Concat(b.operandsOf(&site.Call)...)...)
	b.store(members(d.record)[i], b.field(d.record, record, i), call)
	b.deferForPanic(site, members(d.record)[i], call)
}

// deferForPanic has Go make a deferred call that is still pending, as it is only after a panic. That call passes no derivative.
func (b *body) deferForPanic(site *ssa.Defer, t types.Type, call value) {
	late := b.define("unwind", site.Pos(), 0, b.leaves(t), nil)
	b.queue = append(b.queue, func() {
		fault := late.attempt(func() {
			parts := late.split(members(t), late.op.Body().Args())
			late.when(late.load(pending.Elem(), parts[0][0])[0], func() { late.call(&site.Call, parts[1:]) })
			funcs.Return(late, nil)
		})
		if fault != nil {
			late.stop(fault.Message)
		}
	})
	args := make([]string, len(call))
	for i := range args {
		args[i] = fmt.Sprint("$", i)
	}
	golang.Call(b, nil, call, golang.ConductQuiet, deferKeyword+late.op.SymName()+"("+strings.Join(args, ", ")+")")
}

const deferKeyword = "defer "

// Defers reports whether a function in IR has a defer statement of Go.
func Defers(fn *mlir.Op) bool {
	for call := range mlir.All[*golang.CallOp](fn) {
		if strings.HasPrefix(call.Text(), deferKeyword) {
			return true
		}
	}
	return false
}

func (b *body) runDeferred() {
	d := b.deferred
	run := func(record *mlir.Value) {
		for i, site := range slices.Backward(d.sites) {
			t := members(d.record)[1+i]
			call := b.field(d.record, record, 1+i)
			b.standAt(site.Pos())
			flag := b.load(pending, b.field(t, call, 0))
			b.when(b.not(b.isNil(flag[0])), func() {
				golang.Call(b, nil, flag, golang.ConductQuiet, "*$0 = false")
				b.call(&site.Call, b.split(members(t), b.load(t, call))[1:])
			})
		}
	}
	if !d.repeats {
		run(d.variable)
		return
	}
	link := types.NewPointer(d.record)
	b.while(b.load(link, d.variable),
		func(record value) *mlir.Value { return b.not(b.isNil(record[0])) },
		func(record value) value {
			run(record[0])
			return b.load(link, b.field(d.record, record[0], 0))
		})
}
