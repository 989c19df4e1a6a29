// Package tooltest runs the .mlir files of tests with all that gomlir has: in the interpreter, through passes, and as LLVM IR.
// It is apart from package irtest so that the tests of the core need not link every dialect.
package tooltest
