package schedule

import (
	"errors"
	"fmt"

	"github.com/gomlir/gomlir/dialects/transform"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

type interpreter struct {
	run      *pass.Run
	rewriter *rewrite.Rewriter
	// callees has the sequence that each transform.include runs.
	callees map[*mlir.Op]*mlir.Op
	tracker
	limit, depth int
	// covering has the scf.forall loops that tiling made, if each element of an init is in one tile.
	covering map[*mlir.Op]bool
}

// A frame has the handles of one run of a sequence.
type frame map[*mlir.Value]*handle

// A halt ends the steps of a sequence.
type halt struct {
	// err is nil if a watcher has forbidden a step.
	err error
	// isFinal says that no sequence may pass over it.
	isFinal bool
}

func (h *halt) Error() string { return fmt.Sprint(h.err) }

// final marks an error of an [Action] as one that ends the schedule.
func final(err error) error {
	if err == nil {
		return nil
	}
	return &halt{err, true}
}

func newInterpreter(r *pass.Run) *interpreter {
	in := &interpreter{run: r, callees: map[*mlir.Op]*mlir.Op{}, limit: maxWork + 64*sizeOf(r.Op), covering: map[*mlir.Op]bool{}}
	in.fates = map[*mlir.Op]fate{}
	in.resume()
	return in
}

// resume makes a rewriter, which shows the watchers the program as it now is.
func (in *interpreter) resume() {
	in.rewriter = in.run.Rewriter()
	in.rewriter.Watch(rewrite.Listener(in.hear))
}

// load copies the named sequences, so that no step can change them, and returns the first that has the given name.
func (in *interpreter) load(root *mlir.Op, name string) (entry *mlir.Op) {
	var symbols mlir.Symbols
	copies := map[*mlir.Op]*mlir.Op{}
	for original := range mlir.All[*transform.NamedSequenceOp](root) {
		clone := mlir.NewBuilder(root.Context()).Clone(original, nil)
		copies[original.Op()] = clone
		if symbol, _ := mlir.SymbolNameOf(original); entry == nil && symbol == name {
			entry = clone
		}
		for include := range mlir.All[*transform.IncludeOp](clone) {
			in.callees[include.Op()] = symbols.Resolve(original.Op().Parent(), include.Target())
		}
	}
	for include, original := range in.callees {
		in.callees[include] = copies[original]
	}
	return entry
}

// block runs a sequence's body on its own handles, and returns what it yields.
func (in *interpreter) block(body *mlir.Block, args []*handle, suppress bool) ([]*handle, *halt) {
	return in.blockIn(frame{}, body, args, suppress)
}

func (in *interpreter) blockIn(handles frame, body *mlir.Block, args []*handle, suppress bool) (results []*handle, stop *halt) {
	for i, arg := range body.Args() {
		if err := args[i].check(arg.Type()); err != nil {
			return nil, &halt{err: body.Parent().Errorf("%v", err)}
		}
		handles[arg] = args[i]
	}
	for op := range body.Ops() {
		s := &Step{Rewriter: in.rewriter, Op: op, in: in, handles: handles}
		if stop := s.run(); stop != nil && (stop.isFinal || !suppress) {
			return nil, stop
		}
	}
	for _, v := range body.Last().Operands() {
		results = append(results, handles[v])
	}
	return results, nil
}

func (s *Step) run() *halt {
	in := s.in
	in.run.Poll()
	in.clock++
	in.step = s.Op
	if in.clock > in.limit {
		return &halt{s.Op.Errorf("exceeds the limit of about a million steps in a schedule"), true}
	}
	for _, v := range s.Op.Operands() {
		if err := s.visit(s.handles[v].len()); err != nil {
			return s.haltFor(err)
		}
		if err := in.refresh(s.handles[v], s.Op); err != nil {
			return &halt{err, true}
		}
	}
	if s.Op.Def() == transform.YieldDef {
		return nil
	}
	action, ok := mlir.Attached[Action](s.Op.Info())
	if !ok {
		return &halt{s.Op.Errorf("is no step of a schedule"), true}
	}
	for _, v := range s.Op.Results() {
		s.handles[v] = in.newHandle(nil, nil)
	}
	if s.Op.Has(transform.Consumes) {
		in.consume(s.handles[s.Op.Operand(0)])
	}
	stop := s.haltFor(action(s))
	if stop == nil {
		stop = s.checkResults()
	}
	for _, v := range s.Op.Results() {
		if stop != nil {
			s.handles[v] = in.newHandle(nil, nil)
		}
		s.handles[v].born = in.clock
	}
	return stop
}

func (s *Step) checkResults() *halt {
	for _, v := range s.Op.Results() {
		if s.handles[v].len() > s.in.limit {
			return &halt{s.Op.Errorf("exceeds the limit of about a million entries in a handle"), true}
		}
		if err := s.handles[v].check(v.Type()); err != nil {
			return s.haltFor(err)
		}
	}
	return nil
}

// haltFor locates an action's error at the step.
func (s *Step) haltFor(err error) *halt {
	if err == nil {
		return nil
	}
	if stop, ok := errors.AsType[*halt](err); ok {
		return stop
	}
	if _, ok := errors.AsType[*mlir.Diagnostic](err); !ok {
		err = s.Op.Errorf("%v", err)
	}
	return &halt{err: err}
}
