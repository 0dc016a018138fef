import SheetCSV
import SheetHTML
import SheetIO
import SheetJSON
import SheetODS
import SheetParquet
import SheetSQLite
import SheetTable
import SheetXLS
import SheetXLSX
import SheetXML2003

enum Formats {
  /// The first format to claim the bytes reads them, and text claims all. `nesting` is for a file in an archive.
  static func source(for opening: Opening, nesting: Nesting = Nesting()) throws -> any Source {
    let formats: [any FileFormat] = [
      ParquetFormat(), SQLiteFormat(), XLSFormat(), ODSFormat(), WorkbookFormat(), ArchiveFormat(nesting: nesting),
      XML2003Format(), HTMLFormat(), JSONFormat(),
    ]
    let format = try formats.first { try $0.claims(opening) } ?? TextFormat()
    return try format.source(for: opening)
  }
}
