import SheetBase
import SheetColumns
import SheetJSON

/// The one type that some values of JSON have.
indirect enum NestedShape: Sendable {
  /// Only nulls have been seen.
  case unknown
  case boolean, integer, float, text
  /// Whole numbers, some of which a float would change.
  case longInteger
  case list(NestedShape)
  case object([(name: String, shape: NestedShape)])
  /// They have none, and are written as JSON.
  case mixed

  /// An object with more keys is a map, whose keys are data.
  private static let mostKeys: Int = 500
  private static let deepest: Int = 32

  init(of value: JSON, depth: Int = 0) {
    switch value {
    case _ where depth > Self.deepest: self = .mixed
    case .null: self = .unknown
    case .boolean: self = .boolean
    case .number(let number): self = Double(exactly: number) == nil ? .longInteger : .integer
    case .decimal(let text): self = text.survivesAsFloat ? .float : .mixed
    case .string: self = .text
    case .array(let items):
      self = .list(items.reduce(.unknown) { $0.joined(with: NestedShape(of: $1, depth: depth + 1)) })
    case .object(let members):
      let isPlain = members.count <= Self.mostKeys && Set(members.map(\.0)).count == members.count
      self = isPlain ? .object(members.map { ($0, NestedShape(of: $1, depth: depth + 1)) }) : .mixed
    }
  }

  func joined(with other: NestedShape) -> NestedShape {
    switch (self, other) {
    case (.unknown, _): return other
    case (_, .unknown), (.boolean, .boolean), (.integer, .integer), (.float, .float), (.text, .text): return self
    case (.integer, .float), (.float, .integer): return .float
    case (.longInteger, .longInteger), (.longInteger, .integer), (.integer, .longInteger): return .longInteger
    case (.list(let own), .list(let theirs)): return .list(own.joined(with: theirs))
    case (.object(var members), .object(let more)):
      for (name, shape) in more {
        let place = members.firstIndex { $0.name == name } ?? members.count
        if place == members.count {
          members.append((name, shape))
        } else {
          members[place].shape = members[place].shape.joined(with: shape)
        }
      }
      return members.count <= Self.mostKeys ? .object(members) : .mixed
    default: return .mixed
    }
  }

  var isMixed: Bool {
    switch self {
    case .mixed: true
    case .list(let element): element.isMixed
    case .object(let members): members.contains { $0.shape.isMixed }
    default: false
    }
  }

  func field(named name: String) -> ColumnField {
    switch self {
    case .boolean: ColumnField(name, .boolean)
    case .integer, .longInteger: ColumnField(name, .integer)
    case .float: ColumnField(name, .float)
    case .list(let element): ColumnField(name, .list, children: [element.field(named: "element")])
    case .object(let members) where !members.isEmpty:
      ColumnField(name, .object, children: members.map { $1.field(named: $0) })
    case .unknown, .text, .mixed, .object: ColumnField(name, .text)
    }
  }
}

extension ColumnArray {
  /// It is of the shape that the field was made from.
  func append(json value: JSON) {
    switch (field.kind, value) {
    case (_, .null): appendNull()
    case (.boolean, .boolean(let isTrue)): append(isTrue)
    case (.integer, .number(let number)): append(Int64(number))
    case (.float, .number(let number)): append(Double(number))
    case (.float, .decimal(let text)): append(Double(text) ?? .nan)
    case (.list, .array(let items)):
      for item in items { children[0].append(json: item) }
      endContainer()
    case (.object, .object):
      for child in children { child.append(json: value[child.field.name] ?? .null) }
      endContainer()
    case (.text, _): (value.string ?? value.description).withBytes { append(text: $0) }
    default: appendNull()
    }
  }
}
