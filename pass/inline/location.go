package inline

import "github.com/gomlir/gomlir/mlir"

// maxFrames bounds a stack of calls, which is rebuilt at each step of a chain. A deeper one keeps only its ends.
const maxFrames = 100

// A callStack ends locations with that of a call.
type callStack struct {
	ctx    *mlir.Context
	caller mlir.Location
	// room is how many frames a location may have and still be kept whole.
	room int
	// extended remembers the stacks of earlier inlining, which many ops share.
	extended map[mlir.Location]mlir.Location
}

func newCallStack(call *mlir.Op) *callStack {
	s := &callStack{ctx: call.Context(), caller: call.Loc(), extended: map[mlir.Location]mlir.Location{}}
	frames, outermost := framesOf(s.caller)
	if frames >= maxFrames-1 {
		s.caller, frames = s.ctx.CallSiteLoc(s.caller.Children()[0], outermost), 2
	}
	s.room = maxFrames - frames
	return s
}

func framesOf(loc mlir.Location) (frames int, outermost mlir.Location) {
	for frames = 1; loc.Kind() == mlir.CallSiteLoc; frames++ {
		loc = loc.Children()[1]
	}
	return frames, loc
}

func (s *callStack) end(loc mlir.Location) mlir.Location {
	if frames, _ := framesOf(loc); frames > s.room {
		return s.ctx.CallSiteLoc(loc.Children()[0], s.caller)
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
