package deriv

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/graph"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A throwers says which calls of one request may throw an exception of C++. Nearly any can if memory runs out. That counts only
// where the function itself may catch the exception, since each call that throws costs a branch in both sweeps.
type throwers struct {
	*target
	// throwing has an answer for each function that has been looked at, and guarded those that run within a try block.
	throwing, guarded map[string]bool
	// foreign says that the exceptions are those of another language or platform.
	foreign bool
	// caught lists the types in catch clauses.
	caught []string
}

const (
	cxxPersonality = "__gxx_personality_v0"
	resumeOrThrow  = "_Unwind_Resume_or_Rethrow"
)

var (
	cxxLibraryName = regexp.MustCompile(`^_Z(N?K?S[a-z]|[nd][wal]|N9__gnu_cxx)`)
	rustName       = regexp.MustCompile(`17h[0-9a-f]{16}E$`)
	outOfMemory    = regexp.MustCompile(`bad_alloc|bad_array_new_length|__throw_length_error`)
)

func (t *target) findThrowers(root *llvm.FuncOp) *throwers {
	w := &throwers{target: t, throwing: map[string]bool{}, guarded: map[string]bool{}}
	for _, fn := range w.below(root, map[string]bool{}) {
		personality := mlir.StringValue(fn.Op().Prop("personality"))
		w.foreign = w.foreign || !slices.Contains([]string{"", cxxPersonality, "__gcc_personality_v0"}, personality)
		returning := returningBlocks(fn.Body())
		for invoke := range mlir.All[*llvm.InvokeOp](fn) {
			if returning[invoke.UnwindDest()] {
				for _, callee := range w.callees(invoke.Op()) {
					w.below(callee, w.guarded)
				}
			}
		}
	}
	return w
}

func isCall(op *mlir.Op) bool { return op.Def() == llvm.CallDef || op.Def() == llvm.InvokeDef }

// callees returns the functions that a call may run: its own, or those that a pointer or a sort may lead to.
func (w *throwers) callees(op *mlir.Op) []*llvm.FuncOp {
	name := mlir.StringValue(op.Prop("callee"))
	switch fn, direct := w.calleeOf(op); {
	case name == "qsort" || name == "bsearch":
		return w.linkage().taken[llvm.NewFuncType(w.ctx, mlir.I32, []mlir.Type{w.ptr, w.ptr}, false)]
	case name == "qsort_r":
		return w.linkage().taken[llvm.NewFuncType(w.ctx, mlir.I32, []mlir.Type{w.ptr, w.ptr, w.ptr}, false)]
	case direct:
		return []*llvm.FuncOp{fn}
	case op.Def() == llvm.InvokeDef:
		return w.linkage().taken[(*llvm.InvokeOp)(op).CalleeType()]
	}
	return w.linkage().taken[(*llvm.CallOp)(op).CalleeType()]
}

// below adds to a set the functions with a body that a function may run, and itself. It returns those that are new, callees first.
func (w *throwers) below(fn *llvm.FuncOp, seen map[string]bool) (found []*llvm.FuncOp) {
	isDone := func(fn *llvm.FuncOp) bool {
		_, known := seen[fn.SymName()]
		return known || fn.Body().Empty()
	}
	search := graph.Search[*llvm.FuncOp]{Successors: func(fn *llvm.FuncOp) (callees []*llvm.FuncOp) {
		seen[fn.SymName()] = true
		for op := range fn.Body().Walk() {
			if isCall(op) {
				callees = append(callees, w.callees(op)...)
			}
		}
		return slices.DeleteFunc(callees, isDone)
	}}
	if !isDone(fn) {
		found = search.ReversePostorder(fn)
	}
	slices.Reverse(found)
	return found
}

// returningBlocks returns the blocks from which a function can return.
func returningBlocks(body *mlir.Region) map[*mlir.Block]bool {
	returning := map[*mlir.Block]bool{}
	work := slices.DeleteFunc(slices.Collect(body.Blocks()), func(b *mlir.Block) bool { return b.Last().Def() != llvm.ReturnDef })
	for ; len(work) > 0; work = work[1:] {
		if !returning[work[0]] {
			returning[work[0]], work = true, slices.AppendSeq(work, work[0].Predecessors())
		}
	}
	return returning
}

// lookAt works out whether a function throws, and those below it.
func (w *throwers) lookAt(fn *llvm.FuncOp) {
	fresh := w.below(fn, w.throwing)
	for _, each := range fresh {
		w.throwing[each.SymName()] = false
	}
	for changed := !w.foreign; changed; {
		changed = false
		for _, each := range fresh {
			if !w.throwing[each.SymName()] && w.trace(each).escapes {
				w.throwing[each.SymName()], changed = true, true
			}
		}
	}
}

// A trace is where exceptions go in one function.
type trace struct {
	// live lists the blocks that can run, and returning has those from which the function can return.
	live      []*mlir.Block
	returning map[*mlir.Block]bool
	throws    map[*mlir.Op]bool
	// escapes says that an exception can leave the function.
	escapes bool
}

func (w *throwers) trace(fn *llvm.FuncOp) trace {
	tr := trace{live: []*mlir.Block{fn.Body().Entry()}, returning: returningBlocks(fn.Body()), throws: map[*mlir.Op]bool{}}
	seen := map[*mlir.Block]bool{}
	for i := 0; i < len(tr.live); i++ {
		onward := tr.live[i].Successors()
		for op := range tr.live[i].Ops() {
			invoke, isInvoke := mlir.As[*llvm.InvokeOp](op)
			if isCall(op) && w.mayThrow(op, w.guarded[fn.SymName()] || isInvoke && tr.returning[invoke.UnwindDest()]) {
				tr.throws[op] = true
			} else if isInvoke {
				onward = onward[:1]
			}
			tr.escapes = tr.escapes || tr.throws[op] && !isInvoke || op.Def() == llvm.ResumeDef
		}
		for _, next := range onward {
			if !seen[next] {
				seen[next], tr.live = true, append(tr.live, next)
			}
		}
	}
	return tr
}

func (w *throwers) mayThrow(op *mlir.Op, guarded bool) bool {
	if w.foreign {
		return false
	}
	declared := op.Def() == llvm.InvokeDef || op.Prop("no_unwind") == nil
	if guarded && declared && op.Prop("callee") == nil {
		return true
	}
	return slices.ContainsFunc(w.callees(op), func(fn *llvm.FuncOp) bool {
		if !fn.Body().Empty() {
			return w.throwing[fn.SymName()]
		}
		return declared && fn.Op().Prop("no_unwind") == nil && fn.SymName() != "__cxa_end_catch" && (guarded || meansToThrow(op, fn.SymName()))
	})
}

// meansToThrow reports whether a call of a function in another module may throw although there is memory enough.
func meansToThrow(op *mlir.Op, name string) bool {
	switch {
	case name == "__cxa_throw" && len(op.Operands()) > 1:
		typeInfo, ok := mlir.As[*llvm.AddressOfOp](op.Operand(1))
		return !ok || !outOfMemory.MatchString(typeInfo.GlobalName())
	case cxxLibraryName.MatchString(name):
		return containsAny(name, "__throw_", "rethrow") && !outOfMemory.MatchString(name)
	}
	return slices.Contains([]string{"__cxa_rethrow", "__cxa_bad_cast", "__cxa_bad_typeid", resumeOrThrow}, name) ||
		strings.HasPrefix(name, "_Z") && !rustName.MatchString(name)
}
