import SheetColumns
import SheetValues

/// How a variable counts time, which only the format that it is shown in tells.
struct TimeScale: Sendable {
  private enum Unit { case day, moment, month, quarter, clock }

  private static let daysFrom1960: Double = 3653
  /// SPSS counts from 14 October 1582.
  private static let daysFrom1582: Double = 141_428
  private static let secondsPerDay: Double = Double(Moment.secondsPerDay)
  private static let dayFormats: Set<String> = ["DATE", "ADATE", "EDATE", "JDATE", "SDATE", "MOYR", "QYR", "WKYR"]
  private static let sasDayPrefixes: [String] = [
    "DDMMYY", "MMDDYY", "YYMMDD", "WEEKDAT", "WORDDAT", "MONYY", "YYMON", "JULIAN", "NLDATE",
  ]

  private let unit: Unit
  /// Of the file's numbers: how many make a second, and which is the start of 1970.
  private var perSecond: Double = 1
  private var start: Double = 0

  /// Nil for a format of plain numbers.
  init?(format: String, in kind: FileKind) {
    if kind == .dta {
      self.init(stataFormat: format)
    } else {
      self.init(format: format, isSAS: kind == .sas7bdat || kind == .xpt)
    }
  }

  private init?(format: String, isSAS: Bool) {
    let name = String(format.uppercased().reversed().drop { $0.isNumber || $0 == "." }.reversed())
    start = (isSAS ? Self.daysFrom1960 : Self.daysFrom1582) * Self.secondsPerDay
    if ["DATETIME", "DATEAMPM", "MDYAMPM", "YMDHMS"].contains(name) || name.hasSuffix("8601DT") {
      unit = .moment
    } else if ["TIME", "DTIME", "MTIME", "HHMM", "TOD", "TIMEAMPM"].contains(name) || name.hasSuffix("8601TM") {
      (unit, start) = (.clock, 0)
    } else if Self.dayFormats.contains(name) || name.hasSuffix("8601DA")
      || Self.sasDayPrefixes.contains(where: name.hasPrefix)
    {
      unit = .day
      if isSAS { (perSecond, start) = (1 / Self.secondsPerDay, Self.daysFrom1960) }
    } else {
      return nil
    }
  }

  private init?(stataFormat format: String) {
    let letters = format.drop { $0 == "%" || $0 == "-" }
    switch letters.first == "d" ? "td" : letters.prefix(2) {
    case "td": (unit, perSecond, start) = (.day, 1 / Self.secondsPerDay, Self.daysFrom1960)
    case "tc" where letters.dropFirst(2).lowercased().hasPrefix("hh") && !letters.contains { "DNY".contains($0) }:
      (unit, perSecond) = (.clock, 1000)
    case "tc", "tC": (unit, perSecond, start) = (.moment, 1000, Self.daysFrom1960 * Self.secondsPerDay * 1000)
    case "tm": (unit, start) = (.month, 120)
    case "tq": (unit, start) = (.quarter, 40)
    default: return nil
    }
  }

  var kind: ColumnField.Kind {
    switch unit {
    case .day: .date
    case .moment: .timestamp(.microseconds, zone: nil)
    case .clock: .time
    case .month, .quarter: .integer
    }
  }

  /// Arrow has no months and quarters but those of pandas.
  var metadata: [String: String] {
    guard kind == .integer else { return [:] }
    return [
      "ARROW:extension:name": "pandas.period",
      "ARROW:extension:metadata": #"{"freq":"\#(unit == .month ? "M" : "Q")"}"#,
    ]
  }

  /// One that is beyond any calendar is null.
  func append(_ number: Double, to array: ColumnArray) {
    let seconds = (number - start) / perSecond
    guard seconds.magnitude < 1e12 else { return array.appendNull() }
    switch unit {
    case .day: array.append(Int32((seconds.rounded() / Self.secondsPerDay).rounded(.down)))
    case .month, .quarter: array.append(Int64(seconds.rounded(.down)))
    case .clock: array.append(Int64((seconds * 1e6).rounded()))
    // A float that large has no digits left for microseconds.
    case .moment: array.append(Int64((seconds * 1e3).rounded()) * 1000)
    }
  }
}
