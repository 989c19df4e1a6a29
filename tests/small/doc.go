// Package small tests that canonicalization keeps the meaning of functions of up to three arithmetic ops.
//
// By default it takes every function of one op, and a seeded share of their extensions. With -every it takes
// them all, which needs hours; -run picks a family, and -ops lowers the size.
//
// It also requires a proof or a test of each built-in fold, canonical pattern and arithmetic lowering. Code for those that no
// family has is in testdata.
package small
