import Testing

@testable import TestSupport

private let access = """
  10.0.0.1 - bob [10/Oct/2024:13:55:36 -0700] "GET /a?x=1,2 HTTP/1.1" 200 512 "-" "Mozilla/5.0 (X11; Linux; rv:1) \\"q\\""
  10.0.0.2 - - [10/Oct/2024:14:01:00 -0700] "POST /b HTTP/2" 500 - "http://e.org/" "curl/8; x"

  """

@Test func anAccessLogIsSplitIntoItsFields() {
  #expect(
    csv(access) == [
      "host,ident,user,time,method,path,protocol,status,bytes,referrer,agent",
      #"10.0.0.1,,bob,10/Oct/2024:13:55:36 -0700,GET,"/a?x=1,2",HTTP/1.1,200,512,,"Mozilla/5.0 (X11; Linux; rv:1) ""q""""#,
      "10.0.0.2,,,10/Oct/2024:14:01:00 -0700,POST,/b,HTTP/2,500,,http://e.org/,curl/8; x",
    ])
  #expect(csv(access, "--columns status --where", "time > 2024-10-10T21:00:00Z") == ["status", "500"])
}

@Test func aLineThatDoesNotFitIsARow() {
  #expect(
    csv(access + "panic: oh\n" + access, "--columns status,(line)") == [
      "status,(line)", "200,", "500,", ",panic: oh", "200,", "500,",
    ])
}

@Test func logfmtHasAColumnForEachKey() {
  let log = "level=info msg=\"a \\\"b\\\"\" n=3\nlevel=warn msg=x extra=1\n"
  #expect(csv(log) == ["level,msg,n,extra", #"info,"a ""b""",3,"#, "warn,x,,1"])
  #expect(csv(log, "--format log") == csv(log))
}

@Test func syslogIsSplitIntoItsFields() {
  let log = "Jan  5 10:00:01 web sshd[12]: Accepted, ok\nJan  5 10:00:02 web kernel: x; y\n"
  #expect(
    csv(log, "--columns host,program,pid,message") == [
      "host,program,pid,message", #"web,sshd,12,"Accepted, ok""#, "web,kernel,,x; y",
    ])
}

@Test func aLogIsFollowed() throws {
  let folder = Scratch()
  let session = try Session(files: [folder.write(access)], "--follow", isLive: true, in: folder)
  try session.wait(for: "10.0.0.2")
  folder.append(access.replacing("10.0.0.2", with: "10.9.9.9"))
  try session.wait(for: "10.9.9.9")
}

@Test func aBackslashEscapesOnlyBetweenQuotes() {
  let log = #"level=info share=\\host\docs msg="a\\b""# + "\n"
  #expect(csv(log + log).last == #"info,\\host\docs,a\b"#)
}

@Test func aLogThatStartsInMidLineStillHasItsTimes() {
  let log = "ed by user\n" + String(repeating: "Oct  3 13:55:36 web cron[1]: done\n", count: 5)
  #expect(csv(log, "--format log --where", "month(time) = 10").count == 6)
}

@Test func aTypeCanBeGivenForALateKey() {
  let log = String(repeating: "level=info n=1\n", count: 30_000) + "level=info zip=007\n"
  #expect(run(log, "--type zip=number --count --where", "zip = 7").lines == ["1"])
}
