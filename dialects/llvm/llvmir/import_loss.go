package llvmir

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/mlir"
)

// A lossKind is a heading under which one warning lists what was dropped.
type lossKind uint8

const (
	lostAttribute lossKind = iota
	lostMetadata
	lostDebugInfo
	numLossKinds
)

var lossHeadings = [numLossKinds]string{"attributes and flags", "metadata", "debug info"}

// losses remembers where each thing that the dialect cannot say was first met.
// Many goroutines may use it.
type losses struct {
	mu    sync.Mutex
	first [numLossKinds]map[string]ll.Pos
}

func (l *losses) add(kind lossKind, pos ll.Pos, what string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.first[kind] == nil {
		l.first[kind] = map[string]ll.Pos{}
	}
	if known, ok := l.first[kind][what]; !ok || pos < known {
		l.first[kind][what] = pos
	}
}

func (l *losses) report(ctx *mlir.Context, source *sourceText) {
	for kind, first := range l.first {
		if len(first) == 0 {
			continue
		}
		names := slices.Sorted(maps.Keys(first))
		for i, name := range names {
			names[i] = ll.Printable(name)
		}
		ctx.Report(&mlir.Diagnostic{
			Severity: mlir.Warning,
			Loc:      source.locateOnce(slices.Min(slices.Collect(maps.Values(first)))),
			Message:  "dropped " + lossHeadings[kind] + " that the llvm dialect has no place for, here first: " + strings.Join(names, ", "),
		})
	}
}
