// Package mlir is the intermediate representation: ops, blocks, regions and values,
// the builtin types and attributes, and the definitions that dialects are made of.
//
// # IR
//
// An [Op] has operands and results, which are [Value]s, and may have [Region]s of
// [Block]s of further ops. A [Builder] makes ops; [Op.Walk] visits them; [As]
// converts one to a typed view or to an interface.
//
// A [Context] knows a set of dialects and interns [Type]s and [Attribute]s, which
// are immutable and compare with ==.
//
// # Definitions
//
// An [OpDef], [TypeDef], [AttrDef] or [EnumDef] describes one thing once, as data.
// The command "gomlir gen" writes typed views and builders for the definitions in
// a package's *_def.go files, and the table that a [Dialect] lists them by. Hooks
// such as [Verifier] and [Folder] are methods on the views. Other packages add
// behaviour with an [Extension].
//
// Package asm reads and writes IR as text, package verify checks it, and package
// rewrite changes it by patterns.
package mlir
