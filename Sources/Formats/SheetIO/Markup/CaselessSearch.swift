import SheetBase

extension Bytes {
  /// Whether `wanted`, which is in small ASCII letters and signs, stands at `offset` in either case.
  package func has(caseless wanted: String, at offset: Int) -> Bool {
    offset + wanted.utf8.count <= count && zip(wanted.utf8, self[offset...]).allSatisfy { $0 == $1.lowercased }
  }

  package func position(ofCaseless wanted: String, from start: Int = 0) -> Int? {
    let first = wanted.utf8.first
    return indices.dropFirst(start).first { self[$0].lowercased == first && has(caseless: wanted, at: $0) }
  }
}
