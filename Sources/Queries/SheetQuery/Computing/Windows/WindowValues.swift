import SheetBase
import SheetPlatform
import SheetTable
import SheetValues

/// What one call of a window has come to in each row of a table.
struct WindowValues: Sendable {
  enum Layout {
    case byRow
    /// With each row's group.
    case byGroup(Buffer<UInt32>)
    /// For all the rows in the set, or with none for all.
    case single(RowSet?)
  }

  let held: HeldCells
  let layout: Layout

  @inline(__always) func cell(ofRow row: Int) -> HeldCells.Cell {
    let index =
      switch layout {
      case .byRow: row
      case .byGroup(let groups): row < groups.count ? Int(groups[row]) : .max
      case .single(let rows): rows?.contains(row) ?? true ? 0 : .max
      }
    return index < held.cells.count ? held.cells[index] : .empty
  }
}

extension EvaluatorBuilder {
  func values(of window: WindowCall, as kind: ValueType.Kind) throws -> Evaluation {
    let values = window.values.current ?? WindowValues(held: HeldCells(currency: .none), layout: .byRow)
    let held = values.held
    func each<Value>(_ read: @escaping (HeldCells.Cell) throws -> Value) -> Evaluator<Value> {
      { block, _ in try Array(count: block.count) { try read(values.cell(ofRow: block.firstRow &+ $0)) } }
    }
    switch kind {
    case .number:
      let numbers = each { [calculator] in try calculator.number($0, in: held) }
      guard window.function == .share, let part = window.argument else { return .numbers(numbers) }
      return .numbers(
        combine(try self.numbers(of: part), numbers) { [calculator] in try calculator.quotient($0, $1).with(.none) })
    case .date:
      return .dates(each { ValueType(.date).moment(held.text(of: $0)) })
    case .boolean:
      return .truths(each { Word.truth(held.text(of: $0)) })
    case .text:
      return .texts(
        each { [arena, calculator] cell in
          guard cell.short != nil else { return held.text(of: cell) }
          return try arena.text { calculator.spell(try calculator.number(cell, in: held), into: $0) }
        })
    }
  }
}

extension Calculator {
  @inline(__always) fileprivate func number(_ cell: HeldCells.Cell, in held: HeldCells) throws -> Number {
    if let (digits, exponent) = cell.short {
      return Number(Int128(digits), exponent: exponent, currency: held.currency)
    }
    let text = held.text(of: cell)
    guard !text.isEmpty, let read = ValueType.number.number(text) else { return .empty }
    let currency = read.currency.or(held.currency)
    guard read.isShort, abs(read.exponent) <= Self.widestExponent else {
      return try number(read.exact(from: text)).with(currency)
    }
    return Number(Int128(read.signedMantissa), exponent: read.exponent, currency: currency)
  }
}
