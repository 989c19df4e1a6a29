package bufferize

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
)

func attachBorder(r *mlir.Registry) {
	Define(r, Rule[*bufferization.AllocTensorOp]{Build: allocTensor})
	// The buffer is freed after its last use anyway.
	Define(r, Rule[*mlir.Op]{Build: func(*State, *mlir.Op) {}, Ignores: always[*mlir.Op]}, bufferization.DeallocTensorDef)
	Define(r, Rule[*bufferization.ToTensorOp]{Build: toTensor})
	Define(r, Rule[*bufferization.ToBufferOp]{Build: toBuffer})
	Define(r, Rule[*bufferization.MaterializeInDestinationOp]{
		Build:   materialize,
		Ignores: func(_ *bufferization.MaterializeInDestinationOp, i int) bool { return i == 1 },
		InStep:  func(*bufferization.MaterializeInDestinationOp, int, int) bool { return true },
	})
}

func allocTensor(s *State, op *bufferization.AllocTensorOp) {
	if space := op.MemorySpace(); space != nil && !mlir.IsInt(space, 0) {
		s.failf(op, "has a memory space, and buffers are made only in the default one")
	}
	if op.Copy() == nil {
		s.newBlank(op.Result(), op.DynamicSizes())
	} else {
		s.own(s.tensors.Get(op.Result()), s.duplicate(s.Read(op.Copy()), true))
	}
}

// toTensor leaves the tensor in the memref only if nothing else can change that.
func toTensor(s *State, op *bufferization.ToTensorOp) {
	t := s.tensors.Get(op.Result())
	buffer := s.withShape(op.Buffer(), t.typ.Shape())
	if _, _, strided := shaped.MemRefOf(buffer).Strides(); op.Restrict() && strided && s.isLeftAlone() {
		s.borrow(t, buffer, op.Writable())
	} else {
		s.own(t, s.duplicate(buffer, true))
	}
}

// toBuffer frees its result at the end of the block, unless that may be in use even then.
func toBuffer(s *State, op *bufferization.ToBufferOp) {
	v, t := op.Tensor(), op.Buffer().Type()
	var buffer *mlir.Value
	switch end := fateOf(op.Buffer(), s.scope.block); {
	case end != staysInBlock:
		if deallocates.Get(s.run) && end != getsAnOwner {
			s.failf(op, "gives a buffer that may outlive its block and that nothing frees: add a memref.dealloc, or pass deallocate=false")
		}
		buffer = s.take(v)
	case op.ReadOnly() && fits(s.Read(v), t):
		buffer = s.lend(v)
	default:
		copied := s.temporary(v)
		buffer, copied.storage.lent = copied.buffer, true
	}
	buffer = s.castAs(buffer, t)
	// An argument or result that has become its own buffer still stands for the tensor, to the ops that are yet to come.
	if s.wasTensor(buffer) {
		buffer = memref.Cast(s, t, buffer)
	}
	op.Buffer().ReplaceUses(buffer)
}

// A fate is what may become of a buffer.
type fate uint8

const (
	staysInBlock fate = iota
	leavesBlock
	// getsAnOwner says that it is freed, stored or returned.
	getsAnOwner
)

// fateOf follows a buffer that a block makes, and each memref that may be the same.
func fateOf(buffer *mlir.Value, block *mlir.Block) fate {
	result, reached, seen := staysInBlock, []*mlir.Value{buffer}, map[*mlir.Value]bool{buffer: true}
	for i := 0; i < len(reached); i++ {
		for user := range reached[i].Users() {
			stored, _ := mlir.As[*memref.StoreOp](user)
			returns := user.MightHave(mlir.Terminator) && len(user.Successors()) == 0
			if user.Def() == memref.DeallocDef || stored != nil && stored.Value() == reached[i] || returns && user.Parent().Has(mlir.FunctionLike) {
				return getsAnOwner
			}
			receivers := slices.Clone(user.Results())
			if returns {
				receivers = append(receivers, user.Parent().Results()...)
			}
			for _, next := range user.Successors() {
				receivers = append(receivers, next.Args()...)
			}
			receivers = slices.DeleteFunc(receivers, func(v *mlir.Value) bool { return !mlir.AnyMemRef.Accepts(v.Type()) })
			isPlain := mlir.Is[mlir.ViewLike](user) || len(user.Regions()) == 0 && mlir.IsEffectFree(user)
			if block.Ancestor(user) == nil || user.MightHave(mlir.Terminator) || len(receivers) > 0 && !isPlain {
				result = leavesBlock
			}
			for _, v := range receivers {
				if !seen[v] {
					seen[v], reached = true, append(reached, v)
				}
			}
		}
	}
	return result
}

func materialize(s *State, op *bufferization.MaterializeInDestinationOp) {
	source, dest := s.Read(op.Source()), op.Dest()
	if op.Result() != nil {
		dest = s.Update(1, op.Result())
		if wanted := s.tensors.Get(op.Dest()); dest != wanted.buffer && wanted.storage.borrowed {
			s.failf(op, "cannot write to its destination, which is read again or is no argument with bufferization.writable = true")
		}
	}
	if source != dest {
		memref.Copy(s, source, dest)
	}
}
