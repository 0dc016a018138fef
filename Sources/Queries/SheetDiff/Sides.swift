/// Something of the old table, and its counterpart in the new one.
struct Sides<Value> {
  let old: Value
  let new: Value

  func map<Other>(_ transform: (Value) throws -> Other) rethrows -> Sides<Other> {
    Sides<Other>(old: try transform(old), new: try transform(new))
  }
}

extension Sides: Equatable where Value: Equatable {}
extension Sides: Sendable where Value: Sendable {}
