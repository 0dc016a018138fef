import SheetOptions
import SheetSteps

/// The lines of the help: one screen for a newcomer, and then the topics.
package struct Help {
  /// Commands' names in braces stand for their keys. They fill the first screen of a terminal of 80 by 24.
  private static let firstSteps: KeyValuePairs<String, String> = [
    "{left} {down} {up} {right}": "move; {page-down} and {page-up} turn the page",
    "{first-row} {last-row} {column-by-name}": "the first row; the last; a column by name",
    "{enter}": "the whole row, with long cells in full",
    "{find-as-typed} {next-match}": "find; find again",
    "{add-filter} {keep-value}": "filter by text, or by amount > 100; by this value",
    "{sort-up} {sort-down}": "sort up; sort down",
    "{remove-last} {undo}": "remove a filter or a sort; undo any change",
    "{freeze-to-column} {freeze-to-row}": "freeze the columns up to here; the rows",
    "{merge-selection} {toggle-blocks} {toggle-circular}": "merge a selection; equal cells; circular scrolling",
    "{narrower} {wider} {toggle-wrap} {hide-column}": "narrower; wider; wrap; hide the column",
    "{select} {copy}": "select, and see the sum; copy",
    "{count-values} {statistics} {toggle-plot}": "count this column's values; statistics; a chart",
    "{group-by-column} {pivot-rows} {new-column}": "group, with sums; pivot; add total = price * qty",
    "{next-tab} {reading}": "the next sheet; mend a file that was misread",
    ":write :save-view": "save the table; save the view, for tomorrow",
    "{palette}": "the palette: type what you want, and run it",
    "{back}": "back, or quit",
  ]

  package private(set) var entries: [HelpEntry]
  /// Each topic's name, and the index of the entry that is its heading.
  package private(set) var headings: [(name: String, index: Int)] = []

  package init(keymap: Keymap) {
    entries = Self.firstSteps.map { HelpEntry(keys: keymap.spelling($0), text: keymap.spelling($1)) }
    let names = Self.topics.map(\.name).joined(separator: ", ")
    entries.append(
      HelpEntry(keys: keymap.spelling("{next-section} :help TOPIC"), text: "more, with examples: " + names))
    for topic in Self.topics {
      add(heading: topic.name, topic.summary)
      entries += (topic.group.map(keymap.commands.commands) ?? []).map { HelpEntry($0, keymap: keymap) }
      entries += topic.options.filter { CommandCatalog.option(named: $0.name) != nil }.map {
        HelpEntry($0, keymap: keymap)
      }
      entries += topic.facts.map { HelpEntry(keys: $0, text: $1) }
      entries += topic.functions.map { HelpEntry(keys: $0, text: $1) }
      entries += topic.examples.map { HelpEntry(keys: "e.g. " + $0, text: ":" + $1, action: .start($1)) }
      entries += topic.chains.map { HelpEntry(keys: "e.g. " + $0.purpose, text: ShellWords.line($0.words)) }
    }
    guard !keymap.own.isEmpty else { return }
    add(heading: "yours", "the keys that you have bound")
    entries += keymap.own.map(HelpEntry.init)
  }

  private mutating func add(heading name: String, _ summary: String) {
    headings.append((name, entries.count))
    entries.append(HelpEntry(keys: "\(name.uppercased()): \(summary)", text: ""))
  }
}
