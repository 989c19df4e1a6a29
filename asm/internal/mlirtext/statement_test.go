package mlirtext

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestStatementEnd(t *testing.T) {
	// The op ends at the "|".
	for _, text := range []string{
		"x.a %b : i1| // c\n%c, %d:2 = x.b",
		"x.a {\n x.b\n} else {\n}|\n^next(%a: i1):",
		"x.a ^b(%c : i1),\n ^d|\n\"x.b\"()",
		"x.a \"}\" #x.y<}>|\n}",
		"x.a\n %i = %low to %high\n step.size = 2\n cond {}|\nreturn",
		"x.a :\n x.type|\n#alias = 1",
	} {
		end, closed := StatementEnd(strings.Replace(text, "|", "", 1), 0, func(word string) bool { return word == "return" })
		assert.True(t, closed, text)
		assert.Equal(t, strings.Index(text, "|"), end, text)
	}
}
