package expect

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEveryWayOfPointingAtALine(t *testing.T) {
	source := `// expected-error @below {{one}}
// expected-warning@+1 {{two}}
op // a comment
// expected-remark @-1 {{three}}
// expected-note@above {{four}}
op // expected-error-re {{f.ve {{[0-9]+}} times}}
// expected-error@unknown {{six}}
`
	messages := []Message{
		{"error", 13, 1, "number one"}, {"warning", 13, 1, "two"}, {"remark", 13, 1, "three"},
		{"note", 13, 1, "four"}, {"error", 16, 1, "f.ve 55 times"}, {"error", 0, 0, "six"},
	}
	assert.Empty(t, Check([]byte(source), 11, messages, false))
	for i := range messages {
		others := append(append([]Message{}, messages[:i]...), messages[i+1:]...)
		assert.Len(t, Check([]byte(source), 11, others, false), 1)
	}
}

func TestProblems(t *testing.T) {
	source := []byte("op // expected-error {{a.c}}\r\n// expected-error @+1 {bad}\n")
	messages := []Message{{"error", 1, 1, "abc"}, {"warning", 1, 2, "a.c"}, {"note", 1, 3, "aside"}}
	unmet := Message{"error", 1, 7, "the expected error did not appear: a.c"}
	malformed := Message{"error", 2, 4, "malformed expectation: write it as expected-error @+1 {{text}}, with or without the @"}
	assert.Equal(t, []Message{
		{"error", 1, 1, "unexpected error: abc"}, {"error", 1, 2, "unexpected warning: a.c"}, unmet, malformed,
	}, Check(source, 1, messages, false))
	assert.Equal(t, []Message{unmet, malformed}, Check(source, 1, messages, true))
}

func TestTwoCommentsNeedTwoMessages(t *testing.T) {
	source := []byte("// expected-error@+2 {{x}}\n// expected-error@+1 {{x}}\nop\n")
	x := Message{"error", 3, 1, "x"}
	assert.Len(t, Check(source, 1, []Message{x}, false), 1)
	assert.Empty(t, Check(source, 1, []Message{x, x, x}, false))
}
