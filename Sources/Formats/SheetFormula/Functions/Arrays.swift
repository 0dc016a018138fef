import SheetBase

/// The functions that make arrays.
extension Function {
  static let arrays: [Function] = [
    Function("TRANSPOSE", "a", "TRANSPOSE({1,2}) → 1; 2") { .matrix(try $0.matrix(0).transposed()) },
    Function("SEQUENCE", "v?vvv", "SEQUENCE(2,2,10,5) → 10, 15; 20, 25") { call in
      let (rows, columns) = (try call.option(0, or: 1), try call.option(1, or: 1))
      let (start, step) = (call.has(2) ? try call.number(2) : 1, call.has(3) ? try call.number(3) : 1)
      try call.require(rows >= 0 && columns >= 0, else: .value)
      let matrix = try Matrix(rows: rows, columns: columns) { FormulaValue(start + step * Double($0 * columns + $1)) }
      try call.cells.spend(matrix.count)
      return .matrix(matrix)
    },
    Function("FILTER", "aa?a", #"FILTER(A1:A3,B1:B3="red") → 1; 3"#) { call in
      let (table, tests) = (try call.matrix(0), try call.matrix(1))
      let isDown = tests.columns == 1 && tests.rows == table.rows
      try call.require(isDown || (tests.rows == 1 && tests.columns == table.columns) || tests.count == 1, else: .value)
      let length = isDown ? table.rows : table.columns
      var kept = try tests.values.indices.filter { try tests.values[$0].truth() }
      if kept.last == tests.values.count - 1 { kept += tests.values.count..<length }
      if kept.isEmpty, call.has(2) { return try call.operand(2) }
      return try call.rearranged(table, isDown: isDown) { _ in kept }
    },
    Function("SORT", "a?aav", "SORT({3,1,2},1,-1,TRUE) → 3, 2, 1") { call in
      let (places, orders) = (try call.wholeNumbers(1), try call.wholeNumbers(2))
      return try call.rearranged(call.matrix(0), isDown: !call.truth(3)) { table in
        try call.require(
          places.allSatisfy((1...table.columns).contains) && [1, places.count].contains(orders.count), else: .value)
        let keys = try places.map { try table.part(rows: 0..<table.rows, columns: $0 - 1..<$0) }
        return try call.order(by: keys, directions: keys.indices.map { orders[ifPresent: $0] ?? orders[0] })
      }
    },
    Function("SORTBY", "aa+a", "SORTBY(A1:A3,B1:B3,1,A1:A3,-1) → 2; 3; 1") { call in
      let (table, places) = (try call.matrix(0), stride(from: 1, to: call.count, by: 2))
      let keys = try places.map(call.matrix)
      let isDown = keys[0].columns == 1 && keys[0].rows == table.rows
      let size = isDown ? (table.rows, 1) : (1, table.columns)
      try call.require(keys.allSatisfy { ($0.rows, $0.columns) == size }, else: .value)
      return try call.rearranged(table, isDown: isDown) { _ in
        try call.order(by: keys, directions: places.map { try call.option($0 + 1, or: 1) })
      }
    },
    Function("UNIQUE", "a?vv", "UNIQUE(B1:B3) → red; blue") { call in
      let takesOnlySingles = try call.truth(2)
      return try call.rearranged(call.matrix(0), isDown: !call.truth(1)) { table in
        let rows = (0..<min(table.rows, table.stored.rows + 1)).map { row in
          (0..<table.stored.columns).map { table[row, $0].folded }
        }
        let places = Dictionary(grouping: rows.indices) { rows[$0] }
        return places.values.filter { $0.count == 1 || !takesOnlySingles }.map { $0[0] }.sorted()
      }
    },
    Function("MMULT", "aa", "MMULT({1,2},{3;4}) → 11") { call in
      let (left, right) = (try call.matrix(0), try call.matrix(1))
      let areNumbers = try [left, right].allSatisfy { try $0.values.allSatisfy { try $0.checked().number != nil } }
      try call.require(left.columns == right.rows && areNumbers, else: .value)
      let product = try Matrix(rows: left.rows, columns: right.columns) { row, column in
        try call.cells.spend(left.columns)
        return FormulaValue(
          (0..<left.columns).reduce(0.0) { $0 + (left[row, $1].number ?? 0) * (right[$1, column].number ?? 0) })
      }
      return .matrix(product)
    },
  ]
}

extension Call {
  /// `pick` chooses among rows. Unless it `isDown`, it is given the columns as those.
  fileprivate func rearranged(_ table: Matrix, isDown: Bool, pick: (Matrix) throws -> [Int]) throws -> Operand {
    let upright = isDown ? table : try table.transposed()
    let picked = try upright.picking(rows: pick(upright))
    try cells.spend(upright.values.count + picked.values.count)
    return .matrix(isDown ? picked : try picked.transposed())
  }

  /// Just 1 for an argument that is not there.
  fileprivate func wholeNumbers(_ index: Int) throws -> [Int] {
    has(index) ? try matrix(index).values.map { Int(try $0.number(conventions).clamped(-2e9, 2e9)) } : [1]
  }

  /// Equal ones keep their order, and blanks come last in either direction.
  fileprivate func order(by keys: [Matrix], directions: [Int]) throws -> [Int] {
    try require(directions.allSatisfy { abs($0) == 1 }, else: .value)
    return try (0..<keys[0].count).sorted { one, other in
      try cells.spend(1)
      for (key, direction) in zip(keys, directions) {
        let (left, right) = (key[one], key[other])
        let order = left.isBlank || right.isBlank ? left.rank - right.rank : left.order(against: right) * direction
        if order != 0 { return order < 0 }
      }
      return false
    }
  }
}
