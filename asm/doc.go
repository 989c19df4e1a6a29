// Package asm reads and writes IR as text, in MLIR's syntax.
//
// [Parse] and [Print] are the way in. With [ParseOptions.MaxErrors], the parser goes on after
// a syntax error and returns the IR that it has. The rest is for authors of dialects.
//
// # Formats
//
// Most ops, types and attributes need only a Format in their definition, in MLIR's
// assembly format language: literals in backquotes, $variables, optional groups
// with an anchor, and the directives attr-dict, attr-dict-with-keyword, prop-dict,
// operands, results, regions, successors, type, functional-type, qualified, oilist,
// params, struct, ref and custom. A variable's constraint decides its syntax: see
// [mlir.Storage]. [DefineDirective] supplies a custom directive, and [Check] finds mistakes.
//
// # Hooks
//
// Where no format serves, the view has two methods, which read and write all that
// follows the name:
//
//	func (*LoopOp) Parse(p *asm.Parser)      // the receiver is nil
//	func (op *LoopOp) Print(p *asm.Printer)  // starts with a space
//
//	func (*PtrType) Parse(p *asm.Parser) mlir.Attribute
//	func (t *PtrType) Print(p *asm.Printer)
//
// A family of ops shares one [OpSyntax]. A [Parser] unwinds at an
// error, so hooks check for none. [ResultNamer] and [ArgNamer] name values.
package asm
