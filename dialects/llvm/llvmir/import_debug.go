package llvmir

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
)

// maxMetadataDepth bounds a chain of nodes that refer to each other.
const maxMetadataDepth = 100_000

// A debugImporter converts debug info, for one goroutine.
//
// An attribute cannot contain itself, so a cycle is cut at the first composite type or
// subprogram that is met twice: there a stand-in refers to it by its recId. An attribute
// that holds such a stand-in is good only until the node that it stands for is finished.
type debugImporter struct {
	ctx    *mlir.Context
	poller cancel.Poller
	losses *losses
	// enabled is set if the module has subprograms. Otherwise bodies are converted in parallel, and may not come here.
	enabled  bool
	nodes    ll.NodeMap[*debugNode]
	numNodes int
	stack    []debugFrame
	locs     ll.NodeMap[mlir.Location]
	scopes   ll.NodeMap[*debugScope]
	exprs    map[*ll.Node]mlir.Attribute
	origins  origins
	visits   int
}

type debugNode struct {
	attr mlir.Attribute
	done bool
	// needs is the depth of the innermost open node that attr holds a stand-in for, or 0.
	needs int
	// depth is the node's last place on the stack, from 1, or 0 if it is not open.
	depth     int
	id, recID mlir.Attribute
	seen      bool
}

// A debugFrame belongs to a node that is being converted.
type debugFrame struct {
	needs      []int        // the depths of the nodes whose stand-ins it has used, in order
	dependents []*debugNode // to be forgotten when it is finished
	// cuttable is the depth of the innermost frame so far at which a cycle can be cut, or 0.
	cuttable int
}

func (f *debugFrame) need(depth int) {
	if i, found := slices.BinarySearch(f.needs, depth); !found {
		f.needs = slices.Insert(f.needs, i, depth)
	}
}

func (d *debugImporter) init(ctx *mlir.Context, losses *losses) {
	*d = debugImporter{
		ctx: ctx, poller: cancel.On(ctx.Cancellation(nil)), losses: losses,
		stack: make([]debugFrame, 1), exprs: map[*ll.Node]mlir.Attribute{},
		origins: origins{nodes: map[mlir.Attribute]*ll.Node{}, twins: map[mlir.Attribute]int64{}},
	}
}

func (d *debugImporter) top() *debugFrame { return &d.stack[len(d.stack)-1] }

// root converts a node that code or a symbol refers to. It returns nil, and reports a loss, if it cannot.
func (d *debugImporter) root(n *ll.Node, want mlir.AttrConstraint) mlir.Attribute {
	attr := d.nodeOf(n, want)
	switch {
	case n == nil:
	case attr == nil:
		d.losses.add(lostDebugInfo, n.Pos, "some of "+cmp.Or(n.Kind, "the tuples"))
	case n.Kind != "DIExpression" && !isPlace(n):
		d.origins.add(attr, n)
	}
	return attr
}

// nodeOf converts a node that should be of some kind, or returns nil.
func (d *debugImporter) nodeOf(n *ll.Node, want mlir.AttrConstraint) mlir.Attribute {
	if n == nil {
		return nil
	}
	if attr := d.node(n); attr != nil && want.AcceptsAttr(attr) {
		return attr
	}
	return nil
}

func (d *debugImporter) node(n *ll.Node) mlir.Attribute {
	if n.Kind == "DIExpression" {
		return d.expression(n)
	}
	kind := debugKinds()[n.Kind]
	if kind == nil {
		return nil
	}
	state := d.nodes.Get(n)
	if state == nil {
		state = new(debugNode)
		d.nodes.Set(n, state)
		d.numNodes++
	}
	if !state.done && state.depth > 0 {
		if kind.recursive() {
			state.recID = cmp.Or(state.recID, d.distinct())
			d.remember(state, d.ctx.DefinedAttr(kind.def, state.recID, mlir.True), state.depth)
		} else if d.top().cuttable < state.depth {
			ll.Fail(n.Pos, "this %s contains itself, but not by way of a composite type or subprogram", n.Kind)
		}
	}
	if !state.done {
		d.visit(n, kind, state)
	} else if state.needs > 0 {
		d.top().need(state.needs)
	}
	return state.attr
}

func (d *debugImporter) distinct() mlir.Attribute { return d.ctx.NewDistinct(mlir.UnitValue) }

