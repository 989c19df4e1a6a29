package llvmir

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/dlti"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// exportModule returns the text in pieces. Named types are known only at the end, but go first.
func (x *Exporter) exportModule() [][]byte {
	if !x.module.Has(mlir.HasSymbolTable) {
		x.failf("is not a module")
	}
	outer := x.module
	body := outer.Region(0).Entry()
	for only := body.First(); only != nil && only == body.Last() && only.Has(mlir.HasSymbolTable) && only.Def() != llvm.ComdatDef; {
		x.module, body = only, only.Region(0).Entry()
		only = body.First()
	}
	x.symbols = mlir.NewSymbolTable(x.module)
	x.programSpace = mlir.IntValue(mlir.DataLayoutOf(x.module).Named(dlti.ProgramMemorySpace))
	x.readOrigins()
	header := x.capture(x.putHeader)
	var functions []*llvm.FuncOp
	var comdats textList
	structors := map[string][]string{}
	for op := range body.Ops() {
		x.poller.Poll()
		x.op = op
		switch view := op.View().(type) {
		case *llvm.FuncOp:
			functions = append(functions, view)
		case *llvm.GlobalOp:
			x.putGlobal(view)
		case *llvm.AliasOp:
			x.putAlias(view)
		case *llvm.IFuncOp:
			x.putIFunc(view)
		case *llvm.ComdatOp:
			header += x.capture(func() { x.putComdats(view, &comdats) })
		case *llvm.GlobalCtorsOp:
			structors["ctors"] = append(structors["ctors"], x.structors(view.Ctors(), view.Priorities(), view.Data())...)
		case *llvm.GlobalDtorsOp:
			structors["dtors"] = append(structors["dtors"], x.structors(view.Dtors(), view.Priorities(), view.Data())...)
		case *llvm.LinkerOptionsOp:
			x.addNamed("llvm.linker.options", x.node(view.Options()))
		case *llvm.ModuleFlagsOp:
			x.addModuleFlags(view)
		default:
			x.failUntranslated()
		}
		x.setAside()
	}
	for _, kind := range slices.Sorted(maps.Keys(structors)) {
		x.require(x.symbols.Lookup("llvm.global_"+kind) == nil, "has both a global and an op for the constructors or destructors")
		x.out = fmt.Appendf(x.out, "@llvm.global_%s = appending global [%d x %s] [%s]\n",
			kind, len(structors[kind]), x.structorType(), strings.Join(structors[kind], ", "))
	}
	for _, fn := range functions {
		x.op = fn.Op()
		x.putFunc(fn)
	}
	x.op = x.module
	x.putExternals()
	x.putIf(len(x.attrGroups.texts) > 0, "\n")
	for i, group := range x.attrGroups.texts {
		x.put("attributes #", decimalText(int64(i)), " = { ", group, " }\n")
	}
	x.finishDebugInfo()
	x.putNamedMetadata()
	return slices.Concat([][]byte{[]byte(header + "\n"), x.structDefs}, x.finished, [][]byte{x.out, x.meta.text})
}

// moduleAttr returns an attribute of the module or of the nearest one around it.
func (x *Exporter) moduleAttr(name string, want mlir.AttrConstraint) mlir.Attribute {
	for op := x.module; op != nil; op = op.Parent() {
		if value := op.Attr(name); value != nil {
			if !want.AcceptsAttr(value) {
				x.failf("needs %s as '%s'", want.Describe(), name)
			}
			return value
		}
	}
	return nil
}

func (x *Exporter) moduleString(name string) string {
	return mlir.StringValue(x.moduleAttr(name, mlir.String))
}

func (x *Exporter) moduleStrings(name string) []string {
	if libraries, ok := x.module.Attr(name).(*llvm.DependentLibrariesAttr); ok {
		return libraries.Libs()
	}
	return mlir.ListValue(x.moduleAttr(name, mlir.ArrayOf(mlir.String)), mlir.StringValue)
}

func (x *Exporter) triple() string {
	triple := x.moduleString(llvm.TargetTripleAttrName)
	if target, ok := x.moduleAttr(llvm.TargetAttrName, llvm.TargetDef).(*llvm.TargetAttr); ok {
		return cmp.Or(triple, target.Triple())
	}
	return triple
}

func (x *Exporter) putHeader() {
	name, _ := mlir.SymbolNameOf(x.module)
	x.put("source_filename = ", quotedText(cmp.Or(name, "LLVMDialectModule")), "\n")
	layout := x.moduleString(llvm.DataLayoutAttrName)
	if layout == "" {
		layout = x.layoutString()
	}
	x.putIf(layout != "", "target datalayout = ", quotedText(layout), "\n")
	x.putIf(x.triple() != "", "target triple = ", quotedText(x.triple()), "\n")
	for _, line := range x.moduleStrings(llvm.ModuleAsmAttrName) {
		x.put("module asm ", quotedText(line), "\n")
	}
	for _, name := range []string{llvm.IdentAttrName, llvm.CommandLineAttrName} {
		if text := x.moduleAttr(name, mlir.String); text != nil {
			x.addNamed(name, x.Tuple(x.node(text)))
		}
	}
	for _, named := range x.metadataTable(x.moduleAttr(llvm.MetadataAttrName, mlir.AnyDictAttr)) {
		for _, node := range named.Value.(*mlir.ArrayAttr).Elems() {
			if flag := mlir.Cast[*mlir.ArrayAttr](node); named.Name == "llvm.module.flags" && flag.Len() == 3 {
				x.meta.flags[mlir.StringValue(flag.At(1))] = true
			}
			x.addNamed(metadataName(named.Name), x.nodeRef(node))
		}
	}
	for _, library := range x.moduleStrings(llvm.DependentLibrariesAttrName) {
		x.addNamed("llvm.dependent-libraries", x.Tuple("!"+quotedText(library)))
	}
}

func (x *Exporter) putComdats(op *llvm.ComdatOp, seen *textList) {
	for selector := range mlir.All[*llvm.ComdatSelectorOp](op) {
		if n := len(seen.texts); seen.add(selector.SymName()) < n {
			x.op = selector.Op()
			x.failf("has the name of a selector in another 'llvm.comdat'")
		}
		x.put("$", identifierText(selector.SymName()), " = comdat ", selector.Comdat().String(), "\n")
	}
}

func (x *Exporter) structorType() string {
	return "{ i32, " + x.Type(llvm.NewPtrType(x.ctx, x.programSpace)) + ", ptr }"
}

func (x *Exporter) structors(functions, priorities, data *mlir.ArrayAttr) (entries []string) {
	for i, function := range functions.Elems() {
		datum := "ptr null"
		if name, ok := data.At(i).(*mlir.SymbolRefAttr); ok {
			datum = x.addressIn(0, name.Leaf())
		}
		entries = append(entries, fmt.Sprintf("%s { i32 %d, %s, %s }",
			x.structorType(), mlir.IntValue(priorities.At(i)), x.addressIn(x.programSpace, mlir.StringValue(function)), datum))
	}
	return entries
}
