package wave

import (
	"testing"

	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool/standard"
)

func TestDefinitions(t *testing.T) { mlirtest.CheckDialect(t, Dialect) }

func TestFiles(t *testing.T) {
	commands := standard.New("wave", Plugin)
	commands.Passes = append(commands.Passes, Lower)
	mlirtest.RunFiles(t, commands, "testdata/*.mlir")
}
