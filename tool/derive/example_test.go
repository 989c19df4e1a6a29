package derive_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/gomlir/gomlir/tool/derive"
)

func ExampleGenerate() {
	text, err := derive.Generate(context.Background(), "testdata/cases/loss")
	if err != nil {
		fmt.Println(err)
	}
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "func Loss") {
			fmt.Print(line)
		}
	}
	// Output:
	// func LossGrad(x, dx []float64, data *Data, k float64) (value, dk float64) {
	// func LossTangent(x, dx []float64, data *Data, k, dk float64) (value, dvalue float64) {
	// func LossHVP(x, vx, hx []float64, data *Data, k, vk float64) (value, hk float64) {
}
