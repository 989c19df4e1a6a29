package main

func Example() {
	main()
	// Output: amplitude 2.00, rate 0.30, frequency 3.00, phase 0.50
}
