package autodiff

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// Accumulate adds d to the adjoint of v, if v has one.
func (s *Sweep) Accumulate(v, d *mlir.Value) {
	if !s.p.hasAdjoint(v) && !s.relays[v] {
		return
	}
	t, key := s.shadowType(v), laned{v, s.lane}
	d = s.Num(d).Convert(opcode.Bitcast, t).Value
	if s.isLocal(v) {
		s.sums[key] = s.sumOrFirst(s.sums[key], d)
		return
	}
	cell := s.cell(v)
	s.f.target.Set(s.Builder, cell, s.Sum(s.f.target.Get(s.Builder, cell, t), d))
}

// Adjoint returns the adjoint of one of the op's results, and clears it.
func (s *Sweep) Adjoint(v *mlir.Value) *mlir.Value {
	return s.fitted(s.orZero(s.takeSum(v), s.shadowType(v)), v)
}

// isLocal reports whether the sweep stands in the reverse of the block that defines v. What is added there needs no cell.
func (s *Sweep) isLocal(v *mlir.Value) bool {
	return s.segment != nil && v.Block() == s.segment.forward && s.Point.Block == s.segment.start.Block()
}

// take returns and clears the adjoint of v. It returns nil for one that is sure to be zero.
func (s *Sweep) take(v *mlir.Value) *mlir.Value {
	if sum := s.takeSum(v); sum != nil {
		return s.fitted(sum, v)
	}
	return nil
}

// takeSum is take for an adjoint that is only passed on, and so may be a zero without sizes. See [Shapes].
func (s *Sweep) takeSum(v *mlir.Value) *mlir.Value {
	key := laned{v, s.lane}
	sum := s.sums[key]
	delete(s.sums, key)
	if cell := s.cells[key]; cell != nil {
		t := s.shadowType(v)
		sum = s.sumOrFirst(sum, s.f.target.Get(s.Builder, cell, t))
		s.clearCell(s.Builder, adjointCell{cell, t})
	}
	return sum
}

func (s *Sweep) cell(v *mlir.Value) *mlir.Value {
	key := laned{v, s.lane}
	if s.cells[key] == nil {
		t := s.shadowType(v)
		c := adjointCell{s.reverseCell(t), t}
		s.cells[key] = c.cell
		if v.Region() == s.f.body() {
			s.adjointCells = append(s.adjointCells, c)
		}
		s.clearCell(s.f.builderAt(mlir.Before(s.zeroing), s.f.original.Loc()), c)
	}
	return s.cells[key]
}

// reverseEntry returns the first block of the function that the reverse sweep ends up in.
func (s *Sweep) reverseEntry() *mlir.Block {
	if s.f.split {
		return s.turn
	}
	return s.f.body().Entry()
}

func (s *Sweep) reverseCell(t mlir.Type) *mlir.Value {
	return s.f.target.Cell(s.atStart(s.reverseEntry()), t)
}

// spill moves what has been added to the adjoints of values into their cells, where other blocks find it.
func (s *Sweep) spill(values []*mlir.Value) {
	for _, v := range values {
		for range s.Lanes() {
			if s.sums[laned{v, s.lane}] != nil {
				cell := s.cell(v)
				s.f.target.Set(s.Builder, cell, s.takeSum(v))
			}
		}
	}
}
