import SheetKeys

/// What xterm says of the mouse: a button with its modifier keys, and a column and a line counted from 1.
struct MouseReport {
  private enum Button: Int {
    case left = 0
    case leftWhileMoving = 32
    case wheelUp = 64
    case wheelDown = 65
    case wheelLeft = 66
    case wheelRight = 67
  }

  static let numberCount: Int = 3
  private static let shiftBit: Int = 4
  private static let altBit: Int = 8
  private static let controlBit: Int = 16

  private let button: Button?
  private let isShifted: Bool
  private let column: Int
  private let line: Int

  init?(_ numbers: [Int]) {
    guard numbers.count == Self.numberCount else { return nil }
    let modifierBits = Self.shiftBit | Self.altBit | Self.controlBit
    button = Button(rawValue: numbers[0] & ~modifierBits)
    isShifted = numbers[0] & Self.shiftBit != 0
    column = numbers[1]
    line = numbers[2]
  }

  /// Nil for a button that the viewer has no use for.
  var event: Event? { action.map { .mouse($0, x: column - 1, y: line - 1) } }

  private var action: Event.Mouse? {
    guard let button else { return nil }
    switch button {
    case .left: return .press
    case .leftWhileMoving: return .drag
    case .wheelUp: return isShifted ? .wheelLeft : .wheelUp
    case .wheelDown: return isShifted ? .wheelRight : .wheelDown
    case .wheelLeft: return .wheelLeft
    case .wheelRight: return .wheelRight
    }
  }
}
