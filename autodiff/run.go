package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A runKey names a value that lasts for one run of a derivative.
type runKey struct {
	name  string
	value *mlir.Value
	lane  int
}

// A runValue is such a value as the root has it.
type runValue struct {
	*mlir.Value
	key     runKey
	release func(*mlir.Value)
}

// PerRun returns a value that each run of the derivative has one of for each name and lane, so that runs share nothing.
// Open builds it where the derivative starts, and release, unless it is nil, builds what ends it. Both get the root's sweep.
func (s *Sweep) PerRun(name string, open func(*Sweep) *mlir.Value, release func(*Sweep, *mlir.Value)) *mlir.Value {
	root := s.p.root().sweep
	return s.perRun(runKey{name: name}, func() *mlir.Value { return open(root) }, func(v *mlir.Value) {
		if release != nil {
			release(root, v)
		}
	})
}

func (s *Sweep) perRun(key runKey, open func() *mlir.Value, release func(*mlir.Value)) *mlir.Value {
	key.lane = s.lane
	root := s.p.root()
	if root.runValues[key] == nil {
		r := root.sweep
		point, loc, onInsert, lane := r.Point, r.Loc, r.OnInsert, r.lane
		r.Point, r.Loc, r.OnInsert, r.lane = mlir.AtStart(root.body().Entry()), root.original.Loc(), nil, key.lane
		v := open()
		r.Point, r.Loc, r.OnInsert, r.lane = point, loc, onInsert, lane
		root.addRunValue(key, v)
		s.p.perRun = append(s.p.perRun, runValue{v, key, release})
	}
	return s.p.runValueIn(s.f, key)
}

func (f *function) addRunValue(key runKey, v *mlir.Value) {
	if f.runValues == nil {
		f.runValues = map[runKey]*mlir.Value{}
	}
	f.runValues[key], f.runKeys = v, append(f.runKeys, key)
}

// runValueIn makes a value of the run an argument of a function, and of all that lead to it.
func (p *program) runValueIn(f *function, key runKey) *mlir.Value {
	t := p.root().runValues[key].Type()
	for work := []*function{f}; len(work) > 0; work = work[1:] {
		if each := work[0]; each.runValues[key] == nil && each.active {
			each.addRunValue(key, each.body().Entry().AddArg(t, each.original.Loc()))
			for _, call := range each.callers {
				work = append(work, call.in)
			}
		}
	}
	return f.runValues[key]
}

// releaseRunValues builds the end of a run, in the root.
func (s *Sweep) releaseRunValues() {
	lane := s.lane
	for _, v := range slices.Backward(s.p.perRun) {
		s.lane, s.Loc = v.key.lane, s.f.original.Loc()
		if v.release != nil {
			v.release(v.Value)
		}
	}
	s.lane = lane
}

// passRunValues completes the calls of forward sweeps, once all have asked for what they need.
func (s *Sweep) passRunValues() {
	for _, call := range s.calls {
		if call.backward || len(call.callee.runKeys) == 0 {
			continue
		}
		args := slices.Clone(call.placeholder.Operands())
		for _, key := range call.callee.runKeys {
			args = append(args, s.f.runValues[key])
		}
		call.placeholder.SetOperands(args...)
	}
}
