package passes

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/pass"
)

// count returns an option that is an integer from least on.
func count(name string, fallback, least int, doc string) *pass.Option[int] {
	return pass.NewOption(name, fallback, doc, func(text string) (int, error) { return parseCount(text, least) }, strconv.Itoa)
}

// counts returns an option that is a list of positive integers.
func counts(name, doc string) *pass.Option[[]int] {
	parse := func(text string) (list []int, err error) {
		for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == ',' }) {
			n, err := parseCount(strings.TrimSpace(word), 1)
			if err != nil {
				return nil, err
			}
			list = append(list, n)
		}
		return list, nil
	}
	return pass.NewOption(name, nil, doc, parse, func(list []int) string {
		return strings.Join(lists.Map(list, strconv.Itoa), ",")
	})
}

func parseCount(text string, least int) (int, error) {
	n, err := strconv.ParseInt(text, 0, 32)
	if err != nil || int(n) < least {
		return 0, fmt.Errorf("want an integer from %d to %d", least, math.MaxInt32)
	}
	return int(n), nil
}
