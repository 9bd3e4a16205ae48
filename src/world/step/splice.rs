//! Inserting and removing many elements of an array in one pass.

use crate::BodyId;
use crate::state::Attachment;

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

/// Adds the attachments of bodies that had none, which ascend.
pub(super) fn attach<'a, T: Attachment + 'a>(list: &mut Vec<T>, new: impl Iterator<Item = &'a T>) {
    let placed: Vec<_> = new.map(|it| (T::place(list, it.body()).unwrap_or_else(|at| at), it.clone())).collect();
    insert(list, placed.into_iter());
}

/// Removes whatever attachments some ascending bodies have.
pub(super) fn detach<T: Attachment>(list: &mut Vec<T>, bodies: &[BodyId]) {
    let places: Vec<_> = bodies.iter().filter_map(|&id| T::place(list, id).ok()).collect();
    remove(list, &places);
}

/// Makes this a body's attachment, or leaves it with none.
pub(super) fn reattach<T: Attachment>(list: &mut Vec<T>, body: BodyId, new: Option<Box<T>>) {
    match (T::place(list, body), new) {
        (Ok(place), Some(new)) => list[place] = *new,
        (Ok(place), None) => _ = list.remove(place),
        (Err(place), new) => new.into_iter().for_each(|new| list.insert(place, *new)),
    }
}