func (d *debugImporter) remember(state *debugNode, attr mlir.Attribute, needs int) {
	state.attr, state.done, state.needs = attr, true, needs
	if needs > 0 {
		d.stack[needs].dependents = append(d.stack[needs].dependents, state)
	}
}

// budget returns how many conversions the nodes met so far are worth. A node in a cycle is
// converted again for each way into it, and among types that all refer to each other
// there are exponentially many ways.
func (d *debugImporter) budget() int { return 30_000 + 16*d.numNodes }

func (d *debugImporter) visit(n *ll.Node, kind *debugKind, state *debugNode) {
	d.poller.Poll()
	outer, depth := state.depth, len(d.stack)
	if depth > maxMetadataDepth {
		ll.Fail(n.Pos, "metadata nests deeper than the limit of %d", maxMetadataDepth)
	}
	d.visits++
	if d.visits > 8*d.budget() {
		ll.Fail(n.Pos, "this debug info has too many cycles to be written without them")
	}
	frame := debugFrame{cuttable: d.top().cuttable}
	if kind.recursive() {
		frame.cuttable = depth
	}
	state.depth, d.stack = depth, append(d.stack, frame)
	params := d.params(n, kind, state)
	frame, state.depth, d.stack = d.stack[depth], outer, d.stack[:depth]

	needs, repeated := slices.BinarySearch(frame.needs, depth)
	var attr mlir.Attribute
	if params != nil {
		if repeated && kind.recursive() {
			params[0] = state.recID
		}
		attr = d.ctx.DefinedAttr(kind.def, params...)
	}
	for _, dependent := range frame.dependents {
		if dependent.needs == depth {
			dependent.done = false
		}
	}
	innermost := 0
	for _, innermost = range frame.needs[:needs] {
		d.top().need(innermost)
	}
	if innermost == 0 && isPlace(n) {
		attr = d.tellApart(attr, n)
		d.origins.add(attr, n)
	}
	d.remember(state, attr, innermost)
}

// A debugScope is what the locations in one scope share.
type debugScope struct {
	attr mlir.Attribute
	file mlir.Location
}

func (d *debugImporter) locationIn(n *ll.Node, line, column ll.Operand) mlir.Location {
	scope := d.scopes.Get(n)
	if scope == nil {
		scope = &debugScope{attr: d.root(n, llvm.AnyDIScope)}
		var name string
		if file := n.Field("file").Node; file != nil {
			name = file.Field("filename").Str()
		}
		scope.file = d.ctx.FileLoc(name, 0, 0)
		d.scopes.Set(n, scope)
	}
	return d.ctx.FusedLoc(scope.attr, scope.file.At(int(fieldNumber(line, n)), int(fieldNumber(column, n))))
}

// location converts a DILocation, which may be nil.
func (d *debugImporter) location(n *ll.Node) mlir.Location {
	if n == nil {
		return mlir.Location{}
	}
	return d.inlinedLocation(n, 0)
}

func (d *debugImporter) inlinedLocation(n *ll.Node, depth int) mlir.Location {
	loc := d.locs.Get(n)
	if loc != (mlir.Location{}) {
		return loc
	}
	scope := n.Field("scope").Node
	if n.Kind != "DILocation" || scope == nil || depth > maxMetadataDepth {
		ll.Fail(n.Pos, "expected a DILocation with a scope, not inlined into itself")
	}
	if !d.enabled {
		ll.Fail(n.Pos, "this location is in no DISubprogram")
	}
	loc = d.locationIn(scope, n.Field("line"), n.Field("column"))
	if caller := n.Field("inlinedAt").Node; caller != nil {
		loc = d.ctx.CallSiteLoc(loc, d.inlinedLocation(caller, depth+1))
	}
	d.locs.Set(n, loc)
	return loc
}

func (d *debugImporter) functionLoc(g *ll.Global) mlir.Location {
	for _, a := range g.Attachments {
		if a.Kind == "dbg" {
			if a.Node.Kind != "DISubprogram" || !d.enabled {
				ll.Fail(a.Pos, "the !dbg of a function must be a numbered DISubprogram")
			}
			return d.locationIn(a.Node, a.Node.Field("line"), ll.Operand{})
		}
	}
	return mlir.Location{}
}
