import SheetKeys
import Testing

@testable import SheetTerminal
@testable import TestSupport

@Test(arguments: [
  ("Op Oq Or Os Ot Ou Ov Ow Ox Oy", "0123456789"),
  ("Oj Ok Ol Om On Oo OX OM O2k", "*+,-./=<Enter>+"),
  ("[a [b [c [d", "<S-Up><S-Down><S-Right><S-Left>"),
  ("Oa Ob Oc Od", "<C-Up><C-Down><C-Right><C-Left>"), ("[1;5A [1;5C [6;5~ [7^", "<C-Up><C-Right><C-PageDown><C-Home>"),
  ("[7$j [8$ [5^k [6@", "<S-Home>j<S-End><C-PageUp>k<PageDown>"),
  ("[[Aj [[E", "<F1>j<F5>"),
  ("\u{7F} \u{8}", "<C-w><C-w>"),
  ("[?62;4c [?1;2$yj", "j"),
])
func keypadAndRxvtKeysAreDecodedHoweverTheyAreCut(sequences: String, keys: String) throws {
  let bytes = Array(words(sequences).map { "\u{1B}" + $0 }.joined().utf8)
  let wanted = try Key.sequence(keys).map(Event.key)
  for cut in bytes.indices {
    var decoder = InputDecoder()
    #expect(decoder.decode(bytes[..<cut]) + decoder.decode(bytes[cut...]) == wanted)
  }
}

@Test func aPasteThatStallsIsWaitedForLongerThanAKey() {
  var (pasting, typing) = (InputDecoder(), InputDecoder())
  #expect(pasting.decode("\u{1B}[200~:quit".utf8).isEmpty && typing.decode("\u{1B}[1;".utf8).isEmpty)
  #expect(pasting.patience ?? 0 > 10 * (typing.patience ?? .infinity))
}
