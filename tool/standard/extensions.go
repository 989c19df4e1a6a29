package standard

import (
	"github.com/gomlir/gomlir/mlir"
)

// extensions attach lowerings, semantics, derivatives and costs to the dialects.
func extensions() mlir.Plugins {
	return mlir.Plugins{}
}
