package applyrules

import "github.com/gomlir/gomlir/pass"

// ForText returns [Pass] and [Saturate] with the given rules, for which messages use a file name.
func ForText(name, rules string) (greedy, saturating *pass.Pass) {
	text := func() *source { return &source{name: name, text: []byte(rules)} }
	return Pass.With(file.Is(text())), Saturate.With(saturateRules.Is(text()))
}
