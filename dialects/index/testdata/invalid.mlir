func.func @f(%a: index) {
  // expected-error @below {{cannot convert index to index}}
  %r = index.casts %a : index to index
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{an integer or index}}
  %r = index.castu %a : f32 to index
  return
}
