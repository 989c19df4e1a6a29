// CHECK: #dlti.dl_spec<i64 = dense<[32, 64]> : vector<2xi64>, "dlti.endianness" = "big">
module attributes {dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<i64, dense<[32, 64]> : vector<2xi64>>, "dlti.endianness" = "big">} {
  // CHECK: #dlti.dl_spec<>
  module attributes {dlti.dl_spec = #dlti.dl_spec<>} {}
}

// -----
// expected-error @below {{the key "a" is repeated}}
module attributes {dlti.map = #dlti.map<"a" = 1, "a" = 2>} {}

// -----
// expected-error @below {{a key cannot be the empty string}}
module attributes {dlti.map = #dlti.map<"" = 1>} {}

// -----
// expected-error @below {{keys must be strings here}}
module attributes {a.b = #dlti.target_device_spec<i32 = 1>} {}

// -----
// expected-error @below {{expected at least one entry}}
module attributes {a.b = #dlti.target_device_spec<>} {}

// -----
// expected-error @below {{must be a #dlti.target_device_spec}}
module attributes {dlti.target_system_spec = #dlti.target_system_spec<"CPU" = 1>} {}

// -----
// expected-error @below {{must be a #dlti.dl_spec}}
module attributes {dlti.dl_spec = 1} {}

// -----
// expected-error @below {{dlti knows only}}
module attributes {dlti.other} {}

// -----
// expected-error @below {{must be "big" or "little"}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "middle">} {}

// -----
// expected-error @below {{is not one that dlti knows}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.colour" = 1>} {}

// -----
// expected-error @below {{index must be an integer}}
module attributes {dlti.dl_spec = #dlti.dl_spec<index = "wide">} {}

// -----
// expected-error @below {{must be one or two dense i64 elements}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i32 = dense<32> : vector<2xi32>>} {}

// -----
// expected-error @below {{prefers an alignment below the required one}}
module attributes {dlti.dl_spec = #dlti.dl_spec<f32 = dense<[64, 32]> : vector<2xi64>>} {}

// -----
// expected-error @below {{a type whose layout cannot be set}}
module attributes {dlti.dl_spec = #dlti.dl_spec<tensor<f32> = 1>} {}

// -----
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {
  // expected-error @below {{contradicts the value "big" of an enclosing layout}}
  module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">} {}
}
