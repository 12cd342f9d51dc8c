//! Lists, and small pieces of English.

use std::fmt::Display;

/// `a`, `a and b`, or `a, b and c`, with `conjunction` for "and".
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {last}", most.join(", "))
        }
        _ => items.concat(),
    }
}

/// Each of `items` once, ascending.
pub(crate) fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}

/// The `items` that are `wanted`. Unlike `filter`, this has no branch to be mispredicted.
#[inline(always)]
pub(crate) fn select<T: Copy>(
    items: impl Iterator<Item = T> + Clone,
    wanted: impl Fn(T) -> bool,
) -> Vec<T> {
    let (mut selected, mut count): (Vec<_>, _) = (items.clone().collect(), 0);
    for item in items {
        selected[count] = item;
        count += usize::from(wanted(item));
    }
    selected.truncate(count);
    selected
}

/// `text` with its first letter in upper case, unless it starts with a cell's name.
pub(crate) fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    if !text.as_bytes().get(1).is_some_and(u8::is_ascii_digit) {
        text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    }
    text
}
