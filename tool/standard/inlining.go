package standard

import (
	affinefacts "github.com/gomlir/gomlir/dialects/affine/facts"
	"github.com/gomlir/gomlir/dialects/amdgpu"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// inlining lets the inliner move the ops of the dialects that have no costs.
func inlining() mlir.Plugins {
	plugins := mlir.Plugins{affinefacts.Plugin}
	for _, unrestricted := range []*mlir.Dialect{amdgpu.Dialect, complex.Dialect, tensor.Dialect, vector.Dialect} {
		plugins = append(plugins, inline.Rules{}.For(unrestricted))
	}
	return plugins
}
