package pass_test

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// FuzzPipeline checks that any text is refused, or prints as text that reads back to itself.
func FuzzPipeline(f *testing.F) {
	f.Add(" mark ,\n any ( a.b( ) , mark{level=2} ) ")
	f.Add(`all{b e=y s='say "}"' list=a,"b,c",{d e} then=a.b(mark{level=2}, all{s={a {b}}})}`)
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = known.ParseAnchored(text)
		steps, err := known.Parse(text)
		if err != nil {
			return
		}
		again, err := known.Parse(steps.String())
		require.NoError(t, err, steps.String())
		require.Equal(t, steps.String(), again.String())
	})
}
