package cleanup

import (
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

// SymbolDCE erases the symbols that can neither be seen from outside the op that it runs on, nor be reached
// through references from what stays. Symbols inside unregistered ops stay.
var SymbolDCE = &pass.Pass{
	Name: "symbol-dce",
	Doc:  "erases private symbols that nothing refers to.",
	Run:  runSymbolDCE,
}

func runSymbolDCE(r *pass.Run) error {
	if !r.Op.Has(mlir.HasSymbolTable) {
		return r.Op.Errorf("has no symbol table, so 'symbol-dce' cannot run on it")
	}
	l := &liveness{run: r, root: r.Op}
	l.keep(r.Op)
	for len(l.pending) > 0 {
		op := l.pending[len(l.pending)-1]
		l.pending = l.pending[:len(l.pending)-1]
		l.visit(op, op.Parent())
	}
	erased := 0
	for _, op := range l.candidates {
		r.Poll()
		if !l.live.Get(op) && !op.Erased() {
			op.Erase()
			erased++
		}
	}
	r.Count("symbols erased", erased)
	if erased == 0 {
		r.Unchanged()
	}
	return nil
}

type liveness struct {
	run                 *pass.Run
	root                *mlir.Op
	symbols             mlir.Symbols
	live                mlir.Table[*mlir.Op, bool]
	pending, candidates []*mlir.Op
}

func (l *liveness) keep(op *mlir.Op) {
	if live := l.live.At(op); !*live {
		*live = true
		l.pending = append(l.pending, op)
	}
}

// visit keeps what op and the ops in it refer to. Scope is the nearest symbol table around op.
func (l *liveness) visit(op, scope *mlir.Op) {
	l.run.Poll()
	isTable := op.Has(mlir.HasSymbolTable)
	for ref := range mlir.SymbolRefs(op) {
		if op != l.root {
			l.keepPath(scope, ref)
		}
		if isTable {
			l.keepPath(op, ref)
		}
	}
	for _, region := range op.Regions() {
		for inner := range region.Ops() {
			switch {
			case !isTable:
				l.visit(inner, scope)
			case mlir.IsSymbol(inner) && inner.IsInternal(l.root):
				l.candidates = append(l.candidates, inner)
			default:
				l.keep(inner)
			}
		}
	}
}

func (l *liveness) keepPath(table *mlir.Op, ref *mlir.SymbolRefAttr) {
	for _, name := range ref.Path() {
		parent := table
		if table = l.symbols.Table(parent).Lookup(name); table == nil || !parent.Has(mlir.HasSymbolTable) {
			return
		}
		l.keep(table)
	}
}
