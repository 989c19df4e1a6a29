package wave

import (
	"testing"

	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool/standard"
)

func TestDefinitions(t *testing.T) { mlirtest.CheckDialect(t, Dialect) }

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, standard.New("wave", Plugin), "testdata/*.mlir") }
