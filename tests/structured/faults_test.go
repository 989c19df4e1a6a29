package structured

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool/standard"
)

var faultHeader = regexp.MustCompile(`^// (.*)\n// passes: (.*)\n// main\((.*)\) (?:gives: (.*)|stops: (.*))\n`)

// TestKnownFaults runs each part of a file before and after the passes that once changed its meaning.
func TestKnownFaults(t *testing.T) {
	text, err := os.ReadFile("testdata/faults.mlir")
	require.NoError(t, err)
	for part := range strings.SplitSeq(string(text), "\n// -----\n\n") {
		header := faultHeader.FindStringSubmatch(part)
		require.NotNil(t, header, part)
		name, flags, gives, stops := header[1], strings.Fields(header[2]), header[4], header[5]
		t.Run(name, func(t *testing.T) {
			args := parseArgs(t, header[3])
			for _, version := range []string{part, optimize(t.Context(), t, part, flags)} {
				got := run(parse(t, version), limits, args).String()
				if stops != "" {
					assert.Regexp(t, "^stops: .*"+stops, got, version)
				} else {
					assert.Equal(t, gives, got, version)
				}
			}
		})
	}
}

func TestMergedBlocksKeepTheirMarkers(t *testing.T) {
	mlirtest.RunFiles(t, standard.New("gomlir"), "testdata/lifetimes.mlir")
}

func parseArgs(t *testing.T, list string) (args []any) {
	t.Helper()
	for word := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
		if word == "poison" {
			args = append(args, interp.Poison)
			continue
		}
		n, err := strconv.Atoi(word)
		require.NoError(t, err)
		args = append(args, n)
	}
	return args
}
