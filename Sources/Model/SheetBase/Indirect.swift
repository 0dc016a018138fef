/// Keeps a large struct behind one reference. Otherwise each struct that holds it gets code of its own to copy every
/// field, and for the results of steps that is megabytes of resident memory.
@propertyWrapper @usableFromInline package struct Indirect<Value: Sendable>: Sendable {
  @usableFromInline final class Box: Sendable {
    @usableFromInline let value: Value

    @inlinable init(_ value: Value) { self.value = value }
  }

  @usableFromInline var box: Box

  @inlinable package init(wrappedValue: Value) { box = Box(wrappedValue) }

  @inlinable package var wrappedValue: Value {
    get { box.value }
    set { box = Box(newValue) }
  }
}
