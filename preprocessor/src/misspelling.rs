//! Which of some names a word was meant to be, for every "did you mean".

/// The distance is quadratic in the length, and nobody types a longer word.
const LONGEST_WORD: usize = 100;

/// How many letters must be added, dropped, changed or swapped. Words that differ only in case have none.
pub fn slips(written: &str, name: &str) -> usize {
    if written.eq_ignore_ascii_case(name) {
        0
    } else if written.len().min(name.len()) > LONGEST_WORD {
        written.len().max(name.len())
    } else {
        strsim::osa_distance(written, name)
    }
}

/// The name with the fewest slips, of those that have no more than are `forgiven` for them.
pub fn nearest<'n>(
    written: &str,
    names: impl Iterator<Item = &'n str>,
    forgiven: impl Fn(&str) -> usize,
) -> Option<&'n str> {
    let difference = |name: &str| name.len().abs_diff(written.len());
    let measured = names.filter(|name| difference(name) <= forgiven(name)).map(|name| (slips(written, name), name));
    let near = measured.filter(|&(slips, name)| slips <= forgiven(name));
    near.min_by_key(|&(slips, name)| (slips, difference(name))).map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fewest_slips_win_if_they_are_forgiven() {
        let guess = |written| nearest(written, ["width", "wide", "height"].into_iter(), |_| 2);
        assert_eq!(
            ["widht", "HEIGHT", "depth", "side"].map(guess),
            [Some("width"), Some("height"), None, Some("wide")]
        );
    }
}
