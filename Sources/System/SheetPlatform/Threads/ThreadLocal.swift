import Glibc

/// An object of which each thread has its own. It is for static properties, since its key is never given back.
package struct ThreadLocal<Value: AnyObject>: Sendable {
  private var key: pthread_key_t = pthread_key_t()

  package init() { pthread_key_create(&key, nil) }

  /// Nil outside `with`.
  package var current: Value? {
    guard let pointer = pthread_getspecific(key) else { return nil }
    return Unmanaged<Value>.fromOpaque(pointer).takeUnretainedValue()
  }

  package func with<Result>(_ value: Value, _ body: () throws -> Result) rethrows -> Result {
    let outer = pthread_getspecific(key)
    pthread_setspecific(key, Unmanaged.passUnretained(value).toOpaque())
    defer { pthread_setspecific(key, outer) }
    return try withExtendedLifetime(value, body)
  }
}
