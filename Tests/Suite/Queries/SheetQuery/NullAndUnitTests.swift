import Testing

@testable import TestSupport

private let flights = "tail,delay\nN12,4\nNA,NA\nN77,NA\nN31,9\nNA,2\nN40,1\n"
private let sizes = "disk,kind,size\na,x,1 KiB\nb,x,2 MiB\nc,y,512 KiB\n"

@Test func aSpellingOfTheEmptyValueIsEmptyInATextColumn() {
  #expect(run(flights, "--count --where", "tail is empty").output == "2\n")
  #expect(run(flights, "--count --where", "tail > N").output == "4\n")
  #expect(csv(flights, "--sort tail:desc --columns tail") == ["tail", "N77", "N40", "N31", "N12", "NA", "NA"])
  #expect(csv(flights, "--stats")[1] == "tail,text,4,2,4,N12,N77,,,")
  #expect(run("code,people\nNO,5\nNA,3\nNZ,5\n", "--count --where", "code is empty").output == "0\n")
}

@Test func aNumberThatSpellsTheEmptyValueIsNotSummed() throws {
  let readings = "site,level\na,5\na,-999\na,7\n"
  #expect(run(readings, "--null=-999 --count --where", "level is empty").output == "1\n")
  let status = try Session(readings, "--null=-999").type("l<C-v>").status
  #expect(status.contains("count 2") && status.contains("sum 12"))
  #expect(try !Session(readings, "--null=-999 --group-by site").text.contains("987"))
}

@Test func figuresOfSizesNameTheirUnit() throws {
  #expect(run(sizes, "--stats").errors.contains("summed in bytes"))
  #expect(try Session(sizes).type("ll<C-v>j").status.contains("iB"))
}
