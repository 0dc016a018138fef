import SheetBase
import SheetPlatform

/// The functions of loans, cash flows and depreciation. Money that is paid out is negative.
extension Function {
  static let finance: [Function] = loans + flows + depreciations

  private static let loans: [Function] = [
    figure("FV", "vvv?vv", "FV(0.1,2,-100) → 210") {
      try $0.annuity().future(payment: $0.number(2), present: $0.number(3))
    },
    figure("PV", "vvv?vv", "PV(0.1,2,0,-121) → 100") { call in
      let annuity = try call.annuity()
      return try (annuity.future(payment: call.number(2), present: 0) - call.number(3)).over(annuity.growth)
    },
    figure("PMT", "vvv?vv", "PMT(0.1,2,210) → -121") {
      try $0.annuity().payment(present: $0.number(2), future: $0.number(3))
    },
    figure("IPMT", "vvvv?vv", "IPMT(0.1,2,2,210) → -11") { try $0.instalment().interest },
    figure("PPMT", "vvvv?vv", "PPMT(0.1,2,2,210) → -110") { try $0.instalment().principal },
    figure("CUMIPMT", "nnnnnn", "ROUND(CUMIPMT(0.1,2,210,1,2,0),9) → -32") { try $0.instalments().interest },
    figure("CUMPRINC", "nnnnnn", "CUMPRINC(0.1,2,210,1,2,0) → -210") { try $0.instalments().principal },
    figure("NPER", "vvv?vv", "NPER(0.1,-121,210) → 2") { call in
      let (rate, payment, present, future) = (
        try call.number(0), try call.number(1), try call.number(2), try call.number(3)
      )
      guard rate != 0 else { return try -(present + future).over(payment) }
      let perpetual = payment * (try call.number(4) == 0 ? 1 : 1 + rate) / rate
      return Numerics.naturalLogarithm((perpetual - future) / (perpetual + present))
        / Numerics.naturalLogarithm(1 + rate)
    },
    figure("RATE", "vvv?vvv", "ROUND(RATE(2,-121,210),9) → 0.1") { call in
      let (periods, payment, present, future) = (
        try call.number(0), try call.number(1), try call.number(2), try call.number(3)
      )
      let isInAdvance = try call.number(4) != 0
      try call.require(periods > 0)
      return try call.rate(guessedIn: 5) { rate in
        let annuity = Annuity(rate: rate, periods: periods, isInAdvance: isInAdvance)
        return annuity.future(payment: payment, present: present) - future
      }
    },
    figure("EFFECT", "nn", "EFFECT(0.1,2) → 0.1025") { call in
      let (rate, periods) = (try call.number(0), Double(try call.whole(1)))
      try call.require(rate > 0 && periods >= 1)
      return Numerics.power(1 + rate / periods, periods) - 1
    },
    figure("NOMINAL", "nn", "ROUND(NOMINAL(0.1025,2),9) → 0.1") { call in
      let (rate, periods) = (try call.number(0), Double(try call.whole(1)))
      try call.require(rate > 0 && periods >= 1)
      return (Numerics.power(1 + rate, 1 / periods) - 1) * periods
    },
  ]

  private static let flows: [Function] = [
    figure("NPV", "vr+r", "NPV(0.1,110,121) → 200") { call in
      let rate = try call.number(0)
      return try call.numbers(from: 1).presentValue(at: rate).over(1 + rate)
    },
    figure("IRR", "a?v", "ROUND(IRR({-100,0,121}),9) → 0.1") { call in
      let flows = try call.matrix(0).numbers()
      try call.require(flows.changeSign)
      return try call.rate(guessedIn: 1, cost: flows.count, flows.presentValue)
    },
    figure("MIRR", "avv", "ROUND(MIRR({-100,0,121},0.05,0.2),9) → 0.1") { call in
      let (flows, financing, reinvesting) = (try call.matrix(0).numbers(), try call.number(1), try call.number(2))
      try call.require(flows.contains { $0 < 0 } && flows.count > 1, else: .division)
      let gains = flows.reduce(0) { $0 * (1 + reinvesting) + max(0, $1) }
      let costs = flows.map { min(0, $0) }.presentValue(at: financing)
      return Numerics.power(-gains / costs, 1 / Double(flows.count - 1)) - 1
    },
    figure("XNPV", "naa", "XNPV(0.1,{-100,220},{45000,45365}) → 100") { call in
      let rate = try call.number(0)
      try call.require(call.matrix(1).values.allSatisfy { try $0.checked().number != nil })
      let flows = try DatedFlows(call, from: 1)
      try call.require(rate > 0)
      return flows.presentValue(at: rate)
    },
    figure("XIRR", "aa?n", "ROUND(XIRR({-100,110},{45000,45365}),9) → 0.1") { call in
      let flows = try DatedFlows(call, from: 0)
      try call.require(flows.amounts.changeSign)
      return try call.rate(guessedIn: 2, cost: flows.amounts.count, flows.presentValue)
    },
  ]

