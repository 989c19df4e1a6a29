// Package coretollvm lowers the dialects arith, cf, complex, index, math and ub to the LLVM dialect. Each has a
// plugin, which gives its patterns to convert-to-llvm, and a pass that applies them alone.
//
// A complex number becomes a struct of its parts. Package complextostandard lowers the functions of complex numbers.
package coretollvm
