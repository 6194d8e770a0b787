//! What an edit did to one of a level's lists.

/// Every item that is gone, new, changed or out of its old order. A changed item comes in both of its states.
pub fn difference<'a, T: PartialEq>(old: &'a [T], new: &'a [T]) -> Vec<&'a T> {
    let (mut old, mut new, mut found) = (old, new, Vec::new());
    while let (Some((was, old_rest)), Some((now, new_rest))) = (old.split_last(), new.split_last())
        && was == now
    {
        (old, new) = (old_rest, new_rest);
    }
    while let (Some((was, old_rest)), Some((now, new_rest))) = (old.split_first(), new.split_first()) {
        if was == now {
            (old, new) = (old_rest, new_rest);
            continue;
        }
        // The longer list gives way, so that the two fall into step again after a removal or an insertion.
        let (old_left, new_left) = (old.len(), new.len());
        if old_left >= new_left {
            found.push(was);
            old = old_rest;
        }
        if new_left >= old_left {
            found.push(now);
            new = new_rest;
        }
    }
    found.extend(old.iter().chain(new));
    found
}
