import SheetBase
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork

/// A plain result, and the currency that it is in.
package struct Amount: Sendable {
  package let text: String
  package let currency: Currency

  package init(text: String, currency: Currency) {
    self.text = text
    self.currency = currency
  }
}

/// One accumulator for each currency that is met, so that amounts of two are never added or compared.
/// Once it is `joined` it no longer changes, and any thread may read it.
package final class Figures: @unchecked Sendable {
  private let function: Aggregate.Function
  private let make: () -> any Accumulator
  private var byCurrency: [(currency: Currency, accumulator: any Accumulator)] = []
  private let groupsOfOneCurrency: Buffer<UInt32> = Buffer()
  /// Those of arithmetic on other figures, which has no accumulator.
  private(set) var computed: FigureArithmetic.Results?

  init(_ function: Aggregate.Function, make: @escaping () -> any Accumulator) {
    self.function = function
    self.make = make
  }

  convenience init(_ computed: FigureArithmetic.Results) {
    self.init(.arithmetic) { Sums() }
    self.computed = computed
  }

  var byteCount: Int { byCurrency.reduce(0) { $0 + $1.accumulator.byteCount } }

  /// What the results are in, where the values were in `unit`.
  func unit(ofValuesIn unit: Unit) -> Unit {
    guard !function.isCount else { return .none }
    guard byCurrency.count <= 1 else { return .currencies }
    guard let currency = byCurrency.first?.currency, currency != .none else { return unit.isMoney ? .none : unit }
    return .currency(currency)
  }

  func add(_ values: ValueVector, of rows: GroupedBlock) {
    let own = function.isCount ? .none : values.type.unit.currency
    guard !function.isCount, let currencies = values.currencies(readAsKeys: function.picksValue) else {
      return accumulator(for: own).add(values, of: rows)
    }
    var met: [Currency] = []
    rows.forEachRow { row, _ in
      if !met.contains(currencies[row]) { met.append(currencies[row]) }
    }
    for currency in met {
      let groups = groupsOfOneCurrency.resize(to: currencies.count)
      for row in currencies.indices {
        groups[row] = currencies[row] == currency ? rows.groups[row] : GroupedBlock.noGroup
      }
      let part = GroupedBlock(block: rows.block, groups: groups, groupCount: rows.groupCount)
      accumulator(for: currency.or(own)).add(values, of: part)
    }
  }

  func spill(isShortOfMemory: Bool) throws {
    for (_, accumulator) in byCurrency { try accumulator.spill(isShortOfMemory: isShortOfMemory) }
  }

  func expect(currenciesOf wholes: [Figures]) {
    for currency in Self.currencies(in: wholes) { _ = accumulator(for: currency) }
  }

  /// Which of a currency's names is kept must not depend on how the threads ran.
  private static func currencies(in all: [Figures]) -> [Currency] {
    all.flatMap { $0.byCurrency.map(\.currency) }.sorted { $0.description < $1.description }.withoutRepeats()
  }

  /// Numbers that name no currency are of the only one, where there is only one. `parts` is not empty.
  static func joined(_ parts: [Partial<Figures>], groupCount: Int, _ work: WorkHandle) throws -> Figures {
    let joined = Figures(parts[0].gathered.function, make: parts[0].gathered.make)
    var currencies = currencies(in: parts.map(\.gathered))
    let isOnlyOne = currencies.count { $0 != .none } <= 1
    if isOnlyOne { currencies = [currencies.last ?? .none] }
    for currency in currencies {
      try work.check()
      let own = parts.flatMap { part in
        part.gathered.byCurrency.filter { isOnlyOne || $0.currency == currency }.map {
          Partial($0.accumulator, targets: part.targets)
        }
      }
      let accumulator = own.first?.gathered ?? joined.make()
      let all = own.isEmpty ? [Partial(accumulator, targets: [])] : own
      joined.byCurrency.append((currency, try accumulator.joined(all: all, groupCount: groupCount, work)))
    }
    return joined
  }

  /// One for each currency that the group has values in. A sum's accumulator serves for `function` `.mean` too.
  package func amounts(of function: Aggregate.Function, group: Int) -> [Amount] {
    if let computed { return [computed.amounts[group]].filter { !$0.text.isEmpty } }
    var all = byCurrency
    // The first amount is the first in whatever currency.
    if function.goesByOrder {
      func distance(_ accumulator: any Accumulator) -> Int { (accumulator as? Ends)?.distances[group] ?? .max }
      all = all.min { distance($0.accumulator) < distance($1.accumulator) }.map { [$0] } ?? []
    }
    return all.compactMap { currency, accumulator in
      let text = accumulator.text(of: function, group: group)
      return text.isEmpty ? nil : Amount(text: text, currency: currency)
    }
  }

  /// The text of the group's one amount, where no currency has to be told. It is quicker than `amounts`.
  package func plainText(of function: Aggregate.Function, group: Int) -> String? {
    guard byCurrency.count == 1, byCurrency[0].currency == .none else { return nil }
    return byCurrency[0].accumulator.text(of: function, group: group)
  }

  /// Nil unless `aggregate`, whose figures these are, would mix currencies in the group.
  package func refusal(of aggregate: Aggregate, group: Int) -> Failure? {
    computed?.refusals[group] ?? aggregate.refusal(of: amounts(of: aggregate.function, group: group))
  }

  private func accumulator(for currency: Currency) -> any Accumulator {
    if let known = byCurrency.first(where: { $0.currency == currency }) { return known.accumulator }
    let accumulator = make()
    byCurrency.append((currency, accumulator))
    return accumulator
  }
}

extension FigureStyle {
  /// For the results of `function` over a column that a workbook may have a `format` for.
  package init(of function: Aggregate.Function, unit: Unit, sample: [BigDecimal], format own: Format?) {
    self.init(unit: unit, sample: sample, rounds: function == .mean || function == .stdev)
    guard let own, !function.isCount, unit != .currencies else { return }
    // A format of whole numbers would hide all that sets two means apart.
    let showsFractions = own.write(1) != own.write(1.25)
    let mayHaveFraction = function != .sum && !function.picksValue
    // Most of a column may be in one currency, and the rows that count in another.
    let isOfUnit = own.write(1).withBytes(Currency.init(shownIn:)) == unit.currency
    if isOfUnit, showsFractions || !mayHaveFraction { format = own }
  }

  /// Amounts in several currencies stand side by side. What is no number stays as it is.
  package func text(of amounts: [Amount], function: Aggregate.Function) -> String {
    let texts = amounts.map { amount in
      BigDecimal(plain: amount.text).map { text(of: $0, currency: amount.currency) } ?? amount.text
    }
    return texts.joined(separator: function == .sum ? " + " : " · ")
  }
}
