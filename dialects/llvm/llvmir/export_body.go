package llvmir

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// exportedValue is what a value has become: a constant, or else the local name %vN.
type exportedValue struct {
	examined bool
	number   int32
	constant *constValue
}

// functionExport is the state for the body being written.
type functionExport struct {
	op         *llvm.FuncOp
	numValues  int32
	subprogram string
	dominators *dominance.Info
	// parameters has the variable that each argument is described by.
	parameters map[int64]string
	blocks     mlir.Table[*mlir.Block, exportedBlock]
	// detours has the labels that stand in for successors: see findEdges.
	detours map[branchEdge]string
}

type exportedBlock struct {
	label    string
	incoming []incomingEdge
}

type incomingEdge struct {
	from string
	args []*mlir.Value
}

type branchEdge struct {
	branch    *mlir.Op
	successor int
}

func (x *Exporter) putValue(v *mlir.Value) {
	if c := x.constantOf(v); c != nil {
		x.putConstant(*c)
		return
	}
	known := x.values.At(v)
	if known.number == 0 {
		x.fn.numValues++
		known.number = x.fn.numValues
	}
	x.put("%v")
	x.putInt(int64(known.number))
}

func (x *Exporter) putTyped(v *mlir.Value) {
	x.put(x.Type(v.Type()), " ")
	x.putValue(v)
}

func (x *Exporter) putOperands(values []*mlir.Value) {
	for i, v := range values {
		x.comma(i)
		x.putTyped(v)
	}
}

// begin starts an instruction.
func (x *Exporter) begin(result *mlir.Value) {
	x.put("  ")
	if result != nil && !llvm.VoidDef.Accepts(result.Type()) {
		x.checkHasValues(result.Type())
		x.putValue(result)
		x.put(" = ")
	}
}

// end finishes an instruction with its location and other metadata.
func (x *Exporter) end() {
	if loc := x.instructionLocation(); loc != "" {
		x.put(", !dbg ", loc)
	}
	if len(x.extras.loopProperties) > 0 {
		x.Attach("llvm.loop", x.loopRef(nil))
	}
	x.putAttachments(", !")
	x.put("\n")
}

func (x *Exporter) putAttachments(before string) {
	for _, a := range x.extras.attachments {
		x.put(before, a.kind, " ", a.node)
	}
	x.extras.attachments = x.extras.attachments[:0]
}

func (x *Exporter) label(b *mlir.Block) string {
	if x.fn.blocks.Get(b).label == "" {
		n := int64(0)
		for block := range b.Region().Blocks() {
			x.fn.blocks.At(block).label = "bb" + decimalText(n)
			n++
		}
	}
	return x.fn.blocks.Get(b).label
}

func (x *Exporter) putBody(body *mlir.Region) {
	clear(x.fn.detours)
	for block := range body.Blocks() {
		x.poller.Poll()
		x.findEdges(block.Last())
	}
	for block := range body.Blocks() {
		x.put(x.label(block), ":\n")
		if !block.IsEntry() {
			x.putPhis(block)
		}
		for op := range block.Ops() {
			x.putOp(op)
		}
		for i, to := range block.Successors() {
			if detour := x.fn.detours[branchEdge{block.Last(), i}]; detour != "" {
				x.put(detour, ":\n  br label %", x.label(to), "\n")
			}
		}
		x.setAside()
	}
}

