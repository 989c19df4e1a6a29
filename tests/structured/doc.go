// Package structured tests that the generic passes keep the meaning of programs with loops, branches, memory,
// tensors and vectors, and that what is called speculatable is never undefined.
//
// The random programs are the same in each run. For more of them, or others, give -rapid.checks or -rapid.seed.
package structured
