/// A profit-and-loss account: a title, two sections with their totals, a difference, and a note.
let accounts: String = """
  Bakery

  item,2025,2026
  Sales
    Bread,812,934
    Cakes,407,366
  Total sales,1219,1300

  Costs
    Flour,521,498
    Rent,290,310
  Total costs,811,808
  Profit,408,492

  Source: the books of the bakery as they stood in May.

  """

private func amounts(ofGroup group: Int) -> [Int] { (1...3).map { (group * 37 + $0 * 101) % 900 + 100 } }

/// Groups of three entries, each under a heading and over its total. The total of `wrongGroup` is ten too high.
func ledger(groups: Int, wrongGroup: Int? = nil) -> String {
  let sections = (0..<groups).map { group in
    let entries = amounts(ofGroup: group).enumerated().map { "entry \(group)-\($0),2025-03-0\($0 + 1),\($1)\n" }
    let total = amounts(ofGroup: group).reduce(group == wrongGroup ? 10 : 0, +)
    return "Account \(group):,,\n" + entries.joined() + "Subtotal,,\(total)\n"
  }
  return "entry,day,amount\n" + sections.joined()
}

func ledgerSum(groups: Int) -> Int { (0..<groups).flatMap(amounts).reduce(0, +) }
