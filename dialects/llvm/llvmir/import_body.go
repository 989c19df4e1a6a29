package llvmir

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/graph"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
)

// functionState is what a converter knows of the function that it is in.
type functionState struct {
	locals   []*mlir.Value // by ID
	blocks   []*mlir.Block // by index; nil for one that cannot be reached
	current  *ll.Block
	incoming map[*ll.Instr]map[*ll.Block]*ll.Value // for phis too long to search
	reader   *ll.BodyReader

	records  []*ll.Instr               // debug records that wait for their values
	remote   []placedRecord            // those whose values are of other blocks
	slots    map[*ll.Node]bool         // the DIAssignIDs of allocas
	declared map[variableInstance]bool // the variables that live in those
}

// function gives op the location and the body of g.
func (c *converter) function(reader *ll.BodyReader, body *ll.Body, g *ll.Global, op *mlir.Op) (err error) {
	defer cancel.Catch(&err)
	defer ll.Catch(&err)
	c.locate(c.debug.functionLoc(g), g.Pos)
	op.SetLoc(c.b.Loc)
	if body == nil {
		return nil
	}
	code := &c.code
	code.locals = append(code.locals[:0], make([]*mlir.Value, body.NumLocals)...)
	code.blocks = append(code.blocks[:0], make([]*mlir.Block, len(body.Blocks))...)
	code.incoming, code.reader, code.records, code.remote = nil, reader, code.records[:0], code.remote[:0]
	clear(code.slots)
	clear(code.declared)
	order := c.reachableBlocks(body)
	for _, b := range body.Blocks {
		if block := code.blocks[b.Index]; block != nil {
			op.Region(0).Append(block)
		} else if _, tagged := g.BlockTags[b.Name]; tagged {
			unsupported(b.Pos, "the address of a block that cannot be reached")
		}
	}
	for _, param := range body.Params {
		code.locals[param.ID] = c.b.AddArg(code.blocks[0], c.typ(param.Type), c.b.Loc)
	}
	c.pool.reset(code.blocks[0])
	for _, b := range order {
		c.block(g, b)
	}
	c.finishRecords()
	return nil
}

// reachableBlocks makes the blocks that the entry leads to. It returns them in reverse
// postorder, in which every definition comes before its uses outside phis.
func (c *converter) reachableBlocks(body *ll.Body) []*ll.Block {
	marks := make([]int32, len(body.Blocks))
	search := graph.Search[*ll.Block]{
		Successors: func(b *ll.Block) []*ll.Block { return b.Terminator().Blocks },
		Mark:       func(b *ll.Block) *int32 { return &marks[b.Index] },
	}
	order := search.ReversePostorder(body.Blocks[0])
	var unplaced mlir.Region
	for _, b := range order {
		c.code.blocks[b.Index] = c.b.AddBlock(&unplaced)
	}
	return order
}

func (c *converter) block(g *ll.Global, b *ll.Block) {
	block := c.code.blocks[b.Index]
	c.code.current, c.b.Point = b, mlir.AtEnd(block)
	for _, in := range b.Instrs {
		if in.Op.IsDebugRecord() {
			c.debugRecord(in)
			continue
		}
		c.locate(c.debug.location(in.Dbg), in.Pos)
		if in.Op == ll.Phi {
			c.code.locals[in.Result.ID] = c.b.AddArg(block, c.typ(in.Type), c.b.Loc)
			c.dropFlags(in, 0)
			c.attach(nil, in)
		} else if op := c.instruction(in); op != nil {
			if in.Result != nil {
				c.code.locals[in.Result.ID] = op.Result(0)
			}
			c.attach(op, in)
		}
	}
	if tag, ok := g.BlockTags[b.Name]; ok {
		c.b.Point = mlir.AtStart(block)
		if block.First().Def() == llvm.LandingpadDef {
			c.b.Point = mlir.After(block.First())
		}
		c.locate(block.Parent().Loc(), b.Pos)
		c.set("tag", c.blockTag(tag))
		c.emit(llvm.BlockTagDef, nil)
	}
}

