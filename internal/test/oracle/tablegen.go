package oracle

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TableGen returns what llvm-tblgen --dump-json writes for the text of a .td file, which may include upstream's.
func TableGen(t testing.TB, text string) []byte {
	t.Helper()
	include := strings.TrimSpace(Run(t, "llvm-config", "", "--includedir"))
	if _, err := os.Stat(filepath.Join(include, "mlir/IR/OpBase.td")); err != nil && os.Getenv("CI") != "true" {
		t.Skip("MLIR's .td files are not installed")
	}
	return []byte(Run(t, "llvm-tblgen", text, "--dump-json", "-I", include))
}
