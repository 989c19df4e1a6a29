package deriv

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

var _ autodiff.Linker = (*target)(nil)

// A linkage is what the whole module says of its symbols. It is found when first needed, and holds until a derivative is added.
type linkage struct {
	// addresses has the ops that take the address of each symbol.
	addresses map[string][]*llvm.AddressOfOp
	// taken has the functions that a pointer may lead to, by type.
	taken map[*llvm.FuncType][]*llvm.FuncOp
	// served holds what the functions that other modules can call refer to.
	served  map[string]bool
	escapes map[string]bool
	// weights has for each function its ops with those of its callees, and whether it has to do with where memory is.
	weights map[*mlir.Op]weight
}

type weight struct {
	ops          int
	movesPointer bool
}

func (t *target) linkage() *linkage {
	if t.linked != nil {
		return t.linked
	}
	l := &linkage{
		addresses: map[string][]*llvm.AddressOfOp{}, taken: map[*llvm.FuncType][]*llvm.FuncOp{},
		escapes: map[string]bool{}, weights: map[*mlir.Op]weight{},
	}
	t.linked = l
	listed := map[*llvm.FuncOp]bool{}
	for address := range mlir.All[*llvm.AddressOfOp](t.symbols.Op()) {
		l.addresses[address.GlobalName()] = append(l.addresses[address.GlobalName()], address)
		fn, ok := mlir.As[*llvm.FuncOp](t.symbols.Lookup(address.GlobalName()))
		if ok && !listed[fn] && !t.isForEnzyme(address) {
			listed[fn], l.taken[fn.FunctionType()] = true, append(l.taken[fn.FunctionType()], fn)
		}
	}
	return l
}

// isForEnzyme reports whether an address goes only to a request for a derivative, or to a registration.
func (t *target) isForEnzyme(address *llvm.AddressOfOp) bool {
	if holder, _ := mlir.SymbolNameOf(address.Op().Parent()); mlir.Is[*llvm.GlobalOp](address.Op().Parent()) {
		return strings.Contains(holder, "__enzyme_") || strings.HasPrefix(holder, "llvm.")
	}
	for use := range address.Res().Uses() {
		first := use.Index() == 0 || use.Index() == 1 && mlir.ArgAttrs(use.User(), 0).Get("llvm.sret") != nil
		if !first || !strings.Contains(mlir.StringValue(use.User().Prop("callee")), "__enzyme_") {
			return false
		}
	}
	return true
}

func isLocal(linkage llvm.Linkage) bool {
	return linkage == llvm.LinkageInternal || linkage == llvm.LinkagePrivate
}

func (t *target) exposure(global *llvm.GlobalOp) autodiff.Exposure {
	switch name := global.SymName(); {
	case global.AddrSpace() != 0 && !t.hosted():
		return autodiff.Private
	case t.escapes(name):
		return autodiff.Exposed
	case !isLocal(global.Linkage()):
		return autodiff.Linked
	case t.served()[name]:
		return autodiff.Served
	}
	return autodiff.Private
}

// escapes reports whether the address of a symbol may end up in memory or in another module.
func (t *target) escapes(name string) bool {
	l := t.linkage()
	if answer, known := l.escapes[name]; known {
		return answer
	}
	var work []*mlir.Value
	for _, address := range l.addresses[name] {
		if !address.Op().Erased() && !t.isForEnzyme(address) {
			work = append(work, address.Res())
		}
	}
	seen := map[*mlir.Value]bool{}
	for l.escapes[name] = true; len(work) > 0; work = work[1:] {
		if seen[work[0]] {
			continue
		}
		seen[work[0]] = true
		for use := range work[0].Uses() {
			onward, contained := t.follow(use)
			if !contained {
				return true
			}
			work = append(work, onward...)
		}
	}
	l.escapes[name] = false
	return false
}

// follow returns the values that an address goes on to at a use, and reports whether it goes nowhere else.
func (t *target) follow(use *mlir.Use) (onward []*mlir.Value, contained bool) {
	op := use.User()
	switch op.Def() {
	case llvm.LoadDef, llvm.ICmpDef, llvm.MemcpyDef, llvm.MemmoveDef, llvm.MemsetDef, llvm.PrefetchDef, llvm.DbgValueDef, llvm.DbgDeclareDef:
		return nil, true
	case llvm.AtomicRMWDef, llvm.CmpXchgDef:
		return nil, use.Index() == 0
	case llvm.StoreDef:
		return spilled(op.Operand(1), use.Index() == 1)
	case llvm.GEPDef, llvm.SelectDef, llvm.AddrSpaceCastDef, llvm.ThreadLocalAddressDef:
		return op.Results(), true
	case llvm.CallDef:
		name, direct := (*llvm.CallOp)(op).Callee()
		fn, ok := mlir.As[*llvm.FuncOp](t.symbols.Lookup(name))
		switch {
		case !direct || !ok:
			return nil, !direct && use.Index() == 0
		case use.Index() < len(fn.Args()):
			return fn.Args()[use.Index() : use.Index()+1], true
		}
		return op.Results(), libraryRule(name) != nil && !strings.Contains(name, "atexit") || slices.Contains([]string{"qsort", "bsearch"}, name)
	}
	for i, block := range op.Successors() {
		if start, end, ok := op.SuccessorArgRange(i); ok && start <= use.Index() && use.Index() < end {
			return block.Args()[use.Index()-start:][:1], true
		}
	}
	return nil, false
}

