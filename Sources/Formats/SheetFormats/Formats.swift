import SheetArrow
import SheetCSV
import SheetHTML
import SheetIO
import SheetJSON
import SheetLog
import SheetODS
import SheetParquet
import SheetSQLite
import SheetStatistical
import SheetTable
import SheetXLS
import SheetXLSX
import SheetXML2003

enum Formats {
  /// The first format to claim the bytes reads them, and text claims all. `nesting` is for a file in an archive.
  static func source(for stated: Opening, nesting: Nesting = Nesting()) throws -> any Source {
    let opening = try EncryptedPackage.unwrapped(stated)
    let formats: [any FileFormat] = [
      ParquetFormat(), ArrowFormat(), SQLiteFormat(), XLSFormat(), ODSFormat(),
      WorkbookFormat(binaryParts: BinaryParts.translation), ArchiveFormat(nesting: nesting),
      StatisticalFormat(), XML2003Format(), HTMLFormat(), JSONFormat(), LogFormat(),
    ]
    let format = try formats.first { try $0.claims(opening) } ?? TextFormat()
    return try format.source(for: opening)
  }
}
