package dlti_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/dlti"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool"
)

var opt = tool.New("gomlir", dlti.Dialect)

func TestExamples(t *testing.T) { mlirtest.Checker{Upstream: true}.Check(t, dlti.Dialect) }

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, opt, "testdata/*.mlir") }

func TestAsUpstream(t *testing.T) { oracle.SameFile(t, opt, "testdata/layouts.mlir") }

func TestLayoutFollowsAttributes(t *testing.T) {
	outer, err := asm.Parse(mlir.NewContext(dlti.Dialect), "in.mlir", `module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32>} {
		module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {}
	}`)
	require.NoError(t, err)
	inner := outer.Region(0).Entry().First()
	assert.Equal(t, 32, mlir.IndexWidthAt(inner))
	outer.SetAttr("dlti.dl_spec", inner.Attr("dlti.dl_spec"))
	assert.Equal(t, 64, mlir.IndexWidthAt(inner))
}

func Example() {
	ctx := mlir.NewContext(dlti.Dialect)
	module, err := asm.Parse(ctx, "example.mlir", `module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32>} {
	  module attributes {dlti.map = #dlti.map<"cache" = #dlti.map<"line" = 64>>} {}
	}`)
	if err != nil {
		panic(err)
	}
	inner := module.Region(0).Entry().First()
	layout, _ := mlir.DataLayoutOf(inner).Of(mlir.Index)
	fmt.Println(layout.Bits)
	fmt.Println(dlti.Query(inner, ctx.StringAttr("cache"), ctx.StringAttr("line")), dlti.Query(inner, ctx.StringAttr("cores")))
	// Output:
	// 32
	// 64 : i64 <nil>
}
