import SheetBase
import SheetQuery
import SheetTable
import SheetValues
import SheetWork

/// A column that a join puts beside ours.
enum JoinField: Hashable {
  /// Says which tables a row is from.
  case match
  case theirs(ColumnID)
}

/// Makes a row for each partner of one of ours.
struct PartnerRows: Expander {
  struct Rows: Expansion {
    let rule: PartnerRows
    let groups: Buffer<UInt32>

    func count(ofRow row: Int) -> Int { max(rule.keepsUnmatched ? 1 : 0, rule.partners.size(of: groups[row])) }

    func fill(_ vector: ColumnVector, with field: JoinField, for pieces: [Piece]) throws {
      let partners = rule.partners
      guard case .theirs(let column) = field else {
        return vector.fill(with: pieces.lazy.map { groups[$0.row] == Partners.none ? "left" : "both" })
      }
      try partners.fill(vector, with: column, count: pieces.count, typed: rule.isTyped) {
        partners.row(pieces[$0].ordinal, of: groups[pieces[$0].row])
      }
    }
  }

  let partners: Partners
  let keepsUnmatched: Bool
  let isTyped: Bool

  var columns: [ColumnID] { partners.keys.ours.map(\.column) }

  func expansion(of block: Block) throws -> Rows { Rows(rule: self, groups: try partners.groups(for: block)) }

  func isRounded(_ field: JoinField, given rounded: Set<ColumnID>, _ work: WorkHandle) throws -> Bool {
    if case .theirs(let column) = field { try partners.table.roundedColumns(work).contains(column) } else { false }
  }
}

/// Puts rows of the other table that are no one's partners under the columns of a join, with their keys under ours.
struct LoneRows: Expander {
  enum Field: Hashable {
    case match, empty
    case theirs(ColumnID)
    case key(Int)
  }

  struct Rows: Expansion {
    let rule: LoneRows
    let block: Block

    func count(ofRow row: Int) -> Int { 1 }

    func fill(_ vector: ColumnVector, with field: Field, for pieces: [Piece]) {
      guard field != .match else { return vector.fill(with: pieces.lazy.map { _ in "right" }) }
      let scratch = Buffer<UInt8>()
      var appender = CellAppender(filling: vector, keepsForms: rule.ours.traits.isTyped)
      for piece in pieces { appender.append(cell(field, inRow: piece.row, scratch: scratch)) }
      appender.finish()
    }

    private func cell(_ field: Field, inRow row: Int, scratch: Buffer<UInt8>) -> BorrowedCell {
      switch field {
      case .match, .empty:
        return .null
      case .theirs(let column):
        return block.joinedCell(row, column, of: rule.theirs)
      case .key(let index):
        let (ours, theirs) = (rule.keys.ours[index].type, rule.keys.theirs[index])
        let cell = block.joinedCell(row, theirs.column, of: rule.theirs)
        guard !theirs.type.isSpelled(like: ours) else { return cell }
        return cell.storingPlainly(as: theirs.type, decimal: ours.spelling.decimal, in: scratch)
      }
    }
  }

  let keys: JoinKeys
  fileprivate let theirs: Schema
  fileprivate let ours: Schema

  init(keys: JoinKeys, of theirs: Schema, in ours: Schema) {
    self.keys = keys
    self.theirs = theirs
    self.ours = ours
  }

  /// What these rows have in a column that our rows fill from `source`.
  static func source(for source: ColumnSource<JoinField>?, keys: JoinKeys) -> ColumnSource<Field> {
    switch source {
    case .made(.match): .made(.match)
    case .made(.theirs(let column)): .made(.theirs(column))
    case .base(let column): .made(keys.ours.firstIndex { $0.column == column }.map(Field.key) ?? .empty)
    case nil: .made(.empty)
    }
  }

  var columns: [ColumnID] { theirs.columnIDs }

  func expansion(of block: Block) -> Rows { Rows(rule: self, block: block) }

  func isRounded(_ field: Field, given rounded: Set<ColumnID>, _ work: WorkHandle) -> Bool {
    switch field {
    case .match, .empty: false
    case .theirs(let column): rounded.contains(column)
    case .key(let index): rounded.contains(keys.theirs[index].column)
    }
  }
}

extension ColumnVector {
  fileprivate func fill(with words: some Sequence<StaticString>) {
    var appender = CellAppender(filling: self, keepsForms: false)
    for word in words { appender.append(BorrowedCell(Bytes(literal: word), form: CellForm(.text))) }
    appender.finish()
  }
}
