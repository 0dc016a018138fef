import Testing

@testable import TestSupport

@Test(arguments: [
  ("Forlì città Cantù", "466f726cec2063697474e02043616e74f9"),
  ("Göteborg Åsa", "47f67465626f726720c57361"),
  ("Hélène crème", "48e96ce86e65206372e86d65"),
  ("Dvořák Růžička Šťastný", "44766ff8e16b2052f99e69e86b61208a9d6173746efd"),
  ("Łódź Świątek Wałęsa", "a3f3649f208c7769b974656b205761b3ea7361"),
  ("Москва Иванов", "cceef1eae2e020c8e2e0edeee2"),
])
func aFewNamesShowTheirCodePage(names: String, hex: String) {
  #expect(run(Array("id,name\n1,".utf8) + bytes(hex: hex) + [10], ["--to=csv"]).lines.last == "1," + names)
}
