package llvm

import "github.com/gomlir/gomlir/mlir"

const (
	exampleScope    = "id = distinct[0]<>, domain = <id = distinct[1]<>>"
	exampleTBAAType = `id = "int", members = {<#llvm.tbaa_root<id = "C">, 0>}`
)

var tbaaNode = attrsNamed("a TBAA root or type", "tbaa_type_desc tbaa_root")

// What is known about the memory that an access or a call touches.
var (
	AliasScopeDomainDef = sharedRecord("alias_scope_domain", "is a family of alias scopes, such as those of one function's arguments.",
		`id = distinct[0]<>, description = "f"`,
		needs("id", nil), mayHave("description", mlir.String))
	AliasScopeDef = sharedRecord("alias_scope",
		"names a set of accesses. Two accesses do not alias if, in some domain, the noalias_scopes of one "+
			"include all the alias_scopes of the other.",
		exampleScope,
		needs("id", mlir.AnyAttrOf(distinctID, mlir.String)), needs("domain", AliasScopeDomainDef), mayHave("description", mlir.String))
	AccessGroupDef = sharedRecord("access_group", "names a set of accesses that a loop can declare parallel.", "id = distinct[0]<>",
		needs("id", distinctID))

	TBAARootDef = &mlir.AttrDef{
		Name:    "llvm.tbaa_root",
		Doc:     "is the root of a type system for type-based alias analysis.",
		Example: `#llvm.tbaa_root<id = "C">`,
		Params:  mlir.Props{mayHave("id", mlir.String)},
		Format:  "(`<` struct(params)^ `>`)?",
		Alias:   "tbaa_root",
	}
	TBAAMemberDef = &mlir.AttrDef{
		Name:    "llvm.tbaa_member",
		Doc:     "is a field of a struct type, or the parent of a scalar one.",
		Example: `#llvm.tbaa_member<#llvm.tbaa_root<id = "C">, 0>`,
		Params:  mlir.Props{needs("typeDesc", tbaaNode), needs("offset", mlir.Int64)},
		Format:  "`<` params `>`",
	}
	TBAATypeDescDef = &mlir.AttrDef{
		Name:    "llvm.tbaa_type_desc",
		Doc:     "is a type for type-based alias analysis.",
		Example: "#llvm.tbaa_type_desc<" + exampleTBAAType + ">",
		Params:  mlir.Props{needs("id", mlir.String), needs("members", mlir.ListOf(TBAAMemberDef))},
		Alias:   "tbaa_type_desc",
	}
	TBAATagDef = sharedRecord("tbaa_tag", "says that an access is to the scalar at an offset in a base type.",
		"base_type = <"+exampleTBAAType+">, access_type = <"+exampleTBAAType+">, offset = 0",
		needs("base_type", TBAATypeDescDef), needs("access_type", TBAATypeDescDef), needs("offset", mlir.Int64), falseIfAbsent("constant"))

	MMRATagDef = &mlir.AttrDef{
		Name:    "llvm.mmra_tag",
		Doc:     "relaxes the memory model: accesses with different tags of one prefix are not ordered.",
		Example: `#llvm.mmra_tag<"amdgpu-synchronize-as":"local">`,
		Params:  mlir.Props{needs("prefix", mlir.String), needs("suffix", mlir.String)},
		Format:  "`<` $prefix `` `:` `` $suffix `>`",
		Alias:   "mmra_tag",
	}
)

// accessMetadataProps are the properties of every op that accesses memory.
var accessMetadataProps = mlir.Props{
	mayHave("access_groups", mlir.ArrayOf(AccessGroupDef)),
	mayHave("alias_scopes", mlir.ArrayOf(AliasScopeDef)),
	mayHave("noalias_scopes", mlir.ArrayOf(AliasScopeDef)),
	mayHave("tbaa", mlir.ArrayOf(TBAATagDef)),
}
