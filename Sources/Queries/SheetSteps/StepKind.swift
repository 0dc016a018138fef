/// What all steps of one kind share: their syntax, their help and their examples.
package struct StepKind: Sendable {
  /// What becomes of the rows that reach it.
  package enum Effect: Sendable {
    /// None do: it comes before all others.
    case opensInput
    /// They are filtered or sorted, and keep their columns.
    case choosesRows
    /// They stay, with more or fewer columns.
    case changesColumns
    /// Other rows are made of them.
    case makesTable
  }

  /// Every kind. Within a stage they act in this order, whatever that of their flags.
  package static let all: [StepKind] = [
    ConcatStep.kind,
    JoinStep.kind,
    UnpivotStep.kind,
    TransposeStep.kind,
    FlattenStep.kind,
    FillStep.kind,
    ExplodeStep.kind,
    RenameStep.kind,
    UniqueStep.kind,
    TopStep.kind,
    CheckStep.kind,
    TraceStep.kind,
    TraceStep.kindOfDependents,
    SQLStep.kind,
    DiffStep.kind,
    AddStep.kind,
    FilterStep.kind,
    PivotStep.kind,
    FilterStep.kindAfterPivot,
    SortStep.kind,
    SelectStep.kind,
  ]

  package let flags: [StepFlag]
  package var effect: Effect
  /// What the status line says while it runs.
  package let activity: String
  /// Whether it reads other files than its input. Then its input has to hold still, and may have no columns.
  package var readsFiles: Bool = false
  /// Whether it acts where its first flag stands, as if `--then` stood on both sides.
  package var standsAlone: Bool = false
  /// Whether it is given totals and headings too, and not just the data rows.
  package var seesEveryRow: Bool = false
  /// What else people call it, for the palette.
  package var searchWords: [String] = []
  package let examples: [StepExample]
  /// Its steps, from all the arguments of one stage.
  let make: @Sendable ([Argument]) -> [any Step]

  package func has(flag name: String) -> Bool { flags.contains { $0.name == name } }
}

/// A command line and what it prints. The help shows it, and the tests run it.
package struct StepExample: Sendable {
  /// What the examples are about. The first is the usual input.
  package static let files: KeyValuePairs<String, String> = [
    "orders.csv": """
    id,city,item,qty,price
    1,Oslo,bolt,4,2.5
    2,Lagos,nut,10,0.5
    3,Oslo,nut,6,0.5
    4,Lima,bolt,1,3.5

    """,
    "old.csv": """
    id,city,item,qty,price
    1,Oslo,bolt,4,2.5
    2,Lagos,nut,8,0.5
    3,Oslo,nut,6,0.5

    """,
    "costs.csv": """
    item,plan 2025,paid 2025,plan 2026,paid 2026
    Office:,,,,
    rent,90,95,100,104
    power,21,17,26,23
    Total,111,112,126,127
    """,
    "model.xml": """
    <Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet><Table>
    <Row><Cell><Data Type="String">price</Data></Cell><Cell><Data Type="Number">10</Data></Cell></Row>
    <Row><Cell><Data Type="String">units</Data></Cell><Cell><Data Type="Number">3</Data></Cell></Row>
    <Row><Cell><Data Type="String">sales</Data></Cell><Cell Formula="=R[-2]C*R[-1]C"/></Row>
    </Table></Worksheet></Workbook>
    """,
    "cities.csv": """
    city,country
    Oslo,Norway
    Lima,Peru
    """,
  ]

  package let purpose: String
  package let words: [String]
  /// The one of `files` that it is about.
  package private(set) var input: String = Self.files[0].key
  /// As lines of CSV.
  package let result: [String]

  init(_ purpose: String, _ words: String..., gives result: String...) {
    self.init(purpose, words: words, result: result)
  }

  init(_ purpose: String, words: [String], result: [String]) {
    self.purpose = purpose
    self.words = words
    self.result = result
  }

  func of(_ file: String) -> StepExample {
    var example = self
    example.input = file
    return example
  }
}
