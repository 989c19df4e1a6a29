// Package gradcheck computes gradients in the interpreter, and tests them against finite differences.
//
// The context needs the rules and the semantics of the function's ops, and the semantics of the ops
// that derivatives are made of. The plugins of package tool/standard have them all.
//
// Arguments are as for [interp.Machine.Call]. Derivatives are taken by those that hold floats: scalars,
// complex numbers, vectors, tensors, memrefs, and pointers that are given as a slice of floats or as dense
// elements. Neither the module nor the arguments are changed.
package gradcheck

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// A Config says how to differentiate and run a function. The zero Config is ready to use.
type Config struct {
	// Wrt has the positions of the arguments to differentiate by. Nil means all that hold floats.
	Wrt []int
	// Libraries have the functions that the module only declares, beyond those of package libc.
	Libraries []interp.Library
	// Limits bound each run. Nil means [interp.DefaultLimits].
	Limits *interp.Limits

	// Modes are those that [Config.Check] tests. Nil means forward and reverse.
	Modes []autodiff.Mode
	// Width is the number of derivatives that [Config.Check] has each run compute. Zero means one.
	Width int

	autodiff.Options
}

// A Result is a function's value and gradient.
type Result struct {
	// Values are the function's results.
	Values []interp.Typed
	// Wrt has the position of the argument that each entry of Gradient belongs to.
	Wrt []int
	// Gradient has the derivatives, each in the shape of its argument. That of a pointer is a memref.
	Gradient []interp.Typed
}

// Gradient returns the results of fn, and the gradient of the sum of the floats in them, by reverse mode.
func (c Config) Gradient(fn mlir.OpLike, args ...any) (*Result, error) {
	s, err := newSubject(c, fn, args)
	if err != nil {
		return nil, err
	}
	_, results := s.fn.Signature()
	if !slices.ContainsFunc(results, isReal) {
		return nil, s.fn.Op().Errorf("returns no floats, so it has no gradient")
	}
	d, err := s.differentiate(autodiff.Reverse, 1)
	if err != nil {
		return nil, err
	}
	seed := make([]float64, len(s.value))
	for i, at := range s.outputs {
		if !at.isArg {
			seed[i] = 1
		}
	}
	run, err := s.run(d, s.point, seed)
	if err != nil {
		return nil, err
	}
	result := &Result{Values: run.results, Wrt: s.Wrt}
	for _, i := range s.Wrt {
		result.Gradient = append(result.Gradient, run.argShadows[0][i])
	}
	return result, nil
}

// The errors of [Config.Check] wrap these, beside an [mlir.Diagnostics] with the details.
var (
	// ErrMismatch means that a derivative is wrong.
	ErrMismatch = errors.New("gradcheck: mismatch")
	// ErrNotSmooth means that finite differences do not settle at the arguments, so that nothing can be said.
	ErrNotSmooth = errors.New("gradcheck: not smooth")
)

// Check compares the derivatives of fn with central differences: those of each float that it returns or leaves
// in a buffer, by each float of the arguments in Wrt. Beyond 64 of either it takes fixed, random combinations.
// It also checks that a derivative computes the same values as fn, and leaks no more memory.
//
// The relative tolerance is the cube root of the precision of the narrowest float type that fn uses,
// which is 6e-6 for f64 and 5e-3 for f32. The estimated error of the differences is added to it.
func (c Config) Check(fn mlir.OpLike, args ...any) error {
	s, err := newSubject(c, fn, args)
	if err != nil {
		return err
	}
	if len(s.outputs) == 0 || len(s.point) == 0 {
		return s.fn.Op().Errorf("has no derivative to check: it must take and give at least one float")
	}
	k, err := newChecker(s)
	if err != nil {
		return err
	}
	if c.Modes == nil {
		c.Modes = []autodiff.Mode{autodiff.Forward, autodiff.Reverse}
	}
	for _, mode := range c.Modes {
		if err := k.check(mode); err != nil {
			return err
		}
	}
	return k.verdict()
}

// A failure reads as its diagnostics, and is also its kind.
type failure struct {
	mlir.Diagnostics
	kind error
}

func (f *failure) Unwrap() error        { return f.Diagnostics }
func (f *failure) Is(target error) bool { return target == f.kind }
