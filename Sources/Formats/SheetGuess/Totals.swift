import SheetBase
import SheetTable
import SheetValues

/// Tells rows of totals from records.
enum Totals {
  private static let words: Set<String> = [
    "total", "totals", "grandtotal", "subtotal", "sum", "summe", "zwischensumme", "gesamt", "gesamtsumme", "insgesamt",
    "totaal", "totale", "totalt", "totaux", "totalgénéral", "totalgeneral", "summa", "suma", "razem", "celkem",
    "yhteensä", "összesen", "toplam", "итого", "всего", "合計", "合计", "总计", "總計", "総計", "小計", "小计", "합계",
  ]
  private static let mostWords: Int = 6

  enum Label {
    /// Just a word for total.
    case plain
    /// Such a word among others, as in "Total sales", and in "Total Recall".
    case longer
  }

  static func label(of line: LineProfile) -> Label? {
    guard line.filled.count > 1, let first = line.filled.first, line.texts.has(first) else { return nil }
    let text = line.label.lowercased()
    let parts = text.split { !$0.isLetter && !$0.isNumber }
    if words.contains(parts.joined()) { return .plain }
    guard !line.numbers.isEmpty, parts.count <= mostWords else { return nil }
    return parts.contains { words.contains(String($0)) } ? .longer : nil
  }

  /// A longer label has to be borne out: by cells that a record would fill, by a type, or by adding up.
  static func isTotal(_ line: LineProfile, under above: [Row], model: RecordModel) -> Bool {
    guard let label = label(of: line) else {
      // With no word to say so, one column that adds up by chance must not outweigh those that do not.
      let summed = columnsThatAddUp(in: line, above, least: max(2, above.count))
      return lacksKey(line, model: model) && summed > 0 && summed * 2 >= line.numbers.count
        && !goesOnCounting(line, above)
    }
    guard label == .longer else { return true }
    let lacksTexts = !model.alwaysFilled.subtracting(model.numbers).subtracting(line.filled).isEmpty
    return lacksTexts || !model.conflicts(with: line).isEmpty || columnsThatAddUp(in: line, above, least: 2) > 0
  }

  /// Whether it has numbers, but not the first name or date that tells one record from another.
  static func lacksKey(_ line: LineProfile, model: RecordModel) -> Bool {
    guard let key = model.used.subtracting(model.numbers).first else { return false }
    return !line.numbers.isEmpty && !line.filled.has(key)
  }

  private static func value(_ row: Row, _ column: Int) -> Double {
    row.withValue(column) {
      (Numeral($0.trimmed, decimal: .point) ?? Numeral($0.trimmed, decimal: .comma))?.approximate ?? 0
    }
  }

  /// Whether it has the next id of a series.
  private static func goesOnCounting(_ line: LineProfile, _ above: [Row]) -> Bool {
    line.numbers.contains { column in
      let values = (above.suffix(3) + [line.row]).map { value($0, column) }
      return zip(values, values.dropFirst()).allSatisfy { $0 + 1 == $1 }
    }
  }

  /// How many of its numbers are the sum of at least so many of those right above them.
  private static func columnsThatAddUp(in line: LineProfile, _ above: [Row], least: Int) -> Int {
    line.numbers.count { column in
      let total = value(line.row, column)
      var sum = 0.0
      return above.reversed().enumerated().contains { count, row in
        let own = value(row, column)
        sum += own
        return count + 1 >= least && total != 0 && own != total && abs(sum - total) <= abs(total) * 1e-9
      }
    }
  }

  /// For the totals among a sample's records, but for its last, which may be the footer.
  static func notice(ofSubtotalsIn rows: [Row], model: RecordModel, schema: Schema) -> Notice? {
    let mostNamed = 3
    let candidates = rows.indices.dropLast().filter { mayBeTotal(rows[$0]) }
    let found = candidates.filter { index in
      let line = LineProfile(rows[index], after: nil)
      return label(of: line) != nil && isTotal(line, under: Array(rows[..<index]), model: model)
    }
    let numbers = found.prefix(mostNamed + 1).map { String(rows[$0].number) }
    guard !numbers.isEmpty else { return nil }
    let listed = numbers.prefix(mostNamed).joined(separator: ", ") + (numbers.count > mostNamed ? " and more" : "")
    let subject =
      numbers.count == 1 ? "row \(listed) looks like a total, but is" : "rows \(listed) look like totals, but are"
    let filter = SubtotalFilter(rows: rows, totals: found, schema: schema)
    let remedy = filter.flag.map { "\($0) leaves such rows out" } ?? "--where can leave such rows out"
    return Notice.aboutSums("\(subject) summed as data", remedy: remedy)
  }

  /// The word for total in a label, as it is spelled there.
  static func word(in label: String) -> String? {
    label.split { !$0.isLetter && !$0.isNumber }.first { words.contains($0.lowercased()) }.map(String.init)
  }

  /// A cheap test on the bytes of the first cells, which most records fail.
  private static func mayBeTotal(_ row: Row) -> Bool {
    let isStart = isStart
    return (0..<min(row.count, 3)).contains { column in
      row.withCell(column) { text in
        text.indices.dropLast(2).contains { index in
          let startsWord = index == 0 || text[index - 1] == .space || text[index - 1] == "-"
          return startsWord && isStart[slot(ofStart: text.part(from: index))]
        }
      }
    }
  }

  private static let slotCount: Int = 8191

  /// By the first three bytes, whatever their case.
  private static func slot(ofStart text: Bytes) -> Int {
    text.prefix(3).reduce(0) { $0 << 8 | Int($1 | .lowercaseBit) } % slotCount
  }

  private static let isStart: [Bool] = {
    var isStart = [Bool](repeating: false, count: slotCount)
    for word in words {
      for spelling in [word, word.prefix(1).uppercased() + word.dropFirst()] {
        isStart[spelling.withBytes(slot)] = true
      }
    }
    return isStart
  }()
}
