//! Inserting and removing many elements of an array in one pass.

/// Puts each new item before the old one at its index. Indices ascend.
pub(super) fn insert<T>(items: &mut Vec<T>, new: impl ExactSizeIterator<Item = (usize, T)>) {
    let mut new = new.peekable();
    let Some(&(mut passed, _)) = new.peek() else { return };
    let mut tail = items.split_off(passed).into_iter();
    items.reserve(tail.len() + new.len());
    for (index, item) in new {
        items.extend(tail.by_ref().take(index - passed));
        items.push(item);
        passed = index;
    }
    items.extend(tail);
}

/// Removes the items at some ascending indices.
pub(super) fn remove<T>(items: &mut Vec<T>, indices: &[usize]) {
    if indices.is_empty() {
        return;
    }
    let (mut doomed, mut index) = (indices.iter().peekable(), 0);
    items.retain(|_| {
        index += 1;
        doomed.next_if_eq(&&(index - 1)).is_none()
    });
}
