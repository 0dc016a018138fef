import SheetBase
import SheetPlatform
import SheetTable
import SheetValues

/// Puts one file's cells in the columns of the joined table.
struct MemberCells {
  private let links: [ColumnUnion.Link]
  private let constants: [OpenMember.Constant]
  private let whole: Schema
  private let own: Schema

  /// Make it after the cells are read, since reading may find columns.
  init(_ member: OpenMember) throws {
    links = try member.links()
    constants = member.constants(beside: links)
    own = member.table.schema
    whole = member.union.with { $0.schema }
  }

  /// `parts` are the file's rows, in blocks that live as long as `block` does.
  func fill(_ block: Block, from parts: [Block], columns: [ColumnID]?) {
    let wanted = columns.map(Set.init)
    let count = parts.map(\.count).reduce(0, +)
    for constant in constants where wanted?.contains(constant.column) ?? true {
      let vector = block.makeVector(for: constant.column, encoding: .text)
      vector.storage.append(constant.text)
      vector.texts.append(vector.storage.contents, times: count)
      vector.kind = CellForm(ofText: vector.storage.contents, in: whole[constant.column].type.kind).kind
      if vector.kind == .null { vector.nulls.append(true, times: count) }
    }
    for (column, link) in links.enumerated() where wanted?.contains(link.target) ?? true {
      let hasForms = own.traits.isTyped || !whole.traits.isTyped
      let isAsItIs = hasForms && !isRewritten(link) && link.respellingOfValues == nil
      if parts.count == 1, isAsItIs, block.takeVector(column, of: parts[0], as: link.target) { continue }
      fill(block.makeVector(for: link.target, encoding: .text), from: parts, column: column, link: link)
    }
    block.adoptVectors(count: count)
  }

  func row(from given: Row, number: Int) -> Row {
    var cells = whole.columns.map { _ in "" }
    var forms = whole.columns.map { _ in CellForm(.absent, depth: 0) }
    for constant in constants {
      cells[constant.column.index] = constant.text
      forms[constant.column.index] = constant.text.withBytes {
        CellForm(ofText: $0, in: whole[constant.column].type.kind)
      }
    }
    let text = Buffer<UInt8>()
    for (column, link) in links.enumerated() where column < given.count {
      text.count = 0
      given.withCell(column) { write($0, link: link, to: text) }
      cells[link.target.index] = text.contents.string
      forms[link.target.index] = given.forms[ifPresent: column] ?? CellForm(ofText: text.contents, in: link.type.kind)
    }
    withExtendedLifetime(text) {}
    var row = Row(number: number, cells: cells)
    if whole.traits.isTyped { row.forms = forms }
    for (column, link) in links.enumerated() where column < given.count {
      guard given.details[column]?.stored != nil || link.respellingOfValues != nil else { continue }
      text.count = 0
      given.withValue(column) { write(value: $0, link: link, to: text) }
      row.details[link.target.index, default: CellDetail()].stored = text.string
    }
    return row
  }

  private func fill(_ vector: ColumnVector, from parts: [Block], column: Int, link: ColumnUnion.Link) {
    let isCopied = isRewritten(link)
    for part in parts {
      part.forEachCell(in: column) { _, cell in
        guard isCopied else { return vector.texts.append(cell) }
        write(cell, link: link, to: vector.storage)
        vector.endText()
      }
    }
    if isCopied { vector.pointTextsIntoStorage() }
    if link.respellingOfValues != nil || parts.contains(where: { $0.mayStoreValues(in: column) }) {
      storeValues(in: vector, from: parts, column: column, link: link)
    }
    guard whole.traits.isTyped else { return }
    for part in parts {
      for row in 0..<part.count {
        let text = vector.texts[vector.forms.count]
        let form = own.traits.isTyped ? part.form(row, column) : CellForm(ofText: text, in: link.type.kind)
        vector.forms.append(form)
        vector.nulls.append(!form.hasValue)
      }
    }
  }

  /// Those of a workbook's amounts name their currencies, and those of respelled dates are in ISO 8601.
  private func storeValues(in vector: ColumnVector, from parts: [Block], column: Int, link: ColumnUnion.Link) {
    let cells = parts.flatMap { part in
      (0..<part.count).map { (text: part.cell($0, column), value: part.value($0, column)) }
    }
    vector.storeValues { row, stored in
      let (text, value) = cells[row]
      if link.respellingOfValues != nil || !value.equals(text) { write(value: value, link: link, to: stored) }
    }
  }

  private func write(value: Bytes, link: ColumnUnion.Link, to output: Buffer<UInt8>) {
    var ofValues = link
    ofValues.respelling = link.respelling ?? link.respellingOfValues
    write(value, link: ofValues, to: output)
  }

  private func isRewritten(_ link: ColumnUnion.Link) -> Bool {
    link.respelling != nil || (own.nullSpellings != nil && own.nullSpellings !== whole.nullSpellings)
  }

  /// A word for the empty value that only this file has is dropped, or it would count as a value.
  private func write(_ cell: Bytes, link: ColumnUnion.Link, to output: Buffer<UInt8>) {
    let isNullHere = own.nullSpellings?.value(of: cell).isEmpty ?? false
    let isNullInWhole = whole.nullSpellings?.value(of: cell).isEmpty ?? false
    if isNullHere, !isNullInWhole { return }
    if let respelling = link.respelling { respelling.write(cell, to: output) } else { output.append(cell) }
  }
}
