// Package floats tests the derivatives of C and C++ programs that work on the bits of floats, or call libm, BLAS or SIMD intrinsics.
package floats
