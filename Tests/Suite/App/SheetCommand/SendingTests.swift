import Testing

@testable import TestSupport

private let report = """
  Acme Ltd
  Year to 31 March

  Account,2024,2025
  Sales,"£1,200.50","£1,500.00"
  Fees,£300.00,(£20.00)
  Interest,£10.00,£12.00
  Total,"£1,510.50","£1,492.00"

  Source: management accounts.

  """

@Test(arguments: ["xlsx", "html"]) func aReportIsSentWithItsTitlesTotalsAndNotes(format: String) throws {
  let folder = Scratch()
  try Session(report).type(":write \(folder.path)/out.\(format)<Enter>")
  let sent = sheetview(["\(folder.path)/out.\(format)"] + words("--raw --values shown --to tsv")).output
  for part in ["Acme Ltd", "Year to 31 March", "£1,200.50", "Total\t£1,510.50", "Source: management accounts."] {
    #expect(sent.contains(part))
  }
}

@Test func aPageHasSectionsWithTheirFiguresAndShading() {
  let table = "aisle,qty\na,100\nb,7\na,23\n"
  let page = run(table, "--group-by aisle --shade qty --to html").output
  #expect(page.contains("aisle: a · 2 rows") && page.contains(">123<"))
  #expect(page.contains(#"style="background-color:#D75F5F">100<"#))
}
