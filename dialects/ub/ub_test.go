package ub_test

import (
	"testing"

	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool"
)

var opt = tool.New("gomlir", ub.Dialect, funcs.Dialect)

func TestExamples(t *testing.T) { mlirtest.Checker{Upstream: true}.Check(t, ub.Dialect) }

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, opt, "testdata/*.mlir") }
