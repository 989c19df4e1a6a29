// Package mlir is the intermediate representation: ops, blocks, regions and values,
// the builtin types and attributes, and the definitions that dialects are made of.
// Package asm reads and writes IR as text, package verify checks it, and package
// rewrite changes it by patterns.
//
// The index is long, but each job needs only one of the parts below.
//
// # Reading IR
//
// An [Op] has operands and results, which are [Value]s, and may have [Region]s of
// [Block]s of further ops. [Op.Walk] visits ops, and [All] those of one kind. [As]
// converts an op to a typed view, or to an interface such as [Function] or [Call].
// [IsInt] and [ConstInt] look for constants, and [Symbols] finds ops by name.
//
// # Building IR
//
// A [Context] knows a list of [Plugin]s, such as dialects. A [Builder] makes ops at a
// [Point], through the functions that each dialect has for its ops. Start with
// [NewContext], [NewBuilder] and [NewModule].
//
// # Types and attributes
//
// [Type]s and [Attribute]s are immutable, and compare with ==. Scalar types such as
// [I32] are variables; the methods of a context make all others. The builtin ones are
// the types whose names end in Type and Attr. Functions whose names end in Value,
// such as [IntValue], give the Go value in an attribute.
//
// # Defining a dialect
//
// An [OpDef], [TypeDef], [AttrDef] or [EnumDef] describes one thing once, as data, with
// [TypeConstraint]s, [AttrConstraint]s and [Trait]s. The command "gomlir gen" writes
// typed views and builders for the definitions in a package's *_def.go files, and the
// table that a [Dialect] lists them by. Hooks such as [Verifier] and [Folder] are
// methods on the views. Other packages add behaviour with an [Extension].
//
// # Writing an analysis or a pass
//
// A [Table] keeps a fact for each op, block or value. [Effect]s say what an op reads and
// writes, [RegionBranch] how control flows through its regions, and a [DataLayout] how
// large a type is. A [Mapping] copies IR. A [Diagnostic] is an error with a [Location].
package mlir
