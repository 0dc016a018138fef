import SheetBase

/// The names of the months in the main European languages, and their abbreviations.
package enum MonthNames {
  private typealias Name = (letters: [UInt8], month: Int)

  /// English comes first, and wins where an abbreviation could mean two months.
  private static let languages: [String] = [
    "january february march april may june july august september october november december",
    "januar/jänner februar märz/maerz/mrz april mai juni juli august september oktober november dezember",
    "janvier février/fevrier mars avril mai juin juillet août/aout septembre octobre novembre décembre",
    "enero febrero marzo abril mayo junio julio agosto septiembre/setiembre octubre noviembre diciembre",
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
    "januari februari maart/mrt/marts april mei/maj juni juli augustus/augusti september oktober november desember",
    "styczeń/stycznia luty/lutego marzec/marca kwiecień/kwietnia maja czerwiec/czerwca lipiec/lipca "
      + "sierpień/sierpnia wrzesień/września październik/października listopad/listopada grudzień/grudnia",
    "leden/ledna únor/února březen/března duben/dubna květen/května červen/června červenec/července srpen/srpna "
      + "září říjen/října listopadu prosinec/prosince",
    "január február március április május június július augusztus szeptember október november december",
    "ianuarie februarie martie aprilie mai iunie iulie august septembrie octombrie noiembrie decembrie",
    "tammikuuta helmikuuta maaliskuuta huhtikuuta toukokuuta kesäkuuta heinäkuuta elokuuta syyskuuta lokakuuta "
      + "marraskuuta joulukuuta",
    "январь/января февраль/февраля марта апрель/апреля май/мая июнь/июня июль/июля августа сентябрь/сентября "
      + "октябрь/октября ноябрь/ноября декабрь/декабря",
  ]

  private static let shortestAbbreviation: Int = 3
  private static let english: [Name] = names(in: languages[0])
  /// The first bytes of all names, which turn most other words away before any list is made.
  private static let knownStarts: WordSet = WordSet(packed: languages.flatMap { $0.withBytes(starts(in:)) })
  /// By their first bytes.
  private static let others: [UInt64: [Name]] = Dictionary(grouping: languages.dropFirst().flatMap(names)) {
    start(of: $0.letters)
  }

  /// From 1 to 12.
  package static func month(of word: Bytes) -> Int? {
    guard word.count >= shortestAbbreviation, knownStarts.contains(start(of: word)) else { return nil }
    func isAbbreviated(_ name: Name) -> Bool { name.letters.starts(with: word) { $0 == $1.lowercased } }
    if let name = english.first(where: isAbbreviated) { return name.month }
    guard let candidates = others[start(of: word)]?.filter(isAbbreviated), let first = candidates.first else {
      return nil
    }
    if let whole = candidates.first(where: { $0.letters.count == word.count }) { return whole.month }
    return candidates.allSatisfy { $0.month == first.month } ? first.month : nil
  }

  private static func start(of word: some Collection<UInt8>) -> UInt64 {
    word.prefix(shortestAbbreviation).reduce(0) { $0 << 8 | UInt64($1.lowercased) }
  }

  private static func starts(in language: Bytes) -> [UInt64] {
    let offsets = language.indices.filter { $0 == 0 || language[$0 - 1] == " " || language[$0 - 1] == "/" }
    return offsets.map { start(of: language.part(from: $0)) }
  }

  private static func names(in language: String) -> [Name] {
    language.utf8.split(separator: .space).enumerated().flatMap { index, forms in
      forms.split(separator: UInt8(ascii: "/")).map { (Array($0), index + 1) }
    }
  }
}
