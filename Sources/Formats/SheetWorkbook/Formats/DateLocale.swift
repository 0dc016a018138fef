import SheetBase
import SheetValues

/// The language and the calendar that a format names, as in `[$-407]`, `[$-de-DE]` or `[$-107041E]`.
struct DateLocale {
  /// The year in which an era starts is its first.
  struct Era {
    /// By how often the format repeats `g`.
    let names: [String]
    let start: DateSystem.Date
  }

  enum Calendar {
    /// With those that only count its years otherwise.
    case gregorian
    case hijri
    /// One that goes by observation or by tables, such as Umm al-Qura, the Hebrew and the lunar ones.
    case unknown
  }

  private var number: Int = 0
  private var tag: String = "en"
  /// As Windows numbers them.
  private var calendarNumber: Int = 0

  /// The bits of a Windows locale number that leave out the country.
  fileprivate static let languageMask: Int = 0x3FF
  private static let japanese: Int = 0x411
  private static let taiwanese: Int = 0x404
  private static let hijriCalendar: Int = 6
  private static let buddhistCalendar: Int = 7
  /// The Gregorian in its several languages, and the Japanese, Taiwanese and Buddhist.
  private static let solarCalendars: Set<Int> = [0, 1, 2, 3, 4, 7, 9, 10, 11, 12]
  private static let japaneseEras: [Era] = [
    Era(names: ["M", "明", "明治"], start: (1868, 9, 8)), Era(names: ["T", "大", "大正"], start: (1912, 7, 30)),
    Era(names: ["S", "昭", "昭和"], start: (1926, 12, 25)), Era(names: ["H", "平", "平成"], start: (1989, 1, 8)),
    Era(names: ["R", "令", "令和"], start: (2019, 5, 1)),
  ]
  private static let taiwaneseEras: [Era] = [Era(names: ["民國", "民國", "中華民國"], start: (1912, 1, 1))]

  /// From what follows the dash: a tag, with a calendar after a comma, or hex digits for numerals, calendar and locale.
  mutating func take(code: String) {
    let parts = code.lowercased().split(separator: ",")
    guard let first = parts.first else { return }
    if let all = Int(first, radix: 16), first.utf8.contains(where: \.isDigit) {
      number = all & 0xFFFF
      if all >> 16 & 0xFF != 0 { calendarNumber = all >> 16 & 0xFF }
      tag = ""
    } else {
      tag = String(first)
      calendarNumber = (parts.dropFirst().first.flatMap { Int($0, radix: 16) } ?? calendarNumber) & 0xFF
    }
  }

  mutating func choose(_ calendar: Calendar) { calendarNumber = calendar == .hijri ? Self.hijriCalendar : 0 }

  var calendar: Calendar {
    if calendarNumber == Self.hijriCalendar { return .hijri }
    return Self.solarCalendars.contains(calendarNumber) ? .gregorian : .unknown
  }

  var countsBuddhistYears: Bool { calendarNumber == Self.buddhistCalendar }

  /// Those of its calendar, where that is the Hijri one.
  var hijriMonths: [String] { names.tag == "ar" ? HijriCalendar.arabicMonths : HijriCalendar.latinMonths }

  /// Oldest first. Empty where years are counted in no other way than the Gregorian.
  var eras: [Era] {
    if number == Self.japanese || tag.hasPrefix("ja") { return Self.japaneseEras }
    return number == Self.taiwanese || tag == "zh-tw" ? Self.taiwaneseEras : []
  }

  /// English for a language that is not known, and for the system's own.
  var names: CalendarNames {
    let language = tag.prefix { $0 != "-" }
    let found = CalendarNames.all.first { names in
      names.tag == language || names.number == number || names.number == number & Self.languageMask
    }
    return found ?? CalendarNames.english
  }
}

/// The names of the months and weekdays in one language.
struct CalendarNames: Sendable {
  fileprivate static let all: [CalendarNames] = table.utf8.split(separator: .lineFeed).map(CalendarNames.init)
  fileprivate static let english: CalendarNames = all.first { $0.tag == "en" } ?? all[0]

  fileprivate let number: Int?
  fileprivate let tag: String
  let months: [String]
  let shortMonths: [String]
  /// From Sunday.
  let weekdays: [String]
  let shortWeekdays: [String]
  let monthsBesideDay: [String]

  private init(line: Substring.UTF8View) {
    let lists = line.split(separator: UInt8(ascii: ";")).map { list in
      list.split(separator: UInt8(ascii: ",")).map { String(decoding: $0, as: UTF8.self) }
    }
    number = Int(lists[0][0], radix: 16)
    tag = lists[1][0]
    months = lists[2]
    shortMonths = lists[3]
    weekdays = lists[4]
    shortWeekdays = lists[5]
    monthsBesideDay = lists[ifPresent: 6] ?? months
  }
}
