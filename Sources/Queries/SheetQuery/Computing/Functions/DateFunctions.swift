import SheetPlatform
import SheetValues

extension Function {
  static let ofDates: [Function] = [
    part("year") { $0.date?.year },
    part("quarter") { $0.quarter },
    part("month") { $0.date?.month },
    part("day") { $0.date?.day },
    part("hour") { $0.isInfinite ? nil : $0.hour },
    part("minute") { $0.isInfinite ? nil : $0.minute },
    part("weekday") { $0.weekday },
    Function(name: "today", parameters: "", argumentCounts: 0...0) { _, _ in
      ValueType(.date)
    } build: { _, _, builder in
      let now = Moment(seconds: Machine.secondsSince1970, hasTime: true)
      return .dates(builder.constant(Moment(day: builder.checker.types.zone?.showing(now).day ?? Machine.today)))
    },
  ]

  private static func part(_ name: String, _ part: @escaping @Sendable (Moment) -> Int?) -> Function {
    Function(name: name, parameters: "date", argumentCounts: 1...1) { call, checker in
      try checker.require(call[0], toBe: .date, by: name)
      return .number
    } build: { call, _, builder in
      .numbers(builder.map(try builder.dates(of: call[0])) { $0.flatMap(part).map(Number.init(whole:)) ?? .empty })
    }
  }
}
