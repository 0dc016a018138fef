import SheetBase
import SheetSteps
import SheetTable
import SheetValues

/// Finds the column that has lists, as against one of names, places or sentences with commas in them.
enum ListColumn {
  private static let separators: KeyValuePairs<Character, String> = [",": "", ";": "=;", "|": "=|", "\n": "=newline"]
  private static let mostWordsInPart: Int = 5

  /// Only one is exploded, since two would pair each element of one with each of the other.
  static func steps(for sample: TableSample) -> [Argument] {
    guard sample.columns.count > 1 else { return [] }
    let scored = sample.columns.filter { $0.type.kind == .text }.flatMap { column in
      separators.map { (score: score(of: column.cells, at: $0.key), text: ColumnName.written(column.name) + $0.value) }
    }
    guard let best = scored.max(by: { $0.score < $1.score }), best.score > 0 else { return [] }
    return [Argument(ExplodeStep.flag.name, best.text)]
  }

  /// How many of the parts of its lists show that they are elements. Zero where the cells are no lists.
  private static func score(of cells: [String], at separator: Character) -> Int {
    let filled = cells.filter { !$0.isEmpty }
    if separator == ",", !filled.isEmpty, filled.allSatisfy({ $0.first == "[" && $0.last == "]" }) { return .max }
    let texts = filled.filter { $0.withBytes(CellKind.init) == .text && $0.first != "{" }
    let split = Set(texts).map { $0.split(separator: separator).map { String($0).trimmed } }
    let lists = split.filter { $0.count > 1 }
    let parts = Array(lists.joined())
    let isCutInBrackets = parts.count { $0.contains("(") != $0.contains(")") } * 5 > parts.count
    let isProse = parts.count { $0.split(separator: " ").count > mostWordsInPart } * 5 > parts.count
    guard lists.count > 1, lists.count * 25 >= split.count, !isProse, !isCutInBrackets else { return 0 }
    // The parts of a name or an address keep their places. An element may stand anywhere, and alone.
    let alone = Set(filled)
    let (firsts, lasts) = (Set(lists.compactMap(\.first)), Set(lists.compactMap(\.last)))
    let middles = Set(lists.flatMap { $0.dropFirst().dropLast() })
    let wandering = parts.count { part in [alone, firsts, lasts, middles].count { $0.contains(part) } > 1 }
    let lengths = Set(lists.map(\.count))
    let areNumbers = parts.count { Int($0) != nil } * 10 >= parts.count * 9
    // An address has as many parts as a long list, but none of them ever moves.
    let neededShare = parts.count >= lists.count * 4 ? 20 : 5
    let isList = wandering * neededShare >= parts.count || (lengths.count > 1 && areNumbers) || lengths.count > 3
    return isList ? parts.count + wandering : 0
  }
}
