// Package bytecode reads and writes MLIR's binary format, in versions 0 to [Newest].
//
// How an op's properties are stored follows from its definition, and a dialect's types and attributes are stored
// as their text, so a dialect needs no code. To match one that is written in C++, it may attach [Encodings] and
// [NativeProps].
package bytecode
