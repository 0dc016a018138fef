import SheetBase
import SheetPlatform
import SheetValues

/// The functions of dates and times, which are numbers of days.
extension Function {
  static let dates: [Function] = making + fields + spans

  private static var secondsPerDay: Double { Double(Moment.secondsPerDay) }

  private static let making: [Function] = [
    figure("TODAY", "", "TODAY()>46000 → TRUE") { Double(Machine.today + $0.calendar.unixEpoch) },
    figure("NOW", "", "NOW()>=TODAY() → TRUE") {
      Double(Machine.localSeconds) / secondsPerDay + Double($0.calendar.unixEpoch)
    },
    Function("DATE", "vvv", "DATE(2024,14,0) → 45688") { call in
      let (year, month, day) = (try call.floor(0), try call.floor(1), try call.floor(2))
      try call.require((0..<10_000).contains(year))
      return try call.date(call.firstDay(year: year < 1900 ? year + 1900 : year, month: month) + day - 1)
    },
    figure("TIME", "vvv", "TIME(30,0,0) → 0.25") { call in
      let parts = try (0..<3).map { try call.whole($0) }
      let seconds = parts[0] * Moment.secondsPerHour + parts[1] * 60 + parts[2]
      try call.require(seconds >= 0 && parts.allSatisfy { $0 <= Int16.max })
      return Double(seconds % Moment.secondsPerDay) / secondsPerDay
    },
    figure("DATEVALUE", "v", #"DATEVALUE("2023-03-15 18:00") → 45000"#) { try $0.spelledMoment().rounded(.down) },
    figure("TIMEVALUE", "v", #"TIMEVALUE("6:00 PM") → 0.75"#) {
      try $0.spelledMoment().truncatingRemainder(dividingBy: 1)
    },
    Function("EDATE", "nn", "EDATE(DATE(2024,1,31),1)=DATE(2024,2,29) → TRUE") { call in
      let (date, months) = (try call.fields(0), try call.whole(1))
      let days = try (months...months + 1).map { try call.firstDay(year: date.year, month: date.month + $0) }
      return try call.date(min(days[0] + date.day, days[1]) - 1)
    },
    Function("EOMONTH", "nn", "DAY(EOMONTH(45000,-1)) → 28") { call in
      let date = try call.fields(0)
      return try call.date(call.firstDay(year: date.year, month: date.month + call.whole(1) + 1) - 1)
    },
    Function("WORKDAY", "nn?r", "WORKDAY(45000,3,{45001}) → 45006") { call in
      var (day, left) = (try call.day(0), try call.floor(1))
      let holidays = try call.holidays(2)
      try call.require(abs(left) <= call.calendar.lastDay)
      try call.cells.spend(abs(left))
      while left != 0 {
        day += left.signum()
        if call.calendar.isWeekday(day), !holidays.contains(day) { left -= left.signum() }
      }
      return try call.date(day)
    },
  ]

  private static let fields: [Function] = [
    Function("YEAR", "v", "YEAR(45000) → 2023") { Operand(try $0.fields(0).year) },
    Function("MONTH", "v", #"MONTH("2025-07-01") → 7"#) { Operand(try $0.fields(0).month) },
    Function("DAY", "v", "DAY(60) → 29") { Operand(try $0.fields(0).day) },
    Function("HOUR", "v", "HOUR(1.75) → 18") { Operand(try $0.secondOfDay() / Moment.secondsPerHour) },
    Function("MINUTE", "v", "MINUTE(TIME(1,2,3)) → 2") { Operand(try $0.secondOfDay() / 60 % 60) },
    Function("SECOND", "v", "SECOND(TIME(1,2,3)) → 3") { Operand(try $0.secondOfDay() % 60) },
    Function("WEEKDAY", "v?v", "WEEKDAY(45000,2) → 3") { call in
      let (day, kind) = (try call.day(0), try call.whole(1, or: 1))
      return Operand(try call.dayOfWeek(day, kind: kind == 3 ? 2 : kind) + (kind == 3 ? 0 : 1))
    },
    Function("WEEKNUM", "n?n", "WEEKNUM(DATE(2023,1,2),2) → 2") { call in
      let (day, kind) = (try call.day(0), try call.option(1, or: 1))
      guard kind != 21 else { return Operand(try call.isoWeek(of: day)) }
      let newYear = try call.firstDay(year: call.calendar.shownDate(day: day).year, month: 1)
      return Operand((day - newYear + (try call.dayOfWeek(newYear, kind: kind)) + 7) / 7)
    },
    Function("ISOWEEKNUM", "v", "ISOWEEKNUM(DATE(2023,1,1)) → 52") { Operand(try $0.isoWeek(of: $0.day(0))) },
  ]

  private static let spans: [Function] = [
    Function("DAYS", "vv", "DAYS(45010.9,45000) → 10") { Operand(try $0.day(0) - $0.day(1)) },
    Function("DAYS360", "vv?v", "DAYS360(DATE(2023,1,31),DATE(2023,3,31)) → 60") { call in
      let span = DateSpan(from: try call.shownDay(0), to: try call.shownDay(1), in: call.calendar)
      return Operand(try call.truth(2) ? span.europeanDays : span.americanDays(isForYears: false))
    },
    figure("YEARFRAC", "nn?n", "YEARFRAC(DATE(2024,1,1),DATE(2024,7,2),1) → 0.5") { call in
      let days = [try call.day(0), try call.day(1)].sorted()
      return try DateSpan(from: days[0], to: days[1], in: call.calendar).years(basis: call.whole(2))
    },
    Function("DATEDIF", "vvv", #"DATEDIF(DATE(2020,5,20),DATE(2023,3,19),"YM") → 9"#) { call in
      let (start, end) = (try call.day(0), try call.day(1))
      try call.require(start <= end)
      return Operand(try DateSpan(from: start, to: end, in: call.calendar).count(of: call.text(2).uppercased()))
    },
    Function("NETWORKDAYS", "nn?r", "NETWORKDAYS(45000,45013,{45001,45003}) → 9") { call in
      let (start, end, calendar) = (try call.day(0), try call.day(1), call.calendar)
      let days = min(start, end)..<max(start, end) + 1
      let weekdays = days.count / 7 * 5 + days.suffix(days.count % 7).count(where: calendar.isWeekday)
      let free = try call.holidays(2).count { days.contains($0) && calendar.isWeekday($0) }
      return Operand((weekdays - free) * (start <= end ? 1 : -1))
    },
  ]
}

extension DateSystem {
  fileprivate func isWeekday(_ day: Int) -> Bool { (1...5).contains(weekday(day: day)) }

  /// A month beyond the year's twelve lies in another year. Nil for one that is far outside the calendar.
  func firstDay(year: Int, month: Int) -> Int? {
    let months = year * 12 + month - 1
    guard (1..<12_000).contains(months / 12), let day = Moment.day(year: months / 12, month: months % 12 + 1, day: 1)
    else { return nil }
    let serial = day + unixEpoch
    return self == .from1900 && serial <= Self.phantomLeapDay ? serial - 1 : serial
  }
}

extension Call {
  var calendar: DateSystem { conventions.dateSystem }

  fileprivate func floor(_ index: Int) throws -> Int {
    Int(try number(index).significant.rounded(.down).clamped(-2e9, 2e9))
  }

  fileprivate func day(_ index: Int) throws -> Int {
    let day = try floor(index)
    try require((0...calendar.lastDay).contains(day))
    return day
  }

  fileprivate func fields(_ index: Int) throws -> DateSystem.Date { calendar.shownDate(day: try shownDay(index)) }

  /// The last half second of a day shows as the next.
  fileprivate func shownDay(_ index: Int) throws -> Int {
    let day = try day(index)
    return try min(
      calendar.lastDay, (number(index) - Double(day)) * Double(Moment.secondsPerDay) >= 86_399.5 ? day + 1 : day)
  }

  fileprivate func date(_ day: Int) throws -> Operand {
    try require((0...calendar.lastDay).contains(day))
    return Operand(day)
  }

  fileprivate func firstDay(year: Int, month: Int) throws -> Int {
    guard let day = calendar.firstDay(year: year, month: month) else { throw ErrorValue.number }
    return day
  }

  fileprivate func secondOfDay() throws -> Int {
    _ = try day(0)
    return Int((try number(0) * Double(Moment.secondsPerDay)).rounded()) % Moment.secondsPerDay
  }

  fileprivate func spelledMoment() throws -> Double {
    let moment = try value(0).checked().text?.withBytes { Moment($0.trimmed, order: .mdy) }
    guard let serial = moment.flatMap(calendar.serial(of:)), serial >= 0 else { throw ErrorValue.value }
    return serial
  }

  /// From 0, in a week that starts as `kind` says: 1 on Sunday, 2 on Monday, and 11 to 17 on Monday to Sunday.
  fileprivate func dayOfWeek(_ day: Int, kind: Int) throws -> Int {
    try require((1...2).contains(kind) || (11...17).contains(kind))
    return (calendar.weekday(day: day) - (kind > 10 ? kind - 10 : kind - 1) + 7) % 7
  }

  fileprivate func isoWeek(of day: Int) throws -> Int {
    let thursday = day - (try dayOfWeek(day, kind: 2)) + 3
    guard thursday > 0 else { return 52 }
    return (thursday - (try firstDay(year: calendar.shownDate(day: thursday).year, month: 1))) / 7 + 1
  }

  fileprivate func holidays(_ index: Int) throws -> Set<Int> {
    guard has(index) else { return [] }
    let days = try matrix(index).values.filter { !$0.isBlank }.map { value in
      try require(value.boolean == nil, else: .value)
      return try value.number(conventions)
    }
    try require(days.allSatisfy { $0 >= 0 && $0 < Double(calendar.lastDay + 1) })
    return Set(days.map { Int($0) })
  }
}
