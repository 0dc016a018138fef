import SheetLayout
import Testing

@testable import TestSupport

@Test(arguments: 0..<200) func pinnedCellsStayInViewAndHideNoneThatIsScrolledTo(seed: Int) {
  var dice = Dice(seed: seed)
  let sizes = (0..<dice.roll(4...30)).map { _ in dice.roll(1...5) }
  var rules = Axis.Rules()
  (rules.gap, rules.frozen, rules.pinned, rules.snaps) = (
    dice.roll(0...3), dice.roll(0...1), dice.roll(1...2), dice.oneIn(2)
  )
  let axis = Axis(count: sizes.count, length: dice.roll(45...70), sizes: Sizes { sizes[$0] }, rules: rules)
  var scroll = Scroll()
  for cell in (0..<8).map({ _ in dice.roll(0...sizes.count - 1) }) {
    scroll = axis.scroll(showing: cell..<cell + 1, .nearest, from: scroll)
    let shown = axis.slots(at: scroll).filter { !$0.clip.isEmpty }
    let whole = shown.filter { $0.clip == $0.span && $0.span.upperBound <= axis.length }.map(\.index)
    #expect(Set(whole).isSuperset(of: [cell] + sizes.indices.suffix(rules.pinned)))
    #expect(zip(shown, shown.dropFirst()).allSatisfy { $0.clip.upperBound + rules.gap <= $1.clip.lowerBound })
  }
}
