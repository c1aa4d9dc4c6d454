//! Names on the command line: what they stand for, and the answer to one that the program does not have.

use std::fmt;

use glassc_frontend::misspelling::slips;

const MOST_SUGGESTIONS: usize = 3;

/// `shop::Cart::add(int)` answers to itself, `Cart::add`, `add`, `Cart` and `shop`; `vtable for Cart` to `Cart`.
pub fn answers_to(known: &str, wanted: &str) -> bool {
    let name_length = if wanted.contains('(') { known.len() } else { known.find('(').unwrap_or(known.len()) };
    known.match_indices(wanted).any(|(start, _)| {
        let (before, after) = (&known[..start], &known[start + wanted.len()..]);
        let is_in_arguments = before.matches('<').count() > before.matches('>').count();
        start < name_length
            && !is_in_arguments
            && (before.is_empty() || before.ends_with("::") || before.ends_with(' '))
            && (after.is_empty() || after.starts_with(['(', '<', ':', ',', '[']) || after.starts_with(" const"))
    })
}

#[derive(Clone, Debug)]
pub struct UnknownName {
    what: &'static str,
    pub(crate) name: String,
    nearest: Vec<String>,
    /// Of the nearest.
    pub(crate) slips: usize,
}

impl UnknownName {
    pub(crate) fn new<'a>(what: &'static str, name: &str, known: impl Iterator<Item = &'a str>) -> Self {
        let wanted = name.to_lowercase();
        let distance = |candidate: &str| {
            let candidate = candidate.to_lowercase();
            let unqualified = candidate.rsplit("::").next().unwrap_or_default();
            let fewest = slips(&wanted, &candidate).min(slips(&wanted, unqualified));
            // To stop short is one slip.
            if unqualified.starts_with(&wanted) { fewest.min(1) } else { fewest }
        };
        let mut ranked: Vec<_> = known.map(|candidate| (distance(candidate), candidate)).collect();
        ranked.sort_unstable();
        ranked.dedup();
        // Where nothing is near, the best of what there is still helps more than silence.
        let forgiven = name.len().div_ceil(3);
        if ranked.first().is_some_and(|best| best.0 <= forgiven) {
            ranked.retain(|candidate| candidate.0 <= forgiven);
        }
        let nearest = ranked.iter().take(MOST_SUGGESTIONS).map(|candidate| format!("'{}'", candidate.1)).collect();
        Self { what, name: name.to_owned(), nearest, slips: ranked.first().map_or(usize::MAX, |best| best.0) }
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "no {} is named '{}'", self.what, self.name)?;
        if self.nearest.is_empty() {
            return Ok(());
        }
        write!(formatter, "; did you mean {}?", crate::text::listed(&self.nearest, "or"))
    }
}

impl std::error::Error for UnknownName {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_member_answers_to_its_scopes_but_not_to_its_parameters() {
        for wanted in ["add", "Cart::add", "Cart", "shop", "Cart::add(int, Item)"] {
            assert!(answers_to("shop::Cart::add(int, Item) const", wanted), "{wanted}");
        }
        assert!(!answers_to("std::for_each<int*, main()::<lambda(int)>>(int*)", "main"));
        for wanted in ["Item", "Car", "art"] {
            assert!(!answers_to("shop::Cart::add(int, Item, int) const", wanted), "{wanted}");
        }
    }

    #[test]
    fn suggests_only_near_names_when_there_are_some() {
        let unknown = UnknownName::new("class", "pmup", ["Valve", "plant::Pump", "Motor"].into_iter());
        assert_eq!(unknown.to_string(), "no class is named 'pmup'; did you mean 'plant::Pump'?");
    }
}
