import SheetTable

/// What a query calls the tables of its files. Where two want one name, the one that comes first here has it.
struct TableNames {
  struct Place: Equatable {
    let file: Int
    let index: Int
  }

  /// What the first file, or else the result of earlier steps, is called.
  static var subject: String { "t" }

  /// Those worth suggesting, as they are spelled.
  private(set) var listed: [String] = []
  /// By the name in lower case.
  private var places: [String: Place] = [:]

  /// `home` is the file whose database the query runs in, so that its tables have their names whatever else does.
  init(of files: [QueryFile], home: Int?) {
    if let home { addEntries(of: files[home], at: home) }
    for (number, stem) in files.map(\.stem).uniqueInAnyCase.enumerated() {
      add(stem, for: Place(file: number, index: files[number].index))
    }
    if let first = files.first { add(Self.subject, for: Place(file: 0, index: first.index)) }
    for (number, file) in files.enumerated() { addEntries(of: file, at: number) }
    for (number, file) in files.enumerated() {
      for (index, entry) in file.entries.enumerated() {
        let place = Place(file: number, index: index)
        add(entry.name.asPlainWord, for: place, isListed: false)
        add("\(file.stem)_\(entry.name.asPlainWord)", for: place, isListed: self[entry.name] != place)
      }
    }
  }

  subscript(name: String) -> Place? { places[name.lowercased()] }

  private mutating func addEntries(of file: QueryFile, at number: Int) {
    for (index, entry) in file.entries.enumerated() {
      add(entry.name, for: Place(file: number, index: index), isListed: !entry.isHidden)
    }
  }

  private mutating func add(_ name: String, for place: Place, isListed: Bool = true) {
    guard self[name] == nil else { return }
    places[name.lowercased()] = place
    if isListed { listed.append(name) }
  }
}
