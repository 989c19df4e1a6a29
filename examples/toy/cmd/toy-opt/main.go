// Command toy-opt is gomlir opt with the toy dialect.
package main

import (
	"github.com/gomlir/gomlir/examples/toy"
	"github.com/gomlir/gomlir/examples/toy/eval"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

func main() { newTool().Main() }

// newTool returns the tool that the command and its tests both run.
func newTool() *tool.Tool {
	return standard.Opt("toy-opt", toy.Dialect, toy.ToLLVM, toy.Derivatives, eval.Plugin)
}
