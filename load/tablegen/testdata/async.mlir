!result = !async.value<memref<4x?xf32>>
func.func @wait(%n: index, %token: !async.token, %value: !result) -> index {
  %group = async.create_group %n : !async.group
  %first = async.add_to_group %token, %group : !async.token
  %second = async.add_to_group %value, %group : !result
  async.runtime.add_ref %token {count = 1 : i64} : !async.token
  async.await_all %group
  return %second : index
}
