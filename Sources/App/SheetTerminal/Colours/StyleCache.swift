import SheetRender

/// What has been worked out for each style, so that drawing has only to look it up.
struct StyleCache<Value> {
  /// A heat map can have a colour for every cell.
  private static var mostColoured: Int { 8192 }

  /// By `Style.code`.
  private var ofRoles: [Value?] = Array(repeating: nil, count: Style.codes)
  private var ofOwnColours: [Style: Value] = [:]

  @inline(__always) mutating func value(for style: Style, else make: () -> Value) -> Value {
    if let known = style.hasOwnColours ? ofOwnColours[style] : ofRoles[style.code] { return known }
    let made = make()
    if ofOwnColours.count >= Self.mostColoured { ofOwnColours = [:] }
    if style.hasOwnColours { ofOwnColours[style] = made } else { ofRoles[style.code] = made }
    return made
  }
}
