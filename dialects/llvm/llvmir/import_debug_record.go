package llvmir

import (
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/mlir"
)

// debugCall converts a call of llvm.dbg.value or the like, the older form of a debug record.
func (c *converter) debugCall(in *ll.Instr, name string) {
	record := &ll.Instr{Op: ll.DbgAssign, Pos: in.Pos, Dbg: in.Dbg}
	for _, arg := range in.Args {
		if arg.Kind == ll.MetadataValue {
			record.Record = append(record.Record, *arg.Meta)
		}
	}
	switch kind := strings.TrimPrefix(name, "llvm.dbg."); {
	case in.Result != nil:
		ll.Fail(in.Pos, "a debug intrinsic has no result")
	case kind == "value" && len(record.Record) == 3:
		record.Op = ll.DbgValue
	case kind == "declare" && len(record.Record) == 3:
		record.Op = ll.DbgDeclare
	case kind == "label" && len(record.Record) == 1:
		record.Op = ll.DbgLabel
	}
	c.debugRecord(record)
}

func (c *converter) debugRecord(in *ll.Instr) {
	switch {
	case in.Dbg == nil || !c.debug.enabled:
		ll.Fail(in.Pos, "a debug record needs a location in a DISubprogram")
	case in.Op == ll.DbgValue, in.Op == ll.DbgDeclare:
		c.code.records = append(c.code.records, in)
	case in.Op == ll.DbgLabel:
		if label := c.debug.nodeOf(in.Record[0].Node, llvm.DILabelDef); label != nil {
			c.locate(c.debug.location(in.Dbg), in.Pos)
			c.set("label", label)
			c.emit(llvm.DbgLabelDef, nil)
		}
	default:
		c.losses.add(lostDebugInfo, in.Pos, "#"+in.Op.String())
	}
}

// variableRecord puts a record straight after the definition of its value. LLVM lets a
// record stand where its value is not yet defined, and MLIR does not.
func (c *converter) variableRecord(in *ll.Instr) {
	operand := in.Record[0].Value()
	if operand == nil || !operand.IsConstant() && c.code.locals[operand.ID] == nil {
		c.losses.add(lostDebugInfo, in.Pos, "#"+in.Op.String()+" of other than one value")
		return
	}
	c.locate(c.debug.location(in.Dbg), in.Pos)
	variable := c.debug.nodeOf(in.Record[1].Node, llvm.DILocalVariableDef)
	expression := c.debug.nodeOf(in.Record[2].Node, llvm.DIExpressionDef)
	if variable == nil || expression == nil {
		return
	}
	value := c.value(operand, in)
	switch def := value.Op(); {
	case def == nil && value.Block().First().Def() == llvm.LandingpadDef:
		c.b.Point = mlir.After(value.Block().First())
	case def == nil || def.Def() != llvm.InvokeDef:
		c.b.Point = mlir.AfterValue(value)
	case def.Successor(0).OnlyEdge() != nil:
		c.b.Point = mlir.Before(def.Successor(0).Last())
	default:
		c.losses.add(lostDebugInfo, in.Pos, "#"+in.Op.String()+" of an invoke")
		return
	}
	c.set("varInfo", variable)
	c.set("locationExpr", expression)
	if in.Op == ll.DbgValue {
		c.emit(llvm.DbgValueDef, nil, value)
	} else {
		c.emit(llvm.DbgDeclareDef, nil, value)
	}
}