  private static let depreciations: [Function] = [
    figure("SLN", "vvv", "SLN(100,10,3) → 30") { try ($0.number(0) - $0.number(1)).over($0.number(2)) },
    figure("SYD", "vvvv", "SYD(100,10,3,1) → 45") { call in
      let (loss, life, period) = (try call.number(0) - call.number(1), try call.number(2), try call.number(3))
      try call.require(period > 0 && period <= life)
      return loss * (life - period + 1) * 2 / (life * (life + 1))
    },
    figure("DB", "vvvv?v", "DB(1000,100,2,1,6) → 342") { call in
      let (cost, salvage, life, period) = (
        try call.number(0), try call.number(1), try call.number(2), try call.number(3)
      )
      let months = Double(try call.whole(4, or: 12))
      try call.require(cost >= 0 && salvage >= 0 && life > 0 && period > 0 && (1...12).contains(months))
      try call.require(period <= life + (months < 12 ? 1 : 0))
      guard cost > 0 else { return 0 }
      let rate = (1 - Numerics.power(salvage / cost, 1 / life)).rounded(.toNearestOrAwayFromZero, places: 3)
      let first = cost * rate * months / 12
      guard period >= 2 else { return first }
      let left = (cost - first) * Numerics.power(1 - rate, period.rounded(.down) - 2)
      return left * rate * (period.rounded(.down) > life ? (12 - months) / 12 : 1)
    },
    figure("DDB", "vvvv?v", "DDB(1000,100,5,2) → 240") { call in
      let (cost, salvage, life, period) = (
        try call.number(0), try call.number(1), try call.number(2), try call.number(3)
      )
      let factor = try call.number(4, or: 2)
      try call.require(cost >= 0 && salvage >= 0 && period > 0 && period <= life && factor > 0)
      let rate = min(1, factor / life)
      let before = cost * Numerics.power(1 - rate, max(1, period) - 1)
      return max(0, min(before * rate, before - salvage))
    },
  ]
}

/// Equal payments at a fixed rate.
private struct Annuity {
  let rate: Double
  var periods: Double
  let isInAdvance: Bool

  var growth: Double { Numerics.power(1 + rate, periods) }

  /// What payments of 1 come to.
  private var accumulation: Double { rate == 0 ? periods : (isInAdvance ? 1 + rate : 1) * (growth - 1) / rate }

  func future(payment: Double, present: Double) -> Double { -(present * growth + payment * accumulation) }
  func payment(present: Double, future: Double) -> Double {
    rate <= -1 ? .nan : -(present * growth + future) / accumulation
  }

  /// What is still owed after the payment of that period, which is all that was borrowed after period 0.
  func debt(after period: Double, payment: Double, present: Double) -> Double {
    guard period > 0 else { return present }
    var earlier = self
    earlier.periods = period
    return -earlier.future(payment: payment, present: present) / (isInAdvance ? 1 + rate : 1)
  }
}

/// Amounts on their days.
private struct DatedFlows {
  let amounts: [Double]
  private let years: [Double]

