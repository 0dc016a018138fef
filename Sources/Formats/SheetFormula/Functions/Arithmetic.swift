import SheetPlatform

/// The functions of single numbers.
extension Function {
  static let arithmetic: [Function] = plain + rounding + angles

  private static let plain: [Function] = [
    of("ABS", "ABS(-2) → 2") { $0.magnitude },
    of("SIGN", "SIGN(-0.5) → -1") { $0 == 0 ? 0 : $0 < 0 ? -1 : 1 },
    of("SQRT", "SQRT(-1) → #NUM!") { $0.squareRoot() },
    of("EXP", "EXP(0) → 1", Numerics.exponential),
    of("LN", "LN(1) → 0", Numerics.naturalLogarithm),
    of("LOG10", "LOG10(1000) → 3", Numerics.logarithm),
    of("FACT", "FACT(5.9) → 120") { $0 < 0 || $0 >= 171 ? .nan : stride(from: 2, through: $0, by: 1).reduce(1, *) },
    figure("PI", "", "ROUND(PI(),2) → 3.14") { _ in .pi },
    figure("LOG", "v?v", "LOG(8,2) → 3") { call in
      let (number, base) = (try call.number(0), try call.number(1, or: 10))
      try call.require(number > 0 && base > 0)
      return try Numerics.logarithm(number).over(Numerics.logarithm(base)).significant
    },
    Function("POWER", "vv", "POWER(2,10) → 1024") {
      .value(Operator.power.apply(try $0.value(0), try $0.value(1), $0.conventions))
    },
    figure("MOD", "vv", "MOD(-3,2) → 1") { call in
      let (number, divisor) = (try call.number(0), try call.number(1))
      return (number - divisor * (try number.over(divisor)).rounded(.down)).withoutNoise(beside: number)
    },
    figure("QUOTIENT", "nn", "QUOTIENT(-7,2) → -3") { try $0.number(0).over($0.number(1)).rounded(.towardZero) },
  ]

  private static let rounding: [Function] = [
    of("INT", "INT(-2.5) → -3") { $0.significant.rounded(.down) },
    of("EVEN", "EVEN(-1.5) → -2") { ($0 / 2).rounded(.awayFromZero) * 2 },
    of("ODD", "ODD(2) → 3") { ((($0.magnitude + 1) / 2).rounded(.up) * 2 - 1) * ($0 < 0 ? -1 : 1) },
    toPlaces("ROUND", "vv", "ROUND(1.005,2) → 1.01", .toNearestOrAwayFromZero),
    toPlaces("ROUNDUP", "vv", "ROUNDUP(-121,-1) → -130", .awayFromZero),
    toPlaces("ROUNDDOWN", "vv", "ROUNDDOWN(2.99,1) → 2.9", .towardZero),
    toPlaces("TRUNC", "v?v", "TRUNC(-8.9) → -8", .towardZero),
    figure("MROUND", "nn", "MROUND(1.3,0.2) → 1.4") { call in
      let (number, step) = (try call.number(0), try call.number(1))
      try call.require(number * step >= 0)
      return number.rounded(.toNearestOrAwayFromZero, step: step)
    },
    figure("CEILING", "vv", "CEILING(-2.5,-2) → -4") { call in
      let (number, step) = (try call.number(0), try call.number(1))
      try call.require(number <= 0 || step >= 0)
      return number.rounded(.up, step: step)
    },
    figure("FLOOR", "vv", "FLOOR(-2.5,2) → -4") { call in
      let (number, step) = (try call.number(0), try call.number(1))
      try call.require(number <= 0 || step >= 0)
      try call.require(number == 0 || step != 0, else: .division)
      return number.rounded(.down, step: step)
    },
    toStep("CEILING.MATH", "CEILING.MATH(-5.5,2,-1) → -6", .up, inMode: .awayFromZero),
    toStep("FLOOR.MATH", "FLOOR.MATH(-8.1,2) → -10", .down, inMode: .towardZero),
  ]

  private static let angles: [Function] = [
    of("SIN", "SIN(PI()/2) → 1") { $0.magnitude < largestAngle ? Numerics.sine($0) : .nan },
    of("COS", "COS(0) → 1") { $0.magnitude < largestAngle ? Numerics.cosine($0) : .nan },
    of("TAN", "TAN(PI()/4) → 1") { $0.magnitude < largestAngle ? Numerics.tangent($0) : .nan },
    of("ASIN", "ASIN(2) → #NUM!", Numerics.arcsine),
    of("ACOS", "ACOS(1) → 0", Numerics.arccosine),
    of("ATAN", "DEGREES(ATAN(1)) → 45") { Numerics.angle(x: 1, y: $0) },
    of("DEGREES", "DEGREES(PI()) → 180") { $0 * 180 / .pi },
    of("RADIANS", "RADIANS(180)=PI() → TRUE") { $0 * .pi / 180 },
    figure("ATAN2", "vv", "DEGREES(ATAN2(-1,1)) → 135") { call in
      let (x, y) = (try call.number(0), try call.number(1))
      try call.require(x != 0 || y != 0, else: .division)
      return Numerics.angle(x: x, y: y)
    },
  ]

  private static var largestAngle: Double { 0x1p27 }

  private static func of(_ name: String, _ example: String, _ body: @escaping @Sendable (Double) -> Double) -> Function
  {
    figure(name, "v", example) { body(try $0.number(0)) }
  }

  private static func toPlaces(
    _ name: String, _ signature: String, _ example: String, _ rule: FloatingPointRoundingRule
  ) -> Function {
    figure(name, signature, example) { try $0.number(0).rounded(rule, places: $0.whole(1)) }
  }

  private static func toStep(
    _ name: String, _ example: String, _ rule: FloatingPointRoundingRule, inMode: FloatingPointRoundingRule
  )
    -> Function
  {
    figure(name, "v?vv", example) { call in
      let (number, step) = (try call.number(0), call.has(1) ? try call.number(1) : 1)
      return number.rounded(try call.number(2) == 0 ? rule : inMode, step: step.magnitude)
    }
  }
}

extension Double {
  fileprivate func rounded(_ rule: FloatingPointRoundingRule, step: Double) -> Double {
    step == 0 ? 0 : (self / step).significant.rounded(rule) * step
  }
}
