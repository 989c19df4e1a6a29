package llvmir

import (
	"cmp"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/mlir"
)

// comdatTable is the symbol that holds a module's comdats.
const comdatTable = "__llvm_global_comdat"

// atTop makes the next op the module's last.
func (c *converter) atTop(pos ll.Pos) {
	c.b.Point = mlir.AtEnd(c.body)
	c.locate(c.fileLoc, pos)
}

// comdats makes a selector for each comdat that is used.
func (c *converter) comdats() {
	var table *mlir.Block
	seen := map[*ll.Comdat]bool{nil: true}
	for _, kind := range []ll.GlobalKind{ll.Variable, ll.Function} {
		for _, g := range c.module.Globals {
			if g.Kind != kind || seen[g.Comdat] {
				continue
			}
			seen[g.Comdat] = true
			c.atTop(g.Comdat.Pos)
			if table == nil {
				c.setString(mlir.SymbolNameProp, comdatTable)
				table = c.b.AddBlock(c.emit(llvm.ComdatDef, nil).Region(0))
			}
			c.b.Point = mlir.AtEnd(table)
			c.set(mlir.SymbolNameProp, c.ctx.StringAttr(g.Comdat.Name))
			c.setEnum("comdat", llvm.ComdatKindDef.Bare(), g.Comdat.Selection, g.Pos)
			c.emit(llvm.ComdatSelectorDef, nil)
		}
	}
}

// setLinkage sets what every kind of symbol has.
func (c *converter) setLinkage(g *ll.Global) {
	var sanitizers []mlir.Attribute
	for _, word := range g.Sanitizers {
		sanitizers = append(sanitizers, c.ctx.StringAttr(word))
	}
	c.setExtra(sanitizersAttr, c.arrayOrNil(sanitizers))
	c.setExtraString(dllStorageAttr, g.DLLStorage)
	c.setExtraString(partitionAttr, g.Partition)
	c.setExtraString(codeModelAttr, g.CodeModel)
	c.setExtraString(threadModelAttr, strings.TrimPrefix(g.ThreadLocal, "generaldynamic"))
	if (g.Kind == ll.Alias || g.Kind == ll.IFunc) && (g.Section != "" || g.Align != 0 || g.Comdat != nil) ||
		g.Kind == ll.IFunc && g.ThreadLocal != "" {
		ll.Fail(g.Pos, "@%v has no storage of its own to describe", g.Name)
	}
	c.setString(mlir.SymbolNameProp, c.symbolName(g))
	c.setEnum("linkage", llvm.LinkageDef, cmp.Or(g.Linkage, "external"), g.Pos)
	c.setEnum("visibility_", llvm.VisibilityDef, strings.TrimPrefix(g.Visibility, "default"), g.Pos)
	c.setEnum("unnamed_addr", llvm.UnnamedAddrDef, g.UnnamedAddr, g.Pos)
	c.setIf("dso_local", g.DSOLocal)
	c.setIf("thread_local_", g.ThreadLocal != "")
	c.setString("section", g.Section)
	c.setAlignment(g.Align)
	if g.Comdat != nil {
		c.set("comdat", c.ctx.SymbolRefAttr(comdatTable, g.Comdat.Name))
	}
}

func (c *converter) global(g *ll.Global) {
	c.atTop(g.Pos)
	var debugExprs []mlir.Attribute
	var rest metadataTable
	for _, a := range g.Attachments {
		if a.Kind != "dbg" || g.Kind != ll.Variable {
			c.keep(&rest, a)
		} else if expr := c.debug.root(a.Node, llvm.DIGlobalVariableExpressionDef); expr != nil {
			debugExprs = append(debugExprs, expr)
		}
	}
	c.setExtra(llvm.MetadataAttrName, rest.attr(c.ctx))
	list, _ := strings.CutPrefix(g.Name.Text, "llvm.global_")
	switch {
	case g.Kind == ll.Alias:
		c.setLinkage(g)
		c.set("alias_type", c.typ(g.ValueType))
		c.initializer(c.emit(llvm.AliasDef, nil), g.Init)
	case g.Kind == ll.IFunc:
		c.ifunc(g)
	case g.Name.Text == "llvm.global_ctors":
		c.structors(g, llvm.GlobalCtorsDef, list)
	case g.Name.Text == "llvm.global_dtors":
		c.structors(g, llvm.GlobalDtorsDef, list)
	default:
		c.set("dbg_exprs", c.arrayOrNil(debugExprs))
		c.variable(g)
	}
}

func (c *converter) arrayOrNil(elems []mlir.Attribute) mlir.Attribute {
	if len(elems) == 0 {
		return nil
	}
	return c.ctx.ArrayAttr(elems...)
}

func (c *converter) variable(g *ll.Global) {
	var value mlir.Attribute
	if g.Init != nil {
		value = c.constantAttr(g.Init)
	}
	c.setLinkage(g)
	c.set("global_type", c.typ(g.ValueType))
	c.set("value", value)
	c.set("addr_space", c.ctx.IntAttr(mlir.I32, int64(g.Type.N)))
	c.setIf("constant", g.Constant)
	c.setIf("externally_initialized", g.ExternallyInitialized)
	c.set("target_specific_attrs", c.passthrough(g.Attrs.All()))
	op := c.emit(llvm.GlobalDef, nil)
	if g.Init != nil && value == nil {
		c.initializer(op, g.Init)
	}
}

func (c *converter) initializer(op *mlir.Op, init *ll.Value) {
	block := c.b.AddBlock(op.Region(0))
	c.pool.reset(block)
	c.b.Point = mlir.AtEnd(block)
	c.emit(llvm.ReturnDef, nil, c.constant(init))
}

func (c *converter) ifunc(g *ll.Global) {
	if g.Init.Kind != ll.Address {
		unsupported(g.Pos, "a resolver that is not a symbol")
	}
	c.setLinkage(g)
	c.set("i_func_type", c.typ(g.ValueType))
	c.set("resolver", c.symbolRef(g.Init.Global))
	c.set("resolver_type", c.typ(g.Init.Type))
	c.set("address_space", c.ctx.IntAttr(mlir.I32, int64(g.Type.N)))
	c.emit(llvm.IFuncDef, nil)
}

// structors converts the table of functions that run at the start or the end.
func (c *converter) structors(g *ll.Global, def *mlir.OpDef, list string) {
	if g.Init == nil || g.ValueType.Kind != ll.Array || g.Init.Kind != ll.Aggregate && g.ValueType.N > 0 {
		ll.Fail(g.Pos, "@%v must be an array of entries", g.Name)
	}
	var functions, priorities, data []mlir.Attribute
	for _, entry := range g.Init.Elems {
		fields := entry.Elems
		if len(fields) != 3 || !fields[0].IsInt() || fields[1].Kind != ll.Address || fields[2].Kind != ll.Address && fields[2].Kind != ll.Zero {
			ll.Fail(entry.Pos, "an entry of @%v must be a priority, a function, and a global or null", g.Name)
		}
		key := c.ctx.DefinedAttr(llvm.ZeroAttrDef)
		if fields[2].Kind == ll.Address {
			key = c.symbolRef(fields[2].Global)
		}
		priorities = append(priorities, c.ctx.IntAttr(mlir.I32, fields[0].Int()))
		functions, data = append(functions, c.symbolRef(fields[1].Global)), append(data, key)
	}
	c.set(list, c.ctx.ArrayAttr(functions...))
	c.set("priorities", c.ctx.ArrayAttr(priorities...))
	c.set("data", c.ctx.ArrayAttr(data...))
	c.emit(def, nil)
}
