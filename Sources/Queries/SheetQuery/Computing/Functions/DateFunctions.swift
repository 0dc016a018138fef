import SheetPlatform
import SheetValues

extension Function {
  static let ofDates: [Function] = [
    part("year", "the year of a date") { $0.date?.year },
    part("quarter", "its quarter, from 1 to 4") { $0.quarter },
    part("month", "its month, from 1 to 12") { $0.date?.month },
    part("day", "its day of the month") { $0.date?.day },
    part("hour", "its hour, from 0 to 23") { $0.isInfinite ? nil : $0.hour },
    part("minute", "its minute") { $0.isInfinite ? nil : $0.minute },
    part("weekday", "its day of the week, where Monday is 1") { $0.weekday },
    Function(name: "today", parameters: "", summary: "the date on this machine", argumentCounts: 0...0) { _, _ in
      ValueType(.date)
    } build: { _, _, builder in
      let now = Moment(seconds: Machine.secondsSince1970, hasTime: true)
      return .dates(builder.constant(Moment(day: builder.checker.types.zone?.showing(now).day ?? Machine.today)))
    },
  ]

  private static func part(_ name: String, _ summary: String, _ part: @escaping @Sendable (Moment) -> Int?) -> Function
  {
    Function(name: name, parameters: "date", summary: summary, argumentCounts: 1...1) { call, checker in
      try checker.require(call[0], toBe: .date, by: name)
      return .number
    } build: { call, _, builder in
      .numbers(builder.map(try builder.dates(of: call[0])) { $0.flatMap(part).map(Number.init(whole:)) ?? .empty })
    }
  }
}
