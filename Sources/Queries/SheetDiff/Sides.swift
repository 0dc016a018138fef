/// Something of the old table, and its counterpart in the new one.
struct Sides<Value> {
  let old: Value
  let new: Value
}

extension Sides: Equatable where Value: Equatable {}
extension Sides: Sendable where Value: Sendable {}
