package inline

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// Call replaces a call by a copy of callee's body if the [Rules] allow that, and reports whether they do.
func Call(call mlir.Call, callee mlir.Function) bool {
	if !Allowed(call, callee) {
		return false
	}
	join(prepare(mlir.NewBuilder(call.Op().Context()), call, callee, true))
	return true
}

// Allowed reports whether [Call] would inline.
func Allowed(call mlir.Call, callee mlir.Function) bool {
	op, body := call.Op(), callee.Op().Region(0)
	if body.Empty() || op.Has(mlir.Terminator) || op.Parent() == nil || callee.Op().Contains(op) {
		return false
	}
	_, results := callee.Signature()
	if !mlir.HaveTypes(call.CallArgs(), mlir.TypesOf(body.Args())) || !mlir.HaveTypes(op.Results(), results) {
		return false
	}
	calls, host, own := rulesOf(call), rulesOf(op.Parent()), rulesOf(callee)
	if calls == nil || host == nil || own == nil || calls.Call != nil && !calls.Call(call, callee) || host.Into != nil && !host.Into(call, callee) {
		return false
	}
	if !isStraight(body.Entry(), body.HasOneBlock()) && (own.Branch == nil || !takesBlocks(op.ParentRegion())) {
		return false
	}
	sameScope := mlir.NearestSymbolTable(op) == mlir.NearestSymbolTable(callee)
	for inner := range body.Walk() {
		if !movable(inner, call) || !sameScope && refersToSymbols(inner) {
			return false
		}
	}
	return true
}

// isStraight reports whether a body that starts with entry needs no block of its own.
func isStraight(entry *mlir.Block, alone bool) bool { return alone && isReturn(entry.Last()) }

func isReturn(op *mlir.Op) bool { return op != nil && op.Has(mlir.ReturnLike) }

func takesBlocks(region *mlir.Region) bool {
	op := region.Parent()
	fields := op.Def().Regions
	limit := fields[min(region.Index(), len(fields)-1)].Blocks
	_, implicit := mlir.TraitOf[mlir.ImplicitTerminator](op)
	return limit != mlir.OneBlock && limit != mlir.AtMostOneBlock && !implicit && !op.Has(mlir.NoTerminator) && !op.Has(mlir.GraphRegions)
}

func movable(op *mlir.Op, call mlir.Call) bool {
	rules := rulesOf(op)
	if rules == nil {
		return op.Has(mlir.Pure)
	}
	return rules.Op == nil || rules.Op(op, call)
}

// refersToSymbols reports whether op has references, which would mean something else in another table.
func refersToSymbols(op *mlir.Op) bool {
	for range mlir.SymbolRefs(op) {
		return true
	}
	return false
}

// prepare copies or moves callee's body to after the block of the call.
func prepare(b *mlir.Builder, call mlir.Call, callee mlir.Function, clone bool) *Site {
	op, body := call.Op(), callee.Op().Region(0)
	next := op.Block().Next()
	if clone {
		b.CloneRegion(body, op.ParentRegion(), next, nil)
	} else {
		op.ParentRegion().TakeBlocks(body, next)
	}
	site := &Site{Call: call, Callee: callee, Args: slices.Clone(call.CallArgs()), Builder: b}
	stack := callStack{b.Context(), op.Loc(), map[mlir.Location]mlir.Location{}}
	for block := op.Block().Next(); block != next; block = block.Next() {
		site.Blocks = append(site.Blocks, block)
		if op.Loc() != (mlir.Location{}) {
			stack.mark(block)
		}
	}
	b.Point, b.Loc = mlir.After(op), op.Loc()
	if adapt := rulesOf(callee).Adapt; adapt != nil {
		adapt(site)
	}
	return site
}

// A callStack ends locations with that of a call.
type callStack struct {
	ctx    *mlir.Context
	caller mlir.Location
	// extended remembers the stacks of earlier inlining, which many ops share.
	extended map[mlir.Location]mlir.Location
}

// maxFrames bounds a stack, which is rebuilt at each step of a chain of calls. A deeper one keeps only its ends.
const maxFrames = 100

func (s *callStack) end(loc mlir.Location) mlir.Location {
	frames := 1
	for rest := loc; rest.Kind() == mlir.CallSiteLoc; rest = rest.Children()[1] {
		if frames++; frames == maxFrames {
			return s.ctx.CallSiteLoc(loc.Children()[0], s.caller)
		}
	}
	return s.extend(loc)
}

func (s *callStack) extend(loc mlir.Location) mlir.Location {
	if loc.Kind() != mlir.CallSiteLoc {
		return s.ctx.CallSiteLoc(loc, s.caller)
	}
	callee, callers := loc.Children()[0], loc.Children()[1]
	rest, known := s.extended[callers]
	if !known {
		rest = s.extend(callers)
		s.extended[callers] = rest
	}
	return s.ctx.CallSiteLoc(callee, rest)
}

func (s *callStack) mark(b *mlir.Block) {
	for _, arg := range b.Args() {
		arg.SetLoc(s.end(arg.Loc()))
	}
	for op := range b.Ops() {
		op.SetLoc(s.end(op.Loc()))
		for _, region := range op.Regions() {
			for inner := range region.Blocks() {
				s.mark(inner)
			}
		}
	}
}

// join makes control and values flow through the body, and erases the call.
func join(site *Site) {
	call, entry, b := site.Call.Op(), site.Blocks[0], site.Builder
	for i, param := range entry.Args() {
		param.ReplaceUses(site.Args[i])
	}
	var arriving []*mlir.Op
	for _, block := range site.Blocks {
		for op := range block.Walk() {
			if rules := rulesOf(op); rules != nil && rules.Arrive != nil {
				arriving = append(arriving, op)
			}
		}
	}
	at := b.Point
	if isStraight(entry, len(site.Blocks) == 1) {
		for i, v := range entry.Last().Operands() {
			call.Result(i).ReplaceUses(v)
		}
		entry.Last().Erase()
	} else {
		head, rest := split(at)
		rest.Region().Insert(rest, site.Blocks[len(site.Blocks)-1].Next())
		at = mlir.AtEnd(head)
		for _, v := range call.Results() {
			v.ReplaceUses(rest.AddArg(v.Type(), call.Loc()))
		}
		for _, block := range site.Blocks {
			if last := block.Last(); isReturn(last) {
				b.Point, b.Loc = mlir.Before(last), last.Loc()
				rulesOf(site.Callee).Branch(b, rest, last.Operands())
				last.Erase()
			}
		}
	}
	for op := range entry.Ops() {
		at.Block.Insert(op, at.Before)
	}
	entry.Erase()
	call.Erase()
	for _, op := range arriving {
		if !op.Erased() {
			rulesOf(op).Arrive(op)
		}
	}
}

// split cuts a block in two. It moves the ops before the point if those are far fewer, since a block with
// many calls is split at each in turn.
func split(at mlir.Point) (head, rest *mlir.Block) {
	const margin = 256
	b, ahead := at.Block, at.Before
	for i := 0; i < margin && ahead != nil; i++ {
		ahead = ahead.Next()
	}
	for op := b.First(); op != at.Before && ahead != nil; op = op.Next() {
		ahead = ahead.Next()
	}
	if ahead == nil || b.IsEntry() {
		return b, b.Split(at.Before)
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