// spilled returns the loads of a local variable that an address is stored in, as code that is not optimised does with each argument.
func spilled(cell *mlir.Value, isDestination bool) (loads []*mlir.Value, contained bool) {
	if isDestination || !mlir.Is[*llvm.AllocaOp](cell) {
		return nil, isDestination
	}
	for use := range cell.Uses() {
		switch op := use.User(); {
		case op.Def() == llvm.LoadDef:
			loads = append(loads, op.Result(0))
		case op.Def() == llvm.StoreDef && use.Index() == 1, slices.Contains(staleOps, op.Def()):
		default:
			return nil, false
		}
	}
	return loads, true
}

// served returns the symbols that are used by functions which other modules can call. The program is not
// started again from within, and neither is a function that is being differentiated.
func (t *target) served() map[string]bool {
	l := t.linkage()
	if l.served != nil {
		return l.served
	}
	l.served = map[string]bool{}
	var work []*mlir.Op
	for fn := range mlir.All[*llvm.FuncOp](t.symbols.Op()) {
		name := fn.SymName()
		requested := slices.ContainsFunc(l.addresses[name], func(a *llvm.AddressOfOp) bool {
			return !a.Op().Erased() && !mlir.Is[*llvm.GlobalOp](a.Op().Parent()) && t.isForEnzyme(a)
		})
		if name != "main" && !requested && t.symbols.Lookup(name) == fn.Op() && (fn.Linkage() == llvm.LinkageExternal || t.escapes(name)) {
			work = append(work, fn.Op())
		}
	}
	for ; len(work) > 0; work = work[1:] {
		for op := range work[0].Walk() {
			if address, ok := mlir.As[*llvm.AddressOfOp](op); ok && t.isForEnzyme(address) {
				continue
			}
			for ref := range mlir.SymbolRefs(op) {
				if used := t.symbols.Lookup(ref.Root()); used != nil && !l.served[ref.Root()] {
					l.served[ref.Root()], work = true, append(work, used)
				}
			}
		}
	}
	return l.served
}

// maxSeparate bounds the ops of a function, with those of its callees, that is copied for each call.
const maxSeparate = 1500

// Separate chooses the small functions that allocate, copy, store or return pointers: one call of such
// a function says nothing of the next. A function that only computes with floats serves all its calls.
func (t *target) Separate(call mlir.Call, fn *mlir.Op) bool {
	w := t.weigh(fn)
	return w.movesPointer && w.ops <= maxSeparate && call.Op().Attr(guessed) == nil
}

func (t *target) weigh(fn *mlir.Op) weight {
	weights := t.linkage().weights
	if w, known := weights[fn]; known {
		return w
	}
	weights[fn] = weight{ops: maxSeparate + 1} // for a recursive call
	var w weight
	isPointer := func(v *mlir.Value) bool { return autodiff.KindOf(v.Type())&autodiff.Pointer != 0 }
	for op := range fn.Region(0).Walk() {
		w.ops++
		switch op.Def() {
		case llvm.MemcpyDef, llvm.MemmoveDef, llvm.PtrToIntDef, llvm.IntToPtrDef:
			w.movesPointer = true
		case llvm.ReturnDef:
			w.movesPointer = w.movesPointer || slices.ContainsFunc(op.Operands(), isPointer)
		case llvm.StoreDef:
			w.movesPointer = w.movesPointer || isPointer(op.Operand(0)) && !mlir.Is[*llvm.AllocaOp](op.Operand(1))
		case llvm.CallDef, llvm.InvokeDef:
			name := mlir.StringValue(op.Prop("callee"))
			if callee, ok := mlir.As[*llvm.FuncOp](t.symbols.Lookup(name)); ok && !callee.Body().Empty() {
				inner := t.weigh(callee.Op())
				w.ops, w.movesPointer = min(w.ops+inner.ops, maxSeparate+1), w.movesPointer || inner.movesPointer
			} else {
				w.movesPointer = w.movesPointer || isDeallocator(name) || strings.HasPrefix(name, "qsort") || name == "posix_memalign"
			}
		}
	}
	weights[fn] = w
	return w
}

// resolveAlias puts what an alias stands for in the place of its address.
func (t *target) resolveAlias(b *mlir.Builder, op *mlir.Op) {
	address, ok := mlir.As[*llvm.AddressOfOp](op)
	if !ok {
		return
	}
	alias, ok := mlir.As[*llvm.AliasOp](t.symbols.Lookup(address.GlobalName()))
	if !ok {
		return
	}
	var copies mlir.Mapping
	var made []*mlir.Op
	for inner := range alias.Initializer().Entry().Ops() {
		if inner.Def() == llvm.ReturnDef {
			replace(op, copies.Value(inner.Operand(0)))
		} else {
			made = append(made, b.Clone(inner, &copies))
		}
	}
	for _, inner := range made {
		b.Point = mlir.Before(inner)
		t.resolveAlias(b, inner)
	}
}
