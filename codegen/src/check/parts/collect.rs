//! Collects the results of steps.

/// Descriptors are static, as they are in generated code.
pub fn leak<T>(items: impl IntoIterator<Item = T>) -> &'static [T] {
    Box::leak(items.into_iter().collect())
}

/// All the values, or `None` if any is missing. Unlike `collect`, it runs every check.
pub fn all<T>(checked: impl IntoIterator<Item = Option<T>>) -> Option<Vec<T>> {
    Vec::from_iter(checked).into_iter().collect()
}

/// Checks a key that may be left out. The outer `None` is an error.
pub fn if_given<K, T>(key: Option<K>, check: impl FnOnce(K) -> Option<T>) -> Option<Option<T>> {
    match key {
        Some(key) => check(key).map(Some),
        None => Some(None),
    }
}
