package lsp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/asm/live"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// format leaves a text that does not parse as it is. Its diagnostics say why.
func (d *document) format(ctx context.Context, _ query) ([]protocol.TextEdit, error) {
	ir := d.server.ir.Fresh()
	defer ir.CancelOn(ctx, nil)()
	old := strings.TrimPrefix(d.text, byteOrderMark)
	text, err := asm.Reformat(ir, "", old)
	if err != nil || text == old {
		return []protocol.TextEdit{}, ctx.Err()
	}
	return []protocol.TextEdit{d.edit(live.Range{Start: len(d.text) - len(old), End: len(d.text)}, text)}, nil
}

// actions offers the fold and each canonical pattern that changes the op at the start of the range.
func (d *document) actions(ctx context.Context, q query) ([]protocol.CodeAction, error) {
	actions, kind := []protocol.CodeAction{}, protocol.CodeActionKindRefactorRewrite
	isWanted := func(only protocol.CodeActionKind) bool { return strings.HasPrefix(kind, only) }
	if q.Range == nil || len(q.Context.Only) > 0 && !slices.ContainsFunc(q.Context.Only, isWanted) {
		return actions, nil
	}
	p, offset, err := d.partAt(ctx, q.Range.Start)
	if err != nil {
		return nil, err
	}
	if line := lineAround(p.text, offset); strings.TrimSpace(p.text[line.Start:offset]) == "" { // in the indentation
		offset = line.End - len(strings.TrimLeft(p.text[line.Start:line.End], " \t"))
	}
	draft := p.Draft(ctx, offset)
	if draft == nil {
		return actions, ctx.Err()
	}
	fold := rewrite.On(rewrite.FoldRule, func(r *rewrite.Rewriter, op *mlir.Op) { r.Fold(op) })
	name := draft.Op.Name()
	for _, pattern := range slices.AppendSeq([]*rewrite.Pattern{fold}, rewrite.CanonicalPatterns(draft.Op.Info())) {
		if draft == nil {
			break
		}
		if !applyOnce(pattern, draft) {
			continue
		}
		if old, text, ok := draft.Edit(ctx); ok && text != p.text[old.Start:old.End] {
			title := fmt.Sprintf("Apply %s to %s", pattern.Name(), name)
			actions = append(actions, protocol.CodeAction{Title: title, Kind: &kind, Edit: d.workspaceEdit(d.edit(p.inDocument(old), text))})
		}
		draft = p.Draft(ctx, offset)
	}
	return actions, ctx.Err()
}

func applyOnce(pattern *rewrite.Pattern, draft *live.Draft) bool {
	r := rewrite.NewRewriter(draft.Op.Context())
	r.Watch(rewrite.Listener(func(e rewrite.Event) {
		if e.Kind == rewrite.Replacing {
			draft.Keeper.Replace(e.Op, e.Values)
		}
	}))
	return r.Try(pattern, draft.Op)
}
