package pass

import (
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/atomicfile"
	"github.com/gomlir/gomlir/mlir"
)

const reproducerOwner = "mlir_reproducer"

// reproducer returns the text of a file that repeats a run, in the form that mlir-opt writes.
func (m *Manager) reproducer(root *mlir.Op, steps Pipeline) string {
	ctx := root.Context()
	return fmt.Sprintf("%s\n\n{-#\n  external_resources: {\n    %s: {\n      pipeline: %s,\n      disable_threading: %t,\n"+
		"      verify_each: %t\n    }\n  }\n#-}\n",
		strings.TrimRight(root.String(), "\n"), reproducerOwner, ctx.StringAttr(Nest(root.Name(), steps...).String()),
		ctx.Workers() == 1, !m.NoVerify)
}

func (m *Manager) writeReproducer(text string, root *mlir.Op, cause error) error {
	if err := atomicfile.WriteFile(m.Reproducer, []byte(text)); err != nil {
		return errors.Join(cause, mlir.Errorf(root.Loc(), "cannot write the reproducer: %v", err))
	}
	if d, ok := errors.AsType[*mlir.Diagnostic](cause); ok {
		_ = d.Notef(root.Loc(), "the reproducer '%s' repeats this with --run-reproducer", m.Reproducer)
	}
	return cause
}

// ReproducerPipeline returns the pipeline of a reproducer's top-level op, for [Set.ParseAnchored].
func ReproducerPipeline(root mlir.OpLike) (string, bool) {
	for _, e := range slices.Backward(root.Op().OpaqueResources()) {
		if e.External && e.Owner == reproducerOwner && e.Key == "pipeline" && len(e.Value) >= 2 && e.Value[0] == '"' {
			return unescape(e.Value[1 : len(e.Value)-1]), true
		}
	}
	return "", false
}

// unescape reads the inside of a string literal.
func unescape(text string) string {
	var plain []byte
	for {
		before, rest, found := strings.Cut(text, `\`)
		plain = append(plain, before...)
		if !found || rest == "" {
			return string(plain)
		}
		if code, err := hex.DecodeString(rest[:min(2, len(rest))]); err == nil {
			plain, text = append(plain, code...), rest[2:]
		} else {
			plain, text = append(plain, strings.NewReplacer("n", "\n", "t", "\t").Replace(rest[:1])...), rest[1:]
		}
	}
}
