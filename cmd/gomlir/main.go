// Command gomlir reads, verifies, rewrites and prints MLIR. Run "gomlir help" for its commands.
package main

import (
	_ "github.com/gomlir/gomlir/cmd/gomlir/internal/earlyheap"
	_ "github.com/gomlir/gomlir/cmd/gomlir/internal/warmup"
	"github.com/gomlir/gomlir/tool/standard"
)

func main() {
	standard.New("gomlir").Main()
}
