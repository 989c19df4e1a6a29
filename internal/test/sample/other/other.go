// Package other is a dialect whose definitions another one's views mention.
package other

import "github.com/gomlir/gomlir/mlir"

// Dialect is the dialect.
var Dialect = &mlir.Dialect{Name: "other", Defs: definitions}
