module github.com/gomlir/gomlir/examples/fit

go 1.26.0

require gonum.org/v1/gonum v0.17.0

require golang.org/x/tools v0.30.0 // indirect
