module   {}
