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

// location returns the metadata for the location of an instruction, or "" if it has none.
func (x *Exporter) location(loc mlir.Location) string {
	if x.fn.subprogram == "" {
		return ""
	}
	at, ok := x.resolve(loc, x.fn.subprogram, "")
	if !ok {
		return ""
	}
	return x.locationNode(at)
}

func (x *Exporter) locationNode(at sourcePlace) string {
	ref, ok := x.debug.places[at]
	if !ok {
		text := "!DILocation(line: " + strconv.Itoa(at.line) + ", column: " + strconv.Itoa(at.column) + ", scope: " + at.scope
		if at.inlinedAt != "" {
			text += ", inlinedAt: " + at.inlinedAt
		}
		ref = x.meta.define(x.meta.reserve(), text+")")
		x.debug.places[at] = ref
	}
	return ref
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
	if llvm.AnyDILocalScope.AcceptsAttr(cmp.Or[mlir.Attribute](loc.Metadata(), mlir.UnitValue)) {
		scope = x.node(loc.Metadata())
	}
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
		inlinedAt = x.locationNode(call)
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
	loc := x.location(op.Loc())
	if loc == "" {
		x.warnf("is left out, since it has no location in a function with debug info")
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
