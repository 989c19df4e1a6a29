package passes

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/analysis/alias"
	"github.com/gomlir/gomlir/analysis/dependence"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/rewrite"
)

// ApartAttr is the unit attribute which promises that no step of an op touches an element that another writes through another memref.
const ApartAttr = "operands_apart"

// A Guard is what must hold before the steps of an op may run in another order: that some of its memrefs do not overlap.
type Guard struct {
	op    linalg.Nest
	pairs [][2]*mlir.Value
	// inPlace says that an init is also an input, which the parts of the op would no longer show.
	inPlace bool
}

// GuardOf returns the guard of op, or says why its steps must keep their order whatever its memrefs are.
// It does not look at reductions.
func GuardOf(op linalg.Nest) (Guard, error) {
	g := Guard{op: op}
	var aliases alias.Info
	read, err := readsOfBody(&aliases, op)
	if err != nil || op.Op().Attr(ApartAttr) != nil {
		return g, err
	}
	start, end := op.InitRange()
	for i := start; i < end && err == nil; i++ {
		if mlir.AnyMemRef.Accepts(op.Op().Operand(i).Type()) {
			err = g.addInit(&aliases, i, read)
		}
	}
	return g, err
}

// readsOfBody returns the ops in the regions of op that read memory. One with any other effect is an error.
func readsOfBody(aliases *alias.Info, op linalg.Nest) (readers []*mlir.Op, err error) {
	for _, region := range op.Op().Regions() {
		for inner := range region.Ops() {
			switch effects := aliases.Effects(inner, nil); {
			case inner.Def() == linalg.IndexDef:
			case effects&^mlir.Reads != 0:
				return nil, fmt.Errorf("'%s' in the body has effects, whose order would change", inner.Name())
			case effects != 0:
				readers = append(readers, inner)
			}
		}
	}
	return readers, nil
}

// addInit adds what keeps operand i apart from the inputs, from earlier inits, and from what the body reads.
func (g *Guard) addInit(aliases *alias.Info, i int, readers []*mlir.Op) error {
	op, maps := g.op.Op(), g.op.Maps()
	start, end := g.op.InitRange()
	init := op.Operand(i)
	if !dependence.HasDistinctElements(init) {
		return fmt.Errorf("the elements of operand %d overlap each other", i)
	}
	var others []*mlir.Value
	for k, other := range op.Operands() {
		switch isInit := start <= k && k < end; {
		case isInit && k >= i, !mlir.AnyMemRef.Accepts(other.Type()), !isInit && g.ignores(k):
		case !isSameView(other, init):
			others = append(others, other)
		case !isInit && maps[k].Equal(maps[i]) && visitsOnce(maps[i], maps):
			g.inPlace = true
		default:
			return fmt.Errorf("one step may write an element of operand %d that another uses as operand %d", i, k)
		}
	}
	for _, reader := range readers {
		if aliases.Effects(reader, init) == 0 {
			continue
		}
		effects, _ := mlir.AppendEffects(nil, reader)
		if len(effects) != 1 || len(reader.Regions()) > 0 || !isOuterMemRef(effects[0].Value, op) || effects[0].Value == init {
			return fmt.Errorf("'%s' in the body may read operand %d, which other steps write", reader.Name(), i)
		}
		others = append(others, effects[0].Value)
	}
	for _, other := range others {
		switch pair := [2]*mlir.Value{other, init}; {
		case slices.Contains(g.pairs, pair), aliases.Alias(other, init) == alias.No:
		case !memref.HasSpan(op, other) || !memref.HasSpan(op, init):
			return errors.New("its memrefs may overlap, and their types do not say where their elements lie")
		default:
			g.pairs = append(g.pairs, pair)
		}
	}
	return nil
}

func (g *Guard) ignores(input int) bool {
	s, ok := g.op.(linalg.Structured)
	return ok && s.Body().Arg(input).Unused()
}

func isOuterMemRef(v *mlir.Value, op *mlir.Op) bool {
	return v != nil && mlir.AnyMemRef.Accepts(v.Type()) && v.Block().Parent() != op && !op.Contains(v.Block().Parent())
}

func isSameView(x, y *mlir.Value) bool {
	return x == y || mlir.Is[*memref.SubViewOp](x) && !y.IsArg() && mlir.Equivalence{IgnoreLocations: true}.Equal(x.Op(), y.Op())
}

// visitsOnce reports whether m leads each step to elements of its own. A loop that no map has is no loop.
func visitsOnce(m affinemap.Map, all []affinemap.Map) bool {
	for loop := range m.Dims {
		isUsed := slices.ContainsFunc(all, func(other affinemap.Map) bool { return other.UsesDim(loop) })
		if isUsed && !slices.ContainsFunc(m.Results, affinemap.Dim(loop).Equal) {
			return false
		}
	}
	return true
}

// Build moves the op into an scf.if that compares the addresses, if any are in doubt. Where they overlap, its plain loops run instead.
func (g Guard) Build(r *rewrite.Rewriter) {
	op := g.op.Op()
	if len(g.pairs) > 0 {
		r.StandAt(op)
		apart := memref.Apart(r, g.pairs[0][0], g.pairs[0][1])
		for _, pair := range g.pairs[1:] {
			apart = arith.AndI(r, apart, memref.Apart(r, pair[0], pair[1]))
		}
		nothing := func(*mlir.Builder) []*mlir.Value { return nil }
		choice := scf.BuildIf(r.Builder, apart, nothing, nothing).Op()
		plain := r.At(mlir.Before(choice.Region(1).Entry().Last())).Clone(op, nil)
		// As loops, the copy is out of reach of the steps that look for structured ops.
		if s, ok := mlir.As[linalg.Structured](plain); ok {
			r.StandAt(plain)
			ToFors(r, s)
		}
		r.Move(op, mlir.Before(choice.Region(0).Entry().Last()))
		r.StandAt(op)
	}
	if len(g.pairs) > 0 || g.inPlace {
		r.SetAttr(op, ApartAttr, mlir.UnitValue)
	}
}
