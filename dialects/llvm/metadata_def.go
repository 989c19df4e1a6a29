package llvm

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// record describes an attribute that is written "<name = value, ...>".
func record(name, doc, example string, params ...mlir.Prop) *mlir.AttrDef {
	return &mlir.AttrDef{
		Name:    "llvm." + name,
		Doc:     doc,
		Example: "#llvm." + name + "<" + example + ">",
		Params:  params,
		Format:  "`<` struct(params) `>`",
	}
}

// sharedRecord describes a record that a file states once, under an alias.
func sharedRecord(name, doc, example string, params ...mlir.Prop) *mlir.AttrDef {
	def := record(name, doc, example, params...)
	def.Alias = name
	return def
}

func needs(name string, is mlir.AttrConstraint) mlir.Prop { return mlir.Prop{Name: name, Is: is} }

func mayHave(name string, is mlir.AttrConstraint) mlir.Prop {
	return mlir.Prop{Name: name, Is: is, Optional: true}
}

func zeroIfAbsent(name string, is mlir.AttrConstraint) mlir.Prop {
	return mlir.Prop{Name: name, Is: is, Default: "0"}
}

func falseIfAbsent(name string) mlir.Prop {
	return mlir.Prop{Name: name, Is: mlir.Bool, Default: "false"}
}

var (
	uint64Attr = mlir.IntOf(mlir.UI64)
	distinctID = mlir.AttrIs[*mlir.DistinctAttr]("a distinct attribute")
)

// attrsNamed accepts the dialect's attributes with the given names. It goes by
// name because definitions that refer to each other cannot be initialized.
func attrsNamed(summary, list string) mlir.AttrConstraint {
	names := strings.Fields(list)
	return mlir.AttrWhere(mlir.AnyAttr, summary, func(a mlir.Attribute) bool {
		d, ok := a.(mlir.Defined)
		if !ok {
			return mlir.IsOpaque(a)
		}
		name, ok := strings.CutPrefix(d.Info().Name(), "llvm.")
		return ok && slices.Contains(names, name)
	})
}
