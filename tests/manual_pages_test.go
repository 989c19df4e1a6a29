package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A sample is code in the manual: a fenced block, or a span in backquotes, which has no language.
type sample struct {
	page           string
	line           int
	language, text string
}

func (s sample) String() string { return fmt.Sprintf("%s:%d", s.page, s.line) }

func manualPages(t *testing.T) []string {
	pages, err := filepath.Glob("../docs/*.md")
	require.NoError(t, err)
	return append(pages, "../README.md")
}

// manual returns the blocks and the spans of all pages.
func manual(t *testing.T) (blocks, spans []sample) {
	for _, page := range manualPages(t) {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		moreBlocks, moreSpans := samplesOf(filepath.Base(page), string(text))
		blocks, spans = append(blocks, moreBlocks...), append(spans, moreSpans...)
	}
	require.NotEmpty(t, blocks)
	require.NotEmpty(t, spans)
	return blocks, spans
}

var codeSpan = regexp.MustCompile("``(.+?)``|`([^`]+)`")

// samplesOf gives an indented block no language, and so one that no test accepts.
func samplesOf(page, text string) (blocks, spans []sample) {
	lines := strings.Split(strings.ReplaceAll(text, "\r", ""), "\n")
	for i := 0; i < len(lines); i++ {
		indent, language, fenced := strings.Cut(lines[i], "```")
		switch {
		case fenced:
			block := sample{page: page, line: i + 1, language: language}
			for i++; i < len(lines) && lines[i] != indent+"```"; i++ {
				block.text += strings.TrimPrefix(lines[i], indent) + "\n"
			}
			blocks = append(blocks, block)
		case strings.HasPrefix(lines[i], "    ") && i > 0 && lines[i-1] == "":
			blocks = append(blocks, sample{page: page, line: i + 1, text: lines[i]})
		default:
			for _, match := range codeSpan.FindAllStringSubmatch(lines[i], -1) {
				spans = append(spans, sample{page: page, line: i + 1, text: strings.ReplaceAll(match[1]+match[2], `\|`, "|")})
			}
		}
	}
	return blocks, spans
}

func TestSamplesAreFound(t *testing.T) {
	blocks, spans := samplesOf("p", "- `a \\| b`, ``c`d``\n  ```sh\n  `e`\n  ```\n\n    f\n")
	assert.Equal(t, []sample{{"p", 2, "sh", "`e`\n"}, {"p", 6, "", "    f"}}, blocks)
	assert.Equal(t, []sample{{"p", 1, "", "a | b"}, {"p", 1, "", "c`d"}}, spans)
}
