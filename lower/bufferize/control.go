package bufferize

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
)

func attachAffine(r *mlir.Registry) {
	Define(r, Rule[*mlir.Op]{Build: loop, keeps: true}, affine.ForDef)
	Define(r, Rule[*mlir.Op]{Build: choice, keeps: true}, affine.IfDef)
	Define(r, Rule[*mlir.Op]{Build: handOn, keeps: true}, affine.YieldDef)
}

func attachSCF(r *mlir.Registry) {
	Define(r, Rule[*mlir.Op]{Build: loop, keeps: true}, scf.ForDef, scf.WhileDef, scf.ExecuteRegionDef)
	Define(r, Rule[*mlir.Op]{Build: choice, keeps: true}, scf.IfDef, scf.IndexSwitchDef)
	Define(r, Rule[*mlir.Op]{Build: handOn, keeps: true}, scf.YieldDef, scf.ConditionDef)
	Define(r, Rule[*scf.ForallOp]{Build: forall})
	Define(r, Rule[*scf.InParallelOp]{Build: inParallel, keeps: true})
}

// handOn gives op buffers of its own in place of its tensors.
func handOn(s *State, op *mlir.Op) {
	for i, v := range op.Operands() {
		if s.wasTensor(v) {
			op.SetOperand(i, s.take(v))
		}
	}
}

// receive turns tensors that are handed to the current block into buffers that it owns.
func (s *State) receive(values []*mlir.Value) {
	for _, v := range values {
		if t := s.tensors.Get(v); t != nil {
			v.SetType(memrefFor(s.Context(), t.typ, nil))
			s.own(t, v)
		}
	}
}

// loop serves any op that passes values into, between and out of regions that may run many times.
func loop(s *State, op *mlir.Op) {
	handOn(s, op)
	for _, region := range op.Regions() {
		s.visitPart(region, s.receive)
	}
	s.receive(op.Results())
}

// choice serves an op that runs at most one of its regions, once. If one is sure to run, each gets the buffers that end in the op.
func choice(s *State, op *mlir.Op) {
	var ending []*storage
	if !slices.ContainsFunc(op.Regions(), (*mlir.Region).Empty) {
		ending = s.endingIn(op)
	}
	round := s.scope.round
	for _, region := range op.Regions() {
		if region.Empty() {
			continue
		}
		block := region.Entry()
		branch := &scope{block: block, round: round, skipped: span{s.spans.Get(block.Last()).last + 1, s.spans.Get(op).last}}
		s.visit(branch, func() {
			for _, st := range ending {
				st.round, st.lent = round, false
				branch.adopt(st)
			}
		})
	}
	for _, st := range ending {
		st.owner, st.round = nil, nil
	}
	s.receive(op.Results())
}

// endingIn returns the storages of the current block that are used in op, and not read after it.
func (s *State) endingIn(op *mlir.Op) (ending []*storage) {
	seen := map[*storage]bool{}
	for inner := range op.Walk() {
		for _, v := range inner.Operands() {
			t := s.tensors.Get(v)
			if t == nil || t.storage == nil || seen[t.storage] {
				continue
			}
			seen[t.storage] = true
			if t.storage.owner == s.scope && !t.storage.lent && !s.isReadAfter(t.storage, s.spans.Get(op).last) {
				ending = append(ending, t.storage)
			}
		}
	}
	return ending
}

// forall lets the threads work in the buffers of the shared tensors.
func forall(s *State, op *scf.ForallOp) {
	start, _ := op.Op().OperandRange(3)
	for i, result := range op.Outputs() {
		s.Update(start+i, result)
	}
	body := op.Body().Entry()
	s.visit(&scope{block: body, round: body}, func() {
		for i, arg := range op.Shared() {
			t := s.tensors.Get(arg)
			s.borrow(t, s.tensors.Get(op.Outputs()[i]).buffer, true)
			t.shared = t
		}
	})
	plain := scf.Forall(s, nil, op.DynamicLowerBounds(), op.DynamicUpperBounds(), op.DynamicSteps(), nil,
		op.StaticLowerBound(), op.StaticUpperBound(), op.StaticStep(), mlir.With("mapping", op.Op().Prop("mapping")))
	plain.Op().SetAttrs(op.Op().Attrs())
	plain.Body().TakeBlocks(op.Body(), nil)
	s.shared = append(s.shared, body)
}

// inParallel does the insertions of a thread, once it has set aside the sources that they might overwrite.
func inParallel(s *State, op *scf.InParallelOp) {
	var copies []func()
	for update := range op.Body().Ops() {
		insert, ok := update.View().(*tensor.ParallelInsertSliceOp)
		if !ok {
			s.failf(update, "has no rule for bufferization")
			return
		}
		s.replaced = append(s.replaced, update)
		if s.isInPlace(insert) {
			continue
		}
		source := s.Read(insert.Source())
		if s.tensors.Get(insert.Source()).shared != nil {
			source = s.temporary(insert.Source()).buffer
		}
		copies = append(copies, func() {
			memref.Copy(s, source, s.subView(s.Read(insert.Dest()), insert.Slice(), shaped.MemRefOf(source).Shape()))
		})
	}
	for _, build := range copies {
		build()
	}
}
