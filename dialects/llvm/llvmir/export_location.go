package llvmir

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A sourcePlace is a DILocation. Its scope and inlinedAt are references to metadata.
type sourcePlace struct {
	line, column     int
	scope, inlinedAt string
}

// A placeNode is the reference to a DILocation, and to the subprogram of the function that it is in.
type placeNode struct{ ref, function string }

// location returns the metadata for a location in the current function, or "" if there is none.
// A place in another function, as that of an op that was moved from there, is none.
func (x *Exporter) location(loc mlir.Location) string {
	_, ref := x.place(loc)
	return ref
}

func (x *Exporter) place(loc mlir.Location) (at sourcePlace, ref string) {
	if x.fn.subprogram == "" {
		return at, ""
	}
	at, ok := x.resolve(loc, x.fn.subprogram, "")
	if !ok {
		return at, ""
	}
	if node := x.locationNode(at); node.function == x.fn.subprogram {
		return at, node.ref
	}
	return at, ""
}

// instructionLocation is location for the current op. LLVM wants one on each call that it could inline.
func (x *Exporter) instructionLocation() string {
	loc := x.location(x.op.Loc())
	if loc != "" || x.fn.subprogram == "" || x.op.Def() != llvm.CallDef && x.op.Def() != llvm.InvokeDef {
		return loc
	}
	name := mlir.StringValue(x.op.Prop("callee"))
	if address, ok := mlir.As[*llvm.AddressOfOp](mlir.First(x.op.Operands())); ok && name == "" {
		name = address.GlobalName()
	}
	if callee, ok := mlir.As[*llvm.FuncOp](x.symbols.Lookup(name)); ok && callee.Subprogram() != nil && !callee.Body().Empty() {
		return x.locationNode(sourcePlace{scope: x.fn.subprogram}).ref
	}
	return ""
}

func (x *Exporter) locationNode(at sourcePlace) placeNode {
	node, ok := x.debug.places[at]
	if !ok {
		node = placeNode{x.meta.reserve(), x.debug.owners[cmp.Or(at.inlinedAt, at.scope)]}
		text := append(append(x.meta.text, node.ref...), " = !DILocation(line: "...)
		text = append(strconv.AppendInt(text, int64(at.line), 10), ", column: "...)
		text = append(append(strconv.AppendInt(text, int64(at.column), 10), ", scope: "...), at.scope...)
		if at.inlinedAt != "" {
			text = append(append(text, ", inlinedAt: "...), at.inlinedAt...)
		}
		x.meta.text, x.debug.places[at] = append(text, ")\n"...), node
	}
	return node
}

// localScope returns the reference to a scope of code, and notes its subprogram. It returns "" for any other attribute.
func (x *Exporter) localScope(scope mlir.Attribute) string {
	var owner string
	switch scope.(type) {
	case *llvm.DISubprogramAttr, *llvm.DILexicalBlockAttr, *llvm.DILexicalBlockFileAttr:
	default:
		return ""
	}
	ref := x.node(scope)
	if x.debug.owners[ref] != "" {
		return ref
	}
	if subprogram, ok := scope.(*llvm.DISubprogramAttr); !ok {
		owner = x.debug.owners[x.localScope(paramNamed(scope, "scope"))]
	} else if isDefinition(subprogram) {
		owner = ref
	}
	x.require(owner != "", "has debug info in a scope that is not within the definition of a subprogram")
	x.debug.owners[ref] = owner
	return ref
}

// claimSubprogram gives the current function its subprogram, which no other definition may have.
func (x *Exporter) claimSubprogram(defined bool) {
	if defined {
		x.require(!x.debug.attached[x.fn.subprogram], "has the subprogram of another function in its location")
		x.debug.attached[x.fn.subprogram], x.debug.owners[x.fn.subprogram] = true, x.fn.subprogram
	}
}

// A scopedLocation is a question that resolve has answered. Locations share their parts.
type scopedLocation struct {
	loc              mlir.Location
	scope, inlinedAt string
}

// resolve returns the place of loc. It reports false if that has no line or no scope.
func (x *Exporter) resolve(loc mlir.Location, scope, inlinedAt string) (at sourcePlace, ok bool) {
	switch loc.Kind() {
	case mlir.UnknownLoc:
		return at, false
	case mlir.FileLoc:
		position, _ := loc.Position()
		if position.Col > math.MaxUint16 {
			position.Col = 0
		}
		return sourcePlace{position.Line, position.Col, scope, inlinedAt}, scope != ""
	}
	scope = cmp.Or(x.localScope(loc.Metadata()), scope)
	parts := loc.Children()
	if len(parts) == 1 {
		return x.resolve(parts[0], scope, inlinedAt)
	}
	question := scopedLocation{loc, scope, inlinedAt}
	if at, ok = x.debug.resolved[question]; !ok {
		if loc.Kind() == mlir.CallSiteLoc {
			at = x.resolveCall(parts[0], parts[1], scope, inlinedAt)
		} else {
			at = x.resolveFused(parts, scope, inlinedAt)
		}
		x.debug.resolved[question] = at
	}
	return at, at.scope != ""
}

func (x *Exporter) resolveCall(callee, caller mlir.Location, scope, inlinedAt string) sourcePlace {
	call, known := x.resolve(caller, scope, inlinedAt)
	if known {
		node := x.locationNode(call)
		inlinedAt, x.debug.owners[node.ref] = node.ref, node.function
	}
	if at, ok := x.resolve(callee, "", inlinedAt); ok && inlinedAt != "" {
		return at
	}
	return call
}

// resolveFused keeps as much of a place as all the parts agree on.
func (x *Exporter) resolveFused(parts []mlir.Location, scope, inlinedAt string) (common sourcePlace) {
	for i, part := range parts {
		at, ok := x.resolve(part, scope, inlinedAt)
		switch {
		case !ok:
			return sourcePlace{}
		case i == 0:
			common = at
		case at.scope != common.scope || at.inlinedAt != common.inlinedAt:
			common = sourcePlace{scope: cmp.Or(scope, common.scope), inlinedAt: inlinedAt}
		case at.line != common.line:
			common.line, common.column = 0, 0
		case at.column != common.column:
			common.column = 0
		}
	}
	return common
}

// putDebugRecord writes a debug intrinsic. LLVM IR has no place for one without a location.
func (x *Exporter) putDebugRecord(op *mlir.Op) error {
	at, loc := x.place(op.Loc())
	if x.fn.subprogram == "" && (op.Loc().Kind() == mlir.CallSiteLoc || op.Loc().Metadata() != nil) {
		return nil // It was inlined into a function without debug info, where LLVM ignores it too.
	}
	if loc == "" {
		x.warnf("is left out, since it has no location in a function with debug info")
		return nil
	}
	if !x.recordFits(op, at) {
		x.warnf("is left out, since it describes something of another function than its location is in")
		return nil
	}
	x.put("    #dbg_", strings.TrimPrefix(op.Name(), "llvm.intr.dbg."), "(")
	for _, v := range op.Operands() {
		x.putTyped(v)
		x.put(", ")
	}
	for i := range op.Def().Props {
		x.put(x.node(op.PropAt(i)), ", ")
	}
	x.put(loc, ")\n")
	return nil
}
