import CLinux
import Glibc

/// The C library's idea of characters, which ncurses shares.
package enum CharacterLocale {
  /// Under `LANG=C`, or a locale that is not installed, text is still taken to be UTF-8.
  package static let isReady: Bool = adoptUsersLocale() || adopt("C.UTF-8") || adopt("en_US.UTF-8")

  /// Negative for a character that has none.
  package static func width(of scalar: UInt32) -> Int { isReady ? Int(linux_character_width(scalar)) : 1 }

  /// False too where that locale is not UTF-8.
  private static func adoptUsersLocale() -> Bool {
    let fromEnvironment = ""
    guard adopt(fromEnvironment) else { return false }
    return String(cString: nl_langinfo(nl_item(CODESET))) == "UTF-8"
  }

  private static func adopt(_ locale: String) -> Bool { setlocale(LC_CTYPE, locale) != nil }
}
