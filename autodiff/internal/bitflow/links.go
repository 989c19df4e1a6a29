package bitflow

import (
	"math"
	"math/big"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// A Float lies among the bits of a value. It may stick out at either end.
type Float struct {
	Offset int
	Type   *mlir.FloatType
	// Swapped says that its bytes are in reverse order. Those of its derivative never are.
	Swapped bool
}

// Fraction returns the number of bits below the exponent, but for a leading one.
func (f Float) Fraction() int { return f.Type.Format().Precision() - 1 }

// End returns the offset of the first bit after f.
func (f Float) End() int { return f.Offset + f.Type.Width() }

// IsHit reports whether some of a set of bits are in the fraction of f.
func (f Float) IsHit(bits *big.Int) bool {
	for i := max(f.Offset, 0); i < f.Offset+f.Fraction() && bits.Sign() != 0; i++ {
		if bits.Bit(i) != 0 {
			return true
		}
	}
	return false
}

// index returns which bit of f lies at a place in its value, or -1.
func (f Float) index(place int) int {
	if place < f.Offset || place >= f.End() {
		return -1
	}
	if f.Swapped {
		return swappedIndex(place-f.Offset, f.Type.Width())
	}
	return place - f.Offset
}

// FloatsOf returns the lanes of a float or a vector of them, and nil for any other type.
func FloatsOf(t mlir.Type) (floats []Float) {
	if elem, ok := mlir.ElemType(t).(*mlir.FloatType); ok {
		count, width := Lanes(t)
		for i := range count {
			floats = append(floats, Float{Offset: i * width, Type: elem})
		}
	}
	return floats
}

// IsWhole reports whether a value of type typ has all of f, in a place where it can be told from its neighbours.
func (t *Tracer) IsWhole(f Float, typ mlir.Type) bool {
	_, lane := Lanes(typ)
	return f.Offset >= 0 && f.End() <= Width(typ) && (!t.BigEndian || lane == f.Type.Width() && f.Offset%lane == 0)
}

// A Change is how much of a float an expression alters.
type Change uint8

// The changes.
const (
	Unchanged Change = iota
	// Resigned floats have another sign, which is known only at run time.
	Resigned
	// rescaled floats have another exponent, or have moved by some units in the last place.
	rescaled
	// Masked floats pass or not, as other bits decide at run time. If they do, they may be rescaled.
	Masked
)

// A Link says that a float of an expression moves with one of a root.
type Link struct {
	Root     *mlir.Value
	From, To Float
	Change   Change
	// Slope is how many units in its last place To moves for each of From, in the direction of its sign.
	// For a float that is Unchanged it is the derivative, 1 or -1.
	Slope float64
	// Toggled says that the float goes through an xor with bits that are known only at run time.
	Toggled bool
}

// fewestBits is how much of a fraction must be kept for its loss to count as rounding, as a narrowing conversion's does.
// Fewer may well be the index into a table, which has no derivative.
const fewestBits = 11

// A run is the bits of a fraction that have all moved by one distance.
type run struct {
	shift  int
	places []int
	// some has what happened to any of the bits, and all what happened to each.
	some, all way
}

// runsOf returns where the fraction of a root's float lies in some bits.
func runsOf(bits []bit, root *mlir.Value, f Float) (runs []*run) {
	for place, b := range bits {
		for _, s := range b.sources {
			k := f.index(int(s.index))
			if s.root != root || k < 0 || k >= f.Fraction() {
				continue
			}
			i := slices.IndexFunc(runs, func(r *run) bool { return r.shift == place-k })
			if i < 0 {
				i, runs = len(runs), append(runs, &run{shift: place - k, all: s.way})
			}
			r := runs[i]
			r.places, r.some, r.all = append(r.places, place), r.some|s.way, r.all&s.way
		}
	}
	return runs
}

// is reports whether b is bit k of a root's float and nothing else, and tells whether it is inverted.
func (b bit) is(root *mlir.Value, f Float, k int) (flipped, ok bool) {
	if len(b.sources) != 1 {
		return false, false
	}
	s := b.sources[0]
	return s.way == inverted, s.root == root && f.index(int(s.index)) == k && s.way&^inverted == 0
}

// Links returns what becomes in v of a float of one of its roots, and the bits of v that hold parts of its fraction to no purpose.
// Where v is a float, or is known to be read as floats, those are the targets.
func (t *Tracer) Links(v, root *mlir.Value, f Float, targets []Float) (links []Link, stray *big.Int) {
	bits, stray := t.bitsOf(v), new(big.Int)
	runs, whole := runsOf(bits, root, f), t.IsWhole(f, root.Type())
	if to, ok := swappedIn(bits, root, f, runs); ok && whole && t.IsBits(v) && t.IsWhole(to, v.Type()) {
		return []Link{{Root: root, From: f, To: to, Slope: 1}}, stray
	}
	for _, r := range runs {
		candidates := targets
		if natural := (Float{Offset: r.shift, Type: f.Type}); t.IsBits(v) && r.shift%8 == 0 && t.IsWhole(natural, v.Type()) {
			candidates = append([]Float{natural}, targets...)
		}
		found := len(links)
		for _, to := range candidates {
			if link, ok := r.link(bits, root, f, to); ok && whole && (link.Change != Masked || !t.slides(v)) {
				links = append(links, link)
				break
			}
		}
		for _, place := range r.places {
			if len(links) == found {
				stray.SetBit(stray, place, 1)
			}
		}
	}
	return slices.DeleteFunc(links, func(l Link) bool { return l.To.IsHit(stray) }), stray
}

// slides reports whether an expression has a mask that is shifted by a variable amount, which is sure to cut fractions short.
func (t *Tracer) slides(v *mlir.Value) bool {
	return slices.ContainsFunc(t.Roots(v), func(root *mlir.Value) bool {
		code := opcode.Of(root).Code
		return (code == opcode.Shl || code == opcode.LShr || code == opcode.AShr) && mlir.ConstantOf(root.Op().Operand(0)) != nil
	})
}

// swappedIn returns where a float lies with its bytes reversed, if it does and there is no more of it.
func swappedIn(bits []bit, root *mlir.Value, f Float, runs []*run) (to Float, ok bool) {
	width := f.Type.Width()
	if len(runs) != (f.Fraction()+7)/8 || len(runs) < 2 || width%16 != 0 {
		return to, false
	}
	to = Float{Offset: runs[len(runs)-1].shift - (width - 8), Type: f.Type, Swapped: true}
	for place := to.Offset; place < to.End(); place++ {
		if place < 0 || place >= len(bits) {
			return to, false
		}
		if flipped, same := bits[place].is(root, f, to.index(place)); flipped || !same {
			return to, false
		}
	}
	return to, true
}

// link tells whether a run is the top of its fraction, and lies in the float to so that it has a meaning there.
func (r *run) link(bits []bit, root *mlir.Value, from, to Float) (link Link, ok bool) {
	low, high := r.places[0], r.places[len(r.places)-1]
	if high-r.shift != from.Fraction()-1 || high-low+1 != len(r.places) || len(r.places) < min(fewestBits, from.Fraction()) ||
		to.Swapped || low < to.Offset || low >= to.Offset+to.Fraction() || high >= to.End()-1 || r.some&doubled != 0 {
		return link, false
	}
	link = Link{Root: root, From: from, To: to, Slope: 1, Toggled: r.some&toggled != 0}
	inPlace := from.Type == to.Type && r.shift == to.Offset
	if inPlace && r.some == 0 && keeps(bits, root, from, to) {
		if flipped, same := bits[to.End()-1].is(root, from, from.Type.Width()-1); !same {
			link.Change = Resigned
		} else if flipped {
			link.Slope = -1
		}
		return link, !from.Swapped || link.Change == Unchanged
	}
	// Without an exponent, a fraction is a subnormal number, whose derivative would underflow.
	subnormal := !slices.ContainsFunc(bits[to.Offset+to.Fraction():to.End()-1], func(b bit) bool { return !b.zero })
	if subnormal || from.Swapped || !isPlain(from) || !isPlain(to) {
		return link, false
	}
	if r.some&masked != 0 {
		link.Change = Masked
		return link, inPlace && len(r.places) == from.Fraction() && r.some&summed == 0
	}
	link.Change, link.Slope = rescaled, math.Ldexp(1, r.shift-to.Offset)
	if r.all&inverted != 0 {
		link.Slope = -link.Slope
	}
	return link, r.some&inverted == r.all&inverted
}

// isPlain reports whether a float has the fields of IEEE 754, and masks that fit an int64.
func isPlain(f Float) bool {
	return f.Type == mlir.F16 || f.Type == mlir.BF16 || f.Type == mlir.F32 || f.Type == mlir.F64
}

// keeps reports whether the exponent of to is that of from.
func keeps(bits []bit, root *mlir.Value, from, to Float) bool {
	for k := from.Fraction(); k < from.Type.Width()-1; k++ {
		if flipped, same := bits[to.Offset+k].is(root, from, k); flipped || !same {
			return false
		}
	}
	return true
}

// Origins returns the floats that the roots of v would have to hold for v to have a target from them. Such a
// float keeps its type, and nearly its place, or else any integer would do.
func (t *Tracer) Origins(v *mlir.Value, target Float) (links []Link) {
	if !t.IsWhole(target, v.Type()) {
		return nil
	}
	k := max(target.Fraction()-3, 0)
	for _, s := range t.bitsOf(v)[target.Offset+k].sources {
		guess := Float{Offset: (int(s.index) - k + 1) &^ 7, Type: target.Type}
		found, stray := t.Links(v, s.root, guess, []Float{target})
		i := slices.IndexFunc(found, func(l Link) bool { return l.To == target && math.Abs(l.Slope) <= 2 })
		if i >= 0 && stray.Sign() == 0 {
			links = append(links, found[i])
		}
	}
	return links
}

// Reach returns the bits of v that depend on some bits of a root.
func (t *Tracer) Reach(v, root *mlir.Value, from *big.Int) *big.Int {
	reached := new(big.Int)
	for place, b := range t.bitsOf(v) {
		if slices.ContainsFunc(b.sources, func(s source) bool { return s.root == root && from.Bit(int(s.index)) != 0 }) {
			reached.SetBit(reached, place, 1)
		}
	}
	return reached
}

// ZerosBelow returns how many of the low bits of each lane of v are sure to be zero.
func (t *Tracer) ZerosBelow(v *mlir.Value) int {
	_, zeros := Lanes(v.Type())
	if !fits(v) {
		return 0
	}
	for lane := range slices.Chunk(t.bitsOf(v), zeros) {
		if i := slices.IndexFunc(lane, func(b bit) bool { return !b.zero }); i >= 0 {
			zeros = min(zeros, i)
		}
	}
	return zeros
}
