package dataflow

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A Constant is the fact that a value is always the same. With a nil Value it is
// the fact that nothing is known.
type Constant struct {
	Value mlir.Attribute
	// From is the kind of op that folded to the value. Its dialect can build it.
	From *mlir.OpInfo
}

// Constants finds the values that are constant and the blocks that never run, by
// folding ops. It leaves the IR as it was, but must have it to itself meanwhile.
func Constants(root mlir.OpLike) *Facts[Constant] {
	return Analysis[Constant]{
		Unknown: func(*mlir.Value) Constant { return Constant{} },
		Join: func(old, other Constant) Constant {
			if old.Value == other.Value {
				return old
			}
			return Constant{}
		},
		Transfer: new(trialFolder).transfer,
		Constant: func(c Constant) mlir.Attribute { return c.Value },
	}.Solve(root)
}

// A trialFolder undoes what a fold does to its op, since the facts may yet change.
type trialFolder struct {
	consts, props []mlir.Attribute
	operands      []*mlir.Value
	types         []mlir.Type
}

func (f *trialFolder) transfer(s *Step[Constant]) {
	if s.Op.Def() == nil || len(s.Op.Regions()) > 0 {
		return
	}
	f.consts = f.consts[:0]
	for _, c := range s.Operands {
		f.consts = append(f.consts, c.Value)
	}
	folded := f.fold(s.Op)
	results, ok := folded.(mlir.FoldResults)
	if !ok {
		results = mlir.FoldResults{folded}
	}
	if len(results) != len(s.Op.Results()) {
		return
	}
	for i, result := range results {
		switch result := result.(type) {
		case mlir.Attribute:
			s.Set(i, Constant{result, s.Op.Info()})
		case *mlir.Value:
			if result != nil && result.Op() != s.Op {
				s.Forward(i, result)
			}
		}
	}
}

func (f *trialFolder) fold(op *mlir.Op) mlir.FoldResult {
	f.operands, f.props, f.types = append(f.operands[:0], op.Operands()...), append(f.props[:0], op.Props()...), f.types[:0]
	for _, v := range op.Results() {
		f.types = append(f.types, v.Type())
	}
	attrs := op.Attrs()
	result := mlir.Fold(op, f.consts)
	if result == nil {
		return nil
	}
	if !slices.Equal(op.Operands(), f.operands) {
		op.SetOperands(f.operands...)
	}
	for i, a := range f.props {
		op.SetPropAt(i, a)
	}
	for i, t := range f.types {
		op.Result(i).SetType(t)
	}
	op.SetAttrs(attrs)
	return result
}
