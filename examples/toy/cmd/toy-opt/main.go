// Command toy-opt is gomlir opt with the toy dialect.
package main

import (
	"github.com/gomlir/gomlir/examples/toy"
	"github.com/gomlir/gomlir/examples/toy/eval"
	"github.com/gomlir/gomlir/tool/standard"
)

func main() {
	standard.Opt("toy-opt", toy.Dialect, toy.ToLLVM, toy.Derivatives, eval.Plugin).Main()
}
