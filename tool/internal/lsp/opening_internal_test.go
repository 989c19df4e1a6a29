package lsp

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestALongTextIsDecodedAsAWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, parts := range [][]string{
		{"abc", " ", `\n`, `\"`, `\\`, "é", `\u00e9`, `\ud83d\ude00`, `\ud83d`, "\xff"},
		{`\\`, `\"`, `\ud83d\ude00`, "語"},
		{`\\`},
		{" "},
	} {
		for _, size := range []int{0, pieceSize - 60, pieceSize - 40, 2*pieceSize - 45, 5 * pieceSize} {
			var text strings.Builder
			for text.Len() < size {
				text.WriteString(parts[random.IntN(len(parts))])
			}
			message := `{"params": {"textDocument": {"text" : "` + text.String() + `", "uri": "u"}}, "method": "m"}`
			in := strings.NewReader(message + "next")
			body, apart, err := readMessage(in, len(message))
			require.NoError(t, err)
			assert.Equal(t, len("next"), in.Len())

			var got, want struct {
				Params struct{ TextDocument struct{ Text, URI string } }
			}
			require.NoError(t, json.Unmarshal([]byte(message), &want))
			require.NoError(t, json.Unmarshal(body, &got))
			got.Params.TextDocument.Text += apart
			require.Equal(t, want, got, "%d bytes of %q", size, parts)
			assert.Equal(t, len(message) > pieceSize, apart != "")
		}
	}
}

func TestAFaultInALongTextStaysInTheMessage(t *testing.T) {
	long := `{"params": {"textDocument": {"text": "` + strings.Repeat("a ", pieceSize)
	for _, end := range []string{`\q"}}}`, `\ "}}}`, "\n\"}}}", `\"}}}`, `"}}`} {
		in := strings.NewReader(long + end)
		body, _, err := readMessage(in, in.Len())
		require.NoError(t, err)
		assert.False(t, json.Valid(body), end)
		assert.Zero(t, in.Len())
	}
	_, _, err := readMessage(strings.NewReader(long), 2*len(long))
	assert.Error(t, err)
}
