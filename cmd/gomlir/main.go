// Command gomlir reads, verifies, rewrites and prints MLIR. Run "gomlir help" for its commands.
package main

import "github.com/gomlir/gomlir/tool/standard"

func main() {
	standard.New("gomlir").Main()
}
