package facts_test

import (
	"testing"

	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool/standard"
)

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, standard.New("gomlir"), "testdata/*.mlir") }
