package llvm

import "github.com/gomlir/gomlir/mlir"

// The ops that take the address of a block.
var (
	BlockTagDef = &mlir.OpDef{
		Name:    "llvm.blocktag",
		Doc:     "gives its block a number, by which llvm.blockaddress refers to it.",
		Example: "llvm.blocktag <id = 1>",
		Props:   mlir.Props{{Name: "tag", Is: BlockTagAttrDef}},
		Format:  "$tag attr-dict",
	}
	BlockAddressDef = &mlir.OpDef{
		Name:    "llvm.blockaddress",
		Doc:     "is the address of a tagged block, for llvm.indirectbr.",
		Example: "%address = llvm.blockaddress <function = @dispatch, tag = <id = 1>> : !llvm.ptr",
		Results: mlir.Fields{{Name: "res", Is: PtrDef}},
		Props:   mlir.Props{{Name: "block_addr", Is: BlockAddressAttrDef}},
		Traits:  mlir.Traits{mlir.Pure, mlir.ConstantLike},
		Format:  "$block_addr attr-dict `:` qualified(type($res))",
	}
)