// findEdges tells the successors of a branch what it passes to them. A phi has one
// value for each predecessor, so a second edge with other values takes a detour.
func (x *Exporter) findEdges(branch *mlir.Op) {
	var lists [][]*mlir.Value
	switch view := branch.View().(type) {
	case *llvm.SwitchOp:
		lists = append([][]*mlir.Value{view.DefaultOperands()}, view.CaseOperands()...)
	case *llvm.CallBrOp:
		lists = append([][]*mlir.Value{view.DefaultOperands()}, view.IndirectOperands()...)
	case *llvm.IndirectBrOp:
		lists = view.SuccOperands()
	}
	x.op = branch
	source := x.label(branch.Block())
	var first map[*mlir.Block][]*mlir.Value
	for i, to := range branch.Successors() {
		if len(to.Args()) == 0 {
			continue
		}
		edge := incomingEdge{from: source}
		if lists != nil {
			edge.args = lists[i]
		} else if edge.args, _ = branch.SuccessorArgs(i); edge.args == nil {
			x.failf("does not say what it passes to its successors")
		}
		if earlier, repeated := first[to]; repeated && !slices.Equal(earlier, edge.args) {
			if branch.Def() == llvm.IndirectBrDef {
				x.failf("passes different values to one block, which its address cannot tell apart")
			}
			edge.from = source + "." + decimalText(int64(i))
			x.fn.detours[branchEdge{branch, i}] = edge.from
		} else if i+1 < len(branch.Successors()) {
			if first == nil {
				first = map[*mlir.Block][]*mlir.Value{}
			}
			first[to] = edge.args
		}
		target := x.fn.blocks.At(to)
		target.incoming = append(target.incoming, edge)
	}
}

func (x *Exporter) putSuccessor(branch *mlir.Op, i int) {
	x.put("label %", cmp.Or(x.fn.detours[branchEdge{branch, i}], x.label(branch.Successor(i))))
}

func (x *Exporter) putPhis(block *mlir.Block) {
	x.op = block.First()
	for i, arg := range block.Args() {
		x.checkPhi(arg)
		x.begin(arg)
		x.put("phi ", x.Type(arg.Type()), " ")
		for j, edge := range x.fn.blocks.Get(block).incoming {
			x.comma(j)
			x.put("[ ")
			x.putValue(edge.args[i])
			x.put(", %", edge.from, " ]")
		}
		if loc := x.location(arg.Loc()); loc != "" && block.HasPredecessors() {
			x.put(", !dbg ", loc)
		}
		x.put("\n")
	}
}

func (x *Exporter) putOp(op *mlir.Op) {
	x.poller.Poll()
	if results := op.Results(); len(results) == 1 && x.constantOf(results[0]) != nil {
		return
	}
	x.op = op
	translate := x.plans[op.Info()]
	if translate == nil {
		translate = x.planFor(op)
		x.plans[op.Info()] = translate
	}
	x.translateAttrs()
	x.check(translate(x, op))
	x.extras.attachments, x.extras.loopProperties = x.extras.attachments[:0], nil
}

// Holds reports whether op is one that LLVM IR has a place for: an op of the llvm dialect, an
// intrinsic of another, or one that was given a translation with [ExportOp].
func Holds(op *mlir.Op) bool {
	if dialect, _, _ := strings.Cut(op.Name(), "."); dialect == llvm.Dialect.Name {
		return true
	}
	_, translated := mlir.Attached[Translation](op.Info())
	_, intrinsic := mlir.TraitOf[*llvm.Intrinsic](op)
	return translated || intrinsic
}

func (x *Exporter) planFor(op *mlir.Op) Translation {
	if translate, ok := mlir.Attached[Translation](op.Info()); ok {
		return translate
	}
	switch op.Def() {
	case llvm.BlockTagDef:
		return func(*Exporter, *mlir.Op) error { return nil }
	case llvm.DbgDeclareDef, llvm.DbgValueDef, llvm.DbgLabelDef:
		return (*Exporter).putDebugRecord
	}
	write := instructionWriter(op.Def())
	if intrinsic, ok := mlir.TraitOf[*llvm.Intrinsic](op); ok {
		write = x.intrinsicWriter(op.Info(), intrinsic)
	}
	if write == nil {
		x.failUntranslated()
	}
	hasMetadata := slices.ContainsFunc(op.Info().Props(), func(p mlir.Prop) bool { return propAttachments[p.Name] != "" })
	return func(x *Exporter, op *mlir.Op) error {
		x.begin(mlir.First(op.Results()))
		write(x, op)
		if hasMetadata {
			x.attachProps(op)
		}
		x.end()
		return nil
	}
}

func (x *Exporter) failUntranslated() {
	x.failf("has no translation to LLVM IR here; lower it to the llvm dialect first")
}
