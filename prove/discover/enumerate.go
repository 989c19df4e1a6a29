package discover

import (
	"hash/maphash"
	"iter"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A stock has one term for each list of values that has been found.
type stock struct {
	operators []*operator
	// shelves has the terms of each type and size.
	shelves map[shelf][]*term
	known   map[fingerprint]*term
	seed    maphash.Seed
}

type shelf struct {
	typ  mlir.Type
	size int
}

type fingerprint struct {
	typ  mlir.Type
	hash uint64
}

// maxKept bounds the terms whose values are kept, at about a kilobyte each.
const maxKept = 300_000

func newStock(operators []*operator, leaves []*term) *stock {
	s := &stock{operators: operators, shelves: map[shelf][]*term{}, known: map[fingerprint]*term{}, seed: maphash.MakeSeed()}
	for _, leaf := range leaves {
		if s.find(leaf.typ, leaf.values) == nil {
			s.keep(leaf, leaf.values, true)
		}
	}
	return s
}

func (s *stock) find(t mlir.Type, v *values) *term { return s.known[fingerprint{t, v.hash(s.seed)}] }

// keep adds a term with its values. Only one that is to be a part of larger terms needs a copy of them.
func (s *stock) keep(t *term, v *values, asPart bool) {
	s.known[fingerprint{t.typ, v.hash(s.seed)}] = t
	if asPart {
		t.values = new(*v)
		s.shelves[shelf{t.typ, t.size}] = append(s.shelves[shelf{t.typ, t.size}], t)
	}
}

// combinations yields each operator with each choice of arguments from the stock that makes a term of some size, and of a
// type unless that is nil. It leaves out those of constants alone. The list is used again.
func (s *stock) combinations(size int, result mlir.Type) iter.Seq2[*operator, []*term] {
	return func(yield func(*operator, []*term) bool) {
		var args []*term
		var choose func(o *operator, left, first int) bool
		choose = func(o *operator, left, first int) bool {
			i := len(args)
			if i == len(o.operands) {
				return !slices.ContainsFunc(args, func(t *term) bool { return t.variables != 0 }) || yield(o, args)
			}
			for size := left; size >= 0 && (size == left || i < len(o.operands)-1); size-- {
				terms := s.shelves[shelf{o.operands[i], size}]
				from := 0
				// Of the two orders of a commutative op, the larger or earlier term comes first.
				if i == 1 && o.commutes() && size >= args[0].size {
					from = first
					if size > args[0].size {
						continue
					}
				}
				for j := from; j < len(terms); j++ {
					args = append(args[:i], terms[j])
					if !choose(o, left-size, j) {
						return false
					}
				}
			}
			args = args[:i]
			return true
		}
		for _, o := range s.operators {
			if (result == nil || o.result == result) && !choose(o, size-1, 0) {
				return
			}
		}
	}
}
