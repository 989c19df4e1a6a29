package tests

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/oracle"
)

const (
	flipTableGen = `include "mlir/IR/OpBase.td"
def Coin : Dialect { let name = "coin"; }
def Coin_FlipOp : Op<Coin, "flip"> {
  let arguments = (ins I1:$side);
  let results = (outs I1:$other);
  let assemblyFormat = "$side attr-dict";
}`
	flipIRDL = `irdl.dialect @coin {
  irdl.operation @flip {
    %bit = irdl.is i1
    irdl.operands(side: %bit)
    irdl.results(other: %bit)
  }
}`
)

func TestLoadedDialectsInEachCommand(t *testing.T) {
	t.Run("TableGen", func(t *testing.T) {
		useCoin(t, " --dialect-file=coin ", string(oracle.TableGen(t, flipTableGen)), "coin.flip %s")
	})
	t.Run("IRDL", func(t *testing.T) { useCoin(t, " --irdl-file=coin ", flipIRDL, `"coin.flip"(%s) : (i1) -> i1`) })
}

func useCoin(t *testing.T, flag, definitions, syntax string) {
	flip := func(value string) string { return strings.Replace(syntax, "%s", value, 1) }
	program := "func.func @f(%x: i1) -> i1 {\n  %a = " + flip("%x") + "\n  %b = " + flip("%a") + "\n  return %b : i1\n}\n"
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"coin": definitions, "in.mlir": program, "coin.rules": "twice: coin.flip(coin.flip(x)) => x"} {
		require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	}
	assert.Contains(t, runOn(program, "opt"+flag).stdout, flip("%arg0"))
	assert.Contains(t, runOn(`%0 = arith.constant 1 : i8 %1 = "coin.flip"(%0) : (i8) -> i1`, "opt"+flag).stderr, "must be i1")
	assert.Contains(t, runOn(program, "opt --rules coin.rules"+flag).stdout, "return %arg0")
	assert.Equal(t, outcome{0, program, ""}, runOn(strings.ReplaceAll(program, " = ", "="), "fmt"+flag))
	assert.Contains(t, runOn("", "doc coin.flip"+flag).stdout, "Operands:\n  side")
	assert.Equal(t, 1, runOn("", "opt"+strings.Replace(flag, "coin", "in.mlir", 1)).code)

	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("reduce needs a shell")
	}
	require.NoError(t, os.WriteFile("fails", []byte("#!/bin/sh\n! grep -q coin.flip \"$1\"\n"), 0o700))
	reduced := runOn("", "reduce in.mlir --test ./fails"+flag)
	assert.Equal(t, 1, strings.Count(reduced.stdout, "coin.flip"), reduced)
}
