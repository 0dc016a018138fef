import CLinux
import Glibc

/// The C library's idea of characters, which ncurses shares.
package enum CharacterLocale {
  /// Under `LANG=C`, or a locale that is not installed, text is still taken to be UTF-8.
  package static let isReady: Bool = {
    let isUTF8 = setlocale(LC_CTYPE, "") != nil && String(cString: nl_langinfo(nl_item(CODESET))) == "UTF-8"
    return isUTF8 || setlocale(LC_CTYPE, "C.UTF-8") != nil || setlocale(LC_CTYPE, "en_US.UTF-8") != nil
  }()

  /// Negative for a character that has none.
  package static func width(of scalar: UInt32) -> Int { isReady ? Int(linux_character_width(scalar)) : 1 }
}
