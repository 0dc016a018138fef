import SheetBase
import SheetIO
import SheetTable
import SheetWork

/// Delimited, boxed and aligned text, and any other that can be shown line for line.
package struct TextFormat: FileFormat {
  package init() {}

  package func claims(_ head: Bytes) -> Bool { true }

  package func source(for opening: Opening) -> (any Source)? { TextSource(opening: opening) }
}

private struct TextSource: Source {
  let opening: Opening
  let entries: [TableEntry] = []

  func openTable(at index: Int, _ work: WorkHandle) throws -> any Table {
    var opener = TextOpener(options: opening.options, work: work, deadline: opening.deadline)
    opener.predecessor = opening.predecessor
    return try opener.open(opening.bytes, compression: opening.compression)
  }
}
