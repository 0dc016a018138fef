import SheetBase
import SheetTable
import SheetValues
import SheetWork

/// Makes one row of each, with the label that it has at each level of an outline.
struct Flattening: Expander {
  enum Field: Hashable {
    /// From the outermost.
    case level(Int)
    /// The labels of a column, without their indents.
    case label(ColumnID)
  }

  struct Rows: Expansion {
    fileprivate let levels: [LabelRuns]
    fileprivate let block: Block

    func count(ofRow row: Int) -> Int { 1 }

    func fill(_ vector: ColumnVector, with field: Field, for pieces: [Piece]) {
      switch field {
      case .level(let level):
        levels[level].fill(vector, numbers: pieces.map { block.number($0.row) }) { _ in .null }
      case .label(let column):
        var appender = CellAppender(filling: vector, keepsForms: false)
        for piece in pieces {
          appender.append(BorrowedCell(block.cell(piece.row, column.index).trimmed, form: CellForm(.text)))
        }
        appender.finish()
      }
    }
  }

  let levels: [LabelRuns]
  /// Those of the labels that are indented.
  let columns: [ColumnID]

  var columnsOfLevels: [Column] {
    levels.map { level in
      var evidence = TypeEvidence()
      for text in level.texts { text.withBytes { evidence.add($0) } }
      return Column(name: "heading", guess: evidence.guess())
    }
  }

  func expansion(of block: Block) -> Rows { Rows(levels: levels, block: block) }
  func isRounded(_ field: Field, given rounded: Set<ColumnID>, _ work: WorkHandle) -> Bool { false }
}
