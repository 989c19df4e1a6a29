package playground_test

import (
	"github.com/gomlir/gomlir/examples/toy"
	"github.com/gomlir/gomlir/playground"
	"github.com/gomlir/gomlir/tool/standard"
)

// This is all the main function of a dialect's own playground.
func ExampleMain() {
	playground.Main(standard.New("toy", toy.Dialect), playground.Example{
		Name:       "Adding",
		Experiment: playground.Experiment{IR: "func.func private @f(i32)", Pipeline: "canonicalize"},
	})
}
