/// A row's label that names a statistic of other rows, as "Average" and "Class median" do.
package struct StatisticLabel: Sendable {
  package enum Statistic: Sendable {
    case mean, median, least, greatest, count, deviation, standardError, variance, range, share
  }

  package let statistic: Statistic
  /// What names it, as it is spelled in the label.
  package let word: String
  /// Whether the label has no other words.
  package let isPlain: Bool
  /// Whether records often have such a label too, as a pupil named Max and the film Mean Streets do.
  package let isAmbiguous: Bool

  package var isSure: Bool { isPlain && !isAmbiguous }

  /// In lower case, and without spaces.
  static let words: [String: Statistic] = table([
    (
      .mean,
      "average averages avg weightedaverage weightedavg mean durchschnitt mittelwert moyenne promedio média gemiddelde gjennomsnitt"
    ),
    (.mean, "gennemsnit genomsnitt medelvärde keskiarvo średnia průměr átlag ortalama среднее 平均 平均値 平均值 평균"),
    (.median, "median médiane mediana mediaan медиана 中央値 中位数"),
    (.least, "minimum mínimo minimo минимум 最小 最小値 最小值"),
    (.greatest, "maximum máximo massimo максимум 最大 最大値 最大值"),
    (.count, "count anzahl antall aantal recuento 件数 计数"),
    (.deviation, "std stdev stddev stdevp standarddeviation standardabweichung écarttype 標準偏差 标准差"),
    (.share, "oftotal percentoftotal percentageoftotal shareoftotal"),
  ])
  private static let ambiguousWords: [String: Statistic] = table([
    (.mean, "ø media medel snitt schnitt"), (.least, "min lowest low"), (.greatest, "max highest high"), (.count, "n"),
    (.deviation, "sd"), (.standardError, "se sem"), (.variance, "variance var"), (.range, "range"),
  ])
  private static let mostWords: Int = 5

  package init?(_ label: String) {
    let parts = label.split { !$0.isLetter }
    guard parts.count <= Self.mostWords else { return nil }
    let spellings = parts.count > 1 ? [label] + parts.map(String.init) : [label]
    for (index, spelling) in spellings.enumerated() {
      let letters = spelling.lowercased().filter(\.isLetter)
      guard let statistic = Self.words[letters] ?? Self.ambiguousWords[letters] else { continue }
      let isCommonWord = Self.words[letters] == nil
      isPlain = index == 0
      isAmbiguous = isCommonWord || (!isPlain && (statistic != .mean || letters == "mean"))
      // `N1` and `Low income` are names, but a spreadsheet writes `East Max` under a group.
      let standsAlone = isPlain && !label.contains(where: \.isNumber)
      guard !isCommonWord || standsAlone || (!isPlain && ["min", "max"].contains(letters)) else { return nil }
      self.statistic = statistic
      word = spelling
      return
    }
    return nil
  }

  private static func table(_ entries: [(Statistic, String)]) -> [String: Statistic] {
    let pairs = entries.flatMap { statistic, list in list.split(separator: " ").map { (String($0), statistic) } }
    return Dictionary(pairs) { first, _ in first }
  }
}
