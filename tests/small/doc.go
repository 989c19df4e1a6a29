// Package small tests that canonicalization keeps the meaning of functions of up to three arithmetic ops.
//
// By default it takes every function of one op, and a seeded share of their extensions. With -every it takes
// them all, which needs hours; -run picks a family, and -ops lowers the size.
package small
