import SheetBase
import SheetColumns
import SheetPlatform
import SheetTable

/// A decoded page of rows. It never changes, so threads share it.
///
/// It has an *entry* for each value, null and empty list. Only those whose definition level is the leaf's have a value.
final class Page: @unchecked Sendable {
  /// Where it lies in the file.
  let offset: Int
  let levels: PageLevels
  /// Its own, or its dictionary's.
  let values: StoredValues
  /// Whether every value is its own text.
  let isText: Bool
  let dictionary: DictionaryPage?
  /// With a dictionary, each value's place in it.
  let codes: Buffer<UInt32>?

  init(offset: Int, levels: PageLevels, values: StoredValues, type: StoredType) {
    self.offset = offset
    self.levels = levels
    self.values = values
    isText = type.isOfBytes && values.areSurelyText
    dictionary = nil
    codes = nil
  }

  init(offset: Int, levels: PageLevels, codes: Buffer<UInt32>, in dictionary: DictionaryPage) {
    self.offset = offset
    self.levels = levels
    self.codes = codes
    self.dictionary = dictionary
    values = dictionary.values
    isText = dictionary.isText
  }

  /// `index` counts only the entries that have one.
  @inline(__always) func value(at index: Int) -> Bytes { values[codes.map { Int($0[index]) } ?? index] }

  /// Without its dictionary's.
  var memory: Int { levels.memory + (codes.map { $0.capacity * MemoryLayout<UInt32>.size } ?? values.memory) }
}

/// The different values of a chunk, which its pages name by number.
final class DictionaryPage: @unchecked Sendable {
  /// Where it lies in the file.
  let offset: Int
  let values: StoredValues
  /// Whether every value is its own text.
  let isText: Bool
  private let type: StoredType
  private let spelled: Locked<TextDictionary?> = Locked(nil)

  init(offset: Int, values: StoredValues, type: StoredType) {
    self.offset = offset
    self.values = values
    self.type = type
    isText = type.isOfBytes && values.areSurelyText
  }

  /// Made once, when first asked for.
  func texts() throws -> TextDictionary {
    try spelled.with { spelled in
      if let spelled { return spelled }
      let vector = ColumnVector()
      for index in 0..<values.count { vector.texts.append(values[index]) }
      if isText { vector.owners = [values.buffer] } else { try vector.spellTexts(as: type) }
      let texts = TextDictionary(vector)
      spelled = texts
      return texts
    }
  }
}
