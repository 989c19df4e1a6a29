// Package asm reads and writes IR as text.
package asm

import "github.com/gomlir/gomlir/mlir"

// Syntax gives String methods the custom syntax of a dialect. Generated code refers to it.
var Syntax mlir.Syntax
