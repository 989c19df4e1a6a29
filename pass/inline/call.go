package inline

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Call replaces a call by a copy of callee's body if the [Rules] allow that, and reports whether they do.
// The bounds of [Pass] on the growth of code and stack frames are then up to its user.
func Call(call mlir.Call, callee mlir.Function) bool {
	site := newSite(call, callee, new(mlir.Symbols), facts{})
	if site.check() != nil {
		return false
	}
	r := rewrite.NewRewriter(call.Op().Context())
	site.prepare(r, true)
	site.join(r)
	return true
}

// prepare copies or moves the callee's body to after the block of the call, and adapts it.
func (s *Site) prepare(r *rewrite.Rewriter, clone bool) {
	call, body := s.Call.Op(), s.Callee.Op().Region(0)
	next := call.Block().Next()
	if clone {
		r.CloneRegion(body, call.ParentRegion(), next, nil)
	} else {
		r.InlineRegion(body, call.ParentRegion(), next)
	}
	stack := newCallStack(call)
	for block := call.Block().Next(); block != next; block = block.Next() {
		s.Blocks = append(s.Blocks, block)
		if call.Loc() != (mlir.Location{}) {
			stack.mark(block)
		}
	}
	r.Point, r.Loc = mlir.After(call), call.Loc()
	s.Builder, s.Args = r.Builder, slices.Clone(s.Call.CallArgs())
	s.castValues()
	for _, rules := range s.involved {
		if rules.Adapt != nil {
			rules.Adapt(s)
		}
	}
}

// castValues gives the arguments the types of the parameters, and the returned values those of the call's results.
func (s *Site) castValues() {
	cast := rulesOf(s.Call).Cast
	for i, param := range s.Blocks[0].Args() {
		if s.Args[i].Type() != param.Type() {
			s.Args[i] = cast(s.Builder, s.Args[i], param.Type())
		}
	}
	for _, block := range s.Blocks {
		last := block.Last()
		if !isReturn(last) {
			continue
		}
		for i, result := range s.Call.Op().Results() {
			if v := last.Operand(i); v.Type() != result.Type() {
				last.SetOperand(i, cast(s.Builder.At(mlir.Before(last)), v, result.Type()))
			}
		}
	}
}

// join makes control and values flow through the body, and erases the call.
func (s *Site) join(r *rewrite.Rewriter) {
	var arriving []*mlir.Op
	for _, block := range s.Blocks {
		for op := range block.Walk() {
			if rules := rulesOf(op); rules != nil && rules.Arrive != nil {
				arriving = append(arriving, op)
			}
		}
	}
	call, entry, at := s.Call.Op(), s.Blocks[0], r.Point
	r.ReplaceUsesOfEach(entry.Args(), s.Args)
	if isStraight(entry, len(s.Blocks) == 1) {
		r.ReplaceUsesOfEach(call.Results(), entry.Last().Operands())
		r.Erase(entry.Last())
	} else {
		head, rest := split(r, at)
		at = mlir.AtEnd(head)
		s.returnTo(r, rest)
	}
	for op := range entry.Ops() {
		r.Move(op, at)
	}
	r.EraseBlock(entry)
	r.Erase(call)
	for _, op := range arriving {
		if !op.Erased() {
			rulesOf(op).Arrive(op)
		}
	}
}

// returnTo turns the body's returns into branches to rest, whose new arguments replace the call's results.
func (s *Site) returnTo(r *rewrite.Rewriter, rest *mlir.Block) {
	rest.Region().Insert(rest, s.Blocks[len(s.Blocks)-1].Next())
	for _, v := range s.Call.Op().Results() {
		r.ReplaceUses(v, r.AddArg(rest, v.Type(), v.Loc()))
	}
	for _, block := range s.Blocks {
		if last := block.Last(); isReturn(last) {
			r.StandAt(last)
			rulesOf(s.Callee).Branch(r.Builder, rest, last.Operands())
			r.Erase(last)
		}
	}
}

// split cuts a block in two. It moves the ops before the point if those are far fewer, since a block with
// many calls is split at each in turn.
func split(r *rewrite.Rewriter, at mlir.Point) (head, rest *mlir.Block) {
	const margin = 256
	b, ahead := at.Block, at.Before
	for i := 0; i < margin && ahead != nil; i++ {
		ahead = ahead.Next()
	}
	for op := b.First(); op != at.Before && ahead != nil; op = op.Next() {
		ahead = ahead.Next()
	}
	if ahead == nil || b.IsEntry() || r.Listening() {
		return b, r.SplitBlock(at)
	}
	head = b.Context().NewBlock()
	b.Region().Insert(head, b)
	for _, arg := range b.Args() {
		arg.ReplaceUses(head.AddArg(arg.Type(), arg.Loc()))
	}
	b.EraseArgs(func(*mlir.Value) bool { return true })
	for edge := range b.Edges() {
		edge.Branch().SetSuccessor(edge.Index(), head)
	}
	for b.First() != at.Before {
		head.Append(b.First())
	}
	return head, b
}
