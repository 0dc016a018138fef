import Testing

@testable import TestSupport

/// The memory pool is the whole process's, so a small one needs a process of its own.
private func runAlone(_ arguments: [String], before: String = "", environment: [String] = []) throws -> Outcome {
  let folder = Scratch()
  let quoted = arguments.map { "'\($0)'" }.joined(separator: " ")
  let script =
    "(\(before) exec \"$sv\" \(quoted)) 2>\(folder.path)/errors | cat >\(folder.path)/output; (exit $PIPESTATUS)"
  let terminal = try Pty(script, environment: environment)
  try terminal.expect("status ")
  let status = Int32(try terminal.expect("\r")) ?? -1
  return Outcome(status: status, output: folder.read("output"), errors: folder.read("errors"))
}

private func sales(seed: Int) -> String {
  var dice = Dice(seed: seed)
  let rows = (1...1500).map { id in
    let name = dice.oneIn(20) ? "" : dice.pick(["ann", "Ann", "é", "e\u{301}", "bo "]) + "\(dice.roll(0...300))"
    let amount = dice.oneIn(20) ? "" : "\(dice.roll(-500...500)).\(dice.pick(["5", "50", "25"]))"
    let price = dice.pick(["£", "¥"]) + "\(dice.roll(1...900))"
    return
      "\(id),\(name),\(dice.pick(["Oslo", "Pisa", "Lagos", ""])),\(amount),\(price),2025-0\(dice.roll(1...9))-1\(dice.roll(0...9))\n"
  }
  return "id,name,city,amount,price,day\n" + rows.joined()
}

private let questions = [
  "--sort name,amount:desc", "--sort day:desc --where amount>0", "--group-by city --sort name",
  "--pivot name --aggregate count,sum(amount),median(amount),distinct(city),first(day)",
  "--pivot name,currency(price) --aggregate sum(price)",
  "--pivot amount,day --across city --aggregate count,mean(id) --sort day",
  "--pivot city --aggregate median(amount),distinct(name),distinct(amount)", "--stats", "--frequency name",
  "--unique=name,city", "--sort amount --top 2 --per name", "--join OTHER --on name --many --columns id,name,day",
  "--join OTHER --on id --pivot city --aggregate sum(amount)", "--diff OTHER --key id",
  "--sort name --then --add r=row() --where r>1400", "--sql select\tname,day,sum(id)from\tt\tgroup\tby\t1,2",
]

@Test(arguments: questions) func workThatSpillsHasTheSameAnswer(question: String) throws {
  let folder = Scratch()
  let other = folder.write(sales(seed: 2), to: "other.csv")
  let arguments = [folder.write(sales(seed: 1))] + words(question.replacing("OTHER", with: other)) + ["--to=csv"]
  let inMemory = sheetview(arguments)
  let spilled = try runAlone(arguments + ["--memory=1K"])
  #expect(inMemory.lines.count > 3, "\(inMemory.errors)")
  #expect(spilled.status == inMemory.status)
  #expect(spilled.errors == inMemory.errors)
  #expect(spilled.lines == inMemory.lines)
}

@Test(arguments: ["xlsx", "parquet", "jsonl"]) func typedTablesSpillWithTheirValues(format: String) throws {
  let folder = Scratch()
  let path = folder.path + "/t." + format
  try Pty("\"$sv\" \"$file\" --to=\(format) >\(path)", table: sales(seed: 3)).expect("status 0")
  for question in ["--sort name,day --to=jsonl", "--pivot amount --aggregate max(day),first(price) --to=jsonl"] {
    let inMemory = sheetview([path] + words(question))
    #expect(inMemory.lines.count > 256)
    #expect(try runAlone([path, "--memory=1K"] + words(question)).lines == inMemory.lines)
  }
}

@Test(.disabled(if: Sanitizer.watchesThreads), arguments: ["--sort name", "--pivot name", "--stats"])
func aTemporaryFolderWithoutRoomIsOneClearLine(question: String) throws {
  let folder = Scratch()
  let arguments = [folder.write(sales(seed: 1)), "--to=csv"] + words(question)
  let full = try runAlone(arguments + ["--memory=1K"], before: "ulimit -f 1;")
  #expect(full.status == 2)
  #expect(full.output == "")
  #expect(full.errors.contains("TMPDIR"))
  #expect(full.errors.count { $0 == "\n" } == 1)
  #expect(try runAlone(arguments, before: "ulimit -f 1;").status == 0)
}

@Test func spillingLeavesNoFileBehind() throws {
  let (folder, temporary) = (Scratch(), Scratch())
  let arguments = [folder.write(sales(seed: 1)), "--sort=name", "--memory=1K", "--to=csv"]
  #expect(try runAlone(arguments, environment: ["TMPDIR=" + temporary.path]).lines.count == 1501)
  #expect(names(in: temporary.path) == [])
}

@Test(arguments: ["much", "12Q", "-1G", "0"]) func aSizeOfMemoryNeedsANumberAndAUnit(size: String) {
  #expect(run(stock, "--count --memory=\(size)").errors.contains("a size such as 200M or 4G"))
}

@Test(arguments: ["n,t", "t,n"]) func aValueHasOneSpellingInAllPartsOfASpilledPivot(keys: String) throws {
  let folder = Scratch()
  let path = folder.write("n,t\n2.5,a\n" + (1...9000).map { "2.50,d\($0)\n" }.joined())
  let spilled = try runAlone([path, "--pivot", keys, "--to=csv", "--memory=1K"])
  #expect(spilled.lines.count == 9002)
  #expect(!spilled.output.contains("2.50"))
}

/// The first 64 KiB, from which the key's type is guessed, say otherwise than the whole column.
@Test(arguments: [("10", "007"), ("w10", "20"), ("01/02/2025", "13/02/2025")], ["", "--where=n>0"])
func aSpilledPivotGoesByTheTypeOfItsWholeKey(keys: (first: String, later: String), filter: String) throws {
  let padding = String(repeating: "x", count: 300)
  let early = (1...300).map { "\(keys.first),\($0),\(padding)\n" }
  let later = (1...2000).map { index in
    let key = keys.later.contains("/") ? "\(index % 28 + 1)/\(index % 12 + 1)/\(2000 + index % 23)" : "\(index)"
    return "\(index == 1000 ? keys.later : key),\(index),\n"
  }
  let folder = Scratch()
  let arguments = [folder.write("key,n,note\n" + (early + later).joined()), "--pivot=key", "--to=csv"] + words(filter)
  let (inMemory, spilled) = (sheetview(arguments), try runAlone(arguments + ["--memory=1K"]))
  #expect(inMemory.lines.count > 1000)
  #expect(spilled.lines == inMemory.lines)
  #expect(spilled.errors == inMemory.errors)
}
