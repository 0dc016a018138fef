import SheetBase

/// What the words of a row's label say for its being a total.
package enum TotalLabel: Comparable {
  /// A word such as "net" or "all", which many records have too.
  case hinting
  /// A word for total among others, as in "Total sales", and in "Total Recall".
  case longer
  /// Just a word for total.
  case plain

  private static let words: Set<String> = [
    "total", "totals", "grandtotal", "subtotal", "subtotals", "sum", "summe", "zwischensumme", "gesamt", "gesamtsumme",
    "insgesamt", "zusammen", "totaal", "subtotaal", "totale", "totalt", "totaux", "totais", "totales", "soustotal",
    "totalgénéral", "totalgeneral", "summa", "suma", "soma", "ialt", "razem", "ogółem", "celkem", "spolu", "ukupno",
    "skupaj", "kokku", "kopā", "yhteensä", "összesen", "toplam", "jumlah", "σύνολο", "итого", "всего", "разом",
    "всього",
    "общо", "المجموع", "الإجمالي", "סהכ", "कुल", "รวม", "tổng", "tổngcộng", "計", "计", "계",
  ]
  /// In scripts without spaces, they may be joined to other words.
  private static let joinedWords: [String] = [
    "合計", "合计", "总计", "總計", "総計", "小計", "小计", "総数", "總數", "总数", "総額", "합계", "소계", "총계",
  ]
  private static let hints: Set<String> = [
    "all", "net", "gross", "profit", "loss", "margin", "result", "balance", "surplus", "deficit", "overall", "combined",
    "ebit", "ebitda", "earnings", "income", "world", "both", "alle", "ergebnis", "gewinn", "saldo", "rohertrag",
    "netto", "brutto",
    "résultat", "ensemble", "solde", "tous", "resultado", "beneficio", "todos", "resultat", "全国", "全體", "全体", "利益",
  ]
  private static let carriedEnds: [String] = [
    "carried forward", "brought forward", "carried over", "c/f", "b/f", "c/fwd", "b/fwd", "übertrag", "à reporter",
    "suma y sigue", "繰越",
  ]
  private static let allWords: Set<String> = ["all", "both", "alle", "begge", "tous", "todos", "ambos", "ensemble"]
  /// Without their spaces.
  private static let sumNames: Set<String> = ["tot", "ttl", "σ", "amountdue", "balancedue", "amountpayable", "topay"]
  private static let mostWords: Int = 9

  package init?(_ label: String) {
    // A footnote's mark is no part of the word.
    let parts = label.lowercased().split { !$0.isLetter }.map(String.init)
    let joined = parts.joined()
    if Self.words.contains(joined) || Self.joinedWords.contains(joined) {
      self = .plain
    } else if parts.count > Self.mostWords {
      return nil
    } else if Self.word(in: label) != nil {
      self = .longer
    } else if parts.contains(where: Self.hints.contains) || Self.hints.contains(joined) {
      self = .hinting
    } else {
      return nil
    }
  }

  /// The word for total in a label, as it is spelled there.
  package static func word(in label: String) -> String? {
    let parts = label.split { !$0.isLetter }
    let apart = parts.first { words.contains($0.lowercased()) }.map(String.init)
    return apart ?? (label.utf8.allSatisfy(\.isASCII) ? nil : joinedWords.first { label.contains($0) })
  }

  /// Whether it is that of the sum so far, at the foot or the head of a page. An opening balance is named so too.
  package static func isCarried(_ label: String) -> Bool { carriedEnds.contains(where: label.lowercased().hasSuffix) }

  /// Whether it is a total's only if the figures add up, as `All` and `Amount due` are.
  package static func namesPossibleSum(_ label: String) -> Bool {
    let letters = label.lowercased().filter(\.isLetter)
    return allWords.contains(letters) || sumNames.contains(letters)
  }

  /// Whether it stands for every member of its column, as `Total`, `All ages` and `Both sexes` do.
  package static func namesAll(_ label: String) -> Bool {
    let firstWord = label.lowercased().split { !$0.isLetter }.first.map(String.init) ?? ""
    return allWords.contains(firstWord) || TotalLabel(label) ?? .hinting > .hinting
  }

  /// A cheap test for a word for a total or a statistic, which most records fail.
  package static func mayBe(in text: Bytes) -> Bool {
    let isStart = isStart
    return text.indices.dropLast(2).contains { index in
      let startsWord = index == 0 || !text[index - 1].isLetter
      guard startsWord, isStart[slot(ofStart: text.part(from: index))] else { return false }
      let word = text[index...].prefix { $0.isLetter || !$0.isASCII }
      return !word.allSatisfy(\.isASCII) || soughtWords.contains(String(decoding: word, as: UTF8.self).lowercased())
    }
  }

  private static let soughtWords: Set<String> = words.union(allWords).union(StatisticLabel.words.keys)
  private static let slotCount: Int = 8191

  /// By the first three bytes, whatever their case.
  private static func slot(ofStart text: Bytes) -> Int {
    text.prefix(3).reduce(0) { $0 << 8 | Int($1 | .lowercaseBit) } % slotCount
  }

  private static let isStart: [Bool] = {
    var isStart = [Bool](repeating: false, count: slotCount)
    for word in soughtWords.union(joinedWords) {
      for spelling in [word, word.prefix(1).uppercased() + word.dropFirst(), word.uppercased()] {
        isStart[spelling.withBytes(slot)] = true
      }
    }
    return isStart
  }()
}
