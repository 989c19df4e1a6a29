// Command gomlir-playground builds and serves the playground with all of gomlir's dialects.
package main

import (
	"github.com/gomlir/gomlir/playground"
	"github.com/gomlir/gomlir/tool/standard"
)

func main() { playground.Main(standard.New("gomlir"), playground.Examples()...) }
