// Package mlirtest tests dialects and passes under go test, with no other tool installed.
//
// [CheckDialect] checks every definition of a dialect and its example. [RunFiles] runs .mlir files that
// carry RUN, CHECK and expected-error comments.
package mlirtest