func (c *converter) value(v *ll.Value, user *ll.Instr) *mlir.Value {
	switch {
	case v.IsConstant():
		return c.constant(v)
	case v.Kind == ll.MetadataValue || v.Type.Kind == ll.Label:
		unsupported(user.Pos, "an operand of type "+v.Type.String())
	case c.code.locals[v.ID] == nil:
		ll.Fail(user.Pos, "%%%v is used where its definition may not have run", v.Label())
	}
	return c.code.locals[v.ID]
}

func (c *converter) appendValues(list []*mlir.Value, values []*ll.Value, user *ll.Instr) []*mlir.Value {
	for _, v := range values {
		list = append(list, c.value(v, user))
	}
	return list
}

// appendBranchArgs appends what the phis of target take from the current block.
func (c *converter) appendBranchArgs(list []*mlir.Value, target *ll.Block) []*mlir.Value {
	for _, phi := range target.Instrs[:target.Phis] {
		list = append(list, c.value(c.incomingValue(phi), phi))
	}
	return list
}

func (c *converter) incomingValue(phi *ll.Instr) *ll.Value {
	const longPhi = 32
	code := &c.code
	if len(phi.Blocks) < longPhi {
		if i := slices.Index(phi.Blocks, code.current); i >= 0 {
			return phi.Args[i]
		}
	} else {
		if code.incoming == nil {
			code.incoming = map[*ll.Instr]map[*ll.Block]*ll.Value{}
		}
		if code.incoming[phi] == nil {
			code.incoming[phi] = make(map[*ll.Block]*ll.Value, len(phi.Blocks))
			for i, from := range phi.Blocks {
				code.incoming[phi][from] = phi.Args[i]
			}
		}
		if v := code.incoming[phi][code.current]; v != nil {
			return v
		}
	}
	ll.Fail(phi.Pos, "this phi has no value for the predecessor %%%v", code.current.Name)
	return nil
}

// branchArgs returns the operands for some successors, after a slot for each of a few others, and how many each has.
func (c *converter) branchArgs(reserved int, targets []*ll.Block) (operands []*mlir.Value, sizes []int64) {
	operands, sizes = make([]*mlir.Value, reserved), make([]int64, len(targets))
	for i, target := range targets {
		operands, sizes[i] = c.appendBranchArgs(operands, target), int64(target.Phis)
	}
	return operands, sizes
}

func (c *converter) successors(in *ll.Instr) []*mlir.Block {
	blocks := make([]*mlir.Block, len(in.Blocks))
	for i, b := range in.Blocks {
		blocks[i] = c.code.blocks[b.Index]
	}
	return blocks
}

func (c *converter) branch(in *ll.Instr) *mlir.Op {
	if in.Op == ll.Br {
		operands, sizes := c.branchArgs(len(in.Args), in.Blocks)
		if len(in.Args) == 0 {
			return c.emitBranch(llvm.BrDef, nil, operands, c.successors(in))
		}
		operands[0] = c.value(in.Args[0], in)
		c.setSegments(1, sizes[0], sizes[1])
		return c.emitBranch(llvm.CondBrDef, nil, operands, c.successors(in))
	}
	selector := c.value(in.Args[0], in)
	operands, sizes := c.branchArgs(1, in.Blocks)
	operands[0] = selector
	if in.Op == ll.IndirectBr {
		c.set("indbr_operand_segments", c.ctx.IntsAttr(mlir.I32, sizes...))
		return c.emitBranch(llvm.IndirectBrDef, nil, operands, c.successors(in))
	}
	if cases := in.Args[1:]; len(cases) > 0 {
		var data []byte
		for _, v := range cases {
			data, _ = appendNumbers(data, v, mlir.PackedSize(selector.Type()))
		}
		c.set("case_values", c.ctx.DenseBytes(c.ctx.VectorType([]int64{int64(len(cases))}, selector.Type()), string(data)))
	}
	c.set("case_operand_segments", c.ctx.IntsAttr(mlir.I32, sizes[1:]...))
	c.setSegments(1, sizes[0], int64(len(operands))-1-sizes[0])
	return c.emitBranch(llvm.SwitchDef, nil, operands, c.successors(in))
}
