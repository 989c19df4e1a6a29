package derive

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/graph"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/golang"
	"github.com/gomlir/gomlir/dialects/golang/deriv"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
	"github.com/gomlir/gomlir/tool/derive/internal/fromssa"
	"github.com/gomlir/gomlir/verify"
)

// A callee is inlined if it has one call, or no more ops than smallCallee, or while its caller stays within largeCaller.
// A call that is inlined tells its own memory from that of others, and needs less tape.
const (
	smallCallee = 40
	largeCaller = 2000
)

// optimize inlines and simplifies the functions that some text needs.
func optimize(imported *fromssa.Import, roots []string) error {
	if err := verify.Op(imported.Module); err != nil {
		return err
	}
	symbols := mlir.NewSymbolTable(imported.Module)
	callees := func(fn *mlir.Op) (list []*mlir.Op) {
		for call := range mlir.All[*funcs.CallOp](fn) {
			list = append(list, symbols.Lookup(call.Callee()))
		}
		return list
	}
	all, calls := slices.Collect(imported.Module.Region(0).Entry().Ops()), map[*mlir.Op]int{}
	for _, fn := range all {
		for _, callee := range callees(fn) {
			calls[callee]++
		}
	}
	// sizes has the functions that are done and do not recur.
	sizes := map[*mlir.Op]int{}
	for _, cycle := range (&graph.Search[*mlir.Op]{Successors: callees}).Components(all...) {
		for _, fn := range cycle {
			size := sizeOf(fn)
			for _, call := range slices.Collect(mlir.All[*funcs.CallOp](fn)) {
				callee := symbols.Lookup(call.Callee())
				more, done := sizes[callee]
				if done && (calls[callee] == 1 || more <= smallCallee || size+more <= largeCaller) && !pilesUp(call, callee) {
					function, _ := mlir.As[mlir.Function](callee)
					inline.Call(call, function)
					size += more
				}
			}
			if err := deriv.Simplify(fn); err != nil {
				return err
			}
		}
		if fn := cycle[0]; len(cycle) == 1 && !slices.Contains(callees(fn), fn) {
			sizes[fn] = sizeOf(fn)
		}
	}
	prune(imported, roots)
	return nil
}

// pilesUp reports whether a call, once inlined, would have a loop defer more and more.
func pilesUp(call *funcs.CallOp, callee *mlir.Op) bool {
	block := call.Op().Block()
	after := graph.Search[*mlir.Block]{Successors: (*mlir.Block).Successors}
	return fromssa.Defers(callee) && after.Visit(block.Successors()...).Visited(block)
}

func sizeOf(fn *mlir.Op) (ops int) {
	for range fn.Walk() {
		ops++
	}
	return ops
}

// prune erases the functions that some text does not need, by way of calls, types or declarations.
func prune(imported *fromssa.Import, roots []string) {
	symbols := mlir.NewSymbolTable(imported.Module)
	words := func(texts ...string) []string {
		return strings.FieldsFunc(strings.Join(texts, " "), func(r rune) bool {
			return r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
		})
	}
	search := graph.Search[string]{Successors: func(name string) []string {
		fn := symbols.Lookup(name)
		if fn == nil {
			return words(imported.Decls[name])
		}
		texts := []string{fn.Prop("function_type").String()}
		for op := range fn.Walk() {
			texts = append(texts, mlir.StringValue(op.Prop("callee")), mlir.StringValue(op.Prop("text")), mlir.StringValue(op.Prop("name")))
			for _, v := range op.Results() {
				if golang.RefDef.Accepts(v.Type()) || golang.ValueDef.Accepts(v.Type()) {
					texts = append(texts, golang.Spell(v.Type()))
				}
			}
		}
		return words(texts...)
	}}
	search.Visit(words(roots...)...)
	for _, fn := range slices.Collect(imported.Module.Region(0).Entry().Ops()) {
		if name, _ := mlir.SymbolNameOf(fn); !search.Visited(name) {
			fn.Erase()
		}
	}
}
