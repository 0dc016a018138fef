import SheetBase

/// For a table whose rows are those of other tables.
extension Block {
  /// A block for another table to fill, whose cells live as long as this one's do.
  package func part(_ index: Int) -> Block {
    while parts.count <= index { parts.append(Block()) }
    return parts[index]
  }

  /// Moves a vector of one of its parts here, as the column `target`. False where the part has no such vector.
  package func takeVector(_ column: Int, of part: Block, as target: ColumnID) -> Bool {
    guard let vector = part.vector(column) else { return false }
    // The part gets a new one in exchange, so that neither block piles up spare ones.
    part.vectors[column] = makeVector(for: target, encoding: .text)
    vectors[target.index] = vector
    return true
  }
}
