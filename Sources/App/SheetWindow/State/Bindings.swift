import SheetKeys

/// The keymap that is in force, which `:bind` changes.
package final class Bindings {
  package var keymap: Keymap

  init(_ keymap: Keymap) { self.keymap = keymap }

  /// How a message tells the user to run a command.
  package func key(for name: String) -> String { keymap.key(for: name) }
}
