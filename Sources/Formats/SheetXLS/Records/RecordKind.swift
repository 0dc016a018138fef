import SheetValues

/// The records that are read. All others are passed over.
enum RecordKind: UInt16 {
  // The structure of a stream.
  case start = 0x0809
  case end = 0x000A
  case continuation = 0x003C
  case password = 0x002F

  // What a workbook's sheets share.
  case codePage = 0x0042
  case dateSystem = 0x0022
  case sheet = 0x0085
  case sharedStrings = 0x00FC
  case font = 0x0031
  case numberFormat = 0x041E
  case style = 0x00E0
  case palette = 0x0092
  case name = 0x0018
  case linkedBook = 0x01AE
  case linkedName = 0x0023
  case linkedSheets = 0x0017

  // Cells.
  case blank = 0x0201
  case blanks = 0x00BE
  case number = 0x0203
  case shortNumber = 0x027E
  case shortNumbers = 0x00BD
  case label = 0x0204
  case richLabel = 0x00D6
  case sharedLabel = 0x00FD
  case booleanOrError = 0x0205
  case formula = 0x0006
  case formulaText = 0x0207
  case sharedFormula = 0x04BC
  case arrayFormula = 0x0221

  // How a sheet is calculated.
  case iterationRounds = 0x000C
  case iterationTolerance = 0x0010
  case iterates = 0x0011

  // A sheet's layout.
  case row = 0x0208
  case columns = 0x007D
  case sheetOptions = 0x0081
  case window = 0x023E
  case pane = 0x0041
  case customViewStart = 0x01AA
  case customViewEnd = 0x01AB
  case merges = 0x00E5
  case link = 0x01B8
  case ruleRanges = 0x01B0
  case rule = 0x01B1
  case newRuleRanges = 0x0879
  case newRule = 0x087A
  case ruleExtension = 0x087B
  case note = 0x001C
  case object = 0x005D
  case objectText = 0x01B6

  // Before Excel 5.
  case start2 = 0x0009
  case start3 = 0x0209
  case start4 = 0x0409
  case font3 = 0x0231
  case numberFormat2 = 0x001E
  case style3 = 0x0243
  case style4 = 0x0443
  case integer2 = 0x0002
  case number2 = 0x0003
  case label2 = 0x0004
  case booleanOrError2 = 0x0005
  case formulaText2 = 0x0007
  case formula3 = 0x0206
  case formula4 = 0x0406

  var isStart: Bool { self == .start || self == .start2 || self == .start3 || self == .start4 }

  /// Whether BIFF2 has a cell of this kind. Its files may have cells of the later kinds too.
  var isOfBIFF2: Bool { [.integer2, .number2, .label2, .booleanOrError2, .formula].contains(self) }
}

/// The generations of Excel's binary format. BIFF5 is that of Excel 5 and 95, BIFF8 that of Excel 97 to 2003,
/// and BIFF12 that of .xlsb.
enum Version: Comparable { case biff2, biff3, biff4, biff5, biff8, biff12 }
