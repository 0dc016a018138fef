import Testing

@testable import TestSupport

@Test func layoutDumpListsFramesLineByLine() {
  let flags = "--dump-layout --bare --size 130x50 --no-header --width 60 --row-height 40 --spacing 4x4"
  #expect(
    run(grid(rows: 9, columns: 9), flags).lines == [
      "| R0C0 (4, 4, 60, 40)| R0C1 (68, 4, 60, 40)|", "| R1C0 (4, 48, 60, 40)| R1C1 (68, 48, 60, 40)|",
    ])
}

@Test func jsonDumpDescribesAMerge() {
  #expect(
    run("2025,\n", "--dump-layout=json --bare --size 80x24 --width 10 --spacing 1x0 --header-rows 1 --merge A1:B1")
      .output == """
        {"viewport": {"width": 80, "height": 24}, "cursor": "A1", "selection": [], "cells": [{"kind": "cell", \
        "address": "A1:B1", "row": 0, "column": 0, "rows": 1, "columns": 2, "pane": "top", "frame": [1, 0, 21, 1], \
        "clip": [1, 0, 21, 1], "text": "2025"}]}

        """)
}

@Test func theWholeScreen() {
  #expect(
    screen(of: stock, "--sort price:desc", keys: "l", size: "44x8") == """
       t.csv · comma · utf-8           ↓ price ×
         1 │ part   │ aisle │ qty │ price▼│
         4 │ latch  │ B     │  11 │  7.05 │      ┃
         3 │ hinge  │ B     │   6 │  3.20 │      ┃
         2 │ bolt   │ A     │  40 │  0.15 │      ┃
         5 │ nut    │ A     │ 200 │  0.05 │      ╎
       B4 aisle  B
       5 rows                              ? help
      """)
}

@Test func frozenColumnStaysWhileTheRestScrolls() {
  #expect(
    screen(of: stock, "--bare --freeze-columns 1", keys: "$", size: "20x3") == """
       │ part   ║ price │
       │ bolt   ║  0.15 │
       │ hinge  ║  3.20 │
      """)
}

@Test func gridLinesJoinAroundAMerge() {
  #expect(
    screen(of: grid(rows: 3, columns: 3), "--bare --no-header --grid all --spacing 1x1 --merge B1:C2", size: "20x7")
      == """
      ┌────┬─────────┐
      │r1c1│r1c2     │
      ├────┤         │
      │r2c1│         │
      ├────┼────┬────┤
      │r3c1│r3c2│r3c3│
      └────┴────┴────┘
      """)
}

@Test func theSeamIsMarkedWhereColumnsGoRound() {
  #expect(
    screen(
      of: grid(rows: 3, columns: 5), "--bare --no-header --circular both --spacing 1x0 --offset 15,2", size: "21x2")
        == """
        │r3c4│r3c5┇r3c1│r3c2│
        │r1c4│r1c5┇r1c1│r1c2│
        """)
}

@Test func aMergeKeepsItsTextWhenItsAnchorHasScrolledAway() {
  #expect(
    screen(of: grid(rows: 9, columns: 2), "--bare --no-header --merge A1:A8 --offset 0,4", size: "20x2") == """
       │ r1c1 │ r5c2 │
       │      │ r6c2 │
      """)
}

@Test func aMergeAcrossTheFreezeLineShowsItsTextOnce() {
  let text = screen(of: grid(rows: 3, columns: 3), "--no-header --merge A2:C2 --freeze-columns 1", size: "40x8")
  #expect(text.ranges(of: "r2c1").count == 1)
}

@Test func repeatsAreMergedAndWrappedRowsGrow() {
  #expect(
    screen(of: "k,note\na,one two three\na,four\nb,x\n", "--bare --merge-repeats k --wrap --width note=7", size: "20x6")
      == """
       │ k │ note    │
       │ a │ one two │
       │   │ three   │
       │   │ four    │
       │ b │ x       │
      """)
}

@Test func aNumberIsNeverCutWithoutASign() {
  #expect(screen(of: "n\n1234567\n", "--bare --width 4", size: "20x2").contains("123…"))
  let growing = "n,x\n" + String(repeating: "1,a\n", count: 300) + "123456789,b\n"
  #expect(screen(of: growing, "--bare", keys: "G", size: "30x3").contains("123456789"))
}

@Test func wideTextAndControlCharactersKeepTheGridStraight() {
  #expect(
    screen(of: "a,b\n東京,1\n👨‍👩‍👧e\u{301},2\n\"\u{1B}[H\n\",3\n", "--bare", size: "20x4") == """
       │ a    │ b │
       │ 東京 │ 1 │
       │ 👨é  │ 2 │
       │ ␛[H↵ │ 3 │
      """)
}

@Test func aSectionHeaderStaysPinnedAboveTheCursor() {
  #expect(
    screen(of: stock, "--bare --group-by aisle", keys: "jjj", size: "40x4") == """
       │ part   │ aisle │ qty │ price │
       │ ▾ aisle: A · 3 rows
       │ washer │ A     │  75 │  0.02 │
       │        │       │ 315 │  0.22 │
      """)
}

@Test func foldedSectionsReadAsASummary() {
  #expect(
    screen(of: stock, "--bare --group-by aisle --fold", size: "40x6") == """
       │ part   │ aisle │ qty │ price │
       │ ▸ aisle: A · 3 rows
       │        │       │ 315 │  0.22 │
       │ ▸ aisle: B · 2 rows
       │        │       │  17 │ 10.25 │
      """)
}

@Test func aMergeAcrossAFreezeLineIsTwoPiecesWithOneText() {
  let table = "wide title,\na,b\n"
  let flags = "--no-header --skip 0 --width 6 --freeze-columns 1 --merge A1:B1"
  let dump = run(table, flags, "--dump-layout=json", "--size=40x8").output
  #expect(dump.ranges(of: #""address": "A1:B1""#).count == 2)
  #expect(screen(of: table, flags, size: "40x8").split(separator: "\n")[1] == "   1 │▎wide title      │")
}
