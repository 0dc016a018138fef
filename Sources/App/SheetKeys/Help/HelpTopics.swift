import SheetOptions
import SheetQuery
import SheetSteps

extension Help {
  struct Topic: Sendable {
    let name: String
    let summary: String
    var group: CommandCatalog.Group?
    var options: [Option] = []
    var facts: KeyValuePairs<String, String> = [:]
    var functions: [(usage: String, summary: String)] = []
    /// What each is for, and the `:` command. They are about a table of orders.
    var examples: KeyValuePairs<String, String> = [:]
    var chains: [StepExample] = []
  }

  static let topics: [Topic] = [
    Topic(
      name: "move", summary: "getting about", group: .move, examples: ["a cell": "C50", "a row": "1200"]),
    Topic(
      name: "ask", summary: "find, filter, sort, count and compare", group: .ask,
      options: Option.asking + Option.printing,
      examples: [
        "two keys": "sort city,amount:desc", "a few": "columns date,city,amount",
        "in SQL": "sql select city, sum(amount) from t group by city",
      ]),
    Topic(
      name: "expressions", summary: "for filters, new columns and pivots", group: .computing,
      facts: [
        "tests": "= != < <= > >=  contains  ~ (a pattern)  in  between  is empty; join them with and, or, not",
        "arithmetic": "+ - * / %",
        "names": "a column with spaces goes in [brackets], and text in 'quotes'",
        "over rows": "a figure, row, rank, previous, running and share read all rows, or with per KEY a group's",
      ],
      functions: Function.all.map { ($0.usage, $0.summary) } + WindowFunction.all.map { ($0.usage, $0.summary) },
      examples: [
        "two tests": "where amount >= 100 and city = Oslo", "a list": "where city in (Oslo, Lagos)",
        "a month": "where date between 2025-03-01 and 2025-03-31", "a pattern": "where [ship to] ~ '^O'",
        "filled": "where not note is empty", "a product": "add total = round(price * qty, 2)",
        "a choice": "add size = if(amount > 100, 'large', 'small')", "a part": "add code = extract(note, '[0-9]+')",
        "a share": "add part = share(amount) per city", "a change": "add change = amount / previous(amount) - 1",
      ]),
    Topic(
      name: "pivot", summary: "figures by groups, and charts", group: .pivot,
      options: Option.computing + Option.charts,
      examples: [
        "rows": "pivot city", "columns": "across bin(date, 'month')", "figures": "aggregate count,mean(amount)",
        "a ratio": "aggregate sum(amount) / sum(qty),percentile(amount, 95)",
        "a share": "aggregate large = mean(amount > 100)", "a histogram": "plot amount",
      ]),
    Topic(
      name: "steps", summary: "building on a result", group: .steps,
      facts: [
        "on screen": "a new step acts on what is shown; :then starts afresh, as for a pivot of a pivot",
        "as flags": "each stage keeps a fixed order, and --then starts the next; t in SQL is the result so far",
      ], chains: StepKind.all.flatMap(\.examples)),
    Topic(
      name: "formulas", summary: "where a workbook's figures come from, and what if", group: .formulas,
      facts: [
        "another sheet": "type :Rates!B2, or :goto and a defined name",
        "what if": ":set B2=8% puts a value into a cell, and :set B3==B1*2 a formula",
      ]),
    Topic(name: "select", summary: "sums of cells, and copying", group: .select),
    Topic(
      name: "shape", summary: "freeze, merge, circular scrolling and sizes", group: .shape,
      options: Option.layout,
      examples: ["a merge": "merge B2:C4", "repeats": "merge-repeats city", "a width": "width note=40"]),
    Topic(
      name: "sections", summary: "groups of rows, and changes", group: .sections,
      examples: ["by month": "group-by bin(date, 'month')"]),
    Topic(
      name: "reading", summary: "when a guess about the file is wrong", options: Option.reading,
      examples: ["codes": "type qty=text", "blanks": "null n/a", "dates": "date-order dmy"]),
    Topic(
      name: "settings", summary: "saving, your keys and your colours", group: .saving,
      facts: ["the file": "~/.config/sheetview/config has such commands, one a line, without the colon"],
      examples: [
        "a key": "bind J half-page-down", "a sequence": "bind ,s sort amount:desc",
        "colours": "style cursor black on yellow",
      ]),
    Topic(name: "general", summary: "tabs, notices and leaving", group: .general),
    Topic(
      name: "mouse", summary: "what it does",
      facts: [
        "wheel": "scroll; with Shift, sideways",
        "click": "move; on a header, sort; on a letter or a row's number, select; on a chip, remove it",
        "drag": "select; on the border between two headers, resize; on the scroll bar, scroll",
        "double click": "on the border between two headers, fit the column",
      ]),
  ]
}
