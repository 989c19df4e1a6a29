module attributes {sample.value = #dlti.dl_entry<"dlti.endianness", "little">} {
}
// -----
module attributes {sample.value = #dlti.dl_spec<index = 32 : i64, "dlti.endianness" = "big">} {
}
// -----
module attributes {sample.value = #dlti.map<"cache" = #dlti.map<"line" = 64 : i32>>} {
}
// -----
module attributes {sample.value = #dlti.target_device_spec<"max_vector_width" = 256 : i32>} {
}
// -----
module attributes {sample.value = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cores" = 8 : i32>>} {
}
// -----
module attributes {sample.value = #dlti.function_pointer_alignment<32, function_dependent = true>} {
}
