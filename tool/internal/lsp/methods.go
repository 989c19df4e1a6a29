package lsp

import (
	"context"
	"strings"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"
)

// A handler answers one method, with a result for JSON to encode.
type handler func(ctx context.Context, s *server, params parameters) (any, error)

func handlerOf(method string) handler {
	switch method {
	case protocol.MethodInitialize:
		return func(_ context.Context, s *server, _ parameters) (any, error) { return s.initialize(), nil }
	case protocol.MethodShutdown:
		return func(_ context.Context, s *server, _ parameters) (any, error) {
			s.shutDown = true
			return nil, nil
		}
	case protocol.MethodTextDocumentDidOpen:
		return func(ctx context.Context, s *server, data parameters) (any, error) {
			return notification(func(s *server, p protocol.DidOpenTextDocumentParams) { s.open(p.TextDocument, data.text) })(ctx, s, data)
		}
	case protocol.MethodTextDocumentDidChange:
		return notification((*server).change)
	case protocol.MethodTextDocumentDidSave:
		return notification((*server).save)
	case protocol.MethodTextDocumentDidClose:
		return notification((*server).close)
	case protocol.MethodTextDocumentDefinition:
		return question((*document).definition, nil)
	case protocol.MethodTextDocumentReferences:
		return question((*document).references, nil)
	case protocol.MethodTextDocumentDocumentHighlight:
		return question((*document).highlights, nil)
	case protocol.MethodTextDocumentPrepareRename:
		return question((*document).prepareRename, nil)
	case protocol.MethodTextDocumentRename:
		return question((*document).rename, nil)
	case protocol.MethodTextDocumentHover:
		return question((*document).hover, (*document).hoverInRules)
	case protocol.MethodTextDocumentCompletion:
		return question((*document).complete, (*document).completeInRules)
	case protocol.MethodTextDocumentDocumentSymbol:
		return question((*document).symbols, nil)
	case protocol.MethodTextDocumentFoldingRange:
		return question((*document).folds, nil)
	case protocol.MethodTextDocumentSemanticTokensFull, protocol.MethodTextDocumentSemanticTokensRange:
		return question((*document).colours, nil)
	case protocol.MethodTextDocumentFormatting:
		return question((*document).format, nil)
	case protocol.MethodTextDocumentCodeAction:
		return question((*document).actions, nil)
	}
	return nil
}

func (s *server) initialize() protocol.InitializeResult {
	s.initialized = true
	return protocol.InitializeResult{
		ServerInfo: &protocol.InitializeResultServerInfo{Name: s.Name, Version: &s.Version},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync: protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: true,
			},
			DefinitionProvider: true, ReferencesProvider: true, DocumentHighlightProvider: true, HoverProvider: true,
			DocumentSymbolProvider: true, FoldingRangeProvider: true, DocumentFormattingProvider: true,
			RenameProvider:         protocol.RenameOptions{PrepareProvider: new(true)},
			CompletionProvider:     &protocol.CompletionOptions{TriggerCharacters: strings.Split("%^@#!.<", "")},
			CodeActionProvider:     protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindRefactorRewrite}},
			SemanticTokensProvider: protocol.SemanticTokensOptions{Legend: legend(), Full: true, Range: true},
		},
	}
}

func invalidParams(err error) error {
	return &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
}

func notification[P any](do func(*server, P)) handler {
	return func(_ context.Context, s *server, data parameters) (any, error) {
		params, err := decode[P](data.json)
		if err != nil {
			return nil, invalidParams(err)
		}
		do(s, params)
		return nil, nil
	}
}

// A query has the parameters of all questions about a document, each of which sets only some.
type query struct {
	protocol.TextDocumentPositionParams
	Range   *protocol.Range `json:"range"`
	NewName string          `json:"newName"`
	Context struct {
		IncludeDeclaration bool                      `json:"includeDeclaration"`
		Only               []protocol.CodeActionKind `json:"only"`
	} `json:"context"`
}

// question returns the handler that asks a document of IR, or one of rules, which has no answer if that function is nil.
func question[R any](ofIR, ofRules func(*document, context.Context, query) (R, error)) handler {
	return func(ctx context.Context, s *server, data parameters) (any, error) {
		q, err := decode[query](data.json)
		if err != nil {
			return nil, invalidParams(err)
		}
		d := s.documents[q.TextDocument.URI]
		if d == nil || d.rules != nil && ofRules == nil {
			return nil, nil
		}
		d.flush()
		if d.rules != nil {
			return ofRules(d, ctx, q)
		}
		return ofIR(d, ctx, q)
	}
}
