package dataflow

import "github.com/gomlir/gomlir/mlir"

// A callGraph knows the functions that have bodies inside a root, and their direct calls.
type callGraph struct {
	functions map[*mlir.Op]*function
	callees   map[*mlir.Op]*function
	started   mlir.Table[*mlir.Op, bool]
}

type function struct {
	body *mlir.Region
	// open says that there may be calls that the solver cannot see.
	open bool
	// calls and returns are those found reachable so far.
	calls, returns []*mlir.Op
}

// A Copier is a function that gets copies of what some of its arguments point to.
type Copier interface {
	// CopiesArg reports whether argument i differs from the value that a call passes.
	CopiesArg(i int) bool
}

func (s *solver[F]) findCalls() {
	s.functions, s.callees = map[*mlir.Op]*function{}, map[*mlir.Op]*function{}
	if !s.root.Has(mlir.HasSymbolTable) {
		return
	}
	for op := range s.root.Walk() {
		if len(op.Regions()) > 0 && !op.Region(0).Empty() && mlir.IsSymbol(op) && mlir.Is[mlir.Function](op) {
			visibility := mlir.VisibilityOf(op)
			s.functions[op] = &function{body: op.Region(0), open: visibility == mlir.Public || visibility == mlir.Nested && s.root.Block() != nil}
		}
	}
	var symbols mlir.Symbols
	var linking Linking
	for op := range s.root.Walk() {
		if s.poller.Cancelled() {
			return
		}
		var target mlir.FoldResult
		call, isCall := mlir.As[mlir.Call](op)
		if isCall {
			target = call.CallTarget()
		}
		for ref := range mlir.SymbolRefs(op) {
			from := op
			if op != s.root && op.Has(mlir.HasSymbolTable) {
				from = op.Parent()
			}
			callee := symbols.Resolve(from, ref)
			switch fn := s.functions[callee]; {
			case fn == nil:
			case target == mlir.FoldResult(ref) && !linking.Interposable(callee):
				s.callees[op], target = fn, nil
			default:
				fn.open = true
			}
		}
	}
}

// start reports whether this is the first time that it is asked about op.
func (g *callGraph) start(op *mlir.Op) bool {
	first := !g.started.Get(op)
	g.started.Set(op, true)
	return first
}

func (s *solver[F]) call(op *mlir.Op, fn *function) {
	if s.start(op) {
		fn.calls = append(fn.calls, op)
		for _, end := range fn.returns {
			s.deliver(end, op)
		}
	}
	call, _ := mlir.As[mlir.Call](op)
	args := fn.body.Args()
	if copier, ok := mlir.As[Copier](fn.body.Parent()); ok {
		for i := range args {
			if copier.CopiesArg(i) {
				s.giveUp(args[i : i+1])
			}
		}
	}
	s.pass(op, call.CallArgs(), args, args)
	s.reach(fn.body.Entry())
}

func (s *solver[F]) returnFrom(fn *function, end *mlir.Op) {
	if !mlir.Is[mlir.Call](end) && s.start(end) {
		fn.returns = append(fn.returns, end)
	}
	for _, call := range fn.calls {
		s.deliver(end, call)
	}
}

func (s *solver[F]) deliver(end, call *mlir.Op) {
	if end.Has(mlir.ReturnLike) {
		s.pass(end, end.Operands(), call.Results(), call.Results())
	} else {
		s.giveUp(call.Results())
	}
}