  /// An empty cell is 0, and anything else that is no number is refused.
  init(_ call: Call, from index: Int) throws {
    let (flows, dates) = (try call.matrix(index), try call.matrix(index + 1))
    try call.require(flows.count == dates.count && flows.count <= Matrix.mostCells)
    func numbers(of matrix: Matrix) throws -> [Double] {
      try (0..<matrix.count).map { place in
        try call.require(matrix[place].boolean == nil, else: .value)
        return try matrix[place].number(call.conventions)
      }
    }
    amounts = try numbers(of: flows)
    let days = try numbers(of: dates).map { $0.rounded(.down) }
    try call.require(
      zip(days, amounts).allSatisfy { ($0 >= days[0] || $1 == 0) && $0 >= 0 && $0 <= Double(call.calendar.lastDay) })
    years = days.map { ($0 - days[0]) / 365 }
  }

  func presentValue(at rate: Double) -> Double {
    zip(amounts, years).reduce(0) { $0 + $1.0 / Numerics.power(1 + rate, $1.1) }
  }
}

extension [Double] {
  fileprivate var changeSign: Bool { contains { $0 > 0 } && contains { $0 < 0 } }

  /// Of flows one period apart, of which the first is now.
  fileprivate func presentValue(at rate: Double) -> Double {
    reversed().reduce(0) { $1 + ($0 == 0 ? 0 : $0 / (1 + rate)) }
  }
}

extension Call {
  fileprivate func annuity() throws -> Annuity {
    Annuity(rate: try number(0), periods: try number(1), isInAdvance: try number(4) != 0)
  }

  fileprivate func instalment() throws -> (interest: Double, principal: Double) {
    let (rate, period, periods, present) = (try number(0), try number(1), try number(2), try number(3))
    let future = try number(4)
    let annuity = Annuity(rate: rate, periods: periods, isInAdvance: try number(5) != 0)
    try require(period >= 1 && period < periods + 1)
    let payment = annuity.payment(present: present, future: future)
    let interest =
      annuity.isInAdvance && period == 1
      ? 0 : -annuity.debt(after: period - 1, payment: payment, present: present) * rate
    return (interest, payment - interest)
  }

  fileprivate func instalments() throws -> (interest: Double, principal: Double) {
    let (rate, periods, present) = (try number(0), try number(1), try number(2))
    let (first, last, kind) = (try number(3).rounded(.up), try number(4).rounded(.down), try number(5))
    try require(
      rate > 0 && periods > 0 && present > 0 && number(3) >= 1 && first <= last && last <= periods
        && (kind == 0 || kind == 1))
    let annuity = Annuity(rate: rate, periods: periods, isInAdvance: kind == 1)
    let payment = annuity.payment(present: present, future: 0)
    let debts = [first - 1, last].map { annuity.debt(after: $0, payment: payment, present: present) }
    let principal = debts[1] - debts[0]
    return (payment * (last - first + 1) - principal, principal)
  }

  /// The rate at which `value` is zero: by Newton's method from the guess, and else by halving where its sign changes.
  fileprivate func rate(guessedIn index: Int, cost: Int = 1, _ value: (Double) -> Double) throws -> Double {
    let guess = has(index) ? try number(index) : 0.1
    try require(guess > -1, else: .value)
    let mostRounds = 100
    try cells.spend(cost * mostRounds)
    var rate = guess
    for _ in 0..<mostRounds {
      let nudge = 1e-6 * (1 + rate)
      let step = value(rate) * 2 * nudge / (value(rate + nudge) - value(rate - nudge))
      guard step.isFinite, rate - step > -1 else { break }
      rate -= step
      if step.magnitude < 1e-12 * max(1, rate.magnitude) { return rate }
    }
    let marks = (-60...60).map { Numerics.power(1.25, Double($0)) - 1 }
    let brackets = zip(marks, marks.dropFirst()).filter { value($0) * value($1) <= 0 }
    guard var (low, high) = brackets.min(by: { ($0.0 - guess).magnitude < ($1.0 - guess).magnitude }) else {
      throw ErrorValue.number
    }
    for _ in 0..<mostRounds {
      let middle = (low + high) / 2
      if value(low) * value(middle) <= 0 { high = middle } else { low = middle }
    }
    return low
  }
}
