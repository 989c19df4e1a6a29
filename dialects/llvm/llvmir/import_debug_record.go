package llvmir

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/mlir"
)

// debugCall converts a call of llvm.dbg.value or the like, the older form of a debug record.
func (c *converter) debugCall(in *ll.Instr, name string) {
	record := &ll.Instr{Op: ll.DbgDeclareValue, Pos: in.Pos, Dbg: in.Dbg}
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
	case kind == "assign" && len(record.Record) == 6:
		record.Op = ll.DbgAssign
	case kind == "label" && len(record.Record) == 1:
		record.Op = ll.DbgLabel
	}
	c.debugRecord(record)
}

func (c *converter) debugRecord(in *ll.Instr) {
	switch {
	case in.Dbg == nil || !c.debug.enabled:
		ll.Fail(in.Pos, "a debug record needs a location in a DISubprogram")
	case in.Op == ll.DbgDeclare:
		c.code.records = append(c.code.records, in)
	case in.Op == ll.DbgValue:
		c.valueRecord(in)
	case in.Op == ll.DbgAssign:
		c.assignRecord(in)
	case in.Op == ll.DbgLabel:
		if label := c.debug.root(in.Record[0].Node, llvm.DILabelDef); label != nil {
			c.locate(c.debug.location(in.Dbg), in.Pos)
			c.set("label", label)
			c.emit(llvm.DbgLabelDef, nil)
		}
	default:
		c.losses.add(lostDebugInfo, in.Pos, "#"+in.Op.String())
	}
}

// A variableInstance is a source variable in one inlined copy of its function.
type variableInstance struct{ variable, inlinedAt *ll.Node }

// noteAssignment remembers the DIAssignID of an alloca.
func (c *converter) noteAssignment(in *ll.Instr, id *ll.Node) {
	if in.Op == ll.Alloca {
		c.code.slots[id] = true
	}
}

// assignRecord says what a #dbg_assign does, as clang would without them: a variable that has a slot
// on the stack is declared to be there, and any other has the value that is assigned.
func (c *converter) assignRecord(in *ll.Instr) {
	instance := variableInstance{in.Record[1].Node, in.Dbg.Field("inlinedAt").Node}
	switch address := in.Record[4].Value(); {
	case c.code.slots[in.Record[3].Node] && address != nil && !address.IsConstant() && in.Record[5].Node != nil:
		c.code.declared[instance] = true
		steps := slices.Concat(in.Record[5].Node.Operands, fragmentOf(in.Record[2].Node))
		where := &ll.Node{Kind: "DIExpression", Pos: in.Pos, Operands: steps}
		record := []ll.Operand{in.Record[4], in.Record[1], {Node: where}}
		c.code.records = append(c.code.records, &ll.Instr{Op: ll.DbgDeclare, Pos: in.Pos, Dbg: in.Dbg, Record: record})
	case !c.code.declared[instance]:
		c.valueRecord(in)
	}
}

// fragmentOf returns the end of an expression that says which part of the variable it is about, if it has one.
func fragmentOf(expression *ll.Node) []ll.Operand {
	if expression == nil || len(expression.Operands) < 3 {
		return nil
	}
	if end := expression.Operands[len(expression.Operands)-3:]; end[0].Text == "DW_OP_LLVM_fragment" {
		return end
	}
	return nil
}

// valueRecord converts a record where it stands, which is where the variable takes the value.
func (c *converter) valueRecord(in *ll.Instr) {
	operand, expression := in.Record[0].Value(), in.Record[2].Node
	if operand == nil {
		// The variable is then unknown, where leaving the record out would show its old value.
		c.losses.add(lostDebugInfo, in.Pos, "#"+in.Op.String()+" of other than one value")
		operand = c.code.reader.Unknown()
		expression = &ll.Node{Kind: "DIExpression", Pos: in.Pos, Operands: fragmentOf(expression)}
	}
	if !operand.IsConstant() && c.code.locals[operand.ID] == nil {
		c.code.records = append(c.code.records, in)
		return
	}
	value := c.value(operand, in)
	if op := c.emitRecord(in, value, expression); op != nil && !operand.IsConstant() && value.Block() != op.Block() {
		c.code.remote = append(c.code.remote, placedRecord{op, in})
	}
}

// A placedRecord has become an op.
type placedRecord struct {
	op     *mlir.Op
	record *ll.Instr
}

// finishRecords converts the records that wait. LLVM lets a record stand where its value may not be defined, and MLIR does not.
func (c *converter) finishRecords() {
	var dominators dominance.Info
	for _, placed := range c.code.remote {
		if !dominators.BlockDominates(placed.op.Operand(0).Block(), placed.op.Block()) {
			placed.op.Erase()
			c.code.records = append(c.code.records, placed.record)
		}
	}
	for _, record := range c.code.records {
		c.recordAtDefinition(record)
	}
}

// recordAtDefinition puts a record straight after the definition of its value.
func (c *converter) recordAtDefinition(in *ll.Instr) {
	operand := in.Record[0].Value()
	if operand == nil || !operand.IsConstant() && c.code.locals[operand.ID] == nil {
		c.losses.add(lostDebugInfo, in.Pos, "#"+in.Op.String()+" of other than one value")
		return
	}
	value := c.value(operand, in)
	switch def := value.Op(); {
	case def == nil && value.Block().First().Def() == llvm.LandingpadDef:
		c.b.Point = mlir.After(value.Block().First())
	case def == nil || !def.Has(mlir.Terminator):
		c.b.Point = mlir.AfterValue(value)
	case def.Successor(0).OnlyEdge() != nil:
		c.b.Point = mlir.Before(def.Successor(0).Last())
	default:
		c.losses.add(lostDebugInfo, in.Pos, "#"+in.Op.String()+" of an invoke")
		return
	}
	c.emitRecord(in, value, in.Record[2].Node)
}

// emitRecord returns nil if the variable or the expression cannot be converted.
func (c *converter) emitRecord(in *ll.Instr, value *mlir.Value, where *ll.Node) *mlir.Op {
	c.locate(c.debug.location(in.Dbg), in.Pos)
	variable, expression := c.debug.root(in.Record[1].Node, llvm.DILocalVariableDef), c.debug.root(where, llvm.DIExpressionDef)
	if variable == nil || expression == nil {
		return nil
	}
	c.set("varInfo", variable)
	c.set("locationExpr", expression)
	if in.Op == ll.DbgDeclare && llvm.PtrDef.Accepts(value.Type()) {
		return c.emit(llvm.DbgDeclareDef, nil, value)
	}
	return c.emit(llvm.DbgValueDef, nil, value)
}
