import SheetBase
import SheetIO
import SheetTable

/// Delimited, boxed and aligned text, and any other that can be shown line for line.
package struct TextFormat: FileFormat {
  package init() {}

  package func claims(_ opening: Opening) -> Bool { true }

  package func source(for opening: Opening) throws -> any Source { try TextSource(opening) }
}
