package deriv

import _ "embed"

// Header is a header for C and C++ that declares the calls which [Pass] answers, and has macros to register rules.
//
//go:embed enzyme.h
var Header string
