import SheetIO
import SheetPlatform
import SheetTable

package struct ODSFormat: FileFormat {
  package init() {}

  package func claims(_ opening: Opening) throws -> Bool { false }

  package func source(for opening: Opening) throws -> any Source { throw Failure("this format is not read yet") }
}
