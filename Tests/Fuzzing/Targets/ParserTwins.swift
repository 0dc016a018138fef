import SheetBase
import SheetCSV
import SheetTable
import SheetText

/// Holds the vector loops to the plain code that defines them.
package enum ParserTwins {
  /// The first byte picks the dialect.
  package static func disagreement(on input: [UInt8]) -> String? {
    let dialects = [
      Dialect(delimiter: [44]), Dialect(delimiter: [32]), Dialect(delimiter: [9], quote: nil),
      Dialect(delimiter: [], quote: 39),
    ]
    let parser = PlainParser(dialects[Int(input.first ?? 0) % dialects.count])
    let readings = Kernels.all.map { reading(of: Array(input.dropFirst()), parser, $0) }
    return readings.first { $0 != readings.last }.map { "\($0) is not \(readings[readings.count - 1])" }
  }

  private struct Reading: Equatable {
    var tally: BlockSplitter.Tally
    var rows: [[[UInt8]]]
    var talliesAlike: Bool
    var picksAlike: Bool
    var isUTF8: Bool
    var holdsItsEnd: [Bool]
  }

  /// Whether each column, found on its own, has the cells and the nulls that splitting gave.
  private static func picksAlike(_ bytes: Bytes, _ given: BlockSplitter, as split: Block) -> Bool {
    var splitter = given
    splitter.usualWidth = Limit.columns
    return [0, 1, 2, 7, 60].allSatisfy { column in
      let picked = Block()
      picked.bytes.append(bytes)
      picked.bytes.endLine()
      guard splitter.pick([ColumnID(column)], from: picked) else { return true }
      return picked.count == split.count
        && (0..<split.count).allSatisfy { row in
          picked.cell(row, column).equals(split.cell(row, column))
            && picked.isNull(row, column) == split.isNull(row, column)
        }
    }
  }

  private static func reading(of input: [UInt8], _ parser: PlainParser, _ kernels: Kernels) -> Reading {
    let (splitter, block) = (BlockSplitter(parser, kernels: kernels), Block())
    return input.withUnsafeBufferPointer { bytes in
      let tally = splitter.tally(bytes, isEnd: false, scratch: block)
      block.reset()
      block.bytes.append(bytes)
      splitter.split(block)
      let rows = (0..<block.count).map { row in (0..<block.width(row)).map { Array(block.cell(row, $0)) } }
      let both = Block()
      both.bytes.append(bytes)
      let isConsistent = splitter.tallyAndSplit(both).map {
        $0 == splitter.tally(bytes.part(0, $0.consumed), isEnd: false, scratch: Block())
      }
      let holds = input.suffix(3).map(\.lowercased).withUnsafeBufferPointer { needle in
        [false, true].map { kernels.contains(needle, in: bytes.part(0, max(0, bytes.count - 1)), foldsCase: $0) }
      }
      return Reading(
        tally: tally, rows: rows, talliesAlike: isConsistent ?? true,
        picksAlike: picksAlike(bytes, splitter, as: block), isUTF8: kernels.isUTF8(bytes), holdsItsEnd: holds)
    }
  }
}
